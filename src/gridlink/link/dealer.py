"""Solvable boards: new ones, and stuck ones shuffled."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy import empty
from numpy.typing import ArrayLike

from gridlink.grid.cells import whole_number
from gridlink.grid.errors import GridlinkError
from gridlink.grid.jobs import WORD, first_frame, run_job
from gridlink.grid.seeds import chosen_seed, first_state
from gridlink.grid.sentences import SENTENCES
from gridlink.link import kernels, outcomes
from gridlink.link.board import Board, checked_board
from gridlink.link.difficulty import Choices, Difficulty, band, choices_band
from gridlink.link.errors import UndecidedError, UnsolvableError
from gridlink.link.grids import Cells, Grid, Move, moves_from, true_or_false
from gridlink.link.masks import blank_codes, heights_of
from gridlink.link.rules import Rules, checked_rules
from gridlink.link.search import ROUTINES, check_searchable, too_many_pairs
from gridlink.link.verdict import odd_cell, odd_kind_error, read_finding

if TYPE_CHECKING:
    from gridlink.link.kernels.dealing import Dealing, Dealt

DEFAULT_COPIES = 4
# The default `max_steps`: a few seconds of search, and more for shapes that need that much to be laid out.
DEAL_STEPS, DEAL_STEPS_PER_CELL = 200_000_000, 2_000

# As the kernels take them: copies, kinds, a count for each kind, ice to add, and stones to add.
Tiles = tuple[int, int, Cells, int, int]
_NO_COUNTS = np.empty(0, np.int32)
_OWN_TILES = 0, 0, _NO_COUNTS, 0, 0


@dataclass(eq=False)
class Deal:
    """A board with a solution. `seed` deals it again.

    `win_rate` is known if a difficulty or choices were asked for, and `choices` if those were.
    """

    board: Board
    _solution: Grid = field(repr=False)
    seed: int
    win_rate: float | None = None
    choices: float | None = None
    _moves: list[Move] | None = field(default=None, repr=False)

    @property
    def solution(self) -> list[Move]:
        if self._moves is None:
            self._moves = moves_from(self._solution, self.board._rows, self.board._cols)
        return self._moves

    @property
    def solution_array(self) -> Grid:
        """The solution in the shape (moves, 2, 2)."""
        cells = np.empty((len(self._solution), 2), np.int64)
        np.divmod(self._solution, self.board.shape[1], out=(cells[:, 0], cells[:, 1]))
        return cells.reshape(-1, 2, 2)

    def to_json(self) -> dict[str, Any]:
        return {
            "board": self.board.to_json(),
            "solution": self.solution_array.tolist(),
            "seed": self.seed,
            "win_rate": self.win_rate,
            "choices": self.choices,
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deal) and (self.board, self.solution) == (other.board, other.solution)


class BandOutOfReachError(GridlinkError):
    """No deal was found in the band of difficulty. `nearest` is the closest one."""

    nearest: Deal


def deal(
    rows: int | None = None,
    cols: int | None = None,
    *,
    shape: Any = None,
    copies: int | Sequence[int] | None = None,
    kinds: int | None = None,
    sides: bool = False,
    rules: Rules | None = None,
    ice: int | ArrayLike | None = None,
    stones: int | ArrayLike | None = None,
    difficulty: Difficulty | None = None,
    choices: Choices | None = None,
    nearest: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
    max_steps: int | None = None,
) -> Deal:
    """A solvable board that looks shuffled, with its solution.

    Give `rows` and `cols`, or a `shape`: one of `SHAPES` by name, an array (0 empty, -1 a wall, -2 a stone,
    and above 0 a stack of that many tiles), a Pick, a Board, or one of `load_shapes`. What the last two
    say of rules, ice, stones, kinds and copies is then the default.

    There are `copies` of each kind (4 by default, the last kind taking what is left; or a list with a count
    for each kind), or else `kinds` kinds as even as possible. `sides` puts half of each kind on each side.

    `ice` and `stones` are each a mask, or a count to place at random. Stones take the place of tiles.

    `difficulty` is "easy", "medium", "hard" or a (low, high) win rate of random play, and `choices` a
    (low, high) mean number of legal moves; one number stands for a narrow band round it. If no deal is found
    in the bands, `nearest` gives the closest one in place of a `BandOutOfReachError`.

    >>> dealt = deal(6, 8, ice=6, stones=2, seed=1)
    >>> dealt.board.tile_count, dealt.board.replay(dealt.solution).tile_count
    (46, 0)
    """
    heights = heights_of(rows, cols, shape)
    if shape is not None:
        rules, ice, stones = _given_or_own(shape, rules=rules, ice=ice, stones=stones)
        if copies is kinds is None:
            copies, kinds = _given_or_own(shape, copies=None, kinds=None)
    if shape is ice is stones is None:
        codes, count, iced, ice, stones = heights, heights.size, False, 0, 0
    else:
        iced, (codes, ice, stones) = ice is not None, blank_codes(heights, ice, stones)
        count = int(np.count_nonzero(codes > 0)) - stones
    if stones and count % 2:
        raise GridlinkError.coded("odd_with_stones", stones=stones, tiles=count)
    tiles = *_checked_tiles(count, copies, kinds), ice, stones
    blanks = Board._trusted(codes, len(heights), checked_rules(rules), true_or_false(sides, "sides"), iced)
    return _deal_onto(blanks, tiles, difficulty, choices, nearest, seed, timeout, max_steps)


def shuffle(
    board: Board,
    *,
    difficulty: Difficulty | None = None,
    choices: Choices | None = None,
    nearest: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
    max_steps: int | None = None,
) -> Deal:
    """The same tiles, rearranged so that the board is solvable. Heights, ice and stones stay in place.

    The other arguments are those of `deal`, so a hard board can stay hard.

    >>> shuffle(Board([[1, 2], [2, 1]]), seed=1).board.moves() != []
    True
    """
    twin = checked_board(board)._with(board._codes.copy(), board._rules)
    return _deal_onto(twin, _OWN_TILES, difficulty, choices, nearest, seed, timeout, max_steps)


def _given_or_own(shape: Any, **options: Any) -> list[Any]:
    return [getattr(shape, name, None) if given is None else given for name, given in options.items()]


def _deal_onto(
    shape: Board,
    tiles: Tiles,
    difficulty: Difficulty | None,
    choices: Choices | None,
    nearest: bool,
    seed: int | None,
    timeout: float | None,
    max_steps: int | None,
) -> Deal:
    """`shape` is a new board, which becomes the deal's."""
    seed, inputs = chosen_seed(seed), (shape._setup(), shape._codes, *tiles)
    steps = DEAL_STEPS + DEAL_STEPS_PER_CELL * shape._codes.size if max_steps is None else max_steps
    state = first_state(seed)
    if difficulty is choices is None:
        memory = run_job(ROUTINES, kernels.dealing.start_deal, inputs, timeout, steps, state)
        dealing = first_frame(kernels.dealing.Dealing, memory)
        _check_dealt(dealing.outcome, dealing, shape)
        return _read_deal(dealing.dealt, shape, tiles, seed)
    low, high = (0.0, 1.0) if difficulty is None else band(difficulty)
    fewest, most = (0.0, 0.0) if choices is None else choices_band(choices)
    check_searchable(shape)
    if shape.tile_count == 0:
        raise GridlinkError.coded("empty_shape")
    bands = low, high, fewest, most
    memory = run_job(ROUTINES, kernels.climbing.start_climb, inputs + bands, timeout, steps, state)
    climb = first_frame(kernels.climbing.Climb, memory)
    if climb.outcome == outcomes.TOO_MANY_PAIRS:
        raise too_many_pairs(climb.pair_count)
    if climb.outcome != outcomes.OUT_OF_BAND:
        _check_dealt(climb.outcome, climb.dealing, shape)
    dealt = _read_deal(climb.nearest, shape, tiles, seed)
    dealt.win_rate, dealt.choices = climb.win_rate, None if choices is None else climb.choices
    if climb.outcome == outcomes.OUT_OF_BAND and not nearest:
        code, values = "out_of_band", {"low": low, "high": high, "nearest": climb.win_rate}
        if choices is not None:
            code = "out_of_choices" if difficulty is None else "out_of_bands"
            values |= {"fewest": fewest, "most": most, "choices": climb.choices}
        error = BandOutOfReachError.coded(code, **values)
        error.nearest = dealt
        raise error
    return dealt


