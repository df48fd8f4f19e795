import { count, GRAVITIES } from "../common/wording.js";

const at = ([row, col]) => `(${row},\u00a0${col})`;
const times = (number) => (number === 1 ? "once" : `${number} times`);
const turns = (number) => (number ? count(number, "turn") : "no turn");
const tie = (found, tied) =>
  found === tied
    ? `The ${found} candidates are equally short`
    : `Of the ${found} candidates, ${tied} are shortest`;
const BANDS = {
  easy: "Easy",
  medium: "Medium",
  hard: "Hard",
  fairly_easy: "Fairly easy",
  fairly_hard: "Fairly hard",
};

export const en = {
  title: "gridlink lab",
  game: "Game",
  close: "Close",
  working: "Working…",
  failed: "There is nothing to show for that.",
  examples: "Examples",
  more: (number) => `…and ${number} more.`,
  offline: "The server does not answer. Your board is kept; try again in a moment.",
  refused: ({ detail }) => `That did not work: ${detail}`,
  tooLarge: ({ detail }) => `Too large for the lab: ${detail}`,
  brokenLink: "This link is incomplete or damaged. Ask for it again, and copy all of it.",
  undo: "Undo",
  redo: "Redo",
  rows: "Rows",
  cols: "Columns",
  gap: "Gap",
  wall: "Wall",
  stone: "Stone",
  ice: "Ice",
  frozen: "frozen",
  covers: (names) => `on top of ${names.join(", then ")}`,
  mechanics: "Special on this board",
  "mechanic.stones": "A stone blocks lines and never goes. Gravity moves it like a tile.",
  "mechanic.ice": "A frozen tile cannot be played. It thaws when a move takes a tile from a cell beside it.",
  "mechanic.layers":
    "×2 is a stack of two. Only the top tile plays, and the cell blocks lines until all are gone.",
  "mechanic.gravities": "The gravities take turns, one after each move, and then start again.",
  "pulls.next": "Gravity after the next move: ",
  "pulls.later": (names) => `. Then: ${names.join("; ")}.`,
  side: (side) => `Side ${side}`,
  cellName: ([row, col], name) => `${name}, row ${row}, column ${col}`,
  right: "right",
  down: "down",
  left: "left",
  up: "up",
  compass: ["Up left", "Up", "Up right", "Left", "", "Right", "Down left", "Down", "Down right"],

  playback: "Playback",
  first: "To the start",
  back: "Step back",
  play: "Play",
  pause: "Pause",
  forward: "Step forward",
  last: "To the end",
  speed: "Speed",
  step: "Step",

  "tab.board": "Board",
  "tab.link": "Link",
  "tab.pick": "Pick",
  "tab.solve": "Solve",
  "heading.board": "Make a board",
  "heading.link": "Can a line join two tiles?",
  "heading.pick": "Pick cells at random",
  "heading.solve": "Can the board be cleared?",
  "lead.board":
    "Two equal tiles go when a line through the gaps joins them, usually with at most two turns. Choose a brush and paint, or deal a board. Link and Solve then work on it.",
  "lead.link": "The engine finds out with rays: straight runs of empty cells.",
  "lead.pick": "Games use this to choose neighbouring cells to light up, fill or remove.",
  "lead.solve": "A legal move can still lose the game, by pairing the wrong two.",

  "badge.checking": "Checking…",
  "badge.unchecked": "Not checked",
  "badge.empty": "No tiles yet",
  "badge.cleared": "Cleared",
  "badge.solvable": "Can be won",
  "badge.unsolvable": "Cannot be won",
  "badge.unknown": "Not decided in time",
  rating: (band, percent) => `${BANDS[band]}: random play wins ${percent}%`,
  choices: (mean) => `${mean} choices a move`,
  "band.any": "Any",
  "band.easy": BANDS.easy,
  "band.medium": BANDS.medium,
  "band.hard": BANDS.hard,

  "board.brush": "Brush",
  "board.new": "new",
  "board.sides": "Side to paint",
  "board.size": "Size",
  "board.clear": "Clear",
  "board.rules": "Rules",
  "board.turns": "Most turns",
  "board.unlimited": "Unlimited",
  "board.gravity": "Gravity",
  "board.gravityAfter": (move) => `Gravity after move ${move}`,
  "board.addGravity": "Add a gravity",
  "board.removeGravity": "Remove the last",
  "board.stack": "Layers: tiles go on top, and Gap takes one off",
  "board.tallest": (most) => `On a board of this size, a stack holds at most ${most} tiles.`,
  "board.choices": "Choices a move",
  "board.shape": "Shape",
  "board.wholeBoard": "Rectangle",
  "board.ice": "Frozen tiles",
  "board.stones": "Stones",
  "board.asPainted": "As they are",
  "board.outside": "Lines may go round the outside",
  "board.useSides": "Sides: a marked tile pairs only with an unmarked one",
  "board.deal": "Deal a winnable board",
  "board.difficulty": "Difficulty",
  "board.copies": "Tiles of each kind",
  "board.ownKinds": "Automatic",
  "board.oneGap": "Tiles go in pairs, so one cell stays empty.",
  "board.fill": "Deal",
  "board.keepShape": "Deal on this shape",
  "board.shuffle": "Shuffle",
  "board.nearest": "What you asked for was not reached on this board, so this is the nearest.",
  gravities: GRAVITIES.en,

  "file.open": "Open a board",
  "file.choose": "Open a file…",
  "file.paste": "Paste rows of labels: . is a gap, # a wall",
  "file.usePasted": "Use this text",
  "file.hint": "Text, CSV, TSV, JSON, xlsx or a Tiled map.",
  "file.which": (boards) => `This file has ${boards} boards. Show number`,
  "file.use": "Use this board",
  "file.play": "Play this board",
  "file.share": "Share by link",
  "file.link": "Copy this link. It holds the board as it is now.",
  "file.download": "Download",
  "file.downloadAs": (format) => `Download as ${format}`,

  "example.own": "Back to my board",
  "example.edit": "Edit this example",
  "example.straight": "No turn",
  "example.oneTurn": "One turn",
  "example.twoTurns": "Two turns",
  "example.outside": "Round the outside",
  "example.noLine": "No line",
  "example.trap": "A trap",
  "example.lost": "A lost board",
  "example.gravity": "With gravity",
  "example.stones": "Stones",
  "example.ice": "Ice",
  "example.layers": "Layers",
  "example.gravities": "Changing gravity",

  "link.chooseA": "Tap a tile to make it A, or try an example.",
  "link.chooseB": "Now tap a matching tile to make it B.",
  "link.not_a_pair": "A and B are different kinds, so no line is looked for. Tap a tile to start again.",
  "link.same_side": "A and B are on the same side, so they are not a pair. Tap a tile to start again.",
  "link.frozen":
    "A frozen tile cannot be played, so no line is looked for. It thaws when a tile beside it goes.",
  "link.question": (most) =>
    `A and B match, so press play to look for a line with ${most === null ? "any number of turns" : most ? `at most ${turns(most)}` : "no turn"}.`,
  "link.targets": (targets) =>
    targets
      ? `B casts a ray each way until something stops it, which gives ${count(targets, "target point")} with a straight run to B.`
      : "B is hemmed in on all four sides, so it has no target points and only a tile that touches it can reach it.",
  "link.blocked": (direction) => `A's ray ${direction} is blocked at once.`,
  "link.misses": (direction, cells) =>
    `A's ray ${direction} covers ${count(cells, "cell")} and meets no target.`,
  "link.straight": (direction) => `A's ray ${direction} runs straight into B: a line with no turn.`,
  "link.crosses": (direction, cell) =>
    `A's ray ${direction} crosses a target at ${at(cell)}: a line with one turn.`,
  "link.tooBent": (direction, cell) =>
    `A's ray ${direction} crosses a target at ${at(cell)}, but these rules allow no turn.`,
  "link.nextPass": (pass) =>
    `No ray met a target, so ${pass === 2 ? "the second pass" : `pass ${pass}`} turns a corner at each cell just reached and casts again.`,
  "link.turnMisses": (cell, ways) => `Turning at ${at(cell)}, the rays ${ways.join(" and ")} meet no target.`,
  "link.turnHits": (cell, _ways, crossing) =>
    `Turning at ${at(cell)}, a ray crosses a target at ${at(crossing)}: a candidate line.`,
  "link.fewestTurns": (found) => `Of the ${found} candidates, the one with the fewest turns wins.`,
  "link.shortest": (found) => `Of the ${found} candidates, the shortest wins.`,
  "link.firstWay": (found, tied) =>
    `${tie(found, tied)}, so the winner is the one that leaves A first in the order right, down, left, up.`,
  "link.earliestTurn": (found, tied, waysDiffer) =>
    waysDiffer
      ? `${tie(found, tied)}. Of those that leave A first in the order right, down, left, up, the one that turns earliest wins.`
      : `${tie(found, tied)} and leave A the same way, so the one that turns earliest wins.`,
  "link.answer": (bends, steps) =>
    `This is the line that the engine returns: ${turns(bends)}, ${count(steps, "step")} long.`,
  "link.noLine": (needed, most) =>
    needed
      ? `There is no line: whatever is marked × stops the rays, and the dotted way round needs ${turns(needed)} where ${most} ${most === 1 ? "is" : "are"} allowed.`
      : "There is no line: whatever is marked × stops the rays, and no number of turns would get round it.",
  "link.method": "The method",
  "link.candidates": "Candidate lines",
  "link.noCandidate": "None so far.",
  "link.candidate": (bends, steps, corners) =>
    `${count(steps, "step")}, ${bends ? `turning at ${corners.map(at).join(" ")}` : "straight"}`,
  "link.chosen": "chosen",
  "method.targets": "Mark B's four rays as target points.",
  "method.firstPass": "Cast A's rays right, down, left, up. Crossing a target gives a line.",
  "method.secondPass": "If none crosses, turn at each cell of A's rays and cast again.",
  "method.result": "Take the line with the fewest turns, then the shortest.",

  "mode.region": "Region",
  "mode.path": "Path",
  "mode.compare": "Side by side",
  "mode.partition": "Partition",
  "pick.show": "What to show",
  "pick.stack": "Stack",
  "pick.free": "Free",
  "pick.reset": "Reset",
  "pick.settings": "What to pick",
  "pick.length": "Length",
  "pick.directions": "Directions",
  "pick.directionsHint": "Directions in which a pick may step:",
  "pick.noDirection": "Switch on at least one direction.",
  "pick.tap": "Tapping a cell",
  "pick.tool.block": "Blocks it",
  "pick.tool.start": "Makes it the start ★",
  "pick.tapHint": "Tap again to take that back. With no ★, the start is chosen at random.",
  "pick.go.region": "Pick a region",
  "pick.go.path": "Pick a path",
  "pick.go.compare": "Compare the two",
  "pick.go.partition": "Split the board",
  "pick.about.region":
    "A region grows from cell to cell, and a stack remembers the way back out of dead ends. Pick one to watch.",
  "pick.about.path": "A path is one unbroken walk: each cell is a step from the one before.",
  "pick.about.compare": "A region and a path from the same start. Comparing uses up no cells.",
  "pick.about.partition":
    "A partition splits all the free cells into regions of the chosen length, with shorter ones for what is left over.",
  "pick.before": () => "The stack is empty, and nothing is picked yet.",
  "pick.start": (cell) => `Start at ${at(cell)} and push it onto the stack.`,
  "pick.push": (cell, taken, length) =>
    `Push ${at(cell)}, a random free neighbour of the top cell: ${taken} of ${length}.`,
  "pick.pop": (cell) => `${at(cell)} has no free neighbour, so pop it and go back; it stays picked.`,
  "pick.lastPop": (cell, taken, length) =>
    `Pop ${at(cell)}: the stack is empty with only ${taken} of ${length} cells, so this try has failed.`,
  "pick.restart": (cell) =>
    `Restart at ${at(cell)}, since no cell of a failed try could do better as a start.`,
  "pick.complete": (length) => `Picked ${count(length, "cell")}, now used up until you reset the board.`,
  "pick.longest": (found, length) =>
    `${length} cells do not fit; ${found} is the most there is, and those are used up.`,
  "pick.outOfTime": (found, length) =>
    `Time ran out with ${found} of ${length} cells, and those are used up.`,
  "pick.none": "No free cell to start from. Reset the board, or move the start.",
  "pick.jumps": (jumps) =>
    jumps
      ? `Its order jumps ${times(jumps)}, so it is not a path.`
      : "This one never jumps, so it is also a path.",
  "pick.pathBefore": "A path gives up the cells of a dead end, so only the final walk is shown.",
  "pick.walk": (cell, number) => `Cell ${number} of the path is ${at(cell)}.`,
  "pick.compareBefore": "Both begin at the same cell.",
  "pick.compareStep": (number) => `Cell ${number} is one step from the cell before.`,
  "pick.compareJump": (number) =>
    `The region hit a dead end, so its cell ${number} jumps back to an earlier branch.`,
  "pick.compared": (region, jumps, path) =>
    `The region has ${count(region, "cell")} and ${jumps ? `jumps ${times(jumps)} (dashed) because it keeps its dead ends` : "happens not to jump"}; the path walks ${count(path, "cell")} without a break.`,
  "pick.piece": (shown, pieces) => `${shown} of ${count(pieces, "piece")}.`,
  "pick.found": (_shown, pieces) =>
    `${count(pieces, "piece")} in all, and every free cell is in exactly one.`,
  "pick.impossible": (_shown, _pieces, length) =>
    `The free cells cannot be split into regions of ${length}. Try another length, or block other cells.`,
  "pick.unknown": () => "No partition was found in time, though there may be one.",

  "solve.legalMoves": "Legal moves from here",
  "solve.tryOne": "Choose one to play it yourself, or tap its two tiles.",
  "solve.noMove": "There is none.",
  "solve.restart": "Back to the solver's moves",
  "solve.move": (label, [a, b]) => `${label} ${at(a)}–${at(b)}`,
  "solve.winnable": (move, left) =>
    `The board can be cleared from here in ${count(left, "move")}, beginning with ${move}.`,
  "solve.next": (move, left) => `Next the solver takes ${move}; ${count(left, "move")} to go.`,
  "solve.yours": (move) => `Here you played ${move}.`,
  "solve.effects": (thaws, uncovers) => {
    const effects = [
      thaws && `thaws ${count(thaws, "tile")}`,
      uncovers && `uncovers ${count(uncovers, "tile")}`,
    ];
    return thaws || uncovers ? ` That ${effects.filter(Boolean).join(" and ")}.` : "";
  },
  "solve.cleared": "The board is clear.",
  "solve.unknown": "The solver ran out of time, so it cannot say whether this board can be won.",
  "solve.odd": (label) => `This board is lost: the ${label} tiles cannot all have a partner.`,
  "solve.stuck": (yours, tiles) =>
    `${yours ? "After your move the board" : "This board"} is lost: the ${tiles} tiles marked × can never go, whatever is played.`,
  "solve.stuckStacks": (yours, cells) =>
    `${yours ? "After your move the board" : "This board"} is lost: ${count(cells, "cell")} marked × can never be emptied, whatever is played.`,
  "solve.lost": (yours) =>
    `${yours ? "After your move the board" : "This board"} is lost: every order of moves ends with tiles left, though not always the same ones.`,

  "legend.target": "Target point",
  "legend.from-a": "Ray from A",
  "legend.candidate": "Candidate",
  "legend.answer": "The line",
  "legend.outside": "Outside lane",
  "legend.stacked": "On the stack",
  "legend.popped": "Popped, still picked",
  "legend.dropped": "Failed try",
  "legend.picked": "Picked",
  "legend.piece": "Piece",
  "legend.jump": "Jump",
  "legend.used": "Used up",
  "legend.wall": "Blocked",
  "legend.next": "Next move",
  "legend.solvable": "Keeps it winnable",
  "legend.unsolvable": "Loses",
  "legend.unknown": "Undecided",
};
