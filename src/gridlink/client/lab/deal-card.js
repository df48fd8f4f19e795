// Dealing and shuffling the shared board.

import { el, fill } from "../common/dom.js";
import { field, select } from "../common/fields.js";
import { newestOnly, Superseded } from "./api.js";
import { button, card, revealBench, row } from "./controls.js";
import { reporting } from "./notice.js";
import { t } from "./texts.js";
import { board, setBoard } from "./workpiece.js";

const CHOICES = ["1–3", "3–5", "5–7", "7–10", "10–15", "15–25"];
const COUNTS = [0, 2, 4, 6, 8, 12, 16, 24];

// Kept while other tabs are open.
const wishes = { difficulty: null, choices: null, shape: null, copies: null, ice: null, stones: null };
const questions = newestOnly();

/** `note` belongs beside the board. `cancel` drops a deal on its way, so that it overwrites nothing newer. */
export function dealCard({ shapes }) {
  const note = el("p", { class: "hint", role: "status" });

  function cancel() {
    questions.cancel();
    fill(note);
  }

  const ask = reporting(async (path, body) => {
    fill(note, t("working"));
    revealBench();
    const dealt = await questions.ask(path, { board: board(), ...body }).catch((error) => {
      if (!(error instanceof Superseded)) fill(note);
      throw error;
    });
    setBoard(dealt.board);
    const remarks = [dealt.missed && t("board.nearest"), dealt.left_a_gap && t("board.oneGap")];
    fill(note, remarks.filter(Boolean).join(" "));
  });
  const deal = ({ shape, ...others }, fills) =>
    ask("/api/lab/deal", { ...others, fill: fills, shape: fills ? shape : null });
  const shuffle = ({ difficulty, choices }) => ask("/api/lab/shuffle", { difficulty, choices });

  const setting = (name, options) =>
    field(
      t(`board.${name}`),
      select(options, wishes[name], (value) => Object.assign(wishes, { [name]: value })),
    );
  const bands = [null, "easy", "medium", "hard"].map((band) => [band, t(`band.${band ?? "any"}`)]);
  const copies = [null, 2, 4, 6, 8].map((count) => [count, count ?? t("board.ownKinds")]);
  const choices = [[null, t("band.any")], ...CHOICES.map((band) => [band, band])];
  const counts = [null, ...COUNTS].map((count) => [count, count ?? t("board.asPainted")]);
  const outlines = [[null, t("board.wholeBoard")], ...shapes.map((name) => [name, name])];
  const element = card(
    t("board.deal"),
    row(setting("difficulty", bands), setting("choices", choices)),
    row(setting("shape", outlines), setting("copies", copies)),
    row(setting("ice", counts), setting("stones", counts)),
    row(
      button(t("board.fill"), () => deal(wishes, true), { class: "primary" }),
      button(t("board.keepShape"), () => deal(wishes, false)),
      button(t("board.shuffle"), () => shuffle(wishes)),
    ),
  );
  return { element, note, cancel };
}
