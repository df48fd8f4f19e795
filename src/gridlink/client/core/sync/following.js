// Decks that were taken from a link, and the corrections that reach them.

import { need, refusedAs } from "../checks.js";
import { itemOf, keptDecks, putDeck } from "../stored/shelf.js";
import { idFrom, isDeckId, readDeck } from "../study/decks.js";
import { isAhead } from "../study/editing.js";

/** @import { Draft } from "../stored/log.js" */

/**
 * @param {Draft} draft
 * @returns {Promise<Map<string, import("../types.js").ShelfItem>>} by the link's token
 */
export async function followed(draft) {
  return new Map((await keptDecks(draft)).flatMap((item) => (item.link ? [[item.link, item]] : [])));
}

/**
 * Stores what a link gave, and gives the deck's id. A copy with edits of its own, or one that the learner shares
 * or has from another link, is never changed: a different deck is set beside it.
 * @param {Draft} draft
 * @param {string} link
 * @param {any} given `sharedAs` is the learner's own link to a deck of this id
 * @returns {Promise<string>}
 */
export async function takeFromLink(draft, link, given) {
  const deck = refusedAs("bad_deck", () => {
    need(isDeckId(given.id), "id");
    return readDeck({ ...given, link }, draft.store.host.content.limits);
  });
  const { id = given.id } = (await followed(draft)).get(link) ?? {};
  return takeAs(draft, id, deck, given.sharedAs);
}

/** @type {(draft: Draft, id: string, deck: import("../game.js").Deck, sharedAs?: string) => Promise<string>} */
async function takeAs(draft, id, deck, sharedAs) {
  const [old, { link }] = [await itemOf(draft, id), deck];
  if (old?.pairs) {
    const [hasNews, isChanged] = [isAhead(deck, old), isAhead(old, deck)];
    if (!hasNews && (isChanged || old.link === link || sharedAs)) return id;
    if (sharedAs === link) return id;
    if (isChanged || (hasNews && old.link !== link && (old.link || sharedAs))) {
      return takeAs(draft, idFrom([id, link]), deck);
    }
  }
  await putDeck(draft, id, deck);
  return id;
}
