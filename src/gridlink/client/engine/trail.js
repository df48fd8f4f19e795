// Words laid along paths that cover a board.

import {
  checkedOptions,
  checkedSteps,
  chosenSeed,
  deadlineAfter,
  everyItem,
  isList,
  wholeNumber,
} from "./arguments.js";
import { offsetTable } from "./directions.js";
import { brief, GridlinkError, LimitError, UndecidedError, UnsolvableError } from "./errors.js";
import {
  MAX_TRAIL_CELLS,
  TRAIL_LAID,
  TRAIL_MISCOUNTED,
  TRAIL_NESTED,
  TRAIL_ROUTINES,
  TRAIL_UNDECIDED,
  TrailSearch,
} from "./generated.js";
import { runJob } from "./jobs.js";
import { checkedWords, named, numbered } from "./trail-words.js";

/**
 * @typedef {import("./heap.js").Heap} Heap
 * @typedef {import("./grids.js").Flat<number>} Mask
 */

const TRAIL_OPTIONS = ["rows", "cols", "shape", "directions", "seed", "timeout", "maxSteps"];
const TRAIL_SECONDS = 10;

/**
 * @param {Heap} heap
 * @param {unknown} givenWords
 * @param {unknown} givenOptions
 */
export function laying(heap, givenWords, givenOptions) {
  const options = checkedOptions(givenOptions, TRAIL_OPTIONS);
  const { directions = "orthogonal", timeout = TRAIL_SECONDS } = options;
  const words = checkedWords(givenWords);
  const [text, mask] = [numbered(words), trailMask(options, words.flat().length)];
  const [diagonals, seed] = [hasDiagonals(directions), chosenSeed(options.seed)];
  return runJob(heap, {
    routines: TRAIL_ROUTINES,
    deadline: deadlineAfter(timeout),
    steps: checkedSteps(options.maxSteps),
    seed,
    start(address, size) {
      const inputs = heap.take(text.length + mask.values.length);
      heap.numbers.set(text.concat(mask.values), inputs.address >>> 2);
      heap.free(inputs); // nothing else can take it before the kernel has its copy
      const [textAt, maskAt] = [inputs.address, inputs.address + 4 * text.length];
      const { values, cols } = mask;
      return heap.kernels.startTrail(
        address,
        size,
        textAt,
        text.length,
        maskAt,
        values.length,
        cols,
        diagonals,
      );
    },
    read: (search) => ({ ...readTrail(heap, search, words, mask), words, seed }),
  });
}

/** @param {unknown} directions */
function hasDiagonals(directions) {
  const [given, ...known] = [directions, "orthogonal", "all"].map((entry) =>
    String([...new Set(String(offsetTable(entry)).match(/[^,]+,[^,]+/g))].sort()),
  );
  if (!known.includes(given)) throw new GridlinkError("bad_trail_directions");
  return known.indexOf(given);
}

/**
 * @param {Record<string, any>} options
 * @param {number} symbols
 * @returns {Mask}
 */
function trailMask({ rows, cols, shape }, symbols) {
  const isSized = rows != null || cols != null;
  if (shape != null) {
    const mask = maskOfShape(shape);
    if (isSized && String(checkedSize(rows, cols)) !== `${mask.rows},${mask.cols}`) {
      throw new GridlinkError("size_and_shape", { rows: mask.rows, cols: mask.cols });
    }
    return mask;
  }
  const side = Math.ceil(Math.sqrt(symbols));
  [rows, cols] = isSized ? checkedSize(rows, cols) : [Math.ceil(symbols / side), side];
  return { rows, cols, values: new Array(rows * cols).fill(0).fill(1, 0, isSized ? undefined : symbols) };
}

/**
 * @param {any} rows
 * @param {any} cols
 */
function checkedSize(rows, cols) {
  if (wholeNumber(rows, "rows", 1) * wholeNumber(cols, "cols", 1) > MAX_TRAIL_CELLS) {
    throw new LimitError("trail_too_large", { got: `${rows}×${cols}`, limit: MAX_TRAIL_CELLS });
  }
  return [rows, cols];
}

/**
 * @param {any} shape
 * @returns {Mask}
 */
function maskOfShape(shape) {
  const grid = shape.mask ?? shape.grid ?? shape;
  const width = grid[0]?.length;
  if (Array.isArray(grid) && width && everyItem(grid, (row) => isList(row) && row.length === width)) {
    const [rows, cols] = checkedSize(grid.length, width);
    const values = grid.flatMap((row) => [...row]);
    if (values.every((value) => ["boolean", "number"].includes(typeof value) && !Number.isNaN(value)))
      return { rows, cols, values: values.map((value) => Number(value > 0)) };
  }
  throw new GridlinkError("bad_trail_shape", { got: brief(shape) });
}

/**
 * @param {Heap} heap
 * @param {number} search
 * @param {string[][]} words
 * @param {Mask} mask
 */
function readTrail(heap, search, words, { rows, cols }) {
  const outcome = heap.int(search + TrailSearch.outcome);
  if (outcome !== TRAIL_LAID) throw refusal(heap, search, outcome, words);
  const stride = heap.int(search + TrailSearch.stride);
  /** @type {(string | null)[][]} */
  const grid = Array.from({ length: rows }, () => new Array(cols).fill(null));
  let gap = heap.items(search, TrailSearch.spotOf);
  const paths = words.map((word) => {
    const spots = heap.cells(gap + 4, word.length, stride);
    gap += 4 * word.length + 4;
    return spots.map(([row, col], index) => {
      grid[row - 1][col - 1] = word[index];
      return /** @type {import("./gridlink.d.ts").Cell} */ ([row - 1, col - 1]);
    });
  });
  return { grid, paths };
}

/**
 * @param {Heap} heap
 * @param {number} search
 * @param {number} outcome
 * @param {string[][]} words
 */
function refusal(heap, search, outcome, words) {
  if (outcome === TRAIL_NESTED) {
    const outers = heap.items(search, TrailSearch.outers) >>> 2;
    const inside = words
      .map((_, inner) => [inner, heap.numbers[outers + inner]])
      .filter((pair) => pair[1] >= 0);
    const [inner, outer] = inside[0].map((index) => named([words[index]]));
    const names = named(inside.map(([index]) => words[index]));
    return new UnsolvableError("word_inside_word", { inner, outer, names, inside });
  }
  const [lengths, cells] = [words.map((word) => word.length), heap.int(search + TrailSearch.cellCount)];
  const values = { names: named(words), lengths, symbols: words.flat().length, cells };
  if (outcome === TRAIL_UNDECIDED) return new UndecidedError("undecided_trail", values);
  return new UnsolvableError(outcome === TRAIL_MISCOUNTED ? "wrong_symbol_count" : "no_trail", values);
}
