// A learner's choices for a round.

import { isDay, isPairOf, isString, isText, isWhole } from "../checks.js";
import { GameError } from "../errors.js";
import { LATEST } from "../time.js";

/** @import { Content, Options, Pairing } from "../game.js" */

/** @type {Options} */
export const DEFAULT_OPTIONS = {
  mode: "hiragana-katakana",
  sets: [],
  deck: null,
  pairing: "word-meaning",
  part: null,
  romanisation: "hepburn",
  size: "auto",
  difficulty: null,
  gravity: "none",
  goal: 5,
  newLimit: 15,
  liftedOn: "",
  habitSetAt: 0,
};
/** @type {Pairing[]} */
export const PAIRINGS = ["word-meaning", "word-reading", "reading-meaning"];
export const CARDS_WANTED = { auto: 9, small: 5, medium: 12, large: 24 };
/** @param {unknown} rounds */
export const isGoal = (rounds) => isWhole(rounds, 1, 100);
/** @param {unknown} kana */
export const isNewLimit = (kana) => kana === null || isWhole(kana, 1, 1000);

/**
 * @param {Content} content
 * @param {Partial<Options>} given
 * @returns {Options}
 */
export function readOptions(content, given) {
  const all = { ...DEFAULT_OPTIONS, ...given };
  const { mode, sets, deck, pairing, part, romanisation, size, difficulty, gravity } = all;
  const { goal, newLimit, liftedOn, habitSetAt } = all;
  const isSound = {
    mode: content.modes.includes(mode),
    sets: Array.isArray(sets),
    deck: deck === null || typeof deck === "string",
    pairing: PAIRINGS.includes(pairing),
    part: part === null || typeof part === "string",
    romanisation: Object.keys(content.rows[0].kana[0].romaji).includes(romanisation),
    size: Object.keys(CARDS_WANTED).includes(size),
    difficulty: [null, "easy", "medium", "hard"].includes(difficulty),
    gravity: content.gravities.includes(gravity),
    goal: isGoal(goal),
    newLimit: isNewLimit(newLimit),
    liftedOn: liftedOn === "" || isDay(liftedOn),
    habitSetAt: isWhole(habitSetAt, 0, LATEST),
  };
  for (const [name, got] of Object.entries(given)) {
    if (Reflect.get(isSound, name) === false) throw new GameError("bad_option", { name, got });
  }
  for (const got of sets) {
    const isOffered = [...content.rows, ...content.lookAlikes].some(({ id }) => id === got);
    if (!isOffered) throw new GameError("unknown_kana_set", { got });
  }
  const board = { size, difficulty, gravity };
  return {
    mode,
    sets: [...new Set(sets)],
    deck,
    pairing,
    part,
    romanisation,
    ...board,
    goal,
    newLimit,
    liftedOn,
    habitSetAt,
  };
}

/**
 * Keeps only what a task of its type has, so that equal tasks are equal as JSON.
 * @param {Content} content
 * @param {any} given
 * @returns {import("../game.js").Task}
 */
export function readTask(content, given) {
  const { type, id, lesson, subject, keys, withinMet, deck, part = null } = given ?? {};
  if (type === "lesson") {
    if (!content.lessons.some(({ id }) => id === lesson)) throw new GameError("no_such_lesson");
    return { type, lesson };
  }
  if (type === "review" && isString(subject)) return { type, subject };
  if (type === "help" && content.modes.includes(subject) && isPairOf(keys, isString))
    return { type, subject, keys };
  if (type === "homework" && isText(id, 1, 64)) return { type, id };
  if (type === "daily") return { type, withinMet: Boolean(withinMet) };
  if (type === "trail" && isString(deck) && (part === null || isString(part))) return { type, deck, part };
  if (type === "practice" || (type === "trail" && deck === undefined)) return { type };
  throw new GameError("bad_option", { name: "task", got: type });
}
