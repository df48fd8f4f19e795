"""The exact solver without gravity. docs/algorithms.md says why each step is sound.

Taking tiles off never blocks a line, so only the choice of partners matters. The search plays until it is
stuck, works out which of its choices were to blame, learns that, and goes back to the latest of them.
"""

from gridlink.grid.kernels.jit import inner, kernel
from gridlink.grid.kernels.memory import Words, view
from gridlink.link.kernels.explaining import relax, start_explaining, undo_waivers, waive_next
from gridlink.link.kernels.layout import lay_out
from gridlink.link.kernels.learning import blame, blame_reason, learn
from gridlink.link.kernels.pairings import (
    CHOSEN,
    CLAUSES_END,
    CONFLICT_LEVEL,
    CONFLICTS,
    FAILED_PAIR,
    FAILED_REASON,
    LEVEL,
    LITERALS,
    LIVE,
    NEXT_PAIR,
    NOBODY,
    OPEN,
    PAIRS,
    PENDING,
    PHASE,
    PLAYING,
    PROPAGATING,
    QUIET,
    RELAXING,
    RESTARTS,
    TRAIL_SIZE,
    Pairings,
    assign,
    count_pairs,
    go_back,
    open_pairings,
    propagate,
    start_pairings,
    tiles_of,
)
from gridlink.link.kernels.position import (
    STEPS,
    TILES,
    TILES_LEFT,
    Position,
    dimensions,
    lift,
    open_position,
)
from gridlink.link.kernels.sweep import next_link
from gridlink.link.kernels.verdicts import has_odd_kind, report
from gridlink.link.outcomes import LOST, NEEDS_MEMORY, ODD, PAUSED, SOLVED, STUCK, TOO_MANY_PAIRS
from gridlink.link.rules import Setup

MAX_PAIRS = 1_000_000
# Most boards fall to taking the first pair in sight. After this many steps the search starts again with
# more care, and again each time that the steps have doubled.
HASTY_STEPS = 30_000


@kernel
def search(boards: Words, setup: Setup, memory: Words, resume: bool, last_step: int, reports: Words) -> None:
    """Search each board until `last_step`. With `resume`, go on with the one board that is in `memory`."""
    cells, start = setup[0] * setup[1], dimensions(setup[0], setup[1]).end
    for board in range(len(boards)):
        if not resume:
            lay_out(view(boards, board * cells, cells), setup, memory)
        position = open_position(memory)
        pairs = memory[start + PAIRS] if resume else count_pairs(position)
        pairings = open_pairings(memory, start, position.counters[TILES], pairs)
        if has_odd_kind(position):
            outcome = ODD
        elif pairs > MAX_PAIRS:
            outcome = TOO_MANY_PAIRS
        elif pairings.clause_room < 0:
            outcome = NEEDS_MEMORY
        else:
            if not resume:
                start_pairings(position, pairings)
            outcome = _advance(position, pairings, last_step)
        report(position, outcome, reports, board)


@inner
def _advance(position: Position, pairings: Pairings, last_step: int) -> int:
    state, counters = pairings.state, position.counters
    while counters[STEPS] < last_step:
        if state[CLAUSES_END] + LITERALS + state[TRAIL_SIZE] > pairings.clause_room:
            return NEEDS_MEMORY
        if state[PHASE] == PROPAGATING:
            if propagate(position, pairings):
                state[PHASE], state[QUIET], state[NEXT_PAIR] = PLAYING, 0, NOBODY
            elif state[LEVEL] == 0:
                return LOST
            else:
                state[CONFLICT_LEVEL] = state[LEVEL]
                blame(pairings, state[FAILED_PAIR])
                blame_reason(position, pairings, state[FAILED_PAIR], state[FAILED_REASON])
                _learn_or_restart(position, pairings)
        elif state[PHASE] == PLAYING:
            _play(position, pairings, last_step)
            if counters[TILES_LEFT] == 0:
                return SOLVED
        elif state[PHASE] == RELAXING:
            relax(position, pairings, last_step)
        elif not waive_next(position, pairings):
            if state[PENDING] == 0:
                # Learned facts assume a win, so only before the first can we say "never".
                return STUCK if state[CONFLICTS] == 0 else LOST
            undo_waivers(pairings)
            _learn_or_restart(position, pairings)
    return PAUSED


@inner
def _learn_or_restart(position: Position, pairings: Pairings) -> None:
    learn(position, pairings)
    if position.counters[STEPS] > HASTY_STEPS << pairings.state[RESTARTS]:
        pairings.state[RESTARTS] += 1
        go_back(position, pairings, 0)
    pairings.state[PHASE], pairings.state[LIVE] = PROPAGATING, pairings.state[PAIRS]


@inner
def _play(position: Position, pairings: Pairings, last_step: int) -> None:
    """Play pairs that are settled, up to and including one that is a new choice."""
    state, counters = pairings.state, position.counters
    while state[PHASE] == PLAYING:
        pair = next_link(position, pairings, last_step)
        if pair == NOBODY:
            if state[QUIET] < state[LIVE]:
                return
            pair = state[NEXT_PAIR]
        if pair == NOBODY:
            start_explaining(pairings)
            return
        if pairings.value[pair] == OPEN:
            pairings.trail_at_level[state[LEVEL]] = state[TRAIL_SIZE]
            pairings.left_at_level[state[LEVEL]] = counters[TILES_LEFT]
            state[LEVEL] += 1
            assign(pairings, 2 * pair, CHOSEN)
            state[PHASE] = PROPAGATING
        for tile in tiles_of(pairings, pair):
            lift(position, tile)
        state[QUIET] = 0
