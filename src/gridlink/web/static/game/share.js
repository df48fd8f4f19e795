import { el } from "../common/dom.js";
import { field } from "../common/fields.js";
import { button, openSheet, outcomeLine } from "./controls.js";
import { state } from "./play/round.js";
import { t } from "./texts/index.js";

/** Shows a link to copy. `path` starts with a slash. */
export function showLink(title, path) {
  const address = (state.linkBase ?? location.origin) + path;
  openSheet(title, [el("p", {}, t("linkNote")), copyable(t("link"), address)]);
}

/** Plain HTTP in a classroom has no clipboard API, so the text is selected and copied the old way. */
export function copyable(label, value) {
  const input = el("input", { type: "text", readonly: true, value, class: "copyable", onfocus: selectAll });
  const outcome = outcomeLine();

  function selectAll() {
    input.setSelectionRange(0, value.length);
  }

  function copy() {
    input.focus();
    selectAll();
    return t(document.execCommand("copy") ? "copied" : "copyByHand");
  }

  const copyButton = button(t("copy"), () => outcome.run(copy));
  return [el("div", { class: "inline-form" }, field(label, input), copyButton), outcome];
}
