// Made by scripts/engine from the kernels. Do not edit.

/**
 * @typedef {object} Kernels
 * @property {(memory: number, memoryLength: number, setup: number, setupLength: number, codes: number, codesLength: number) => number} prepare
 * @property {(memory: number, memoryLength: number, rowA: number, colA: number, rowB: number, colB: number) => number} canLink
 * @property {(memory: number, memoryLength: number, rowA: number, colA: number, rowB: number, colB: number, corners: number, cornersLength: number) => number} findLine
 * @property {(memory: number, memoryLength: number, firstCell: number, found: number, foundLength: number) => number} listMoves
 * @property {(memory: number, memoryLength: number, rowA: number, colA: number, rowB: number, colB: number) => number} playCells
 * @property {(memory: number, memoryLength: number, codes: number, codesLength: number) => number} copyCodes
 * @property {(memoryBefore: number, memoryBeforeLength: number, memoryAfter: number, memoryAfterLength: number, found: number, foundLength: number) => number} listShifts
 * @property {(memory: number, memoryLength: number, setup: number, setupLength: number, codes: number, codesLength: number) => number} startSolve
 * @property {(memory: number, memoryLength: number, setup: number, setupLength: number, shape: number, shapeLength: number, copies: number, kinds: number, counts: number, countsLength: number, ice: number, stones: number) => number} startDeal
 * @property {(memory: number, memoryLength: number, setup: number, setupLength: number, shape: number, shapeLength: number, copies: number, kinds: number, counts: number, countsLength: number, ice: number, stones: number, low: number, high: number, fewest: number, most: number) => number} startClimb
 * @property {(memory: number, memoryLength: number, setup: number, setupLength: number, codes: number, codesLength: number, games: number, openings: number) => number} startRate
 * @property {(memory: number, memoryLength: number, rows: number, cols: number, blocked: number, blockedLength: number) => number} fillPool
 * @property {(memory: number, memoryLength: number, spots: number, spotsLength: number) => number} chooseStarts
 * @property {(memory: number, memoryLength: number, spots: number, spotsLength: number, count: number) => number} bringBack
 * @property {(memory: number, memoryLength: number, offsets: number, offsetsLength: number, room: number, roomLength: number, length: number, candidates: number, maxSteps: number) => number} findRegion
 * @property {(memory: number, memoryLength: number, offsets: number, offsetsLength: number, room: number, roomLength: number, length: number, candidates: number, shorter: number) => number} findShortPath
 * @property {(memory: number, memoryLength: number, poolMemory: number, poolMemoryLength: number, offsets: number, offsetsLength: number, length: number, candidates: number, shorter: number, hasty: number) => number} startPath
 * @property {(memory: number, memoryLength: number, poolMemory: number, poolMemoryLength: number, room: number, roomLength: number) => number} finishPath
 * @property {(memory: number, memoryLength: number, text: number, textLength: number, mask: number, maskLength: number, cols: number, diagonals: number) => number} startTrail
 * @property {(memory: number, memoryLength: number) => number} solve
 * @property {(memory: number, memoryLength: number) => number} searchPartners
 * @property {(memory: number, memoryLength: number) => number} searchOrders
 * @property {(memory: number, memoryLength: number) => number} deal
 * @property {(memory: number, memoryLength: number) => number} climb
 * @property {(memory: number, memoryLength: number) => number} rate
 * @property {(memory: number, memoryLength: number) => number} steerPath
 * @property {(memory: number, memoryLength: number) => number} backbite
 * @property {(memory: number, memoryLength: number) => number} takeDetours
 * @property {(memory: number, memoryLength: number) => number} provePath
 * @property {(memory: number, memoryLength: number) => number} layWords
 * @property {WebAssembly.Memory} memory
 */

