// Today's plan: help with a mix-up, what is due, lessons, a trail, and practice up to the goal.

import { scriptsOf, writingsOf } from "../study/kana.js";
import { dueTime, isLearned, mixUpsOf, reviewTime } from "../study/memory.js";
import { DAY, MINUTE } from "../time.js";
import { streakOf } from "./habit.js";
import { currentLesson, lessonViews, standingIn } from "./lessons.js";

/** @import { LessonContent, Offer, Plan, Task } from "../game.js" */
/** @import { Subject } from "../types.js" */
/** @import { Scene } from "./scene.js" */

const GOALS = [3, 5, 10, 15];
const NEW_LIMITS = [5, 10, 15, 25, null];
export const COURSE_MODES = ["hiragana-romaji", "katakana-romaji"];
// Any other subject that has been left alone for this long is no longer asked for.
const DAYS_TO_DROP = 14;
const ROUNDS_TO_BE_STUCK = 2;
export const FEWEST_MET = 5;
const LESSONS_BEFORE_A_TRAIL = 2;

/** @type {(task: Task, title?: string, count?: number) => Offer} */
const offer = (task, title = "", count = 0) => ({ task, title, count });

/**
 * @param {Scene} scene
 * @param {boolean} canResume
 * @returns {Promise<Plan>}
 */
export async function planOf(scene, canResume) {
  const { content, journal, options, today, allowance } = scene;
  const [rounds = 0] = journal.days.get(today) ?? [];
  const played = (await scene.todaysRounds()).map(({ about }) => about?.type);
  const subjects = await subjectsInUse(scene);
  const reviews = [];
  let [due, dueTomorrow] = [0, 0];
  for (const subject of subjects) {
    const count = (await dueIn(scene, subject)).length;
    if (count) reviews.push(offer({ type: "review", subject: subject.name }, subject.title, count));
    due += count;
    dueTomorrow += (await dueIn(scene, subject, 1)).length;
  }

  const current = currentLesson(content, journal);
  const isReached = Boolean(current && isHeldBack(scene, current));
  const lessons =
    current && !isReached
      ? [offer({ type: "lesson", lesson: current.id }, current.title, newKanaOf(scene, current))]
      : [];
  const help = await helpFor(scene, subjects);
  const canPractise = (await practiceSubject(scene)).keys.length >= FEWEST_MET;
  const practice = canPractise ? [offer({ type: "practice" })] : [];
  const hasWords =
    scene.host.library && !content.lessons.slice(0, LESSONS_BEFORE_A_TRAIL).some((each) => each === current);
  const trail = hasWords ? [offer({ type: "trail" })] : [];

  const isShort = rounds < options.goal;
  /** @type {(offers: Offer[], isWanted?: boolean) => Offer[]} the first of them, if today has had none of its type */
  const opener = (offers, isWanted = isShort) =>
    offers.slice(0, isWanted && !played.includes(offers[0]?.task.type) ? 1 : 0);
  // One of each kind comes first, so that a day with much due is neither all alike nor without anything new.
  const openers = [
    ...opener(help ? [help] : []),
    ...opener(reviews),
    ...opener(lessons, isShort || journal.stars.size > 0),
    ...opener(trail),
  ];
  const steps = [...new Set([...openers, ...reviews, ...(isShort ? lessons : [])])];
  if (rounds + steps.length < options.goal && !lessons.length) {
    steps.push(practice[0] ?? offer({ type: "daily", withinMet: false }));
  }
  // However much is due after a long break, the day ends.
  const isDone = !steps.length || rounds >= 2 * options.goal;
  const dailies = [...(canPractise ? [true] : []), false].map((withinMet) =>
    offer({ type: "daily", withinMet }),
  );
  return {
    day: today,
    isNew: !journal.subjects.size,
    isDone,
    next: [...steps, ...lessons, ...practice, ...dailies][0],
    canResume,
    steps: isDone ? [] : steps,
    roundsAfterSteps: Math.max(options.goal - rounds - steps.length, 0),
    due,
    dueTomorrow,
    goal: { rounds: options.goal, done: rounds, choices: GOALS },
    newKana: { today: allowance.today, limit: allowance.limit, isReached, choices: NEW_LIMITS },
    streak: streakOf(journal, today, [scene.now, scene.zone]),
    lesson:
      lessonViews(content, journal, options.romanisation, scene.language).find((view) => view.isCurrent) ??
      null,
    extras: [...(help ? [help] : []), ...dailies, ...trail, ...practice],
  };
}

