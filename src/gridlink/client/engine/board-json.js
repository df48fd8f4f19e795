// A JSON board, or a line of a pack, as docs/formats.md describes them.

import { everyItem, isObject } from "./arguments.js";
import { checkLayers, encoded } from "./encoding.js";
import { brief, GridlinkError } from "./errors.js";
import {
  EMPTY_IN_PACKED_ROWS,
  JSON_FORMATS,
  LIKE_RULES,
  MAX_BOARD_SIDE,
  MAX_KIND,
  NUMBER_OF_MARK,
  SPECIAL_VERSION,
  STONE,
  WALL,
} from "./generated.js";
import { checkedValues, flattened } from "./grids.js";
import { checkedRules, RULE_NAMES, withPlainKeys } from "./rules.js";

const NOT_THE_GRID = ["sides", "ice", "gravity", "heights"];
const NUMBERS_OF_MARKS = new Map(Object.entries(NUMBER_OF_MARK));

/**
 * @param {any} json parsed or not
 * @param {any} rules if given, they take the place of the board's own
 * @returns {[import("./board.js").Form, number[]]} all but the codes, and the codes
 */
export function readBoard(json, rules) {
  const entry = entryOf(typeof json === "string" ? parsed(json) : json);
  const grid = cellsOf(entry.grid ?? entry.board ?? entry.shape ?? onlyRows(entry), "the grid");
  const under = layersOf(entry.under, "under", grid);
  const words = numberWords([grid, ...under]);
  const { rows, cols } = checkedValues(grid, "the grid", STONE, MAX_KIND);
  if (words && entry.labels != null) throw new GridlinkError("labels_with_words");
  const [sides, ice] = ["sides", "ice"].map((key) => (entry[key] == null ? null : cellsOf(entry[key], key)));
  const underSides = layersOf(entry.under_sides, "under_sides", grid);
  numberWords([sides, ice, ...underSides].flatMap((flags) => flags ?? []));
  const [codes, sided] = [encoded(grid, sides, ice, under, underSides), sides !== null];
  const labels = Object.freeze(words ?? checkedLabels(entry.labels ?? {}));
  return [{ rows, cols, sided, labels, rules: checkedRules(rules ?? statedRules(entry)) }, codes];
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text.trim()); // which also drops a byte-order mark
  } catch (error) {
    throw new GridlinkError("bad_json", { cause: /** @type {Error} */ (error).message });
  }
}

/**
 * Either form as an object, with a nested "board" brought to the top.
 * @param {any} json
 * @returns {Record<string, any>}
 */
function entryOf(json) {
  if (!isObject(json)) return { grid: json };
  const entry = fieldsOf(json);
  return isObject(entry.board) ? { ...entry, board: null, ...fieldsOf(entry.board) } : entry;
}

/** @param {any} object */
function fieldsOf(object) {
  const entry = withPlainKeys(typeof object.toJSON === "function" ? object.toJSON() : object);
  if (JSON_FORMATS.includes(entry.format) && entry.version !== 1 && entry.version !== SPECIAL_VERSION) {
    throw new GridlinkError("unknown_version", { got: brief(entry.version), version: SPECIAL_VERSION });
  }
  return entry;
}

/** @param {Record<string, any>} entry */
function onlyRows(entry) {
  const all = Object.keys(entry).filter((key) => !NOT_THE_GRID.includes(key) && isRows(entry[key]));
  // Beside other rows, strings that make no rectangle are tags or names.
  const likely = all.filter((key) => Array.isArray(entry[key][0]) || isRectangle(entry[key]));
  if (!likely.length && isRows(entry.heights)) throw new GridlinkError("shape_not_board");
  const [first, second] = likely.length ? likely : all;
  if (first === undefined) throw new GridlinkError("no_grid");
  if (second === undefined) return entry[first];
  throw new GridlinkError("several_grids", { first: brief(first), second: brief(second) });
}

/** @param {any} value */
function isRows(value) {
  if (!Array.isArray(value) || value.length === 0) return false;
  if (everyItem(value, (row) => typeof row === "string")) return true;
  const isCell = (/** @type {unknown} */ cell) =>
    cell === null || !["object", "undefined"].includes(typeof cell);
  return (
    everyItem(value, (row) => Array.isArray(row) && everyItem(row, isCell)) && value.some((row) => row.length)
  );
}

/** @param {string[]} rows */
function isRectangle(rows) {
  return rows.length > 1 && rows.length <= MAX_BOARD_SIDE && areEven(split(rows));
}

/** @param {{ length: number }[]} rows */
function areEven(rows) {
  return rows.every((row) => row.length === rows[0].length);
}

