// The server refuses in English. These are the refusals that a learner or teacher meets, in Chinese.

import { reworded } from "../../common/wording.js";

const STORAGE = (cause) => `服务器的数据文件${cause}，已有记录未受影响。`;

const SENTENCES = [
  // Storage
  [/data folder: the disk is full/, STORAGE("所在的磁盘已满或出了故障")],
  [/data folder: it (?:is read-only|cannot be opened)/, STORAGE("不可写入")],
  [/data folder: another program/, STORAGE("正被其他程序占用")],
  [/data folder: it is damaged/, "服务器的数据文件已损坏，没有做任何改动。"],
  [/data folder: /, STORAGE("暂时无法使用")],

  // Learners, links and rounds
  [/needs its cookie/, "游戏需要 Cookie。请允许 Cookie，然后刷新页面。"],
  [/has that recovery code|^code: /, "这台服务器上没有这个恢复码。"],
  [/is shared by this link|^(?:board|token): String/, "这个链接已失效。"],
  [/you have no such deck/, "这份词表已被删除。"],
  [/no longer in play/, "这一局已经结束。"],
  [/keeps up to (\d+) decks and (\d+) MiB/, "最多保存 $1 份词表，共 $2 MB。请先删除一份。"],
  [/shares up to (\d+) boards/, "每人最多分享 $1 个棋盘。"],

  // Progress files
  [/not a gridlink progress file/, "这不是本游戏导出的进度文件，或者文件不完整。没有导入任何内容。"],
  [/progress file is damaged/, "进度文件已损坏。没有导入任何内容。"],
  [/newer gridlink wrote this file/, "这个文件来自更新的版本，请先升级 gridlink。"],
  [/(?:larger than the limit of|holds up to) (\d+) Mi?B/, "文件太大，上限是 $1 MB。"],

  // Word lists
  [/no pairs: put a word/, "没有读到词对。请每行写一个词和它的意思，中间用制表符或逗号隔开。"],
  [/no pairs: no row/, "没有读到词对：没有哪一行在所选的两列里都有内容。"],
  [/choose two different columns/, "请为正面和背面选择不同的两列。"],
  [/header must be within the first (\d+)/, "表头必须在前 $1 行之内。"],
  [/has (\d+) parts where/, "这一行有 $1 段，其他行只有 2 段。请用制表符隔开正面和背面。"],
  [/a quoted cell is not closed/, "引号没有闭合，或者引号后面还有内容。"],
  [/a word's limit is (\d+)/, "每个词最多 $1 个字符。"],
  [/a cell's limit is ([\d,]+)/, "每个单元格最多 $1 个字符。"],
  [/limit is ([\d,]+) pairs/, "每份词表最多 $1 对，请拆成几份。"],
  [/limit is ([\d,]+) columns/, "词表最多 $1 列。"],
  [/limit of ([\d,]+) lines/, "文件最多 $1 行。"],
  [/line longer than the limit of ([\d,]+)/, "每行最多 $1 个字符。"],
  [/is an Anki package/, "这是 Anki 牌组包。请在 Anki 里改为导出纯文本格式的笔记。"],
  [/the Anki settings/, "文件开头的 Anki 设置里有无法识别的分隔符或列。"],
  [/half of a character/, "文本里有残缺的字符，请重新粘贴。"],
  [/is not (\S+) text: see byte (\d+)/, "文件不是 $1 编码（见第 $2 个字节），请换一种编码。"],
  [/not text in a known encoding/, "认不出文件的编码。请选择编码，或另存为 UTF-8。"],
  [/not text or an xlsx|not an xlsx workbook/, "这不是文本或 xlsx 文件。请另存为 xlsx 或 UTF-8 的 CSV。"],
  [/old xls format/, "这是旧版 xls 文件，或者设了密码。请另存为不带密码的 xlsx。"],
  [/workbook is damaged/, "工作簿已损坏。"],
  [/a formula gives an error/, "有公式的结果是错误值。"],
  [/workbook spans more/, "工作表的范围太大，请检查远处是否有多余的单元格。"],
  [/workbook (?:has more|unpacks|repeats)/, "工作簿太大，请只保留单词表。"],
  [/bad JSON|a deck in JSON/, "JSON 词表应写成 [[正面, 背面], …]，且全部是文本。"],
];

/** A refusal that is not listed keeps its English, which still names the cause. */
export function refusalInChinese(detail) {
  const sentence = reworded(detail, SENTENCES);
  return sentence ? placeIn(detail) + sentence : `操作没有成功（${detail}）。`;
}

function placeIn(detail) {
  const [, sheet, row] = detail.match(/(?:^|: )(?:sheet ['"](.*)['"], row|line) (\d+)/) ?? [];
  if (!row) return "";
  return `${sheet ? `工作表“${sheet}”` : ""}第 ${row} 行：`;
}
