// A grid of cells in SVG, for pointer, keyboard and screen reader. It knows nothing of what the cells mean.

import { el, fill, setAttributes, svg } from "../common/dom.js";
import { keyOf, pointOf, UNIT } from "./marks.js";
import { t } from "./texts.js";
import { tableOf } from "./workpiece.js";

const ARROWS = { ArrowRight: [0, 1], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowUp: [-1, 0] };
const SMALLEST_CELL_PIXELS = 16;
const LONGEST_FACE = 8;
/** What is drawn over a cell of each class. Each has a shape of its own, so none depends on colour. */
const ART = {
  stone: () =>
    svg("path", {
      class: "rock",
      d: "M-16 4-11-11 2-16 14-9 17 6 9 16-10 15zM-11-11-3-3M-3-3-10 15M-3-3 14-9",
    }),
  iced: () => [
    svg("rect", { class: "frost", x: -17, y: -17, width: 34, height: 34, rx: 2 }),
    svg("path", { class: "flake", d: "M11.5-16v9M7.6-13.8l7.8 4.6M7.6-9.2l7.8-4.6" }),
  ],
  piled: ({ name, pile }) =>
    svg(
      "g",
      { class: "height", transform: "translate(-11 14)" },
      svg("title", null, name),
      svg("rect", { x: -8, y: -5.5, width: 16, height: 11, rx: 3 }),
      svg("text", null, pile.height),
    ),
};

export class GridView {
  /** `onCell(cell, continuing)` hears taps and keys; with `paints`, also each cell that a drag enters. */
  constructor(label, { onCell = () => {}, paints = false, margin = 1.3 } = {}) {
    Object.assign(this, { onCell, margin, size: {}, cursor: [0, 0], painted: null });
    this.backdrop = svg("g", { "aria-hidden": "true" });
    this.grid = svg("g", { role: "grid", "aria-label": label, onkeydown: (event) => this.press(event) });
    this.marks = svg("g", { class: "marks", "aria-hidden": "true" });
    this.picture = svg("svg", { role: "presentation" }, this.backdrop, this.grid, this.marks);
    this.element = el("div", { class: "grid-view" }, this.picture);
    this.paints = paints;
    setAttributes(this.picture, {
      onclick: (event) => this.tap(event),
      onpointerdown: (event) => this.beginStroke(event),
      onpointermove: (event) => this.continueStroke(event),
    });
  }

  /** `lookAt(row, col)` gives { className, text, name, hue, pile }. `ring` shows the lane round the outside. */
  draw(size, lookAt, { marks = [], ring = false } = {}) {
    if (size.rows !== this.size.rows || size.cols !== this.size.cols) this.build(size);
    for (const cell of this.cells.flat()) dress(cell, lookAt(...cell.place));
    this.picture.classList.toggle("has-ring", ring);
    this.mark(marks);
  }

  mark(marks) {
    fill(this.marks, marks);
  }

  /** Shows the tile now at `to` arriving from `from`. */
  slide(from, to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const transform = [`translate(${(from[1] - to[1]) * UNIT}px, ${(from[0] - to[0]) * UNIT}px)`, "none"];
    this.cells[to[0]][to[1]].face.animate({ transform }, { duration: 220, easing: "ease-out" });
  }

  build(size) {
    this.size = size;
    this.cursor = [0, 0];
    const [wide, tall] = [size.cols, size.rows].map((side) => side + 2 * this.margin);
    setAttributes(this.picture, {
      viewBox: [-this.margin, -this.margin, wide, tall].map((cells) => cells * UNIT).join(" "),
      style: { "--wide": wide, "--tall": tall, "min-width": `${wide * SMALLEST_CELL_PIXELS}px` },
    });
    this.cells = tableOf(size, (row, col) => newCell([row, col]));
    this.cells[0][0].node.setAttribute("tabindex", 0);
    const rows = this.cells.map((cells) => cells.map((cell) => cell.node));
    fill(
      this.grid,
      rows.map((nodes) => svg("g", { role: "row" }, nodes)),
    );
    fill(this.backdrop, backdrop(size, this.margin));
    // A finger paints only where it is not needed for scrolling.
    requestAnimationFrame(() => {
      const fits = this.element.scrollWidth <= this.element.clientWidth;
      this.picture.classList.toggle("paints", this.paints && fits);
    });
  }

  /** A row and a column, which may be off the board. */
  placeUnder({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.picture.getScreenCTM().inverse());
    return [Math.floor(y / UNIT), Math.floor(x / UNIT)];
  }

