// What each subject's rounds add up to, kept so that a deal need not go through them all.

import { byTime } from "../play/records.js";
import { notePractice, remember } from "../study/memory.js";
import { SLACK, UNDATED } from "../time.js";
import { entriesFrom, lastPage, standing } from "./log.js";

/** @import { Progress } from "../game.js" */
/** @import { Entry, Memory, RoundRecord } from "../types.js" */
/** @import { Draft } from "./log.js" */

/**
 * @typedef {object} Digest
 * @property {Map<string, Memory>} memories
 * @property {Progress["practice"]} practice
 * @property {Pick<RoundRecord, "id" | "ended" | "day">} last the latest round with a date that is believed
 * @property {number | null} doubted the earliest date that was still to come
 * @property {boolean} [isRebuilt]
 */

const ROUNDS_BETWEEN_DIGESTS = 40;
/** @type {WeakMap<object, {page: unknown, digest: Digest}>} a deal asks several times, and a long deck's is large */
const CAUGHT_UP = new WeakMap();
const BEFORE_ALL = { id: "", ended: new Date(UNDATED).toISOString(), day: "" };

/**
 * The stored digest, with the rounds that have come since. The caller must not alter it.
 * @param {Draft} draft
 * @param {string} subject
 * @param {number} now
 * @returns {Promise<Digest>}
 */
export async function digestOf(draft, subject, now) {
  /** @param {Entry} entry */
  const isOwn = ({ record }) => record.subject === subject;
  const stored = await draft.get(`digest:${subject}`);
  const [page, known] = [await lastPage(draft), CAUGHT_UP.get(stored)];
  if (known && known.page === page && !isOutdated(known.digest, now)) return known.digest;
  const digest = opened(stored);
  const fresh = (await entriesFrom(draft, draft.root.digested)).filter(isOwn);
  if (!isOutdated(digest, now) && !fresh.some((entry) => entry.replaces) && fold(digest, fresh, now)) {
    if (stored) CAUGHT_UP.set(stored, { page, digest });
    return digest;
  }
  const rebuilt = { ...opened(), isRebuilt: true };
  fold(rebuilt, [...(await standing(draft)).values()].filter(isOwn), now);
  return rebuilt;
}

/**
 * Stores the digests again, if that will save time.
 * @param {Draft} draft
 * @param {string | null} inUse the subject in play
 * @param {number} now
 */
export async function keepDigests(draft, inUse, now) {
  const { root } = draft;
  const subjects = new Set((await entriesFrom(draft, root.digested)).map(({ record }) => record.subject));
  const current = inUse === null ? null : await digestOf(draft, inUse, now);
  if (root.logged - root.digested < ROUNDS_BETWEEN_DIGESTS && !current?.isRebuilt) return;
  if (inUse !== null) subjects.add(inUse);
  for (const subject of subjects) {
    const { memories, practice, last, doubted } =
      (subject === inUse && current) || (await digestOf(draft, subject, now));
    draft.set(`digest:${subject}`, { memories: [...memories], practice, last, doubted });
  }
  root.digested = root.logged;
}

/**
 * @param {any} [stored]
 * @returns {Digest}
 */
function opened(stored) {
  const { memories = [], practice = {}, last = BEFORE_ALL, doubted = null } = stored ?? {};
  return { memories: new Map(memories), practice: { ...practice }, last, doubted };
}

/**
 * Whether the clock has since cast doubt on a round, or caught up with one.
 * @param {Digest} digest
 * @param {number} now
 */
function isOutdated({ last, doubted }, now) {
  return Date.parse(last.ended) > now + SLACK || (doubted !== null && doubted <= now);
}

/**
 * Adds rounds, unless one belongs among those already counted. A round from the future was dated by a wrong
 * clock, or is seen by one. Until its date comes, it counts as played just after those that arrived before it.
 * @param {Digest} digest
 * @param {Entry[]} entries
 * @param {number} now
 */
function fold(digest, entries, now) {
  const counted = digest.last;
  const dated = entries.map(({ record }, place) => {
    const time = Date.parse(record.ended);
    if (time > now + SLACK) {
      digest.doubted = Math.min(digest.doubted ?? time, time);
      return { record, as: digest.last, place: place + 1 };
    }
    if (byTime(record, digest.last) > 0)
      digest.last = { id: record.id, ended: record.ended, day: record.day };
    return { record, as: record, place: 0 };
  });
  if (dated.some(({ as }) => byTime(as, counted) < 0)) return false;
  dated.sort((one, other) =>
    one.as.id === other.as.id ? one.place - other.place : byTime(one.as, other.as),
  );
  for (const { record, as } of dated) {
    remember(digest.memories, record, Date.parse(as.ended), as.day || record.day);
    notePractice(digest.practice, record);
  }
  return true;
}
