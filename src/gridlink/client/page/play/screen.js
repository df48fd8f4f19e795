// The play screen: puts the board and its controls together, and redraws them when the round changes.

import { el, fill, setAttributes } from "../../common/dom.js";
import { preference, setPreference } from "../../common/preferences.js";
import { clockText, hasTeaching, titleOf } from "../../common/round-words.js";
import { explain, pause } from "../api.js";
import {
  absorbSecondTap,
  button,
  iconButton,
  notify,
  rescueFocus,
  showKeeping,
  spoken,
  withScreens,
} from "../controls.js";
import { teachingScreen } from "../course/teaching.js";
import { kit } from "../faces.js";
import { icon } from "../icons.js";
import { say, sayUnasked } from "../sound.js";
import { t } from "../texts/index.js";
import { introduction } from "../words/lesson.js";
import { watchVoices } from "../words/speech.js";
import { drawAside } from "./aside.js";
import { BoardView } from "./board.js";
import { ruleByExample } from "./example.js";
import { answersTo, messageFor } from "./messages.js";
import * as round from "./round.js";
import { everySecond } from "./timer.js";

const STEP_MILLISECONDS = 800;
const SLOW_CARDS_MILLISECONDS = 2000;
const SECONDS_BETWEEN_SAVES = 5;
const NO_MARKS = { selected: null, hinted: [] };
const { attempt, state } = round;

const byId = (id) => document.getElementById(id);
const stageWatcher = new ResizeObserver(resize);
let board = null;
let introduced = null; // the round whose new words or kana have been met
let summedUp = null; // the board whose result has been asked for
let teaching = null; // the cards that cover the board
let demonstration = null; // a position, while the solution is being shown

const TOOLS = {
  hint: () => attempt((game) => game.hint()),
  undo: () => round.change("undo"),
  shuffle: () => round.change("shuffle"),
  watch: watchSolution,
  clear: letGo,
  deal: nextRound,
};
const SHORTCUTS = { h: TOOLS.hint, u: TOOLS.undo, escape: letGo };
const TRAIL_TOOLS = [TOOLS.hint, letGo];

export function drawPlay() {
  const tools = Object.keys(TOOLS).map((name) =>
    button([icon(name), el("span", {}, t(name))], () => useTool(TOOLS[name]), { id: name, class: "tool" }),
  );
  fill(
    byId("play"),
    el(
      "div",
      { class: "status" },
      button("", () => state.game && kit.openStudy(), {
        id: "study",
        "aria-haspopup": "dialog",
      }),
      el("span", { id: "pairs-left" }),
      el("span", { id: "timer", role: "timer" }),
      iconButton("sound", t("mute"), toggleMute, { id: "mute" }),
    ),
    el("div", { id: "teaching" }),
    el("div", { id: "rule" }),
    el("p", { id: "message", role: "status" }, t("dealing")),
    el("div", { id: "stage", "aria-busy": String(!state.game), onkeydown: useShortcut }),
    el("div", { id: "aside", role: "status" }),
    el("div", { id: "answers", "aria-hidden": "true", onclick: () => fill(byId("answers")) }),
    el("div", { class: "tools" }, tools),
  );
  stageWatcher.disconnect();
  stageWatcher.observe(byId("stage"));
  drawMute();
  if (state.game) react("dealt");
}

/** Call this when the play screen comes into view. */
export function enterPlay() {
  if (state.game && !byId("stage").firstChild) react("dealt");
  rescueFocus(focusPlay);
}

function focusPlay() {
  if (byId("next-round")) byId("next-round").focus({ preventScroll: true });
  else if (teaching) teaching.querySelector(".primary:not([hidden])").focus();
  else if (byId("start-matching")) byId("start-matching").previousSibling.focus();
  else board?.focus();
}

function react(event, details) {
  if (event === "dealt") setUpBoard();
  else if (event === "busy") setAttributes(byId("stage"), { "aria-busy": String(details) });
  else if (event === "failed" && details.code === "storage_failed") return tellOfStorage(details);
  else if (event === "failed" && byId("play").matches("[hidden], .taught, .won"))
    round.whenPlayGoesOn(notify(explain(details)));
  else if (event === "frozen") board?.showRefusal([details.tile]);
  else if (event === "matched") celebrate(details);
  else if (event === "listened") say(details);
  else if (event === "not_a_pair" || event === "no_line") board?.showRefusal(details.pair);
  else if (event === "thought") byId("message").querySelector("[data-event=thinking]")?.remove();
  const message = messageFor(event, details, board);
  if (message !== null) showMessage(message, event);
  if (event === "not_a_pair" && round.cardOf(details.pair[0]).entry)
    fill(byId("answers"), answersTo(details.pair));
  else if (message !== null) fill(byId("answers"));
  if (state.game && (event === "changed" || event === "dealt")) redraw();
}

