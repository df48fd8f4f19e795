// Edits of a deck, and the joining of two copies that were edited apart.
//
// `edits` counts each writer's edits that a copy has seen (a version vector), and a stamp names the one that last
// changed a card. So a card that one copy lacks was deleted there if that copy has seen its stamp, and is new if not.

import { isSame } from "../checks.js";
import { GameError } from "../errors.js";
import { cardsOf, pairKey, textKey, withCards } from "./decks.js";

/** @import { Deck, DeckCard, DeckEdit } from "../game.js" */
/** @import { StampedCard } from "./decks.js" */
/** @typedef {Pick<Deck, "edits">} Version */

/** @type {(one: Version, other: Version) => boolean} */
export const isAhead = (one, other) =>
  Object.entries(one.edits ?? {}).some(([writer, count]) => !hasSeen(other, `${writer}.${count}`));

/** @type {(version: Version, stamp?: string) => boolean} */
function hasSeen({ edits = {} }, stamp = "") {
  const [writer, count] = stamp.split(".");
  return !stamp || edits[writer] >= Number(count);
}

/** @type {(one: DeckCard, other: DeckCard) => boolean} */
const isAlike = (one, other) => textKey(one) === textKey(other) && one.part === other.part;

/** @type {(edits: Record<string, number>, writer: string) => string} */
function nextStamp(edits, writer) {
  edits[writer] = (edits[writer] ?? 0) + 1;
  return `${writer}.${edits[writer]}`;
}

/** @type {(names: string[], most: number) => string} */
const bothNames = (names, most) => [...names.sort().join(" / ")].slice(0, most).join("").trim();

/**
 * @param {Deck} deck
 * @param {Omit<DeckEdit, "cards"> & {cards: {was?: DeckCard, now?: DeckCard}[]}} edit already checked
 * @param {string} writer
 * @param {number} longestName
 */
export function edited(deck, { name = deck.name, wasName = deck.name, ...edit }, writer, longestName) {
  const { languages = deck.languages } = edit;
  const edits = { ...deck.edits };
  const cards = new Map(cardsOf(deck));
  const [nameStamp, languagesStamp] = deck.heading ?? ["", ""];
  const isRenamed = name !== wasName && name !== deck.name;
  const isTwiceNamed = isRenamed && wasName !== deck.name;
  let keptBoth = isTwiceNamed;

  for (const { was, now } of edit.cards) {
    const old = was && cards.get(was.id);
    if (now && [was, old].some((card) => card && isAlike(card, now))) continue;
    const isStale = Boolean(old && !isAlike(old, was));
    keptBoth ||= isStale;
    if (!now && (!old || isStale)) continue;
    const stamp = nextStamp(edits, writer);
    if (now) {
      const wanted = was?.id ?? pairKey(now);
      // Two cards with the same text cannot both stay, so a change of part alone goes to the later one.
      const id = (old ? isStale && textKey(old) !== textKey(now) : cards.has(wanted)) ? stamp : wanted;
      cards.set(id, { ...now, id, stamp });
    } else if (old) cards.delete(old.id);
  }
  const changed = [...cards.values()].filter(({ stamp }) => !hasSeen(deck, stamp));
  const words = new Set(changed.map(({ word }) => word));
  const texts = new Set();
  for (const card of cards.values()) {
    if (words.has(card.word) && texts.size === texts.add(textKey(card)).size) {
      throw new GameError("duplicate_card", { word: card.word });
    }
  }
  if (!cards.size) throw new GameError("last_card");

  /** @type {[string, string]} */
  const heading = [
    isRenamed ? nextStamp(edits, writer) : nameStamp,
    isSame(languages, deck.languages) ? languagesStamp : nextStamp(edits, writer),
  ];
  const newName = isTwiceNamed ? bothNames([name, deck.name], longestName) : isRenamed ? name : deck.name;
  const head = { name: newName, languages, heading, edits, link: undefined };
  return { deck: withCards({ ...deck, ...head }, cards), keptBoth };
}

/**
 * Every edit of both. Where both changed one card, theirs keeps its id and the other becomes a card of its own.
 * @param {Deck} own
 * @param {Deck} theirs
 * @param {string} writer
 * @param {number} longestName
 */
export function merged(own, theirs, writer, longestName) {
  const unseen = Object.entries(own.edits ?? {}).filter(
    ([name, count]) => !hasSeen(theirs, `${name}.${count}`),
  );
  const edits = { ...theirs.edits, ...Object.fromEntries(unseen) };
  const stamp = nextStamp(edits, writer);
  const [ownCards, theirCards] = [cardsOf(own), cardsOf(theirs)];
  /** @type {Map<string, StampedCard>} */
  const cards = new Map();
  const texts = new Set();
  /** @param {StampedCard} card */
  const keep = (card) => texts.size < texts.add(textKey(card)).size && cards.set(card.id, card);

  for (const card of theirCards.values()) {
    const mine = ownCards.get(card.id);
    const isMineNew = mine && !hasSeen(theirs, mine.stamp);
    if (hasSeen(own, card.stamp)) {
      if (mine) keep(isMineNew ? mine : card);
    } else {
      keep(card);
      if (isMineNew) keep({ ...mine, id: mine.stamp, stamp });
    }
  }
  for (const mine of ownCards.values()) {
    if (!theirCards.has(mine.id) && !hasSeen(theirs, mine.stamp)) keep(mine);
  }

  const [named, spoken] = [0, 1].map((at) => (hasSeen(theirs, own.heading?.[at]) ? theirs : own));
  const isTwiceNamed = named === own && own.name !== theirs.name && !hasSeen(own, theirs.heading?.[0]);
  /** @type {[string, string]} */
  const heading = [isTwiceNamed ? stamp : (named.heading?.[0] ?? ""), spoken.heading?.[1] ?? ""];
  const name = isTwiceNamed ? bothNames([own.name, theirs.name], longestName) : named.name;
  return withCards({ ...own, name, languages: spoken.languages, heading, edits, link: undefined }, cards);
}
