// The engine refuses in English. These are the refusals that the lab's controls can lead to.

const LOSSES = { sides: "方块的两面", rules: "规则" };

const SENTENCES = [
  [/the shape has no cell to deal/, () => "至少要有两格才能发牌。请先画上方块，或去掉一些墙。"],
  [/no deal can clear this shape/, () => "按现在的规则，这个形状怎么排都消不完。请去掉一些墙，或放宽规则。"],
  [/found no way to clear this shape/, () => "限时内没有找到能消完的排法。请去掉一些墙，或放宽规则。"],
  [
    /won: (?:kind )?(.+) has an odd number of tiles, (\d+)/,
    (kind, tiles) => `${kind} 有 ${tiles} 个，是单数，怎么洗都配不完。`,
  ],
  [
    /won: (?:kind )?(.+) has (\d+) tiles? on side 0 but (\d+)/,
    (kind, front, back) => `${kind} 的 0 面有 ${front} 个，1 面有 ${back} 个，怎么洗都配不完。`,
  ],
  [
    /format would lose (.+);/,
    (lost) =>
      `这种格式存不下${
        lost
          .match(/sides|rules/g)
          ?.map((name) => LOSSES[name])
          .join("和") ?? "整个棋盘"
      }，请下载为 JSON。`,
  ],
  [/this board has no tiles to play/, () => "棋盘上还没有方块。"],
  [/there is no board in the file/, () => "里面没有棋盘。"],
  [
    /line (\d+): the board is ragged: this row has (\d+) cells?, but others have (\d+)/,
    (line, cells, others) => `第 ${line} 行有 ${cells} 格，其他行却有 ${others} 格。空格请写成“.”。`,
  ],
  [
    /ragged: row (\d+) has (\d+) cells?, but row 0 has (\d+)/,
    (row, cells, first) => `第 ${row} 行有 ${cells} 格，第 0 行却有 ${first} 格。`,
  ],
  [/line (\d+)(?:, column \d+)?: bad JSON/, (line) => `第 ${line} 行的 JSON 写得不对。`],
  [/a board is an array of rows/, () => "JSON 棋盘应是各行组成的数组，或带有 grid 的对象。"],
  [/line (\d+): a quoted cell is not closed/, (line) => `第 ${line} 行的引号没有配对。`],
  [/the file is not text/, () => "这不是文本或 xlsx 文件。文本请存为 UTF-8。"],
  [/the workbook is damaged/, () => "这个 xlsx 文件已损坏。"],
  [
    /a (\S+) board is too large to trace; the limit is (\S+)/,
    (size, limit) => `棋盘是 ${size}，实验室最多演示 ${limit}。`,
  ],
  [/a (\S+) board is past the limit/, (size) => `棋盘是 ${size}，超出了上限。`],
  [/the request is larger than the limit of (.+)/, (limit) => `文件不能超过 ${limit}。`],
  [
    /the game plays boards of up to (\d+) cells, not (\d+)/,
    (limit, cells) => `游戏最多 ${limit} 格，这个棋盘有 ${cells} 格。`,
  ],
  [/the game shows labels of up to (\d+)/, (limit) => `游戏里每个方块最多显示 ${limit} 个字。`],
  [
    /has (\S+) (?:pairs of equal tiles|matching pairs)/,
    (pairs) => `相同的方块能配出 ${pairs} 对，无法逐一检查。请多用几种方块。`,
  ],
  [/the server is busy/, () => "服务器正忙，请稍后再试。"],
];

/** A refusal that is not listed stays in English, since it still names the cause. */
export function inChinese(detail) {
  for (const [pattern, sentence] of SENTENCES) {
    const found = pattern.exec(detail);
    if (found) return sentence(...found.slice(1));
  }
  return detail;
}
