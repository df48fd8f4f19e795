// The cards of homework or a race: from what a teacher chooses, and back to what a board is dealt from.

import { isPairOf, isString, isWhole, need } from "../checks.js";
import { GameError } from "../errors.js";
import { FEWEST_CARDS } from "../study/choosing.js";
import { columnsOf } from "../study/decks.js";
import { courseStudy, kanaStudy, SPELLING } from "../study/kana.js";
import { PAIRINGS, readOptions } from "../study/options.js";
import { deckStudy } from "../study/words.js";

/** @import { Content, Pairing, Romanisation } from "../game.js" */
/** @import { Subject } from "../types.js" */
/** @import { Material } from "./classes.js" */
/** @import { CardSet, Context } from "./types.js" */

const MOST_CARDS = 200;
const LONGEST_TITLE = 40;
const FOR_BOTH_SCRIPTS = "hiragana-katakana";

/** @param {CardSet} set from the server */
export function checkCardSet({ mode, keys, words }) {
  need(isString(mode) && keys.length > 0 && keys.every(isString), "keys");
  if (!words) return;
  need(isString(words.deck) && isString(words.name) && isPairOf(words.languages, isString), "words");
  need(words.cards.length === keys.length, "cards");
  for (const card of words.cards) need(card.length === 4 && card.every(isString), "cards");
}

/**
 * @param {Content} content
 * @param {CardSet} set
 * @param {Romanisation} romanisation
 * @returns {Subject}
 */
export function subjectOf(content, { mode, keys, words }, romanisation) {
  // A mini-program may be older than its server.
  const modes = words ? PAIRINGS : [...content.modes, SPELLING];
  if (!modes.some((known) => known === mode)) throw new GameError("bad_option", { name: "mode", got: mode });
  if (!words) return courseStudy(content, mode, romanisation);
  const cards = words.cards.map(([word, reading, meaning], at) => ({ id: keys[at], word, reading, meaning }));
  const deck = { name: words.name, languages: words.languages, ...columnsOf(cards) };
  const subject = deckStudy(words.deck, deck, /** @type {Pairing} */ (mode));
  return { ...subject, card: (key) => ({ ...subject.card(key), clip: words.cards[keys.indexOf(key)][3] }) };
}

/**
 * The first `count` keys that can share a board.
 * @param {Subject} subject
 * @param {Iterable<string>} keys
 * @param {number} count
 */
export function together(subject, keys, count) {
  /** @type {string[]} */
  const chosen = [];
  for (const key of keys) {
    if (chosen.length >= count) break;
    if (subject.has(key) && !chosen.some((other) => other === key || subject.clash(key, other)))
      chosen.push(key);
  }
  return chosen;
}

/**
 * @param {CardSet} set
 * @param {string[]} keys some of its own
 * @returns {CardSet}
 */
export function subset({ mode, keys: all, words }, keys) {
  const cards = words ? keys.map((key) => words.cards[all.indexOf(key)]) : [];
  return { mode, keys, words: words && { ...words, cards } };
}

/**
 * The keys, and if they cannot fill a board, their neighbours: first those before them, which are likelier known.
 * These count toward the goal too, since one or two cards alone could be guessed.
 * @param {Subject} subject
 * @param {string[]} keys
 */
export function filledUp(subject, keys) {
  const place = subject.keys.indexOf(keys[0]);
  const others = [...subject.keys.slice(0, place).reverse(), ...subject.keys.slice(place)];
  return [...new Set([...keys, ...together(subject, [...keys, ...others], FEWEST_CARDS)])];
}

/**
 * @param {Context} context
 * @param {Material} material
 * @param {(keys: string[]) => string[]} [narrow] picks from what may be too many
 * @returns {Promise<{title: string, set: CardSet, subject: Subject, texts: string[]}>}
 */
