// A teacher's page for one class: its tabs, and on the first of them the invite, the homework and the races.

import { openHomeworkEditor, openHomeworkForm, openRaceForm } from "./forms.js";
import { classesOf, repeatWhileShown } from "./opening.js";
import { confirmThen, dayName, inviteCard, linkButton, modeName, named, note, slot } from "./parts.js";
import { countsOf, drawReport } from "./report.js";
import { openRecoveryCode, roster } from "./roster.js";

/** @import { ClassView, HomeworkSummary } from "../../core/classes/classes.js" */
/** @import { Show, TeachingKit } from "./kit.js" */

const TABS = ["overview", "report", "pupils"];
const SECONDS_BETWEEN_LOOKS = 4;

/** @type {(kit: TeachingKit, page: HTMLElement, classId: string, part?: string, id?: string) => Promise<void>} */
export async function drawClass(kit, page, classId, part = "", id = undefined) {
  const { el, t } = kit;
  const { teacher } = classesOf(kit);
  const tab = TABS.includes(part) ? part : TABS[0];
  const [title, body] = [el("h2"), slot(kit, { class: "stack" })];
  const tabs = TABS.map((name) =>
    el(
      "a",
      { href: `#classes/${classId}/${name}`, "aria-current": name === tab && "page" },
      t(`classes.${name}`),
    ),
  );
  let changes = 0;
  /** @type {Show} */
  function draw(view) {
    kit.fill(title, named(kit, view.name));
    body.show(view, () => (tab === "pupils" ? roster : overview)(kit, view, show));
  }
  /**
   * After a change of the teacher's own. The sheet goes first, to give the focus back.
   * @type {Show}
   */
  function show(view) {
    changes++;
    kit.closeSheet();
    draw(view);
  }
  async function look() {
    const [before, view] = [changes, await teacher.view(classId)];
    if (before === changes && !document.querySelector("dialog")) draw(view);
  }
  const all = linkButton(kit, t("classes.all"), "#classes", "quiet");
  try {
    if (tab === "report") kit.fill(title, named(kit, await drawReport(kit, body, classId, id)));
    else draw(await teacher.view(classId));
  } catch (/** @type {any} */ error) {
    // Back can lead to the report of homework that has since been deleted.
    if (error.code === "no_such_homework") return location.replace(`#classes/${classId}/report`);
    if (error.code !== "no_such_class") throw error;
    return void kit.fill(
      page,
      el("h2", {}, t("classes.notYours")),
      note(kit, t("classes.notYoursNote")),
      all,
    );
  }
  kit.fill(page, el("div", { class: "page-head" }, title, all), el("div", { class: "tabs" }, tabs), body);
  if (tab !== "report") repeatWhileShown(page, SECONDS_BETWEEN_LOOKS, look);
  if (part === "new" && page.isConnected) {
    history.replaceState(null, "", `#classes/${classId}`);
    await openRecoveryCode(kit);
  }
}

/** @type {(kit: TeachingKit, view: ClassView, show: Show) => HTMLElement} */
function overview(kit, view, show) {
  const { el, t } = kit;
  const { invite, isOpen, pupils, homework, races } = view;
  const outcome = kit.outcomeLine();
  /** @param {typeof openHomeworkForm} open */
  const opener = (open) => () => outcome.run(async () => void (await open(kit, view, show)));
  const project = () => {
    kit.openSheet(named(kit, view.name), inviteCard(kit, invite, "classes.scan"));
    document.querySelector("dialog")?.classList.add("projected");
  };
  const inviting = kit.panel(
    t("classes.invite"),
    el("p", { id: "joined" }, t("classes.joinedCount", pupils.length)),
    !isOpen && el("p", { class: "news" }, t("classes.isClosed")),
    inviteCard(kit, invite, "classes.scan"),
    kit.copyable(t("link"), invite.link),
    kit.button(t("classes.project"), project, { id: "project" }),
  );
  const setting = kit.panel(
    t("classes.homework"),
    kit.primaryButton(t("classes.setHomework"), opener(openHomeworkForm), { id: "set-homework" }),
    outcome,
    homework.length > 0 &&
      el(
        "ul",
        { class: "shelf" },
        homework.map((each) => homeworkLine(kit, view.id, each, show)),
      ),
  );
  const racing = kit.panel(
    t("classes.liveRace"),
    races.length === 0 && note(kit, t("classes.raceNote")),
    kit.button(t("classes.newRace"), opener(openRaceForm), { id: "new-race" }),
    races.length > 0 &&
      el(
        "ul",
        { class: "shelf" },
        races.map((race) => raceLine(kit, view.id, race, show)),
      ),
  );
  const paper = linkButton(kit, t("paper.title"), "#paper");
  return el(
    "div",
    { class: "panels uneven" },
    el("div", { class: "stack" }, setting, racing, paper),
    inviting,
  );
}

/** @type {(kit: TeachingKit, classId: string, homework: HomeworkSummary, show: Show) => HTMLElement} */
function homeworkLine(kit, classId, homework, show) {
  const { el, t } = kit;
  const { id, title, mode, dueDay } = homework;
  const details = `${modeName(kit, mode)} · ${t("classes.dueOn", dayName(kit, dueDay))}`;
  return el(
    "li",
    {},
    el("div", {}, el("strong", {}, named(kit, title)), el("small", {}, details), countsOf(kit, homework)),
    el(
      "div",
      { class: "actions" },
      linkButton(kit, t("classes.report"), `#classes/${classId}/report/${id}`),
      kit.button(t("edit"), () => openHomeworkEditor(kit, classId, homework, show)),
    ),
  );
}

/** @type {(kit: TeachingKit, classId: string, race: ClassView["races"][number], show: Show) => HTMLElement} */
function raceLine(kit, classId, { id, title, opened, isOver, racers }, show) {
  const { el, t } = kit;
  const remove = () =>
    confirmThen(kit, t("delete"), t("classes.deleteRaceNote"), () =>
      classesOf(kit).teacher.removeRace(classId, id).then(show),
    );
  const details = `${dayName(kit, opened)} · ${t("classes.pupilCount", racers)}`;
  const address = `#classes/${classId}/screen/${id}`;
  return el(
    "li",
    {},
    el("div", {}, el("strong", {}, named(kit, title)), el("small", {}, details)),
    el(
      "div",
      { class: "actions" },
      linkButton(kit, t(isOver ? "classes.results" : "classes.toRace"), address, isOver ? "" : "primary"),
      kit.button(t("delete"), remove),
    ),
  );
}
