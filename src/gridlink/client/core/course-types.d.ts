// The course, the daily habit and the trail game. game.d.ts exports all of this.
// Views hold no logic: a `type` or a name here is a text key, and every other string is ready to show.

import type { Cell, Gravity } from "../engine/gridlink.js";
import type { Card, Romanisation, RoundView } from "./game.js";

export type Language = "en" | "zh";
export type KanaScript = "hiragana" | "katakana";
export type Mechanic = "shape" | "ice" | "layers" | "gravity" | "stones" | "gravities" | "trail";
export type Stars = 0 | 1 | 2 | 3;

/** Something to play. Views get these from the core, and hand them to `start` as they are. */
export type Task =
  | { type: "lesson"; lesson: string }
  /** What is due in one subject. */
  | { type: "review"; subject: string }
  /** Kana that have been met, the weakest first. */
  | { type: "practice" }
  /** Two kana that are taken for each other. */
  | { type: "help"; subject: string; keys: [string, string] }
  /** The daily board: everyone's, or one within the kana that have been met. */
  | { type: "daily"; withinMet: boolean }
  /** Words of met kana; or with `deck`, that deck's readings. */
  | { type: "trail"; deck?: string; part?: string | null }
  /** It can be dealt once classes/classes.js has been opened. */
  | { type: "homework"; id: string };

export interface Course {
  /** The first screen. */
  plan(): Promise<Plan>;
  courseMap(): Promise<Unit[]>;
  /**
   * Deals a task, by default the plan's next. If it is in play it goes on, unless `fresh`. Rejects with `lesson_locked`,
   * `new_limit`, `too_few_met`, `too_few_words` or `unreachable` (the words could not be loaded).
   */
  start(task?: Task, how?: { fresh?: boolean }): Promise<void>;
  /** The round in play stays. `newLimit: null` is no limit; `liftToday` lifts it until tomorrow. */
  setHabit(habit: { goal?: number; newLimit?: number | null; liftToday?: boolean }): Promise<void>;

  /** What to show before the round in play, if `state.game.teaches` and not `state.tried`. */
  teaching(): Promise<Teaching>;
  /**
   * The card of `state.game.cards[card]`, in mid-round: one for each script on the board, and none for a word.
   * Like a hint, it keeps that card from counting as recalled.
   */
  peek(card: number): Promise<KanaCard[]>;
  /** For the chart. `key` is the hiragana. */
  kanaCard(key: string, script: KanaScript): Promise<KanaCard>;
  /** The win screen. Null unless the round in play is won. */
  result(): Promise<Result | null>;
  /** The latest first. */
  bestTimes(): Promise<BestTime[]>;

  /** The typed check. What it shows is stored when it ends, by its last answer or by `endCheck`. */
  beginCheck(): Promise<Check>;
  /** "" is "I don't know". Any romaji system, case or width will do. Rejects with `no_check`. */
  answerCheck(typed: string): Promise<Check>;
  endCheck(): Promise<Check>;

  /**
   * A tap, a key or a drag has reached this cell of a trail. It goes on `state.path`, or takes the path back, or
   * starts another. Tells "found" as soon as a word is spelt, and "not_a_word" when the path is as long as the
   * clue's word and leads to none. While `dragging`, that waits for `endTrace`.
   */
  trace(cell: Cell, how?: { dragging?: boolean }): Promise<void>;
  /** The finger is lifted. A short path stays, so that taps can go on with it; `clear` drops it (Escape). */
  endTrace(how?: { clear?: boolean }): Promise<void>;
  /** Makes another word the clue. */
  chooseWord(word: number): Promise<void>;
}

/** A task, with what its button says. */
export interface Offer {
  task: Task;
  /** A lesson's title, a deck's name, or the two kana of a mix-up. Otherwise "". */
  title: string;
  /** The cards due in a review, or the new kana of a lesson. Otherwise 0. */
  count: number;
}

export interface Plan {
  day: string;
  /** Nothing has been played: offer `next` and the typed check. */
  isNew: boolean;
  /** "Done for today". */
  isDone: boolean;
  /** The main button. Once the day is done, it is for those who want more. */
  next: Offer;
  /** A round is half played, and can be gone back to. */
  canResume: boolean;
  /** What is left for today, in order. Empty when it is done. */
  steps: Offer[];
  /** Rounds that the goal still needs once each step has had one. */
  roundsAfterSteps: number;
  /** Cards due in all subjects, now and by the end of tomorrow. */
  due: number;
  dueTomorrow: number;
  goal: { rounds: number; done: number; choices: number[] };
  /** `isReached`: the limit holds back the next lesson, so offer `setHabit({liftToday: true})`. */
  newKana: { today: number; limit: number | null; isReached: boolean; choices: (number | null)[] };
  /** Days in a row with a finished round. `week` is the last seven days, today last. */
  streak: { days: number; best: number; hasToday: boolean; week: { day: string; played: boolean }[] };
  /** The first lesson that is not done, or null after the last. */
  lesson: LessonView | null;
  /** Beside the plan, those that can be played: help, the daily boards, a trail, practice. */
  extras: Offer[];
}

export interface Unit {
  id: string;
  title: string;
  lessons: LessonView[];
}

export interface LessonView {
  id: string;
  /** Japanese, such as "かきくけこ" or "っ". */
  title: string;
  /** In the learner's language, or romaji: "ka ki ku ke ko". */
  caption: string;
  status: "done" | "open" | "locked";
  isCurrent: boolean;
  /** The most that a round of it has earned. */
  stars: Stars;
  /** It is done when all `total` have been met and `needed` of them recalled, or by the typed check. */
  total: number;
  met: number;
  recalled: number;
  needed: number;
  /** Those not yet recalled, as they are written. */
  left: string[];
  mechanics: Mechanic[];
  bestSeconds: number | null;
  task: Task;
}