def plain_shuffles(count: int, rows: int, cols: int, *, copies: int = 4, seed: int | None = None) -> Grid:
    """A (count, rows, cols) array of full boards in uniformly random order, solvable or not."""
    mask = heights_of(rows, cols, None)
    boards = np.empty((whole_number(count, "count", least=0), mask.size), np.int32)
    random = np.array([first_state(chosen_seed(seed))])
    kernels.dealing.shuffle_plainly(random, boards, *_checked_tiles(mask.size, copies, None))
    return boards.astype(np.int64).reshape(-1, *mask.shape)


def _check_dealt(outcome: int, dealing: "Dealing", shape: Board) -> None:
    if outcome == outcomes.SOLVED:
        return
    if outcome == outcomes.UNKNOWN:
        raise UndecidedError.coded("undecided_shape")
    finding = dealing.solving.finding
    if outcome in (outcomes.ODD_COUNT, outcomes.UNEVEN_SIDES):
        raise odd_kind_error(finding, shape).within(SENTENCES["hopeless_shuffle"])
    reason = read_finding(finding, shape).reason
    if outcome == outcomes.ODD_ROOM:  # the solver was given blanks, so no kind is at fault
        reason = SENTENCES["odd_shape_room"].format(cell=odd_cell(finding, shape))
    raise UnsolvableError.coded("unclearable_shape", reason=reason)


