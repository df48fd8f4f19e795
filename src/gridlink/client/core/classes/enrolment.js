// What a device keeps of a learner's classes, and its exchange with the server.
//
// Homework is played in ordinary rounds, whose records name it. Only those records are handed in.

import { each, isCount, isDay, isSame, isString, need, refusedAs } from "../checks.js";
import { GameError } from "../errors.js";
import { isRest, MOST_REVIEWS } from "../play/records.js";
import { entriesFrom } from "../stored/log.js";
import { FEWEST_CARDS } from "../study/choosing.js";
import { ask } from "../sync/server.js";
import { checkCardSet } from "./card-sets.js";

/** @import { Draft } from "../stored/log.js" */
/** @import { Account, RoundRecord } from "../types.js" */
/** @import { CardSet, Context, Enrolment } from "./types.js" */

const BATCH_ROUNDS = 200;
const BATCH_CHARACTERS = 250_000;
/** @type {Enrolment} */
const NONE = { classes: [], homework: [], teaches: 0, gone: [], counted: 0, sendFrom: 0 };

/** @type {(draft: Draft) => Promise<Enrolment>} */
export const enrolmentOf = async (draft) => (await draft.get("classes")) ?? NONE;

/** @type {(draft: Draft) => Promise<Record<string, CardSet>>} by homework */
export const cardSetsOf = async (draft) => (await draft.get("homework")) ?? {};

/** @type {(draft: Draft, before: Enrolment, after: Enrolment) => void} */
export function putEnrolment(draft, before, after) {
  if (!isSame(before, after)) draft.set("classes", after);
  draft.root.hasClasses = after.classes.length + after.teaches + after.gone.length > 0;
}

/**
 * A record as it is handed in, or null if it is not homework.
 * @param {RoundRecord} record
 */
export function handedIn({ id, won, ended, seconds, reviews, confusions, about }) {
  if (!about?.homework || isRest({ id })) return null;
  const results = Object.entries(reviews);
  // When hints have left only a few cards, those can be had by elimination.
  const isGivenAway = about.helped && results.length + about.unasked.length - about.helped < FEWEST_CARDS;
  const counted = Object.fromEntries(results.filter(([, success]) => !(success && isGivenAway)));
  return {
    homework: about.homework,
    id,
    won,
    ended: Date.parse(ended),
    seconds,
    reviews: counted,
    // A record may have more than the server takes, and would then hold up every later round.
    confusions: confusions.slice(0, MOST_REVIEWS),
  };
}

/** @param {Draft} draft */
async function nextHandIn(draft) {
  const { sendFrom } = await enrolmentOf(draft);
  const rounds = [];
  let [until, size] = [sendFrom, 0];
  for (const { record } of await entriesFrom(draft, sendFrom)) {
    if (rounds.length >= BATCH_ROUNDS || size >= BATCH_CHARACTERS) break;
    const round = handedIn(record);
    if (round) rounds.push(round);
    size += round ? JSON.stringify(round).length : 0;
    until++;
  }
  return { sendFrom, until, request: { have: Object.keys(await cardSetsOf(draft)), rounds } };
}

/**
 * Cards are fetched only once, so flawed ones would stay.
 * @param {any} answer
 */
function checkAnswer({ classes, homework, teaches, materials, refusal }) {
  each(classes, "classes", ({ id, name, pupil, pupilName }) =>
    need([id, name, pupil, pupilName].every(isString), "name"),
  );
  each(
    homework,
    "homework",
    ({ id, title, streaks, dueDay, due, asked, percent, times, rounds, finished }) => {
      need([id, title, streaks].every(isString) && isDay(dueDay), "title");
      need([due, asked, percent, times, rounds, finished ?? 0].every(isCount), "goal");
    },
  );
  each(Object.values(materials), "materials", checkCardSet);
  need(isCount(teaches) && (!refusal || [refusal.code, refusal.detail].every(isString)), "teaches");
}

/**
 * @param {Draft} draft
 * @param {Awaited<ReturnType<typeof nextHandIn>>} batch
 * @param {Pick<Enrolment, "classes" | "homework" | "teaches"> & {materials: Record<string, CardSet>, refusal: unknown}} answer
 */
async function take(draft, batch, { classes, homework, teaches, materials, refusal }) {
  const [before, setsBefore] = [await enrolmentOf(draft), await cardSetsOf(draft)];
  // Another tab has stored an answer meanwhile.
  if (before.sendFrom !== batch.sendFrom) return { isDone: false, hasNews: true };
  const known = { ...setsBefore, ...materials };
  const sets = Object.fromEntries(homework.flatMap(({ id }) => (known[id] ? [[id, known[id]]] : [])));
  if (!isSame(Object.keys(sets), Object.keys(setsBefore))) draft.set("homework", sets);
  // A new place in a class, or a server that was restored from a backup, may lack rounds that were sent before.
  const rounds = new Map(before.homework.map((old) => [old.id, old.rounds]));
  const mayLack =
    classes.some(({ pupil }) => !before.classes.some((old) => old.pupil === pupil)) ||
    homework.some((now) => now.rounds < (rounds.get(now.id) ?? 0));
  const until = refusal ? batch.sendFrom : batch.until;
  const gone = before.classes
    .filter((old) => !classes.some(({ id }) => id === old.id))
    .map(({ name }) => name);
  const news = { classes, homework, teaches, gone: [...before.gone, ...gone] };
  const after = {
    ...news,
    counted: Math.max(before.counted, until),
    sendFrom: mayLack && batch.sendFrom ? 0 : until,
  };
  putEnrolment(draft, before, after);
  return {
    isDone: after.sendFrom >= draft.root.logged && homework.every(({ id }) => sets[id]),
    hasNews: !isSame({ ...before, ...news }, before) || Object.keys(materials).length > 0,
  };
}

/**
 * Hands in and fetches until nothing is left.
 * @param {Context} context
 * @param {Account} account
 */
export async function syncEnrolment({ session, server }, account) {
  const change = server.changerFor(account);
  for (;;) {
    const batch = await change(async (draft) => (draft.root.hasClasses ? nextHandIn(draft) : null));
    if (!batch) return;
    const answer = await ask(session.host, account.code, "classes/sync", batch.request);
    refusedAs("unreachable", () => checkAnswer(answer));
    const { isDone, hasNews } = await change((draft) => take(draft, batch, answer));
    if (hasNews && account.id === session.account.id) session.tell("received");
    if (answer.refusal)
      throw new GameError(answer.refusal.code, answer.refusal.values, answer.refusal.detail);
    if (isDone) return;
  }
}

/**
 * Joins or makes a class. If the answer is lost, the next sync finds the class all the same.
 * @param {Context} context
 * @param {string[]} path
 * @param {object} body
 */
export async function enrol(context, path, body) {
  const { session } = context;
  const expect = () => session.act(({ root }) => Object.assign(root, { hasClasses: true }));
  const answer = await context.call(path, body).catch(async (error) => {
    if (error.code === "unreachable") await expect();
    throw error;
  });
  await expect();
  await syncEnrolment(context, session.account).catch(() => session.tell("unsent", { onlyPlay: false }));
  return answer;
}
