// A learner's whole progress as one JSON file: every round, every deck, and the daily goal and limit.

import { each, isWhole, need, refusedAs } from "../checks.js";
import { GameError } from "../errors.js";
import { byTime, readRecord } from "../play/records.js";
import { deckId, isDeckId, readDeck } from "../study/decks.js";
import { DEFAULT_OPTIONS, isGoal, isNewLimit } from "../study/options.js";
import { jsonText, utf8Length } from "../text.js";
import { putRound, roundOf } from "./in-play.js";
import { addRounds, standing } from "./log.js";
import { addDeck, deckOf, keptDecks } from "./shelf.js";

/** @import { Content, Deck, Options } from "../game.js" */
/** @import { RoundRecord } from "../types.js" */
/** @import { Draft } from "./log.js" */
/** @typedef {Pick<Options, "goal" | "newLimit">} Habit */
/** @typedef {{rounds: RoundRecord[], decks: [id: string, deck: Deck][], habit?: Habit}} Holdings */

const [FORMAT, VERSION] = ["gridlink-progress", 2];

/** @type {(options: Habit) => Habit | undefined} none if the learner has changed neither */
function ownHabit({ goal, newLimit }) {
  return goal === DEFAULT_OPTIONS.goal && newLimit === DEFAULT_OPTIONS.newLimit
    ? undefined
    : { goal, newLimit };
}

/**
 * @param {Draft} draft
 * @returns {Promise<Holdings>}
 */
export async function holdingsOf(draft) {
  const rounds = Array.from((await standing(draft)).values(), (entry) => entry.record);
  /** @type {any[]} */
  const decks = (await keptDecks(draft)).map(async ({ id }) => [id, await deckOf(draft, id)]);
  const habit = ownHabit((await roundOf(draft))?.deal.options ?? DEFAULT_OPTIONS);
  return { rounds: rounds.sort(byTime), decks: await Promise.all(decks), habit };
}

/**
 * @param {Draft} draft
 * @param {Holdings} holdings
 */
export async function addHoldings(draft, { rounds, decks, habit }) {
  const { logged } = draft.root;
  const added = { rounds: await addRounds(draft, rounds, "file"), decks: 0 };
  for (const [id, deck] of decks) added.decks += Number(await addDeck(draft, id, deck));
  const round = await roundOf(draft);
  // Like all else in a file, these only add: what was chosen here stays.
  if (habit && round && !ownHabit(round.deal.options)) {
    await putRound(draft, {
      ...round,
      deal: {
        ...round.deal,
        options: { ...round.deal.options, ...habit, habitSetAt: round.deal.options.habitSetAt + 1 },
      },
    });
    draft.root.turn++;
  }
  const limit = draft.store.host.content.limits.progressBytes;
  const hasGrown = added.decks > 0 || draft.root.logged > logged;
  if (hasGrown && utf8Length(progressText(await holdingsOf(draft))) > limit) {
    throw new GameError("progress_full", { limit });
  }
  return added;
}

/**
 * Version 1 if that can hold every deck, since an older gridlink reads no other.
 * @param {Holdings} holdings
 */
export function progressText({ rounds, decks, habit }) {
  const isPlain = decks.every(([, deck]) => !(deck.readings || deck.parts || deck.ids || deck.edits));
  const written = decks.map(([id, deck]) => (isPlain ? deck : { id, ...deck }));
  return JSON.stringify({ format: FORMAT, version: isPlain ? 1 : VERSION, rounds, decks: written, habit });
}

/**
 * @param {string | Uint8Array} file
 * @param {Content["limits"]} limits
 * @returns {Holdings}
 */
export function readProgress(file, limits) {
  const isString = typeof file === "string";
  if ((isString ? utf8Length(file) : file.length) > limits.progressBytes) {
    throw new GameError("file_too_large", { limit: limits.progressBytes });
  }
  const { version, rounds, decks, habit } = refusedAs("not_progress", () => {
    const progress = JSON.parse((isString ? file : jsonText(file)).replace(/^\ufeff/, ""));
    need(progress.format === FORMAT && isWhole(progress.version, 1, Infinity), "format");
    return progress;
  });
  if (version > VERSION) throw new GameError("newer_progress", { version });
  return refusedAs("damaged_progress", () => ({
    rounds: each(rounds, "rounds", (round) => readRecord(round, limits)),
    decks: each(decks, "decks", (given) => {
      const { id, name, languages, pairs, link } = given;
      const deck = readDeck(version > 1 ? given : { name, languages, pairs, link }, limits);
      need(version === 1 || isDeckId(id), "id");
      return [version > 1 ? id : deckId(deck), deck];
    }),
    habit: readHabit(habit ?? DEFAULT_OPTIONS),
  }));
}

/** @param {any} given */
function readHabit(given) {
  need(isGoal(given.goal) && isNewLimit(given.newLimit), "habit");
  return ownHabit(given);
}
