// The Solve tab: play a solution either way, see which moves keep the board winnable, and try any of them.

import { el, fill } from "../common/dom.js";
import { newestOnly, Superseded } from "./api.js";
import { assess, badge } from "./badge.js";
import { button, card, legend } from "./controls.js";
import { exampleChooser } from "./example-chooser.js";
import { SOLVE_EXAMPLES } from "./examples.js";
import { GridView } from "./grid-view.js";
import { line, outline, sameCell, tag } from "./marks.js";
import { mechanicsKey } from "./mechanics-key.js";
import { reporting } from "./notice.js";
import { Player } from "./player.js";
import { t } from "./texts.js";
import { drawBoard } from "./tiles.js";
import { board, cellOf, labelOf } from "./workpiece.js";

const SIGNS = { solvable: "✓", unsolvable: "✕", unknown: "?" };
// While the slider is moving, positions pass too quickly to be worth judging.
const PAUSE_MILLISECONDS = 120;

export function solveTab() {
  const view = new GridView(t("tab.board"), { onCell: choose });
  const player = new Player(showFrame, 1100);
  const [solving, judging] = [newestOnly(), newestOnly()];
  const list = el("div", { id: "choices", tabindex: -1 });
  const restart = el("div");
  const examples = exampleChooser(SOLVE_EXAMPLES);
  const mechanics = mechanicsKey();
  // `steps` are the visitor's own `tried` moves, and then the solver's.
  let solution = null;
  let position = null;
  let choices = [];
  let held = null;
  let timer;

  const solveAfter = reporting(async (tried) => {
    leave();
    solution = null;
    player.say(t("working"));
    assess(null);
    const answer = await solving.ask("/api/lab/solve", { board: board(), moves: tried }).catch((error) => {
      if (!(error instanceof Superseded)) assess(null, "unchecked");
      throw error;
    });
    solution = { ...answer, tried: tried.length };
    fill(restart, tried.length > 0 && button(t("solve.restart"), refresh));
    player.load(solution.steps.length + 1, tried.length);
  });

  function refresh() {
    drawBoard(view, board());
    examples.refresh();
    mechanics.show(board());
    fill(list);
    return solveAfter([]);
  }

  function leave() {
    clearTimeout(timer);
    solving.cancel();
    judging.cancel();
  }

  const movesSoFar = () => solution.steps.slice(0, player.index).map((step) => step.move);
  const tryMove = (move) => solution && solveAfter([...movesSoFar(), move]);
  const isLost = () => solution.status === "unsolvable" && player.index === solution.steps.length;

  function choose(cell) {
    if (!solution) return;
    const found = !sameCell(held, cell) && choices.find((each) => joins(each, [held, cell]));
    const { tiles, iced } = cellOf(position, ...cell);
    held = found || sameCell(held, cell) || !tiles.length || iced ? null : cell;
    if (found) tryMove(found.move);
    else draw();
  }

  function showFrame(index, previous) {
    position = positionAfter(board(), solution.steps.slice(0, index));
    choices = [];
    held = null;
    draw();
    mechanics.showPulls(position);
    assess(position, verdictAt(solution, index));
    if (index === previous + 1)
      for (const [from, to] of solution.steps[previous].shifts) view.slide(from, to);
    if (index === previous - 1) for (const [from, to] of solution.steps[index].shifts) view.slide(to, from);
    leave();
    fill(list, el("p", { class: "hint" }, t("working")));
    timer = setTimeout(() => judge().catch(giveUp), PAUSE_MILLISECONDS);
    return sentenceFor(solution, index, position);
  }

  // The solution still plays, so this is said in the list and not over the page at every step.
  function giveUp(error) {
    if (!(error instanceof Superseded)) fill(list, el("p", { class: "hint" }, error.message));
  }

  async function judge() {
    const answer = await judging.ask("/api/lab/choices", { board: position });
    // A quick search may leave undecided the very move that the known solution takes.
    const proven = solution.status === "solvable" ? solution.steps[player.index]?.move : null;
    choices = answer.choices.map((each) =>
      proven && joins(each, proven) ? { ...each, status: "solvable" } : each,
    );
    const unlisted = answer.count - choices.length;
    fill(
      list,
      el("p", { class: "hint" }, t(answer.count ? "solve.tryOne" : "solve.noMove")),
      el("div", { class: "moves" }, choices.map(moveButton)),
      unlisted > 0 && el("p", { class: "hint" }, t("more", unlisted)),
    );
    draw();
  }

  function moveButton(each) {
    const [label, show] = [labelAt(position, each.move[0]), () => draw(each)];
    const content = [
      el("i", { "aria-hidden": "true" }, SIGNS[each.status]),
      t("solve.move", label, each.move),
    ];
    const play = () => {
      list.focus({ preventScroll: true });
      tryMove(each.move);
    };
    return button(content, play, {
      class: each.status,
      "aria-label": `${t("solve.move", label, each.move)}: ${t(`legend.${each.status}`)}`,
      onpointerenter: show,
      onfocus: show,
      onpointerleave: () => draw(),
    });
  }

  function draw(pointedAt) {
    if (!solution) return;
    const next = solution.steps[player.index];
    const involves = ({ move }) => !held || move.some((cell) => sameCell(cell, held));
    const shown = pointedAt ? [pointedAt] : choices.filter(involves);
    const losingLast = [...shown].sort(
      (one, other) => (one.status > other.status) - (one.status < other.status),
    );
    drawBoard(view, position, [
      next &&
        !held &&
        !pointedAt && [line(next.corners, "next"), next.move.map((cell) => outline(cell, "next"))],
      losingLast.map(({ corners, status }) => line(corners, status)),
      pointedAt?.move.map((cell) => outline(cell, pointedAt.status)),
      held && outline(held, "a"),
      isLost() && solution.stuck.map((cell) => [outline(cell, "unsolvable"), tag(cell, "×", "bad")]),
    ]);
  }

  const key = ["next", "solvable", "unsolvable", "unknown"].map((name) => [name, t(`legend.${name}`)]);
  return {
    chooser: examples.element,
    stage: [badge, view.element, mechanics.pulls, legend(key)],
    player,
    options: [mechanics.card, card(t("solve.legalMoves"), list, restart)],
    refresh,
    leave() {
      leave();
      examples.cancel();
    },
  };
}

