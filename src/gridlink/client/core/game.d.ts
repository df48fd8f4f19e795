import type { Cell, Engine, Gravity, Verdict } from "../engine/gridlink.js";
import type { Course, CourseContent, Language, Library, Mechanic, Task, TrailView } from "./course-types.js";

export type * from "./course-types.js";

/** Opens this device's storage. Call `begin` next. Rejects with `storage_failed` or `storage_newer`. */
export function createGame(host: Host): Promise<Game>;

/** Every refusal. One from the server or the engine keeps its own code, values and message. */
export class GameError extends Error {
  constructor(code: string, values?: Record<string, unknown>, message?: string);
  readonly code: string;
  readonly values: Record<string, unknown>;
}

// What a host supplies

export interface Host {
  engine: Engine;
  /** What `gridlink.learn.course.content()` gives. */
  content: Content;
  /**
   * What `gridlink.learn.course.library()` gives. No board of kana waits for it, and it is asked again if it
   * fails. Without it there are no built-in words.
   */
  library?(): Promise<Library>;
  /** The language of meanings, tips and titles, as it is now. English by default. */
  language?(): Language;
  storage: Storage;
  /** Null where there is no server. */
  transport: Transport | null;
  clock: Clock;
  /** Bytes that cannot be guessed, for ids, seeds and recovery codes. */
  randomBytes(count: number): ArrayLike<number>;
  /** The CSS pixels that the cells of a new board may fill. A first lesson also shows the rule. */
  room(board: { isFirstLesson: boolean }): Room;
  /** Decks that come with a site. They are neither stored nor synced. */
  bundledDecks?: BundledDeck[];
}

/** Text by key. No value is over 1 MB. Either call rejects if the storage is full or refused. */
export interface Storage {
  read(key: string): Promise<string | null>;
  /** Makes the whole change if `key` still holds `expected`. Otherwise makes none of it, and gives false. */
  write(change: StorageChange): Promise<boolean>;
}

/**
 * One transaction in IndexedDB. A storage with no transactions and only one writer, such as WeChat's, is safe
 * if it goes in the order `add`, `key`, `remove`, since added keys are new and are reached only through `key`.
 */
export interface StorageChange {
  key: string;
  /** Null stands for no value, here and in `value`. */
  expected: string | null;
  value: string | null;
  add: [key: string, value: string][];
  remove: string[];
}

/**
 * Asks `/api/game/${path}`: a POST of `body` as JSON, or else a GET. `code` goes in `Authorization: Bearer`.
 * Gives any answer that comes (`body` is null if it is not JSON), and rejects if none comes in good time.
 */
export type Transport = (request: {
  path: string;
  code: string | null;
  body?: object;
}) => Promise<{ status: number; body: unknown }>;

export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  /** How many minutes local time is ahead of UTC: 480 in China. */
  utcOffset(): number;
}

export interface Room {
  width: number;
  height: number;
}

export interface BundledDeck {
  id: string;
  name: string;
  pairs: number;
  load(): Promise<Deck>;
}

export interface Content extends CourseContent {
  rows: { id: string; group: "basic" | "voiced" | "combination"; kana: Kana[] }[];
  /** `keys` are the group's kana, in hiragana. */
  lookAlikes: { id: string; script: "hiragana" | "katakana"; text: string; keys: string[] }[];
  modes: string[];
  /** The two sides of each mode. */
  scripts: Record<string, [Script, Script]>;
  gravities: Gravity[];
  limits: Record<
    | "deckPairs"
    | "deckBytes"
    | "faceLength"
    | "deckNameLength"
    | "decks"
    | "shelfBytes"
    | "playedCells"
    | "progressBytes",
    number
  >;
}

export interface Kana {
  id: string;
  column: number;
  hiragana: string;
  katakana: string;
  braille: string;
  /** Equal for kana that are said alike. */
  sound: string;
  romaji: Record<Romanisation, string>;
}

// The game

