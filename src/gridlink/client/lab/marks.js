// What is drawn over a board: lines, rays, dots and tags. Cells are [row, col].

import { svg } from "../common/dom.js";

export const UNIT = 40;
// Lines stop this far from a tile's centre, in cells, so that its face stays readable.
const TILE_EDGE = 0.36;
const ARROW_GAP = 0.3;

export const keyOf = (cell) => cell.join();
export const sameCell = (one, other) => Boolean(one && other) && keyOf(one) === keyOf(other);

/** A line through `corners`, which stops at the edges of the tiles at its ends. */
export function line(corners, className) {
  const [first, last] = [corners[0], corners[corners.length - 1]];
  const ends = [towards(first, corners[1], TILE_EDGE), towards(last, corners[corners.length - 2], TILE_EDGE)];
  return polyline([ends[0], ...corners.slice(1, -1), ends[1]], `line ${className}`);
}

export function polyline(cells, className) {
  return svg("polyline", { class: className, points: cells.map((cell) => pointOf(cell).join()).join(" ") });
}

export function arrow(from, to, className) {
  const [start, tip] = [towards(from, to, ARROW_GAP), towards(to, from, ARROW_GAP)];
  return svg("g", { class: `arrow ${className}` }, polyline([start, tip]), arrowhead(from, tip));
}

/** An arrow that bows to one side, clear of the cells between its ends. */
export function leap(from, to, className) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const bow = 1.1 / Math.hypot(down, right);
  const pull = [from[0] + down / 2 - right * bow, from[1] + right / 2 + down * bow];
  const [start, tip] = [from, to].map((end) => towards(end, pull, ARROW_GAP));
  const curve = svg("path", { class: "shaft", d: `M${pointOf(start)} Q${pointOf(pull)} ${pointOf(tip)}` });
  return svg("g", { class: `arrow ${className}` }, curve, arrowhead(pull, tip));
}

function arrowhead(from, tip) {
  const degrees = (Math.atan2(tip[0] - from[0], tip[1] - from[1]) * 180) / Math.PI;
  return svg("path", {
    d: "M-5 -4.5 L0 0 L-5 4.5",
    transform: `translate(${pointOf(tip)}) rotate(${degrees})`,
  });
}

export function dot(cell, className, radius = 5) {
  const [cx, cy] = pointOf(cell);
  return svg("circle", { class: className, cx, cy, r: radius });
}

export function outline(cell, className) {
  const [x, y] = pointOf(cell).map((middle) => middle - UNIT / 2 + 1);
  return svg("rect", { class: `outline ${className}`, x, y, width: UNIT - 2, height: UNIT - 2, rx: 8 });
}

/** A small round label on a cell's corner. */
export function tag(cell, text, className) {
  const [x, y] = pointOf([cell[0] - 0.38, cell[1] - 0.38]);
  const parts = [svg("circle", { r: 7.5 }), svg("text", null, text)];
  return svg("g", { class: `tag ${className}`, transform: `translate(${x} ${y})` }, parts);
}

export function pointOf([row, col]) {
  return [(col + 0.5) * UNIT, (row + 0.5) * UNIT];
}

export function towards(from, to, distance) {
  const share = distance / Math.hypot(to[0] - from[0], to[1] - from[1]);
  return from.map((place, axis) => place + (to[axis] - place) * share);
}
