// Turns the engine's trace of a link into frames: a sentence, a stage of the method, and marks on the board.

import { dot, line, polyline, tag, towards } from "./marks.js";
import { t } from "./texts.js";

export const STAGES = ["targets", "firstPass", "secondPass", "result"];

/** Each frame has `sentence`, `stage`, `found` (the candidates so far) and `marks()`. */
export function linkFrames(trace, rules) {
  const still = (sentence) => ({ sentence, stage: null, found: [], marks: () => [] });
  if (!trace.targets.length) return [still(t(`link.${trace.refusal}`))];

  const targetCount = trace.targets.reduce((sum, ray) => sum + ray.cells.length, 0);
  const frames = [still(t("link.question", rules.max_turns))];
  const add = (stage, sentence, done, more = () => []) => {
    const found = trace.sweeps.slice(0, done).flatMap((sweep) => sweep.candidates.filter(isAllowed));
    const marks = () => [
      groundwork(trace, done, stage),
      found.map((each) => line(each.corners, "candidate")),
      more(),
    ];
    frames.push({ sentence, stage, found, marks });
  };

  add("targets", t("link.targets", targetCount), 0);
  trace.sweeps.forEach((sweep, index) => {
    const stage = sweep.pass_number === 1 ? "firstPass" : "secondPass";
    if (index && sweep.pass_number > trace.sweeps[index - 1].pass_number) {
      const origins = trace.sweeps.filter((each) => each.pass_number === sweep.pass_number).map(originOf);
      const marks = () => origins.map((cell) => dot(cell, "origin", 6));
      add(stage, t("link.nextPass", sweep.pass_number), index, marks);
    }
    add(stage, sweepSentence(sweep), index + 1, () => sweepMarks(sweep));
  });

  const done = trace.sweeps.length;
  const { found } = frames[frames.length - 1];
  if (trace.line) {
    if (found.length > 1) add("result", comparison(found, trace.line), done);
    const sentence = t("link.answer", trace.line.turns, trace.line.cells.length - 1);
    add("result", sentence, done, () => line(trace.line.corners, "answer"));
  } else {
    const marks = () => [
      trace.detour && line(trace.detour.corners, "detour"),
      trace.blockers.map((cell) => tag(cell, "×", "bad")),
    ];
    add("result", t("link.noLine", trace.detour?.turns, rules.max_turns), done, marks);
  }
  return frames;
}

const isAllowed = (candidate) => candidate.allowed;

/** Names the rule that decides among these candidates, in the order in which the engine applies them. */
function comparison(found, { turns, corners, cells }) {
  const straightest = found.filter((each) => each.turns === turns);
  if (straightest.length === 1) return t("link.fewestTurns", found.length);
  const shortest = straightest.filter((each) => each.length === cells.length - 1);
  if (shortest.length === 1) return t("link.shortest", found.length);
  const firstStep = ([from, to]) => String(to.map((place, axis) => Math.sign(place - from[axis])));
  const sameWay = shortest.filter((each) => firstStep(each.corners) === firstStep(corners));
  if (sameWay.length === 1) return t("link.firstWay", found.length, shortest.length);
  return t("link.earliestTurn", found.length, shortest.length, sameWay.length < shortest.length);
}

function originOf({ route }) {
  return route[route.length - 1];
}

function sweepSentence(sweep) {
  const [candidate] = sweep.candidates;
  const [ray] = sweep.rays;
  const crossing = candidate?.corners[candidate.corners.length - 2];
  if (sweep.pass_number > 1) {
    const directions = sweep.rays.map((each) => t(each.direction));
    return t(candidate ? "link.turnHits" : "link.turnMisses", originOf(sweep), directions, crossing);
  }
  const direction = t(ray.direction);
  if (!candidate) return t(ray.cells.length ? "link.misses" : "link.blocked", direction, ray.cells.length);
  if (candidate.turns === 0) return t("link.straight", direction);
  return t(candidate.allowed ? "link.crosses" : "link.tooBent", direction, crossing);
}

/** B's targets, and the rays that A has cast so far. */
function groundwork(trace, done, stage) {
  const past = trace.sweeps.slice(0, done);
  return [
    trace.targets.map((ray) => rayMark(ray, "from-b", stage === "targets")),
    past.map((sweep) => sweep.rays.map((ray) => rayMark(ray, sweep.pass_number > 1 ? "past" : "from-a"))),
    trace.targets.flatMap((ray) => ray.cells).map((cell) => dot(cell, "target")),
  ];
}

function sweepMarks({ route, rays, candidates }) {
  return [
    route.length > 1 && polyline([towards(route[0], route[1], 0.4), ...route.slice(1)], "ray from-a now"),
    rays.map((ray) => rayMark(ray, "from-a now", true)),
    route.length > 1 && dot(originOf({ route }), "origin", 6),
    candidates
      .filter(isAllowed)
      .map(({ corners }) => corners.length > 2 && dot(corners[corners.length - 2], "crossing", 10)),
  ];
}

function rayMark({ start, cells, stop }, className, showsStop = false) {
  const last = cells[cells.length - 1];
  const end = showsStop && stop ? towards(stop, start, 0.5) : last;
  if (!end) return null;
  const from = className === "past" ? start : towards(start, end, 0.4);
  return [polyline([from, end], `ray ${className}`), showsStop && stop && dot(end, "stop", 3.5)];
}
