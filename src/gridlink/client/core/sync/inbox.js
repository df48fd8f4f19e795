// What the server sends: rounds, decks, and other devices' rounds in play.

import { joined } from "../play/evidence.js";
import { readRecord } from "../play/records.js";
import { isHalfPlayed, isWon, recordIdOf, roundIn } from "../play/rounds.js";
import { newId } from "../random.js";
import { fileRound, lookedUp, lookUpRound, putRound, roundOf } from "../stored/in-play.js";
import { addRounds } from "../stored/log.js";
import { receiveDeck } from "../stored/shelf.js";
import { readDeck } from "../study/decks.js";
import { nameOf, strangersOf } from "./outbox.js";

/** @import { Draft } from "../stored/log.js" */
/** @import { Time } from "../time.js" */
/** @import { Round, RoundRecord, SyncRecord } from "../types.js" */

/**
 * Stores records. Rounds in play wait among the strangers for `settlePlays`.
 * @param {Draft} draft
 * @param {SyncRecord[]} records
 * @returns {Promise<boolean>} whether any round or deck was new
 */
export async function receive(draft, records) {
  const { limits } = draft.store.host.content;
  /** @type {RoundRecord[]} */
  const rounds = [];
  let isNews = false;
  for (const record of records) {
    const { kind, id, revision } = record;
    const round = kind === "round" && attempted(() => readRecord(record, limits));
    const deck = kind === "deck" && (record.deleted || attempted(() => readDeck(record, limits)));
    if (round) {
      rounds.push(round);
    } else if (deck) {
      const { edits } = record;
      if (await receiveDeck(draft, { id, revision, edits }, record.deleted ? undefined : deck)) isNews = true;
    } else {
      const others = (await strangersOf(draft)).filter((other) => nameOf(other.record) !== nameOf(record));
      draft.set("strangers", [...others, { record, unsent: false }]);
    }
  }
  if (!(await addRounds(draft, rounds, "server"))) return isNews;
  await lookUpRound(draft);
  return true;
}

/**
 * Goes on with one round, and records the evidence of the others. Call it once all rounds have come, and
 * before this device's own round is marked as sent.
 * @param {Draft} draft
 * @param {Time} time
 */
export async function settlePlays(draft, time) {
  const { root } = draft;
  const strangers = await strangersOf(draft);
  const plays = strangers.map(({ record }) => record).filter(({ kind }) => kind === "play");
  for (const record of plays.sort((one, other) => other.revision - one.revision)) {
    const given = roundIn(draft.store.host, record);
    if (!given) continue;
    draft.set(
      "strangers",
      (await strangersOf(draft)).filter((other) => other.record !== record),
    );
    // Two devices that begin the same untouched board play two rounds.
    if (!given.tried) given.id = newId(draft.store.host);
    const [own, theirs] = [await roundOf(draft), await lookedUp(draft, given)];
    const hasUnsentMoves = root.turn > root.sentTurn && own !== null && !isWon(own);
    const isNewer = record.revision > root.turn;
    const follows = !own || (!hasUnsentMoves && isPreferred(theirs, own, isNewer));
    const [preferred, other] = follows ? [theirs, own] : [own, theirs];
    const kept = withLaterHabit(preferred, other);
    if (other && recordIdOf(other) === recordIdOf(kept)) {
      if (isWon(kept) && !isWon(other)) await fileRound(draft, time, other);
      await putRound(draft, joinedRound(kept, other));
    } else {
      // The other device may never be heard from again.
      if (other && (other === own || !other.recorded)) await fileRound(draft, time, other);
      await putRound(draft, kept);
    }
    if (hasUnsentMoves) root.turn = Math.max(root.turn, record.revision + 1);
    else if (isNewer) root.turn = root.sentTurn = record.revision;
    if (kept !== preferred) root.turn++;
  }
}

/**
 * The goal and the limit travel with the round in play, but do not give way with it.
 * @param {Round} round
 * @param {Round | null} other
 * @returns {Round}
 */
function withLaterHabit(round, other) {
  const { deal } = round;
  const { goal, newLimit, liftedOn, habitSetAt } = (other ?? round).deal.options;
  if (habitSetAt <= deal.options.habitSetAt) return round;
  return { ...round, deal: { ...deal, options: { ...deal.options, goal, newLimit, liftedOn, habitSetAt } } };
}

/**
 * A round that is under way beats one that is not; otherwise the later turn does.
 * @param {Round} theirs
 * @param {Round} own
 * @param {boolean} isNewer
 */
function isPreferred(theirs, own, isNewer) {
  if (theirs.id === own.id) return !isWon(own) && (isNewer || isWon(theirs));
  if (theirs.recorded && !isNewer) return false;
  const [isTheirsLive, isOwnLive] = [isHalfPlayed(theirs), isHalfPlayed(own) && !own.recorded];
  return isTheirsLive === isOwnLive ? isNewer : isTheirsLive;
}

/**
 * One round, with what both devices saw of it.
 * @param {Round} kept
 * @param {Round} other
 * @returns {Round}
 */
function joinedRound(kept, other) {
  if (isWon(kept)) return kept;
  const isLater = (other.reviewed?.time ?? 0) > (kept.reviewed?.time ?? 0);
  return {
    ...kept,
    evidence: joined(kept.evidence, other.evidence),
    seconds: Math.max(kept.seconds, other.seconds),
    reviewed: (isLater ? other : kept).reviewed,
  };
}

/**
 * @template Result
 * @param {() => Result} read
 */
function attempted(read) {
  try {
    return read();
  } catch {
    return null;
  }
}
