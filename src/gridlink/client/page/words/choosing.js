// The choice of a deck's part and pairing.

import { pairingChoices, partChoices } from "../../common/deck-choices.js";

/** @import { DeckView, Options } from "../../core/game.js" */
/** @import { Kit } from "../kit.js" */

/**
 * @param {Kit} kit
 * @param {DeckView} deck
 * @param {string | null} part
 * @param {(part: string | null) => unknown} choose
 */
export function partMenu({ menu, t }, deck, part, choose) {
  const parts = partChoices(t, deck);
  return parts.length ? menu("part", parts, part, choose) : null;
}

/**
 * Offers only what the deck can make, and keeps `options` to that.
 * @param {Kit} kit
 * @param {string} id
 * @param {Options} options
 */
export function deckChoices(kit, id, options) {
  const { core, el, fill, t } = kit;
  const [holder, pairings, outcome] = [el("div", { class: "kana-picker" }), el("div"), kit.outcomeLine()];

  /** @param {string | null} part */
  async function choosePart(part) {
    options.part = part;
    const view = await core().viewDeck(id, { part, count: 0 });
    if (options.part !== part) return;
    const named = pairingChoices(t, view, options);
    fill(
      pairings,
      kit.choice("pairing", named, options.pairing, (pairing) => Object.assign(options, { pairing })),
    );
    return undefined;
  }

  outcome.run(async () => {
    const deck = await core().viewDeck(id, { count: 0 });
    const part = deck.parts.some(({ name }) => name === options.part) ? options.part : null;
    await choosePart(part);
    fill(
      holder,
      pairings,
      partMenu(kit, deck, part, (chosen) => outcome.run(() => choosePart(chosen))),
      outcome,
    );
    return undefined;
  });
  return fill(holder, outcome);
}
