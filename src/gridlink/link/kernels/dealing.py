"""The dealer: clear a board of blank tiles, then give the two tiles of each move a kind."""

from gridlink.grid.kernels.jit import direct_kernel, inner, kernel
from gridlink.grid.kernels.jobs import (
    FIRST_FRAME,
    Frame,
    Job,
    begin,
    call,
    end_of_slice,
    is_spent,
    leave,
    resume,
    signal,
)
from gridlink.grid.kernels.memory import Numbers, Words, copy_items, view, whole
from gridlink.grid.kernels.splitmix import Random, random_below, shuffle_items
from gridlink.grid.kernels.structs import Arena, Struct, is_short, take_numbers, take_words
from gridlink.grid.signals import NO_STEP_LIMIT
from gridlink.limits import MAX_KIND, MAX_SEARCH_CELLS
from gridlink.link.codes import ICE_BIT, SIDE_BIT, STONE
from gridlink.link.kernels.blanks import Blanks, clear_blanks, lay_out_blanks
from gridlink.link.kernels.gravity import play
from gridlink.link.kernels.layout import lay_out
from gridlink.link.kernels.mechanics import restore
from gridlink.link.kernels.position import Setup, list_moves_played, plan_position, spot_of_cell, tile_taken
from gridlink.link.kernels.scattering import scatter
from gridlink.link.kernels.solving import Solving, call_solve, find_odd_kind
from gridlink.link.outcomes import DEAL, SOLVED, UNKNOWN

STEPS_BEFORE_PROVING, STEPS_FOR_PROVING = 2_400_000, 10_000_000
# With ice and stones placed at random, a deal that takes this long for each tile places them again.
FIRST_PATIENCE = 500

UNSTARTED, CLEARING, PROVING = range(3)


class Dealt(Struct):
    codes: Words
    solution: Numbers  # the cells of its moves


class Dealing(Struct):
    frame: Frame
    outcome: int  # if it is a loss, `solving.finding` says more
    dealt: Dealt
    setup: Setup
    shape: Words  # a mask, before this much ice and this many stones are scattered on it
    ice: int
    stones: int
    kinds: Numbers  # move n of the solution gets kinds[n]
    patience: int
    patient_until: int
    blanks: Blanks
    solving: Solving


DEALING_WORDS = Dealing.WORDS


@direct_kernel
def start_deal(
    memory: Words, setup: Words, shape: Words, copies: int, kinds: int, counts: Numbers, ice: int, stones: int
) -> int:
    """Deal the tiles that `choose_tiles` describes onto the tiles of `shape`."""
    job, dealing = begin(memory, DEALING_WORDS), Dealing(memory, FIRST_FRAME)
    plan_dealing(job.arena, dealing, Setup(setup), whole(shape), ice, stones)
    if not is_short(job.arena):
        call(job, DEAL, dealing.frame, NO_STEP_LIMIT)
        if not choose_tiles(dealing, whole(shape), copies, kinds, whole(counts)):
            leave(job, dealing.frame)
        shuffle_items(job.random, dealing.kinds)
    return signal(job)


@inner
def plan_dealing(arena: Arena, dealing: Dealing, setup: Setup, shape: Words, ice: int, stones: int) -> None:
    blanks, tiles, pieces = dealing.blanks, -stones, 0
    for slot in range(len(shape)):
        tiles += shape[slot] > 0
        pieces += (shape[slot] > 0) | (shape[slot] == STONE)
    dealing.setup, dealing.ice, dealing.stones = setup, ice, stones
    blanks.has_loose_stones, blanks.lean = stones > 0, 0
    plan_position(arena, blanks.position, setup)
    blanks.start, blanks.home = take_numbers(arena, pieces), take_numbers(arena, pieces)
    blanks.mask, blanks.best = take_words(arena, len(shape)), take_numbers(arena, tiles)
    dealing.shape, dealing.kinds = take_words(arena, len(shape)), take_numbers(arena, tiles >> 1)
    plan_dealt(arena, dealing.dealt, len(shape), tiles)


@inner
def choose_tiles(dealing: Dealing, shape: Words, copies: int, kinds: int, counts: Numbers) -> bool:
    """As `list_kinds` says, or with no copies and no counts the shape's own. False if those do not pair."""
    for slot in range(len(shape)):
        dealing.shape[slot] = shape[slot] & ICE_BIT | 1 if shape[slot] > 0 else shape[slot]
    if copies or len(counts):
        list_kinds(dealing.kinds, copies, kinds, counts)
        return True
    position, finding = dealing.blanks.position, dealing.solving.finding
    lay_out(position, shape)
    for move in range(len(dealing.kinds)):
        dealing.kinds[move] = position.code_of[2 * move] & MAX_KIND
    is_odd = find_odd_kind(position, finding, dealing.dealt.solution)
    dealing.outcome = finding.outcome
    return not is_odd


@inner
def plan_dealt(arena: Arena, dealt: Dealt, cells: int, tiles: int) -> None:
    dealt.codes, dealt.solution = take_words(arena, cells), take_numbers(arena, tiles)


