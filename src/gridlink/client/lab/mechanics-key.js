// Explains the stones, ice, layers and changing gravity of a board.

import { el, fill } from "../common/dom.js";
import { card } from "./controls.js";
import { t } from "./texts.js";
import { gravitiesOf, mechanicsOf } from "./workpiece.js";

/** `card` has the rule of each mechanic. `pulls`, for beside the board, has the gravities that are to come. */
export function mechanicsKey() {
  const rules = el("ul", { class: "mechanics" });
  const element = card(t("mechanics"), rules);
  const pulls = el("p", { class: "hint pulls" });

  function show(position) {
    const names = mechanicsOf(position);
    const rule = (name) => el("li", null, el("i", { class: `swatch ${name}` }), t(`mechanic.${name}`));
    fill(rules, names.map(rule));
    element.hidden = !names.length;
    showPulls(position);
  }

  function showPulls(position) {
    const [next, ...later] = gravitiesOf(position).map((name) => t("gravities")[name]);
    fill(pulls, later.length > 0 && [t("pulls.next"), el("b", null, next), t("pulls.later", later)]);
  }

  return { card: element, pulls, show, showPulls };
}
