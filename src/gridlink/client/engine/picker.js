// A board to pick regions and paths from. Kernels set cells aside, and they are used up here.

import { GridlinkError, LimitError } from "./errors.js";
import {
  ANY_START,
  GO_ON,
  Graph,
  MAX_LINKS,
  PATH_ROOM,
  PATH_ROUTINES,
  PAUSED,
  PathSearch,
  Pool,
  REGION_ROOM,
  SETTLE,
  UNDECIDED,
  Way,
} from "./generated.js";
import { atOnce, inTurns, runJob } from "./jobs.js";
import { checkedPickerOptions, checkedPickRequest } from "./picker-arguments.js";
import { claimed, Pick, spotOf } from "./picks.js";

/** @typedef {import("./picker-arguments.js").PickRequest} PickRequest */

const PATH_SECONDS = 10;

export class Picker {
  #pools;
  #pool;
  #source;
  #seed;
  /** @type {import("./picks.js").Claim | null} It lies just past the free cells, so freeing it moves none. */
  #lastTaken = null;
  #isBusy = false;

  /**
   * @param {import("./pools.js").Pools} pools
   * @param {unknown} options
   */
  constructor(pools, options) {
    const { rows, cols, blocked, seed } = checkedPickerOptions(options);
    this.#pools = pools;
    this.#pool = pools.filled(rows, cols, blocked, seed);
    this.#source = { rows, cols };
    this.#seed = seed;
    Object.freeze(this); // as a Board is
  }

  get seed() {
    return this.#seed;
  }

  /** @returns {[number, number]} */
  get shape() {
    return [this.#source.rows, this.#source.cols];
  }

  get freeCount() {
    return this.#pools.heap.int(this.#block.address + Pool.freeCount);
  }

  get free() {
    const [{ heap }, { rows, cols }, { freeCount }] = [this.#pools, this.#source, this];
    const places = heap.items(this.#block.address, Pool.places) >>> 2;
    return Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => heap.numbers[places + spotOf(row, col, cols)] < freeCount),
    );
  }

  /**
   * @param {number} wanted
   * @param {unknown} [options]
   */
  region(wanted, options) {
    this.#checkIdle();
    const request = checkedPickRequest(this.#source, wanted, options, null);
    const length = Math.min(wanted, this.freeCount);
    let count = this.#searchRegion(request, length, this.#candidates(request));
    while (count === PAUSED && Date.now() < request.deadline)
      count = this.#searchRegion(request, length, GO_ON);
    const proven = count >= 0;
    return this.#take(
      "region",
      request,
      proven ? count : this.#searchRegion(request, length, SETTLE),
      proven,
    );
  }

  /**
   * @param {number} length
   * @param {unknown} [options]
   */
  path(length, options) {
    return atOnce(this.#searchPath(length, options));
  }

  /**
   * @param {number} length
   * @param {unknown} [options]
   */
  pathAsync(length, options) {
    return inTurns((own) => this.#searchPath(length, own), options);
  }

  /** @param {unknown} pick */
  release(pick) {
    this.#checkIdle();
    const claim = Pick.claimOf(pick);
    if (claim.source !== this.#source) throw new GridlinkError("foreign_pick");
    if (!claim.isHeld) throw new GridlinkError("already_released");
    const { spots } = claim;
    if (claim !== this.#lastTaken) {
      const { address, words } = this.#block;
      this.#pools.heap.kernels.bringBack(address, words, this.#handOver(spots), spots.length, spots.length);
    }
    this.#setFreeCount(this.freeCount + spots.length);
    this.#lastTaken = null;
    claim.isHeld = false;
  }

  reset() {
    this.#checkIdle();
    this.#setFreeCount(this.#pools.heap.int(this.#block.address + Pool.openCount));
    this.#source = { ...this.#source };
  }

  get #block() {
    return this.#pools.blockOf(this.#pool);
  }

  #checkIdle() {
    if (this.#isBusy) throw new GridlinkError("picker_busy");
  }

  /** @param {number} count */
  #setFreeCount(count) {
    this.#pools.heap.setInt(this.#block.address + Pool.freeCount, count);
  }

  /** @param {number[]} spots */
  #handOver(spots) {
    const room = this.#pools.room(spots.length);
    this.#pools.heap.numbers.set(spots, room >>> 2);
    return room;
  }

  /** @param {PickRequest} request */
  #candidates({ starts }) {
    if (!starts) return ANY_START;
    const { address, words } = this.#block;
    return this.#pools.heap.kernels.chooseStarts(address, words, this.#handOver(starts), starts.length);
  }

