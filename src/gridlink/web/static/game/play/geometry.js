// Where cells go on the screen.

/** Room around the tiles for lines that leave the board. */
const MARGIN = 14;
const SMALLEST_CELL = 48;
const LARGEST_CELL = 104;
const LARGEST_WORD_CELL = 200;
const TALLEST = 1.14;

/** With `isBare`, the room that a new round will have, without the rule or the summary. */
export function roomForBoard(isBare = false) {
  const [play, stage] = ["play", "stage"].map((id) => document.getElementById(id));
  const wasHidden = play.hidden;
  play.hidden = false;
  play.classList.toggle("bare", isBare);
  const [width, height] = [stage.offsetWidth, stage.offsetHeight].map((size) =>
    Math.max(size - 2 * MARGIN, 0),
  );
  play.classList.remove("bare");
  play.hidden = wasHidden;
  return { width, height };
}

/** A board made for another screen is shown with rows and columns swapped, if that suits this one. */
export function measure(game) {
  const room = roomForBoard();
  let [rows, cols] = [game.layout.length, game.layout[0].length];
  const cellIf = (down, across) => Math.min(room.height / down, room.width / across);
  const mayTurn = game.origin === "daily" || cellIf(rows, cols) < SMALLEST_CELL;
  const turned = mayTurn && cellIf(cols, rows) > cellIf(rows, cols);
  if (turned) [rows, cols] = [cols, rows];

  const hasWords = game.cards.some((card) => card.faces.some((face) => face.text.length > 3));
  let width = Math.min(room.width / cols, hasWords ? LARGEST_WORD_CELL : LARGEST_CELL);
  const height = atLeastSmallest(Math.min(room.height / rows, hasWords ? width * 1.5 : width * TALLEST, 160));
  width = atLeastSmallest(Math.min(width, hasWords ? height * 2.2 : height));

  const along = (index, count, size) =>
    Math.min(Math.max(MARGIN + (index + 0.5) * size, 6), 2 * MARGIN + count * size - 6);
  const shown = (cell) => (turned ? [cell[1], cell[0]] : cell);
  return {
    width,
    height,
    boardWidth: cols * width + 2 * MARGIN,
    boardHeight: rows * height + 2 * MARGIN,
    shown,
    /** The middle of a cell as [x, y]. The ring outside the board is squeezed into the margin. */
    centre(cell) {
      const [row, col] = shown(cell);
      return [along(col, cols, width), along(row, rows, height)];
    },
  };
}

function atLeastSmallest(size) {
  return Math.max(Math.floor(size), SMALLEST_CELL);
}
