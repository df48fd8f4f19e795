// The paper page: what to print, and the pages as they will come out.

import { isBuiltIn } from "../../core/study/topics.js";
import { labelled, rowGroups, tickBoxes } from "../classes/material.js";
import { loadEngine } from "../device.js";
import { site } from "../site.js";
import { chartLeaves } from "./chart.js";
import { linkLeaves } from "./links.js";
import { cardsToLink, charactersToWrite, wordsToTrace } from "./sources.js";
import { trailLeaves } from "./trails.js";
import { writingLeaves } from "./writing.js";

/** @import { TeachingKit } from "../classes/kit.js" */

const KINDS = ["chart", "writing", "link", "trail"];
const COUNTS = [1, 2, 4, 8];
/** @type {Record<string, { rows: number, cols: number }>} */
const SHAPES = { small: { rows: 4, cols: 4 }, medium: { rows: 6, cols: 5 }, large: { rows: 8, cols: 6 } };

/** Kept while the game is open, so that one set of kana serves every kind of sheet. */
const wish = {
  kind: "chart",
  rows: new Set(["a", "ka", "sa"]),
  typed: "",
  script: /** @type {import("./sources.js").Wish["script"]} */ ("hiragana"),
  mode: "hiragana-romaji",
  deck: "",
  size: "medium",
  count: 1,
};
/** @type {import("../../engine/gridlink.js").Engine | undefined} */
let engine;

/** @type {(kit: TeachingKit, page: HTMLElement) => Promise<void>} */
export async function drawPaper(kit, page) {
  const { el, t } = kit;
  const decks = await kit.core().decks();
  const [options, leaves] = [el("div", { class: "stack" }), el("div", { class: "leaves" })];
  const outcome = kit.outcomeLine();
  const print = kit.primaryButton(t("paper.print"), () => window.print(), { id: "print" });
  const again = kit.button(t("paper.again"), () => change({}), { id: "other-puzzles" });
  let turn = 0;

  /** @param {Partial<typeof wish>} changes */
  async function change(changes) {
    Object.assign(wish, changes);
    if ("kind" in changes || "deck" in changes) {
      kit.fill(options, optionsFor(kit, decks, change));
      if ("deck" in changes) options.querySelector("select")?.focus();
    }
    again.hidden = !["link", "trail"].includes(wish.kind);
    leaves.setAttribute("aria-busy", "true");
    const [mine, making] = [++turn, leavesFor(kit)];
    const made = await making.catch(() => []);
    if (mine !== turn) return;
    kit.fill(leaves, made).setAttribute("aria-busy", "false");
    print.hidden = !made.length;
    await outcome.run(async () => t("paper.pages", (await making).length));
  }

  if (!decks.some(({ id }) => id === wish.deck)) wish.deck = "";
  const kinds = labelled(KINDS, (kind) => t(`paper.kinds.${kind}`));
  const controls = el(
    "section",
    { class: "panel" },
    el("h2", {}, t("paper.title")),
    kit.choice("paper.kind", kinds, wish.kind, (kind) => change({ kind })),
    el("div", { class: "actions" }, print, again),
    outcome,
    options,
  );
  kit.fill(page, el("div", { class: "paper" }, controls, leaves));
  await change({ kind: wish.kind });
}

/**
 * @param {TeachingKit} kit
 * @param {import("../../core/game.js").ShelvedDeck[]} decks
 * @param {(changes: Partial<typeof wish>) => unknown} change
 */
function optionsFor(kit, decks, change) {
  const { el, t } = kit;
  const { kind, deck } = wish;
  if (kind === "chart") return [];
  const rows = site.content.rows.map(({ id, group, kana }) => ({ id, group, text: kana[0].hiragana }));
  const ticks = tickBoxes(kit, rowGroups(kit, rows), wish.rows, () => change({}));
  const scripts = labelled(
    /** @type {(typeof wish.script)[]} */ (["hiragana", "katakana", "both"]),
    (script) => t(`paper.scripts.${script}`),
  );
  const script = kit.choice("paper.script", scripts, wish.script, (chosen) => change({ script: chosen }));
  if (kind === "writing") {
    const typed = el("input", { type: "text", name: "typed", lang: "ja", maxlength: 200, value: wish.typed });
    typed.addEventListener("input", () => change({ typed: typed.value }));
    return [ticks, script, kit.field(t("paper.typed"), typed)];
  }
  /** @type {[string, string][]} */
  const sources = decks.map(({ id, name }) => [id, name]);
  const printable = site.content.modes.filter((mode) => !/sound|braille/.test(mode));
  const modes = labelled(printable, (mode) => t(`modes.${mode}`));
  const sizes = labelled(Object.keys(SHAPES), (size) => t(`sizes.${size}`));
  return [
    kit.menu("paper.source", [["", t("paper.rows")], ...sources], deck, (id) => change({ deck: id })),
    !deck && [
      ticks,
      kind === "link" ? kit.menu("mode", modes, wish.mode, (mode) => change({ mode })) : script,
    ],
    kind === "link" && kit.choice("size", sizes, wish.size, (size) => change({ size })),
    kit.choice("paper.count", labelled(COUNTS, String), wish.count, (count) => change({ count })),
  ];
}

/** @param {TeachingKit} kit */
async function leavesFor(kit) {
  const { kind, deck, size, count } = wish;
  if (kind === "chart") return chartLeaves(kit);
  if (kind === "writing") {
    const leaves = await writingLeaves(kit, charactersToWrite(kit, wish));
    if (!leaves.length) throw new Error(kit.t("paper.noKana"));
    return leaves;
  }
  engine ??= await loadEngine();
  const hasOurWords = deck ? isBuiltIn(deck) : kind === "trail";
  const credit = hasOurWords ? kit.t("shortCredit") : undefined;
  if (kind === "link")
    return linkLeaves(kit, engine, await cardsToLink(kit, wish), SHAPES[size], count, credit);
  return trailLeaves(kit, engine, await wordsToTrace(kit, wish), count, credit);
}
