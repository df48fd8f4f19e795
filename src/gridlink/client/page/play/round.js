// The page's side of the core: passes on what the learner does, and what the core tells.

import { language } from "../../common/language.js";
import { loadScreens } from "../api.js";
import { openGame } from "../device.js";
import { roomForBoard } from "./geometry.js";

const OUTLOOK_DELAY = 350;
const PROGRESS_EVENTS = ["dealt", "matched", "found", "rearranged", "elsewhere"];

const listeners = new Set();
let game = null;
let pending = 0;
let outlookTimeout;

export const core = () => game;

/** The core's state. Every field is undefined until the core has started. */
export const state = new Proxy({}, { get: (_, name) => game?.state[name] });

/** Gives what the browser had stored: see `openGame`. */
export async function startCore() {
  const opened = await openGame(roomForBoard, language);
  game = opened.game;
  game.listen(tell);
  return opened.stored;
}

/** `listener(event, details)` hears what the core tells, and "failed". With `element`, until that is removed. */
export function listen(listener, element) {
  listeners.add(function hear(...told) {
    if (element && !element.isConnected) listeners.delete(hear);
    else listener(...told);
  });
}

export function tell(event, details) {
  for (const listener of listeners) listener(event, details);
  if (PROGRESS_EVENTS.includes(event)) {
    clearTimeout(outlookTimeout);
    // Nobody asked for this, so a failure is not worth a message.
    outlookTimeout = setTimeout(() => game.checkOutlook().catch(() => {}), OUTLOOK_DELAY);
  }
}

/** Calls `then` once, when play next goes on. */
export function whenPlayGoesOn(then) {
  listeners.add(function hear(event) {
    if (!PROGRESS_EVENTS.includes(event)) return;
    listeners.delete(hear);
    then();
  });
}

/** Gives the result of `action(core)`, or else tells "failed". */
export async function attempt(action) {
  if (!game) return;
  if (pending++ === 0) tell("busy", true);
  try {
    return await action(game);
  } catch (error) {
    // The words for most refusals come with the other screens.
    await loadScreens().catch(() => {});
    if (typeof error.code === "string") tell("failed", error);
    else reportError(error);
  } finally {
    if (--pending === 0) tell("busy", false);
  }
}

/** The server could not be given some rounds or decks. */
export function hasStrandedRecords() {
  return state.sync?.unsent > 0 && (state.sync.error !== null || state.sync.refused.length > 0);
}

export function cardOf(tile, { game } = state) {
  return game.cards[game.tiles[tile - 1][0]];
}

export function sideOf(tile, { game } = state) {
  return game.tiles[tile - 1][1];
}

export function faceOf(tile, source) {
  return cardOf(tile, source).faces[sideOf(tile, source)];
}

export function newRound(wish) {
  if (document.getElementById("play").hidden) location.hash = "play";
  return attempt(() => game.newRound(wish));
}

/** If it is refused, the learner stays where they are. */
export function startTask(task, how) {
  return attempt(async () => {
    await game.start(task, how);
    location.hash = "play";
  });
}

/** "undo", "rewind", "retreat" or "shuffle". */
export function change(action) {
  return attempt(async () => {
    const hasTiles = game.state.game.layout.flat().some((tile) => tile > 0);
    // The core tells of a shuffle that found no way to win.
    if (!(await game.change(action)) && !(action === "shuffle" && hasTiles)) tell("unchanged", action);
  });
}
