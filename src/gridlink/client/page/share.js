import { el } from "../common/dom.js";
import { field } from "../common/fields.js";
import { button, openSheet, outcomeLine } from "./controls.js";
import { linkTo } from "./links.js";
import { core, state } from "./play/round.js";
import { t } from "./texts/index.js";

const PROGRESS_FILE = "gridlink-progress.json";

/** Shows a link to copy. `ending` is a query or a fragment. */
export function showLink(title, ending) {
  openSheet(title, [el("p", {}, t("linkNote")), copyable(t("link"), linkTo(ending, state.linkBase))]);
}

export function shareBoard() {
  showLink(t("shareBoard"), `#board=${core().packBoard()}`);
}

/** Reports to `outcome`. */
export function exportButton(outcome) {
  async function save() {
    const file = new Blob([await core().exportProgress()], { type: "application/json" });
    el("a", { href: URL.createObjectURL(file), download: PROGRESS_FILE }).click();
    return t("exported", PROGRESS_FILE);
  }
  return button(t("export"), () => outcome.run(save), { class: "button export" });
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
