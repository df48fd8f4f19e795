// Chooses the words of a trail: those of met kana, or a deck's readings. The engine lays them.

import { GameError } from "../errors.js";
import { cellsIn } from "../play/sizes.js";
import { drawn, newSeed, seeded } from "../random.js";
import { choose } from "../study/choosing.js";
import { chartOf } from "../study/kana.js";
import { LANGUAGE_TAGS } from "../study/topics.js";
import { dueIn } from "./plan.js";
import { readable } from "./teaching.js";

/** @import { KanaScript, Library, Word } from "../game.js" */
/** @import { Deal, HiddenWord, TrailPuzzle } from "../types.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {Omit<HiddenWord, "path" | "asks"> & {symbols: string[], keys: string[]}} Candidate a key for each symbol, or "" */

const [FEWEST_WORDS, MOST_WORDS] = [2, 7];
const CANDIDATE_WORDS = 24;
const KATAKANA_WORDS_WANTED = 8;
const [SHORTEST, LONGEST] = [2, 9];
// The clue takes about two rows of the room.
const CLUE_ROWS = 2;

/**
 * @param {Scene} scene
 * @param {Library} library
 * @returns {Promise<Partial<Deal> & {puzzle: TrailPuzzle}>}
 */
export async function dealKanaTrail(scene, library) {
  const { language, host } = scene;
  const [known, random] = [readable(scene), seeded(newSeed(host))];
  const words = library.words.filter(
    ({ isRegular, syllables, kana }) =>
      isRegular && kana.length >= SHORTEST && syllables.every((part) => known.has(part)),
  );
  const [hiragana, katakana] = await Promise.all([
    scriptOf(scene, words, "hiragana"),
    scriptOf(scene, words, "katakana"),
  ]);
  const lead = katakana.due.length - hiragana.due.length + random() - 0.5;
  const { subject, due, keyOf, pool } =
    katakana.pool.length >= KATAKANA_WORDS_WANTED && lead > 0 ? katakana : hiragana;
  const { memories } = await scene.digest(subject.name);
  const wanted = new Set(choose(subject, memories, Math.max(due.length, MOST_WORDS), scene.now, random, due));
  /** @param {Word} word */
  const worth = ({ syllables, kana }) =>
    [...new Set(syllables)].filter((part) => wanted.has(keyOf.get(part) ?? "")).length / (kana.length + 1);
  // Each next word is the one with the most kana that are due or weak, and in no word before it.
  const left = [...drawn(pool, random)];
  const picked = [];
  while (left.length && picked.length < CANDIDATE_WORDS) {
    const best = left.reduce((one, other) => (worth(other) > worth(one) ? other : one));
    picked.push(...left.splice(left.indexOf(best), 1));
    for (const part of best.syllables) wanted.delete(keyOf.get(part) ?? "");
  }
  const candidates = picked.map((word) => ({
    symbols: [...word.kana],
    keys: word.syllables.flatMap((part) => [...part].map(() => keyOf.get(part) ?? "")),
    written: word.word,
    meaning: word.meaning[language],
    lang: LANGUAGE_TAGS[language],
    romaji: word.romaji,
    clip: word.clip,
    speech: word.kana,
  }));
  return { kind: "trail", puzzle: laid(scene, subject, candidates) };
}

/**
 * The words that are wholly in one script, and the memory that they would feed.
 * @param {Scene} scene
 * @param {Word[]} words
 * @param {KanaScript} script
 */
async function scriptOf(scene, words, script) {
  const subject = /** @type {import("../types.js").Subject} */ (await scene.studied(`${script}-romaji`));
  const letters = script === "katakana" ? /^[ァ-ー]+$/ : /^[ぁ-ん]+$/;
  return {
    subject,
    due: await dueIn(scene, subject),
    keyOf: new Map([...chartOf(scene.content)].map(([key, kana]) => [kana[script], key])),
    pool: words.filter(({ kana }) => letters.test(kana)),
  };
}

/**
 * @param {Scene} scene
 * @param {string} id
 * @param {string | null} part
 * @returns {Promise<Partial<Deal> & {puzzle: TrailPuzzle}>}
 */
