// What the page and the mini-program both work out for the chart and the progress report.

import { DAY } from "../core/time.js";

/** @import { Game, Progress } from "../core/game.js" */
/** @import { Translate } from "./round-words.js" */

const DAYS_SHOWN = 14;

// Shapes as well as colours tell the levels apart.
export const MASTERY_MARKS = { new: "", missed: "△", learning: "○", learned: "◎" };

/**
 * How many of `total` cards are at each level.
 * @type {(cards: Progress["cards"], total: number) => Record<string, number>}
 */
export function masteryCounts(cards, total) {
  const counts = { new: total, missed: 0, learning: 0, learned: 0 };
  for (const { mastery } of Object.values(cards)) {
    counts.new--;
    counts[mastery]++;
  }
  return counts;
}

/**
 * A bar for each of the last days, the height of the tallest, and the totals as [name, value].
 * @param {Translate} t
 * @param {string} today
 * @param {Progress["practice"]} practice
 */
export function practiceChart(t, today, practice) {
  const days = Array.from({ length: DAYS_SHOWN }, (_, index) => {
    const time = new Date(Date.parse(today) - (DAYS_SHOWN - 1 - index) * DAY);
    const date = time.toISOString().slice(0, 10);
    const { successes = 0, mistakes = 0 } = practice[date] ?? {};
    return { date, dayOfMonth: time.getUTCDate(), successes, mistakes };
  });
  /** @param {"rounds" | "seconds"} name */
  const sum = (name) => Object.values(practice).reduce((total, day) => total + day[name], 0);
  /** @type {[string, number][]} */
  const totals = [
    [t("rounds"), sum("rounds")],
    [t("minutes"), Math.round(sum("seconds") / 60)],
    [t("days"), Object.keys(practice).length],
  ];
  return { days, most: Math.max(1, ...days.map((day) => day.successes + day.mistakes)), totals };
}

/**
 * The decks, and the other pairings of the one being studied.
 * @type {(t: Translate, game: Game) => Promise<{ id: string, name: string, pairs: number }[]>}
 */
export async function deckSubjects(t, game) {
  const decks = await game.decks();
  const studied = decks.find(({ id }) => id === game.state.options.deck);
  const view = studied && (await game.viewDeck(studied.id, { count: 0 }).catch(() => null));
  const others = Object.entries(view?.pairings ?? {})
    .filter(([pairing, pairs]) => pairs && pairing !== "word-meaning")
    .map(([pairing, pairs]) => ({
      id: `${view?.id}:${pairing}`,
      name: `${view?.name}: ${t(`pairings.${pairing}`)}`,
      pairs,
    }));
  return [...decks, ...others];
}
