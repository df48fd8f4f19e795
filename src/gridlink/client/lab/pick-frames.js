// Turns what the picker did into frames. Each story has a `count` and `frame(index)`, which gives a
// sentence and one scene for each board. A scene is { looks, marks }, as `drawField` takes them.

import { arrow, keyOf, leap, outline } from "./marks.js";
import { t } from "./texts.js";
import { hueOf } from "./tiles.js";

/** Frame 0 is before the first event, and the last frame is the result. */
export function regionStory({ events, pick, jumps }, length) {
  function frame(index) {
    if (index > events.length) {
      const sentence = `${outcome(pick, length)} ${pick.cells.length > 1 ? t("pick.jumps", jumps.length) : ""}`;
      return {
        sentence,
        scenes: [walk(pick.cells, jumps)],
        stack: pick.complete ? replay(events).stack : [],
      };
    }
    const { stack, taken, dropped, edges } = replay(events.slice(0, index));
    const looks = new Map([
      ...dropped.map((cell) => [keyOf(cell), plain("dropped")]),
      ...numbered(taken, "popped"),
    ]);
    for (const { cell, number } of stack) looks.set(keyOf(cell), look("stacked", number));
    const top = stack[stack.length - 1]?.cell;
    const marks = [edges.map(([from, to]) => arrow(from, to, "step")), top && outline(top, "a")];
    const event = events[index - 1];
    const kind = event?.kind === "pop" && !top ? "lastPop" : (event?.kind ?? "before");
    return {
      sentence: t(`pick.${kind}`, event?.cell, taken.length, length),
      scenes: [{ looks, marks }],
      stack,
    };
  }
  return { count: events.length + 2, frame };
}

export function pathStory({ pick }, length) {
  const { cells } = pick;
  function frame(index) {
    const isLast = index === cells.length;
    const sentence = isLast
      ? outcome(pick, length)
      : t(index ? "pick.walk" : "pick.pathBefore", cells[index - 1], index);
    return { sentence, scenes: [walk(cells.slice(0, index), [])] };
  }
  return { count: cells.length + 1, frame };
}

export function compareStory({ region, path, jumps }) {
  const last = Math.max(region.cells.length, path.cells.length);
  function sentenceAt(index) {
    if (!last) return t("pick.none");
    if (index === last) return t("pick.compared", region.cells.length, jumps.length, path.cells.length);
    if (!index) return t("pick.compareBefore");
    return t(jumps.includes(index - 1) ? "pick.compareJump" : "pick.compareStep", index);
  }
  const scenesAt = (index) => [
    walk(region.cells.slice(0, index), jumps),
    walk(path.cells.slice(0, index), []),
  ];
  return { count: last + 1, frame: (index) => ({ sentence: sentenceAt(index), scenes: scenesAt(index) }) };
}

export function partitionStory({ status, picks }, length) {
  function frame(index) {
    const pieces = picks.slice(0, index).map((pick) => pick.cells);
    const pieceLook = (piece) => ({ ...look("piece", piece + 1), hue: hueOf(piece) });
    const looks = new Map(
      pieces.flatMap((cells, piece) => cells.map((cell) => [keyOf(cell), pieceLook(piece)])),
    );
    const key = index === picks.length ? `pick.${status}` : "pick.piece";
    return { sentence: t(key, index, picks.length, length), scenes: [{ looks }] };
  }
  return { count: picks.length + 1, frame };
}

function outcome({ cells, complete, proven }, length) {
  if (complete) return t("pick.complete", length);
  if (!cells.length) return t("pick.none");
  return t(proven ? "pick.longest" : "pick.outOfTime", cells.length, length);
}

/** The stack, the cells of this try, and those of failed tries, after these events. */
function replay(events) {
  const state = { stack: [], taken: [], dropped: [], edges: [] };
  const { stack, taken, dropped, edges } = state;
  for (const { kind, cell } of events) {
    if (kind === "restart") dropped.push(...taken.splice(0));
    if (kind === "restart") edges.length = 0;
    if (kind === "push") edges.push([stack[stack.length - 1].cell, cell]);
    if (kind === "pop") stack.pop();
    else stack.push({ cell, number: taken.push(cell) });
  }
  return state;
}

/** Cells in the order picked. `jumps` lists the places in it that are not one step from the cell before. */
function walk(cells, jumps) {
  const stepTo = (cell, before) =>
    jumps.includes(before + 1) ? leap(cells[before], cell, "jump") : arrow(cells[before], cell, "step");
  return { looks: new Map(numbered(cells, "picked")), marks: cells.slice(1).map(stepTo) };
}

function numbered(cells, state) {
  return cells.map((cell, index) => [keyOf(cell), look(state, index + 1)]);
}

function look(state, number) {
  return { className: `tile ${state}`, text: String(number), name: `${number}, ${t(`legend.${state}`)}` };
}

function plain(state) {
  return { className: state, name: t(`legend.${state}`) };
}
