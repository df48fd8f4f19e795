// Chooses what homework or a race is made of: lessons, rows, or part of a deck.

import { pairingChoices, partChoices } from "../../common/deck-choices.js";
import { modeName } from "./parts.js";

/** @import { Choices, Material } from "../../core/classes/classes.js" */
/** @import { Pairing } from "../../core/game.js" */
/** @import { TeachingKit } from "./kit.js" */
/** @typedef {(material: Material | null) => void} Choose null while nothing is ticked */

/**
 * @param {TeachingKit} kit
 * @param {Choices} choices
 * @param {string} lesson ticked at first
 * @param {Choose} choose called at once, and on each change
 */
export function materialPicker(kit, choices, lesson, choose) {
  const body = kit.el("div", { class: "stack" });
  const pickers = {
    lessons: () => lessonPicker(kit, choices, lesson, choose),
    rows: () => rowPicker(kit, choices, choose),
    words: () => deckPicker(kit, choices, choose),
  };
  /** @param {keyof typeof pickers} kind */
  const show = (kind) => kit.fill(body, pickers[kind]());
  const kinds = /** @type {(keyof typeof pickers)[]} */ (Object.keys(pickers));
  show("lessons");
  return [
    kit.choice(
      "classes.kind",
      labelled(kinds, (kind) => kit.t(`classes.kinds.${kind}`)),
      "lessons",
      show,
    ),
    body,
  ];
}

/**
 * Options for a menu or a choice.
 * @template Value
 * @param {Value[]} values
 * @param {(value: Value) => string} label
 * @returns {[Value, string][]}
 */
export const labelled = (values, label) => values.map((value) => [value, label(value)]);

/**
 * Groups of checkboxes, which keep `ticked` as they are.
 * @param {TeachingKit} kit
 * @param {[legend: string, items: { id: string, text: string }[]][]} groups
 * @param {Set<string>} ticked
 * @param {() => void} changed
 */
export function tickBoxes(kit, groups, ticked, changed) {
  /** @param {{ id: string, text: string }} item */
  function box({ id, text }) {
    const onchange = () => {
      if (!ticked.delete(id)) ticked.add(id);
      changed();
    };
    const label = kit.el("span", { class: "kana", lang: "ja" }, text);
    return kit.chip(label, { type: "checkbox", value: id, checked: ticked.has(id), onchange });
  }
  const sets = groups.map(([legend, items]) => kit.group("ticks", legend, items.map(box)));
  return kit.el("div", { class: "ticks" }, sets);
}

/**
 * @param {TeachingKit} kit
 * @param {Choices["rows"]} rows
 * @returns {Parameters<typeof tickBoxes>[1]}
 */
export function rowGroups({ t }, rows) {
  const names = [...new Set(rows.map(({ group }) => group))];
  return names.map((name) => [t(`groups.${name}`), rows.filter(({ group }) => group === name)]);
}

/** @type {(kit: TeachingKit, choices: Choices, first: string, choose: Choose) => unknown[]} */
function lessonPicker(kit, { units, modes }, first, choose) {
  const ticked = new Set([first]);
  /** @type {string | undefined} */
  let mode;
  const tell = () => choose(ticked.size ? { lessons: [...ticked], mode } : null);
  tell();
  const options = labelled([undefined, ...modes], (each) =>
    each ? modeName(kit, each) : kit.t("classes.ownMode"),
  );
  return [
    tickBoxes(
      kit,
      units.map(({ title, lessons }) => [title, lessons.map(({ id, title: text }) => ({ id, text }))]),
      ticked,
      tell,
    ),
    kit.menu("mode", options, mode, (chosen) => {
      mode = chosen;
      tell();
    }),
  ];
}

/** @type {(kit: TeachingKit, choices: Choices, choose: Choose) => unknown[]} */
function rowPicker(kit, { rows, modes }, choose) {
  /** @type {Set<string>} */
  const ticked = new Set();
  let [mode] = modes;
  const tell = () => choose(ticked.size ? { rows: [...ticked], mode } : null);
  tell();
  const options = labelled(modes, (each) => modeName(kit, each));
  return [
    tickBoxes(kit, rowGroups(kit, rows), ticked, tell),
    kit.menu("mode", options, mode, (chosen) => {
      mode = chosen;
      tell();
    }),
  ];
}

/** @type {(kit: TeachingKit, choices: Choices, choose: Choose) => unknown[]} */
function deckPicker(kit, { decks }, choose) {
  const { el, t } = kit;
  const [details, outcome] = [el("div", { class: "stack" }), kit.outcomeLine()];
  let wanted = "";

  /** @param {string} deck */
  async function open(deck) {
    wanted = deck;
    choose(null);
    const view = await kit.core().viewDeck(deck, { count: 0 });
    if (wanted !== deck || !details.isConnected) return undefined;
    const { total } = view;
    /** @type {{ part: string | null, pairing: Pairing }} */
    const picked = { part: null, pairing: "word-meaning" };
    const [parts, pairings] = [partChoices(t, view), pairingChoices(t, view, picked)];
    const [from, to] = [1, total].map((placeholder) =>
      el("input", { type: "number", min: 1, placeholder, oninput: () => tell() }),
    );
    /** @param {Partial<typeof picked>} [changes] */
    function tell(changes) {
      const start = Math.max(Math.floor(Number(from.value)), 1) - 1;
      const count = Math.min(Math.floor(Number(to.value || total)), total) - start;
      choose(count > 0 ? { deck, ...Object.assign(picked, changes), start, count } : null);
    }
    kit.fill(
      details,
      parts.length > 0 && kit.menu("part", parts, null, (part) => tell({ part })),
      kit.menu("pairing", pairings, picked.pairing, (pairing) => tell({ pairing })),
      el(
        "div",
        { class: "reading-settings" },
        kit.field(t("classes.from"), from),
        kit.field(t("classes.to"), to),
      ),
    );
    tell();
    return undefined;
  }

  if (!decks.length) {
    choose(null);
    return [t("noDecks")];
  }
  outcome.run(() => open(decks[0].id));
  /** @type {[string, string][]} */
  const options = decks.map(({ id, name, pairs }) => [id, `${name} (${pairs})`]);
  return [kit.menu("deck", options, decks[0].id, (id) => outcome.run(() => open(id))), details, outcome];
}
