// The row of examples on the Link and Solve tabs, and the ways from an example back to the editor.

import { el } from "../common/dom.js";
import { newestOnly } from "./api.js";
import { button, revealBench } from "./controls.js";
import { reporting } from "./notice.js";
import { t } from "./texts.js";
import { board, setBoard, showExample, showsExample } from "./workpiece.js";

/** `examples` maps a name to { board, … }. `onOpen(example)` is called just before that board is shown. */
export function exampleChooser(examples, onOpen = () => {}) {
  const reading = newestOnly();
  let opened = null;

  const open = reporting(async (name) => {
    const shown = (await reading.ask("/api/lab/read", examples[name].board)).board;
    opened = { name, shown };
    onOpen(examples[name]);
    showExample(shown);
    // The example may be taller than the board before it.
    revealBench();
  });

  function edit() {
    setBoard(board());
    location.hash = "#board";
  }

  function showOwn() {
    reading.cancel();
    // The button that was pressed is about to be hidden.
    buttons[0].focus({ preventScroll: true });
    showExample(null);
  }

  const names = Object.keys(examples);
  const buttons = names.map((name) => button(t(`example.${name}`), () => open(name)));
  const exits = [button(t("example.own"), showOwn), button(t("example.edit"), edit)];

  /** With `changed`, the visitor has left the example's own question. */
  function refresh({ changed = false } = {}) {
    if (changed || opened?.shown !== board()) opened = null;
    for (const [at, each] of buttons.entries()) each.setAttribute("aria-pressed", names[at] === opened?.name);
    for (const each of exits) each.hidden = !showsExample();
  }

  const group = { class: "chips", role: "group", "aria-label": t("examples") };
  const element = el("div", group, el("span", null, t("examples")), buttons, exits);
  return { element, refresh, cancel: reading.cancel };
}
