// Ready boards, in the text form of a board file.

export const SAMPLE = `\
い い え . う あ .
え . あ あ . . #
う お う お . . お
え お # . い う .
え . い . . あ .`;

/** A and B on the sample. */
export const LINK_EXAMPLES = {
  straight: [
    [2, 3],
    [2, 6],
  ],
  oneTurn: [
    [0, 5],
    [1, 3],
  ],
  twoTurns: [
    [0, 4],
    [3, 5],
  ],
  outside: [
    [0, 5],
    [4, 5],
  ],
  noLine: [
    [1, 3],
    [4, 5],
  ],
};

const TRAP = `\
い お う あ き
え か き う あ
お い か あ あ
い く い く え`;

const LOST = `\
お い あ い か
う い あ い え
あ く き う え
お き く あ か`;

export const SOLVE_EXAMPLES = {
  trap: { text: TRAP },
  lost: { text: LOST },
  gravity: { text: TRAP, gravity: "down" },
};
