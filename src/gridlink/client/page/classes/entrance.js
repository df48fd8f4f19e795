// Where a class is joined, left, made or returned to.

import { followInvitation, openWhatIsSeen } from "./joining.js";
import { classesOf } from "./opening.js";
import { confirmThen, LONGEST_NAME, lineForm, linkButton, named, note } from "./parts.js";

/** @import { Membership } from "../../core/classes/classes.js" */
/** @import { TeachingKit } from "./kit.js" */

const CODE = { autocapitalize: "characters", spellcheck: "false" };

/**
 * @param {TeachingKit} kit
 * @param {HTMLElement} page
 * @param {string} [token] of a class's link
 */
export async function drawEntrance(kit, page, token) {
  const { el, t } = kit;
  const outcome = kit.outcomeLine();
  if (token) {
    await outcome.run(async () => void (await followInvitation(kit, page, token)));
    if (!outcome.textContent) return;
  }
  const { classes } = await classesOf(kit).pupil.home();
  const redraw = () => drawEntrance(kit, page).then(() => page.focus());
  const joining = lineForm(
    kit,
    {
      label: t("classes.code"),
      verb: t("classes.findClass"),
      isChief: true,
      input: { name: "class-code", ...CODE },
    },
    (code) => followInvitation(kit, page, code),
  );
  const joined = classes.map((membership) => membershipLine(kit, membership, redraw));
  kit.fill(
    page,
    el("h2", {}, t("classes.title")),
    outcome,
    el(
      "div",
      { class: "panels uneven" },
      kit.panel(
        t("classes.joinOne"),
        note(kit, t("classes.joinNote")),
        joining,
        joined.length > 0 && el("ul", { class: "shelf" }, joined),
      ),
      teaching(kit),
    ),
  );
}

/** @type {(kit: TeachingKit, membership: Membership, redraw: () => Promise<void>) => HTMLElement} */
function membershipLine(kit, { id, name, pupilName }, redraw) {
  const { el, t } = kit;
  const leave = () =>
    confirmThen(kit, t("classes.leave"), t("classes.leaveNote", name), () =>
      classesOf(kit).pupil.leave(id).then(redraw),
    );
  return el(
    "li",
    {},
    el("div", {}, el("strong", {}, named(kit, name)), el("small", {}, t("classes.knownAs", pupilName))),
    el(
      "div",
      { class: "actions" },
      linkButton(kit, t("classes.race"), `#classes/${id}/race`),
      kit.button(t("classes.seenTitle"), () => openWhatIsSeen(kit)),
      kit.button(t("classes.leave"), leave),
    ),
  );
}

/** @param {TeachingKit} kit */
function teaching(kit) {
  const { el, t } = kit;
  const { teacher } = classesOf(kit);
  const [list, outcome] = [el("div", { class: "steps" }), kit.outcomeLine()];
  outcome.run(async () => {
    const links = (await teacher.classes()).map(({ id, name, pupils }) =>
      el(
        "a",
        { class: "offer", href: `#classes/${id}` },
        kit.icon("lesson"),
        el("span", {}, el("strong", {}, named(kit, name)), el("small", {}, t("classes.pupilCount", pupils))),
      ),
    );
    kit.fill(list, links);
    return undefined;
  });
  const input = { name: "class-name", maxlength: LONGEST_NAME };
  const making = lineForm(
    kit,
    { label: t("classes.newName"), verb: t("classes.make"), input },
    async (name) => {
      location.hash = `classes/${(await teacher.create(name)).id}/new`;
    },
  );
  const recovery = { label: t("recovery"), verb: t("recover"), input: { name: "recovery", ...CODE } };
  const returning = lineForm(kit, recovery, async (code) => {
    const { previous } = await kit.core().recover(code);
    if (previous) await kit.offerMerge(previous, () => {});
  });
  return kit.panel(
    t("classes.teachOne"),
    note(kit, t("classes.teachNote")),
    list,
    outcome,
    making,
    el("details", {}, el("summary", {}, t("classes.comeBack")), returning),
  );
}
