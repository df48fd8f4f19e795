// Words as symbols, and as the numbers that the kernels read.

import { everyItem, isCollection } from "./arguments.js";
import { brief, GridlinkError, LimitError } from "./errors.js";
import {
  MAX_LABEL_LENGTH,
  MAX_TRAIL_CELLS,
  MAX_TRAIL_WORD_LENGTH,
  MOST_NAMED_WORDS,
  NAMED_WORD_LENGTH,
  SYMBOL_PATTERN,
} from "./generated.js";

/**
 * @param {any} words
 * @returns {string[][]}
 */
export function checkedWords(words) {
  if (!isCollection(words)) {
    throw new GridlinkError("bad_words", { got: brief(words) });
  }
  /** @type {string[][]} */
  const checked = [];
  let total = 0;
  for (const word of words) {
    const symbols = checkedWord(word, checked.length);
    checked.push(symbols);
    total += symbols.length;
    if (total > MAX_TRAIL_CELLS) throw new LimitError("too_many_symbols", { limit: MAX_TRAIL_CELLS });
  }
  if (total === 0) throw new GridlinkError("no_trail_words");
  return checked;
}

/**
 * @param {unknown} word
 * @param {number} index
 * @returns {string[]}
 */
function checkedWord(word, index) {
  const symbols = typeof word === "string" ? word.match(RegExp(SYMBOL_PATTERN, "gsu")) : word;
  if (!Array.isArray(symbols) || symbols.length === 0 || !everyItem(symbols, isSymbol)) {
    throw new GridlinkError("bad_word", { index, limit: MAX_LABEL_LENGTH, got: brief(word) });
  }
  if (symbols.length > MAX_TRAIL_WORD_LENGTH) {
    throw new LimitError("word_too_long", { index, limit: MAX_TRAIL_WORD_LENGTH });
  }
  return [...symbols];
}

/** @param {unknown} symbol */
function isSymbol(symbol) {
  return typeof symbol === "string" && symbol !== "" && [...symbol].length <= MAX_LABEL_LENGTH;
}

/**
 * The kernels' text. Symbols that Unicode holds to be the same, composed or not, get one number.
 * @param {string[][]} words
 */
export function numbered(words) {
  const [numbers, text] = [new Map(), [0]];
  for (const word of words) {
    for (const symbol of word) {
      const composed = symbol.normalize();
      if (!numbers.has(composed)) numbers.set(composed, numbers.size + 1);
      text.push(numbers.get(composed));
    }
    text.push(0);
  }
  return text;
}

/**
 * The first few words, for a message.
 * @param {string[][]} words
 */
export function named(words) {
  const spelt = (/** @type {string[]} */ word) => JSON.stringify(shortened(word, NAMED_WORD_LENGTH, ""));
  return shortened(words.map(spelt), MOST_NAMED_WORDS, ", ");
}

/**
 * @param {string[]} parts
 * @param {number} most
 * @param {string} between
 */
function shortened(parts, most, between) {
  return parts.slice(0, most).join(between) + (parts.length > most ? "…" : "");
}
