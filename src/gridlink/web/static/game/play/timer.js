// Counts the seconds of a round from its first tap, while the board is in view.

import { preference, setPreference } from "../../common/preferences.js";

let round = null;
let elapsed = 0;
let running = false;

export const timer = {
  seconds: () => elapsed,
  start() {
    running = true;
  },
  stop() {
    running = false;
  },
  /** The server knows the time of the last move; this browser may know a later one. */
  reset(newRound, seconds) {
    const saved = preference("timer");
    round = newRound;
    elapsed = Math.max(seconds, saved?.round === round ? saved.elapsed : 0);
    running = elapsed > 0;
  },
};

export function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function everySecond(draw) {
  setInterval(() => {
    const isInView = !document.hidden && !document.querySelector("#play[hidden], dialog, .summary");
    if (!running || !isInView) return;
    elapsed++;
    draw();
  }, 1000);
}

addEventListener("pagehide", () => setPreference("timer", { round, elapsed }));