@inner
def list_kinds(pairs: Numbers, copies: int, kinds: int, counts: Numbers) -> None:
    """Each pair's kind, rising from 1: by `counts` of tiles, or else `kinds` evenly, or else by `copies`."""
    pair = kind = 0
    while pair < len(pairs):
        kind += 1
        if kinds and not len(counts):
            end = (kind * len(pairs) + kinds - 1) // kinds
        else:
            end = min(pair + ((counts[kind - 1] if len(counts) else copies) >> 1), len(pairs))
        while pair < end:
            pairs[pair] = kind
            pair += 1


@kernel
def deal(memory: Words) -> int:
    job = resume(memory)
    _advance(job, Dealing(memory, job.frame))
    return signal(job)


@inner
def _advance(job: Job, dealing: Dealing) -> None:
    frame, blanks, position = dealing.frame, dealing.blanks, dealing.blanks.position
    position.steps = job.steps
    if frame.stage == UNSTARTED:
        dealing.patience = FIRST_PATIENCE
        _lay_out_shape(job, dealing)
    elif frame.stage == PROVING:
        dealing.outcome = dealing.solving.finding.outcome
        if dealing.outcome > UNKNOWN:
            leave(job, frame)
            return
        if dealing.outcome == SOLVED:
            _replay(blanks, dealing.solving.finding.cells)
    frame.stage = CLEARING
    clear_blanks(blanks, job.random, min(end_of_slice(job), dealing.patient_until))
    job.steps = position.steps
    if position.tiles_left == 0 or is_spent(job):
        dealing.outcome = UNKNOWN if position.tiles_left else SOLVED
        if dealing.outcome == SOLVED:
            _name_tiles(dealing, job.random)
        leave(job, frame)
    elif job.steps >= dealing.patient_until and dealing.ice + dealing.stones:
        dealing.patience += dealing.patience >> 2
        _lay_out_shape(job, dealing)
    elif job.steps >= dealing.patient_until:
        # Random play is not finding a way, so the solver looks for one, or for a proof that there is none.
        dealing.patient_until = NO_STEP_LIMIT
        if max(position.piece_count, position.setup.rows * position.setup.cols) <= MAX_SEARCH_CELLS:
            frame.stage = PROVING
            call_solve(job, dealing.solving, position.setup, blanks.mask, STEPS_FOR_PROVING)


@inner
def _lay_out_shape(job: Job, dealing: Dealing) -> None:
    copy_items(dealing.shape, dealing.blanks.mask)
    scatter(job.random, dealing.setup, dealing.blanks.mask, dealing.stones, dealing.ice)
    lay_out_blanks(dealing.blanks)
    steps = (
        dealing.patience * len(dealing.blanks.home) if dealing.ice + dealing.stones else STEPS_BEFORE_PROVING
    )
    dealing.patient_until = job.steps + steps


@inner
def _replay(blanks: Blanks, cells: Numbers) -> None:
    position = blanks.position
    restore(position, blanks.start, position.tile_count)
    for first in range(0, len(cells), 2):
        row_a, col_a = divmod(cells[first], position.setup.cols)
        row_b, col_b = divmod(cells[first + 1], position.setup.cols)
        a = position.tile_at[spot_of_cell(position, row_a, col_a)]
        play(position, a, position.tile_at[spot_of_cell(position, row_b, col_b)])


@inner
def _name_tiles(dealing: Dealing, random: Random) -> None:
    position, codes = dealing.blanks.position, dealing.dealt.codes
    for slot in range(len(codes)):
        codes[slot] = max(dealing.blanks.mask[slot], STONE)
    for move in range(len(dealing.kinds)):
        side = random_below(random, 2)
        for turn in range(2):
            slot = position.slot_of[tile_taken(position, 2 * move + turn)]
            codes[slot] = (
                codes[slot] & ICE_BIT | dealing.kinds[move] | dealing.setup.sided * (side ^ turn) * SIDE_BIT
            )
    list_moves_played(position, dealing.dealt.solution)


@direct_kernel
def copy_dealt(memory: Words, start: int, codes: Words, solution: Words) -> int:
    """Copy out the `Dealt` that lies there, more quickly than NumPy can. Returns its count of tiles."""
    dealt = Dealt(memory, start)
    copy_items(dealt.codes, whole(codes))
    copy_items(dealt.solution, whole(solution))
    return len(dealt.solution)


@kernel
def shuffle_plainly(random: Words, boards: Numbers, copies: int, kinds: int, counts: Numbers) -> None:
    """Fill each row with the tiles that `list_kinds` describes, in any order."""
    for board in range(len(boards)):
        tiles = view(boards, board * boards.shape[1], boards.shape[1])
        list_kinds(view(tiles, 0, len(tiles) >> 1), copies, kinds, whole(counts))
        for tile in range(len(tiles) - 1, -1, -1):
            tiles[tile] = tiles[tile >> 1]
        shuffle_items(Random(random), tiles)
