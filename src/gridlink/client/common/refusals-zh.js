// The server and the core refuse in English, with a code and values. These are the refusals that the pages can lead to.

const BAD_RECORD = "服务器无法保存其中一条记录。它仍留在这台设备上。";
const WRONG_FILE = "这不是文本或 xlsx 文件。请另存为 xlsx 或 UTF-8 的 CSV。";
const LARGE_WORKBOOK = "工作簿太大，请只保留要用的工作表。";
const LOSSES = {
  stones: "石头",
  ice: "冰",
  layers: "叠层",
  sides: "方块的两面",
  rules: "规则",
  kinds: "同名方块的区别",
  labels: "某些方块的名字",
};

const grouped = (number) => number.toLocaleString("en");
const size = (bytes) => (bytes < 2 ** 20 ? `${bytes / 2 ** 10} KiB` : `${bytes / 2 ** 20} MiB`);
const storage = (cause) => `服务器的数据文件${cause}，已有记录未受影响。`;
const largeFile = ({ limit }) => `文件不能超过 ${size(limit)}。`;
const largeBoard = ({ rows, cols }) => `棋盘是 ${rows}×${cols}，超出了上限。`;

/** By code: a sentence, or a function of the refusal's values. */
const SENTENCES = {
  // Classes
  no_such_class: "你不在这个班级里，或者班级已被删除。",
  no_such_pupil: "班级里已经没有这名学生。",
  no_such_homework: "这份作业已被撤回。",
  no_such_race: "这场比赛已被删除。",
  unknown_class_code: "没有这个班级码或链接，请问问老师。",
  too_many_tries: ({ seconds }) => `输错的次数太多。请等 ${seconds} 秒，或改用班级的链接、二维码。`,
  joining_closed: "老师已停止接收新同学。",
  own_class: "你是这个班级的老师。想以学生身份试用，请先添加一位学习者。",
  bad_name: ({ limit }) => `名称需要 1 到 ${limit} 个字符。`,
  same_pupil: "请选两名不同的学生来合并。",
  class_full: ({ limit }) => `一个班级最多 ${limit} 名学生。`,
  too_many_classes: ({ limit }) => `一位老师最多有 ${limit} 个班级，请先删除一个。`,
  too_many_joined: ({ limit }) => `最多加入 ${limit} 个班级，请先退出一个。`,
  too_much_homework: ({ limit }) => `一个班级最多保存 ${limit} 份作业和比赛，请先删除一些。`,
  class_too_large: ({ limit }) => `一个班级的词语最多 ${size(limit)}，请先删除一些作业。`,
  too_few_cards: ({ limit }) => `至少需要 ${limit} 张不同的卡片。`,
  too_many_cards: ({ limit }) => `一份作业最多 ${limit} 张卡片，请只选一部分。`,
  mixed_lessons: "“读单词”的课不能和假名的课放在一起。",
  bad_due_day: "截止日期不能早于今天。",
  race_not_started: "比赛还没有开始。",
  race_over: "比赛已经结束。",
  bad_moves: "这些步骤与比赛的棋盘不符。",
  // The server and its storage
  server_busy: "服务器正忙，请稍后再试。",
  server_stopping: "服务器正在关闭，请稍后再试。",
  unknown_host: "服务器不接受这个网址，请向管理员要正确的地址。",
  cross_site_write: "服务器不接受从别的网站发来的请求。",
  unreadable_body: "服务器没有收到完整的内容，请重试。",
  request_too_large: largeFile,
  disk_full: storage("所在的磁盘已满或出了故障"),
  database_read_only: storage("不可写入"),
  database_busy: storage("正被其他程序占用"),
  database_failed: storage("暂时无法使用"),
  damaged_database: "服务器的数据文件已损坏，没有做任何改动。",

  // The device and its storage
  storage_damaged: "这台设备上的游戏数据已损坏。",
  storage_newer: "这台设备上的数据来自更新的版本，请刷新页面。",
  no_server: "这个功能需要服务器，而这个网站没有。",
  too_large: "内容太大，服务器无法接收。",

  // Learners, links and rounds
  no_cookie: "游戏需要 Cookie。请允许 Cookie，然后刷新页面。",
  unknown_code: "这台服务器上没有这个恢复码。",
  bad_recovery_code: "恢复码不对，它应有 20 个字母或数字。",
  no_such_learner: "这位学习者已不在这台设备上。",
  learner_has_more: "刚从服务器收到这位学习者的更多记录，请先看一看再决定。",
  bad_link: "链接不完整或已损坏。",
  newer_link: "这个链接来自更新的版本，请先刷新或升级。",
  no_such_deck: "这份词表已被删除。",
  bad_deck: "这份词表无法保存，请检查名称和内容。",
  deck_too_large: ({ cards, bytes }) => `每份词表最多 ${grouped(cards)} 个词、${size(bytes)}，请拆成几份。`,
  duplicate_card: ({ word }) => `词表里已有这个词条（${word}）。`,
  last_card: "词表至少要有一个词条。不需要的话，请删除整份词表。",
  round_over: "这一局已经结束。",
  tiles_gone: "这两个方块已经消掉了。",
  no_kana_picked: "请至少选一行或一组。",
  shelf_full: ({ decks, bytes }) => `最多保存 ${decks} 份词表，共 ${size(bytes)}。请先删除一份。`,
  too_many_shared_boards: ({ limit }) => `每人最多分享 ${limit} 个棋盘。`,

  // Syncing
  bad_record: BAD_RECORD,
  record_too_large: BAD_RECORD,
  too_many_record_values: BAD_RECORD,
  too_many_records: "一次上传的记录太多，请刷新页面再试。",
  too_many_deck_records: "服务器上的词表记录已达上限。",
  progress_full: ({ limit }) => `每人在服务器上最多保存 ${size(limit)}。`,
  server_full: "服务器已没有空间，请告诉管理员。",
  upload_too_slow: "上传太慢，请换个网络再试。",

  // Progress files
  not_progress: "这不是本游戏导出的进度文件，或者文件不完整。没有导入任何内容。",
  damaged_progress: "进度文件已损坏。没有导入任何内容。",
  export_overtaken: "导出途中记录有了变化，请重新导出。",
  newer_progress: "这个文件来自更新的版本，请先升级 gridlink。",

  // Any file
  file_too_large: largeFile,
  too_many_lines: ({ limit }) => `文件最多 ${grouped(limit)} 行。`,
  line_too_long: ({ limit }) => `每行最多 ${grouped(limit)} 个字符。`,
  binary_file: WRONG_FILE,
  wrong_encoding: ({ encoding, byte }) => `文件不是 ${encoding} 编码（见第 ${byte} 个字节），请换一种编码。`,
  undetected_encoding: "认不出文件的编码，请另存为 UTF-8。",
  broken_character: "文本里有残缺的字符，请重新粘贴。",
  unclosed_quote: "引号没有闭合，或者引号后面还有内容。",
  bad_json: "JSON 写得不对。",
  nested_too_deeply: "JSON 嵌套的层数太多。",
  json_too_large: "JSON 太大，请拆成几份。",
  unknown_encoding: "不认识这种编码，请换一种。",
  no_such_sheet: "工作簿里没有这张工作表。",
  uncalculated_formula: "有公式还没算出结果。请用表格软件打开，保存后再试。",
  not_a_workbook: WRONG_FILE,
  old_workbook: "这是旧版 xls 文件，或者设了密码。请另存为不带密码的 xlsx。",
  damaged_workbook: "工作簿已损坏。",
  formula_error: "有公式的结果是错误值。",
  too_many_sheet_cells: "工作表的范围太大，请检查远处是否有多余的单元格。",
  too_many_sheets: LARGE_WORKBOOK,
  workbook_too_large: LARGE_WORKBOOK,
  too_much_repeated_text: LARGE_WORKBOOK,

  // Word lists
  no_pairs: "没有读到词对。请每行写一个词和它的意思，中间用制表符或逗号隔开。",
  no_pairs_in_columns: "没有读到词对：没有哪一行在所选的两列里都有内容。",
  bad_columns: "请为正面和背面选择不同的两列。",
  header_out_of_range: ({ rows }) => `表头必须在前 ${rows} 行之内。`,
  too_many_parts: ({ parts }) => `这一行有 ${parts} 段，其他行只有 2 段。请用制表符隔开正面和背面。`,
  face_too_long: ({ limit }) => `每个词最多 ${limit} 个字符。`,
  cell_too_long: ({ limit }) => `每个单元格最多 ${grouped(limit)} 个字符。`,
  deck_too_long: ({ limit }) => `每份词表最多 ${grouped(limit)} 对，请拆成几份。`,
  too_many_columns: ({ limit }) => `词表最多 ${limit} 列。`,
  anki_package: "Anki 牌组包已损坏。请重新导出，或改为导出纯文本格式的笔记。",
  anki_database_too_large: ({ limit }) => `Anki 牌组包里的笔记解压后超过 ${size(limit)}，请分成几份导出。`,
  too_many_anki_files: ({ limit }) =>
    `Anki 牌组包里的文件超过 ${grouped(limit)} 个，导出时请不要包含媒体文件。`,
  bad_languages: "请为单词和释义各选一种语言。",
  bad_roles: "单词、释义、读音和课次不能用同一列，请分别选择。",
  not_a_word_list: "这是程序或文档，不是单词表。请把单词另存为 CSV 或 JSON。",
  formatted_cell: ({ address }) =>
    `单元格 ${address} 的日期或数字格式无法照原样读取。请另存为 CSV，或把它改成文本。`,
  deck_json_too_large: ({ limit }) => `JSON 里的值超过 ${grouped(limit)} 个，请拆成几份。`,
  bad_anki_settings: "文件开头的 Anki 设置里有无法识别的分隔符或列。",
  bad_deck_json: 'JSON 里没有词条。请写成 [{"word": …, "meaning": …}, …] 或 [[单词, 释义], …]。',

  // Board files
  no_board: "里面没有棋盘。",
  shape_not_board: "这是形状，不是棋盘：它只有 heights，没有 grid。请先按这个形状发牌。",
  no_grid: "JSON 棋盘应是各行组成的数组，或带有 grid 的对象。",
  several_grids: ({ first, second }) => `${first} 和 ${second} 都可能是棋盘，请把棋盘命名为 grid。`,
  ragged_table: ({ cells, expected }) => `这一行有 ${cells} 格，其他行却有 ${expected} 格。空格请写成“.”。`,
  ragged_rows: ({ row, cells, expected }) => `棋盘的第 ${row} 行有 ${cells} 格，第 0 行却有 ${expected} 格。`,
  label_too_long: ({ limit }) => `每个方块最多 ${limit} 个字。`,
  format_would_lose: ({ lost }) =>
    `这种格式存不下${lost.map((name) => LOSSES[name]).join("和")}，请下载为 JSON。`,

  // Boards
  odd_shape: ({ cells }) => `这个形状有 ${cells} 个方块，而方块要成对。请加一个或去掉一个。`,
  odd_with_stones: ({ stones, tiles }) => `放 ${stones} 块石头后剩 ${tiles} 个方块，而方块要成对。`,
  too_many_stones: ({ room }) => `石头太多了：只有 ${room} 格是没有冰的单层方块。`,
  too_much_ice: ({ room }) => `冰太多了：最多冻 ${room} 个，否则第一步就走不了。`,
  ice_without_tile: ({ cell }) => `(${cell.join(", ")}) 有冰，却没有方块。`,
  floating_tile: ({ cell }) => `(${cell.join(", ")}) 的下层有方块，上面却是空的。`,
  too_many_layers: ({ limit }) => `最多只能有 ${limit} 层。`,
  empty_shape: "至少要有两格才能发牌。请先画上方块，或去掉一些墙。",
  unclearable_shape: "按现在的规则，这个形状怎么排都消不完。请去掉一些墙，或放宽规则。",
  undecided_shape: "限时内没有找到能消完的排法。请去掉一些墙，或放宽规则。",
  odd_count: ({ label, count }) => `${label} 有 ${count} 个，是单数，怎么洗都配不完。`,
  odd_filler: ({ label, count }) => `${label} 有 ${count} 个，是单数。它是不是表示空格？空格请写成“.”。`,
  uneven_sides: ({ label, side_0, side_1 }) =>
    `${label} 的 0 面有 ${side_0} 个，1 面有 ${side_1} 个，怎么洗都配不完。`,
  no_tiles: "棋盘上还没有方块。",
  board_too_large: largeBoard,
  too_large_to_search: largeBoard,
  too_many_cells: largeBoard,
  too_large_to_trace: ({ rows, cols, limit }) => `棋盘是 ${rows}×${cols}，实验室最多演示 ${limit}×${limit}。`,
  too_large_to_play: ({ cells, limit }) => `游戏最多 ${limit} 格，这个棋盘有 ${cells} 格。`,
  too_many_pairs: ({ pairs }) => `相同的方块能配出 ${grouped(pairs)} 对，无法逐一检查。请多用几种方块。`,
};

/** A refusal's body as a Chinese sentence, or undefined if its code is not listed. */
export function inChinese({ code, values = {} }) {
  const entry = SENTENCES[code];
  const sentence = typeof entry === "function" ? entry(values) : entry;
  return sentence && place(values) + sentence;
}

function place({ sheet, line }) {
  if (!line) return "";
  return `${sheet ? `工作表“${sheet}”` : ""}第 ${line} 行：`;
}
