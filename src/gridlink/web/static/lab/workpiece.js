// The board that the Board, Link and Solve tabs share, in the engine's JSON form, with its undo history.

const STORAGE_KEY = "gridlink.lab.board";
const UNDO_DEPTH = 200;

export const EMPTY = 0;
export const WALL = -1;

const earlier = [];
const later = [];
const listeners = new Set();
let current = null;

/** Never changed in place, so `===` tells whether it has been edited. */
export function board() {
  return current;
}

/** With `amend`, the change joins the one before it, so that one undo takes back a whole stroke. */
export function setBoard(next, { amend = false } = {}) {
  if (JSON.stringify(next) === JSON.stringify(current)) return;
  if (current && !amend) earlier.push(current);
  if (earlier.length > UNDO_DEPTH) earlier.shift();
  later.length = 0;
  show(next);
}

export const canUndo = () => earlier.length > 0;
export const canRedo = () => later.length > 0;
export const undo = () => travel(earlier, later);
export const redo = () => travel(later, earlier);

export function onBoardChange(listener) {
  listeners.add(listener);
}

/** The board that this browser tab had before a reload, or before it left to play. */
export function keptBoard() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  } catch {
    return null;
  }
}

export function sizeOf({ grid }) {
  return { rows: grid.length, cols: grid[0].length };
}

export function labelOf({ labels }, kind) {
  return labels?.[kind] ?? String(kind);
}

export function tableOf({ rows, cols }, valueAt) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => valueAt(row, col)),
  );
}

function travel(from, to) {
  if (!from.length) return;
  to.push(current);
  show(from.pop());
}

function show(next) {
  current = next;
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(next));
  } catch {
    // Storage is switched off, so the board lasts until the page is left.
  }
  for (const listener of listeners) listener();
}
