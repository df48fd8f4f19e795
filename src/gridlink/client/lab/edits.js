// Changes to a board. Each returns a new board.

import { cellOf, EMPTY, labelOf, sizeOf, tableOf } from "./workpiece.js";

const bare = (ground) => ({ ground, tiles: [], iced: false });
const cellsOf = (board) => tableOf(sizeOf(board), (row, col) => cellOf(board, row, col));

/** A board of these cells, with the engine's keys in the engine's order. */
function withCells({ rules, labels }, cells, sided) {
  const table = (read) => cells.map((row) => row.map(read));
  const depth = Math.max(1, ...cells.flat().map(({ tiles }) => tiles.length));
  const layers = (name) =>
    Array.from({ length: depth }, (_, at) => table(({ tiles }) => tiles[at]?.[name] ?? 0));
  const [[sides, ...underSides], [, ...under]] = [layers("side"), layers("kind")];
  return {
    grid: table(({ ground, tiles }) => tiles[0]?.kind ?? ground),
    rules,
    sides: sided ? sides : undefined,
    ice: cells.flat().some(({ iced }) => iced) ? table(({ iced }) => Number(iced)) : undefined,
    under: depth > 1 ? under : undefined,
    under_sides: sided && depth > 1 ? underSides : undefined,
    labels,
  };
}

function withCell(board, [row, col], change) {
  const cells = cellsOf(board);
  const changed = change(cells[row][col]);
  if (JSON.stringify(changed) === JSON.stringify(cells[row][col])) return board;
  cells[row][col] = changed;
  return withCells(board, cells, board.sides);
}

/** A tile takes the place of the top one. A gap, a wall or a stone takes that of all. */
export function painted(board, place, { kind, side }) {
  return withCell(board, place, ({ tiles, iced }) =>
    kind > 0 ? { ground: EMPTY, tiles: [{ kind, side }, ...tiles.slice(1)], iced } : bare(kind),
  );
}

export function stacked(board, place, { kind, side }) {
  return withCell(board, place, (cell) => ({
    ...cell,
    ground: EMPTY,
    tiles: [{ kind, side }, ...cell.tiles],
  }));
}

export function withoutTop(board, place) {
  return withCell(board, place, ({ tiles }) => ({ ...bare(EMPTY), tiles: tiles.slice(1) }));
}

export function withIce(board, place, iced) {
  return withCell(board, place, (cell) => ({ ...cell, iced: iced && cell.tiles.length > 0 }));
}

export function resized(board, size) {
  const old = cellsOf(board);
  return withCells(
    board,
    tableOf(size, (row, col) => old[row]?.[col] ?? bare(EMPTY)),
    board.sides,
  );
}

export function cleared(board) {
  return withCells(
    { rules: board.rules },
    tableOf(sizeOf(board), () => bare(EMPTY)),
    board.sides,
  );
}

export function withRule(board, rule) {
  return { ...board, rules: { ...board.rules, ...rule } };
}

/** Switching sides on gives each kind's tiles the two sides in turn. */
export function withSides(board, wanted) {
  const [cells, last] = [cellsOf(board), new Map()];
  for (const tile of cells.flat().flatMap(({ tiles }) => tiles)) {
    tile.side = last.get(tile.kind) === 0 ? 1 : 0;
    last.set(tile.kind, tile.side);
  }
  return withCells(board, cells, wanted);
}

/** How many tiles there are of each kind, covered ones too, in order of kind. */
export function kindCounts({ grid, under }) {
  const counts = new Map();
  const kinds = [grid, ...(under ?? [])].flat(2).filter((kind) => kind > 0);
  for (const kind of kinds.sort((one, other) => one - other)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return counts;
}

/** The first kind that is not on the board, and would not look like one that is. */
export function unusedKind(board) {
  const taken = new Set([...kindCounts(board).keys()].map((kind) => labelOf(board, kind)));
  let kind = 1;
  while (taken.has(labelOf(board, kind))) kind += 1;
  return kind;
}
