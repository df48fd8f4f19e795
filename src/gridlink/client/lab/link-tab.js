// The Link tab: choose A and B, and step through the ray method.

import { el, fill } from "../common/dom.js";
import { newestOnly } from "./api.js";
import { card, legend } from "./controls.js";
import { exampleChooser } from "./example-chooser.js";
import { LINK_EXAMPLES } from "./examples.js";
import { GridView } from "./grid-view.js";
import { linkFrames, STAGES } from "./link-frames.js";
import { outline, sameCell, tag } from "./marks.js";
import { mechanicsKey } from "./mechanics-key.js";
import { reporting } from "./notice.js";
import { Player } from "./player.js";
import { t } from "./texts.js";
import { drawBoard } from "./tiles.js";
import { board } from "./workpiece.js";

const LISTED_CANDIDATES = 30;

// Kept while other tabs are open.
let ends = [];

export function linkTab() {
  const view = new GridView(t("tab.board"), { onCell: choose });
  const player = new Player(showFrame, 1600);
  const questions = newestOnly();
  const method = el("ol", { class: "method" });
  const candidates = el("div", { id: "candidates" });
  const examples = exampleChooser(LINK_EXAMPLES, ({ a, b }) => {
    ends = [a, b];
  });
  const mechanics = mechanicsKey();
  let frames = [];
  let answer = null;

  function choose(cell) {
    if (!isTile(cell)) return;
    examples.refresh({ changed: true });
    if (ends.length !== 1) ends = [cell];
    else ends = sameCell(ends[0], cell) ? [] : [ends[0], cell];
    refresh();
  }

  const refresh = reporting(async () => {
    questions.cancel();
    examples.refresh();
    mechanics.show(board());
    if (!ends.every(isTile)) ends = [];
    draw({ stage: null, found: [], marks: () => [] });
    player.say(t(["link.chooseA", "link.chooseB", "working"][ends.length]));
    if (ends.length < 2) return;
    const trace = await questions.ask("/api/lab/link", { board: board(), a: ends[0], b: ends[1] });
    frames = linkFrames(trace, board().rules);
    answer = trace.line;
    player.load(frames.length);
  });

  function showFrame(index) {
    draw(frames[index], index === frames.length - 1 ? answer : null);
    return frames[index].sentence;
  }

  function draw({ stage, found, marks }, chosen) {
    const names = ends.map((cell, end) => [outline(cell, "ab"[end]), tag(cell, "AB"[end], "ab"[end])]);
    drawBoard(view, board(), [marks(), names]);
    const stageItem = (name) => el("li", { "aria-current": name === stage && "step" }, t(`method.${name}`));
    fill(method, STAGES.map(stageItem));
    fill(candidates, candidateList(found, chosen));
  }

  const key = ["target", "from-a", "candidate", "answer", "outside"].map((name) => [
    name,
    t(`legend.${name}`),
  ]);
  return {
    chooser: examples.element,
    stage: [view.element, legend(key)],
    player,
    options: [mechanics.card, card(t("link.method"), method), card(t("link.candidates"), candidates)],
    refresh,
    leave() {
      questions.cancel();
      examples.cancel();
    },
  };
}

function isTile([row, col]) {
  return board().grid[row]?.[col] > 0;
}

function candidateList(found, chosen) {
  if (!found.length) return el("p", { class: "hint" }, t("link.noCandidate"));
  const isChosen = ({ corners }) => String(corners) === String(chosen?.corners);
  const listed = found.filter((each, index) => index < LISTED_CANDIDATES || isChosen(each));
  const item = (each) =>
    el(
      "li",
      { class: isChosen(each) && "chosen" },
      t("link.candidate", each.turns, each.length, each.corners.slice(1, -1)),
      isChosen(each) && el("b", null, t("link.chosen")),
    );
  return [
    el("ol", { class: "candidates" }, listed.map(item)),
    listed.length < found.length && el("p", { class: "hint" }, t("more", found.length - listed.length)),
  ];
}
