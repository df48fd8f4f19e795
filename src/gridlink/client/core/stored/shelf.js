// A learner's decks. The list is one part, and each deck's words another, read only when they are needed.

import { GameError } from "../errors.js";
import { newId } from "../random.js";
import { cardsOf, idFrom } from "../study/decks.js";
import { isAhead, merged } from "../study/editing.js";
import { utf8Length } from "../text.js";

/** @import { Deck } from "../game.js" */
/** @import { ShelfItem } from "../types.js" */
/** @import { Draft } from "./log.js" */

/**
 * @param {Draft} draft
 * @returns {Promise<ShelfItem[]>}
 */
export async function shelfOf(draft) {
  return (await draft.get("shelf")) ?? [];
}

/** @type {(draft: Draft, id: string) => Promise<ShelfItem | undefined>} */
export const itemOf = async (draft, id) => (await shelfOf(draft)).find((item) => item.id === id);

/** @param {Draft} draft */
export async function keptDecks(draft) {
  return (await shelfOf(draft)).filter((item) => item.pairs > 0);
}

/**
 * @param {Draft} draft
 * @param {string} id
 * @returns {Promise<Deck | undefined>}
 */
export function deckOf(draft, id) {
  return draft.get(`deck:${id}`);
}

/**
 * A deck that has been deleted gets a new writer, so that no stamp is ever used twice.
 * @type {(draft: Draft, item?: ShelfItem) => string}
 */
export const writerOf = (draft, item) => item?.writer ?? newId(draft.store.host, 5);

/**
 * @param {Draft} draft
 * @param {Pick<ShelfItem, "id" | "revision" | "unsent" | "edits" | "writer" | "isUnseen">} version
 * @param {Deck} [deck] none if it is deleted
 */
async function shelve(draft, version, deck) {
  const item = {
    ...version,
    name: deck?.name ?? "",
    pairs: deck ? cardsOf(deck).size : 0,
    bytes: deck ? utf8Length(JSON.stringify(deck)) : 0,
    ...(deck && { edits: deck.edits, link: deck.link }),
  };
  const shelf = await shelfOf(draft);
  const isEdit = deck && shelf.some(({ id, pairs }) => pairs && id === item.id);
  const others = isEdit ? [] : shelf.filter(({ id }) => id !== item.id);
  draft.set("shelf", isEdit ? shelf.map((old) => (old.id === item.id ? item : old)) : [...others, item]);
  draft.set(`deck:${item.id}`, deck);
  return item;
}

/**
 * Stores a change made on this device, within the limits.
 * @param {Draft} draft
 * @param {string} id
 * @param {Deck} deck
 * @param {string} [writer]
 */
export async function putDeck(draft, id, deck, writer) {
  const { decks, shelfBytes, deckBytes, deckPairs } = draft.store.host.content.limits;
  const old = await itemOf(draft, id);
  const version = { id, revision: (old?.revision ?? 0) + 1, unsent: true, writer: writer ?? old?.writer };
  const { bytes } = await shelve(draft, { ...version, isUnseen: !old?.pairs }, deck);
  const isGrown = bytes > (old?.bytes ?? 0);
  const words = [deck.pairs, deck.readings ?? [], deck.parts ?? []];
  if (deck.pairs.length > deckPairs || (bytes > deckBytes && utf8Length(JSON.stringify(words)) > deckBytes)) {
    throw new GameError("deck_too_large", { cards: deckPairs, bytes: deckBytes });
  }
  const kept = await keptDecks(draft);
  const size = kept.reduce((sum, item) => sum + item.bytes, 0);
  if ((!old?.pairs && kept.length > decks) || (isGrown && size > shelfBytes)) {
    throw new GameError("shelf_full", { decks, bytes: shelfBytes });
  }
}

/**
 * Adds a deck, or the edits of it that are missing. False if there are none.
 * @param {Draft} draft
 * @param {string} id
 * @param {Deck} deck
 */
export async function addDeck(draft, id, deck) {
  const [old, own] = [await itemOf(draft, id), await deckOf(draft, id)];
  if (own && !isAhead(deck, own)) return false;
  const writer = writerOf(draft, old);
  await putDeck(
    draft,
    id,
    own && isAhead(own, deck) ? await joinedDeck(draft, id, own, deck, writer) : deck,
    writer,
  );
  return true;
}

/**
 * Takes the server's copy of a deck. An edit that it lacks is kept and sent again, and so is a save that a deletion
 * never saw.
 * @param {Draft} draft
 * @param {Pick<ShelfItem, "id" | "revision" | "edits">} theirs
 * @param {Deck} [deck] none if it is deleted
 */
export async function receiveDeck(draft, theirs, deck) {
  const { id, revision } = theirs;
  const old = await itemOf(draft, id);
  const hasNews = Boolean(old && deck && isAhead(theirs, old));
  const own = old && (isAhead(old, theirs) || (old.isUnseen && !deck)) && (await deckOf(draft, id));
  if (own) {
    const writer = writerOf(draft, old);
    const version = { id, revision: Math.max(revision, old.revision) + 1, unsent: true, writer };
    await shelve(draft, version, deck && hasNews ? await joinedDeck(draft, id, own, deck, writer) : own);
  } else if (!old || hasNews || old.revision <= revision) {
    await shelve(draft, { ...theirs, unsent: false, writer: deck && old?.writer }, deck);
  } else return false;
  return true;
}

/**
 * Lets new decks be sent, now that every earlier deletion has come. False if there are none.
 * @param {Draft} draft
 */
export async function releaseNewDecks(draft) {
  const shelf = await shelfOf(draft);
  if (!shelf.some((item) => item.isUnseen)) return false;
  draft.set(
    "shelf",
    shelf.map(({ isUnseen, ...item }) => item),
  );
  return true;
}

/**
 * If two copies do not make one deck, being too many cards or none, this device's is set beside the other.
 * @type {(draft: Draft, id: string, own: Deck, theirs: Deck, writer: string) => Promise<Deck>}
 */
async function joinedDeck(draft, id, own, theirs, writer) {
  const { deckPairs, deckNameLength } = draft.store.host.content.limits;
  const both = merged(own, theirs, writer, deckNameLength);
  if (both.pairs.length && both.pairs.length <= deckPairs) return both;
  await shelve(draft, { id: idFrom([id, own.edits]), revision: 1, unsent: true }, own);
  return { ...theirs, edits: both.edits };
}

/**
 * @param {Draft} draft
 * @param {string} id
 */
export async function removeDeck(draft, id) {
  const old = await itemOf(draft, id);
  if (old?.pairs) await shelve(draft, { id, revision: old.revision + 1, unsent: true, edits: old.edits });
}