/** @param {Record<string, any>} entry */
function statedRules(entry) {
  for (const key in "rules" in entry ? {} : entry) {
    if (key.match(LIKE_RULES) && RULE_NAMES.some((name) => name in withPlainKeys(entry[key]))) {
      throw new GridlinkError("misspelt_rules", { got: brief(key) });
    }
  }
  const loose = RULE_NAMES.filter((name) => name in entry).map((name) => [name, entry[name]]);
  if (loose.length === 0 || !isObject(entry.rules ?? {})) return entry.rules;
  return { ...Object.fromEntries(loose), ...entry.rules };
}

/**
 * @param {any} grid
 * @param {string} name
 */
function cellsOf(grid, name) {
  return flattened(Array.isArray(grid) && everyItem(grid, (row) => row != null) ? split(grid) : grid, name);
}

/**
 * A row that is a string holds words with spaces or commas between them, or else one character a cell.
 * There a dash is empty, unless the rows show that -1 is one cell.
 * @param {any[]} rows
 * @returns {any[]}
 */
function split(rows) {
  const words = rows.map((row) => (typeof row === "string" ? (row.match(/[^\s,]+/g) ?? []) : null));
  const packed = words.flatMap((cells) => (cells?.length === 1 ? cells : []));
  const text = packed.join("\n");
  const hasWalls = !/-(?!1)/.test(text) && (text.includes("0") || !areEven(packed.map((row) => [...row])));
  return words.map((cells, index) => {
    if (cells?.length !== 1) return cells ?? rows[index];
    const row = hasWalls ? cells[0].replaceAll("-1", "#") : cells[0];
    const glyphs = row.match(/\p{RI}{2}|.(?:\p{M}|\p{EMod}|[ﾞﾟ]|\u200d.)*/gu) ?? [];
    return glyphs.map((glyph) => (EMPTY_IN_PACKED_ROWS.includes(glyph) ? "." : glyph));
  });
}

/**
 * The value that a mark or a numeral stands for, if the word is one.
 * @param {string} word
 */
function numberOf(word) {
  const digits = word.replace(/[０-９]/g, (digit) => digit.normalize("NFKC"));
  const isNumeral = /^((0+|-1|[1-9]\d*)(\.0+)?|-?\d(\.\d+)?e\+0\d)$/i.test(digits);
  const number = Number(digits);
  return isNumeral && Number.isInteger(number) && number >= WALL && number <= MAX_KIND
    ? number
    : NUMBERS_OF_MARKS.get(word);
}

/**
 * Puts numbers in place of text and null. A label gets the smallest free kind, in the order met.
 * @param {import("./grids.js").Flat<any>[]} layers
 * @returns {Record<number, string> | null} the labels, if there are any
 */
function numberWords(layers) {
  if (layers.every(({ values }) => values.every((cell) => typeof cell === "number"))) return null;
  const taken = new Set();
  for (const layer of layers) {
    layer.values = layer.values.map((cell) => {
      const word = cell === null ? "" : typeof cell === "string" ? cell.trim() : null;
      const value = word === null ? cell : (numberOf(word) ?? word.normalize("NFC"));
      taken.add(value);
      return value;
    });
  }
  const kinds = new Map();
  let kind = 0;
  for (const cell of taken) {
    if (typeof cell !== "string") continue;
    do kind++;
    while (taken.has(kind));
    kinds.set(cell, kind);
  }
  for (const layer of layers) layer.values = layer.values.map((cell) => kinds.get(cell) ?? cell);
  return kinds.size ? Object.fromEntries(Array.from(kinds, ([label, number]) => [number, label])) : null;
}

/**
 * @param {any} given
 * @param {string} name
 * @param {import("./grids.js").Flat<any>} grid
 */
function layersOf(given, name, grid) {
  if (given == null) return [];
  if (!Array.isArray(given)) throw new GridlinkError("not_layers", { name, got: brief(given) });
  checkLayers(1 + given.length, grid);
  return Array.from(given, (layer, number) => cellsOf(layer, `${name}[${number}]`));
}

/**
 * @param {any} labels
 * @returns {Record<number, string>}
 */
function checkedLabels(labels) {
  const entries = Object.entries(isObject(labels) ? labels : {}).map(([kind, label]) => [
    numberOf(kind) ?? 0,
    label,
  ]);
  if (!isObject(labels) || entries.some(([kind, label]) => kind < 1 || typeof label !== "string")) {
    throw new GridlinkError("bad_labels", { got: brief(labels) });
  }
  return Object.fromEntries(entries);
}
