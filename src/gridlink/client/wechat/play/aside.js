// The strip under the board: the kana's cards, the board's rules, or a notice if the round cannot be won.

import { mechanicIcons, rulesInWords, specialMechanics } from "../../common/round-words.js";
import { stageOf } from "../device/screen.js";
import { t } from "../texts.js";
import { kanaCard, mechanicCard } from "../views/cards.js";
import * as ui from "../views/parts.js";

/** @import { PairsView } from "../../core/game.js" */
/** @import { Data, Shell } from "../shell.js" */
/** @typedef {{ kind: "noShuffle" | "retreat", back: number }} Setback what a hint or a shuffle found */

const CHIP_WIDTH = 48;

/** @type {(shell: Shell, game: PairsView, setback: Setback | null) => Data} */
export function aside(shell, game, setback) {
  const isLost = game.stuck ? "stuck" : shell.game.state.lost && "lost";
  const kind = setback?.kind === "noShuffle" ? "noShuffle" : isLost || setback?.kind;
  if (!kind) return aids(shell, game);
  const back =
    kind === "retreat"
      ? ui.button("retreat", t("retreat", setback?.back))
      : game.canUndo && ui.button("rewind", t("rewind"));
  const buttons = [back, kind !== "noShuffle" && ui.button("shuffle", t("shuffle"))].filter(Boolean);
  return { kind: "notice", text: kind === "retreat" ? "" : t(kind), buttons };
}

/** @type {(shell: Shell, game: PairsView) => Data} */
function aids(shell, game) {
  const icons = mechanicIcons(game).map(ui.icon);
  const rules = game.origin === "shared" ? rulesInWords(t, game) : "";
  const blocks = () => [
    ...(rules ? [ui.note(rules)] : []),
    ...specialMechanics(game).flatMap((name) => mechanicCard(shell, name)),
  ];
  shell.on("mechanics", () => shell.open(() => ({ title: t("boardRules"), blocks: blocks() })));
  const buttons = icons.length ? [{ ...ui.chip("mechanics", icons), name: t("boardRules") }] : [];
  if (!rules) buttons.push(...cardStrip(shell, game, stageOf("none").width / CHIP_WIDTH - buttons.length));
  const credit = game.cards.some(({ clip }) => clip.startsWith("word-")) ? t("shortCredit") : "";
  return { kind: "strip", text: rules || credit, buttons };
}

/** @type {(shell: Shell, game: PairsView, room: number) => any[]} */
function cardStrip(shell, { cards, newCards, subject }, room) {
  if (subject === null || subject === "spelling" || subject.startsWith("deck:")) return [];
  /** @param {number[]} places */
  const chips = (places) =>
    [...places]
      .sort((one, other) => (cards[one].key < cards[other].key ? -1 : 1))
      .map((place) => {
        const text = cards[place].faces.find(({ script }) => script.endsWith("ana"))?.text;
        const action = shell.on(`peek:${place}`, () => peek(shell, place));
        return ui.chip(action, ui.kana(text ?? cards[place].key));
      });
  const all = () => [ui.buttons(chips([...cards.keys()]), "chips all-cards"), ui.note(t("peekNote"))];
  shell.on("all-cards", () => shell.open(() => ({ title: t("kanaCards"), blocks: all() })));
  const near = newCards.length < Math.floor(room) ? chips(newCards) : [];
  const opener = ui.chip("all-cards", [ui.icon("cards"), !near.length && t("kanaCards")]);
  return [{ ...opener, name: t("kanaCards") }, ...near];
}

/** @type {(shell: Shell, place: number) => Promise<void>} */
async function peek(shell, place) {
  const cards = await shell.game.peek(place);
  if (!cards.length) return;
  shell.open(async () => ({
    title: cards.map(({ text }) => text).join(" "),
    blocks: [
      ...(await Promise.all(cards.map((card) => kanaCard(shell, card)))).flat(),
      ui.note(t("peekNote")),
    ],
  }));
  shell.sayUnasked(cards[0]);
}