/**
 * Calls take effect in the order in which they are made. Each resolves once its change is stored and told, or
 * rejects with a `GameError` and has changed nothing. The core has no timers: the host calls `tick`,
 * `checkOutlook`, `refresh` and `sync`.
 */
export interface Game extends Course {
  /** One object, always up to date. Read it; do not change it. */
  readonly state: State;
  /** For classes/ alone. */
  readonly inner: unknown;
  /** Gives a function that stops the listening. */
  listen(listener: (...told: Told) => void): () => void;

  /** Goes on with the stored round, or deals one. Only a device's first start waits for the server. */
  begin(): Promise<void>;
  /**
   * Follows a link, in place of `begin` or after it; even if it rejects, a round is then in play. "resumed": it
   * leads to the round in play. "ask": a round is half played and stays; `leave` gives that round up.
   */
  open(link: Link, how?: { leave?: boolean }): Promise<"dealt" | "resumed" | "ask">;
  /** Catches up with other tabs. Call it when the page comes into view. */
  refresh(): Promise<void>;
  /**
   * Deals, with these changes to the options. The same wish, made while it is being dealt, makes no second
   * round. `sets: []` opens rows as they are learned; `picked` says that the learner meant to tick some.
   * A `pairing` or `part` that is asked for and has no cards is refused (`no_cards_to_pair`). One that is only
   * left from before gives way to one that has.
   */
  newRound(wish?: { options?: Partial<Options>; daily?: boolean; picked?: boolean }): Promise<void>;
  /** Like `newRound`, but a new romaji system keeps any round, and a new mode keeps the daily board. */
  changeOptions(changes: Partial<Options>): Promise<void>;

  tap(tile: number): Promise<void>;
  select(tile: number | null): Promise<void>;
  /** Tells "rearranged" and gives true, unless there was nothing to do or it tells "no_shuffle". */
  change(action: Rearrangement): Promise<boolean>;
  /** Tells "thinking", "thought" and, if the position still stands, "hinted". In a trail it only adds to `shown`. */
  hint(): Promise<void>;
  /** A win from here, or else from the start; empty if none was found; null if the round has gone. */
  solution(): Promise<Step[] | null>;
  /** Sets `state.lost`. Call it a moment after a move; it costs nothing if the answer is known. */
  checkOutlook(): Promise<void>;
  /** Call it each second that the board is in view. `state.seconds` counts from the first tap. */
  tick(): void;
  /** Stores `state.seconds`, as each move does. Call it when the page is hidden. */
  saveTime(): Promise<void>;
  /** A board of pairs as dealt, in characters that are safe in a URL's fragment, for `open({packed})`. */
  packBoard(): string;

  /** The learner's date, such as "2027-01-02". */
  today(): string;
  /** `subject` is a mode; "deck:ID" for words with meanings; or "deck:ID:PAIRING" for another pairing. */
  progress(subject: string): Promise<Progress>;
  /** The text of a progress file. */
  exportProgress(): Promise<string>;
  /** Adds what is missing, all or nothing. Bytes may be UTF-8, UTF-16 or UTF-32. */
  importProgress(file: string | Uint8Array): Promise<{ rounds: number; decks: number }>;

  decks(): Promise<ShelvedDeck[]>;
  /** Gives the deck's id. A preview can be saved as it is. Rejects with `bad_deck`, `deck_too_large` or `shelf_full`. */
  saveDeck(deck: NewDeck | Deck): Promise<string>;
  /**
   * A deck, with `count` (100) of its cards from `start`. `search` looks in every field, whatever the case, the
   * width or the kind of kana.
   */
  viewDeck(
    id: string,
    which?: { search?: string; part?: string | null; start?: number; count?: number },
  ): Promise<DeckView>;
  /**
   * Keeps the deck's id, history and link. A bundled deck becomes the learner's own. Rejects as `saveDeck` does,
   * or with `duplicate_card` or `last_card`. `keptBoth`: another tab or device had changed the same thing.
   */
  editDeck(id: string, edit: DeckEdit): Promise<{ keptBoth: boolean }>;
  /** The text of a CSV file. It starts with a byte-order mark, and is to be saved in UTF-8. */
  exportDeck(id: string): Promise<string>;
  removeDeck(id: string): Promise<void>;
  /** Syncs, and asks the server for a link. */
  shareDeck(id: string): Promise<{ token: string; url: string }>;

