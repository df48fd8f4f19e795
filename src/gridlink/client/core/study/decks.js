// A deck as it is stored: `pairs`, and beside them a column for each thing that some card has.

import { each, isPairOf, isText, isWhole, need } from "../checks.js";
import { sha256 } from "../sha256.js";

/** @import { CardText, Content, Deck, DeckCard } from "../game.js" */
/** @typedef {DeckCard & {stamp: string}} StampedCard `stamp` names the edit that last changed it */

const LANGUAGE = /^([A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*)?$/;
// Unicode's white space, which is what the server strips. `trim` differs in these two characters.
const SPACE = /[^\S\ufeff]|\x85/;
const STAMP = /^(\w{1,16}\.\d{1,15})?$/;
/** @type {WeakMap<Deck, Map<string, StampedCard>>} */
const CARDS_BY_DECK = new WeakMap();

/** @param {unknown} id */
export const isDeckId = (id) => typeof id === "string" && /^[\w-]{1,40}$/.test(id);

/** @param {unknown} language */
export function isLanguage(language) {
  return isText(language, 0, 40) && LANGUAGE.test(language);
}

/**
 * @param {any} given
 * @param {Content["limits"]} limits
 * @returns {Deck}
 */
export function readDeck(given, limits) {
  const { name, languages = ["", ""], pairs, heading, edits, link } = given;
  /** @type {(word: unknown, least: number) => boolean} */
  const isWord = (word, least) => isText(word, least, limits.faceLength) && !word.includes("\t");
  /** @param {any} stamp */
  const isStamp = (stamp) => typeof stamp === "string" && STAMP.test(stamp);
  /** @type {(field: string, isSound: (text: any) => boolean) => string[] | undefined} */
  function column(field, isSound) {
    const texts = given[field];
    need(!texts || (texts.length === pairs.length && texts.every(isSound)), field);
    return texts || undefined;
  }
  need(isText(stripped(name), 1, limits.deckNameLength), "name");
  need(isPairOf(languages, isLanguage), "languages");
  need(pairs?.length > 0 && pairs.length <= limits.deckPairs, "pairs");
  need(!heading || isPairOf(heading, isStamp), "heading");
  need(!link || isText(link, 1, 100), "link");
  return {
    name: stripped(name),
    languages: [languages[0], languages[1]],
    pairs: each(pairs, "pairs", (pair) => {
      const both = pair.map(stripped);
      need(both.length === 2 && isWord(both[0], 1) && isWord(both[1], 1), "words");
      return both;
    }),
    readings: column("readings", (text) => isWord(text, 0)),
    parts: column("parts", (text) => isWord(text, 0)),
    ids: column("ids", (id) => isText(id, 0, 2 * limits.faceLength + 1)),
    stamps: column("stamps", isStamp),
    heading: heading || undefined,
    edits: edits ? readEdits(edits) : undefined,
    link: link || undefined,
  };
}

/** @param {Record<string, number>} edits */
export function readEdits(edits) {
  const counts = Object.entries(edits);
  need(
    counts.every(([writer, count]) => isWhole(count, 1, Infinity) && STAMP.test(`${writer}.${count}`)),
    "edits",
  );
  return Object.fromEntries(counts);
}

/** @param {any} text */
export function stripped(text) {
  if (typeof text !== "string") return text;
  let [start, end] = [0, text.length];
  while (start < end && SPACE.test(text[start])) start++;
  while (start < end && SPACE.test(text[end - 1])) end--;
  return text.slice(start, end);
}

/**
 * The hash of the deck as Python's `json.dumps` writes it, so that it is the server's id too.
 * @param {Deck} deck
 */
export function deckId({ name, languages, pairs, readings, parts }) {
  return idFrom([name, languages, pairs, ...(readings || parts ? [readings ?? [], parts ?? []] : [])]);
}

/** @param {unknown[]} content */
export function idFrom(content) {
  /** @type {(value: unknown) => string} */
  const dumped = (value) =>
    Array.isArray(value) ? `[${value.map(dumped).join(", ")}]` : JSON.stringify(value);
  const ascii = dumped(content).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return sha256(ascii).slice(0, 32);
}

/**
 * A card's id, unless the deck gives another.
 * @param {CardText} card
 */
export const pairKey = ({ word, meaning }) => `${word}\t${meaning}`;

/**
 * Equal for the same card, whatever its part.
 * @param {CardText} card
 */
export const textKey = (card) => (card.reading ? `${pairKey(card)}\t${card.reading}` : pairKey(card));

/**
 * Each different card by its id, in the deck's order. The caller must not alter them.
 * @param {Deck} deck
 */
export function cardsOf(deck) {
  const known = CARDS_BY_DECK.get(deck);
  if (known) return known;
  const { pairs, readings, parts, ids, stamps } = deck;
  /** @type {Map<string, StampedCard>} */
  const cards = new Map();
  const texts = new Set();
  pairs.forEach(([word, meaning], at) => {
    const [reading, part, stamp] = [readings?.[at] ?? "", parts?.[at] ?? "", stamps?.[at] ?? ""];
    const card = { id: ids?.[at] ?? "", word, reading, meaning, part, stamp };
    if (texts.size === texts.add(textKey(card)).size) return;
    card.id ||= pairKey(card);
    // Two readings of one word may have one meaning.
    if (cards.has(card.id)) card.id = idFrom([card.id, reading, at]);
    cards.set(card.id, card);
  });
  CARDS_BY_DECK.set(deck, cards);
  return cards;
}

/**
 * @template {CardText & {id?: string, stamp?: string}} Given
 * @param {Given[]} cards
 */
export function columnsOf(cards) {
  /** @param {(card: Given) => string | undefined} textOf */
  const column = (textOf) => (cards.some(textOf) ? cards.map((card) => textOf(card) ?? "") : undefined);
  return {
    pairs: cards.map(({ word, meaning }) => /** @type {[string, string]} */ ([word, meaning])),
    readings: column((card) => card.reading),
    parts: column((card) => card.part),
    ids: column((card) => (card.id === pairKey(card) ? "" : card.id)),
    stamps: column((card) => card.stamp),
  };
}

/**
 * @param {Deck} deck
 * @param {Map<string, StampedCard>} cards no two of them alike
 * @returns {Deck}
 */
export function withCards(deck, cards) {
  const changed = { ...deck, ...columnsOf([...cards.values()]) };
  CARDS_BY_DECK.set(changed, cards);
  return changed;
}
