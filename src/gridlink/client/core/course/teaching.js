// A kana's card, and what a round teaches before it asks.

import { chartOf, scriptsOf, writingsOf } from "../study/kana.js";
import { standingIn } from "./lessons.js";

/** @import { Example, KanaCard, KanaScript, Library, Teaching, Word } from "../game.js" */
/** @import { Deal } from "../types.js" */
/** @import { Scene } from "./scene.js" */

const TIPS_SHOWN = 2;
const MARKS = { "\u3099": "゛", "\u309a": "゜" };

/**
 * What the learner can read: met kana, and the signs of the lessons that are done.
 * @param {Scene} scene
 */
export function readable({ content, journal }) {
  const done = content.lessons.filter(
    (lesson) => lesson.signs.length && standingIn(content, journal, lesson).isDone,
  );
  return new Set([...journal.met.keys(), ...done.flatMap(({ signs }) => signs)]);
}

/** @type {(scene: Scene, word: Word) => Example} */
function exampleOf({ options, language }, { kana, romaji, meaning, clip }) {
  return { kana, romaji: romaji[options.romanisation], meaning: meaning[language], clip };
}

/**
 * @param {Scene} scene
 * @param {Library} library
 * @param {string} key
 * @param {KanaScript} script
 * @param {string[]} beside the kana that are shown with it
 * @returns {KanaCard}
 */
export function cardOf(scene, library, key, script, beside = []) {
  const kana = /** @type {import("../game.js").Kana} */ (chartOf(scene.content).get(key));
  const text = kana[script];
  const { origin = null, lookAlikes = [], example = null, standIn = null } = library.kana[text] ?? {};
  const known = new Set([...readable(scene), ...beside, text]);
  const word = [example, ...library.words.filter((each) => each.isRegular), standIn].find(
    (each) =>
      each?.syllables.includes(text) && each.syllables[1] && each.syllables.every((part) => known.has(part)),
  );
  /** @param {{text: string}} other */
  const nearness = (other) => Number(beside.includes(other.text)) + Number(known.has(other.text));
  const parts = [...(text.length > 1 ? text : text.normalize("NFD"))].map(
    (part) => Reflect.get(MARKS, part) ?? part,
  );
  return {
    key,
    script,
    text,
    twin: kana[script === "hiragana" ? "katakana" : "hiragana"],
    romaji: kana.romaji[scene.options.romanisation],
    clip: kana.id,
    origin,
    parts: parts.length > 1 ? parts : [],
    word: word ? exampleOf(scene, word) : null,
    lookAlikes: [...lookAlikes]
      .sort((one, other) => nearness(other) - nearness(one))
      .slice(0, TIPS_SHOWN)
      .map(({ text, tip }) => ({ text, tip: tip[scene.language] })),
  };
}

/**
 * The cards of some kana of a round, in each script that it shows.
 * @param {Scene} scene
 * @param {Library} library
 * @param {Deal} deal
 * @param {string[]} keys
 */
export function teachingCardsOf(scene, library, { puzzle, task }, keys) {
  const { content } = scene;
  const shown =
    task?.type === "help" ? task.keys : puzzle.cards.map((/** @type {{key: string}} */ card) => card.key);
  const beside = shown.flatMap((/** @type {string} */ key) => writingsOf(content, puzzle.subject, key));
  const inOrder = [...chartOf(content).keys()].filter((key) => keys.includes(key));
  return inOrder.flatMap((key) =>
    scriptsOf(content, puzzle.subject).map((script) => cardOf(scene, library, key, script, beside)),
  );
}

/**
 * @param {Scene} scene
 * @param {Library} library
 * @param {Deal} deal
 * @returns {Teaching}
 */
export function teachingOf(scene, library, deal) {
  const { content, journal, language } = scene;
  const { task, newCards, puzzle } = deal;
  const name = task?.type === "lesson" && content.lessons.find(({ id }) => id === task.lesson)?.rule;
  const rule = name && library.rules[name];
  const keys = task?.type === "help" ? task.keys : newCards.map((card) => puzzle.cards[card].key);
  const cards = teachingCardsOf(scene, library, deal, keys);
  const unmet = cards.filter(({ text }) => !journal.met.has(text));
  return {
    rule: rule
      ? {
          title: rule.title[language],
          text: rule.text[language],
          examples: rule.examples.map((word) => exampleOf(scene, word)),
        }
      : null,
    cards: unmet.length ? unmet : cards,
  };
}