export async function dealDeckTrail(scene, id, part) {
  const deck = await scene.deck(id, "reading-meaning", part);
  if (!deck) throw new GameError("no_such_deck");
  /** @param {string} key */
  const symbolsOf = (key) => traceable(deck.card(key).faces[0].text) ?? [];
  /** @param {string} key */
  const isTraceable = (key) => symbolsOf(key).length > 0;
  const subject = {
    ...deck,
    keys: deck.keys.filter(isTraceable),
    has: (key = "") => deck.has(key) && isTraceable(key),
  };
  const { memories } = await scene.digest(deck.name);
  const keys = choose(subject, memories, CANDIDATE_WORDS, scene.now, seeded(newSeed(scene.host)));
  const candidates = keys.map((key) => {
    const [{ faces, entry, clip }, symbols] = [deck.card(key), symbolsOf(key)];
    const { text: meaning, lang } = faces[1];
    const texts = {
      written: entry?.word ?? "",
      meaning,
      lang,
      romaji: null,
      clip,
      speech: entry?.speech ?? "",
    };
    return { symbols, keys: symbols.map(() => key), ...texts };
  });
  const puzzle = laid(scene, subject, candidates);
  const newCards = [...puzzle.cards.keys()].filter((card) => !memories.has(puzzle.cards[card].key));
  return { kind: "trail", title: deck.title, newCards, puzzle };
}

/**
 * @param {Scene} scene
 * @param {import("../types.js").Subject} subject
 * @param {Candidate[]} candidates the most wanted first
 * @returns {TrailPuzzle}
 */
function laid({ host }, subject, candidates) {
  const [down, across] = cellsIn(host.room({ isFirstLesson: false }), []);
  const side = Math.max(Math.min(Math.floor(down - CLUE_ROWS), Math.floor(across), 5), 4);
  const { words, grid, paths } = laidWords(host.engine, candidates, side, () => newSeed(host));
  const keys = [...new Set(words.flatMap((word) => word.keys))].filter(Boolean);
  return {
    subject: subject.name,
    cards: keys.map(subject.card),
    grid: grid.map((line) => line.map((symbol) => symbol ?? "")),
    words: words.map(({ symbols, keys: own, ...word }, place) => ({
      ...word,
      path: paths[place],
      asks: own.map((key) => keys.indexOf(key)),
    })),
  };
}

/**
 * A reading's symbols, or null. One such as なに/なん or ～さん is more, or less, than one word.
 * @param {string} reading
 */
export function traceable(reading) {
  const symbols = [...(reading.normalize("NFC").match(/[^\s・]\p{M}*/gu) ?? [])];
  const isWord = symbols.every((symbol) => /^\p{L}/u.test(symbol));
  return isWord && symbols.length >= SHORTEST && symbols.length <= LONGEST ? symbols : null;
}

/**
 * Lays the first words that fit a square of this side, and that can share a board.
 * @template {{symbols: string[]}} Hidden
 * @param {import("../../engine/gridlink.js").Engine} engine
 * @param {Hidden[]} candidates
 * @param {number} side
 * @param {() => number} nextSeed
 */
export function laidWords(engine, candidates, side, nextSeed) {
  for (let left = candidates; ; ) {
    const words = filling(left, side * side);
    if (words.length < FEWEST_WORDS) throw new GameError("too_few_words");
    try {
      const lists = words.map(({ symbols }) => symbols);
      const { grid, paths } = engine.trail(lists, { seed: nextSeed(), maxSteps: 2_000_000, timeout: null });
      return { words, grid, paths };
    } catch (/** @type {any} */ error) {
      if (!["word_inside_word", "no_trail", "undecided_trail"].includes(error.code)) throw error;
      const dropped = words[error.values.inside ? Math.max(...error.values.inside[0]) : words.length - 1];
      left = left.filter((word) => word !== dropped);
    }
  }
}

/**
 * The first words that fit. None is taken that would leave a single cell.
 * @template {{symbols: string[]}} Hidden
 * @param {Hidden[]} candidates
 * @param {number} cells
 */
function filling(candidates, cells) {
  /** @type {Hidden[]} */
  const words = [];
  let free = cells;
  for (const word of candidates) {
    const rest = free - word.symbols.length;
    if (words.length === MOST_WORDS || rest < 0 || rest === 1) continue;
    words.push(word);
    free = rest;
  }
  return words;
}
