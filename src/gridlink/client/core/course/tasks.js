// Deals the rounds that the course asks for.

import { GameError } from "../errors.js";
import { dailyPuzzle, dealPuzzle } from "../play/puzzles.js";
import { newSeed, seeded } from "../random.js";
import { choose } from "../study/choosing.js";
import { courseStudy, narrowed } from "../study/kana.js";
import { styled } from "./boards.js";
import { lessonViews, standingIn } from "./lessons.js";
import { COURSE_MODES, dueIn, FEWEST_MET, isHeldBack, practiceSubject } from "./plan.js";
import { dealDeckTrail, dealKanaTrail } from "./trails.js";

/** @import { Style, Task } from "../game.js" */
/** @import { Deal, Subject } from "../types.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {Promise<Partial<Deal> & Pick<Deal, "puzzle">>} Dealt */

const CARDS_OF_A_TASK = 9;
// With few others, the two are side by side all the time.
const CARDS_FOR_HELP = 5;

/** @type {(scene: Scene, task: Exclude<Task, {type: "homework"}>) => Dealt} */
export async function dealTask(scene, task) {
  if (task.type === "lesson") return dealLesson(scene, task.lesson);
  if (task.type === "review") return dealReview(scene, task.subject);
  if (task.type === "help") return dealHelp(scene, task);
  if (task.type === "daily") return dealDaily(scene);
  if (task.type === "practice") return dealPractice(scene);
  return task.deck === undefined
    ? dealKanaTrail(scene, await scene.library())
    : dealDeckTrail(scene, task.deck, task.part ?? null);
}

/**
 * In the learner's mode, if enough has been met in it.
 * @type {(scene: Scene) => Dealt}
 */
async function dealDaily({ host, options, today, studied }) {
  for (const mode of [options.mode, ...COURSE_MODES]) {
    const subject = await studied(mode);
    if (!subject || subject.keys.length < FEWEST_MET) continue;
    return { origin: "daily", puzzle: await dailyPuzzle(host, today, { ...options, mode }, subject.has) };
  }
  throw new GameError("too_few_met");
}

/** @type {(scene: Scene, id: string) => Dealt} */
async function dealLesson(scene, id) {
  const { content, journal, options } = scene;
  const place = content.lessons.findIndex((lesson) => lesson.id === id);
  const lesson = content.lessons[place];
  const views = lessonViews(content, journal, options.romanisation, "en");
  if (views[place].status === "locked")
    throw new GameError("lesson_locked", { title: views[place - 1].title });
  if (isHeldBack(scene, lesson)) throw new GameError("new_limit", { limit: options.newLimit });
  const { unmet, left, isDone } = standingIn(content, journal, lesson);
  const random = seeded(newSeed(scene.host));
  const own = narrowed(courseStudy(content, lesson.subject, options.romanisation), (key) =>
    lesson.keys.includes(key),
  );
  const { memories } = await scene.digest(lesson.subject);
  const first = [
    ...new Set([...unmet, ...left, ...choose(own, memories, CARDS_OF_A_TASK, scene.now, random)]),
  ];
  const isFirstLesson = place === 0 && !isDone;
  const dealt = await dealFrom(
    scene,
    await scene.studied(lesson.subject),
    first.slice(0, CARDS_OF_A_TASK),
    lesson.board,
    { isFirstLesson },
  );
  const newCards = [...dealt.cards.keys()].filter(
    (card) => !lesson.caption && unmet.includes(dealt.cards[card].key),
  );
  const hasRule = lesson.rule !== null && (isDone || !journal.stars.has(id));
  return {
    title: lesson.title,
    newCards,
    isFirstLesson,
    teaches: hasRule || newCards.length > 0,
    puzzle: dealt,
  };
}

/** @type {(scene: Scene, name: string) => Dealt} */
async function dealReview(scene, name) {
  const subject = await scene.studied(name);
  // A board of words needs all its room for them.
  const style = subject && scene.content.modes.includes(name) ? familiarStyle(scene) : {};
  const puzzle = await dealFrom(scene, subject, subject ? await dueIn(scene, subject) : [], style);
  const { memories } = await scene.digest(name);
  const newCards = [...puzzle.cards.keys()].filter(
    (card) => subject?.title && !memories.has(puzzle.cards[card].key),
  );
  return { title: subject?.title, newCards, puzzle };
}

/** @type {(scene: Scene) => Dealt} */
async function dealPractice(scene) {
  return { puzzle: await dealFrom(scene, await practiceSubject(scene), [], familiarStyle(scene)) };
}

/** @type {(scene: Scene, task: Task & {type: "help"}) => Dealt} */
async function dealHelp(scene, { subject: name, keys }) {
  const subject = await scene.studied(name);
  if (!keys.every((key) => subject?.has(key))) throw new GameError("too_few_met");
  return { teaches: true, puzzle: await dealFrom(scene, subject, keys, {}, { count: CARDS_FOR_HELP }) };
}

/**
 * That of a lesson which the learner has played.
 * @type {(scene: Scene) => Style}
 */
function familiarStyle({ host, content, journal }) {
  const played = content.lessons.filter(({ id }) => journal.stars.has(id));
  return played[newSeed(host) % played.length]?.board ?? {};
}

/**
 * @param {Scene} scene
 * @param {Subject | null} subject
 * @param {string[]} first
 * @param {Style} style
 */
async function dealFrom(
  { host, content, now, digest },
  subject,
  first,
  style,
  { count = CARDS_OF_A_TASK, isFirstLesson = false } = {},
) {
  if (!subject) throw new GameError("no_such_deck");
  const random = seeded(newSeed(host));
  const keys = choose(subject, (await digest(subject.name)).memories, count, now, random, first);
  if (keys.length < 2 && !first.length) throw new GameError("too_few_met");
  const room = host.room({ isFirstLesson });
  const needed = keys.filter((key) => first.includes(key)).length;
  const { cards, how } = styled(content, keys.map(subject.card), needed, style, room, random);
  return dealPuzzle(host.engine, subject.name, cards, { ...how, seed: newSeed(host) });
}
