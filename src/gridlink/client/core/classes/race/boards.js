// A race's board: dealt on the teacher's device, and played on each pupil's. The engine has all the rules.

import { dealPuzzle } from "../../play/puzzles.js";
import { beginRound, PLAIN_DEAL } from "../../play/rounds.js";
import { fit } from "../../play/sizes.js";
import { boardOf, numberedTable } from "../../play/tables.js";
import { drawn, newSeed, seeded } from "../../random.js";
import { cardSetOf, subjectOf, subset, together } from "../card-sets.js";

/** @import { Pair } from "../../game.js" */
/** @import { Session } from "../../session.js" */
/** @import { PairsRound } from "../../types.js" */
/** @import { Material } from "../classes.js" */
/** @import { CardSet, Context, RaceBoard } from "../types.js" */

const SMALL_PHONE = { width: 300, height: 320 };
const CARDS_BY_SIZE = { small: 7, medium: 12 };
const CANDIDATE_CARDS = 40;
const DEALS = 10;

/**
 * Of a few boards, the one on which the order of the moves matters least: a race is for reading.
 * @param {Context} context
 * @param {Material} material
 * @param {"small" | "medium"} size
 */
export async function dealRace(context, material, size) {
  const { host } = context.session;
  const { engine } = host;
  const random = seeded(newSeed(host));
  /** @param {string[]} keys */
  function some(keys) {
    const lots = new Set([...drawn(keys, random)].slice(0, CANDIDATE_CARDS));
    return keys.filter((key) => lots.has(key));
  }
  const { title, set, subject } = await cardSetOf(context, material, some);
  const order = drawn(set.keys, random);
  const { cards, rows, cols } = fit(
    together(subject, order, CARDS_BY_SIZE[size]).map(subject.card),
    size,
    SMALL_PHONE,
    2,
  );
  let best = { winRate: -1, tiles: /** @type {RaceBoard["tiles"]} */ ([]) };
  for (let deal = 0; deal < DEALS && best.winRate < 1; deal++) {
    const puzzle = await dealPuzzle(engine, subject.name, cards, { rows, cols, seed: newSeed(host) });
    const { winRate } = await engine.rateAsync(boardOf(engine, puzzle, puzzle), { seed: newSeed(host) });
    if (winRate > best.winRate) best = { winRate, tiles: puzzle.tiles };
  }
  const keys = cards.map(({ key }) => key);
  return { title, material: subset(set, keys), board: { cols, tiles: best.tiles } };
}

/**
 * @param {Session} session
 * @param {{id: string, title: string, board: RaceBoard, material: CardSet}} race
 * @returns {PairsRound}
 */
export function roundFor(session, { id, title, board: { cols, tiles }, material }) {
  const { options } = session.state;
  const subject = subjectOf(session.host.content, material, options.romanisation);
  const lines = Array.from({ length: tiles.length / cols }, (_, row) =>
    tiles.slice(row * cols, (row + 1) * cols),
  );
  const grid = lines.map((line) => line.map(([card]) => card + 1));
  const sides = lines.map((line) => line.map(([, side]) => side));
  const puzzle = {
    subject: subject.name,
    cards: material.keys.map(subject.card),
    ...numberedTable({ grid, sides }),
    sided: true,
    rules: session.host.engine.board({ grid, sides }).toJSON().rules,
    solution: null,
  };
  return beginRound(id, { ...PLAIN_DEAL, title, day: session.time.dayOf(session.now()), options, puzzle });
}

/**
 * @param {PairsRound} dealt
 * @param {Pair[]} moves
 */
export function afterMoves(dealt, moves) {
  const { tiles, layout } = dealt.deal.puzzle;
  /** @type {Pair[]} */
  const played = [];
  let wrong = 0;
  for (const [one, other] of moves) {
    if (!one) played.splice(-other);
    else if (tiles[one - 1][0] === tiles[other - 1][0]) played.push([one, other]);
    else wrong++;
  }
  const taken = new Set(played.flat());
  const left = layout.map((line) => line.map((tile) => (taken.has(tile) ? 0 : tile)));
  return { round: { ...dealt, position: { ...dealt.position, layout: left, played } }, wrong };
}
