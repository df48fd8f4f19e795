// The Pick tab: the stack search, a path, the two side by side, and a partition.

import { el, fill } from "../common/dom.js";
import { field as labelled } from "../common/fields.js";
import { newestOnly } from "./api.js";
import { button, card, choice, legend, numberInput, row, sizeFields } from "./controls.js";
import { GridView } from "./grid-view.js";
import { keyOf, sameCell } from "./marks.js";
import { reporting } from "./notice.js";
import {
  drawField,
  field,
  fieldRequest,
  reset,
  resize,
  setBlocked,
  toggleStart,
  useUp,
} from "./pick-field.js";
import { compareStory, partitionStory, pathStory, regionStory } from "./pick-frames.js";
import { Player } from "./player.js";
import { t } from "./texts.js";

const SHOWN_STACK = 40;
const COMPASS = ["↖", "↑", "↗", "←", null, "→", "↙", "↓", "↘"];
const MODES = {
  region: { story: regionStory, key: ["stacked", "popped", "dropped", "jump"] },
  path: { story: pathStory, key: ["picked"] },
  compare: { story: compareStory, key: ["picked", "jump"] },
  partition: { story: partitionStory, key: [] },
};

const chosen = { mode: "region", tool: "block" };

export function pickTab(setup) {
  const newView = (name) => new GridView(t(name), { onCell: edit, paints: true, margin: 0.55 });
  const views = [newView("tab.board"), newView("mode.path")];
  const player = new Player(showFrame, 700);
  const questions = newestOnly();
  const [boards, stack, key] = [el("div", { class: "boards" }), el("ol"), el("div")];
  const pickButton = button(null, () => pick(), { class: "primary", id: "pick" });
  let story = null;
  let replayed;
  let blocking = true;

  function edit(cell, continuing) {
    if (!continuing) blocking = !field.blocked.has(keyOf(cell));
    if (chosen.tool === "block") setBlocked(cell, blocking);
    else if (!continuing) toggleStart(cell);
    rest();
  }

  function rest() {
    questions.cancel();
    for (const view of views) drawField(view);
    drawStack(stack, []);
    player.say(t(`pick.about.${chosen.mode}`));
  }

  function arrange() {
    const captioned = (view, name) => el("figure", null, el("figcaption", null, t(name)), view.element);
    const pile = el(
      "div",
      { class: "stack", id: "stack" },
      el("h3", null, t("pick.stack")),
      el("div", { class: "well" }, stack),
    );
    if (chosen.mode === "compare")
      fill(boards, captioned(views[0], "mode.region"), captioned(views[1], "mode.path"));
    else fill(boards, views[0].element, chosen.mode === "region" && pile);
    fill(pickButton, t(`pick.go.${chosen.mode}`));
    fill(key, legend([...MODES[chosen.mode].key, "used", "wall"].map((name) => [name, t(`legend.${name}`)])));
    rest();
  }

  const pick = reporting(async () => {
    const { length, start } = field;
    const mode = MODES[chosen.mode];
    if (!field.directions.length) return player.say(t("pick.noDirection"));
    player.say(t("working"));
    const answer = await questions.ask(`/api/lab/${chosen.mode}`, { ...fieldRequest(), length, start });
    replayed = field.pickCount + 1;
    // Only an answer with a single pick uses up the board.
    if (answer.pick) useUp(answer.pick.cells);
    story = mode.story(answer, length);
    player.load(story.count, chosen.mode === "region" ? 0 : story.count - 1);
    if (chosen.mode === "region") player.toggle();
  });

  function showFrame(index) {
    const frame = story.frame(index);
    for (const [place, scene] of frame.scenes.entries()) drawField(views[place], { ...scene, replayed });
    drawStack(stack, frame.stack ?? []);
    return frame.sentence;
  }

  const then = (change, redraw) => (value) => {
    change(value);
    redraw();
  };
  const modes = Object.keys(MODES).map((mode) => [mode, t(`mode.${mode}`)]);
  const setMode = then((mode) => Object.assign(chosen, { mode }), arrange);
  const setLength = then((length) => Object.assign(field, { length }), rest);
  const length = numberInput({ value: field.length, min: 1, max: setup.max_side ** 2 }, setLength);
  const tools = ["block", "start"].map((tool) => [tool, t(`pick.tool.${tool}`)]);
  return {
    chooser: choice(t("pick.show"), modes, chosen.mode, setMode),
    stage: [
      el("div", { class: "stage-bar" }, pickButton, button(t("pick.reset"), then(reset, rest))),
      boards,
      key,
    ],
    player,
    options: [
      card(
        t("pick.settings"),
        row(labelled(t("pick.length"), length), sizeFields(field.size, setup.max_side, then(resize, rest))),
        el("p", { class: "hint" }, t("pick.directionsHint")),
        compass(rest),
      ),
      card(
        t("pick.tap"),
        choice(t("pick.tap"), tools, chosen.tool, (tool) => Object.assign(chosen, { tool })),
        el("p", { class: "hint" }, t("pick.tapHint")),
      ),
    ],
    refresh: arrange,
    leave: questions.cancel,
    hasOwnBoard: true,
  };
}

function drawStack(list, stack) {
  const entry = ({ cell, number }) => el("li", null, el("b", null, number), ` (${cell.join(", ")})`);
  fill(list, stack.slice(-SHOWN_STACK).reverse().map(entry));
}

function compass(onchange) {
  const buttons = COMPASS.map((sign, index) => {
    const offset = [Math.floor(index / 3) - 1, (index % 3) - 1];
    const isOn = () => field.directions.some((each) => sameCell(each, offset));
    function toggle(event) {
      const others = field.directions.filter((each) => !sameCell(each, offset));
      field.directions = isOn() ? others : [...others, offset];
      event.currentTarget.setAttribute("aria-pressed", isOn());
      onchange();
    }
    const attributes = { "aria-pressed": String(isOn()), "aria-label": t("compass")[index] };
    // The selector after the arrow asks phones for text, not an emoji.
    return sign ? button(`${sign}\ufe0e`, toggle, attributes) : el("span");
  });
  return el("div", { class: "compass", role: "group", "aria-label": t("pick.directions") }, buttons);
}
