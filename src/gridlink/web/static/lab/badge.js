// Says quietly whether the shared board can be won, and how hard it is.

import { el, fill, setAttributes } from "../common/dom.js";
import { newestOnly, Superseded } from "./api.js";
import { t } from "./texts.js";
import { board, onBoardChange } from "./workpiece.js";

// Painting changes the board many times a second, and only the last change needs an answer.
const PAUSE_MILLISECONDS = 250;

const element = el("p", { class: "badge", id: "badge" });
const questions = newestOnly();
let assessment = { status: "checking" };
let timer;

export function badge() {
  const { status, band, win_rate: winRate } = assessment;
  const rating =
    typeof winRate === "number" && el("span", null, t("rating", band, Math.round(winRate * 100)));
  return fill(setAttributes(element, { "data-status": status }), el("b", null, t(`badge.${status}`)), rating);
}

function show(next) {
  assessment = next;
  badge();
}

async function assess() {
  try {
    show(await questions.ask("/api/lab/assess", { board: board() }));
  } catch (error) {
    if (!(error instanceof Superseded)) show({ status: "unchecked" });
  }
}

onBoardChange(() => {
  questions.cancel();
  show({ status: "checking" });
  clearTimeout(timer);
  timer = setTimeout(assess, PAUSE_MILLISECONDS);
});
