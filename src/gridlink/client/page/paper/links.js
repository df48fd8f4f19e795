// Link puzzles, and their answers.

import { together } from "../../core/classes/card-sets.js";
import { drawn } from "../../core/random.js";
import { inGroupsOf, leaf } from "./leaves.js";

/** @import { Card } from "../../core/game.js" */
/** @import { Subject } from "../../core/types.js" */
/** @import { Deal, Engine } from "../../engine/gridlink.js" */
/** @import { Kit } from "../kit.js" */

const FEWEST_CARDS = 3;
const KEYS_A_PAGE = 2;

/**
 * @param {Kit} kit
 * @param {Engine} engine
 * @param {Subject} subject
 * @param {{ rows: number, cols: number }} shape
 * @param {number} count
 * @param {string} [credit]
 */
export function linkLeaves(kit, engine, subject, shape, count, credit) {
  const { el, t } = kit;
  const puzzles = Array.from({ length: count }, (_, index) => {
    const keys = together(subject, drawn(subject.keys, Math.random), (shape.rows * shape.cols) / 2);
    if (keys.length < FEWEST_CARDS) throw new Error(t("paper.tooFew"));
    const deal = engine.deal({ ...shape, kinds: keys.length, sides: true });
    return { title: t("paper.linkTitle", index + 1), cards: keys.map(subject.card), deal };
  });
  const sheets = puzzles.map(({ title, cards, deal }) =>
    leaf(
      kit,
      { title, isForPupil: true, credit },
      el("p", {}, t("paper.linkRule")),
      grid(kit, cards, deal, false),
    ),
  );
  const keys = inGroupsOf(puzzles, KEYS_A_PAGE).map((some) =>
    leaf(
      kit,
      { title: t("paper.answers"), credit },
      el("p", {}, t("paper.linkKeyNote")),
      some.map(({ title, cards, deal }) =>
        el("div", { class: "key" }, el("h4", {}, title), grid(kit, cards, deal, true)),
      ),
    ),
  );
  return [...sheets, ...keys];
}

/** @type {(kit: Kit, cards: Card[], deal: Deal, isKey: boolean) => HTMLElement} */
function grid({ el }, cards, { board, solution }, isKey) {
  const turns = new Map(solution.flatMap((move, turn) => move.map((cell) => [String(cell), turn + 1])));
  const tiles = board.grid.flatMap((line, row) =>
    line.map((kind, col) => {
      const side = board.sides?.[row][col] ?? 0;
      const { text, lang } = cards[kind - 1].faces[side];
      return el(
        "div",
        { "data-side": side },
        el("b", {}, isKey && turns.get(String([row, col]))),
        el("span", { lang: lang || null, style: { "--size": sizeOf(text) } }, text),
      );
    }),
  );
  const [rows, cols] = board.shape;
  return el("div", { class: "paper-board", style: { "--rows": rows, "--cols": cols } }, tiles);
}

/**
 * The size of type, as a share of a tile's width, at which a text fills no more than the tile.
 * @param {string} text
 */
function sizeOf(text) {
  /** @param {string} part */
  const widthOf = (part) =>
    [...part].reduce((sum, letter) => sum + (/[a-ln-vx-z ]/.test(letter) ? 0.62 : 1), 0);
  const longestWord = Math.min(Math.max(...text.split(" ").map(widthOf)), 7);
  return Math.min(0.42, 0.76 / longestWord, 0.5 / Math.sqrt(widthOf(text)));
}
