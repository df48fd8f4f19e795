// Good calls with one part of their arguments replaced by something odd.

const circle = () => {
  const object = { grid: [[1, 1]] };
  object.board = object;
  return object;
};
const sparse = () => new Array(2 ** 32 - 1);
// biome-ignore format: a list by kind
const ODD = [
  ...[undefined, null, true, NaN, Infinity, -0, -1, 3, 0.5, 2 ** 31, 2 ** 32 + 2, 1e300, 2n].map((value) => () => value),
  ...["", "2", "constructor", "__proto__", "\ud800", Symbol(), Math.max].map((value) => () => value),
  () => [], () => [[]], () => [[1, 1], [1]], () => new Array(2), sparse, () => [sparse()], circle,
  () => Object.create(null), () => ({ length: 2 }), () => ({ toJSON: 1 }), () => ({ [Symbol.iterator]: 1 }),
  () => new Map([[1, "a"]]), () => new Float64Array([NaN, 1]), () => new DataView(new ArrayBuffer(2)),
];

// biome-ignore format: a call on each line
export const goodCalls = (gl) => {
  const limits = () => ({ timeout: null, maxSteps: 20_000 });
  const board = gl.board([[1, 2, 2, 1]]);
  const picker = gl.picker({ rows: 4, cols: 4, seed: 1 });
  const pick = () => ({ directions: [[0, 1], "up"], start: [[3, 0], [2, 1]], shorter: true, ...limits() });
  return [
    [gl, "board", { grid: [[1, "a"]], sides: [[0, 1]], ice: [[1, 0]], under: [[[2, 2]]], under_sides: [[[0, 1]]] }],
    [gl, "board", { board: { grid: [[1, 1]], labels: { 1: "a" } } }, { maxTurns: 1, gravity: ["up", "left"] }],
    [gl, "board", { tiles: ["ab", "ba"] }],
    [gl, "deal", { rows: 2, cols: 4, kinds: 2, ice: 1, stones: 2, choices: [1, 5], nearest: true, seed: 1, ...limits() }],
    [gl, "deal", { shape: [[2, 1, 1]], copies: [2, 2], ice: [[0, 0, 1]], difficulty: "easy", seed: 1, ...limits() }],
    [gl, "solve", board, limits()],
    [gl, "rate", board, { playouts: 5, seed: 1, ...limits() }],
    [gl, "trail", ["ab", ["c", "d"]], { shape: [[1, 1], [1, 1]], directions: "all", seed: 1, ...limits() }],
    [gl, "picker", { rows: 1, cols: 2, blocked: [[0, 1]], seed: 1 }],
    [board, "play", [0, 1], [0, 2]],
    [board, "replay", [[[0, 1], [0, 2]]]],
    [picker, "region", 3, pick()],
    [picker, "path", 3, pick()],
    [picker, "release", picker.region(2)],
  ];
};

function* places(value, path = []) {
  if (path.length) yield path;
  if (Array.isArray(value) || value?.constructor === Object) {
    for (const key of Object.keys(value)) yield* places(value[key], [...path, key]);
  }
}

/** Each part of each call with each odd value: a description, and a function that makes the call. */
export function* oddCalls(gl) {
  for (const [index, [, name, ...good]] of goodCalls(gl).entries()) {
    for (const path of places(good)) {
      for (const [number, odd] of ODD.entries()) {
        const [owner, , ...args] = goodCalls(gl)[index];
        path.slice(0, -1).reduce((part, key) => part[key], args)[path.at(-1)] = odd();
        yield [`${name} with odd value ${number} at ${path}`, () => owner[name](...args)];
      }
    }
  }
}
