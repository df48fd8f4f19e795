// How a pupil stands with homework, and its next round.

import { styled } from "../course/boards.js";
import { metIn } from "../course/journal.js";
import { GameError } from "../errors.js";
import { dealPuzzle } from "../play/puzzles.js";
import { byTime } from "../play/records.js";
import { drawn, newSeed, seeded } from "../random.js";
import { standing } from "../stored/log.js";
import { FEWEST_CARDS } from "../study/choosing.js";
import { SPELLING } from "../study/kana.js";
import { DAY } from "../time.js";
import { subjectOf, together } from "./card-sets.js";
import { cardSetsOf, enrolmentOf, handedIn } from "./enrolment.js";

/** @import { Draft } from "../stored/log.js" */
/** @import { HomeworkView } from "./classes.js" */

const CARDS_OF_HOMEWORK = 9;

/**
 * Each homework as the server last counted it, with the rounds played since.
 * `put_standing` in learn/store/classes/standings.py does the same sum.
 * @param {Draft} draft
 */
async function standingsOf(draft) {
  const [enrolment, sets] = [await enrolmentOf(draft), await cardSetsOf(draft)];
  // Another device's rounds may be in the server's count already.
  const entries = enrolment.homework.length ? [...(await standing(draft, enrolment.counted)).values()] : [];
  const records = entries.flatMap(({ record, fromServer }) => (fromServer ? [] : [record])).sort(byTime);
  const rounds = records.flatMap((record) => handedIn(record) ?? []);
  return enrolment.homework.flatMap((homework) => {
    const { id, asked, percent, times } = homework;
    if (!sets[id]) return [];
    const { keys } = sets[id];
    const streaks = new Map(keys.map((key, place) => [key, Number(homework.streaks[place] ?? 0)]));
    const known = () => keys.filter((key) => streaks.get(key) === times).length;
    const [needed, unsent] = [
      Math.ceil((asked * percent) / 100),
      rounds.filter((own) => own.homework === id),
    ];
    let { finished } = homework;
    for (const { reviews, ended } of unsent) {
      if (finished !== null) break;
      for (const [key, success] of Object.entries(reviews)) {
        const streak = streaks.get(key);
        if (streak !== undefined) streaks.set(key, success ? Math.min(streak + 1, times) : 0);
      }
      if (known() >= needed) finished = ended;
    }
    return { ...homework, set: sets[id], streaks, known: known(), needed, finished, unsent: unsent.length };
  });
}

/**
 * @param {Draft} draft
 * @param {number} now
 * @param {string} today
 * @returns {Promise<HomeworkView[]>}
 */
export async function homeworkViews(draft, now, today) {
  const { classes } = await enrolmentOf(draft);
  const all = await standingsOf(draft);
  const open = all.filter(({ finished }) => finished === null).sort((one, other) => one.due - other.due);
  const done = all.filter(({ finished }) => finished !== null);
  done.sort((one, other) => Number(other.finished) - Number(one.finished));
  return [...open, ...done].map(({ id, classId, title, dueDay, percent, times, finished, ...rest }) => {
    const { known, needed, unsent } = rest;
    const best = [...rest.streaks.values()].sort((one, other) => other - one).slice(0, needed);
    return {
      id,
      classId,
      className: classes.find((each) => each.id === classId)?.name ?? "",
      title,
      mode: rest.set.mode,
      dueDay,
      daysLeft: (Date.parse(dueDay) - Date.parse(today)) / DAY,
      goal: { percent, times },
      status: finished !== null ? "finished" : rest.rounds + unsent ? "begun" : "not_begun",
      isLate: (finished ?? now) > rest.due,
      total: rest.asked,
      known,
      needed,
      progress: best.reduce((sum, streak) => sum + streak, 0) / (needed * times),
      unsent,
      task: { type: "homework", id },
    };
  });
}

/**
 * Cards that are short of the goal, and others only to make up a board. Neither locks nor the daily limit hold.
 * @type {import("../types.js").ClassHooks["deal"]}
 */
export async function dealHomework({ host, content, options, journal, digest }, draft, id) {
  const homework = (await standingsOf(draft)).find((each) => each.id === id);
  if (!homework) throw new GameError("no_such_homework");
  const { set, streaks, times, title, finished } = homework;
  const [subject, random] = [subjectOf(content, set, options.romanisation), seeded(newSeed(host))];
  const { memories } = await digest(subject.name);
  const isMet = set.words ? (key = "") => memories.has(key) : metIn(content, journal, subject.name);
  const asked = [...drawn([...streaks.keys()], random)];
  const left = asked.filter((key) => finished !== null || streaks.get(key) !== times);
  // New cards come in their order, a few at a time.
  const fresh = set.keys.filter((key) => left.includes(key) && !isMet(key)).slice(0, FEWEST_CARDS);
  const wanted = together(subject, [...left.filter((key) => isMet(key)), ...fresh], CARDS_OF_HOMEWORK);
  const keys = together(subject, [...wanted, ...asked], Math.max(wanted.length, FEWEST_CARDS));
  const room = host.room({ isFirstLesson: false });
  const { cards, how } = styled(content, keys.map(subject.card), keys.length, {}, room, random);
  const newCards = [...cards.keys()].filter((place) => set.mode !== SPELLING && !isMet(cards[place].key));
  return {
    title,
    newCards,
    teaches: !set.words && newCards.length > 0,
    puzzle: await dealPuzzle(host.engine, subject.name, cards, { ...how, seed: newSeed(host) }),
  };
}
