// The progress page: mastery, confusions, practice over time, and taking it all to another device.

import { el, fill } from "../../common/dom.js";
import { field } from "../../common/fields.js";
import { deckSubjects, practiceChart } from "../../common/progress.js";
import { explain } from "../api.js";
import { button, figures, filePicker, notify, outcomeLine, panel, spoken } from "../controls.js";
import { core, listen, state, whenPlayGoesOn } from "../play/round.js";
import { copyable, exportButton } from "../share.js";
import { site } from "../site.js";
import { sentences, t } from "../texts/index.js";
import { charts, legend, presentMode, subjectMenu } from "./chart.js";
import { offerMerge, openLearners } from "./settings.js";

export async function draw(page) {
  const report = el("div", { class: "panels" });
  const heading = el("div", { class: "page-head" });
  const { deck, pairing } = state.options;
  const offer = site.content;

  async function load() {
    const decks = await deckSubjects(t, core());
    const subjects = [
      ...offer.modes.map((name) => [name, t("modes")[name]]),
      ...decks.map(({ id, name }) => [`deck:${id}`, name]),
    ];
    const show = (subject, progress) => {
      const shown = decks.find(({ id }) => subject === `deck:${id}`);
      fill(report, reportOn(subject, progress, offer, shown));
    };
    const inPlay = [`${deck}:${pairing}`, deck].find((wanted) => decks.some(({ id }) => id === wanted));
    const first = inPlay && !state.game?.task ? `deck:${inPlay}` : presentMode();
    const title = el("h2", {}, state.learner.name ? t("progressOf", state.learner.name) : t("progress"));
    fill(heading, title);
    heading.append(await subjectMenu(title, subjects, first, show));
  }

  const keeping = el(
    "div",
    { class: "panels", id: "keeping" },
    filePanel(load),
    site.hasServer && recoveryPanel(),
  );
  fill(page, heading, site.hasServer && syncLine(page), report, keeping);
  await load();
}

function syncLine(page) {
  const words = el("p", { role: "status" });
  const line = el(
    "div",
    { class: "sync" },
    words,
    button(t("syncNow"), () => core().sync(), { id: "sync" }),
  );
  function show() {
    const { status, error, unsent, refused } = state.sync;
    const cause = error ?? (refused[0] && { ...refused[0], message: refused[0].detail });
    const standing = unsent ? t("unsent", unsent) : t("syncs")[status];
    const text = cause ? sentences([standing, explain(cause)]) : standing;
    if (words.textContent !== text) words.textContent = text;
    line.dataset.status = status;
    line.classList.toggle("failed", Boolean(cause));
  }
  listen(show, page);
  show();
  return line;
}

function reportOn(subject, progress, offer, deck) {
  const total = deck?.pairs ?? offer.rows.flatMap((row) => row.kana).length;
  const chart = panel(
    t("masteryTitle"),
    legend(progress.cards, total),
    !deck && charts(offer, subject, progress, true),
  );
  chart.classList.add("wide");
  return [practicePanel(progress.practice), confusionPanel(progress, offer), chart];
}

function practicePanel(practice) {
  const { days, most, totals } = practiceChart(t, core().today(), practice);
  const bar = (kind, count) => el("span", { class: kind, style: { height: `${(100 * count) / most}%` } });
  const columns = days.map(({ date, dayOfMonth, successes, mistakes }) =>
    el(
      "li",
      { title: `${date} ${t("record", successes, mistakes)}` },
      el("span", { class: "bar" }, bar("mistakes", mistakes), bar("successes", successes)),
      el("small", { "aria-hidden": "true" }, dayOfMonth),
      spoken(`${date} ${t("record", successes, mistakes)}`),
    ),
  );
  return panel(
    t("practice"),
    figures(totals),
    el("ol", { class: "practice" }, columns),
    el("p", { class: "note" }, t("practiceNote")),
  );
}

function confusionPanel({ confusions, words }, offer) {
  const katakana = new Map(
    offer.rows.flatMap((row) => row.kana.map((kana) => [kana.hiragana, kana.katakana])),
  );
  const card = (key) =>
    words
      ? el("span", { class: "card-chip" }, `${words[key].word} · ${words[key].meaning}`)
      : el("span", { class: "card-chip kana", lang: "ja" }, `${key} ${katakana.get(key) ?? ""}`);
  const items = confusions.map(([one, other, count]) =>
    el("li", {}, card(one), "≠", card(other), el("small", {}, t("times", count))),
  );
  return panel(
    t("confusions"),
    items.length ? el("ul", { class: "mix-ups" }, items) : el("p", { class: "note" }, t("noConfusions")),
  );
}

function filePanel(reload) {
  const outcome = outcomeLine();
  const take = (file) =>
    outcome.run(async () => {
      // One byte too many is enough to have it refused.
      const bytes = await file.slice(0, site.content.limits.progressBytes + 1).arrayBuffer();
      const added = await core().importProgress(new Uint8Array(bytes));
      await reload();
      return t("imported", added.rounds, added.decks);
    });
  return panel(
    t("backup"),
    el("p", { class: "note" }, t("backupNote")),
    el(
      "div",
      { class: "actions" },
      exportButton(outcome),
      filePicker(t("import"), take),
      button(t("switchLearner"), openLearners),
    ),
    outcome,
    el("p", { class: "note" }, t(site.hasServer ? "keepingWithServer" : "keeping")),
  );
}

function recoveryPanel() {
  const outcome = outcomeLine();
  const own = el("div");
  // The code is a key, and this page may be on a projector.
  const reveal = async () => {
    fill(own, copyable(t("yourCode"), await core().recoveryCode()));
    own.querySelector("input").focus();
  };
  const input = el("input", {
    type: "text",
    name: "code",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    outcome.run(async () => {
      const { previous } = await core().recover(input.value);
      if (previous) await offerMerge(previous, () => {});
      else whenPlayGoesOn(notify(t("recovered")));
    });
  };
  return panel(
    t("recovery"),
    el("p", { class: "note" }, t("recoveryNote")),
    fill(
      own,
      button(t("showCode"), () => outcome.run(reveal), { id: "show-code" }),
    ),
    el(
      "form",
      { class: "inline-form", onsubmit },
      field(t("enterCode"), input),
      el("button", { class: "button" }, t("recover")),
    ),
    el("p", { class: "note" }, t("recoverNote")),
    outcome,
  );
}
