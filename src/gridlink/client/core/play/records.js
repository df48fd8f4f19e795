// The record of a finished round, as the progress file and the server have it.

import { isDay, isObject, isPairOf, isText, isWhole, need } from "../checks.js";
import { LATEST, UNDATED } from "../time.js";

/** @import { Content } from "../game.js" */
/** @import { RoundRecord } from "../types.js" */

export const MOST_REVIEWS = 128; // well above the largest board's cards
export const MOST_SECONDS = 24 * 3600;
const LONGEST_ID = 64;
const TIME = /^(.{10})[Tt _]((?:[01]\d|2[0-3]):\d\d)(:\d\d)?(?:[.,](\d+))?(?:[Zz]|([+-]\d\d):?(\d\d))$/;

/**
 * @param {any} given
 * @param {Content["limits"]} limits
 * @returns {RoundRecord}
 */
export function readRecord({ id, subject, ended, day, seconds, won, reviews, confusions, about }, limits) {
  /** @param {unknown} key */
  const isKey = (key) => isText(key, 0, 2 * limits.faceLength + 1);
  const time = timeOf(ended);
  need(isText(id, 1, LONGEST_ID), "id");
  need(isText(subject, 1, LONGEST_ID), "subject");
  need(time >= UNDATED && time <= LATEST, "ended");
  need(isDay(day), "day");
  need(isWhole(seconds, 0, MOST_SECONDS), "seconds");
  need(typeof won === "boolean", "won");
  need(isObject(reviews), "reviews");
  const results = Object.entries(reviews);
  need(results.length <= MOST_REVIEWS, "reviews");
  need(
    results.every(([key, success]) => isKey(key) && typeof success === "boolean"),
    "reviews",
  );
  need(Array.isArray(confusions) && confusions.length <= MOST_REVIEWS ** 2, "confusions");
  need(
    confusions.every((pair) => isPairOf(pair, isKey)),
    "confusions",
  );
  const record = { id, subject, ended: new Date(time).toISOString(), day, seconds, won, reviews, confusions };
  return about === undefined || about === null ? record : { ...record, about: readAbout(about, isKey) };
}

/**
 * @param {any} given
 * @param {(key: unknown) => boolean} isKey
 * @returns {import("../types.js").About}
 */
function readAbout({ type, lessons, unasked, mechanics, stars, tiles, zone, homework, helped }, isKey) {
  /** @param {unknown} name */
  const isName = (name) => isText(name, 1, LONGEST_ID);
  /** @type {(list: unknown, isItem: (item: unknown) => boolean) => boolean} */
  const isList = (list, isItem) => Array.isArray(list) && list.length <= MOST_REVIEWS && list.every(isItem);
  need(
    isName(type) && isList(lessons, isName) && isList(mechanics, isName) && isList(unasked, isKey),
    "about",
  );
  need(isWhole(stars, 0, 3) && isWhole(tiles, 0, 2 ** 20) && isWhole(zone, -24 * 60, 24 * 60), "about");
  need(!homework || (isName(homework) && isWhole(helped, 0, MOST_REVIEWS)), "about");
  return { type, lessons, unasked, mechanics, stars, tiles, zone, ...(homework && { homework, helped }) };
}

/**
 * Engines agree on parsing only one form of a time, so any other is put in that form first.
 * @param {unknown} text
 */
function timeOf(text) {
  const [, day, clock, seconds = ":00", fraction = "", hours = "+00", minutes = "00"] =
    (typeof text === "string" && TIME.exec(text)) || [];
  const milliseconds = fraction.padEnd(3, "0").slice(0, 3);
  return isDay(day) ? Date.parse(`${day}T${clock}${seconds}.${milliseconds}${hours}:${minutes}`) : Number.NaN;
}

/** Begins the id of a record that holds more evidence of another round, and so is no round itself. */
export const REST = "rest:";

/** @param {Pick<RoundRecord, "id">} record */
export function isRest({ id }) {
  return id.startsWith(REST);
}

/** @param {RoundRecord} record */
export function revisionOf(record) {
  return record.won ? 1 : 0;
}

/**
 * @param {Pick<RoundRecord, "id" | "ended">} one
 * @param {Pick<RoundRecord, "id" | "ended">} other
 */
export function byTime(one, other) {
  return (one.ended === other.ended ? one.id < other.id : one.ended < other.ended) ? -1 : 1;
}