  has([row, col]) {
    return Boolean(this.cells[row]?.[col]);
  }

  beginStroke(event) {
    const drags = event.pointerType === "mouse" ? this.paints : this.picture.classList.contains("paints");
    const place = this.placeUnder(event);
    this.painted = drags && event.button === 0 && this.has(place) ? place : null;
    if (!this.painted) return;
    this.picture.setPointerCapture(event.pointerId);
    this.choose(place, false);
  }

  continueStroke(event) {
    if (!this.painted || !event.buttons) return;
    // A quick pointer is reported only now and then, so the stroke is the line from its last place.
    const [from, to] = [this.painted, this.placeUnder(event)];
    const steps = Math.max(...to.map((end, axis) => Math.abs(end - from[axis])));
    for (let step = 1; step <= steps; step++) {
      const place = from.map((start, axis) => Math.round(start + ((to[axis] - start) * step) / steps));
      if (this.has(place)) this.choose(place, true);
    }
    this.painted = to;
  }

  tap(event) {
    const cell = this.cells.flat().find(({ node }) => node.contains(event.target));
    if (cell && !this.painted) this.choose(cell.place, false);
    this.painted = null;
  }

  press(event) {
    const [down, right] = ARROWS[event.key] ?? [0, 0];
    const next = this.cells[this.cursor[0] + down]?.[this.cursor[1] + right];
    if (event.key === "Enter" || event.key === " ") this.onCell(this.cursor, false);
    else if (!(event.key in ARROWS)) return;
    else if (next) this.moveCursor(next.place).focus();
    event.preventDefault();
  }

  choose(cell, continuing) {
    this.moveCursor(cell);
    this.onCell(cell, continuing);
  }

  moveCursor([row, col]) {
    this.cells[this.cursor[0]][this.cursor[1]].node.setAttribute("tabindex", -1);
    this.cursor = [row, col];
    return setAttributes(this.cells[row][col].node, { tabindex: 0 });
  }
}

function newCell(place) {
  const square = (className, side) =>
    svg("rect", { class: className, x: -side / 2, y: -side / 2, width: side, height: side, rx: 6 });
  const text = svg("text");
  const corner = svg("path", { class: "corner", d: "M17 5v6a6 6 0 0 1-6 6H5z" });
  const [below, above] = [svg("g"), svg("g")];
  const face = svg(
    "g",
    null,
    below,
    svg("g", { class: "top" }, square("face", UNIT - 6), corner, text),
    above,
  );
  const transform = `translate(${pointOf(place)})`;
  const attributes = { role: "gridcell", tabindex: -1, transform, "data-cell": keyOf(place) };
  return { place, text, face, below, above, node: svg("g", attributes, square("ground", UNIT), face) };
}

function dress(cell, look) {
  const signature = JSON.stringify(look);
  if (signature === cell.signature) return;
  cell.signature = signature;
  const { className, text = "", name, hue = 0, pile } = look;
  const letters = [...text];
  const face = letters.length > LONGEST_FACE ? `${letters.slice(0, LONGEST_FACE - 1).join("")}…` : text;
  // Latin letters and digits are about half as wide as kana.
  const width = [...face].reduce((sum, letter) => sum + (letter > "\u2dff" ? 1 : 0.58), 0);
  setAttributes(cell.text, { "font-size": Math.min(21, 29 / (width || 1)) }).textContent = face;
  fill(cell.below, pile && lowerTile(pile));
  fill(
    cell.above,
    className.split(" ").map((state) => ART[state]?.(look)),
  );
  const label = t("cellName", cell.place, name);
  setAttributes(cell.node, { class: `cell ${className}`, "aria-label": label, style: { "--hue": hue } });
}

function lowerTile({ hue }) {
  return svg("rect", {
    class: "lower",
    x: -12,
    y: -12,
    width: 31,
    height: 31,
    rx: 6,
    style: { "--hue": hue },
  });
}

function backdrop({ rows, cols }, margin) {
  const box = (className, pad) => {
    const [width, height] = [cols, rows].map((side) => (side + 2 * pad) * UNIT);
    return svg("rect", { class: className, x: -pad * UNIT, y: -pad * UNIT, width, height, rx: 10 });
  };
  const number = (value, [x, y]) => svg("text", { class: "axis", x, y }, String(value));
  const edge = -margin - 0.33;
  return [
    box("ring", 0.92),
    box("mat", 0.06),
    Array.from({ length: rows }, (_, row) => number(row, pointOf([row, edge]))),
    Array.from({ length: cols }, (_, col) => number(col, pointOf([edge, col]))),
  ];
}
