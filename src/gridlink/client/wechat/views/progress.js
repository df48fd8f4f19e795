// Mastery, confusions, practice over time, and taking it all to another device.

import { deckSubjects, practiceChart } from "../../common/progress.js";
import { explained } from "../../common/round-words.js";
import { fileForChat, fileFromChat } from "../device/chat.js";
import { settings } from "../device/package.js";
import { t } from "../texts.js";
import { charts, legend, subjectMenu } from "./chart.js";
import * as ui from "./parts.js";
import { offerMerge, openLearners } from "./settings.js";

/** @import { Progress } from "../../core/game.js" */
/** @import { Data, Screen, Shell } from "../shell.js" */

const PROGRESS_FILE = "gridlink-progress.json";
const KANA = settings.content.rows.flatMap((row) => row.kana);

/** @type {Screen} */
export async function progress(shell) {
  const { game } = shell;
  const decks = await deckSubjects(t, game);
  const [subject, menu] = subjectMenu(
    shell,
    decks.map(({ id, name }) => [`deck:${id}`, name]),
  );
  const [report, deck] = [await game.progress(subject), decks.find(({ id }) => subject === `deck:${id}`)];
  const { name } = game.state.learner;
  const title = ui.line("el-h2", name ? t("progressOf", name) : t("progress"));
  const sections = [
    ui.stack(title, menu, settings.server && syncLine(shell)),
    practicePanel(game.today(), report.practice),
    confusionPanel(report),
    filePanel(shell),
    settings.server && recoveryPanel(shell),
    ui.panel(
      t("masteryTitle"),
      legend(report.cards, deck?.pairs ?? KANA.length),
      !deck && charts(shell, subject, report.cards, true),
    ),
  ];
  return { sections: sections.filter(Boolean) };
}

/** @param {Shell} shell */
function syncLine(shell) {
  const { status, error, unsent, refused } = shell.game.state.sync;
  const cause = error ?? (refused[0] && { ...refused[0], message: refused[0].detail });
  const standing = unsent ? t("unsent", unsent) : t(`syncs.${status}`);
  const sync = shell.on("sync", () => shell.game.sync());
  return [
    ui.line(cause ? "note failed" : "note", standing, cause && explained(t, cause)),
    ui.buttons([ui.button(sync, t("syncNow"))]),
  ];
}

/** @type {(today: string, practice: Progress["practice"]) => Data} */
function practicePanel(today, practice) {
  const { days, most, totals } = practiceChart(t, today, practice);
  return ui.panel(
    t("practice"),
    ui.figures(...totals),
    { type: "bars", days, most },
    ui.note(t("practiceNote")),
  );
}

/** @param {Progress} report */
function confusionPanel({ confusions, words }) {
  /** @param {string} key */
  const card = (key) =>
    words
      ? ui.styled("card-chip", `${words[key].word} · ${words[key].meaning}`)
      : ui.styled("card-chip kana", `${key} ${KANA.find((kana) => kana.hiragana === key)?.katakana ?? ""}`);
  const items = confusions.map(([one, other, count]) =>
    ui.line("", card(one), "≠", card(other), ui.styled("note", t("times", count))),
  );
  return ui.panel(t("confusions"), items.length ? items : ui.note(t("noConfusions")));
}

/** @param {Shell} shell */
export function exportButton(shell) {
  const action = shell.on("export", async () => {
    const send = fileForChat(PROGRESS_FILE, await shell.game.exportProgress());
    shell.on("send-file", async () => {
      if (!(await send())) return;
      shell.open(null);
      shell.notify(t("fileSent"));
    });
    const foot = [ui.button("send-file", t("sendFile"), "primary")];
    shell.open(() => ({ title: t("export"), blocks: [ui.note(t("sendFileNote"))], foot }));
  });
  return ui.button(action, t("export"));
}

/** @param {Shell} shell */
function filePanel(shell) {
  shell.on("import", async () => {
    const bytes = await fileFromChat(settings.content.limits.progressBytes);
    const added = bytes && (await shell.game.importProgress(bytes));
    if (added) shell.notify(t("imported", added.rounds, added.decks));
  });
  shell.on("learners", () => openLearners(shell));

  return ui.panel(
    t("backup"),
    ui.note(t("backupNote")),
    ui.buttons([
      exportButton(shell),
      ui.button("import", t("import")),
      ui.button("learners", t("switchLearner")),
    ]),
    ui.note(t(settings.server ? "keepingWithServer" : "keeping")),
  );
}

/** @param {Shell} shell */
function recoveryPanel(shell) {
  const { game, chosen } = shell;
  shell.on("show-code", async () => {
    const blocks = [{ type: "selectable", kind: "code", text: await game.recoveryCode() }];
    shell.open(() => ({ title: t("yourCode"), blocks: [...blocks, ui.note(t("copyByHand"))] }));
  });
  /** @param {string} code */
  async function recover(code) {
    const { previous } = await game.recover(code);
    chosen.recoveries = (chosen.recoveries ?? 0) + 1;
    if (previous) await offerMerge(shell, previous);
    else shell.notify(t("recovered"));
  }
  return ui.panel(
    t("recovery"),
    ui.note(t("recoveryNote")),
    ui.buttons([ui.button("show-code", t("showCode"))]),
    { ...ui.form(shell, "enterCode", "recover", recover), key: chosen.recoveries ?? 0 },
    ui.note(t("recoverNote")),
  );
}
