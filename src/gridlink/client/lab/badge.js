// Says quietly whether the position on the screen can be won, and how hard it is.

import { el, fill, setAttributes } from "../common/dom.js";
import { newestOnly, Superseded } from "./api.js";
import { t } from "./texts.js";

// Painting changes the board many times a second, and only the last change needs an answer.
const PAUSE_MILLISECONDS = 250;

export const badge = el("p", { class: "badge", id: "badge" });

const questions = newestOnly();
let timer;

/** `known` is a verdict that the caller already has. Only a winnable position is then asked about. */
export function assess(position, known) {
  questions.cancel();
  clearTimeout(timer);
  show({ status: known ?? "checking" });
  if (position && (!known || known === "solvable"))
    timer = setTimeout(ask, PAUSE_MILLISECONDS, position, known);
}

async function ask(position, known) {
  try {
    const answer = await questions.ask("/api/lab/assess", { board: position });
    show({ ...answer, status: known ?? answer.status });
  } catch (error) {
    if (!(error instanceof Superseded)) show({ status: known ?? "unchecked" });
  }
}

function show({ status, band, win_rate: winRate, choices }) {
  const rating = typeof winRate === "number" && [
    el("span", { class: "rating" }, t("rating", band, Math.round(winRate * 100))),
    " ",
    el("span", { class: "choices" }, t("choices", choices.toFixed(1))),
  ];
  fill(setAttributes(badge, { "data-status": status }), el("b", null, t(`badge.${status}`)), rating);
}
