// The 五十音 chart: each kana's sound, its strokes, and how well it is known.

import { el, fill } from "../../common/dom.js";
import { MASTERY_MARKS, masteryCounts } from "../../common/progress.js";
import { button, menu, openSheet, spoken } from "../controls.js";
import { kanaCard } from "../course/kana-card.js";
import { faceElement, kit } from "../faces.js";
import { core, listen, state } from "../play/round.js";
import { site } from "../site.js";
import { say } from "../sound.js";
import { t } from "../texts/index.js";

export async function draw(page) {
  const offer = site.content;
  const chart = el("div");
  const show = (mode, progress) => fill(chart, legend(), charts(offer, mode, progress));
  const modes = offer.modes.map((mode) => [mode, t("modes")[mode]]);
  const modeMenu = await subjectMenu(page, modes, presentMode(), show);
  const paper = el("a", { class: "button", href: "#paper" }, t("paper.title"));
  const heading = el("div", { class: "page-head" }, el("h2", {}, t("chartTitle")), modeMenu, paper);
  fill(page, heading, el("p", { class: "note" }, t("chartNote")), chart);
}

/** Calls `show(subject, progress)` for `first`, and then whenever a subject is chosen or `owner` is stale. */
export async function subjectMenu(owner, subjects, first, show) {
  let chosen;
  async function choose(subject) {
    chosen = subject;
    const progress = await core().progress(subject);
    if (chosen === subject) show(subject, progress);
  }
  listen((event) => ["received", "dealt"].includes(event) && choose(chosen), owner);
  await choose(first);
  return menu("masteryIn", subjects, first, choose);
}

/** With `cards`, each level is followed by how many of `total` are at it. */
export function legend(cards, total) {
  const counts = cards && masteryCounts(cards, total);
  const items = Object.keys(MASTERY_MARKS).map((level) =>
    el(
      "li",
      { "data-mastery": level },
      mark(level),
      t("mastery")[level],
      counts && el("strong", {}, counts[level]),
    ),
  );
  return el("ul", { class: "legend" }, items);
}

export function charts(offer, mode, { cards }, isCompact = false) {
  const sections = [...new Set(offer.rows.map((row) => row.group))].map((group) => {
    const rows = offer.rows.filter((row) => row.group === group);
    const cells = rows.map((row) =>
      el(
        "div",
        { class: "chart-row" },
        row.kana.map((kana) => cell(kana, cards[kana.hiragana], mode, isCompact)),
      ),
    );
    return el("section", { "data-group": group }, el("h3", {}, t("groups")[group]), cells);
  });
  return el("div", { class: isCompact ? "charts compact" : "charts" }, sections);
}

function cell(kana, memory, mode, isCompact) {
  const level = memory?.mastery ?? "new";
  const script = mode.includes("hiragana") ? "hiragana" : "katakana";
  const content = [
    el("span", { class: "kana", lang: "ja" }, isCompact ? kana[script] : `${kana.hiragana} ${kana.katakana}`),
    !isCompact && el("small", {}, spelling(kana)),
    mark(level),
    spoken(", ", t("mastery")[level]),
  ];
  const column = kana.hiragana.length > 1 ? kana.column / 2 : kana.column;
  return button(content, () => openKana(kana, memory), {
    class: "chart-cell",
    "data-mastery": level,
    "data-kana": kana.id,
    style: { "grid-column": column + 1 },
  });
}

function mark(level) {
  return el("span", { class: "mastery-mark", "aria-hidden": "true", "data-mark": MASTERY_MARKS[level] });
}

function spelling(kana) {
  return kana.romaji[state.options.romanisation];
}

async function openKana(kana, memory) {
  const cards = await Promise.all(
    ["hiragana", "katakana"].map((script) => core().kanaCard(kana.hiragana, script)),
  );
  const record = memory && [" · ", t("record", memory.successes, memory.mistakes)];
  const dots = faceElement({ text: kana.braille, script: "braille" });
  openSheet(
    [el("span", { class: "kana", lang: "ja" }, `${kana.hiragana} ${kana.katakana}`), ` ${spelling(kana)}`],
    [
      cards.map((card) => kanaCard(kit, card)),
      el("p", {}, el("strong", {}, t("mastery")[memory?.mastery ?? "new"]), record),
      el("p", { class: "braille-note" }, t("braille"), " ", dots),
    ],
  );
  say({ clip: kana.id });
}

/** The mode of the latest round, since a lesson's is not that of the free choices. */
export function presentMode() {
  return site.content.modes.includes(state.game?.subject) ? state.game.subject : state.options.mode;
}
