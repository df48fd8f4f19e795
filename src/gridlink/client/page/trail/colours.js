// A found word's colour, by its place among the round's words. Each is light enough to carry dark kana.

const WORD_COLOURS = [
  "#f6b3a4",
  "#a9d3f0",
  "#b9dfa4",
  "#dcbdf0",
  "#f8c98c",
  "#9fded3",
  "#f5b9d6",
  "#d5d99a",
  "#b8c0f5",
  "#dcc3ab",
];

/** @param {number} word */
export const colourOf = (word) => WORD_COLOURS[word % WORD_COLOURS.length];
