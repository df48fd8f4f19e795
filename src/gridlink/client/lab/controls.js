// Form controls and small pieces of layout.

import { el } from "../common/dom.js";
import { field } from "../common/fields.js";
import { t } from "./texts.js";

export function button(text, onclick, attributes) {
  return el("button", { type: "button", onclick, ...attributes }, text);
}

export function row(...children) {
  return el("div", { class: "row" }, children);
}

export function card(title, ...children) {
  return el("section", { class: "card" }, el("h3", null, title), children);
}

/** `onchange` gets a whole number within the range. An empty field, or too small a number, changes nothing. */
export function numberInput({ value, min, max }, onchange) {
  const input = el("input", { type: "number", inputmode: "numeric", min, max, value });
  let accepted = value;
  input.addEventListener("change", () => {
    const typed = Math.min(max, Math.round(input.valueAsNumber));
    if (typed >= min) accepted = typed;
    input.value = accepted;
    if (typed >= min) onchange(accepted);
  });
  return input;
}

/** `onchange` gets { rows } or { cols }. */
export function sizeFields(size, max, onchange) {
  const input = (name) =>
    numberInput({ value: size[name], min: 1, max }, (side) => onchange({ [name]: side }));
  return ["rows", "cols"].map((name) => field(t(name), input(name)));
}

export function checkbox(label, checked, onchange) {
  const input = el("input", { type: "checkbox", checked, onchange: () => onchange(input.checked) });
  return el("label", { class: "check" }, input, label);
}

/** Buttons of which one is pressed. `options` is a list of [value, content, attributes]. */
export function choice(label, options, chosen, onchoose, className = "chips") {
  const buttons = options.map(([value, content, attributes], index) =>
    button(content, () => choose(index), { "aria-pressed": String(value === chosen), ...attributes }),
  );
  function choose(index) {
    for (const each of buttons) each.setAttribute("aria-pressed", String(each === buttons[index]));
    onchoose(options[index][0]);
  }
  return el("div", { class: className, role: "group", "aria-label": label }, buttons);
}

/** `entries` is a list of [the swatch's class, text]. */
export function legend(entries) {
  const items = entries.map(([name, text]) => el("li", null, el("i", { class: `swatch ${name}` }), text));
  return el("ul", { class: "legend" }, items);
}

export function revealBench() {
  const bench = document.querySelector(".bench");
  // The board is at the top of a bench that is too tall for the screen.
  bench.scrollIntoView({ block: bench.offsetHeight > innerHeight ? "start" : "nearest" });
}

/** Redraws part of the page, and leaves the keyboard on the control in the same place. */
export function keepingFocus(container, redraw) {
  const controls = () => [...container.querySelectorAll("a, button, input, select, textarea")];
  const index = controls().indexOf(document.activeElement);
  redraw();
  controls()[index]?.focus({ preventScroll: true });
}
