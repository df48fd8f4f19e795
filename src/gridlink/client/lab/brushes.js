// The editor's brushes, and what a stroke of each does to the board.

import { el } from "../common/dom.js";
import { checkbox, choice } from "./controls.js";
import { kindCounts, painted, stacked, unusedKind, withIce, withoutTop } from "./edits.js";
import { keyOf } from "./marks.js";
import { report } from "./notice.js";
import { t } from "./texts.js";
import { hueOf } from "./tiles.js";
import { board, cellOf, EMPTY, labelOf, STONE, setBoard, sizeOf, WALL } from "./workpiece.js";

const ICE = "ice";

const brush = { kind: 1, side: 0, stacks: false };

/** A function for `GridView`'s `onCell`. A stroke changes each cell once, and is one step to undo. */
export function painter({ max_layers: maxLayers, max_cells: maxCells }) {
  let stroke;

  function withBrush(place) {
    const { rows, cols } = sizeOf(board());
    const tile = { kind: brush.kind, side: board().sides ? brush.side : 0 };
    if (brush.kind === ICE) return withIce(board(), place, stroke.freezes);
    if (!brush.stacks || brush.kind < EMPTY) return painted(board(), place, tile);
    if (brush.kind === EMPTY) return withoutTop(board(), place);
    const tallest = Math.min(maxLayers, Math.floor(maxCells / (rows * cols)));
    if (cellOf(board(), ...place).tiles.length < tallest) return stacked(board(), place, tile);
    report(new Error(t("board.tallest", tallest)));
    return board();
  }

  return (place, continuing) => {
    if (!continuing) stroke = { before: board(), met: new Set(), freezes: !cellOf(board(), ...place).iced };
    if (stroke.met.has(keyOf(place))) return;
    stroke.met.add(keyOf(place));
    setBoard(withBrush(place), { amend: board() !== stroke.before });
  };
}

export function brushes() {
  const counts = kindCounts(board());
  const kindBrush = (kind, count) => [
    kind,
    [el("span", null, labelOf(board(), kind)), el("small", null, count ? `×${count}` : t("board.new"))],
    { class: count % 2 ? "brush odd" : "brush", style: { "--hue": hueOf(kind) }, "data-kind": kind },
  ];
  const named = Object.keys(board().labels ?? {}).map(Number);
  const spare = new Set(
    [...named, brush.kind, unusedKind(board())].filter((kind) => kind > 0 && !counts.has(kind)),
  );
  const options = [
    [EMPTY, t("gap"), { class: "brush gap" }],
    [WALL, t("wall"), { class: "brush wall" }],
    [STONE, t("stone"), { class: "brush stone" }],
    [ICE, t("ice"), { class: "brush ice" }],
    ...[...counts].map(([kind, count]) => kindBrush(kind, count)),
    ...[...spare].map((kind) => kindBrush(kind, 0)),
  ];
  const sides = [0, 1].map((side) => [side, t("side", side)]);
  const setter = (name) => (value) => Object.assign(brush, { [name]: value });
  return [
    choice(t("board.brush"), options, brush.kind, setter("kind"), "brushes"),
    checkbox(t("board.stack"), brush.stacks, setter("stacks")),
    board().sides && choice(t("board.sides"), sides, brush.side, setter("side")),
  ];
}
