// A pupil's homework, on the first screen and after a round.

import { homeworkStanding } from "../../common/homework-words.js";
import { meter } from "../course/parts.js";
import { classesOf, onNews, repeatWhileShown } from "./opening.js";
import { linkButton, modeName, named, note, slot } from "./parts.js";

/** @import { Home, HomeworkView } from "../../core/classes/classes.js" */
/** @import { Kit } from "../kit.js" */

const SECONDS_BETWEEN_LOOKS = 15;
const FINISHED_SHOWN = 2;

/**
 * It keeps itself up to date while `page` is shown, and is empty for a learner with no class.
 * @type {(kit: Kit, page: HTMLElement) => Promise<HTMLElement>}
 */
export async function classPanel(kit, page) {
  const game = kit.core();
  const panel = slot(kit, { class: "class-home" });
  const isWanted = () => game.state.hasClasses || panel.hasChildNodes();
  async function load() {
    if (!isWanted()) return;
    const home = await classesOf(kit).pupil.home();
    panel.show(home, () => homePanel(kit, home, load));
  }
  onNews(kit, page, load);
  repeatWhileShown(page, SECONDS_BETWEEN_LOOKS, async () => isWanted() && game.sync());
  await load();
  if (isWanted()) game.sync();
  return panel;
}

/** @type {(kit: Kit, home: Home, reload: () => Promise<void>) => unknown} */
function homePanel(kit, { classes, homework, gone, teaches }, reload) {
  const { el, icon, t } = kit;
  const open = homework.filter(({ status }) => status !== "finished");
  const finished = homework
    .filter(({ status }) => status === "finished")
    .filter(({ unsent }, place) => unsent || place < FINISHED_SHOWN);
  /** @type {(address: string, style: string, picture: string, title: string, detail: unknown) => HTMLElement} */
  const offer = (address, style, picture, title, detail) =>
    el(
      "a",
      { class: style, href: address },
      icon(picture),
      el("span", {}, el("strong", {}, title), " ", el("small", {}, detail)),
    );
  const races = classes
    .filter(({ hasRace }) => hasRace)
    .map(({ id, name }) => offer(`#classes/${id}/race`, "offer primary", "flame", t("classes.raceOn"), name));
  const dismiss = () => classesOf(kit).pupil.dismiss().then(reload);
  const title = classes.length === 1 ? named(kit, classes[0].name) : t("classes.homework");
  const lines = [...open, ...finished].map((each, place) =>
    el("li", {}, homeworkButton(kit, each, !place && open.length > 0 && !races.length, classes.length > 1)),
  );
  return [
    gone.length > 0 &&
      el(
        "p",
        { class: "news" },
        t("classes.gone", gone.join(t("listGap"))),
        " ",
        kit.button(t("close"), dismiss),
      ),
    classes.length > 0 &&
      el(
        "section",
        { class: "panel" },
        el("h2", {}, title),
        races,
        lines.length ? el("ul", { class: "steps" }, lines) : note(kit, t("classes.noHomework")),
      ),
    teaches > 0 && offer("#classes", "offer", "lesson", t("classes.yours"), t("classes.yoursNote", teaches)),
  ];
}

/** @type {(kit: Kit, homework: HomeworkView, isNext: boolean, namesClass: boolean) => HTMLElement} */
function homeworkButton(kit, homework, isNext, namesClass) {
  const { el } = kit;
  const { title, className, mode, status, progress, task } = homework;
  const details = [namesClass && className, modeName(kit, mode), homeworkStanding(kit.t, homework)].filter(
    Boolean,
  );
  const content = el(
    "span",
    {},
    el("strong", {}, kit.t("classes.homeworkNamed"), named(kit, title)),
    " ",
    el("small", {}, details.join(" · ")),
    status === "begun" && meter(kit, progress, kit.t("progress")),
  );
  return kit.button(
    [kit.icon(status === "finished" ? "done" : "lesson"), content],
    () => kit.startTask(task),
    {
      class: isNext ? "offer homework primary" : "offer homework",
      "data-status": status,
    },
  );
}

/**
 * For the win screen of a round of homework: how it stands, and the way on.
 * @param {Kit} kit
 * @param {string} id
 */
export function homeworkResult(kit, id) {
  const { el, t } = kit;
  const news = slot(kit, { class: "news homework-news", role: "status" });
  const find = async () => (await classesOf(kit).pupil.home()).homework.find((each) => each.id === id);
  async function goOn() {
    const homework = await find();
    if (homework && homework.status !== "finished") kit.startTask(homework.task);
    else location.hash = "learn";
  }
  const next = kit.primaryButton(t("oneMore"), goOn, { id: "next-round" });
  const home = linkButton(kit, kit.icon("home"), "#learn");
  async function load() {
    const homework = await find();
    news.show(homework ?? null, () => {
      const isOver = !homework || homework.status === "finished";
      news.classList.toggle("opened", homework?.status === "finished");
      next.textContent = t(isOver ? "classes.backHome" : "oneMore");
      home.hidden = isOver;
      if (!homework) return t("classes.withdrawn");
      if (isOver) return [kit.icon("done"), homeworkStanding(kit.t, homework)];
      const { progress, needed, goal } = homework;
      const words = t("classes.homeworkAt", Math.floor(100 * progress));
      return [
        el("strong", {}, words),
        meter(kit, progress, words),
        t("classes.goalIs", needed, homework.total, goal.times),
      ];
    });
  }
  // It is on the page by then, and a sync may have ended meanwhile.
  load().then(() => {
    onNews(kit, news, load);
    return load();
  });
  return { news, onward: [next, kit.setAttributes(home, { "aria-label": t("today"), title: t("today") })] };
}
