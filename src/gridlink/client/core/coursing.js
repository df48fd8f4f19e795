// What a host shows of the course: the plan, the map, the cards of kana, and the win screen.

import { lessonViews } from "./course/lessons.js";
import { planOf } from "./course/plan.js";
import { bestTimesOf, resultOf } from "./course/result.js";
import { sceneOf } from "./course/scene.js";
import { cardOf, teachingCardsOf, teachingOf } from "./course/teaching.js";
import { GameError } from "./errors.js";
import { withHelp } from "./play/evidence.js";
import { isHalfPlayed, isWon } from "./play/rounds.js";
import { putRound, roundOf } from "./stored/in-play.js";
import { chartOf, writingsOf } from "./study/kana.js";

/** @import { Scene } from "./course/scene.js" */
/** @import { Game, Library } from "./game.js" */
/** @import { Draft } from "./stored/log.js" */
/** @import { Round } from "./types.js" */

/**
 * @param {import("./session.js").Session} session
 * @param {ReturnType<typeof import("./shelving.js").shelving>} shelf
 * @returns {Pick<Game, "plan" | "courseMap" | "teaching" | "peek" | "kanaCard" | "result" | "bestTimes">}
 */
export function coursing(session, shelf) {
  const { state } = session;
  const { content } = session.host;

  /**
   * @template Result
   * @param {(scene: Scene, round: Round | null, draft: Draft) => Result | Promise<Result>} look
   */
  function seen(look) {
    return session.act(async (draft) =>
      look(await sceneOf(session, shelf, draft, state.options), await roundOf(draft), draft),
    );
  }

  /**
   * It is fetched outside the queue, so that no tap waits for it. The first lesson needs none.
   * @param {string[]} texts
   * @returns {Promise<Library>}
   */
  async function libraryFor(texts, hasRule = false) {
    const starter = { topics: [], words: [], rules: {}, kana: content.starter };
    const isEnough = !hasRule && texts.every((text) => text in content.starter);
    return isEnough ? starter : session.library().catch(() => starter);
  }

  /** The round now shown, with what its cards need. */
  async function shown() {
    const { round } = session;
    if (!round) throw new GameError("round_over");
    const { subject, cards } = round.deal.puzzle;
    const texts = cards.flatMap((/** @type {{key: string}} */ { key }) => writingsOf(content, subject, key));
    const { task } = round.deal;
    const hasRule = content.lessons.some(
      ({ id, rule }) => rule && task?.type === "lesson" && id === task.lesson,
    );
    return { round, library: await libraryFor(texts, hasRule) };
  }

  return {
    plan: () => seen((scene, round) => planOf(scene, round !== null && isHalfPlayed(round))),
    bestTimes: () => seen(({ journal }) => bestTimesOf(content, journal)),
    result: () => seen((scene, round) => (round && isWon(round) ? resultOf(scene, round) : null)),

    courseMap: () =>
      seen(({ journal, options, language }) => {
        const views = lessonViews(content, journal, options.romanisation, language);
        return content.units.map(({ id, title }) => ({
          id,
          title: title[language],
          lessons: views.filter((_, place) => content.lessons[place].unit === id),
        }));
      }),

    async teaching() {
      const { round, library } = await shown();
      return seen((scene) => teachingOf(scene, library, round.deal));
    },

    async peek(card) {
      const { round: before, library } = await shown();
      const key = before.deal.puzzle.cards[card]?.key;
      if (key === undefined) throw new GameError("bad_option", { name: "card", got: card });
      return seen(async (scene, round, draft) => {
        // Until the first try, a new kana is still being taught.
        if (
          round?.id === before.id &&
          !isWon(round) &&
          (round.tried || !round.deal.newCards.includes(card))
        ) {
          await putRound(draft, { ...round, evidence: withHelp(round.evidence, [card]) });
        }
        return teachingCardsOf(scene, library, before.deal, [key]);
      });
    },

    async kanaCard(key, script) {
      const text = ["hiragana", "katakana"].includes(script) && chartOf(content).get(key)?.[script];
      if (!text) throw new GameError("bad_option", { name: "kana", got: key });
      const library = await libraryFor([text]);
      const row = content.rows.find(({ kana }) => kana.some(({ hiragana }) => hiragana === key));
      return seen((scene) =>
        cardOf(
          scene,
          library,
          key,
          script,
          row?.kana.map((kana) => kana[script]),
        ),
      );
    },
  };
}
