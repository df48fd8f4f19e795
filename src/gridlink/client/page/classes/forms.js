// The sheets in which a teacher sets homework and opens a race.

import { labelled, materialPicker } from "./material.js";
import { classesOf } from "./opening.js";
import { confirmThen, LONGEST_NAME, modeName, note, once } from "./parts.js";

/** @import { Choices, ClassView, HomeworkSummary, Material } from "../../core/classes/classes.js" */
/** @import { Show, TeachingKit } from "./kit.js" */

/** @type {(kit: TeachingKit, view: ClassView, show: Show) => Promise<void>} */
export async function openHomeworkForm(kit, view, show) {
  const { el, t } = kit;
  const { teacher } = classesOf(kit);
  const choices = await teacher.choices();
  const goal = { ...choices.goal };
  const due = el("input", {
    type: "date",
    name: "due",
    required: true,
    min: choices.today,
    value: choices.dueDay,
  });
  const title = el("input", {
    type: "text",
    name: "title",
    maxlength: LONGEST_NAME,
    placeholder: t("optional"),
  });
  const percents = labelled(choices.goals.percent, (percent) => `${percent}%`);
  const times = labelled(choices.goals.times, (count) => t("times", count));
  const more = el(
    "div",
    { class: "stack" },
    kit.choice("classes.percent", percents, goal.percent, (percent) => Object.assign(goal, { percent })),
    kit.choice("classes.running", times, goal.times, (count) => Object.assign(goal, { times: count })),
    note(kit, t("classes.goalNote")),
    kit.field(t("classes.homeworkTitle"), title),
  );
  openMaterialSheet(kit, choices, lessonAfter(choices, view, 1), {
    verb: t("classes.setHomework"),
    fields: [kit.field(t("classes.due"), due), el("details", {}, el("summary", {}, t("classes.more")), more)],
    async act(material) {
      const homework = { material, goal, dueDay: due.value, title: title.value.trim() || undefined };
      show(await teacher.setHomework(view.id, homework));
    },
  });
}

/** @type {(kit: TeachingKit, view: ClassView) => Promise<void>} */
export async function openRaceForm(kit, view) {
  const { teacher } = classesOf(kit);
  const choices = await teacher.choices();
  /** @type {("small" | "medium")[]} */
  const sizes = ["small", "medium"];
  let [size] = sizes;
  const options = labelled(sizes, (each) => kit.t(`sizes.${each}`));
  openMaterialSheet(kit, choices, lessonAfter(choices, view, 0), {
    verb: kit.t("classes.openLobby"),
    fields: [
      kit.choice("size", options, size, (chosen) => {
        size = chosen;
      }),
      view.races.some(({ isOver }) => !isOver) && note(kit, kit.t("classes.endsOpenRace")),
    ],
    async act(material) {
      await teacher.openRace(view.id, { material, size });
      kit.closeSheet();
      // A screen that is there already follows the class to its new race.
      location.hash = `classes/${view.id}/screen`;
    },
  });
}

/** @type {(kit: TeachingKit, classId: string, homework: HomeworkSummary, show: Show) => void} */
export function openHomeworkEditor(kit, classId, { id, title, dueDay, needed, total, goal }, show) {
  const { el, t } = kit;
  const { teacher } = classesOf(kit);
  const name = el("input", {
    type: "text",
    name: "title",
    required: true,
    maxlength: LONGEST_NAME,
    value: title,
  });
  const due = el("input", { type: "date", name: "due", required: true, value: dueDay });
  const outcome = kit.outcomeLine();
  const onsubmit = once(outcome, async () => {
    const changes = { title: name.value, ...(due.value !== dueDay && { dueDay: due.value }) };
    show(await teacher.changeHomework(classId, id, changes));
  });
  const remove = () =>
    confirmThen(kit, t("delete"), t("classes.deleteHomeworkNote", title), () =>
      teacher.removeHomework(classId, id).then(show),
    );
  const fields = [kit.field(t("classes.homeworkTitle"), name), kit.field(t("classes.due"), due)];
  kit.openSheet(
    t("classes.homework"),
    el(
      "form",
      { id: "homework", class: "stack", onsubmit },
      fields,
      note(kit, t("classes.goalIs", needed, total, goal.times)),
    ),
    [
      outcome,
      el("button", { class: "button primary", form: "homework" }, t("save")),
      kit.button(t("delete"), remove, { id: "delete-homework" }),
    ],
  );
}

/**
 * The lesson `steps` after the furthest that has been set, or else the first.
 * @type {(choices: Choices, view: ClassView, steps: number) => string}
 */
function lessonAfter({ units }, { homework }, steps) {
  const lessons = units.flatMap((unit) => unit.lessons);
  const areSet = lessons.map((lesson) => homework.some(({ title }) => title.includes(lesson.title)));
  const furthest = areSet.lastIndexOf(true);
  return lessons[furthest < 0 ? 0 : Math.min(furthest + steps, lessons.length - 1)].id;
}

/**
 * @param {TeachingKit} kit
 * @param {Choices} choices
 * @param {string} lesson
 * @param {{ verb: string, fields: unknown[], act: (material: Material) => Promise<void> }} how
 */
function openMaterialSheet(kit, choices, lesson, { verb, fields, act }) {
  const { el, t } = kit;
  const preview = kit.outcomeLine();
  /** @type {Material | null} */
  let material = null;
  /** @param {Material | null} chosen */
  async function choose(chosen) {
    material = chosen;
    const words = chosen
      ? classesOf(kit)
          .teacher.preview(chosen)
          .then(
            ({ cards, mode }) =>
              `${t("classes.cardCount", cards.length)} · ${modeName(kit, mode)} · ${cards.join(" ")}`,
          )
      : Promise.resolve(t("classes.chooseSome"));
    await words.catch(() => {});
    if (material === chosen) await preview.run(() => words);
  }
  const onsubmit = once(preview, async () => {
    if (!material) throw new Error(t("classes.chooseSome"));
    await act(material);
  });
  preview.classList.add("material");
  kit.openSheet(
    verb,
    el(
      "form",
      { id: "material", class: "stack", onsubmit },
      materialPicker(kit, choices, lesson, choose),
      fields,
    ),
    [preview, el("button", { class: "button primary", form: "material", id: "confirm" }, verb)],
  );
  const ticked = document.querySelector(".ticks :checked");
  ticked?.scrollIntoView({ block: "nearest" });
}
