// The engine refuses in English. These are the refusals that the lab's controls can lead to.

import { reworded } from "../common/wording.js";

const LOSSES = { sides: "方块的两面", rules: "规则" };

function wouldLose(lost) {
  const names = lost.match(/sides|rules/g)?.map((name) => LOSSES[name]) ?? ["整个棋盘"];
  return `这种格式存不下${names.join("和")}，请下载为 JSON。`;
}

const SENTENCES = [
  [/the shape has no cell to deal/, "至少要有两格才能发牌。请先画上方块，或去掉一些墙。"],
  [/no deal can clear this shape/, "按现在的规则，这个形状怎么排都消不完。请去掉一些墙，或放宽规则。"],
  [/found no way to clear this shape/, "限时内没有找到能消完的排法。请去掉一些墙，或放宽规则。"],
  [/won: (?:kind )?(.+) has an odd number of tiles, (\d+)/, "$1 有 $2 个，是单数，怎么洗都配不完。"],
  [
    /won: (?:kind )?(.+) has (\d+) tiles? on side 0 but (\d+)/,
    "$1 的 0 面有 $2 个，1 面有 $3 个，怎么洗都配不完。",
  ],
  [/format would lose (.+);/, wouldLose],
  [/this board has no tiles to play/, "棋盘上还没有方块。"],
  [/there is no board in the file/, "里面没有棋盘。"],
  [
    /line (\d+): the board is ragged: this row has (\d+) cells?, but others have (\d+)/,
    "第 $1 行有 $2 格，其他行却有 $3 格。空格请写成“.”。",
  ],
  [/ragged: row (\d+) has (\d+) cells?, but row 0 has (\d+)/, "第 $1 行有 $2 格，第 0 行却有 $3 格。"],
  [/line (\d+)(?:, column \d+)?: bad JSON/, "第 $1 行的 JSON 写得不对。"],
  [/a board is an array of rows/, "JSON 棋盘应是各行组成的数组，或带有 grid 的对象。"],
  [/line (\d+): a quoted cell is not closed/, "第 $1 行的引号没有配对。"],
  [/the file is not text/, "这不是文本或 xlsx 文件。文本请存为 UTF-8。"],
  [/the workbook is damaged/, "这个 xlsx 文件已损坏。"],
  [/a (\S+) board is too large to trace; the limit is (\S+)/, "棋盘是 $1，实验室最多演示 $2。"],
  [/a (\S+) board is past the limit/, "棋盘是 $1，超出了上限。"],
  [/the request is larger than the limit of (.+)/, "文件不能超过 $1。"],
  [/the game plays boards of up to (\d+) cells, not (\d+)/, "游戏最多 $1 格，这个棋盘有 $2 格。"],
  [/the game shows labels of up to (\d+)/, "游戏里每个方块最多显示 $1 个字。"],
  [
    /has (\S+) (?:pairs of equal tiles|matching pairs)/,
    "相同的方块能配出 $1 对，无法逐一检查。请多用几种方块。",
  ],
  [/the server is busy/, "服务器正忙，请稍后再试。"],
];

/** A refusal that is not listed stays in English, since it still names the cause. */
export function inChinese(detail) {
  return reworded(detail, SENTENCES) ?? detail;
}
