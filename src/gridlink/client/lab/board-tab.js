// The Board tab: the level editor.

import { el, fill } from "../common/dom.js";
import { field, select } from "../common/fields.js";
import { assess, badge } from "./badge.js";
import { openCard, takeAwayCard } from "./board-files.js";
import { brushes, painter } from "./brushes.js";
import { button, card, checkbox, keepingFocus, row, sizeFields } from "./controls.js";
import { dealCard } from "./deal-card.js";
import { cleared, resized, withRule, withSides } from "./edits.js";
import { GridView } from "./grid-view.js";
import { mechanicsKey } from "./mechanics-key.js";
import { t } from "./texts.js";
import { drawBoard } from "./tiles.js";
import { board, canRedo, canUndo, gravitiesOf, redo, setBoard, sizeOf, undo } from "./workpiece.js";

export function boardTab(setup) {
  const view = new GridView(t("tab.board"), { onCell: painter(setup), paints: true });
  const palette = el("div", { class: "palette" });
  const settings = el("div", { class: "cards" });
  const dealer = dealCard(setup);
  const [undoButton, redoButton] = [button(t("undo"), undo), button(t("redo"), redo)];
  const shared = el("div");
  const mechanics = mechanicsKey();
  let inSettings = null;

  // Redrawing the settings for a change made in them would pull a control from under the visitor.
  function change(next) {
    inSettings = next;
    setBoard(next);
  }

  function refresh() {
    drawBoard(view, board());
    undoButton.setAttribute("aria-disabled", !canUndo());
    redoButton.setAttribute("aria-disabled", !canRedo());
    keepingFocus(palette, () => fill(palette, brushes()));
    if (board() !== inSettings) fill(settings, sizeCard(setup, change), rulesCard(setup, change));
    inSettings = board();
    assess(board());
    mechanics.show(board());
    dealer.cancel();
    fill(shared);
  }

  const history = el("div", { class: "chips" }, undoButton, redoButton);
  return {
    stage: [badge, view.element, mechanics.pulls, dealer.note, palette, history],
    options: [dealer.element, mechanics.card, settings, takeAwayCard(setup, shared), openCard()],
    refresh,
    leave: dealer.cancel,
  };
}

function sizeCard({ max_side: maxSide }, change) {
  const fields = sizeFields(sizeOf(board()), maxSide, (side) =>
    change(resized(board(), { ...sizeOf(board()), ...side })),
  );
  const clear = button(t("board.clear"), () => change(cleared(board())));
  return card(t("board.size"), row(fields, clear));
}

function rulesCard(setup, change) {
  const { rules, sides } = board();
  const setter = (name) => (value) => change(withRule(board(), { [name]: value }));
  const turns = [...new Set([0, 1, 2, 3, 4, rules.max_turns, null])].map((n) => [
    n,
    n ?? t("board.unlimited"),
  ]);
  return card(
    t("board.rules"),
    field(t("board.turns"), select(turns, rules.max_turns, setter("max_turns"))),
    gravityFields(setup, setter("gravity")),
    checkbox(t("board.outside"), rules.outside, setter("outside")),
    checkbox(t("board.useSides"), Boolean(sides), (wanted) => change(withSides(board(), wanted))),
  );
}

/** One menu, or one for each of the gravities that take turns. */
function gravityFields({ gravities, max_gravities: most }, onchange) {
  const [element, names] = [el("div", { class: "gravities" }), gravitiesOf(board())];
  const options = gravities.map((name) => [name, t("gravities")[name]]);
  const changed = () => onchange(names.length > 1 ? [...names] : names[0]);
  const menu = (name, index) =>
    field(
      names.length > 1 ? t("board.gravityAfter", index + 1) : t("board.gravity"),
      select(options, name, (chosen) => {
        names[index] = chosen;
        changed();
      }),
    );
  const resizing = (edit) => () => {
    edit();
    changed();
    draw();
    element.querySelector(".field:last-of-type select").focus();
  };
  const add = resizing(() => names.push(names[names.length - 1] === "down" ? "left" : "down"));
  const remove = resizing(() => names.pop());
  function draw() {
    const buttons = [
      names.length < most && button(t("board.addGravity"), add),
      names.length > 1 && button(t("board.removeGravity"), remove),
    ];
    return fill(element, names.map(menu), row(buttons));
  }
  return draw();
}
