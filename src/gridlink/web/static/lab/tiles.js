// How a board of tiles looks in a GridView.

import { t } from "./texts.js";
import { EMPTY, labelOf, sizeOf, WALL } from "./workpiece.js";

/** Steps of the golden angle keep neighbouring numbers far apart in colour. */
export function hueOf(number) {
  return Math.round(number * 137.508 + 240) % 360;
}

export function drawBoard(view, board, marks = []) {
  view.draw(sizeOf(board), (row, col) => lookOf(board, row, col), { marks, ring: board.rules.outside });
}

function lookOf(board, row, col) {
  const kind = board.grid[row][col];
  if (kind === EMPTY) return { className: "empty", name: t("gap") };
  if (kind === WALL) return { className: "wall", name: t("wall") };
  const [text, side] = [labelOf(board, kind), board.sides?.[row][col]];
  const name = board.sides ? `${text}, ${t("side", side)}` : text;
  return { className: side ? "tile marked" : "tile", text, name, hue: hueOf(kind) };
}
