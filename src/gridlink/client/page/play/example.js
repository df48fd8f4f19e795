// The rule, shown by example.

import { el, svg } from "../../common/dom.js";
import { t } from "../texts/index.js";

const CELL = 22;
// Each example is a line of [col, row] corners, and the tiles that stand in its way.
const EXAMPLES = [
  {
    line: [
      [0, 0.5],
      [2, 0.5],
    ],
    others: [],
  },
  {
    line: [
      [0, 1],
      [0, 0],
      [2, 0],
    ],
    others: [
      [1, 1],
      [2, 1],
    ],
  },
  {
    line: [
      [0, 1],
      [0, 0],
      [2, 0],
      [2, 1],
    ],
    others: [[1, 1]],
  },
];

export function ruleByExample(faces = ["あ", "ア"]) {
  const figures = EXAMPLES.map((example, turns) =>
    el("figure", {}, drawing(example, faces), el("figcaption", {}, t("turns")[turns])),
  );
  return el("div", { class: "example" }, el("p", {}, t("rule")), el("div", { class: "figures" }, figures));
}

function drawing({ line, others }, faces) {
  return svg(
    "svg",
    { viewBox: `0 0 ${3 * CELL} ${2 * CELL}`, "aria-hidden": "true" },
    svg("polyline", { points: line.map(centre).join(" ") }),
    others.map((cell) => tile(cell, "other", "")),
    tile(line[0], "round", faces[0]),
    tile(line[line.length - 1], "square", faces[1]),
  );
}

function tile(cell, kind, text) {
  const [x, y] = centre(cell);
  return svg(
    "g",
    { class: kind, lang: "ja" },
    svg("rect", { x: x - 10, y: y - 10, width: 20, height: 20, rx: kind === "round" ? 7 : 2 }),
    svg("text", { x, y: y + 5 }, text),
  );
}

function centre(cell) {
  return cell.map((index) => (index + 0.5) * CELL);
}