/** @type {(scene: Scene, lesson: LessonContent) => number} */
function newKanaOf({ content, journal }, lesson) {
  return lesson.caption ? 0 : standingIn(content, journal, lesson).unmet.length;
}

/**
 * Whether the day's limit on new kana stands in a lesson's way.
 * @type {(scene: Scene, lesson: LessonContent) => boolean}
 */
export const isHeldBack = (scene, lesson) => scene.allowance.isUsedUp && newKanaOf(scene, lesson) > 0;

/**
 * @param {Scene} scene
 * @returns {Promise<Subject[]>}
 */
async function subjectsInUse({ content, journal, today, studied }) {
  const latest = [...journal.subjects.values()].reduce(
    (most, day) => (day > most && day <= today ? day : most),
    "",
  );
  const subjects = [];
  for (const [name, day] of [...journal.subjects].sort()) {
    const isDropped = Date.parse(latest) - Date.parse(day) > DAYS_TO_DROP * DAY;
    if (isDropped && !content.lessons.some(({ subject }) => subject === name)) continue;
    // A deck that cannot be loaded just now is not asked for.
    const subject = await studied(name).catch(() => null);
    if (subject) subjects.push(subject);
  }
  return subjects;
}

/**
 * The cards due by the end of a day, the longest due first. A card is asked for once a day, and on each day
 * until it is learned.
 * @param {Scene} scene
 * @param {Subject} subject
 */
export async function dueIn({ today, zone, digest, todaysRounds }, subject, daysAhead = 0) {
  const start = Date.parse(today) - zone * MINUTE + daysAhead * DAY;
  const rounds = daysAhead ? [] : (await todaysRounds()).filter((round) => round.subject === subject.name);
  const seen = new Set(rounds.flatMap(({ about }) => about?.unasked ?? []));
  return [...(await digest(subject.name)).memories]
    .filter(
      ([key, memory]) =>
        (dueTime(memory) < start + DAY || !isLearned(memory)) &&
        reviewTime(memory) < start &&
        !seen.has(key) &&
        subject.has(key),
    )
    .sort(([, one], [, other]) => dueTime(one) - dueTime(other))
    .map(([key]) => key);
}

/**
 * The script with more kana that are not yet firm.
 * @param {Scene} scene
 */
export async function practiceSubject({ studied, digest }) {
  const scored = [];
  for (const name of COURSE_MODES) {
    const [subject, { memories }] = [/** @type {Subject} */ (await studied(name)), await digest(name)];
    const weakness = subject.keys.reduce((sum, key) => sum + 2 ** -(memories.get(key)?.[3] ?? 0), 0);
    scored.push({ subject, weakness: subject.keys.length < FEWEST_MET ? 0 : weakness });
  }
  return scored[+(scored[1].weakness > scored[0].weakness)].subject;
}

/**
 * The two kana that are most often taken for each other, if that keeps happening.
 * @param {Scene} scene
 * @param {Subject[]} subjects
 */
export async function helpFor({ content, now, digest }, subjects) {
  /** @type {Offer | null} */
  let worst = null;
  let most = ROUNDS_TO_BE_STUCK - 1;
  for (const { name, keys, has } of subjects.filter(({ name }) => scriptsOf(content, name).length)) {
    const { memories } = await digest(name);
    for (const key of keys) {
      for (const [other, count] of mixUpsOf(memories.get(key), now)) {
        const both = Math.min(count, new Map(mixUpsOf(memories.get(other), now)).get(key) ?? 0);
        if (both <= most || !has(other)) continue;
        const title = [key, other].map((each) => writingsOf(content, name, each).join("")).join(" ");
        [most, worst] = [both, offer({ type: "help", subject: name, keys: [key, other] }, title)];
      }
    }
  }
  return worst;
}
