// The server's counts, as a report shows them.

import { FEWEST_CARDS } from "../study/choosing.js";
import { filledUp, labelOf, subjectOf, subset, together } from "./card-sets.js";

/** @import { Content, Romanisation } from "../game.js" */
/** @import { Chart, HomeworkSummary, Item, MixUp, Report, Work } from "./classes.js" */
/** @import { Tally } from "./types.js" */

const [WEAK_UNDER, SHAKY_UNDER] = [0.6, 0.85];
const WEAKEST = 8;
const MIX_UPS_IN_REPORT = 20;
const CHART_COLUMNS = 5;

/** @type {(one: {name: string}, other: {name: string}) => number} */
export const byName = (one, other) => one.name.localeCompare(other.name, "zh", { numeric: true });

/** @type {(right: number, wrong: number) => number | null} */
const accuracyOf = (right, wrong) => (right + wrong ? right / (right + wrong) : null);

/**
 * Additive smoothing toward 90%, so that one slip does not outrank a card that half the class misses.
 * @param {Item} item
 */
const ease = ({ right, wrong }) => (right + wrong ? (right + 9) / (right + wrong + 10) : 2);

/**
 * @param {Content} content
 * @param {Romanisation} romanisation
 * @param {Tally} tally
 * @returns {{chart: Chart, mixUps: MixUp[], mistakes: number}}
 */
export function findingsOf(content, romanisation, { material: set, right, wrong, mixUps }) {
  const { mode, keys, words } = set;
  const subject = subjectOf(content, set, romanisation);
  // A deck that was edited between two pieces of homework may have two cards that read alike.
  const labels = keys.map((key, place) =>
    subject.has(key)
      ? labelOf(subject.card(key))
      : { text: words?.cards[place][0] ?? key, lang: "", caption: "" },
  );
  /** @type {[string, Item][]} */
  const items = keys.map((key, place) => {
    const accuracy = accuracyOf(right[place], wrong[place]);
    const level =
      accuracy === null
        ? "unasked"
        : accuracy < WEAK_UNDER
          ? "weak"
          : accuracy < SHAKY_UNDER
            ? "shaky"
            : "good";
    return [key, { ...labels[place], right: right[place], wrong: wrong[place], accuracy, level }];
  });
  items.sort(([, one], [, other]) => ease(one) - ease(other));
  const missed = items.filter(([key, item]) => item.wrong && subject.has(key));
  const notGood = missed.filter(([, { level }]) => level !== "good");
  const weak = (notGood.length ? notGood : missed).slice(0, WEAKEST);
  const asked = weak.map(([key]) => key);
  const filled = asked.length ? filledUp(subject, asked) : [];
  const weakest =
    together(subject, filled, FEWEST_CARDS).length < FEWEST_CARDS
      ? null
      : {
          texts: weak.map(([, { text }]) => text),
          material: { picked: { set: subset(set, filled), keys: asked } },
        };
  const rows = content.modes.includes(mode) ? chartRows(content, new Map(items)) : null;
  return {
    chart: { mode, title: words?.name ?? "", items: items.map(([, item]) => item), rows, weakest },
    mixUps: mixUps.map(([one, other, times, pupils]) => ({
      mode,
      one: labels[one],
      other: labels[other],
      times,
      pupils,
    })),
    mistakes: wrong.reduce((sum, count) => sum + count, 0),
  };
}

/** @type {(content: Content, items: Map<string, Item>) => (Item | null)[][]} */
function chartRows(content, items) {
  const rows = content.rows.map(({ kana }) => {
    const row = Array(CHART_COLUMNS).fill(null);
    for (const { column, hiragana } of kana) row[column] = items.get(hiragana) ?? null;
    return row;
  });
  return rows.filter((row) => row.some(Boolean));
}

/** @type {(row: number[] | null, homework: HomeworkSummary & {due: number}) => Work} */
function workOf(row, { due, isDue }) {
  const [known, rounds, seconds, finishedAt = null] = row ?? [0, 0, 0];
  const status = finishedAt !== null ? "finished" : rounds ? "begun" : "not_begun";
  return {
    status,
    isLate: finishedAt === null ? isDue : finishedAt > due,
    known,
    rounds,
    seconds,
    finishedAt,
  };
}

/**
 * @param {Content} content
 * @param {Romanisation} romanisation
 * @param {{className: string, homework: (HomeworkSummary & {due: number})[], subjects: Tally[], pupils: {id: string, name: string, right: number, wrong: number, work: (number[] | null)[]}[]}} answer
 * @returns {Report}
 */
export function reportOf(content, romanisation, { className, homework, pupils, subjects }) {
  const findings = subjects.map((tally) => findingsOf(content, romanisation, tally));
  const hardest = findings
    .filter(({ chart }) => chart.weakest)
    .sort((one, other) => other.mistakes - one.mistakes);
  const mixUps = findings.flatMap((found) => found.mixUps).sort((one, other) => other.times - one.times);
  return {
    className,
    homework,
    pupils: pupils.sort(byName).map(({ id, name, right, wrong, work: rows }) => {
      const work = rows.map((row, place) => workOf(row, homework[place]));
      return {
        id,
        name,
        work,
        finished: work.filter(({ status }) => status === "finished").length,
        late: work.filter(({ isLate }) => isLate).length,
        accuracy: accuracyOf(right, wrong),
      };
    }),
    charts: findings.map(({ chart }) => chart),
    mixUps: mixUps.slice(0, MIX_UPS_IN_REPORT),
    weakest: hardest[0]?.chart.weakest ?? null,
  };
}
