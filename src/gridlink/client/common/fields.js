// Form controls that the game and the lab share.

import { el } from "./dom.js";

export function field(label, control) {
  return el("label", { class: "field" }, el("span", null, label), control);
}

/** `options` is a list of [value, text]; values keep their types. */
export function select(options, chosen, onchange, attributes) {
  return el(
    "select",
    { onchange: (event) => onchange(options[event.target.selectedIndex][0]), ...attributes },
    options.map(([value, text]) => el("option", { value: String(value), selected: value === chosen }, text)),
  );
}
