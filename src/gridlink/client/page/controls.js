// The buttons, choices, panels and sheets that every screen is built from.

import { el } from "../common/dom.js";
import { field, select } from "../common/fields.js";
import { explain, loadScreens } from "./api.js";
import { icon } from "./icons.js";
import { t } from "./texts/index.js";

const DOUBLE_TAP_MILLISECONDS = 350;

let lastTap = null;
let lastFocused = null;
addEventListener(
  "click",
  ({ clientX, clientY, detail, target }) => {
    // A key that presses a button gives a click too, but with no detail.
    if (detail && !target.matches(".shield")) lastTap = { clientX, clientY, time: performance.now() };
  },
  true,
);
addEventListener("focusin", ({ target }) => {
  lastFocused = target;
  // Browsers do not scroll sideways to what is partly in view.
  if (target.matches(":is(.strip, .slide-tabs) :focus-visible"))
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
});

/** Call this when the screen changes under a finger, whose second tap would press what has appeared there. */
export function absorbSecondTap() {
  const left = lastTap && lastTap.time + DOUBLE_TAP_MILLISECONDS - performance.now();
  if (!(left > 0)) return;
  const style = { left: `${lastTap.clientX}px`, top: `${lastTap.clientY}px` };
  const shield = el("div", { class: "shield", style, onmousedown: (event) => event.preventDefault() });
  (document.querySelector("dialog") ?? document.body).append(shield);
  setTimeout(() => shield.remove(), left);
}

/** Calls `refocus` if what had the focus has been removed or hidden. */
export function rescueFocus(refocus) {
  const isGone = lastFocused && (!lastFocused.isConnected || lastFocused.closest("[hidden]"));
  if (isGone && [document.body, lastFocused].includes(document.activeElement)) refocus();
}

/** Shows a notice on every screen until it is closed. `action` is [label, function]. Gives what closes it. */
export function notify(text, action) {
  const banner = document.getElementById("banner");
  const shown = () => [...banner.children].find((notice) => notice.firstChild.textContent === text);
  const withdraw = () => {
    shown()?.remove();
    rescueFocus(() => document.querySelector("nav [aria-current=page]").focus());
  };
  const close = () => {
    withdraw();
    absorbSecondTap();
  };
  const act = () => {
    close();
    action[1]();
  };
  const notice = el(
    "div",
    {},
    el("p", {}, text),
    action && button(action[0], act),
    iconButton("close", t("close"), close),
  );
  if (!shown()) banner.append(notice);
  return withdraw;
}

/** Calls `use` with what screens.js exports, or says why it cannot be had. */
export function withScreens(use) {
  return loadScreens().then(use, (error) => {
    notify(explain(error));
  });
}

/** Goes to the export, the import and the recovery code. */
export function showKeeping() {
  location.hash = "progress/keeping";
}

export function button(label, onclick, attributes) {
  return el("button", { type: "button", class: "button", onclick, ...attributes }, label);
}

export function primaryButton(label, onclick, attributes) {
  return button(label, onclick, { class: "button primary", ...attributes });
}

export function iconButton(name, label, onclick, attributes) {
  return button(icon(name), onclick, {
    class: "icon-button",
    "aria-label": label,
    title: label,
    ...attributes,
  });
}

/** Text for screen readers alone. */
export function spoken(...text) {
  return el("span", { class: "spoken" }, ...text);
}

/** A radio button or checkbox that looks like a chip. */
export function chip(label, input) {
  return el("label", { class: "chip" }, el("input", input), el("span", {}, label));
}

/** One of several `options`, each [value, label]. */
export function choice(name, options, current, choose) {
  const chips = options.map(([value, label]) =>
    chip(label, {
      type: "radio",
      name,
      value: value ?? "",
      checked: value === current,
      onchange: () => choose(value),
    }),
  );
  return group(name, t(name), chips);
}

export function group(name, legend, ...children) {
  return el("fieldset", { name }, el("legend", {}, legend), el("div", { class: "chips" }, children));
}

export function menu(name, options, current, choose) {
  return field(t(name), select(options, current, choose, { name }));
}

export function panel(title, ...content) {
  return el("section", { class: "panel" }, el("h3", {}, title), content);
}

/** `entries` is a list of [name, value]. */
export function figures(entries) {
  const items = entries.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value)));
  return el("dl", { class: "figures" }, items);
}

/** A button that opens the file chooser. */
export function filePicker(label, take) {
  const onchange = async (event) => {
    const [file] = event.target.files;
    if (file) await take(file);
    event.target.value = "";
  };
  return el("label", { class: "button" }, el("input", { type: "file", class: "spoken", onchange }), label);
}

/** A line that says how an action went. `line.run(action)` shows its result, or why it failed. */
export function outcomeLine() {
  const line = el("p", { class: "outcome", role: "status" });
  line.run = async (action) => {
    try {
      line.textContent = (await action()) ?? "";
      line.classList.remove("failed");
    } catch (error) {
      line.textContent = explain(error);
      line.classList.add("failed");
    }
  };
  return line;
}

/** Opens a modal sheet, in place of any other. */
export function openSheet(title, content, footer) {
  closeSheet();
  const opener = document.activeElement.id;
  const onclose = () => {
    sheet.remove();
    // A change in the sheet may have redrawn the button that opened it.
    if (document.activeElement === document.body) document.getElementById(opener)?.focus();
  };
  const sheet = el(
    "dialog",
    { class: "sheet", "aria-labelledby": "sheet-title", onclose },
    el(
      "div",
      { class: "sheet-head" },
      el("h2", { id: "sheet-title" }, title),
      iconButton("close", t("close"), closeSheet),
    ),
    el("div", { class: "sheet-body", tabindex: 0 }, content),
    el("p", { class: "silence failed", role: "status" }),
    footer && el("div", { class: "sheet-foot" }, footer),
  );
  sheet.addEventListener("click", (event) => event.target === sheet && closeSheet());
  document.body.append(sheet);
  sheet.showModal();
  absorbSecondTap();
}

/** Each answer is [label, function, attributes]. The first is the chief one; one with no function only closes. */
export function askWhich(title, question, answers) {
  const buttons = answers.map(([label, act, attributes], index) => {
    const choose = () => {
      closeSheet();
      act?.();
    };
    return (index ? button : primaryButton)(label, choose, attributes);
  });
  openSheet(title, el("p", {}, question), buttons);
}

export function closeSheet() {
  const sheet = document.querySelector("dialog");
  if (!sheet) return;
  sheet.close();
  sheet.remove();
  absorbSecondTap();
}
