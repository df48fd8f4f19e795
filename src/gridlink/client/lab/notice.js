// The one place where the lab reports a failure.

import { el, fill } from "../common/dom.js";
import { Superseded } from "./api.js";
import { button } from "./controls.js";
import { t } from "./texts.js";

const notice = document.getElementById("notice");

export function clearNotice() {
  fill(notice);
}

export function onReport(listener) {
  notice.addEventListener("report", listener);
}

export function report(error) {
  if (error instanceof Superseded) return;
  notice.dispatchEvent(new Event("report"));
  fill(notice, el("p", null, error.message), button(t("close"), clearNotice));
}

/** Wraps an action that asks the server, so that its failure is shown. */
export function reporting(action) {
  return (...values) => {
    clearNotice();
    return action(...values).catch(report);
  };
}
