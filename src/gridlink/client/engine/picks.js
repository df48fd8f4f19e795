// What a picker returns, and the spots by which kernels know its cells.

import { brief, GridlinkError } from "./errors.js";
import { MARGIN } from "./generated.js";

/**
 * @typedef {import("./gridlink.d.ts").Cell} Cell
 * @typedef {{ rows: number, cols: number }} Source A picker makes a new one at each reset, to disown picks.
 * @typedef {{ source: Source, spots: number[], cells: Cell[], isHeld: boolean }} Claim
 */

/**
 * @param {number} row
 * @param {number} col
 * @param {number} cols
 */
export function spotOf(row, col, cols) {
  return (row + MARGIN) * (cols + MARGIN) + col + MARGIN;
}

/**
 * A claim on the spots that a kernel has listed. One loop makes both lists, which is a tenth quicker than two.
 * @param {Source} source
 * @param {ArrayLike<number>} numbers
 * @param {number} first
 * @param {number} count
 * @returns {Claim}
 */
export function claimed(source, numbers, first, count) {
  const [spots, cells] = [new Array(count), new Array(count)];
  // Each `| 0` spares the loop a check for overflow.
  const [start, origin, stride] = [first | 0, spotOf(0, 0, source.cols) | 0, (source.cols + MARGIN) | 0];
  for (let index = 0; index < count; index++) {
    const spot = numbers[(start + index) | 0];
    const place = (spot - origin) | 0;
    const row = (place / stride) | 0;
    spots[index] = spot;
    cells[index] = [row, (place - Math.imul(row, stride)) | 0];
  }
  return { source, spots, cells, isHeld: true };
}

export class Pick {
  // A caller may sort or empty `cells`, so the picker goes by this one's spots.
  #claim;

  /**
   * @param {"region" | "path"} kind
   * @param {Claim} claim
   * @param {boolean} complete
   * @param {boolean} proven
   */
  constructor(kind, claim, complete, proven) {
    this.kind = kind;
    this.cells = claim.cells;
    this.complete = complete;
    this.proven = proven;
    this.#claim = claim;
    Object.freeze(this); // as a Board is
  }

  get mask() {
    const { source, spots } = this.#claim;
    const mask = Array.from({ length: source.rows }, () => new Array(source.cols).fill(0));
    for (const [row, col] of claimed(source, spots, 0, spots.length).cells) mask[row][col] = 1;
    return mask;
  }

  /** @param {any} pick */
  static claimOf(pick) {
    try {
      return /** @type {Pick} */ (pick).#claim;
    } catch {
      throw new GridlinkError("not_a_pick", { got: brief(pick) });
    }
  }
}
