// The kind of round in which words are traced through a grid. Nothing here alters what it is given.

import { each, isPairOf, isSame, isText, isWhole, need } from "../checks.js";
import { isLanguage } from "../study/decks.js";
import { joined, withHelp, withMatch, withWrongPair } from "./evidence.js";
import { isClip, isSubject, readCard } from "./puzzles.js";
import { MOST_REVIEWS } from "./records.js";

/** @import { Cell } from "../../engine/gridlink.js" */
/** @import { Kind, TrailPosition, TrailPuzzle, TrailRound } from "../types.js" */

const LONGEST_GRID_SIDE = 12;

/** @type {Kind<TrailPuzzle, TrailPosition>} */
export const TRAIL = {
  begin: ({ words }) => ({ found: [], current: 0, shown: words.map(() => 0) }),
  isWon: ({ current }) => current === null,
  traits: ({ grid }) => ({ tiles: grid.flat().filter(Boolean).length, mechanics: ["trail"] }),
  view(_, puzzle, { found, current, shown }, { romanisation }) {
    const owners = puzzle.grid.map((line) => line.map(() => -1));
    for (const word of found) for (const [row, col] of puzzle.words[word].path) owners[row][col] = word;
    const words = puzzle.words.map(({ path, written, meaning, lang, romaji, clip, speech }, word) => ({
      meaning,
      lang,
      romaji: romaji?.[romanisation] ?? "",
      isHeard: romaji !== null,
      length: path.length,
      clip,
      speech,
      found: found.includes(word) ? { kana: spelt(puzzle, path), written, path } : null,
    }));
    const hinted = current === null ? [] : puzzle.words[current].path.slice(0, shown[current]);
    return { grid: puzzle.grid, owners, words, current, shown: hinted };
  },
  read(host, given, { found, current, shown }) {
    const puzzle = readTrail(host, given);
    /** @param {unknown} word */
    const isWord = (word) => isWhole(word, 0, puzzle.words.length - 1);
    need(found.every(isWord) && new Set(found).size === found.length, "found");
    need(
      found.length === puzzle.words.length ? current === null : isWord(current) && !found.includes(current),
      "current",
    );
    need(
      shown.length === puzzle.words.length &&
        puzzle.words.every(({ path }, word) => isWhole(shown[word], 0, path.length)),
      "shown",
    );
    return [puzzle, { found, current, shown }];
  },
};

/** @type {(puzzle: TrailPuzzle, path: Cell[]) => string} */
const spelt = ({ grid }, path) => path.map(([row, col]) => grid[row][col]).join("");

/** @type {(one: Cell, other: Cell) => boolean} */
const isBeside = (one, other) => Math.abs(one[0] - other[0]) + Math.abs(one[1] - other[1]) === 1;

/**
 * The path once a cell has been reached.
 * @param {TrailRound} round
 * @param {Cell[]} path
 * @param {Cell} cell
 * @param {boolean} isDragging a finger that strays or rests changes nothing
 */
export function extended({ deal: { puzzle }, position }, path, cell, isDragging) {
  const isTaken = position.found.some((word) => puzzle.words[word].path.some((other) => isSame(other, cell)));
  if (!puzzle.grid[cell[0]]?.[cell[1]] || isTaken) return path;
  const place = path.findIndex((other) => isSame(other, cell));
  if (place >= 0) return path.slice(0, place === path.length - 1 && !isDragging ? place : place + 1);
  if (!path.length || isBeside(path[path.length - 1], cell)) return [...path, cell];
  return isDragging ? path : [cell];
}

/**
 * What a path comes to: a word, a mistake, or null while it may still become a word.
 * @param {TrailRound} round
 * @param {Cell[]} path
 * @param {boolean} mayFail
 * @returns {[Partial<TrailRound>, import("../game.js").Told] | null}
 */
export function judged(round, path, mayFail) {
  const { puzzle } = round.deal;
  const { found, current } = round.position;
  const text = spelt(puzzle, path);
  const left = [...puzzle.words.keys()].filter((word) => !found.includes(word));
  const word = left.find((each) => spelt(puzzle, puzzle.words[each].path) === text);
  if (word !== undefined) return [withWord(round, word, left), ["found", { word }]];
  if (current === null || !mayFail || path.length < puzzle.words[current].path.length) return null;
  if (left.some((each) => spelt(puzzle, puzzle.words[each].path).startsWith(text))) return null;
  return [{ evidence: withMistake(round, current, path) }, ["not_a_word", { path }]];
}