  learners(): Promise<Learner[]>;
  /** Switches to a new learner, and deals. */
  addLearner(name: string): Promise<void>;
  switchLearner(id: string): Promise<void>;
  nameLearner(id: string, name: string): Promise<void>;
  /**
   * Deletes a learner from this device, with any records not yet sent. The last one gives way to a new one.
   * Refused if the server holds a history of theirs that this device has yet to show.
   */
  removeLearner(id: string): Promise<void>;
  /**
   * Adds another learner's rounds, decks and classes to the present one's, and takes the other off this device.
   * Where there is a server, it must be reached first.
   */
  mergeLearner(id: string): Promise<void>;
  /** Spelled out in fours. */
  recoveryCode(): Promise<string>;
  /**
   * Switches to the learner who has this code. If the one before has rounds, decks or classes, they stay on the
   * device and are given as `previous`, so that the host can offer `mergeLearner`.
   */
  recover(code: string): Promise<{ previous: Learner | null }>;

  /**
   * Sends and fetches until nothing is left. It never rejects: see `state.sync`. Call it after `begin`, soon
   * after "unsent", when the page is shown or hidden or comes online, and now and then while it fails.
   */
  sync(): Promise<void>;
}

export interface State {
  /** Null until the first round. A new object after each change of position. */
  game: PairsView | TrailView | null;
  options: Options;
  selected: number | null;
  hinted: number[];
  /** The cells being traced in a trail. */
  path: Cell[];
  /** A pair has been tried in this round. */
  tried: boolean;
  /** It is proved that this position cannot be won. */
  lost: boolean;
  /** How many deals are under way. */
  dealing: number;
  seconds: number;
  learner: { id: string; name: string };
  /** Finished rounds on this device, and how many of them have come since the last export. */
  rounds: number;
  unexported: number;
  /** The address that links should start with, if the server has one. */
  linkBase: string | null;
  /** The learner is in a class, or teaches one: open classes/classes.js. */
  hasClasses: boolean;
  sync: {
    status: "no_server" | "waiting" | "syncing" | "synced" | "failed";
    /** Why it failed: `unreachable`, or the server's refusal, such as `old_page`. */
    error: GameError | null;
    /** Rounds and decks that the server does not hold, those that it refused among them. */
    unsent: number;
    /** They stay on the device, and are offered again at the next start. */
    refused: Refused[];
  };
}

export type Told =
  /** After every change of `state`, and after the events below. */
  | [event: "changed"]
  /** `state.game` is another round, or has other faces. */
  | [event: "dealt"]
  /** Stored, and told while `state.game` still has the pair. */
  | [event: "matched", details: { pair: Pair; line: Cell[]; thawed: number[]; uncovered: number[] }]
  | [event: "not_a_pair" | "no_line", details: { pair: Pair }]
  /** An iced tile was tapped. It is not selected. */
  | [event: "frozen", details: { tile: number }]
  /** No arrangement of these tiles was found that can be won. Offer Undo, if it can be done. */
  | [event: "no_shuffle", details: { canUndo: boolean }]
  /** Told once `state.game` has the word as found. */
  | [event: "found", details: { word: number }]
  | [event: "not_a_word", details: { path: Cell[] }]
  | [event: "listened", card: Card]
  | [event: "rearranged", action: Rearrangement]
  | [event: "thinking" | "thought"]
  /** With no pair, `change("retreat")` takes `back` moves back, to the last position known to be winnable. */
  | [event: "hinted", details: { pair: Pair | null; outlook: Verdict["status"]; back: number }]
  /** Another tab or device has changed the round or the learner, and `state` has caught up. */
  | [event: "elsewhere"]
  /** The storage was emptied. The round in play is stored again; a server, if any, has what was sent. */
  | [event: "wiped"]
  /** There is something new to sync: a finished round or a deck, or only a move. */
  | [event: "unsent", details: { onlyPlay: boolean }]
  /** A sync has brought rounds, decks or news of a class. */
  | [event: "received"];

