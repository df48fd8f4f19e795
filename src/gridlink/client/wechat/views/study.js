// The sheet that chooses what to study, and on what kind of board.

import { pairingChoices, partChoices } from "../../common/deck-choices.js";
import { settings } from "../device/package.js";
import { t } from "../texts.js";
import * as ui from "./parts.js";

/** @import { Options } from "../../core/game.js" */
/** @import { Data, Shell } from "../shell.js" */

const { content } = settings;

/** @type {(values: (string | null)[], table: string) => [any, string][]} */
const named = (values, table) => values.map((value) => [value, t(table)[value ?? "any"]]);

/** @type {(shell: Shell, changes?: Partial<Options>) => void} */
export function openStudy(shell, changes) {
  const options = { ...shell.game.state.options, ...changes };
  const { deck } = options;
  let isPicked = options.sets.length > 0;
  /** @param {keyof Options} name */
  const set = (name) => (/** @type {unknown} */ value) => Object.assign(options, { [name]: value });

  /** @param {string} way */
  function chooseWay(way) {
    options.sets = [];
    isPicked = way === "picked";
  }

  shell.on("dailyBoard", () => shell.newRound({ options, daily: true }));
  shell.on("start", () => {
    const picked = isPicked && !options.deck;
    return picked && !options.sets.length
      ? shell.notify(t("nothingPicked"))
      : shell.newRound({ options, picked });
  });
  shell.open(async () => {
    const modes = [...(deck ? named(["deck"], "modes") : []), ...named(content.modes, "modes")];
    if (deck) modes[0][1] = t("deck");
    const ways = Object.entries(t("kanaWays"));
    const blocks = [
      ui.buttons([
        ui.button("dailyBoard", [ui.icon("daily"), t("dailyBoard")]),
        shell.game.state.game?.kind === "pairs" && ui.shareButton([ui.icon("share"), t("shareBoard")]),
      ]),
      ui.choice(shell, "mode", modes, options.deck ? "deck" : options.mode, (mode) =>
        Object.assign(options, mode === "deck" ? { deck } : { deck: null, mode }),
      ),
      options.deck
        ? await deckChoices(shell, options.deck, options)
        : ui.choice(shell, "kana", ways, isPicked ? "picked" : "automatic", chooseWay),
      !options.deck && isPicked && setPicker(shell, options),
      ui.choice(shell, "size", Object.entries(t("sizes")), options.size, set("size")),
      ui.choice(
        shell,
        "difficulty",
        named([null, "easy", "medium", "hard"], "difficulties"),
        options.difficulty,
        set("difficulty"),
      ),
      ui.menu(shell, "gravity", named(content.gravities, "gravities"), options.gravity, set("gravity")),
    ];
    return { title: t("study"), blocks: blocks.flat(), foot: [ui.button("start", t("start"), "primary")] };
  });
}

/**
 * Offers only what the deck can make, and keeps `options` to that.
 * @type {(shell: Shell, id: string, options: Options) => Promise<unknown[]>}
 */
async function deckChoices(shell, id, options) {
  const deck = await shell.game.viewDeck(id, { count: 0 });
  if (!deck.parts.some((part) => part.name === options.part)) options.part = null;
  const pairings = pairingChoices(
    t,
    await shell.game.viewDeck(id, { part: options.part, count: 0 }),
    options,
  );
  const parts = partChoices(t, deck);
  return [
    ui.note(deck.name),
    ui.choice(shell, "pairing", pairings, options.pairing, (pairing) => Object.assign(options, { pairing })),
    parts.length > 0 &&
      ui.menu(shell, "part", parts, options.part, (part) => Object.assign(options, { part })),
  ];
}

/** @type {(shell: Shell, options: Options) => Data[]} */
function setPicker(shell, options) {
  const script = options.mode.includes("hiragana") ? "hiragana" : "katakana";
  const sets = [
    ...content.rows.map((row) => ({ ...row, text: row.kana.map((kana) => kana[script]).join("") })),
    ...content.lookAlikes
      .filter((set) => options.mode.includes(set.script) || options.sets.includes(set.id))
      .map((set) => ({ ...set, group: "lookAlikes" })),
  ];
  /** @param {string[]} ids */
  const toggle = (ids) => () => {
    const others = options.sets.filter((id) => !ids.includes(id));
    options.sets = ids.every((id) => options.sets.includes(id)) ? others : [...others, ...ids];
  };
  return Object.entries(t("groups")).map(([group, title]) => {
    const own = sets.filter((set) => set.group === group);
    const chips = own.map(({ id, text }) =>
      ui.button(
        shell.on(`set:${id}`, toggle([id])),
        ui.kana(text),
        options.sets.includes(id) ? "option chosen" : "option",
      ),
    );
    const all = shell.on(`all:${group}`, toggle(own.map(({ id }) => id)));
    return { ...ui.buttons([...chips, ui.button(all, t("allOrNone"), "quiet")], "chips"), title };
  });
}
