// Directions: the [row, col] offsets by which a pick may step.

import { isCollection, isList, wholeNumber } from "./arguments.js";
import { brief, GridlinkError, LimitError } from "./errors.js";
import { MAX_DIRECTIONS, MAX_PICKER_SIDE, NAMED_DIRECTIONS } from "./generated.js";

/** The engine's constants, such as `KNIGHT`. As in Python, that of a single direction is its offset. */
export const DIRECTIONS = /** @type {import("./gridlink.d.ts").NamedDirections} */ ({});
/** @type {Map<unknown, number[]>} Names and constants skip the checks, which cost more than a small pick. */
const KNOWN_TABLES = new Map();

for (const [name, offsets] of Object.entries(NAMED_DIRECTIONS)) {
  const constant = Object.freeze(offsets.length === 1 ? offsets[0] : offsets.map(Object.freeze));
  Object.assign(DIRECTIONS, { [name.toUpperCase()]: constant });
  KNOWN_TABLES.set(name, offsets.flat()).set(constant, offsets.flat());
}

/**
 * The offsets as kernels read them: row, col, row, col… without those too long for any board.
 * @param {unknown} directions a name, an offset, or a collection of either
 */
export function offsetTable(directions) {
  return (
    KNOWN_TABLES.get(directions) ??
    checkedDirections(directions)
      .filter((offset) => offset.every((part) => Math.abs(part) < MAX_PICKER_SIDE))
      .flat()
  );
}

/**
 * @param {any} directions
 * @returns {number[][]}
 */
function checkedDirections(directions) {
  if (typeof directions === "string") return namedOffsets(directions);
  if (!isCollection(directions)) throw new GridlinkError("bad_directions", { got: brief(directions) });
  const entries = [];
  for (const entry of directions) if (entries.push(entry) > MAX_DIRECTIONS) break;
  if (Number.isInteger(entries[0])) return [checkedOffset(entries)];
  const offsets = [];
  for (const entry of entries) {
    offsets.push(...(typeof entry === "string" ? namedOffsets(entry) : [checkedOffset(entry)]));
    if (offsets.length > MAX_DIRECTIONS)
      throw new LimitError("too_many_directions", { most: MAX_DIRECTIONS });
  }
  if (offsets.length === 0) throw new GridlinkError("no_directions");
  return offsets;
}

/** @param {string} name */
function namedOffsets(name) {
  const [names, key] = [
    Object.keys(NAMED_DIRECTIONS),
    name
      .trim()
      .toLowerCase()
      .replace(/[-\s]+/g, "_"),
  ];
  if (names.includes(key)) return NAMED_DIRECTIONS[key];
  throw new GridlinkError("unknown_direction", { got: brief(name), names: names.join(", ") });
}

/** @param {unknown} entry */
function checkedOffset(entry) {
  if (!isList(entry) || entry.length !== 2) throw new GridlinkError("bad_direction", { got: brief(entry) });
  const offset = Array.from(entry, (part) => wholeNumber(part, "a direction's offset"));
  if (offset[0] === 0 && offset[1] === 0) throw new GridlinkError("zero_direction");
  return offset;
}