function showMessage(message, event) {
  fill(byId("message"), el("span", { "data-event": event }, message));
}

function tellOfStorage(error) {
  fill(byId("message"), el("strong", {}, t("notStored")));
  round.whenPlayGoesOn(notify(explain(error), [t("progress"), showKeeping]));
}

function setUpBoard() {
  const { game } = state;
  if (byId("next-round")) absorbSecondTap();
  demonstration = board = teaching = null;
  for (const id of ["teaching", "rule", "stage", "aside"]) fill(byId(id));
  byId("aside").dataset.showing = "";
  // Out of sight, a board would only fetch fonts and strokes that may never be wanted.
  if (byId("play").hidden) return;
  byId("play").dataset.kind = game.kind;
  fill(byId("study"), spoken(t("study"), ": "), el("span", {}, titleOf(t, game)), icon("open"));
  const isFresh = !state.tried && !game.summary && introduced !== game.round;
  const isTaught = isFresh && hasTeaching(game);
  byId("play").classList.toggle("taught", isTaught);
  if (isTaught) teach(game);
  if (game.cards.some((card) => card.entry)) watchVoices();
  if (game.kind === "trail") withScreens((screens) => setUpTrail(screens, game));
  else setUpPairs(game, isFresh && !isTaught);
}

function setUpPairs(game, mayIntroduce) {
  fill(byId("rule"), game.isFirstLesson && ruleByExample(game.task ? ["あ", "a"] : undefined));
  board = new BoardView((tile) => (demonstration ? stopWatching() : attempt((core) => core.tap(tile))));
  const hasNewWords = mayIntroduce && game.newCards.some((place) => game.cards[place].entry);
  fill(byId("stage"), hasNewWords && introduction(kit, game, endIntroduction), board.element);
  resize();
  // Safari never fires "loadingdone". If the font fails, tiles already fit the one that stands in.
  const faces = [
    '1em "Klee One"',
    game.cards.flatMap((card) => card.faces.map((face) => face.text)).join(""),
  ];
  if (!document.fonts.check(...faces)) document.fonts.load(...faces).then(resize, () => {});
}

function setUpTrail({ trailBoard }, game) {
  if (board || state.game.round !== game.round) return;
  const strips = { rule: byId("rule"), stage: byId("stage"), aside: byId("aside") };
  board = trailBoard(kit, strips, (message) => showMessage(message, "trail"));
  fill(byId("stage"), board.element);
  board.listen();
  resize();
}

async function teach(game) {
  function show(lesson) {
    if (state.game.round !== game.round || !byId("play").matches(".taught")) return;
    teaching = lesson !== undefined && teachingScreen(kit, game, lesson, endIntroduction);
    if (!teaching) return endIntroduction();
    fill(byId("teaching"), teaching);
    if (!byId("play").hidden) rescueFocus(focusPlay);
  }
  // On a slow line, the board can be started before its cards have come.
  const waiting = setTimeout(show, SLOW_CARDS_MILLISECONDS, null);
  const lesson = await attempt((core) => core.teaching());
  clearTimeout(waiting);
  show(lesson);
}

function endIntroduction() {
  const words = document.querySelector(".introduction");
  if (!words && !byId("play").matches(".taught")) return;
  introduced = state.game.round;
  teaching = null;
  words?.remove();
  fill(byId("teaching"));
  byId("play").classList.remove("taught");
  absorbSecondTap();
  rescueFocus(focusPlay);
}

function resize() {
  if (!board?.element.isConnected) return;
  board.resize();
  redraw();
}

function redraw() {
  const { game } = state;
  if (state.tried) endIntroduction();
  byId("play").classList.toggle("dealing", state.dealing > 0);
  byId("play").classList.toggle("won", Boolean(byId("next-round")));
  if (!board) return;
  if (game.kind === "trail")
    byId("pairs-left").textContent = t("wordsLeft", game.words.filter((word) => !word.found).length);
  else drawAroundPairs(demonstration?.position ?? game);
  drawTimer();
  board.draw(demonstration?.position ?? game, demonstration ? NO_MARKS : state);
  if (!byId("play").hidden) rescueFocus(focusPlay);
  if (game.summary && board.element.isConnected) showSummary();
}

