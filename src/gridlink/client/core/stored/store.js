// A document in storage: a small root that is written over, and large parts that never are.
//
// A changed part is written under a new key, together with the root that names it. So one conditional write
// makes any change whole, and a part that has been read once can be kept.

import { isObject, isString, isWhole } from "../checks.js";
import { GameError } from "../errors.js";
import { newId } from "../random.js";

/** @import { Host, StorageChange } from "../game.js" */
/** @typedef {[key: string, pieces: number]} Place */

const FORMAT = 1;
const MOST_PIECES = 1000;
// Under 1 MB in UTF-8, even if the storage escapes it as JSON once more.
const PIECE = /[\s\S]{1,250000}[\udc00-\udfff]?/g;

/** The root was there, and is no longer. */
export class Vanished extends GameError {}

/** @template {object} Root */
export class Store {
  /** @type {string | null | undefined} */
  text;
  /** @type {Map<string, any>} */
  cache = new Map();

  /**
   * @param {Host} host
   * @param {string} key
   * @param {Root} empty
   */
  constructor(host, key, empty) {
    this.host = host;
    this.key = key;
    this.empty = empty;
  }

  /**
   * Runs `work` on a draft, and stores what it changed. If another tab got there first, runs it again.
   * @template Result
   * @param {(draft: Draft<Root>) => Result | Promise<Result>} work
   * @returns {Promise<Result>}
   */
  async change(work) {
    if (this.text === undefined) this.text = await this.read(this.key);
    for (;;) {
      const expected = this.text;
      /** @type {Draft<Root>} */
      const draft = new Draft(this, expected);
      let result;
      let change;
      try {
        result = await work(draft);
        change = await draft.asChange();
      } catch (error) {
        // The cause may be a part that another tab has since replaced.
        if (await this.isBehind(expected)) continue;
        throw error;
      }
      if (change && (await this.write({ key: this.key, expected, ...change }))) {
        this.text = change.value;
        for (const key of change.remove) this.cache.delete(key);
        for (const [key, value] of draft.written) this.cache.set(key, value);
        return result;
      }
      if (!(await this.isBehind(expected)) && !change) return result;
    }
  }

  /** @param {string | null} expected */
  async isBehind(expected) {
    const text = await this.read(this.key);
    if (text === expected) return false;
    if (text === null) throw new Vanished("no_such_learner");
    this.text = text;
    return true;
  }

  /** @param {Place} place */
  async load(place) {
    const keys = keysOf(place);
    if (!this.cache.has(keys[0])) {
      const pieces = await Promise.all(keys.map((key) => this.read(key)));
      this.cache.set(keys[0], parsed(pieces.includes(null) ? "" : pieces.join("")));
    }
    return this.cache.get(keys[0]);
  }

  /** @param {string} key */
  read(key) {
    return guarded(() => this.host.storage.read(key));
  }

  /** @param {StorageChange} change */
  write(change) {
    return guarded(() => this.host.storage.write(change));
  }
}

/**
 * `root` may be altered. A part is shared with other drafts, so it must be replaced.
 * @template {object} Root
 */
export class Draft {
  /** @type {Map<string, any>} */
  changed = new Map();
  /** @type {Map<string, any>} */
  written = new Map();
  isErased = false;

  /**
   * @param {Store<Root>} store
   * @param {string | null} text
   */
  constructor(store, text) {
    const { table, root } = text === null ? { table: null, root: {} } : readRoot(text);
    this.store = store;
    /** @type {Place | null} */
    this.table = table;
    /** @type {Root} */
    this.root = { ...store.empty, ...root };
    this.before = JSON.stringify(this.root);
  }

  /** @returns {Promise<Record<string, Place>>} */
  async places() {
    return this.table ? this.store.load(this.table) : {};
  }

  /**
   * @param {string} name
   * @returns {Promise<any>} undefined if there is no such part
   */
  async get(name) {
    if (this.changed.has(name)) return this.changed.get(name);
    const place = (await this.places())[name];
    return place && this.store.load(place);
  }

  /**
   * @param {string} name
   * @param {unknown} value undefined removes the part
   */
  set(name, value) {
    this.changed.set(name, value);
  }

  /** Null if nothing has changed. */
  async asChange() {
    /** @type {Omit<StorageChange, "key" | "expected">} */
    const change = { value: null, add: [], remove: [] };
    if (!this.isErased && !this.changed.size && JSON.stringify(this.root) === this.before) return null;
    let { table } = this;
    if (this.isErased || this.changed.size) {
      const places = { ...(await this.places()) };
      const names = this.isErased ? Object.keys(places) : [...this.changed.keys()];
      change.remove = [table, ...names.map((name) => places[name])].flatMap((old) =>
        old ? keysOf(old) : [],
      );
      if (this.isErased) return change;
      for (const [name, value] of this.changed) {
        if (value === undefined) delete places[name];
        else places[name] = this.placed(value, change.add);
      }
      table = this.placed(places, change.add);
    }
    return { ...change, value: JSON.stringify({ format: FORMAT, table, root: this.root }) };
  }

  /**
   * @param {unknown} value
   * @param {StorageChange["add"]} add
   */
  placed(value, add) {
    const pieces = JSON.stringify(value).match(PIECE) ?? [];
    /** @type {Place} */
    const place = [newId(this.store.host), pieces.length];
    const keys = keysOf(place);
    for (const [number, piece] of pieces.entries()) add.push([keys[number], piece]);
    this.written.set(keys[0], value);
    return place;
  }
}

/** @param {Place} place */
function keysOf([key, pieces]) {
  return Array.from({ length: pieces }, (_, number) => `part:${key}:${number}`);
}

/** @param {string} text a root's */
function readRoot(text) {
  const { format, table, root } = parsed(text);
  if (isWhole(format, FORMAT + 1, Infinity)) throw new GameError("storage_newer");
  const hasTable = table === null || (isString(table?.[0]) && isWhole(table[1], 1, MOST_PIECES));
  if (format !== FORMAT || !hasTable || !isObject(root)) throw new GameError("storage_damaged");
  return { table, root };
}

/** @param {string} text a root's or a part's, which is always an object or a list */
function parsed(text) {
  try {
    if (/^[[{]/.test(text)) return JSON.parse(text);
  } catch {}
  throw new GameError("storage_damaged");
}

/**
 * @template Result
 * @param {() => Promise<Result>} use
 */
async function guarded(use) {
  try {
    return await use();
  } catch (/** @type {any} */ error) {
    throw new GameError("storage_failed", { cause: String(error?.name ?? error?.errMsg ?? error) });
  }
}