export type Link =
  | { packed: string }
  /** The tokens of `?board=` and `?deck=`, which need the server. */
  | { board: string }
  | { deck: string }
  /** A deck that is already here, such as a bundled one. */
  | { deckId: string }
  | { daily: true };

export type Rearrangement = "undo" | "rewind" | "retreat" | "shuffle";
export type Romanisation = "hepburn" | "kunrei" | "nihon";
export type Pairing = "word-meaning" | "word-reading" | "reading-meaning";
export type Script = "hiragana" | "katakana" | "romaji" | "sound" | "braille" | "front" | "back" | "plain";
/** Tiles are numbered from 1 and keep their numbers as they move. 0 is an empty cell, -1 a wall and -2 a stone. */
export type Layout = number[][];
export type Pair = [number, number];

export interface Options {
  mode: string;
  /** Rows and look-alike groups. With none, rows open as they are learned. */
  sets: string[];
  /** Takes the place of the kana. */
  deck: string | null;
  pairing: Pairing;
  /** One part of the deck, or null for all. "" is the cards that have no part. */
  part: string | null;
  romanisation: Romanisation;
  size: "auto" | "small" | "medium" | "large";
  difficulty: "easy" | "medium" | "hard" | null;
  gravity: Gravity;
  /** These four are set by `setHabit`. `liftedOn` is the day on which the limit does not hold. */
  goal: number;
  newLimit: number | null;
  liftedOn: string;
  /** Between two devices, the later choice holds. */
  habitSetAt: number;
}

export interface Face {
  text: string;
  script: Script;
  lang: string;
}

export interface Card {
  /** Names the card in a learner's history. */
  key: string;
  faces: [Face, Face];
  reading: string;
  /** The name of its sound, or "": a kana's id, or "word-" and a word's. */
  clip: string;
  /** Only a deck's card has this, and not in a round that 0.1.0 dealt. `faces` are always the right answer. */
  entry?: {
    word: string;
    reading: string;
    meaning: string;
    /** What neither face shows, for after a match. */
    third: Face | null;
    /** For a Japanese voice, or "". It may give the answer away, so it is not for a tap. */
    speech: string;
  };
}

/** What every kind of round shows. */
export interface RoundView {
  kind: string;
  round: string;
  origin: "" | "daily" | "shared";
  /** A deck's name, or a lesson's title. */
  title: string;
  day: string;
  /** Null for a round of the free choices, or from a link. */
  task: Task | null;
  /** Whether `teaching()` has something to show first. */
  teaches: boolean;
  /** As it was given to `room`: show the rule of linking. */
  isFirstLesson: boolean;
  /** What this board has, and which of those the learner has not finished a board with: explain these. */
  mechanics: Mechanic[];
  newMechanics: Mechanic[];
  /** The free choices. A task's round has its own `subject`, whatever their mode. */
  options: Options;
  /** Null for a board that teaches nothing. */
  subject: string | null;
  cards: Card[];
  /** Cards not met before, by their places in `cards`. Introduce them while `state.tried` is false. */
  newCards: number[];
  /** Once the round is won. */
  summary: { seconds: number; recalled: number; confused: [number, number][]; untested: number[] } | null;
}