function drawAroundPairs({ layout, under = [] }) {
  const tiles = [layout, ...under].flat(2).filter((tile) => tile > 0);
  byId("pairs-left").textContent = t("pairsLeft", Math.ceil(tiles.length / 2));
  setAttributes(byId("undo"), { "aria-disabled": String(!state.game.canUndo) });
  drawWatchButton();
  drawAside(byId("aside"), demonstration !== null);
}

function drawTimer() {
  byId("timer").textContent = clockText(state.game.summary?.seconds ?? state.seconds);
}

function drawWatchButton() {
  const name = demonstration ? "stop" : "watch";
  if (byId("watch").textContent !== t(name)) fill(byId("watch"), icon(name), el("span", {}, t(name)));
}

/** The last line is left on view for a moment. */
async function showSummary() {
  // Asking for the result tells "changed", which leads back here.
  if (summedUp === board) return;
  summedUp = board;
  const finished = board;
  const steps = state.game.kind === "trail" ? 1.5 : finished.effects.firstChild ? 0.5 : 0;
  const [screens, result] = await Promise.all([
    withScreens((all) => all),
    round
      .core()
      .result()
      .catch((error) => round.tell("failed", error)),
    steps && pause(steps * STEP_MILLISECONDS),
  ]);
  if (board !== finished || !screens || !result) return;
  fill(byId("stage"), screens.summaryElement(state.game, result));
  for (const id of ["rule", "aside"]) fill(byId(id));
  fill(byId("message"), spoken(t("won"), " ", state.game.subject !== null && t("stars", result.stars)));
  byId("play").classList.add("won");
  absorbSecondTap();
  focusPlay();
}

function celebrate({ pair, line }) {
  board?.showMatch(pair, line);
  const { clip, entry } = round.cardOf(pair[0]);
  sayUnasked({ clip, speech: entry?.speech });
}

function useTool(tool) {
  const wasWatching = demonstration !== null;
  if (wasWatching) stopWatching();
  if (tool !== nextRound) endIntroduction();
  const isInPlay =
    board && !state.game.summary && (state.game.kind === "pairs" || TRAIL_TOOLS.includes(tool));
  if (tool === nextRound || (isInPlay && !(wasWatching && tool === watchSolution))) tool();
}

function useShortcut(event) {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
  const key = event.key.toLowerCase();
  if (isPlain && Object.keys(SHORTCUTS).includes(key)) useTool(SHORTCUTS[key]);
}

function nextRound() {
  if (state.dealing) return;
  if (state.game?.task && state.game.task.type !== "daily") round.startTask(state.game.task, { fresh: true });
  else round.newRound();
}

function letGo() {
  attempt((game) => (state.game.kind === "trail" ? game.endTrace({ clear: true }) : game.select(null)));
}

/** Plays the solution on the page alone. The round stays where it was. */
async function watchSolution() {
  const showing = { position: state.game };
  demonstration = showing;
  redraw();
  const steps = await attempt((game) => game.solution());
  for (const step of steps ?? []) {
    if (demonstration !== showing) return;
    showing.position = step;
    redraw();
    await pause(STEP_MILLISECONDS * 0.75);
    if (demonstration !== showing) return;
    react("matched", step);
  }
  if (steps?.length) {
    showing.position = { layout: [] };
    redraw();
    await pause(STEP_MILLISECONDS);
  }
  if (demonstration !== showing) return;
  // With no answer, the message already says why.
  stopWatching(steps ? t(steps.length ? "yourTurn" : "noSolution") : null);
}

function stopWatching(message = t("yourTurn")) {
  demonstration = null;
  if (message) fill(byId("message"), message);
  redraw();
}

function toggleMute() {
  setPreference("muted", !preference("muted"));
  drawMute();
}

function drawMute() {
  const isMuted = Boolean(preference("muted"));
  fill(setAttributes(byId("mute"), { "aria-pressed": String(isMuted) }), icon(isMuted ? "muted" : "sound"));
}

round.listen(react);
everySecond(() => {
  if (!state.game) return;
  const before = state.seconds;
  round.core().tick();
  // A page that is being reloaded has no time left to store anything.
  const isDue = state.seconds > before && state.seconds % SECONDS_BETWEEN_SAVES === 0;
  if (isDue)
    round
      .core()
      .saveTime()
      .catch(() => {});
  drawTimer();
});
