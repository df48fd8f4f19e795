// A learner's finished rounds, in the order in which they reached this device. Entries are only ever added.

import { beyond } from "../play/evidence.js";
import { isRest, REST, revisionOf } from "../play/records.js";
import { sha256 } from "../sha256.js";

/** @import { Dating, Entry, Root, RoundRecord } from "../types.js" */
/** @typedef {import("./store.js").Draft<Root>} Draft */

const PAGE = 50;

/**
 * @param {Draft} draft
 * @param {number} first
 * @returns {Promise<Entry[]>}
 */
export async function entriesFrom(draft, first) {
  const { logged } = draft.root;
  const pages = [];
  for (let page = Math.floor(first / PAGE); first < logged && page * PAGE < logged; page++) {
    pages.push(draft.get(`log:${page}`));
  }
  const rows = (await Promise.all(pages)).flat().slice(first % PAGE);
  return rows.map(
    ([id, subject, ended, day, seconds, won, reviews, confusions, fromServer, replaces, dating, about]) => ({
      record: {
        id,
        subject,
        ended,
        day,
        seconds,
        won: Boolean(won),
        reviews,
        confusions,
        ...(about && { about }),
      },
      fromServer: Boolean(fromServer),
      replaces: Boolean(replaces),
      dating: dating ?? undefined,
    }),
  );
}

/**
 * The same object for as long as the log stays the same.
 * @param {Draft} draft
 */
export const lastPage = (draft) => draft.get(`log:${Math.ceil(draft.root.logged / PAGE) - 1}`);

/**
 * The entry that stands for each round, by its id.
 * @param {Draft} draft
 */
export async function standing(draft, first = 0) {
  return new Map((await entriesFrom(draft, first)).map((entry) => [entry.record.id, entry]));
}

/**
 * @param {Draft} draft
 * @param {Entry} entry
 */
export async function append(draft, { record, fromServer, replaces, dating }) {
  const { root } = draft;
  const name = `log:${Math.floor(root.logged / PAGE)}`;
  const { id, subject, ended, day, seconds, won, reviews, confusions, about } = record;
  const row = [id, subject, ended, day, seconds, +won, reviews, confusions, +fromServer, +replaces];
  draft.set(name, [
    ...((await draft.get(name)) ?? []),
    [...row, ...(about ? [dating, about] : dating ? [dating] : [])],
  ]);
  root.logged++;
  if (!replaces && !isRest(record)) root.rounds++;
  if (!fromServer) root.unsentRounds++;
}

/**
 * Adds the rounds that are missing, or have only been left so far.
 * @param {Draft} draft
 * @param {RoundRecord[]} records
 * @param {"file" | "play" | "server"} source the server's copy also wins a tie
 * @param {Dating} [dating] if this device dated them
 * @returns {Promise<number>} how many of them were added
 */
export async function addRounds(draft, records, source, dating) {
  if (!records.length) return 0;
  const known = await standing(draft);
  const fromServer = source === "server";
  const added = new Set();
  /** @param {Omit<Entry, "replaces">} given */
  async function add(given) {
    const entry = { ...given, replaces: known.has(given.record.id) };
    await append(draft, entry);
    known.set(entry.record.id, entry);
  }

  for (const record of records) {
    const [given, old] = [{ record, fromServer, dating }, known.get(record.id)];
    const lead = old ? revisionOf(record) - revisionOf(old.record) : 1;
    if (old && lead === 0 && textOf(old.record) === textOf(record)) continue;
    const stands = lead > 0 || (lead === 0 && fromServer);
    if (old) {
      const [loser, winner] = stands ? [old, given] : [given, old];
      const rest = restOf(loser.record, winner.record, known);
      if (rest && !known.has(rest.id)) await add({ record: rest, fromServer: false, dating: loser.dating });
    }
    if (!stands) continue;
    await add(given);
    added.add(record.id);
  }
  return added.size;
}

/**
 * Two devices played one round differently. What only the losing copy knows gets a record of its own,
 * with the same id on any device that holds that copy.
 * @param {RoundRecord} loser
 * @param {RoundRecord} winner
 * @param {Map<string, Entry>} known
 */
function restOf(loser, winner, known) {
  /** @param {RoundRecord} record */
  const isEmpty = ({ reviews, confusions }) => !Object.keys(reviews).length && !confusions.length;
  /** @param {unknown} value */
  const hash = (value) => sha256(encodeURIComponent(JSON.stringify(value))).slice(0, 16);
  let rest = beyond(loser, winner);
  if (isEmpty(rest)) return null;
  const family = `${REST}${hash(loser.id)}:`;
  for (const [id, { record }] of known) if (id.startsWith(family)) rest = beyond(rest, record);
  const id = family + hash([Object.entries(rest.reviews).sort(), rest.confusions]);
  return isEmpty(rest) ? null : { ...rest, id, won: false };
}

/** @param {RoundRecord} record */
function textOf({ subject, ended, day, seconds, reviews, confusions }) {
  return JSON.stringify([subject, ended, day, seconds, Object.entries(reviews).sort(), confusions]);
}
