// A board: its tiles, its legal moves, and the board that a move leads to.

import { cellOnBoard, isList } from "./arguments.js";
import { brief, GridlinkError, IllegalMoveError, LimitError, quoted } from "./errors.js";
import {
  BROKEN_RULES,
  EMPTY,
  ICE_BIT,
  JSON_FORMAT,
  MARKS,
  MAX_KIND,
  MAX_MOVES,
  NOT_TILES,
  SIDE_BIT,
  SPECIAL_VERSION,
  STONE,
} from "./generated.js";
import { movesOf } from "./heap.js";
import { startingWith } from "./rules.js";

/**
 * @typedef {import("./gridlink.d.ts").Cell} Cell
 * @typedef {import("./gridlink.d.ts").Move} Move
 * @typedef {import("./gridlink.d.ts").Board} PublicBoard
 * @typedef {import("./heap.js").Block} Block
 *
 * @typedef {object} Form What stays the same from move to move.
 * @property {number} rows
 * @property {number} cols
 * @property {boolean} sided
 * @property {import("./gridlink.d.ts").Rules} rules
 * @property {Readonly<Record<number, string>>} labels
 */

/** @implements {PublicBoard} */
export class Board {
  #positions;
  /** @type {Record<string, any> | null} the arrays that have been asked for */
  #arrays = null;

  /**
   * @param {import("./positions.js").Positions} positions
   * @param {Form} form
   * @param {number[]} codes row by row, and layer by layer; the board takes them over
   */
  constructor(positions, form, codes) {
    this.#positions = positions;
    this._form = form;
    const cells = form.rows * form.cols;
    while (codes.length > cells && !codes.slice(-cells).some(Boolean)) codes.length -= cells;
    this._codes = codes;
    Object.freeze(this); // Vue then puts no Proxy round it, which would hide its private fields
  }

  get grid() {
    return this.#kept("grid", () => this.#rowsOf(valueOfCode));
  }

  get sides() {
    return this.#kept("sides", () => (this._form.sided ? this.#rowsOf(sideOfCode) : null));
  }

  get ice() {
    return this.#kept("ice", () => (this._codes.some(iceOfCode) ? this.#rowsOf(iceOfCode) : null));
  }

  get under() {
    return this.#kept("under", () => this.#lowerLayers(valueOfCode));
  }

  get underSides() {
    return this.#kept("underSides", () => (this._form.sided ? this.#lowerLayers(sideOfCode) : null));
  }

