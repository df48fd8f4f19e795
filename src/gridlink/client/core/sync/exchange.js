// One learner's sync: batches go out and answers are stored until neither side has more.

import { each, isCount, isString, need, refusedAs } from "../checks.js";
import { newId } from "../random.js";
import { releaseNewDecks } from "../stored/shelf.js";
import { isDeckId, readEdits } from "../study/decks.js";
import { isAhead } from "../study/editing.js";
import { followed, takeFromLink } from "./following.js";
import { receive, settlePlays } from "./inbox.js";
import { markSent, nameOf, nextBatch, recount, refusedOf, sendAllAgain } from "./outbox.js";
import { redate } from "./redating.js";
import { ask } from "./server.js";

/** @import { Host } from "../game.js" */
/** @import { Draft } from "../stored/log.js" */
/** @import { Time } from "../time.js" */
/** @import { Account } from "../types.js" */

const PROTOCOL = 1;
const BATCH_RECORDS = 500;

/** @param {{code: string}} refusal */
const lacksRoom = ({ code }) => ["server_full", "progress_full", "shelf_full"].includes(code);

/**
 * An answer that is not the protocol's comes from something else, so none of it is stored.
 * @param {any} answer
 */
function checked(answer) {
  return refusedAs("unreachable", () => {
    need(isString(answer.cursor) && typeof answer.now === "number", "cursor");
    each(answer.records, "records", ({ kind, id, revision, edits }) => {
      need(isString(kind) && (kind === "deck" ? isDeckId(id) : isString(id)) && isCount(revision), "id");
      if (kind === "deck") readEdits(edits ?? {});
    });
    each(answer.refused, "refused", ({ kind, id, code }) => need([kind, id, code].every(isString), "id"));
    each(Object.values(answer.links ?? {}), "links", readEdits);
    return answer;
  });
}

/**
 * Nothing counts as sent until the answer is stored, and storing an answer twice changes nothing.
 * @param {Host} host
 * @param {Time} time
 * @param {Account} account
 * @param {<Result>(work: (draft: Draft) => Promise<Result>) => Promise<Result>} change
 * @param {Set<string>} hopeless records that have been refused since the start, and not for lack of room
 * @returns {Promise<boolean>} whether rounds or decks came
 */
export async function exchange(host, time, account, change, hopeless) {
  const offered = new Set(hopeless);
  let [most, isNews, mustAsk] = [BATCH_RECORDS, false, true];
  for (;;) {
    const { batch, cursor, syncStamp, links } = await change(async (draft) => {
      await redate(draft, time);
      const links = [...(await followed(draft)).keys()];
      return { ...draft.root, links, batch: await nextBatch(draft, account.id, most, offered) };
    });
    const { records } = batch;
    if (!records.length && !mustAsk) return isNews;

    /** @type {any} */
    let answer;
    try {
      answer = checked(await ask(host, account.code, "sync", { protocol: PROTOCOL, cursor, records, links }));
    } catch (/** @type {any} */ error) {
      if (error.code !== "too_large" || !records.length) throw error;
      most = Math.ceil(records.length / 2);
      if (records.length > 1) continue;
      const [{ kind, id }] = records;
      const refused = [{ kind, id, detail: error.message, code: error.code, values: {} }];
      [answer, most] = [{ records: [], cursor, more: true, refused }, BATCH_RECORDS];
    }
    time.correct(answer.now);

    const outcome = await change(async (draft) => {
      const { root } = draft;
      // Another tab has stored a later answer, or the storage was wiped meanwhile.
      if (root.syncStamp !== syncStamp) return null;
      if (answer.reset) await sendAllAgain(draft);
      const hasNews = await receive(draft, answer.records);
      if (!answer.more) await settlePlays(draft, time);
      if (!answer.reset) await markSent(draft, account.id, batch, answer.refused);
      await recount(draft);
      root.isFetched = !answer.more;
      if (records.length || answer.reset || answer.cursor !== cursor) {
        Object.assign(root, { cursor: answer.cursor, syncStamp: newId(host), serverTime: time.seen });
      }
      const hasMore = answer.more || (await releaseNewDecks(draft));
      return { hasNews, hasMore, refused: await refusedOf(draft) };
    });
    for (const record of outcome ? answer.refused : []) {
      offered.add(nameOf(record));
      if (!lacksRoom(record)) hopeless.add(nameOf(record));
    }
    // One batch is enough to learn that there is still no room.
    if (answer.refused.some(lacksRoom)) {
      for (const record of outcome?.refused.filter(lacksRoom) ?? []) offered.add(nameOf(record));
    }
    isNews ||= Boolean(outcome?.hasNews);
    mustAsk = !outcome || outcome.hasMore;
    const isCorrected =
      !mustAsk && (await takeCorrections(host, account, change, answer.links ?? {}, hopeless));
    isNews ||= isCorrected;
    if (isCorrected) continue;
    // A move made meanwhile waits for the next sync, or a quick player would keep this one going.
    if (!mustAsk && !answer.reset && records.every(({ kind }) => kind === "play") && !answer.records.length) {
      return isNews;
    }
  }
}

/**
 * Fetches each followed deck whose link has edits that the copy lacks. One that is refused waits for the next start.
 * @param {Host} host
 * @param {Account} account
 * @param {<Result>(work: (draft: Draft) => Promise<Result>) => Promise<Result>} change
 * @param {Record<string, Record<string, number>>} links the edits of each
 * @param {Set<string>} offered
 */
async function takeCorrections(host, account, change, links, offered) {
  let isCorrected = false;
  for (const [link, edits] of Object.entries(links)) {
    /** @param {Draft} draft */
    const isBehind = async (draft) => {
      const own = (await followed(draft)).get(link);
      return own && isAhead({ edits }, own) && !isAhead(own, { edits });
    };
    const name = `link:${link}:${JSON.stringify(edits)}`;
    if (offered.has(name) || !(await change(isBehind))) continue;
    try {
      const given = await ask(host, account.code, `links/${encodeURIComponent(link)}`);
      await change(async (draft) => (await isBehind(draft)) && takeFromLink(draft, link, given));
      isCorrected = true;
    } catch (/** @type {any} */ error) {
      if (error.code === "unreachable") throw error;
    }
    offered.add(name);
  }
  return isCorrected;
}
