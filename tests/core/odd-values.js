// Spoils good JSON in seeded ways, for fuzzing. tests/odd_values.py does the same for the server.

import { oneOf } from "./players.js";

export const nested = (depth) => `${"[".repeat(depth)}${"]".repeat(depth)}`;
const ODD_JSON = [
  ...[null, true, false, 0, -1, 1, 2, 0.5, 2 ** 31, 2 ** 53, 1e308, [], {}, [[]], [null], [0, 0], ["", ""]],
  ...["", " ", "\0", "\ud800", "🐈", "1", "x".repeat(65), "x".repeat(3000), "__proto__", "constructor"],
  ...["deck:x", "2027-02-30", "9999-12-31", { length: 2 }, { length: 2 ** 32 }, { toString: 1 }],
]
  .map((value) => JSON.stringify(value))
  .concat("1e999", '{"__proto__":true}', nested(250));
const MARK = "\0odd";

/** Each [container, key] in it. Of a list, only the ends. */
function* places(value) {
  if (!value || typeof value !== "object") return;
  const keys = Object.keys(value);
  for (const key of Array.isArray(value) && keys.length > 2 ? [keys[0], keys.at(-1)] : keys) {
    yield [value, key];
    yield* places(value[key]);
  }
}

/** The JSON of `value` with a part replaced, dropped or doubled, and a note of which. */
export function spoilt(value, random, more = []) {
  const root = [JSON.parse(JSON.stringify(value))];
  const [holder, key] = oneOf([...places(root)], random);
  const [how, odd] = [holder === root ? 1 : random(), oneOf([...ODD_JSON, ...more], random)];
  if (how > 0.2) holder[key] = MARK;
  else if (!Array.isArray(holder)) delete holder[key];
  else holder.splice(key, 1, ...(how > 0.1 ? [] : [holder[key], holder[key]]));
  const text = JSON.stringify(root[0]).replace(JSON.stringify(MARK), () => odd);
  return [
    text,
    `${key} of ${Object.keys(holder).slice(0, 4)}: ${how > 0.2 ? odd.slice(0, 30) : "dropped or doubled"}`,
  ];
}
