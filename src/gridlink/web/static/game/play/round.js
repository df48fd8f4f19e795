// The round in play. Taps change it at once; requests go to the server one at a time, in order.

import { ask, insist, Refusal } from "../api.js";
import { roomForBoard } from "./geometry.js";
import { timer } from "./timer.js";

const MOVE_PATIENCE = 8000;
const OUTLOOK_DELAY = 350;
const NOT_FOUND = 404;
const ROUND_OVER = 409;

export const state = {
  game: null,
  linkBase: null,
  selected: null,
  hinted: [],
  taken: new Set(), // gone from the page, and not yet confirmed
  waiting: [], // pairs that the server has still to judge
  heard: new Set(),
  tried: false, // a pair has been tried in this round
  lost: false,
  dealing: 0,
};

const listeners = [];
let queue = Promise.resolve();
let queued = 0;
let rearrangements = 0; // queued requests that will make the listed moves stale
let outlookTimeout;
let hintAskedAfter = null; // the queue as it stood when the hint on its way was asked for

/** `listener(event, details)` hears "changed" after every change, and what happened before it. */
export function listen(listener) {
  listeners.push(listener);
}

function tell(event, details) {
  for (const listener of listeners) listener(event, details);
}

export function cardOf(tile) {
  return state.game.cards[state.game.tiles[tile - 1][0]];
}

export function sideOf(tile) {
  return state.game.tiles[tile - 1][1];
}

export function faceOf(tile) {
  return cardOf(tile).faces[sideOf(tile)];
}

export function isIdle() {
  return queued === 0;
}

/** Opens what the address asks for, or else goes on with the saved round, or else deals one. */
export function begin(link) {
  return enqueue(async () => {
    await resume();
    try {
      if (link.has("board")) await deal({ board: link.get("board") });
      else if (link.has("daily")) await deal({ daily: true });
      else if (link.has("deck")) await openDeck(link.get("deck"));
    } finally {
      if (!state.game) await deal({});
    }
  });
}

/** Catches up with another tab or device. */
export function refresh() {
  return enqueue(resume);
}

export function newRound(wish = {}) {
  state.dealing++;
  if (document.getElementById("play").hidden) location.hash = "play";
  return rearrange(() => deal(wish).finally(() => state.dealing--));
}

export function changeOptions(changes) {
  return newRound({ options: { ...state.game?.options, ...changes } });
}

/** "undo", "rewind" or "shuffle". */
export function change(action) {
  return rearrange(async () => {
    const before = state.game.revision;
    accept(await insist(action, actionBody()));
    if (state.game.revision === before) return;
    Object.assign(state, { lost: false, selected: null });
    tell("rearranged", action);
  });
}

export function select(tile) {
  state.selected = tile;
  tell("changed");
}

export function tap(tile) {
  const { selected, game } = state;
  const isSound = faceOf(tile).script === "sound";
  const guess = isSound && !state.heard.has(tile);
  timer.start();
  if (isSound) {
    state.heard.add(tile);
    tell("listened", cardOf(tile));
  }
  if (selected === tile) select(null);
  else if (selected === null || (game.sided && sideOf(selected) === sideOf(tile))) select(tile);
  // The only way to learn what a sound tile says is to tap it, so the first time is never a mistake.
  else if (guess && cardOf(selected) !== cardOf(tile)) select(tile);
  else tryPair([selected, tile], guess);
}

/** Asks about the position once the server has caught up. Taps do not wait for the answer. */
export async function consult(question) {
  await queue;
  const { game } = state;
  if (game.summary) return null;
  try {
    const answer = await ask(question, actionBody());
    return state.game === game ? answer : null;
  } catch (error) {
    // A question is refused if this page's own next deal overtakes it, which is no news.
    if (state.game === game && !state.dealing) recover(error);
    return null;
  }
}

/** Asking again does nothing while a hint for the same position is on its way. */
export async function hint() {
  const after = queue;
  if (hintAskedAfter === after) return;
  hintAskedAfter = after;
  tell("thinking");
  const answer = await consult("hint");
  if (hintAskedAfter !== after) return;
  hintAskedAfter = null;
  tell("thought");
  if (!answer || !noteOutlook(answer)) return;
  state.hinted = answer.pair ?? [];
  tell("hinted", answer);
  tell("changed");
}

