// Checks on what callers hand to a picker.

import {
  cellOnBoard,
  checkedOptions,
  checkedSteps,
  chosenSeed,
  deadlineAfter,
  isCollection,
  isList,
  trueOrFalse,
  wholeNumber,
} from "./arguments.js";
import { offsetTable } from "./directions.js";
import { brief, GridlinkError, LimitError } from "./errors.js";
import { MAX_PICKER_SIDE } from "./generated.js";
import { spotOf } from "./picks.js";

/** @typedef {ReturnType<typeof checkedPickRequest>} PickRequest */

const PICKER_OPTIONS = ["rows", "cols", "blocked", "seed"];
const PICK_OPTIONS = ["directions", "start", "shorter", "timeout", "maxSteps"];
const MOST_DIMENSIONS = 64;

/** @param {unknown} given */
export function checkedPickerOptions(given) {
  const options = checkedOptions(given, PICKER_OPTIONS);
  const [rows, cols] = [wholeNumber(options.rows, "rows", 1), wholeNumber(options.cols, "cols", 1)];
  if (Math.max(rows, cols) > MAX_PICKER_SIDE) {
    throw new LimitError("picker_too_large", { most: MAX_PICKER_SIDE, got: `${rows}×${cols}` });
  }
  const seed = chosenSeed(options.seed);
  return {
    rows,
    cols,
    seed,
    blocked: options.blocked == null ? [] : checkedMask(options.blocked, rows, cols),
  };
}

/**
 * @param {any} blocked
 * @param {number} rows
 * @param {number} cols
 * @returns {ArrayLike<number>[]}
 */
function checkedMask(blocked, rows, cols) {
  const shape = dimensionsOf(blocked, MOST_DIMENSIONS);
  if (!shape) throw new GridlinkError("blocked_ragged", { rows, cols });
  if (String(shape) !== `${rows},${cols}`) {
    const got = `(${shape.join(", ")}${shape.length === 1 ? "," : ""})`;
    throw new GridlinkError("blocked_shape", { rows, cols, got });
  }
  for (const row of blocked) {
    for (const value of row) if (!isFlag(value)) throw new GridlinkError("blocked_values", { rows, cols });
  }
  return blocked;
}

/** @param {unknown} value */
function isFlag(value) {
  return value === 0 || value === 1 || typeof value === "boolean";
}

/**
 * The shape that NumPy would give nested lists, or null if they are ragged.
 * @param {unknown} value
 * @param {number} depth
 * @returns {number[] | null}
 */
function dimensionsOf(value, depth) {
  if (!isList(value)) return [];
  if (value.length > MAX_PICKER_SIDE || !value.some(isList)) return [value.length];
  const inner = depth > 0 && dimensionsOf(value[0], depth - 1);
  if (!inner) return null;
  for (let index = 1; index < value.length; index++) {
    if (String(dimensionsOf(value[index], depth - 1)) !== String(inner)) return null;
  }
  return [value.length, ...inner];
}

/**
 * The arguments of `region` or `path`.
 * @param {import("./picks.js").Source} source
 * @param {unknown} length
 * @param {unknown} given
 * @param {number | null} seconds the default timeout
 */
export function checkedPickRequest(source, length, given, seconds) {
  const options = checkedOptions(given, PICK_OPTIONS);
  const { directions = "orthogonal", start, shorter = true, timeout = seconds, maxSteps } = options;
  return {
    length: wholeNumber(length, "length", 1),
    shorter: isFlag(shorter) ? Boolean(shorter) : trueOrFalse(shorter, "shorter"),
    starts: start == null ? null : startSpots(start, source),
    table: offsetTable(directions),
    deadline: deadlineAfter(timeout),
    steps: checkedSteps(maxSteps),
  };
}

/**
 * @param {any} start one cell, or a collection of cells
 * @param {import("./picks.js").Source} source
 */
function startSpots(start, { rows, cols }) {
  if (!isCollection(start)) {
    throw new GridlinkError("bad_start", { got: brief(start) });
  }
  const entries = [];
  for (const entry of start) if (entries.push(entry) > 2 && !isList(entry)) break;
  const cells = typeof entries[0] === "number" ? [entries.slice(0, 3)] : entries;
  return cells.map((cell) => spotOf(...cellOnBoard(cell, rows, cols), cols));
}