export async function cardSetOf(context, material, narrow = (keys) => keys) {
  const { title, mode, subject, keys: chosen, words } = await sourceOf(context, material);
  const asked = narrow(chosen);
  if (asked.length > MOST_CARDS) {
    const message = `homework has up to ${MOST_CARDS} cards: choose a part`;
    throw new GameError("too_many_cards", { limit: MOST_CARDS }, message);
  }
  const keys = asked.length ? filledUp(subject, asked) : [];
  if (together(subject, keys, FEWEST_CARDS).length < FEWEST_CARDS) {
    const message = `this needs at least ${FEWEST_CARDS} different cards`;
    throw new GameError("too_few_cards", { limit: FEWEST_CARDS }, message);
  }
  const cards = keys.map(subject.card);
  /** @type {NonNullable<CardSet["words"]>["cards"]} */
  const copies = cards.flatMap(({ entry, clip }) =>
    entry ? [[entry.word, entry.reading, entry.meaning, clip]] : [],
  );
  const texts = cards.map((card) => labelOf(card).text);
  return {
    title: shortened(title || texts.slice(0, asked.length).join(" ")),
    set: { mode, keys, words: words ? { ...words, cards: copies } : null },
    subject,
    texts,
  };
}

/**
 * A card as a teacher reads it: the Japanese, and what it is matched with.
 * @param {import("../game.js").Card} card
 */
export function labelOf({ faces, reading }) {
  const [shown, other] = ["romaji", "sound"].includes(faces[0].script) ? [faces[1], faces[0]] : faces;
  return { text: shown.text, lang: shown.lang, caption: other.text || reading };
}

/** @param {string} title */
function shortened(title) {
  const letters = [...title];
  return letters.length > LONGEST_TITLE ? `${letters.slice(0, LONGEST_TITLE - 1).join("")}…` : title;
}

/**
 * @param {Context} context
 * @param {Material} material
 * @returns {Promise<{title: string, mode: string, subject: Subject, keys: string[], words?: Omit<NonNullable<CardSet["words"]>, "cards"> | null}>}
 */
async function sourceOf({ session, shelf }, material) {
  const { content } = session.host;
  const { romanisation } = session.state.options;
  if ("picked" in material) {
    const { set, keys } = /** @type {{set: CardSet, keys: string[]}} */ (material.picked);
    const subject = subjectOf(content, set, romanisation);
    return { title: "", ...set, subject, keys };
  }
  if ("rows" in material) {
    const { mode, sets } = readOptions(content, { mode: material.mode, sets: material.rows });
    const { keys } = kanaStudy(content, { mode, romanisation }, sets);
    return { title: "", mode, subject: courseStudy(content, mode, romanisation), keys };
  }
  if ("lessons" in material) {
    const lessons = content.lessons.filter(({ id }) => material.lessons.includes(id));
    if (lessons.length < new Set(material.lessons).size) throw new GameError("no_such_lesson");
    const own = [...new Set(lessons.map(({ subject }) => subject))];
    if (own.includes(SPELLING) && own.length > 1)
      throw new GameError("mixed_lessons", {}, "lessons of spelling cannot be set together with kana");
    const wanted = material.mode ?? (own.length === 1 ? own[0] : FOR_BOTH_SCRIPTS);
    const mode = own[0] === SPELLING ? SPELLING : readOptions(content, { mode: wanted }).mode;
    const keys = [...new Set(lessons.flatMap((lesson) => lesson.keys))];
    const isAsTaught = own.length === 1 && own[0] === mode;
    const title = isAsTaught ? lessons.map((lesson) => lesson.title).join(" ") : "";
    return { title, mode, subject: courseStudy(content, mode, romanisation), keys };
  }
  const { pairing, part } = readOptions(content, {
    pairing: material.pairing ?? "word-meaning",
    part: material.part ?? null,
  });
  const { start = 0, count = Number.MAX_SAFE_INTEGER } = material;
  if (!isWhole(start, 0, Infinity) || !isWhole(count, 1, Infinity))
    throw new GameError("bad_option", { name: "run of cards", got: `${start}, ${count}` });
  const deck = await session.act((draft) => shelf.find(draft, material.deck));
  if (!deck) throw new GameError("no_such_deck");
  const all = shelf.studyOf(material.deck, deck, { pairing, part }).keys;
  if (!all.length) throw new GameError("no_cards_to_pair", { pairing, part });
  const keys = all.slice(start, start + count);
  const run = keys.length < all.length ? `${start + 1}–${start + keys.length}` : "";
  return {
    title: [deck.name, part, run].filter(Boolean).join(" "),
    mode: pairing,
    subject: shelf.studyOf(material.deck, deck, { pairing, part: null }),
    keys,
    words: { deck: material.deck, name: deck.name, languages: deck.languages },
  };
}
