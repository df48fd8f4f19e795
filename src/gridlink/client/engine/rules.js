// The rules of a game, checked and spelled as JavaScript's options are.

import { isObject, trueOrFalse, wholeNumber } from "./arguments.js";
import { brief, GridlinkError, LimitError } from "./errors.js";
import { GRAVITY_CODES, MAX_GRAVITIES } from "./generated.js";

/** @typedef {import("./gridlink.d.ts").Rules} Rules */

export const GRAVITIES = /** @type {readonly import("./gridlink.d.ts").Gravity[]} */ (
  Object.freeze(Object.keys(GRAVITY_CODES))
);
export const RULE_NAMES = ["max_turns", "outside", "gravity"];
/** @type {Rules} */
export const DEFAULT_RULES = Object.freeze({ maxTurns: 2, outside: true, gravity: "none" });

/**
 * An object with its keys as a JSON board has them, however they were spelled.
 * @param {Record<string, any>} object
 */
export function withPlainKeys(object) {
  /** @type {Record<string, any>} */
  const plain = Object.create(null);
  for (const key in object) {
    const name = key.trim().toLowerCase();
    plain[/^max[- ]?turns$/.test(name) ? "max_turns" : name] = object[key];
  }
  return plain;
}

/**
 * @param {any} rules
 * @returns {Rules}
 */
export function checkedRules(rules) {
  if (rules == null) return DEFAULT_RULES;
  if (!isObject(rules)) throw new GridlinkError("bad_rules", { got: brief(rules) });
  const given = withPlainKeys(rules);
  const unknown = Object.keys(given).find((name) => !RULE_NAMES.includes(name));
  if (unknown !== undefined) {
    throw new GridlinkError("unknown_rule", { got: brief(unknown), names: RULE_NAMES.join(", ") });
  }
  const { max_turns: turns = DEFAULT_RULES.maxTurns, outside = true, gravity = "none" } = given;
  const maxTurns = turns === null ? null : wholeNumber(turns, "max_turns", 0);
  trueOrFalse(outside, "outside");
  return Object.freeze({ maxTurns, outside, gravity: checkedGravity(gravity) });
}

/**
 * A list that never changes is its one name.
 * @param {any} gravity
 * @returns {Rules["gravity"]}
 */
function checkedGravity(gravity) {
  if (GRAVITIES.includes(gravity)) return gravity;
  const given = Array.isArray(gravity) && gravity.length ? gravity : [gravity];
  if (given.length > MAX_GRAVITIES) {
    throw new LimitError("too_many_gravities", { count: given.length, limit: MAX_GRAVITIES });
  }
  const names = Array.from(given, (word) => {
    const name = typeof word === "string" ? word.trim().toLowerCase() : word;
    if (GRAVITIES.includes(name)) return name;
    throw new GridlinkError("bad_gravity", { names: GRAVITIES.join(", "), got: brief(name) });
  });
  return new Set(names).size > 1 ? Object.freeze(names) : names[0];
}

/** @param {Rules} rules */
export function gravitiesOf({ gravity }) {
  return typeof gravity === "string" ? [gravity] : gravity;
}

/**
 * @param {Rules} rules
 * @param {number} turn a place in its list of gravities
 * @returns {Rules}
 */
export function startingWith(rules, turn) {
  const gravities = gravitiesOf(rules);
  const gravity = Object.freeze([...gravities.slice(turn), ...gravities.slice(0, turn)]);
  return Object.freeze({ ...rules, gravity });
}
