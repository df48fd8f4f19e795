// The picker's board and settings, which last while other tabs are open, and how its cells look.

import { keyOf, sameCell, tag } from "./marks.js";
import { t } from "./texts.js";
import { hueOf } from "./tiles.js";
import { tableOf } from "./workpiece.js";

export const field = {
  size: { rows: 6, cols: 7 },
  blocked: new Set(["0,2", "1,2", "2,0", "2,1", "3,4", "4,4"]),
  /** For each cell that is used up, the number of the pick that took it. */
  used: new Map(),
  pickCount: 0,
  start: null,
  length: 14,
  directions: [
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
  ],
};

export function useUp(cells) {
  field.pickCount += 1;
  for (const cell of cells) field.used.set(keyOf(cell), field.pickCount);
}

export function reset() {
  field.used.clear();
  field.pickCount = 0;
}

export function resize(change) {
  field.size = { ...field.size, ...change };
  if (field.start && (field.start[0] >= field.size.rows || field.start[1] >= field.size.cols))
    field.start = null;
  reset();
}

export function toggleStart(cell) {
  field.start = sameCell(field.start, cell) ? null : cell;
  field.blocked.delete(keyOf(cell));
}

export function setBlocked(cell, blocked) {
  field.blocked[blocked ? "add" : "delete"](keyOf(cell));
  if (blocked && sameCell(field.start, cell)) field.start = null;
}

/** The board as the engine's picker takes it. */
export function fieldRequest() {
  const isTaken = (key) => field.blocked.has(key) || field.used.has(key);
  const blocked = tableOf(field.size, (row, col) => isTaken(keyOf([row, col])));
  return { ...field.size, blocked, directions: field.directions };
}

/** `looks` maps a cell's key to its look in this frame. The cells of pick number `replayed` start as free. */
export function drawField(view, { looks = new Map(), marks = [], replayed } = {}) {
  function lookAt(row, col) {
    const key = keyOf([row, col]);
    const pick = field.used.get(key);
    if (field.blocked.has(key)) return { className: "wall", name: t("legend.wall") };
    if (looks.has(key)) return looks.get(key);
    if (pick && pick !== replayed)
      return { className: "tile used", name: t("legend.used"), hue: hueOf(pick) };
    return { className: "free", name: t("pick.free") };
  }
  view.draw(field.size, lookAt, { marks: [marks, field.start && tag(field.start, "★", "b")] });
}