// Where each field starts, in bytes.
export const Arena = { size: 0, used: 8, WORDS: 2 };
export const Random = { state: 0, WORDS: 1 };
export const Job = { arena: 0, lastStep: 16, sliceSteps: 24, random: 32, isLate: 40, steps: 48, pauseAt: 56, routine: 64, frame: 72, WORDS: 10 };
export const Setup = { rows: 0, cols: 8, layers: 16, sided: 24, maxTurns: 32, outside: 40, gravityCount: 48, firstGravity: 56, gravities: 64, WORDS: 16 };
export const Finding = { outcome: 0, cells: 8, copies: 24, copiesOnSide1: 32, WORDS: 5 };
export const Solving = { frame: 0, finding: 40, setup: 80, given: 208, codes: 224, smallKinds: 240, cells: 256, position: 272, search: 856, pairings: 896, orders: 1368, WORDS: 194 };
export const Dealt = { codes: 0, solution: 16, WORDS: 4 };
export const Dealing = { frame: 0, outcome: 40, dealt: 48, setup: 80, shape: 208, ice: 224, stones: 232, kinds: 240, patience: 256, patientUntil: 264, blanks: 272, solving: 944, WORDS: 312 };
export const Climb = { frame: 0, outcome: 40, pairCount: 48, winRate: 56, choices: 64, nearest: 72, nearestGap: 104, current: 112, currentGap: 144, candidate: 152, candidates: 168, gamesWanted: 176, ratings: 184, total: 192, squares: 200, bands: 208, runsOfKinds: 272, firstPairs: 288, playouts: 304, dealing: 1128, WORDS: 453 };
export const Playouts = { position: 0, games: 584, wins: 592, home: 600, candidates: 616, firstWin: 752, firstStep: 768, countedSteps: 776, isCounting: 784, legalMoves: 792, visits: 808, WORDS: 103 };
export const Rater = { frame: 0, outcome: 40, pairCount: 48, winRate: 56, low: 64, high: 72, choices: 80, openingMoves: 96, losingOpenings: 104, undecidedOpenings: 112, gamesWanted: 120, judgesOpenings: 128, nextPair: 136, codes: 144, playouts: 160, solving: 984, WORDS: 317 };
export const Pool = { arena: 0, random: 16, rows: 24, cols: 32, stride: 40, openCount: 48, freeCount: 56, region: 64, places: 104, order: 120, WORDS: 17 };
export const Way = { offsets: 0, links: 16, WORDS: 4 };
export const Graph = { size: 0, startCount: 8, forward: 16, backward: 48, either: 80, twoWay: 112, hasTooManyLinks: 120, turnSteps: 128, WORDS: 17 };
export const PathSearch = { frame: 0, found: 40, proven: 56, graph: 64, ahead: 200, behind: 240, length: 280, least: 288, goal: 296, best: 304, trial: 328, turn: 352, turnCount: 360, turnSteps: 368, trialCount: 376, record: 384, stalls: 392, proofsDue: 400, isHasty: 408, lengthBefore: 416, penalties: 424, stepsSinceDecay: 440, tree: 448, field: 552, route: 592, tarjan: 704, proof: 848, WORDS: 169 };
export const TrailSearch = { frame: 0, outcome: 40, outers: 48, spotOf: 64, text: 80, wordOf: 96, firsts: 112, firstUse: 128, nextUse: 144, stride: 160, moves: 168, slotAt: 184, symbolAt: 200, cellCount: 216, freeCount: 224, balance: 232, work: 240, depth: 248, slots: 256, lows: 272, highs: 288, anchors: 304, tried: 320, sums: 336, effort: 352, lubyCount: 360, patience: 368, fewestFree: 376, centre: 384, reach: 392, hasDoubt: 400, stamp: 408, stamps: 416, queue: 432, ghosts: 448, turns: 464, isGhost: 480, needs: 496, WORDS: 64 };

