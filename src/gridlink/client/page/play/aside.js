// The strip under the board: the kana's cards, the board's rules, or a quiet notice if the round cannot be won.

import { el, fill } from "../../common/dom.js";
import { rulesInWords } from "../../common/round-words.js";
import { button } from "../controls.js";
import { mechanicsButton } from "../course/mechanics.js";
import { cardStrip } from "../course/peeking.js";
import { kit } from "../faces.js";
import { t } from "../texts/index.js";
import { wordCredit } from "../words/lesson.js";
import { change, listen, state } from "./round.js";

const CHIP_WIDTH = 48;

// What a hint or a shuffle found to be the way on, until the position changes: { kind, back }.
let setback = null;
listen((event, details) => {
  if (["dealt", "matched", "rearranged", "elsewhere"].includes(event)) setback = null;
  else if (event === "no_shuffle") setback = { kind: "noShuffle" };
  else if (event === "hinted" && !details.pair && details.back) setback = { kind: "retreat", ...details };
});

export function drawAside(aside, isWatching) {
  const { game } = state;
  const kind = isWatching ? "" : kindOfAside();
  const key = `${game.round} ${game.gravity} ${kind}`;
  // Redrawing would take a button from under a finger, and make a screen reader say it all again.
  if (aside.dataset.showing === key) return;
  aside.dataset.showing = key;
  fill(aside, kind === "aids" ? aids(game, aside.clientWidth || innerWidth) : kind && notice(kind));
}

function kindOfAside() {
  const { game, lost } = state;
  if (game.summary) return "";
  if (setback?.kind === "noShuffle") return "noShuffle";
  if (game.stuck) return "stuck";
  return lost ? "lost" : (setback?.kind ?? "aids");
}

function aids(game, width) {
  const mechanics = mechanicsButton(kit, game);
  const room = Math.floor(width / CHIP_WIDTH) - (mechanics ? 1 : 0);
  const rest = (game.origin === "shared" && rules(game)) || cardStrip(kit, game, room) || credit(game);
  return (mechanics || rest) && el("div", { class: "strip", "aria-live": "off" }, mechanics, rest);
}

function credit({ cards }) {
  return cards.some(({ clip }) => clip.startsWith("word-")) && wordCredit(kit);
}

function rules(game) {
  const words = rulesInWords(t, game);
  return words && el("p", { class: "rules" }, words);
}

function notice(kind) {
  const back =
    kind === "retreat"
      ? button(t("retreat", setback.back), () => change("retreat"), { id: "retreat" })
      : state.game.canUndo && button(t("rewind"), () => change("rewind"), { id: "rewind" });
  return el(
    "div",
    { class: "notice" },
    kind !== "retreat" && el("span", {}, t(kind)),
    back,
    kind !== "noShuffle" && button(t("shuffle"), () => change("shuffle")),
  );
}