def _read_deal(dealt: "Dealt", board: Board, tiles: Tiles, seed: int) -> Deal:
    cells = empty(board._codes.size, WORD)
    count = kernels.dealing.copy_dealt(dealt._memory, dealt._start, board._codes, cells)
    board._iced |= tiles[3] > 0
    return Deal(board, cells[:count], seed)


def _checked_tiles(tiles: int, copies: Any, kinds: Any) -> tuple[int, int, Cells]:
    """The copies, the kinds (or 0) and the list of counts (or an empty one), as the kernels take them."""
    if tiles % 2:
        raise GridlinkError.coded("odd_shape", cells=tiles)
    if tiles == 0:
        raise GridlinkError.coded("empty_shape")
    kinds = 0 if kinds is None else whole_number(kinds, "kinds", least=1)
    if copies is not None and (isinstance(copies, list | tuple) or getattr(copies, "ndim", 0) == 1):
        counts = [_even_count(count) for count in copies]
        if sum(counts) != tiles or kinds not in (0, len(counts)):
            raise GridlinkError.coded("wrong_counts", tiles=sum(counts), kinds=len(counts), cells=tiles)
        return 0, 0, np.array(counts, np.int32)
    each = DEFAULT_COPIES if copies is None else _even_count(copies)
    if kinds and copies is not None and kinds * each != tiles:
        raise GridlinkError.coded("wrong_copies", kinds=kinds, copies=each, tiles=kinds * each, cells=tiles)
    if 2 * kinds > tiles:
        raise GridlinkError.coded("too_many_kinds", kinds=kinds, least=2 * kinds, cells=tiles)
    return each if each < tiles else tiles, kinds, _NO_COUNTS


def _even_count(copies: Any) -> int:
    count = whole_number(copies, "copies", least=2)
    if count % 2:
        raise GridlinkError.coded("odd_copies", copies=count)
    return count
