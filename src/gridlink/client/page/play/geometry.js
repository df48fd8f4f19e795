// Where cells go on the screen.

import { fill } from "../../common/dom.js";
import { MARGIN } from "../../common/geometry.js";
import { ruleByExample } from "./example.js";

/** With `next`, the room that the next round will have, whatever is shown now. */
export function roomForBoard(next) {
  const [play, stage, rule] = ["play", "stage", "rule"].map((id) => document.getElementById(id));
  const [wasHidden, shownRule] = [play.hidden, [...rule.children]];
  play.hidden = false;
  if (next) fill(rule, next.isFirstLesson && ruleByExample(["", ""]));
  play.classList.toggle("measuring", Boolean(next) || wasHidden);
  const room = roomIn(stage);
  play.classList.remove("measuring");
  if (next) fill(rule, shownRule);
  play.hidden = wasHidden;
  return room;
}

export function roomIn(stage) {
  const [width, height] = [stage.offsetWidth, stage.offsetHeight].map((size) =>
    Math.max(size - 2 * MARGIN, 0),
  );
  return { width, height };
}