function tryPair(pair, guess) {
  const { round } = state.game;
  const listed = listedMove(pair);
  Object.assign(state, { selected: null, tried: true });
  if (listed) {
    tell("matched", { pair, line: listed.line });
    for (const tile of pair) state.taken.add(tile);
  } else {
    state.waiting.push(pair);
  }
  enqueue(async () => {
    try {
      if (state.game.round !== round) return;
      const answer = await insist("move", { ...actionBody(), pair, guess }, { patience: MOVE_PATIENCE });
      if (!listed || answer.result !== "matched") tell(answer.result, { pair, line: answer.line });
      accept(answer);
    } finally {
      for (const tile of listed ? pair : []) state.taken.delete(tile);
      state.waiting = state.waiting.filter((other) => other !== pair);
    }
  });
}

/** Without gravity, taking tiles never spoils a line, so a move that was listed is still good. */
function listedMove(pair) {
  const { gravity, moves } = state.game;
  if (gravity !== "none" || rearrangements || state.waiting.flat().some((tile) => pair.includes(tile)))
    return null;
  return moves.find((move) => move.pair.every((tile) => pair.includes(tile)));
}

function enqueue(task) {
  queued++;
  clearTimeout(outlookTimeout);
  queue = queue
    .then(task)
    .catch(recover)
    .then(() => {
      if (--queued === 0) outlookTimeout = setTimeout(checkOutlook, OUTLOOK_DELAY);
      tell("changed");
    });
  tell("changed");
  return queue;
}

function rearrange(task) {
  rearrangements++;
  return enqueue(() => task().finally(() => rearrangements--));
}

function recover(error) {
  if (!(error instanceof Refusal)) reportError(error);
  else if (error.status === NOT_FOUND) tell("deadLink");
  else if (error.status === ROUND_OVER) refresh().then(() => tell("elsewhere"));
  else tell("failed", error.message);
}

function actionBody() {
  return { round: state.game.round, revision: state.game.revision, seconds: timer.seconds() };
}

async function resume() {
  const { game, linkBase } = await insist("session");
  state.linkBase = linkBase;
  if (game && game.round === state.game?.round) {
    if (game.revision !== state.game.revision) state.lost = false;
    accept(game);
  } else if (game) {
    open(game);
  }
}

async function deal({ options = state.game?.options, ...source }) {
  try {
    open(await insist("round", { options, screen: roomForBoard(true), day: today(), ...source }));
  } catch (error) {
    // The deck has been deleted since it was chosen.
    if (error.status !== NOT_FOUND || !options?.deck || source.board) throw error;
    await deal({ options: { ...options, deck: null } });
  }
}

async function openDeck(token) {
  const deck = await insist("decks/copies", { token });
  await deal({ options: { ...state.game?.options, deck: deck.id } });
}

function open(game) {
  Object.assign(state, { game, selected: null, hinted: [], lost: false, tried: game.revision > 0 });
  state.heard.clear();
  state.taken.clear();
  timer.reset(game.round, game.seconds);
  tell("dealt");
}

function accept(position) {
  const { revision, layout, moves, canUndo, outlook, summary } = position;
  if (revision !== state.game.revision) state.hinted = [];
  Object.assign(state.game, { revision, layout, moves, canUndo, outlook, summary });
  if (!layout.flat().includes(state.selected)) state.selected = null;
  if (summary) timer.stop();
}

async function checkOutlook() {
  const { game } = state;
  if (!game || game.outlook || game.summary || state.lost || !game.moves.length) return;
  // Nobody asked for this, so a failure is not worth a message.
  const answer = await ask("outlook", actionBody()).catch(() => null);
  if (answer && state.game === game && noteOutlook(answer)) tell("changed");
}

/** False if the answer is about a position that has passed. */
function noteOutlook({ revision, outlook }) {
  if (revision !== state.game.revision) return false;
  state.game.outlook = outlook;
  state.lost = outlook === "unsolvable";
  return true;
}

export function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
