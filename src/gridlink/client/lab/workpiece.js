// The board that the Board, Link and Solve tabs share, in the engine's JSON form, with its undo history.
// An example is shown in front of the visitor's own board, and never takes its place.

const STORAGE_KEY = "gridlink.lab.board";
const HISTORY_KEY = "gridlink.lab.earlier";
const UNDO_DEPTH = 200;
const STORED_UNDO_DEPTH = 10;

export const EMPTY = 0;
export const WALL = -1;
export const STONE = -2;

const earlier = [];
const later = [];
const listeners = new Set();
let current = null;
let example = null;

/** Never changed in place, so `===` tells whether it has been edited. */
export function board() {
  return example ?? current;
}

export const showsExample = () => example !== null;

/** `null` goes back to the visitor's own board. */
export function showExample(next) {
  if (next === example) return;
  example = next;
  announce();
}

/** With `amend`, the change joins the one before it, so that one undo takes back a whole stroke. */
export function setBoard(next, { amend = false } = {}) {
  if (JSON.stringify(next) === JSON.stringify(current)) return showExample(null);
  if (current && !amend) earlier.push(current);
  if (earlier.length > UNDO_DEPTH) earlier.shift();
  later.length = 0;
  show(next);
}

export const canUndo = () => earlier.length > 0;
export const canRedo = () => later.length > 0;
export const undo = () => (example ? showExample(null) : travel(earlier, later));
export const redo = () => travel(later, earlier);

export function onBoardChange(listener) {
  listeners.add(listener);
}

/** Brings back the board that this browser tab had before a reload, or before it left to play. */
export function restoreBoard() {
  try {
    current = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
    earlier.push(...(JSON.parse(sessionStorage.getItem(HISTORY_KEY)) ?? []));
  } catch {
    // Storage is switched off.
  }
}

export function sizeOf({ grid }) {
  return { rows: grid.length, cols: grid[0].length };
}

export function gravitiesOf({ rules }) {
  return [rules.gravity].flat();
}

/** Those of "stones", "ice", "layers" and "gravities" that a board has. */
export function mechanicsOf(board) {
  const has = {
    stones: board.grid.some((kinds) => kinds.includes(STONE)),
    ice: board.ice?.flat().some(Boolean),
    layers: board.under?.[0]?.flat().some(Boolean),
    gravities: new Set(gravitiesOf(board)).size > 1,
  };
  return Object.keys(has).filter((name) => has[name]);
}

/** { ground, tiles, iced }: the code of a cell with no tile, or else each { kind, side } from the top down. */
export function cellOf(board, row, col) {
  const sides = [board.sides, ...(board.under_sides ?? [])];
  const tiles = [board.grid, ...(board.under ?? [])]
    .map((layer, depth) => ({ kind: layer[row][col], side: sides[depth]?.[row][col] ?? 0 }))
    .filter(({ kind }) => kind > 0);
  return { ground: Math.min(EMPTY, board.grid[row][col]), tiles, iced: Boolean(board.ice?.[row][col]) };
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
  example = null;
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(next));
    sessionStorage.setItem(HISTORY_KEY, JSON.stringify(earlier.slice(-STORED_UNDO_DEPTH)));
  } catch {
    // Storage is switched off, so the board lasts until the page is left.
  }
  announce();
}

function announce() {
  for (const listener of listeners) listener();
}