/**
 * The last word is all that is left on the board, so it proves nothing.
 * @type {(round: TrailRound, word: number, left: number[]) => Partial<TrailRound>}
 */
function withWord({ deal, position, evidence }, word, left) {
  const others = left.filter((other) => other !== word);
  const asked = deal.puzzle.words[word].asks.filter((card) => card >= 0);
  const current = others.find((other) => other >= (position.current ?? 0)) ?? others[0] ?? null;
  return {
    position: { ...position, found: [...position.found, word], current },
    evidence: asked.reduce((so, card) => withMatch(so, card, others.length > 0), evidence),
  };
}

/**
 * A word that was to be recalled is missed. In one that was spelt out, the first wrong kana is a mix-up.
 * @type {(round: TrailRound, word: number, path: Cell[]) => TrailRound["evidence"]}
 */
function withMistake({ deal: { puzzle }, evidence }, word, path) {
  const { asks, romaji, path: right } = puzzle.words[word];
  if (!romaji) return joined(evidence, { missed: [asks[0]] });
  const step = right.findIndex((cell, at) => spelt(puzzle, [cell]) !== spelt(puzzle, [path[at]]));
  const all = puzzle.words.flatMap((each) => each.path.map((cell, at) => ({ cell, card: each.asks[at] })));
  const [wanted, taken] = [asks[step], all.find(({ cell }) => isSame(cell, path[step]))?.card ?? -1];
  if (wanted < 0) return evidence;
  return taken < 0 || taken === wanted
    ? joined(evidence, { missed: [wanted] })
    : withWrongPair(evidence, wanted, taken);
}

/**
 * Shows the cell after those that are known. The path is cut back to its part that is right.
 * @param {TrailRound} round
 * @param {Cell[]} path
 * @returns {[Partial<TrailRound>, Cell[]]}
 */
export function withHint({ deal, position, evidence }, path) {
  const word = position.current ?? 0;
  const { asks, path: right } = deal.puzzle.words[word];
  const astray = right.findIndex((cell, at) => !isSame(cell, path[at]));
  const count = Math.min(Math.max(astray, position.shown[word]) + 1, right.length);
  const shown = position.shown.map((before, other) => (other === word ? count : before));
  const helped = [asks[count - 1]].filter((card) => card >= 0);
  return [{ position: { ...position, shown }, evidence: withHelp(evidence, helped) }, path.slice(0, astray)];
}

/**
 * @param {import("../game.js").Host} host
 * @param {any} given
 * @returns {TrailPuzzle}
 */
function readTrail(host, { subject, cards, grid, words }) {
  /** @param {unknown} text */
  const isFace = (text) => isText(text, 0, host.content.limits.faceLength);
  need(
    typeof subject === "string" && isSubject(host.content, subject) && isWhole(cards.length, 1, MOST_REVIEWS),
    "cards",
  );
  need(isWhole(grid.length, 1, LONGEST_GRID_SIDE) && isWhole(grid[0].length, 1, LONGEST_GRID_SIDE), "grid");
  each(grid, "grid", (line) => need(line.length === grid[0].length && line.every(isFace), "cells"));
  const hidden = each(words, "words", ({ path, asks, written, meaning, lang, romaji, clip, speech }) => {
    each(path, "path", (cell) => need(isPairOf(cell, Number.isInteger) && grid[cell[0]][cell[1]], "cell"));
    each(asks, "asks", (card) => need(isWhole(card, romaji ? -1 : 0, cards.length - 1), "card"));
    need(path.length > 0 && asks.length === path.length, "asks");
    need(
      path.every((/** @type {Cell} */ cell, at = 0) => !at || isBeside(path[at - 1], cell)),
      "path",
    );
    need(
      [written, meaning, speech, ...Object.values(romaji ?? {})].every(isFace) &&
        isLanguage(lang) &&
        isClip(clip),
      "text",
    );
    return { path, asks, written, meaning, lang, romaji: romaji ?? null, clip, speech };
  });
  const cells = hidden.flatMap(({ path }) => path.map(String));
  need(cells.length > 0 && new Set(cells).size === cells.length, "words");
  return { subject, cards: each(cards, "cards", (card) => readCard(host, card)), grid, words: hidden };
}
