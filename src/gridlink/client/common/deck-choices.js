// The parts and pairings that the page and the mini-program offer of a deck.

/** @import { DeckView, Options, Pairing } from "../core/game.js" */
/** @import { Translate } from "./round-words.js" */

/**
 * Each as [value, label], after the whole deck. A deck of one part has none to choose from.
 * @type {(t: Translate, deck: DeckView) => [string | null, string][]}
 */
export function partChoices(t, { parts, total }) {
  if (parts.length < 2) return [];
  /** @type {[string | null, string][]} */
  const named = parts.map(({ name, cards }) => [name, `${name || t("noPart")} (${cards})`]);
  return [[null, `${t("allParts")} (${total})`], ...named];
}

/**
 * The pairings that these cards can make, each as [value, label]. `options` is kept to one of them.
 * @type {(t: Translate, cards: DeckView, options: Pick<Options, "pairing">) => [Pairing, string][]}
 */
export function pairingChoices(t, { pairings }, options) {
  const possible = /** @type {Pairing[]} */ (Object.keys(pairings)).filter((name) => pairings[name]);
  if (!possible.includes(options.pairing)) options.pairing = possible[0] ?? options.pairing;
  return possible.map((name) => [name, t(`pairings.${name}`)]);
}