function joins({ move }, ends) {
  return ends.every((end) => move.some((cell) => sameCell(cell, end)));
}

function labelAt(position, [row, col]) {
  return labelOf(position, position.grid[row][col]);
}

/** What the solution proves about a position. A loss after the visitor's moves says nothing of those before. */
function verdictAt({ steps, tried, status }, index) {
  if (status === "solvable") return index < steps.length ? status : steps.length ? "cleared" : "empty";
  return index === tried ? status : undefined;
}

function sentenceFor({ steps, tried, status, stuck, odd_kind: oddKind }, index, position) {
  const next = steps[index];
  if (next) {
    const move = t("solve.move", labelAt(position, next.move[0]), next.move);
    const key = index < tried ? "solve.yours" : index === tried ? "solve.winnable" : "solve.next";
    return t(key, move, steps.length - index) + t("solve.effects", next.thaws, next.uncovers);
  }
  if (status === "solvable") return t("solve.cleared");
  if (status === "unknown") return t("solve.unknown");
  if (oddKind) return t("solve.odd", labelOf(position, oddKind));
  if (stuck.some((cell) => cellOf(position, ...cell).tiles.length > 1))
    return t("solve.stuckStacks", tried > 0, stuck.length);
  return t(stuck.length ? "solve.stuck" : "solve.lost", tried > 0, stuck.length);
}

/** Repeats the changes that the engine says each move made. */
function positionAfter(start, steps) {
  const position = JSON.parse(JSON.stringify(start));
  for (const { changes, gravity } of steps) {
    position.rules.gravity = gravity;
    for (const [name, changed] of Object.entries(changes)) {
      for (const change of changed) {
        const [col, value] = change.slice(-2);
        change.slice(0, -2).reduce((part, index) => part[index], position[name])[col] = value;
      }
    }
  }
  return position;
}
