// A class's pupils, and its own settings.

import { classesOf } from "./opening.js";
import { confirmThen, dayName, inviteCard, LONGEST_NAME, lineForm, named, note, once } from "./parts.js";

/** @import { ClassView } from "../../core/classes/classes.js" */
/** @import { Show, TeachingKit } from "./kit.js" */

/** @type {(kit: TeachingKit, view: ClassView, show: Show) => HTMLElement} */
export function roster(kit, view, show) {
  const { el, t } = kit;
  const lines = view.pupils.map((pupil) =>
    el(
      "li",
      {},
      el(
        "div",
        {},
        el("strong", {}, named(kit, pupil.name)),
        el("small", {}, history(kit, pupil)),
        pupil.hasNamesake && el("small", { class: "failed" }, t("classes.namesake")),
      ),
      kit.button([t("edit"), kit.spoken(pupil.name)], () => openPupil(kit, view, pupil, show)),
    ),
  );
  const list = lines.length ? el("ul", { class: "shelf roster" }, lines) : note(kit, t("classes.noPupils"));
  const pupils = kit.panel(t("classes.pupilCount", lines.length), list);
  return el("div", { class: "panels uneven" }, pupils, settings(kit, view, show));
}

/** @param {TeachingKit} kit */
export async function openRecoveryCode(kit) {
  const { t } = kit;
  kit.openSheet(
    t("classes.keepCode"),
    [
      kit.el("p", {}, t("classes.keepCodeNote")),
      kit.copyable(t("recovery"), await kit.core().recoveryCode()),
    ],
    kit.primaryButton(t("classes.kept"), kit.closeSheet, { id: "kept" }),
  );
}

/** @type {(kit: TeachingKit, pupil: ClassView["pupils"][number]) => string} */
function history(kit, { joined, lastWork }) {
  const work = lastWork ? kit.t("classes.lastWork", dayName(kit, lastWork)) : kit.t("classes.noWork");
  return `${kit.t("classes.joinedOn", dayName(kit, joined))} · ${work}`;
}

/** @type {(kit: TeachingKit, label: string, name: string, rename: (name: string) => Promise<void>) => unknown} */
function renaming(kit, label, name, rename) {
  const input = { name: "name", value: name, maxlength: LONGEST_NAME };
  return lineForm(kit, { label, verb: kit.t("rename"), input }, rename);
}

/** @type {(kit: TeachingKit, view: ClassView, pupil: ClassView["pupils"][number], show: Show) => void} */
function openPupil(kit, view, pupil, show) {
  const { el, t } = kit;
  const { teacher } = classesOf(kit);
  const outcome = kit.outcomeLine();
  async function letBack() {
    const invite = await teacher.letBack(view.id, pupil.id);
    kit.openSheet(named(kit, pupil.name), [
      el("p", {}, t("classes.letBackNote", dayName(kit, invite.expires))),
      inviteCard(kit, invite, "classes.scan"),
      kit.copyable(t("link"), invite.link),
    ]);
  }
  const remove = () =>
    confirmThen(kit, t("remove"), t("classes.removePupilNote", pupil.name), () =>
      teacher.removePupil(view.id, pupil.id).then(show),
    );
  const others = view.pupils.filter(({ id }) => id !== pupil.id);
  let into = others.find(({ name }) => name === pupil.name) ?? others[0];
  const merge = () =>
    confirmThen(kit, t("merge"), t("classes.mergeNote", pupil.name, into.name), () =>
      teacher.mergePupils(view.id, pupil.id, into.id).then(show),
    );
  /** @type {[string, string][]} */
  const options = others.map((other) => [other.id, `${other.name} (${history(kit, other)})`]);
  /** @param {string} id */
  const choose = (id) => {
    into = others.find((other) => other.id === id) ?? into;
  };
  kit.openSheet(named(kit, pupil.name), [
    renaming(kit, t("classes.pupilName"), pupil.name, (name) =>
      teacher.renamePupil(view.id, pupil.id, name).then(show),
    ),
    into &&
      el(
        "div",
        { class: "inline-form" },
        kit.menu("classes.mergeInto", options, into.id, choose),
        kit.button(t("merge"), merge, { id: "merge" }),
      ),
    kit.button(t("classes.letBack"), once(outcome, letBack), { id: "let-back" }),
    kit.button(t("classes.removePupil"), remove, { id: "remove-pupil" }),
    outcome,
  ]);
}

/** @type {(kit: TeachingKit, view: ClassView, show: Show) => HTMLElement} */
function settings(kit, { id, name, isOpen }, show) {
  const { button, t } = kit;
  const { teacher } = classesOf(kit);
  const outcome = kit.outcomeLine();
  /** @param {Parameters<typeof teacher.change>[1]} changes */
  const change = (changes) => teacher.change(id, changes).then(show);
  const rename = () =>
    kit.openSheet(
      t("classes.renameClass"),
      renaming(kit, t("deckName"), name, (text) => change({ name: text })),
    );
  const toggle = once(outcome, () => change({ isOpen: !isOpen }));
  const renew = () =>
    confirmThen(kit, t("classes.newCode"), t("classes.newCodeNote"), () => change({ newCode: true }));
  const remove = () =>
    confirmThen(kit, t("classes.deleteClass"), t("classes.deleteClassNote", name), async () => {
      await teacher.remove(id);
      location.replace("#classes");
    });
  return kit.panel(
    t("settings"),
    note(kit, t(isOpen ? "classes.isOpen" : "classes.isClosed")),
    button(t(isOpen ? "classes.closeJoining" : "classes.openJoining"), toggle, { id: "joining" }),
    button(t("classes.newCode"), renew, { id: "new-code" }),
    button(t("classes.renameClass"), rename),
    button(t("recovery"), () => openRecoveryCode(kit)),
    button(t("classes.deleteClass"), remove, { id: "delete-class", class: "button failed" }),
    outcome,
  );
}
