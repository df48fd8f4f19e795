// Ready boards, as JSON boards whose rows are text.

import { STONE } from "./workpiece.js";

export const SAMPLE = {
  grid: [
    "い い え . う あ .",
    "え . あ あ . . #",
    "う お う お . . お",
    "え お # . い う .",
    "え . い . . あ .",
  ],
};

/** `a` and `b` are the tiles to join. */
export const LINK_EXAMPLES = {
  straight: { board: SAMPLE, a: [2, 3], b: [2, 6] },
  oneTurn: { board: SAMPLE, a: [0, 5], b: [1, 3] },
  twoTurns: { board: SAMPLE, a: [0, 4], b: [3, 5] },
  outside: { board: SAMPLE, a: [0, 5], b: [4, 5] },
  noLine: { board: SAMPLE, a: [1, 3], b: [4, 5] },
  stones: {
    board: {
      grid: [
        ["あ", 0, STONE, 0, "あ"],
        ["い", 0, 0, 0, "い"],
      ],
    },
    a: [0, 0],
    b: [0, 4],
  },
  ice: { board: { grid: ["あ..あ", "い..い"], ice: ["0001", "0000"] }, a: [0, 0], b: [0, 3] },
};

const TRAP = ["いおうあき", "えかきうあ", "おいかああ", "いくいくえ"];

// Each of these has a first move that loses.
const STONES = {
  grid: ["うえいう", [STONE, "あ", "あ", "い"], "ういうい", ["あ", STONE, "え", "あ"]],
  gravity: "down",
};
const ICE = {
  grid: ["おおおうえ", "えあうあう", "いういおい", "ええあいあ"],
  ice: ["00011", "00000", "00001", "00011"],
};
const LAYERS = {
  grid: [".うえあ.", "うえあえあ", "いうおおい"],
  under: [
    [".....", ".うあい.", "..え.."],
    [".....", "..い..", "....."],
  ],
};

export const SOLVE_EXAMPLES = {
  trap: { board: { grid: TRAP } },
  lost: { board: { grid: ["おいあいか", "ういあいえ", "あくきうえ", "おきくあか"] } },
  gravity: { board: { grid: TRAP, gravity: "down" } },
  stones: { board: STONES },
  ice: { board: ICE },
  layers: { board: LAYERS },
  gravities: { board: { grid: TRAP, gravity: ["down", "left"] } },
};
