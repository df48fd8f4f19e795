// Which cards a round is dealt from.

import { drawn } from "../random.js";
import { DAY } from "../time.js";
import { dueTime, isStubborn, mixUpsOf, shownTime, streakOf, successesOf, successRate } from "./memory.js";

/** @import { Memory, Random, Subject } from "../types.js" */

// The rest of the board is kept for due and new cards, which missed ones would otherwise shut out.
const [SHARE_FOR_MISSED, SHARE_FOR_STUBBORN] = [0.45, 2 / 3];
const SHARE_OF_KNOWN = 0.25;
/** On a board of fewer, guesses are too often right. */
export const FEWEST_CARDS = 5;
const SETTLED_STREAK = 3;
const WELL_PRACTISED = 16; // successes
const SITTING = 0.05; // days, within which a wait makes little difference
const RANKS = 8; // to a point: cards are put in ranks, as sorting a long deck would hold up the deal
const LONGEST_WAIT = 17; // in points, which keeps ranks positive

/**
 * The keys of up to `count` cards, the most urgent first. No two of them clash.
 * @param {Subject} subject
 * @param {Map<string, Memory>} memories
 * @param {number} count
 * @param {number} now
 * @param {Random} random
 * @param {string[]} first what the round is for, which goes before all else
 */
export function choose(subject, memories, count, now, random, first = []) {
  const { stubborn, missed, waiting, resting } = queues(subject, memories, now, random);
  /** @type {string[]} */
  const chosen = [];

  /** @param {string} key */
  function mistakenFor(key) {
    const memory = memories.get(key);
    if (!memory || streakOf(memory) > 0) return [];
    // A single slip may have hit a kana that is well known, so it brings that back only for the first card.
    const offered = mixUpsOf(memory, now).filter(
      ([other, times]) => subject.has(other) && (times > 1 || !chosen.length),
    );
    const lots = offered.flatMap(([other, times]) => Array(times).fill(other));
    return lots.length ? [lots[Math.floor(random() * lots.length)]] : [];
  }

  /**
   * @param {number} limit
   * @param {Iterable<string>} queue
   */
  function fillTo(limit, queue) {
    for (const next of queue) {
      for (const key of [next, ...mistakenFor(next), ...subject.companions(next)]) {
        if (chosen.length >= limit) return;
        add(key);
      }
    }
  }

  /** @param {string} key */
  function add(key) {
    if (!chosen.some((other) => other === key || subject.clash(key, other))) chosen.push(key);
  }

  for (const key of first) if (chosen.length < count) add(key);
  const free = count - chosen.length;
  const wanted = Math.max(SHARE_FOR_MISSED * free, Math.min(stubborn + 1, SHARE_FOR_STUBBORN * free));
  fillTo(chosen.length + Math.round(wanted), missed());
  for (const queue of [waiting, missed(), resting]) fillTo(count, queue);
  return withFewKnown(chosen, first, subject, memories);
}

/**
 * A board that held most of the known cards would bring them back as often as the missed ones. So while one is
 * missed, the board has fewer cards, and more tiles of each.
 * @param {string[]} chosen
 * @param {string[]} first
 * @param {Subject} subject
 * @param {Map<string, Memory>} memories
 */
function withFewKnown(chosen, first, subject, memories) {
  /** @param {string} key */
  const streak = (key) => memories.get(key)?.[3];
  if (!chosen.some((key) => streak(key) === 0) || subject.keys.length > 10 * chosen.length) return chosen;
  let spare = SHARE_OF_KNOWN * subject.keys.filter(streak).length;
  return chosen.filter(
    (key, place) => !streak(key) || --spare >= 0 || place < FEWEST_CARDS || first.includes(key),
  );
}

/**
 * Cards missed last time, and how many nearly always are; due and new cards by turns; and the others that have
 * been seen. Practice that is spread out lasts longer, so in each queue the cards that have waited longest, and
 * been recalled least often, tend to go first.
 * @param {Subject} subject
 * @param {Map<string, Memory>} memories
 * @param {number} now
 * @param {Random} random
 */
function queues(subject, memories, now, random) {
  /** @type {string[][][]} */
  const [missed, due, resting] = [[], [], []];
  let stubborn = 0;
  memories.forEach((memory, key) => {
    const streak = streakOf(memory);
    const days = Math.max(now - shownTime(memory), 0) / DAY;
    // Each point is worth a wait that is twice as long.
    const ease = streak ? Math.min(streak, SETTLED_STREAK) / 2 : 3 * successRate(memory);
    const practice = Math.log2(Math.min(successesOf(memory) + 1, WELL_PRACTISED));
    const rank = Math.floor(RANKS * (LONGEST_WAIT + ease + practice + random() - Math.log2(days + SITTING)));
    const queue = streak === 0 ? missed : dueTime(memory) <= now ? due : resting;
    if (isStubborn(memory) && subject.has(key)) stubborn++;
    queue[rank] ??= [];
    queue[rank].push(key);
  });

  /** @param {string[]} keys */
  function* offered(keys, isWanted = subject.has) {
    for (const key of drawn(keys, random)) if (isWanted(key)) yield key;
  }

  /** @param {string[][]} ranks */
  function* inOrder(ranks) {
    for (const keys of ranks) if (keys) yield* offered(keys);
  }

  const unseen = offered(subject.keys, (key) => !memories.has(key));
  return {
    stubborn,
    missed: () => inOrder(missed),
    waiting: byTurns([...drawn([inOrder(due), unseen], random)]),
    resting: inOrder(resting),
  };
}

/** @param {Iterator<string>[]} queues */
function* byTurns(queues) {
  for (let queue = queues.shift(); queue; queue = queues.shift()) {
    const { done, value } = queue.next();
    if (done) continue;
    yield value;
    queues.push(queue);
  }
}
