// A learner's first screen: today's plan, the other ways to play, and the map.

import { classPanel } from "../classes/homework.js";
import { site } from "../site.js";
import { drawCheck } from "./check.js";
import { openBestTimes, openHabit } from "./habit.js";
import { lessonMap } from "./map.js";
import { goalMeter, kindOf, offerName, streakCount } from "./parts.js";
import { playClassic } from "./welcome.js";

/** @import { Offer, Plan } from "../../core/game.js" */
/** @import { Kit } from "../kit.js" */

/**
 * @param {Kit} kit
 * @param {HTMLElement} page
 * @param {string} [part] "check", or "map" to start at the map
 */
export async function drawHome(kit, page, part) {
  if (part === "check") return drawCheck(kit, page);
  const { core, el } = kit;
  const classes = await classPanel(kit, page);
  let shown = "";

  async function load() {
    const [plan, units] = await Promise.all([core().plan(), core().courseMap()]);
    // Drawing the same again would take a button from under a finger.
    const content = JSON.stringify([plan, units, core().state.options.romanisation]);
    if (content === shown) return;
    shown = content;
    const side = el("div", {}, classes, today(kit, plan, load), morePlay(kit, plan, load));
    const focused = document.activeElement?.id ?? "";
    kit.fill(page, el("div", { class: "home" }, side, lessonMap(kit, units)));
    kit.rescueFocus(() => (document.getElementById(focused) ?? page).focus({ preventScroll: true }));
  }

  // An app that was left open overnight must show the new day.
  const onShow = () => (page.isConnected ? load() : removeEventListener("visibilitychange", onShow));
  addEventListener("visibilitychange", onShow);
  kit.listen((event) => ["received", "elsewhere", "dealt"].includes(event) && load(), page);
  await load();
}

/** @type {(kit: Kit, plan: Plan, reload: () => Promise<void>) => HTMLElement} */
function today(kit, plan, reload) {
  const { el, icon, t } = kit;
  const { isDone, due, dueTomorrow, newKana, canResume } = plan;
  const outlook = isDone
    ? t(dueTomorrow ? "dueTomorrow" : "comeBack", dueTomorrow)
    : t(due ? "dueNow" : "nothingDue", due);
  const resume = el(
    "a",
    { class: "offer primary", href: "#play" },
    icon("watch"),
    el("strong", {}, t("resume")),
  );
  const steps = plan.steps.map((offer, index) => offerButton(kit, offer, index === 0 && !canResume));
  const ending = t(
    isDone ? "doneForToday" : plan.roundsAfterSteps ? "thenMore" : "thenDone",
    plan.roundsAfterSteps,
  );
  const end = el("div", { class: "finish", "data-reached": isDone }, icon("done"), ending);
  const outcome = kit.outcomeLine();
  const lift = async () => {
    await kit.core().setHabit({ liftToday: true });
    await reload();
    return undefined;
  };
  return el(
    "section",
    { class: "panel today", "aria-labelledby": "today" },
    el("div", { class: "page-head" }, el("h2", { id: "today" }, t("today")), streakCount(kit, plan)),
    week(kit, plan),
    goalMeter(kit, plan),
    el("p", { class: "due" }, outlook),
    el(
      "ol",
      { class: "steps" },
      [...(canResume ? [resume] : []), ...steps, end].map((step) => el("li", {}, step)),
    ),
    isDone && [el("h3", {}, t("keepGoing")), offerButton(kit, plan.next, false)],
    newKana.isReached && [
      el("p", { class: "note" }, t("limitReached", newKana.today)),
      kit.button(t("liftLimit"), () => outcome.run(lift), { id: "lift-limit" }),
      outcome,
    ],
  );
}

/** @type {(kit: Kit, plan: Plan) => HTMLElement} */
function week({ el, spoken, t }, { streak }) {
  const days = streak.week.map(({ day, played }) =>
    el(
      "li",
      { "data-played": played },
      el("span", { "aria-hidden": "true" }, t(`weekdays.${new Date(day).getUTCDay()}`)),
      spoken(t(played ? "dayPlayed" : "dayMissed", day)),
    ),
  );
  return el("ol", { class: "week" }, days);
}

/** @type {(kit: Kit, offer: Offer, isNext: boolean) => HTMLElement} */
function offerButton(kit, offer, isNext) {
  const { task, count } = offer;
  const kind = kindOf(offer);
  const note = kind === "lesson" && !count ? "" : kit.t(`offerNotes.${kind}`, count);
  const isKana = task.type === "review" && !task.subject.startsWith("deck:");
  const subject = isKana && kit.t(`modes.${task.subject}`);
  const content = offerContent(
    kit,
    task.type,
    offerName(kit, offer),
    subject ? `${note} · ${subject}` : note,
  );
  return kit.button(content, () => kit.startTask(task), {
    class: isNext ? "offer primary" : "offer",
    id: isNext ? "next-task" : null,
    "data-task": kind,
  });
}

/** @type {(kit: Kit, picture: string, name: unknown, note: string) => unknown[]} */
function offerContent({ el, icon }, picture, name, note) {
  return [icon(picture), el("span", {}, el("strong", {}, name), " ", el("small", {}, note))];
}

/** @type {(kit: Kit, plan: Plan, reload: () => Promise<void>) => HTMLElement} */
function morePlay(kit, plan, reload) {
  const { button, el, t } = kit;
  const classic = offerContent(kit, "pair", t("modes.hiragana-katakana"), t("classicNote"));
  const free = offerContent(kit, "settings", t("freeChoice"), t("freeChoiceNote"));
  const words = offerContent(kit, "cards", t("wordDecks"), t("wordDecksNote"));
  const classes = offerContent(kit, "lesson", t("classes.title"), t("classes.titleNote"));
  const paper = offerContent(kit, "daily", t("paper.title"), t("paper.titleNote"));
  const quiet = { class: "button quiet" };
  return el(
    "section",
    { class: "more-play" },
    el("h3", {}, t("morePlay")),
    el(
      "div",
      { class: "offers" },
      button(classic, () => playClassic(kit), { class: "offer", id: "classic" }),
      button(free, kit.openStudy, { class: "offer", id: "free-choice" }),
      plan.extras.map((offer) => offerButton(kit, offer, false)),
      el("a", { class: "offer", href: "#decks" }, words),
      site.hasServer && el("a", { class: "offer", href: "#classes" }, classes),
      el("a", { class: "offer", href: "#paper" }, paper),
    ),
    el(
      "div",
      { class: "actions" },
      button(t("habit"), () => openHabit(kit, plan, reload), { ...quiet, id: "habit" }),
      button(t("bestTimes"), () => openBestTimes(kit), { ...quiet, id: "best-times" }),
      el("a", { ...quiet, href: "#learn/check" }, t("check")),
    ),
  );
}
