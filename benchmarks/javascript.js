// Times the exported engine, which lies beside a copy of this file. Prints seconds for each job, as JSON.

import { readFileSync } from "node:fs";
import { load } from "./gridlink.js";

const loadingBegan = performance.now();
const gl = await load();
const loading = (performance.now() - loadingBegan) / 1000;
const freshSeed = () => Math.floor(Math.random() * 2 ** 32);
const mean = (times) => times.reduce((sum, time) => sum + time) / times.length;
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
// biome-ignore format: the game's four sizes, upright and on their side
const GAME_SHAPES = [[5, 4], [4, 5], [6, 6], [6, 6], [8, 6], [6, 8], [12, 8], [8, 12]];
const kept = []; // the latest result, so that none can be optimised away

function seconds(job) {
  const start = performance.now();
  kept[0] = job();
  return (performance.now() - start) / 1000;
}

function each(calls, job) {
  const first = freshSeed();
  const allCalls = () => {
    for (let call = 0; call < calls; call++) kept[0] = job(first + call);
  };
  return seconds(allCalls) / calls;
}

function canLinkSeconds(grid) {
  const cells = grid.flatMap((kinds, row) => kinds.map((kind, col) => ({ kind, cell: [row, col] })));
  const pairs = cells.flatMap((a, index) =>
    cells.slice(index + 1).flatMap((b) => (a.kind === b.kind ? [[a.cell, b.cell]] : [])),
  );
  const board = gl.board(grid);
  return seconds(() => pairs.filter((pair) => board.canLink(pair[0], pair[1]))) / pairs.length;
}

function besidePeers(grids) {
  const boards = () => grids.map((grid) => gl.board(grid));
  const solves = boards().map((board) => seconds(() => gl.solve(board)));
  const deal = (calls, rows, cols, rules) => each(calls, (seed) => gl.deal({ rows, cols, rules, seed }));
  const region = (calls, length, side) => {
    const picker = gl.picker({ rows: side, cols: side });
    return each(calls, () => picker.release(picker.region(length)));
  };
  return {
    canLink: mean(grids.slice(0, 300).map(canLinkSeconds)),
    "moves, on a new board": mean(boards().map((board) => seconds(() => board.moves()))),
    "solve, median": median(solves),
    "solve, mean": mean(solves),
    "deal 8x18": deal(2000, 8, 18),
    "deal 16x30": deal(400, 16, 30),
    "deal 8x18, gravity down": deal(2000, 8, 18, { gravity: "down" }),
    "region 10 of 8x8": region(50_000, 10, 8),
    "region 50 of 30x30": region(20_000, 50, 30),
    "region 500 of 100x100": region(4000, 500, 100),
  };
}

function everyCall(rows, cols) {
  const [rules, limits] = [{ gravity: "down" }, { timeout: 2 }];
  const [{ board, solution }, falling] = [gl.deal({ rows, cols }), gl.deal({ rows, cols, rules })];
  const json = board.toJSON();
  const jobs = {
    board: () => gl.board(json),
    link: () => board.link(...solution[0]),
    moves: () => board.moves(),
    play: () => falling.board.play(...falling.solution[0]),
    "replay a solution": () => board.replay(solution),
    deal: () => gl.deal({ rows, cols }),
    "deal, hard": () => gl.deal({ rows, cols, difficulty: "hard", nearest: true, ...limits }),
    shuffle: () => gl.shuffle(board),
    "deal and solve": () => gl.solve(gl.deal({ rows, cols }).board, limits),
    "deal and solve, gravity down": () => gl.solve(gl.deal({ rows, cols, rules }).board, limits),
    rate: () => gl.rate(board, limits),
    "path over the whole board": () => gl.picker({ rows, cols }).path(rows * cols),
  };
  const medianSeconds = (job) => {
    const times = [];
    for (let total = 0; times.length < 3 || total < 0.3; total += times.at(-1)) times.push(seconds(job));
    return median(times);
  };
  return Object.fromEntries(Object.entries(jobs).map(([name, job]) => [name, medianSeconds(job)]));
}

/** For each gravity, the share of the game's boards that are decided after ten random moves. */
function hintsDecided(boards, count) {
  const shapes = boards === "all sizes" ? GAME_SHAPES : GAME_SHAPES.slice(-2);
  const difficulty = boards.endsWith("hard") ? "hard" : undefined;
  const isDecided = (gravity, [rows, cols]) => {
    let { board } = gl.deal({ rows, cols, rules: { gravity }, sides: true, difficulty, nearest: true });
    for (let played = 0; played < 10; played++) {
      const moves = board.moves();
      if (moves.length) board = board.play(...moves[Math.floor(Math.random() * moves.length)]);
    }
    return Number(gl.solve(board, { timeout: 1 }).status !== "unknown");
  };
  const share = (gravity) =>
    mean(Array.from({ length: count }, (_, place) => isDecided(gravity, shapes[place % shapes.length])));
  return Object.fromEntries(gl.GRAVITIES.map((gravity) => [gravity, share(gravity)]));
}

const [part, ...given] = process.argv.slice(2);
const parts = {
  load: () => ({ load: loading, "first deal": seconds(() => gl.deal({ rows: 8, cols: 18 })) }),
  calls: () => everyCall(...given.map(Number)),
  hints: () => hintsDecided(given[0], Number(given[1])),
  hard() {
    const deal = (seed) => gl.deal({ rows: 8, cols: 18, difficulty: "hard", seed: Number(given[0]) + seed });
    return { hard: median(Array.from({ length: 40 }, (_, seed) => seconds(() => deal(seed)))) };
  },
  peers() {
    const grids = JSON.parse(readFileSync(given[0]));
    besidePeers(grids); // until the engine has compiled what is hot
    return besidePeers(grids);
  },
};
console.log(JSON.stringify(parts[part]()));
