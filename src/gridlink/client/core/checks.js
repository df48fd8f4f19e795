// For reading what comes from outside: files, links and the server.

import { GameError } from "./errors.js";

class Flaw extends Error {}

const HALF_A_CHARACTER = /[\ud800-\udfff]/u;

/**
 * @param {unknown} isSound
 * @param {string} field
 * @returns {asserts isSound}
 */
export function need(isSound, field) {
  if (!isSound) throw new Flaw(field);
}

/**
 * Reads each item, and names a flawed one by its place.
 * @template Item
 * @param {unknown} list
 * @param {string} field
 * @param {(item: any) => Item} read
 */
export function each(list, field, read) {
  need(Array.isArray(list), field);
  return list.map((item, place) => {
    try {
      return read(item);
    } catch (error) {
      throw new Flaw(`${field}.${place}${error instanceof Flaw ? `.${error.message}` : ""}`);
    }
  });
}

/**
 * Runs a reader, and gives whatever stops it this code.
 * @template Result
 * @param {string} code
 * @param {() => Result} read
 */
export function refusedAs(code, read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof GameError) throw error;
    throw new GameError(code, { field: error instanceof Flaw ? error.message : "" });
  }
}

/**
 * Its length is counted in characters, as Python counts it.
 * @param {unknown} text
 * @param {number} least
 * @param {number} most
 * @returns {text is string}
 */
export function isText(text, least, most) {
  if (typeof text !== "string" || text.length < least || text.length > 2 * most) return false;
  return (text.length <= most || [...text].length <= most) && !HALF_A_CHARACTER.test(text);
}

/**
 * @param {any} number
 * @param {number} least
 * @param {number} most
 */
export function isWhole(number, least, most) {
  return Number.isInteger(number) && number >= least && number <= most;
}

/**
 * @param {unknown} pair
 * @param {(item: any) => unknown} isItem
 */
export function isPairOf(pair, isItem) {
  return Array.isArray(pair) && pair.length === 2 && pair.every(isItem);
}

/** @type {(value: unknown) => boolean} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(value: unknown) => boolean} */
export const isString = (value) => typeof value === "string";

/** @type {(value: unknown) => boolean} */
export const isCount = (value) => isWhole(value, 0, Infinity);

/** @param {unknown} day */
export function isDay(day) {
  if (typeof day !== "string" || !/^(?!0000)\d{4}-\d\d-\d\d$/.test(day)) return false;
  return Boolean(new Date(day).toJSON()?.startsWith(day));
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
