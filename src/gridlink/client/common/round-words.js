// What the page and the mini-program both say about a round.

/** @import { Card, Mechanic, PairsView, RoundView } from "../core/game.js" */
/** @typedef {(key: string, ...values: any[]) => any} Translate */

/** @param {number} seconds */
export function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @type {(t: Translate, game: RoundView) => string} */
export function titleOf(t, { origin, title, subject, day, options, task }) {
  if (origin) return t(origin, day.slice(5));
  if (task) return ["lesson", "homework"].includes(task.type) ? title : t(`offers.${task.type}`);
  if (title && options.part) return `${options.part} · ${title}`;
  return title || t(`modes.${subject}`);
}

/**
 * A shape needs no more than a line.
 * @type {(game: RoundView, among?: Mechanic[]) => Mechanic[]}
 */
export function specialMechanics(game, among = game.mechanics) {
  const turns = game.mechanics.includes("gravities");
  return among.filter((name) => name !== "shape" && !(turns && name === "gravity"));
}

/**
 * Someone who chose a board's rules, or followed a link to it, gets them in a line under the board.
 * @param {RoundView} game
 */
export const mechanicsToTeach = (game) => (game.task ? specialMechanics(game, game.newMechanics) : []);

/** @param {RoundView} game */
export const hasTeaching = (game) => game.teaches || mechanicsToTeach(game).length > 0;

/**
 * The icons for what a board has, and for where its tiles will next slide.
 * @param {PairsView} game
 */
export function mechanicIcons(game) {
  const { gravity } = game;
  const arrow = /^(down|up|left|right)$/.test(gravity) ? gravity : gravity === "none" ? "still" : "slide";
  return [...new Set(specialMechanics(game).map((name) => (name.startsWith("gravit") ? arrow : name)))];
}

/**
 * What to say as a round begins, the most important first.
 * @type {(t: Translate, game: RoundView) => string[]}
 */
export function openingLines(t, game) {
  if (game.summary) return [];
  if (game.kind === "trail") return [t("mechanicLines.trail")];
  const specials = game.origin === "shared" ? [] : specialMechanics(game);
  const fresh = game.task ? game.newMechanics : [];
  const shape = fresh.filter((name) => name === "shape");
  const mechanics = new Set([...specialMechanics(game, fresh), ...shape, ...specials]);
  return [...[...mechanics].map((name) => t(`mechanicLines.${name}`)), aim(t, game)];
}

/** @type {(t: Translate, game: RoundView & { sided?: boolean }) => string} */
function aim(t, { subject, sided }) {
  if (subject === null) return t(sided ? "inviteSided" : "invitePlain");
  if (subject === "spelling") return t("inviteSpelling");
  return subject.startsWith("deck:") ? t("inviteDeck") : t(`invite.${subject}`);
}

/**
 * What the screen does not show of the rules of a board that someone else has made.
 * @type {(t: Translate, game: PairsView) => string}
 */
export function rulesInWords(t, game) {
  const { subject, sided, turns, outside, gravity } = game;
  const specials = specialMechanics(game).filter((name) => name !== "gravity");
  const rules = [
    subject === null && sided && t("sidedRule"),
    turns !== 2 && t(turns === 0 ? "straightRule" : turns === null ? "freeRule" : "turnsRule", turns),
    !outside && t("insideRule"),
    gravity !== "none" &&
      !specials.includes("gravities") &&
      t("gravityRule", t(`gravities.${gravity}`).toLowerCase()),
    // There is room for one line. The button beside it explains them all.
    specials.map((name) => t(`${specials.length > 1 ? "mechanics" : "mechanicLines"}.${name}`)).join(" · "),
  ];
  return rules.filter(Boolean).join(t("sentenceGap"));
}

/**
 * The reading, unless a face already spells it.
 * @param {Card} card
 */
export function readingOf(card) {
  return card.faces.some((face) => face.text === card.reading) ? "" : card.reading;
}

/**
 * A refusal of the core or the server has a code. Other errors are in the learner's language already.
 * @type {(t: Translate, error: { code?: unknown, values?: unknown, message: string }) => string}
 */
export function explained(t, { code, values, message }) {
  if (typeof code !== "string") return message;
  const detail = message[0].toUpperCase() + message.slice(1);
  return t("errors")[code] ?? t("refusals")?.({ code, values }) ?? t("refusal", detail);
}
