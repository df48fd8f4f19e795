import { el } from "../../common/dom.js";
import { field } from "../../common/fields.js";
import { language, setLanguage } from "../../common/language.js";
import { explain } from "../api.js";
import { askWhich, button, choice, closeSheet, notify, openSheet, primaryButton } from "../controls.js";
import { fileAddress } from "../files.js";
import { ruleByExample } from "../play/example.js";
import { attempt, core, state, tell } from "../play/round.js";
import { site } from "../site.js";
import { loadTexts, sentences, t } from "../texts/index.js";

const LONGEST_NAME = 40;
const LANGUAGES = [
  ["zh", el("span", { lang: "zh-Hans" }, "中文")],
  ["en", el("span", { lang: "en" }, "English")],
];

let wantedLanguage = null;

/** The player may have closed a sheet, or opened another, while its work was awaited. */
function isStillShown(fieldName) {
  return document.querySelector(`dialog[open] [name=${fieldName}]`) !== null;
}

export function openSettings(redraw) {
  async function chooseLanguage(code) {
    wantedLanguage = code;
    const hasFailed = await loadTexts(code).catch(() => true);
    if (code !== wantedLanguage) return;
    const wasShown = isStillShown("language");
    if (wasShown) closeSheet();
    if (hasFailed) return notify(t("errors").cannot_load);
    setLanguage(code);
    redraw();
    // A sheet gives the focus back to whatever had it.
    document.getElementById("settings").focus();
    if (!wasShown) return;
    openSettings(redraw);
    document.querySelector("[name=language]:checked").focus();
  }

  const chooseTheme = (detail) => dispatchEvent(new CustomEvent("theme", { detail }));
  const chooseSpelling = (romanisation) => attempt((game) => game.changeOptions({ romanisation }));
  const spelling = state.options?.romanisation;
  openSheet(t("settings"), [
    choice("language", LANGUAGES, language(), chooseLanguage),
    choice("theme", Object.entries(t("themes")), document.documentElement.dataset.themeChoice, chooseTheme),
    choice("romanisation", Object.entries(t("romanisations")), spelling, chooseSpelling),
    state.learner && button(t("switchLearner"), openLearners, { id: "learners" }),
    el("h3", {}, t("howToPlay")),
    ruleByExample(),
    el("p", { class: "note" }, t("keys")),
    site.hasServer && el("p", {}, el("a", { href: "/lab" }, t("lab"))),
    el(
      "p",
      { class: "note" },
      t("credits"),
      " ",
      el("a", { href: fileAddress("licences.txt"), target: "_blank" }, t("licences")),
    ),
  ]);
}

export function learnerName(learner, learners) {
  return learner.name || t("unnamed", learners.findIndex(({ id }) => id === learner.id) + 1);
}

/** Everyone who plays on this device. */
export async function openLearners(complaint) {
  const learners = await core().learners();
  const present = learners.find((learner) => learner.current);
  const items = learners.map((learner) => {
    const name = learnerName(learner, learners);
    const warnings = site.hasServer
      ? [
          t("removeNoteWithServer"),
          learner.hasClasses && t("classes.lostWithLearner"),
          learner.unsent && t("unsentLost", learner.unsent),
        ]
      : [t("removeNote")];
    const confirmRemoval = () =>
      askWhich(name, sentences(warnings), [
        [t("remove"), () => changeLearners((game) => game.removeLearner(learner.id))],
        [t("cancel"), openLearners],
      ]);
    const switchTo = () => changeLearners((game) => game.switchLearner(learner.id), closeSheet);
    return el(
      "li",
      { "aria-current": String(learner.current) },
      el("div", {}, el("strong", {}, name), el("small", {}, t("holdings", learner.rounds, learner.decks))),
      el(
        "div",
        { class: "actions" },
        learner.current
          ? el("span", { class: "tag" }, t("playingNow"))
          : [
              primaryButton(t("switchTo"), switchTo),
              button(t("merge"), () => offerMerge(learner, openLearners)),
            ],
        button(t("remove"), confirmRemoval),
      ),
    );
  });
  const refresh = () => isStillShown("yourName") && openLearners();
  const rename = (name) => changeLearners((game) => game.nameLearner(present.id, name), refresh);
  const welcome = () => {
    closeSheet();
    // The board would deal a newcomer free play, and not the course.
    if (document.body.dataset.showing === "play") location.hash = "learn";
  };
  const add = (name) => changeLearners((game) => game.addLearner(name), welcome);
  openSheet(t("learners"), [
    typeof complaint === "string" && el("p", { class: "outcome failed", role: "alert" }, complaint),
    el("p", { class: "note" }, t("learnersNote")),
    el("ul", { class: "shelf" }, items),
    nameForm("yourName", present.name, "save", rename),
    nameForm("newLearner", "", "add", add),
  ]);
}

/** Asks whether another learner's history should join the present one's. */
export async function offerMerge(other, after) {
  const learners = await core().learners();
  const present = learners.find((learner) => learner.current);
  const names = [other, present].map((learner) => learnerName(learner, learners));
  const merge = (game) => game.mergeLearner(other.id).then(() => tell("received"));
  askWhich(t("mergeTitle"), t("mergeNote", ...names, t("holdings", other.rounds, other.decks)), [
    [t("keepApart"), after, { id: "keep-apart" }],
    [t("merge"), () => changeLearners(merge, after), { id: "merge" }],
  ]);
}

function changeLearners(change, after = openLearners) {
  return attempt((game) =>
    change(game).then(
      () => after(),
      (error) => openLearners(explain(error)),
    ),
  );
}

function nameForm(label, value, action, submit) {
  const input = el("input", { type: "text", name: label, value, required: true, maxlength: LONGEST_NAME });
  const onsubmit = (event) => {
    event.preventDefault();
    submit(input.value.trim());
  };
  const submitButton = el("button", { class: "button" }, t(action));
  return el("form", { class: "inline-form", onsubmit }, field(t(label), input), submitButton);
}
