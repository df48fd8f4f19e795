// The checks that keep bad numbers away from the kernels, which check nothing.

import { brief, GridlinkError } from "./errors.js";
import { NO_STEP_LIMIT } from "./generated.js";

/** @typedef {import("./gridlink.d.ts").Cell} Cell */

const NO_OPTIONS = Object.freeze({});

/** @param {any} value */
export function isObject(value) {
  return typeof value === "object" && value !== null && !isList(value);
}

/**
 * @param {any} value
 * @returns {value is any[]}
 */
export function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** @param {any} value */
export function isCollection(value) {
  return typeof value === "object" && typeof value?.[Symbol.iterator] === "function";
}

/**
 * Unlike `every`, it meets the holes of a sparse array, and so stops at the first of a billion.
 * @param {Iterable<any>} list
 * @param {(item: any) => boolean} fits
 */
export function everyItem(list, fits) {
  for (const item of list) if (!fits(item)) return false;
  return true;
}

/**
 * A misspelt option is an error, as it is in Python.
 * @param {any} options
 * @param {string[]} names
 * @returns {Record<string, any>}
 */
export function checkedOptions(options, names) {
  if (options === undefined) return NO_OPTIONS;
  if (!isObject(options)) throw new GridlinkError("bad_options", { got: brief(options) });
  for (const name in options) {
    if (!names.includes(name)) {
      throw new GridlinkError("unknown_option", { got: brief(name), names: names.join(", ") });
    }
  }
  return options;
}

/**
 * @param {any} value
 * @param {string} name
 * @returns {number}
 */
export function wholeNumber(value, name, least = -Infinity) {
  if (!Number.isInteger(value)) throw new GridlinkError("not_whole", { name, got: brief(value) });
  if (value < least) throw new GridlinkError("too_small", { name, least, got: brief(value) });
  return value;
}

/**
 * @param {any} value
 * @param {string} name
 * @returns {boolean}
 */
export function trueOrFalse(value, name) {
  if (typeof value !== "boolean") throw new GridlinkError("not_a_flag", { name, got: brief(value) });
  return value;
}

/**
 * A copy of `cell`, if it lies on a board of this size.
 * @param {any} cell
 * @param {number} rows
 * @param {number} cols
 * @returns {Cell}
 */
export function cellOnBoard(cell, rows, cols) {
  const isPair = isList(cell) && cell.length === 2;
  const row = isPair ? cell[0] : null;
  const col = isPair ? cell[1] : null;
  if (!Number.isInteger(row) || !Number.isInteger(col))
    throw new GridlinkError("bad_cell", { got: brief(cell) });
  if (row < 0 || row >= rows || col < 0 || col >= cols) {
    throw new GridlinkError("off_board", { got: `(${row}, ${col})`, rows, cols });
  }
  return [row, col];
}

/**
 * The caller's seed, or a fresh one small enough to survive JSON.
 * @param {any} seed
 * @returns {number | bigint}
 */
export function chosenSeed(seed) {
  if (seed == null) return Math.floor(Math.random() * 2 ** 48);
  if (typeof seed === "bigint" || Number.isSafeInteger(wholeNumber(seed, "seed"))) return seed;
  throw new GridlinkError("inexact_seed", { got: brief(seed) });
}

/**
 * The time, by `Date.now()`, at which a search must settle. A timeout of null is none.
 * @param {any} timeout
 */
export function deadlineAfter(timeout) {
  if (timeout == null) return Infinity;
  if (typeof timeout === "number" && timeout >= 0) return Date.now() + 1000 * timeout;
  throw new GridlinkError("bad_timeout", { got: brief(timeout) });
}

/** @param {any} maxSteps */
export function checkedSteps(maxSteps) {
  return maxSteps == null ? NO_STEP_LIMIT : Math.min(wholeNumber(maxSteps, "max_steps", 0), NO_STEP_LIMIT);
}
