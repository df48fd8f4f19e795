// How a board of tiles looks in a GridView.

import { t } from "./texts.js";
import { cellOf, EMPTY, labelOf, STONE, sizeOf, WALL } from "./workpiece.js";

/** The class and the name of each cell that has no tile. */
const GROUNDS = { [EMPTY]: ["empty", "gap"], [WALL]: ["wall", "wall"], [STONE]: ["stone", "stone"] };

/** Steps of the golden angle keep neighbouring numbers far apart in colour. */
export function hueOf(number) {
  return Math.round(number * 137.508 + 240) % 360;
}

export function drawBoard(view, board, marks = []) {
  view.draw(sizeOf(board), (row, col) => lookOf(board, row, col), { marks, ring: board.rules.outside });
}

function lookOf(board, row, col) {
  const { ground, tiles, iced } = cellOf(board, row, col);
  if (!tiles.length) return { className: GROUNDS[ground][0], name: t(GROUNDS[ground][1]) };
  const [top, next] = tiles;
  const text = labelOf(board, top.kind);
  const height = next && `×${tiles.length}`;
  const sideOf = ({ side }) => (board.sides ? `, ${t("side", side)}` : "");
  const nameOf = (tile) => labelOf(board, tile.kind) + sideOf(tile);
  // The name begins with what the cell shows, which is what someone using voice control will say.
  const shown = next ? `${text} ${height}` : text;
  const notes = [iced && t("frozen"), next && t("covers", tiles.slice(1).map(nameOf))];
  return {
    className: ["tile", top.side && "marked", iced && "iced", next && "piled"].filter(Boolean).join(" "),
    text,
    name: [shown + sideOf(top), ...notes].filter(Boolean).join(", "),
    hue: hueOf(top.kind),
    pile: next && { height, hue: hueOf(next.kind) },
  };
}
