// The 五十音 chart: each kana's sound, its strokes, and how well it is known.

import { MASTERY_MARKS, masteryCounts } from "../../common/progress.js";
import { settings } from "../device/package.js";
import { t } from "../texts.js";
import { kanaCard } from "./cards.js";
import * as ui from "./parts.js";

/** @import { Kana, Progress } from "../../core/game.js" */
/** @import { Data, Screen, Sheet, Shell } from "../shell.js" */

const { content } = settings;

/** @type {Screen} */
export async function chart(shell) {
  const [mode, menu] = subjectMenu(shell, []);
  const { cards } = await shell.game.progress(mode);
  const head = [ui.line("el-h2", t("chartTitle")), menu, ui.note(t("chartNote")), legend()];
  return { sections: [ui.stack(head, charts(shell, mode, cards, false))] };
}

/**
 * The chosen subject, at first that of the latest round, and the menu that chooses it.
 * @type {(shell: Shell, others: [string, string][]) => [string, Data]}
 */
export function subjectMenu(shell, others) {
  const { game, options } = shell.game.state;
  /** @type {[string, string][]} */
  const subjects = content.modes.map((mode) => [mode, t(`modes.${mode}`)]);
  subjects.push(...others);
  const wanted = [shell.chosen.subject, game?.subject, options.mode];
  const subject = wanted.find((name) => subjects.some(([offered]) => offered === name));
  return [subject, ui.menu(shell, "masteryIn", subjects, subject, (next) => (shell.chosen.subject = next))];
}

/**
 * With `cards`, each level is followed by how many of `total` are at it.
 * @type {(cards?: Progress["cards"], total?: number) => Data}
 */
export function legend(cards, total = 0) {
  const counts = cards && masteryCounts(cards, total);
  const items = Object.entries(MASTERY_MARKS).map(([level, mark]) =>
    ui.styled(
      `el-li is-mastery mastery-${level}`,
      `${mark} ${t(`mastery.${level}`)} ${counts?.[level] ?? ""}`,
    ),
  );
  return ui.line("legend", items);
}

/** @type {(shell: Shell, mode: string, cards: Progress["cards"], isCompact: boolean) => Data[]} */
export function charts(shell, mode, cards, isCompact) {
  const script = mode.includes("hiragana") ? "hiragana" : "katakana";
  /** @param {Kana} kana */
  function cell(kana) {
    const memory = cards[kana.hiragana];
    const level = memory?.mastery ?? "new";
    const action = shell.on(`kana:${kana.id}`, () => {
      shell.open(() => kanaSheet(shell, kana, memory));
      shell.say({ clip: kana.id });
    });
    return {
      action,
      level,
      mark: MASTERY_MARKS[level],
      text: isCompact ? kana[script] : `${kana.hiragana} ${kana.katakana}`,
      romaji: isCompact ? "" : kana.romaji[shell.game.state.options.romanisation],
      column: 1 + (kana.hiragana.length > 1 ? kana.column / 2 : kana.column),
    };
  }
  return [...new Set(content.rows.map((row) => row.group))].map((group) => ({
    type: "chart",
    kind: `group-${group} ${isCompact ? "compact" : ""}`,
    title: t(`groups.${group}`),
    rows: content.rows.filter((row) => row.group === group).map((row) => row.kana.map(cell)),
  }));
}

/** @type {(shell: Shell, kana: Kana, memory?: Progress["cards"][string]) => Promise<Sheet>} */
async function kanaSheet(shell, kana, memory) {
  const blocks = [];
  for (const script of /** @type {const} */ (["hiragana", "katakana"])) {
    blocks.push(...(await kanaCard(shell, await shell.game.kanaCard(kana.hiragana, script))));
  }
  const record = memory && t("record", memory.successes, memory.mistakes);
  blocks.push(
    ui.line("", ui.styled("el-strong", t(`mastery.${memory?.mastery ?? "new"}`)), record),
    ui.line("braille-note", t("braille"), ui.facePiece({ text: kana.braille, script: "braille" })),
  );
  return { title: `${kana.hiragana} ${kana.katakana}`, blocks };
}