/** A board is never turned. The daily one has 6 rows and 6 columns. */
export interface PairsView extends RoundView {
  kind: "pairs";
  /** Tile n is at n - 1. */
  tiles: [card: number, side: number][];
  sided: boolean;
  /** What follows the next move. `gravities` starts with it, and has more if it changes from move to move. */
  gravity: Gravity;
  gravities: Gravity[];
  turns: number | null;
  outside: boolean;
  /** The top tiles. */
  layout: Layout;
  /** The layers below them, the nearest first. Empty on a flat board. */
  under: Layout[];
  /** The tiles that are iced. */
  frozen: number[];
  /** Tiles are left, and no pair can go. */
  stuck: boolean;
  canUndo: boolean;
}

/** A move of a solution, with the layout that it is played on. */
export interface Step {
  layout: Layout;
  under: Layout[];
  frozen: number[];
  pair: Pair;
  line: Cell[];
}

export interface Progress {
  cards: Record<string, { mastery: "missed" | "learning" | "learned"; successes: number; mistakes: number }>;
  confusions: [one: string, other: string, rounds: number][];
  /** By day, for this subject alone. */
  practice: Record<string, { rounds: number; seconds: number; successes: number; mistakes: number }>;
  /** For a deck that is here: the card for each key above. Deleted cards are left out of all three. */
  words?: Record<string, DeckCard>;
}

/** A deck as it is stored and sent. docs/formats.md describes the fields. */
export interface Deck {
  name: string;
  /** Of the words and of the meanings. */
  languages: [string, string];
  pairs: [string, string][];
  readings?: string[];
  parts?: string[];
  ids?: string[];
  stamps?: string[];
  /** The stamps of the name and the languages. */
  heading?: [name: string, languages: string];
  edits?: Record<string, number>;
  link?: string;
}

export interface CardText {
  word: string;
  reading?: string;
  meaning: string;
  part?: string;
}

export interface DeckCard extends Required<CardText> {
  /** Lasts through corrections, and is the card's `key` in a round. */
  id: string;
}

/** It needs at least one card. */
export interface NewDeck {
  name: string;
  languages?: [string, string];
  cards: CardText[];
}

export interface DeckView {
  id: string;
  name: string;
  languages: [string, string];
  bundled: boolean;
  /** It came from a link, and takes that deck's corrections until it is edited. */
  follows: boolean;
  /** All its cards. */
  total: number;
  /** In the deck's order. Empty if no card has a part. */
  parts: { name: string; cards: number }[];
  /** How many cards of the chosen part can make each pairing. */
  pairings: Record<Pairing, number>;
  /** How many cards the part and the search leave. */
  found: number;
  cards: DeckCard[];
}

export interface DeckEdit {
  name?: string;
  /** The name that was on the screen. */
  wasName?: string;
  languages?: [string, string];
  /** `now` alone adds a card, `was` alone deletes one, and both correct one. `was` is as `viewDeck` gave it. */
  cards?: { was?: DeckCard; now?: CardText }[];
}

/** What `POST decks/preview` gives. Its query may set `word`, `meaning`, `reading` and `part` to columns. */
export interface DeckPreview extends NewDeck {
  languages: [string, string];
  cards: Required<CardText>[];
  roles: { word: number; meaning: number; reading: number | null; part: number | null };
  /** The first 100. docs/word-lists.md lists the causes. */
  leftOut: { line: number; text: string; cause: string }[];
  skippedCount: number;
  unit: "line" | "row" | "entry" | "note";
  rows: string[][];
  header: number;
  unusedColumns: number[];
  encoding: string | null;
  sheet: string | null;
  sheets: string[];
}

export interface ShelvedDeck {
  id: string;
  name: string;
  /** Different pairs. */
  pairs: number;
  bundled: boolean;
  /** One of the course's decks, by topic. It is `bundled` until it is edited. */
  builtIn?: boolean;
}

export interface Learner {
  id: string;
  /** "" until one is given. */
  name: string;
  current: boolean;
  rounds: number;
  decks: number;
  unsent: number;
  /** Only if true. Without their recovery code, removing them loses the way into those classes. */
  hasClasses?: boolean;
}

export interface Refused {
  kind: string;
  id: string;
  detail: string;
  code: string;
  values: Record<string, unknown>;
}