export const MAX_BOARD_SIDE = 1000;
export const MAX_KIND = 2147483647;
export const MAX_LAYERS = 32;
export const MAX_LAYERED_CELLS = 2000000;
export const MAX_GRAVITIES = 64;
export const MAX_SEARCH_CELLS = 10000;
export const MAX_MOVES = 5000000;
export const MAX_PLAYOUT_PAIRS = 8000000;
export const MAX_PLAYOUTS = 10000000;
export const MAX_PICKER_SIDE = 4096;
export const MAX_DIRECTIONS = 1024;
export const MAX_LINKS = 134217728;
export const MAX_TRAIL_CELLS = 10000;
export const MAX_TRAIL_WORD_LENGTH = 1000;
export const MAX_LABEL_LENGTH = 200;
export const DONE = 0;
export const PAUSE = 1;
export const GROW = 2;
export const START = 3;
export const NO_STEP_LIMIT = 4503599627370496;
export const FIRST_JOB_WORDS = 16000;
export const FIRST_FRAME = 10;
export const EMPTY = 0;
export const WALL = -1;
export const STONE = -2;
/** @type {Record<string, string>} */
export const NOT_TILES = {"0": "empty", "-1": "a wall", "-2": "a stone"};
export const SIDE_BIT = 2147483648;
export const ICE_BIT = 4294967296;
export const JSON_FORMAT = "gridlink-board";
export const SPECIAL_VERSION = 2;
export const LIKE_RULES = "^r([ules]{2,5}|ulez|uleset)$";
/** @type {Record<string, string>} */
export const MARKS = {"0": ".", "-1": "#", "-2": "@"};
/** @type {Record<string, number>} */
export const GRAVITY_CODES = {"none": 0, "down": 16, "up": 8, "left": 1, "right": 2, "apart_vertical": 24, "apart_horizontal": 3, "together_vertical": 32, "together_horizontal": 4, "shear_horizontal": 5, "shear_vertical": 48, "outward": 27, "inward": 36};
export const UNLIMITED_TURNS = 2097152;
/** @type {Record<string, number>} */
export const NUMBER_OF_MARK = {"": 0, ".": 0, "．": 0, "#": -1, "＃": -1};
export const EMPTY_IN_PACKED_ROWS = "-_";
export const FILLERS = "*-_~?+=:·・＊－＿—□";
export const PREPARED_WORDS = 75;
export const SOLVED = 0;
export const UNKNOWN = 1;
export const LOST = 2;
export const STUCK = 3;
export const ODD_COUNT = 4;
export const UNEVEN_SIDES = 5;
export const ODD_ROOM = 6;
export const OUT_OF_BAND = 7;
export const TOO_MANY_PAIRS = 8;
export const BROKEN_RULES = ["", "not_a_tile", "same_cell", "frozen", "not_a_pair", "same_side", "no_line"];
export const DEFAULT_COPIES = 4;
export const DEAL_STEPS = 200000000;
export const DEAL_STEPS_PER_CELL = 2000;
/** @type {Record<string, any[]>} */
export const BANDS = {"easy": [0.9, 1.0], "medium": [0.3, 0.7], "hard": [0.0, 0.1]};
export const WIN_RATE_REACH = 0.1;
export const CHOICES_REACH = 0.1;
export const DEFAULT_PLAYOUTS = 1000;
export const MARGIN = 2;
export const ANY_START = -1;
export const GO_ON = -2;
export const SETTLE = -3;
export const PAUSED = -1;
export const UNDECIDED = -3;
export const REGION_ROOM = 2;
export const PATH_ROOM = 7;
export const TRAIL_UNDECIDED = 0;
export const TRAIL_LAID = 1;
export const TRAIL_NESTED = 2;
export const TRAIL_MISCOUNTED = 3;
export const MOST_NAMED_WORDS = 30;
export const NAMED_WORD_LENGTH = 40;
export const SYMBOL_PATTERN = "(?:\\p{RI}{2}|.)(?:\\u200d\\P{L}|[\\p{M}\\p{EMod}\\u1160-\\u11ff\\u200c\\u200d\\uff9e\\uff9f󠀠-󠁿])*";
export const POOL_WORDS = 17;
/** @type {Record<string, string>} */
export const LINK_ROUTINES = {"4": "solve", "5": "searchPartners", "6": "searchOrders", "7": "deal", "8": "climb", "9": "rate"};
/** @type {Record<string, string>} */
export const PATH_ROUTINES = {"4": "steerPath", "5": "backbite", "6": "takeDetours", "7": "provePath"};
/** @type {Record<string, string>} */
export const TRAIL_ROUTINES = {"4": "layWords"};
/** @type {Record<string, string>} */
export const SENTENCES = {
 "not_whole": "{name} must be a whole number, not {got}",
 "too_small": "{name} must be at least {least}, not {got}",
 "not_a_flag": "{name} must be true or false, not {got}",
 "bad_cell": "a cell is (row, col) in whole numbers, not {got}",
 "off_board": "cell {got} is off the {rows}×{cols} board",
 "bad_timeout": "timeout must be None or a number of seconds from 0 up, not {got}",
 "picker_too_large": "a picker's board is at most {most}×{most}, not {got}",
 "blocked_ragged": "blocked must be a {rows}×{cols} mask of True and False, but its rows are ragged",
 "blocked_shape": "blocked must be a {rows}×{cols} mask of True and False, but its shape is {got}",
 "blocked_values": "blocked must be a {rows}×{cols} mask of True and False (or 1 and 0), but it holds other values",
 "bad_start": "start must be a (row, col) cell or a list of cells, not {got}",
 "bad_directions": "directions must be a list of (row, col) offsets, not {got}",
 "too_many_directions": "there are more than {most} directions",
 "no_directions": "there are no directions; give at least one",
 "unknown_direction": "unknown direction {got}; the names are {names}",
 "bad_direction": "a direction is a (row, col) offset, not {got}",
 "zero_direction": "a direction cannot be the zero offset (0, 0)",
 "too_many_links": "{cells:,} free cells with {directions} directions (counting opposites) make more than {most:,} links, too many to search",
 "not_a_pick": "only a pick or a partition can be released, not {got}",
 "foreign_pick": "this pick is from another picker, or was already released by a reset",
 "already_released": "this pick was already released",
 "bad_words": "words must be a list, not {got}",
 "no_trail_words": "there are no words; give at least one",
 "bad_word": "words[{index}] must be text, or a list of symbols of 1 to {limit} characters, not {got}",
 "word_too_long": "words[{index}] is past the limit of {limit:,} symbols",
 "too_many_symbols": "the words are past the limit of {limit:,} symbols in all",
 "trail_too_large": "a {got} board is past the limit of {limit:,} cells for a trail",
 "bad_trail_shape": "the shape must be equal rows of numbers, above 0 on its cells, not {got}",
 "bad_trail_directions": "a trail's directions must be orthogonal or all",
 "word_inside_word": "{inner} lies inside {outer}, forwards or backwards, so it could be traced in two places; leave out {names}",
 "wrong_symbol_count": "the words {names} have {symbols} symbols, but the board has {cells} cells",
 "no_trail": "the words {names} cannot fill this board so that each is spelt in only one place",
 "undecided_trail": "found no way to fill this board with {names} within the search limit",
 "bad_options": "options must be an object, not {got}",
 "unknown_option": "{got} is not an option here; the options are {names}",
 "inexact_seed": "a seed past 2**53 must be a BigInt, since the number {got} may have been rounded",
 "bad_signal": "signal must be an AbortSignal, such as controller.signal, not {got}",
 "cancelled": "the search was cancelled",
 "bad_json": "the board is not JSON: {cause}",
 "picker_busy": "this picker is searching for a path; wait for pathAsync to end, or cancel it",
 "out_of_memory": "there is not enough memory for this",
 "cannot_load": "cannot load the engine from {source}: {cause}",
 "no_grid": "a board is an array of rows, or an object with a \"grid\"",
 "shape_not_board": "this is a shape, with \"heights\" but no \"grid\" of tiles; deal a board onto it first",
 "several_grids": "both {first} and {second} could be the board; call its rows \"grid\"",
 "labels_with_words": "with \"labels\", the grid must hold numbers",
 "unknown_version": "the board's version is {got}, and this gridlink reads {version}",
 "bad_rules": "\"rules\" must be an object, not {got}",
 "misspelt_rules": "{got} holds rules, so it should be spelt \"rules\"",
 "unknown_rule": "{got} is not a rule; the rules are {names}",
 "no_cells": "a board needs at least one row and one column, not {rows}×{cols}",
 "board_too_large": "a {rows}×{cols} board is past the limit of {limit}×{limit}",
 "not_rows": "{name} must be a list of rows or an array, not {got}",
 "not_a_row": "row {row} of {name} must be a list of numbers, not {got}",
 "ragged_rows": "{name} is ragged: row {row} has {cells} cells, but row 0 has {expected}",
 "nested_cells": "{name} must hold one number in each cell, not a list",
 "bad_value": "{name} has {got} at {cell}, where a whole number from {least} to {most} belongs",
 "misfit": "{name} is {size}, but the grid is {grid}",
 "not_layers": "{name} must be a list of grids, one for each layer, not {got}",
 "too_many_layers": "{layers} layers are past the limit of {limit} for a board of this size",
 "floating_tile": "under[{layer}] has a tile at {cell}, but no tile lies on it",
 "bad_under_sides": "under_sides goes with sides and under, and has one grid for each layer of under",
 "ice_without_tile": "ice has 1 at {cell}, where there is no tile",
 "too_many_gravities": "a list of {count} gravities is past the limit of {limit}",
 "bad_labels": "labels must map kinds to text, not {got}",
 "bad_gravity": "gravity must be one of {names}, not {got}",
 "not_a_board": "a gridlink.Board is needed, not {got}",
 "bad_moves": "moves must be a list of pairs of cells, not {got}",
 "bad_move": "move {number} must be two cells, not {got}",
 "not_a_tile": "{cell} is {content}, not a tile",
 "same_cell": "a move needs two different cells, but both are {a}",
 "frozen": "{cell} is frozen; it thaws when a tile beside it goes",
 "not_a_pair": "{a} and {b} are not a pair: their kinds differ, {kind_a} and {kind_b}",
 "same_side": "{a} and {b} are on the same side, and only opposite sides pair",
 "no_line": "no line{within} joins {a} and {b}",
 "too_many_moves": "the board has more legal moves than the limit of {limit:,}",
 "solved": "the moves clear the board",
 "unknown": "the search reached its limit",
 "lost": "every way to play leaves some tiles",
 "stuck": "{count} tiles can never go, whatever is played",
 "stuck_stacks": "{count} cells can never be emptied, whatever is played",
 "odd_count": "kind {label} has an odd number of tiles, {count}",
 "odd_filler": "kind {label} has an odd number of tiles, {count}; does {label} mark empty cells? If so, write them as dots",
 "uneven_sides": "kind {label} has {side_0} tiles on side 0 but {side_1} on side 1",
 "odd_room": "kind {label} cannot be paired off in the part of the board that walls enclose around {cell}",
 "too_large_to_search": "a {rows}×{cols} board is past the limit of {limit:,} cells for a search",
 "too_many_to_search": "{tiles:,} tiles and stones are past the limit of {limit:,} for a search",
 "already_lost": "the board is already lost (unsolvable): {reason}",
 "undecided_hint": "could not decide in time which move keeps the board solvable",
 "nothing_to_hint": "the board has no tiles left, so there is no move to hint",
 "too_many_playouts": "playouts is past the limit of {limit:,}",
 "too_many_pairs": "the board has {pairs:,} matching pairs, past the limit of {limit:,} for rating",
 "undecided_rating": "the limit came before one game of random play had ended",
 "no_size": "deal needs rows and cols, or a shape",
 "size_and_shape": "the shape is {rows}×{cols}, so leave out rows and cols",
 "odd_shape": "there is an odd number of tiles to deal, {cells}, and tiles go in pairs",
 "odd_with_stones": "stones = {stones} leaves an odd number of tiles, {tiles}, and tiles go in pairs",
 "misplaced_stone": "stones has 1 at {cell}, where the shape has a wall or a stack",
 "too_many_stones": "stones = {stones} is too many: the single tiles with no ice leave room for {room}",
 "too_much_ice": "ice = {ice} is too much: more than {room} would leave no first move",
 "empty_shape": "the shape has no cell to deal a tile on",
 "odd_copies": "copies must be even, since tiles go in pairs, not {copies}",
 "wrong_counts": "copies lists {tiles} tiles of {kinds} kinds for {cells} cells",
 "wrong_copies": "{kinds} kinds of {copies} copies make {tiles} tiles, not {cells}",
 "too_many_kinds": "{kinds} kinds need at least {least} cells, but there are {cells}",
 "bad_difficulty": "difficulty must be easy, medium, hard, a win rate, or win rates (low, high) with 0 ≤ low ≤ high ≤ 1, not {got}",
 "out_of_band": "found no deal of this shape and these kinds with a win rate from {low:g} to {high:g}; the nearest rate found was {nearest:.3f}",
 "bad_choices": "choices must be a number of legal moves, or (low, high) with 0 ≤ low < high, not {got}",
 "out_of_choices": "found no deal of this shape and these kinds with {fewest:g} to {most:g} choices; the nearest had {choices:.1f}. Fewer kinds give more choices, and more kinds fewer",
 "out_of_bands": "found no deal of this shape and these kinds with {fewest:g} to {most:g} choices and a win rate from {low:g} to {high:g}; the nearest had {choices:.1f} and {nearest:.3f}",
 "undecided_shape": "found no way to clear this shape under these rules within the search limit",
 "unclearable_shape": "no deal can clear this shape under these rules: {reason}",
 "odd_shape_room": "its tiles cannot be paired off in the part of the board that walls enclose around {cell}",
 "hopeless_shuffle": "no shuffle can be won"
};
/** @type {Record<string, any[]>} */
export const NAMED_DIRECTIONS = {"orthogonal": [[-1, 0], [1, 0], [0, -1], [0, 1]], "diagonal": [[-1, -1], [-1, 1], [1, -1], [1, 1]], "all": [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [-1, 1], [1, -1], [1, 1]], "knight": [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]], "up": [[-1, 0]], "down": [[1, 0]], "left": [[0, -1]], "right": [[0, 1]], "up_left": [[-1, -1]], "up_right": [[-1, 1]], "down_left": [[1, -1]], "down_right": [[1, 1]]};
export const JSON_FORMATS = ["gridlink-board", "gridlink-level"];
export const INTERFACE = "interface-7063e1873651";