  get heights() {
    const layers = [this.grid, ...(this.under ?? [])];
    return this.#kept("heights", () =>
      this.grid.map((cells, row) =>
        cells.map((_, col) => layers.filter((layer) => layer[row][col] > 0).length),
      ),
    );
  }

  get special() {
    const has = {
      stones: this._codes.includes(STONE),
      ice: this.ice,
      layers: this.under,
      gravities: typeof this.rules.gravity !== "string",
    };
    return /** @type {PublicBoard["special"]} */ (Object.keys(has)).filter((name) => has[name]);
  }

  get rules() {
    return this._form.rules;
  }

  get labels() {
    return this._form.labels;
  }

  /** @returns {Cell} */
  get shape() {
    return [this._form.rows, this._form.cols];
  }

  get tileCount() {
    return this._codes.reduce((count, code) => (code > 0 ? count + 1 : count), 0);
  }

  /** @param {Cell} cell */
  label(cell) {
    return labelOf(this, this.#codeAt(this.#cell(cell)));
  }

  /**
   * @param {Cell} a
   * @param {Cell} b
   */
  canLink(a, b) {
    const first = this.#cell(a);
    const second = this.#cell(b);
    const { address, words } = this.#positions.asked(this);
    return (
      this.#positions.heap.kernels.canLink(address, words, first[0], first[1], second[0], second[1]) !== 0
    );
  }

  /**
   * @param {Cell} a
   * @param {Cell} b
   */
  link(a, b) {
    const [first, second] = [this.#cell(a), this.#cell(b)];
    if (!this.canLink(first, second)) return null;
    const { heap } = this.#positions;
    const most = 2 * (this._form.rows + 2) * (this._form.cols + 2);
    const { address, words } = this.#positions.asked(this);
    const room = this.#positions.room(most);
    const count = heap.kernels.findLine(address, words, ...first, ...second, room, most);
    /** @type {Cell[]} */
    const corners = [];
    for (let at = room >>> 2; corners.length < count / 2; at += 2) {
      corners.push([heap.numbers[at], heap.numbers[at + 1]]);
    }
    return { turns: corners.length - 2, corners, cells: cellsAlong(corners) };
  }

  moves() {
    const { heap } = this.#positions;
    const most = 2 * this._codes.length;
    const { address, words } = this.#positions.asked(this);
    const room = this.#positions.room(most);
    /** @type {Int32Array[]} */
    const parts = [];
    for (let cell = 0, total = 0; ; ) {
      const count = heap.kernels.listMoves(address, words, cell, room, most);
      cell = heap.numbers[(room >>> 2) + count];
      total += count;
      if (total > 2 * MAX_MOVES) throw new LimitError("too_many_moves", { limit: MAX_MOVES });
      if (cell === 0 && parts.length === 0) return heap.moves(room, count, this._form.cols);
      parts.push(heap.numbers.slice(room >>> 2, (room >>> 2) + count));
      if (cell === 0) return parts.flatMap((part) => movesOf(part, 0, part.length, this._form.cols));
    }
  }

  /**
   * @param {Cell} a
   * @param {Cell} b
   */
  play(a, b) {
    return this.#after(this.#played(a, b));
  }

  /**
   * @param {Cell} a
   * @param {Cell} b
   */
  shifts(a, b) {
    const { heap } = this.#positions;
    const most = 2 * this._codes.length;
    const after = this.#played(a, b);
    const before = this.#positions.asked(this);
    const room = this.#positions.room(most);
    const count = heap.kernels.listShifts(
      before.address,
      before.words,
      after.address,
      after.words,
      room,
      most,
    );
    return heap.moves(room, count, this._form.cols);
  }

  /** @param {Iterable<Move>} moves */
  replay(moves) {
    if (typeof moves?.[Symbol.iterator] !== "function")
      throw new GridlinkError("bad_moves", { got: brief(moves) });
    // A generator of moves may use the engine itself, so it runs before the position is laid out.
    const listed = [];
    for (const move of moves) if (listed.push(move) > this._codes.length) break; // by then, one is illegal
    const position = this.#positions.toPlay(this);
    listed.forEach((move, index) => {
      if (!isList(move) || move.length !== 2) {
        throw new GridlinkError("bad_move", { number: index + 1, got: brief(move) });
      }
      try {
        this.#playIn(position, this.#cell(move[0]), this.#cell(move[1]));
      } catch (error) {
        throw error instanceof GridlinkError ? error.within(`move ${index + 1}`, { index }) : error;
      }
    });
    return this.#after(position);
  }

  toJSON() {
    const { maxTurns, outside, gravity } = this.rules;
    /** @type {ReturnType<PublicBoard["toJSON"]>} */
    const json = {
      ...(this.special.length ? { format: JSON_FORMAT, version: SPECIAL_VERSION } : {}),
      grid: this.#rowsOf(valueOfCode),
      rules: { max_turns: maxTurns, outside, gravity: typeof gravity === "string" ? gravity : [...gravity] },
    };
    if (this.sides) json.sides = this.#rowsOf(sideOfCode);
    if (this.ice) json.ice = this.#rowsOf(iceOfCode);
    if (this.under) json.under = this.#lowerLayers(valueOfCode) ?? [];
    if (this.underSides) json.under_sides = this.#lowerLayers(sideOfCode) ?? [];
    if (Object.keys(this.labels).length) json.labels = { ...this.labels };
    return json;
  }

  /** @param {unknown} cell */
  #cell(cell) {
    return cellOnBoard(cell, this._form.rows, this._form.cols);
  }

  /** @param {Cell} cell */
  #codeAt([row, col]) {
    return this._codes[row * this._form.cols + col];
  }

  /**
   * @template Value
   * @param {string} name
   * @param {() => Value} make
   * @returns {Value}
   */
  #kept(name, make) {
    this.#arrays ??= {};
    if (!(name in this.#arrays)) this.#arrays[name] = deeplyFrozen(make());
    return this.#arrays[name];
  }

  /** @param {(code: number) => number} read */
  #rowsOf(read, layer = 0) {
    const { rows, cols } = this._form;
    return Array.from({ length: rows }, (_, row) =>
      this._codes.slice((layer * rows + row) * cols, (layer * rows + row + 1) * cols).map(read),
    );
  }

  /** @param {(code: number) => number} read */
  #lowerLayers(read) {
    const length = this._codes.length / (this._form.rows * this._form.cols) - 1;
    return length ? Array.from({ length }, (_, layer) => this.#rowsOf(read, layer + 1)) : null;
  }

  /**
   * @param {Cell} a
   * @param {Cell} b
   */
  #played(a, b) {
    const [first, second] = [this.#cell(a), this.#cell(b)];
    const position = this.#positions.toPlay(this);
    this.#playIn(position, first, second);
    return position;
  }

  /**
   * @param {Block} position
   * @param {Cell} a
   * @param {Cell} b
   */
  #playIn(position, a, b) {
    const broken = this.#positions.heap.kernels.playCells(
      position.address,
      position.words,
      a[0],
      a[1],
      b[0],
      b[1],
    );
    if (broken) throw this.#after(position).#refusal(BROKEN_RULES[broken], a, b);
  }

  /** @param {Block} position */
  #after({ address, words }) {
    const { heap, codes } = this.#positions;
    const turn = heap.kernels.copyCodes(address, words, codes.address, this._codes.length);
    return new Board(
      this.#positions,
      turn ? { ...this._form, rules: startingWith(this.rules, turn) } : this._form,
      this.#positions.readCodes(codes.address, this._codes.length),
    );
  }

  /**
   * @param {string} rule
   * @param {Cell} a
   * @param {Cell} b
   */
  #refusal(rule, a, b) {
    const cell = this.#codeAt(a) <= EMPTY ? a : b;
    const turns = this.rules.maxTurns;
    /** @type {Record<string, object>} */
    const details = {
      not_a_tile: { cell, content: NOT_TILES[this.#codeAt(cell)] },
      frozen: { cell: this.#codeAt(a) >= ICE_BIT ? a : b },
      not_a_pair: { kind_a: quoted(this.label(a)), kind_b: quoted(this.label(b)) },
      no_line: { within: turns === null ? "" : ` with at most ${turns} turn${turns === 1 ? "" : "s"}` },
    };
    return new IllegalMoveError(rule, { a, b, ...details[rule] });
  }
}

/** @param {unknown} board */
export function checkedBoard(board) {
  if (board instanceof Board) return board;
  throw new GridlinkError("not_a_board", { got: brief(board) });
}

/**
 * @param {Board} board
 * @param {number} code
 */
export function labelOf({ labels }, code) {
  return code > EMPTY ? (labels[code & MAX_KIND] ?? String(code & MAX_KIND)) : MARKS[code];
}

/** @param {number} code */
export function valueOfCode(code) {
  return code > 0 ? code & MAX_KIND : code;
}

/** @param {number} code */
function sideOfCode(code) {
  return code % ICE_BIT >= SIDE_BIT ? 1 : 0;
}

/** @param {number} code */
function iceOfCode(code) {
  return code >= ICE_BIT ? 1 : 0;
}

/** @param {any} value */
function deeplyFrozen(value) {
  if (Array.isArray(value?.[0])) value.forEach(deeplyFrozen);
  return Object.freeze(value);
}

/** @param {Cell[]} corners */
function cellsAlong(corners) {
  let [row, col] = corners[0];
  /** @type {Cell[]} */
  const cells = [[row, col]];
  for (const [toRow, toCol] of corners) {
    while (row !== toRow || col !== toCol) {
      row += Math.sign(toRow - row);
      col += Math.sign(toCol - col);
      cells.push([row, col]);
    }
  }
  return cells;
}
