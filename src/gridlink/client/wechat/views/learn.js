// The first screen: a welcome, or today's plan, the other ways to play, and the map.

import { clockText } from "../../common/round-words.js";
import { kindOf } from "../../page/course/parts.js";
import { settings } from "../device/package.js";
import { t } from "../texts.js";
import { classPanels, openEntrance } from "./classes.js";
import * as ui from "./parts.js";
import { openStudy } from "./study.js";

/** @import { LessonView, Offer, Plan, Unit } from "../../core/game.js" */
/** @import { Data, Screen, Sheet, Shell } from "../shell.js" */

const COLUMNS = 3;

/** @type {Screen} */
export async function learn(shell) {
  const [plan, units] = await Promise.all([shell.game.plan(), shell.game.courseMap()]);
  shell.on("classic", () => shell.newRound({ options: { mode: "hiragana-katakana", deck: null } }));
  shell.on("free-choice", () => openStudy(shell));
  shell.on("check", async () => shell.go("check", { check: await shell.game.beginCheck() }));
  shell.on("classes", () => openEntrance(shell));
  const homework = await classPanels(shell);
  if (plan.isNew && !plan.canResume && !homework.length && !shell.chosen.map) return welcome(shell, plan);
  return {
    sections: [...homework, today(shell, plan), morePlay(shell, plan)],
    map: { title: t("lessons"), units: units.map((unit) => unitOf(shell, unit)) },
  };
}

/** @type {(shell: Shell, plan: Plan) => Data} */
function welcome(shell, { next }) {
  const start = shell.on("next-task", () => shell.start(next.task));
  const map = shell.on("map", () => shell.go("learn", { map: true }));
  const ways = [
    ui.button(start, [t("startWith"), ui.kana(next.title)], "primary"),
    ui.button("check", t("knowSome")),
    ui.button("classic", t("modes.hiragana-katakana"), "half"),
    ui.button("free-choice", t("freeChoice"), "half"),
    ...(settings.server ? [ui.button("classes", t("classes.joinOne"))] : []),
    ui.button(map, t("seeLessons"), "quiet"),
  ];
  return { welcome: { title: t("welcome"), note: t("welcomeNote"), ways } };
}

/** @type {(shell: Shell, plan: Plan) => Data} */
function today(shell, plan) {
  const { isDone, due, dueTomorrow, newKana, canResume, streak } = plan;
  const outlook = isDone
    ? t(dueTomorrow ? "dueTomorrow" : "comeBack", dueTomorrow)
    : t(due ? "dueNow" : "nothingDue", due);
  const week = streak.week.map(({ day, played }) => ({
    name: t(`weekdays.${new Date(day).getUTCDay()}`),
    label: t(played ? "dayPlayed" : "dayMissed", day),
    played,
  }));
  const steps = plan.steps.map((offer, index) => offerButton(shell, offer, index === 0 && !canResume));
  const lift = shell.on("lift-limit", () => shell.game.setHabit({ liftToday: true }));
  const blocks = [
    { type: "today", title: t("today"), streak: ui.streakCount(plan), week },
    ui.goalMeter(plan),
    ui.line("", outlook),
    ui.buttons([canResume && ui.offer("tab:play", "watch", t("resume"), "", "primary"), ...steps], "steps"),
    ui.line(
      isDone ? "finish is-reached" : "finish",
      ui.icon("done"),
      t(isDone ? "doneForToday" : plan.roundsAfterSteps ? "thenMore" : "thenDone", plan.roundsAfterSteps),
    ),
    isDone && [ui.heading(t("keepGoing")), ui.buttons([offerButton(shell, plan.next, false)], "steps")],
    newKana.isReached && [
      ui.note(t("limitReached", newKana.today)),
      ui.buttons([ui.button(lift, t("liftLimit"))]),
    ],
  ];
  return { kind: "panel today", blocks: blocks.flat() };
}

/** @type {(shell: Shell, offer: Offer, isNext: boolean) => Data} */
function offerButton(shell, offer, isNext) {
  const { task, count } = offer;
  const kind = kindOf(offer);
  const details = [
    (kind !== "lesson" || count) && t(`offerNotes.${kind}`, count),
    task.type === "review" && !task.subject.startsWith("deck:") && t(`modes.${task.subject}`),
  ];
  const action = shell.on(isNext ? "next-task" : Object.values(task).join(":"), () => shell.start(task));
  const detail = details.filter(Boolean).join(" · ");
  return ui.offer(action, task.type, ui.offerName(offer), detail, isNext ? "primary" : "");
}