  /**
   * @param {PickRequest} request
   * @param {number} length
   * @param {number} candidates
   */
  #searchRegion({ table, steps }, length, candidates) {
    const pools = this.#pools;
    const { address, words } = this.#block;
    const size = REGION_ROOM * length + table.length;
    // biome-ignore format: an array is its address and its length
    return pools.heap.kernels.findRegion(
      address, words, pools.offsets(table), table.length, pools.room(size), size, length, candidates, steps,
    );
  }

  /**
   * @param {number} wanted
   * @param {unknown} options
   */
  *#searchPath(wanted, options) {
    this.#checkIdle();
    const request = checkedPickRequest(this.#source, wanted, options, PATH_SECONDS);
    const { table, shorter } = request;
    const pools = this.#pools;
    const { address, words } = this.#block;
    const length = Math.min(wanted, this.freeCount + 1);
    const candidates = this.#candidates(request);
    const size = PATH_ROOM * length + table.length;
    // biome-ignore format: an array is its address and its length
    const count = pools.heap.kernels.findShortPath(
      address, words, pools.offsets(table), table.length, pools.room(size), size, length, candidates, +shorter,
    );
    if (count !== UNDECIDED) return this.#take("path", request, count, true);
    this.#isBusy = true;
    try {
      return yield* this.#searchLongPath(request, length, candidates);
    } finally {
      this.#isBusy = false;
    }
  }

  /**
   * Other pickers may work between its turns, so it asks for its pool's memory each time.
   * @param {PickRequest} request
   * @param {number} length
   * @param {number} candidates
   */
  #searchLongPath(request, length, candidates) {
    const { table, shorter, deadline, steps } = request;
    const pools = this.#pools;
    const { heap } = pools;
    return runJob(heap, {
      routines: PATH_ROUTINES,
      deadline,
      steps,
      seed: 0,
      start: (job, jobWords) => {
        const { address, words } = this.#block;
        // biome-ignore format: an array is its address and its length
        return heap.kernels.startPath(
          job, jobWords, address, words, pools.offsets(table), table.length, length, candidates, +shorter, 0,
        );
      },
      read: (frame, job) => {
        const graph = frame + PathSearch.graph;
        if (heap.int(graph + Graph.hasTooManyLinks)) {
          const directions = heap.length(graph + Graph.either, Way.offsets) / 2;
          throw new LimitError("too_many_links", { cells: this.freeCount, directions, most: MAX_LINKS });
        }
        const { address, words } = this.#block;
        const count = heap.kernels.finishPath(
          job.address,
          job.words,
          address,
          words,
          pools.room(length),
          length,
        );
        return this.#take("path", request, count, heap.int(frame + PathSearch.proven) === 1);
      },
    });
  }

  /**
   * Uses up the cells that a search has set aside, and listed at the start of its room.
   * @param {"region" | "path"} kind
   * @param {PickRequest} request
   * @param {number} count
   * @param {boolean} proven
   */
  #take(kind, { length, shorter }, count, proven) {
    const first = this.#pools.room(count) >>> 2;
    const taken = shorter || count === length ? count : 0;
    this.#lastTaken = claimed(this.#source, this.#pools.heap.numbers, first, taken);
    const pick = new Pick(kind, this.#lastTaken, count === length, proven);
    this.#setFreeCount(this.freeCount - taken);
    return pick;
  }
}