export interface Teaching {
  rule: { title: string; text: string; examples: Example[] } | null;
  /** New kana, or the two of a mix-up. */
  cards: KanaCard[];
}

export interface Example {
  kana: string;
  romaji: string;
  /** In the learner's language, or "". */
  meaning: string;
  /** As `Card.clip`, or "". */
  clip: string;
}

/** If the library cannot be loaded, `origin` and `word` are null and `lookAlikes` is empty. */
export interface KanaCard {
  key: string;
  script: KanaScript;
  /** The kana as written; its strokes go by this. */
  text: string;
  /** The same kana in the other script. */
  twin: string;
  romaji: string;
  clip: string;
  /** The character that it came from: 安 for あ. */
  origin: string | null;
  /** For a voiced kana or a combination, what it is made of: ["か", "゛"], ["き", "ゃ"]. */
  parts: string[];
  /** It has this kana, and otherwise only those that have been met or are taught with it. */
  word: Example | null;
  lookAlikes: { text: string; tip: string }[];
}

export interface Result {
  stars: Stars;
  /** What kept the next star away; null with three. */
  shortOf: "mistakes" | "hints" | "small_board" | null;
  /** Of `total` cards. */
  recalled: number;
  total: number;
  seconds: number;
  /** The best before this round on such a board. Only rounds of two stars or more have times that count. */
  bestSeconds: number | null;
  isBest: boolean;
  /** Recalled for the first time. */
  learnt: Card[];
  /** To look at again. */
  missed: Card[];
  /** This round's lesson as it stands now. */
  lesson: LessonView | null;
  /** The lesson that this round opened. */
  opened: LessonView | null;
  /** "Recall `count` more of `among` to open `title`". `title` is "" in the last lesson. */
  toOpen: { count: number; among: string[]; title: string } | null;
  /** If two kana of this round keep being mixed up. */
  help: Offer | null;
  /** The main button is `plan.next`. */
  plan: Plan;
}

export interface BestTime {
  /** "free" is a round of the free choices. */
  type: Task["type"] | "free";
  /** A lesson's title, or "". */
  title: string;
  subject: string;
  tiles: number;
  seconds: number;
  day: string;
}

export interface Check {
  /** Null once it has ended. */
  question: { text: string; script: KanaScript } | null;
  /** How the answer before went. */
  last: { text: string; romaji: string; isRight: boolean } | null;
  asked: number;
  /** How far along it is, from 0 to 1. */
  progress: number;
  /** Once it has ended: the lessons that it passed, and where the course goes on. */
  outcome: { lessons: number; kana: number; next: LessonView | null } | null;
}

export interface TrailView extends RoundView {
  kind: "trail";
  /** A symbol for each cell, or "" where there is no cell. Steps go up, down, left and right. */
  grid: string[][];
  /** For each cell, the found word that lies there, or -1. A word's place is also its colour. */
  owners: number[][];
  words: TrailWord[];
  /** The word whose clue is shown; null once all are found. */
  current: number | null;
  /** The cells of that word that hints have shown, in order. `hint()` adds one. */
  shown: Cell[];
}

export interface TrailWord {
  meaning: string;
  /** The language of the meaning. */
  lang: string;
  /** Part of the clue in a trail of met kana; "" with a deck. */
  romaji: string;
  /** Whether the sound is part of the clue. If not, play it only once the word is found. */
  isHeard: boolean;
  length: number;
  /** As in `Card`: the clip if there is one, or else this text for a Japanese voice. */
  clip: string;
  speech: string;
  /** Null until it is found. `written` has kanji where that is usual. */
  found: { kana: string; written: string; path: Cell[] } | null;
}

// What `gridlink.learn.course` writes out

export type Translated = Record<Language, string>;

export interface LessonContent {
  id: string;
  unit: string;
  title: string;
  caption: Translated | null;
  subject: string;
  keys: string[];
  /** The scripts that it teaches its kana in. */
  scripts: KanaScript[];
  /** Names a rule in the library. A lesson with a caption teaches only its rule, and no card by itself. */
  rule: string | null;
  /** Beyond the chart, which words may use once it is done. */
  signs: string[];
  board: Style;
}

/** `ice`, `layers` and `stones` count tiles. */
export interface Style {
  shape?: string;
  ice?: number;
  layers?: number;
  stones?: number;
  gravity?: Gravity[];
}

export interface CourseContent {
  units: { id: string; title: Translated }[];
  lessons: LessonContent[];
  /** The cards of the subject "spelling", by their kana. */
  spellings: Record<string, { romaji: Record<Romanisation, string>; clip: string }>;
  /** The first lesson's part of the library. */
  starter: Library["kana"];
  /** Rows of "#" and ".". */
  shapes: Record<string, string[]>;
}

export interface Word {
  id: string;
  word: string;
  kana: string;
  /** What must have been met to read it. */
  syllables: string[];
  /** It is said as it is written. */
  isRegular: boolean;
  romaji: Record<Romanisation, string>;
  meaning: Translated;
  topic: string;
  clip: string;
}

export interface Library {
  /** The built-in decks. */
  topics: { id: string; name: Translated }[];
  words: Word[];
  /** By the kana as it is written. */
  kana: Record<
    string,
    {
      origin: string | null;
      example: Word | null;
      /** A word of the other script, respelt in this one, for as long as no other can be read. */
      standIn?: Word;
      lookAlikes: { text: string; tip: Translated }[];
    }
  >;
  rules: Record<string, { title: Translated; text: Translated; examples: Word[] }>;
}