/** @type {(shell: Shell, plan: Plan) => Data} */
function morePlay(shell, plan) {
  const offers = [
    ui.offer("classic", "pair", t("modes.hiragana-katakana"), t("classicNote")),
    ui.offer("free-choice", "settings", t("freeChoice"), t("freeChoiceNote")),
    ...plan.extras.map((offer) => offerButton(shell, offer, false)),
    ui.offer("tab:decks", "cards", t("wordDecks"), t("wordDecksNote")),
    settings.server && ui.offer("classes", "lesson", t("classes.title"), t("classes.joinOne")),
  ];
  shell.on("habit", () => shell.open(() => habit(shell)));
  shell.on("bestTimes", () => shell.open(() => bestTimes(shell)));
  const links = ["habit", "bestTimes", "check"].map((name) => ui.button(name, t(name), "quiet"));
  return {
    kind: "more-play",
    blocks: [ui.heading(t("morePlay")), ui.buttons(offers, "offers"), ui.buttons(links)],
  };
}

/** @type {(shell: Shell) => Promise<Sheet>} */
async function habit(shell) {
  const { game } = shell;
  const { goal, newKana, streak } = await game.plan();
  /** @type {<Value>(values: Value[]) => [Value, string][]} */
  const named = (values) => values.map((value) => [value, String(value ?? t("noLimit"))]);
  const blocks = [
    ui.choice(shell, "goal", named(goal.choices), goal.rounds, (rounds) => game.setHabit({ goal: rounds })),
    ui.choice(shell, "newLimit", named(newKana.choices), newKana.limit, (newLimit) =>
      game.setHabit({ newLimit }),
    ),
    ui.note(t("bestStreak", streak.best)),
  ];
  return { title: t("habit"), blocks };
}

/** @type {(shell: Shell) => Promise<Sheet>} */
async function bestTimes({ game }) {
  const [times, decks] = await Promise.all([game.bestTimes(), game.decks()]);
  const items = times.map(({ type, title, subject, tiles, seconds, day }) => {
    const deck = decks.find(({ id }) => id === subject.split(":")[1]);
    const studied = subject.startsWith("deck:") ? deck?.name : t(`modes.${subject}`);
    return {
      name: [clockText(seconds), t(`offers.${type}`), ui.kana(title)],
      note: [studied, t("tileCount", tiles), day].filter(Boolean).join(" · "),
    };
  });
  return { title: t("bestTimes"), blocks: [items.length ? ui.shelf(items) : ui.note(t("noBestTimes"))] };
}

/** @type {(shell: Shell, unit: Unit) => Data} */
function unitOf(shell, { title, lessons }) {
  const stops = lessons.map((lesson, index) => {
    const [row, step] = [Math.floor(index / COLUMNS), index % COLUMNS];
    const isBackwards = row % 2 === 1;
    return {
      action: shell.on(`stop:${lesson.id}`, () => shell.open(() => lessonSheet(shell, lesson))),
      title: lesson.title,
      first: lesson.title.match(/.[ゃゅょャュョァィ]?/)?.[0],
      status: lesson.status,
      label: `${lesson.title}, ${t(`statuses.${lesson.status}`)}`,
      isCurrent: lesson.isCurrent,
      stars: ui.stars(lesson.stars),
      line: `${step === COLUMNS - 1 ? "line-round " : ""}line-${isBackwards ? "left" : "right"}`,
      area: `${row + 1} / ${isBackwards ? COLUMNS - step : step + 1}`,
    };
  });
  const done = lessons.filter(({ status }) => status === "done").length;
  return { title, done: t("lessonsDone", done, lessons.length), stops };
}

/** @type {(shell: Shell, lesson: LessonView) => Sheet} */
function lessonSheet(shell, lesson) {
  const { title, caption, status, recalled, total, left, mechanics, bestSeconds } = lesson;
  const features = mechanics.flatMap((name) => [ui.icon(name), t(`mechanics.${name}`)]);
  const about = [ui.line("", caption), features.length > 0 && ui.line("", features)];
  if (status === "locked")
    return { title, blocks: [...about, ui.note(t("lockedNote"))], foot: [ui.button("check", t("check"))] };
  const blocks = [
    ...about,
    ui.stars(lesson.stars),
    ui.meter(t("recalledOf", recalled, total), recalled / total),
    recalled > 0 && left.length > 0 && ui.line("", t("stillToRecall"), ui.kana(left.join(" "))),
    bestSeconds !== null && ui.note(t("bestTime", clockText(bestSeconds))),
  ];
  const start = shell.on("start-lesson", () => shell.start(lesson.task));
  return { title, blocks, foot: [ui.button(start, t(status === "done" ? "playAgain" : "start"), "primary")] };
}
