"""The solver against exhaustive search, labelled boards, and its own limits."""

import _thread
import threading
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pytest
from slow_rules import SlowRules, clears, is_solvable, random_board, random_rules, tiles_of

import gridlink as gl
from gridlink.grid.jobs import first_frame, run_job
from gridlink.link import kernels
from gridlink.link.dealer import plain_shuffles
from gridlink.link.outcomes import SOLVED, UNKNOWN
from gridlink.link.search import ROUTINES

BOARDS = Path(__file__).parent / "boards"


def labelled(name):
    for block in (BOARDS / name).read_text("utf-8").strip().split("\n\n"):
        label, *rows = block.splitlines()
        yield label.removeprefix("// "), gl.Board([[int(kind) for kind in row.split()] for row in rows])


def small_board(random, gravity):
    rows, cols = random.choice([(2, 6), (3, 4), (4, 3), (4, 4), (3, 5), (1, 12)])
    pairs = random.randint(4, 6)
    walls = random.choice([0, 0, min(2, rows * cols - 2 * pairs)])
    rules, kinds, sided = random_rules(random, gravity), random.randint(1, 4), random.random() < 0.3
    return random_board(random, rows, cols, pairs=pairs, kinds=kinds, rules=rules, walls=walls, sided=sided)


def hopeless_board():
    """Lost, with far too many orders of play to prove it: falling never frees the walled-in 1 2 / 2 1."""
    grid = np.full((14, 20), -1)
    grid[:, 4:] = gl.deal(14, 16, seed=1).board.grid + 2
    grid[1:3, 1:3] = [[1, 2], [2, 1]]
    return gl.Board(grid, gl.Rules(gravity="down"))


@pytest.mark.parametrize("gravity", gl.GRAVITIES)
def test_verdicts_agree_with_exhaustive_search(gravity):
    random, seen = Random(gravity), set()
    for _ in range(250 if gravity == "none" else 30):
        board = small_board(random, gravity)
        verdict = gl.solve(board)
        assert verdict.status == ("solvable" if is_solvable(board) else "unsolvable"), board
        assert clears(board, verdict.moves) == (verdict.status == "solvable")
        seen.add(verdict.status)
    assert seen == {"solvable", "unsolvable"}


def is_winnable(board, lost):
    """Exhaustive, but on the engine's own moves, so that it reaches boards where learning matters."""
    if board.tile_count == 0:
        return True
    if board in lost:
        return False
    lost.add(board)
    return any(is_winnable(board.play(*move), lost) for move in board.moves())


def test_learning_agrees_with_exhaustive_search_on_cramped_boards():
    random, proofs = Random(1), 0
    for _ in range(800):
        rules = gl.Rules(random.choice([1, 2, 2, 3]), outside=False)
        kinds, sided = random.choice([3, 4, 6, 6]), random.random() < 0.3
        board = random_board(random, 5, 5, pairs=12, kinds=kinds, rules=rules, sided=sided)
        verdict = gl.solve(board)
        if verdict.status == "solvable":
            assert board.replay(verdict.moves).tile_count == 0
        else:
            assert verdict.status == "unsolvable"
            assert not is_winnable(board, set()), board
            proofs += not verdict.stuck
    assert proofs > 10


@pytest.mark.parametrize(
    "gravity", ["down", "left", "apart_vertical", "together_horizontal", "shear_vertical"]
)
def test_proofs_that_rest_on_safe_moves_agree_with_exhaustive_search(gravity):
    """Only runs after the first look for safe moves, so these boards are those that outlast it."""
    random, seen = Random(gravity), Counter()
    while min(seen["solvable"], seen["unsolvable"]) < 8:
        rules, sided = gl.Rules(random.choice([1, 2]), False, gravity), random.random() < 0.5
        board = random_board(random, 5, 6, pairs=14, kinds=7, rules=rules, walls=1, sided=sided)
        memory = run_job(ROUTINES, kernels.solving.start_solve, (board._setup(), board._codes), None, None)
        if first_frame(kernels.solving.Solving, memory).orders.runs > 1:
            verdict = gl.solve(board)
            assert clears(board, verdict.moves) if verdict.moves else not is_winnable(board, set()), board
            seen[verdict.status] += 1


def test_a_large_board_whose_runs_restart_midway_is_never_called_lost():
    restarted = 0
    for seed in range(12):
        board = gl.deal(18, 18, rules=gl.Rules(outside=False, gravity="down"), seed=seed).board
        memory = run_job(
            ROUTINES, kernels.solving.start_solve, (board._setup(), board._codes), None, 5 * 10**6
        )
        solving = first_frame(kernels.solving.Solving, memory)
        assert solving.finding.outcome in (SOLVED, UNKNOWN)
        if solving.finding.outcome == SOLVED and solving.orders.runs > 2:
            assert board.replay(gl.solve(board).moves).tile_count == 0
            restarted += 1
    assert restarted


@pytest.mark.parametrize("name", ["shuffled-8x18.txt", "hard-8x18.txt", "hard-12x12.txt", "hard-12x24.txt"])
def test_labelled_boards(name):
    for label, board in islice(labelled(name), 0, None, 5 if "shuffled" in name else 1):
        verdict = gl.solve(board, timeout=None, max_steps=10**8)
        assert verdict.status == label
        assert clears(board, verdict.moves) == (label == "solvable")


def test_verdicts_survive_mirroring_transposing_and_relabelling():
    names = np.random.default_rng(1).permutation(10**5) + 1
    for copies in (4, 6):
        for grid in plain_shuffles(40, 12, 12, copies=copies, seed=2):
            variants = grid, grid[::-1], grid[:, ::-1], grid.T, names[grid]
            statuses = {gl.solve(gl.Board(variant)).status for variant in variants}
            assert statuses in ({"solvable"}, {"unsolvable"})


def test_stuck_tiles_never_go():
    random, checked = Random(3), 0
    while checked < 20:
        board = small_board(random, "none")
        if not (stuck := gl.solve(board).stuck):
            continue
        checked += 1
        slow = SlowRules(board)
        for _ in range(10):
            tiles = tiles_of(board)
            while moves := slow.moves(tiles):
                tiles = slow.play(tiles, *random.choice(moves))
            assert set(stuck) <= set(tiles)


@pytest.mark.parametrize("gravity", ["none", "down"])
def test_an_odd_kind_is_named_at_once(gravity):
    rules = gl.Rules(gravity=gravity)
    verdict = gl.solve(gl.Board([[1, 1, 7, 7, 7]], rules, labels={7: "猫"}), max_steps=0)
    assert (verdict.status, verdict.odd_kind) == ("unsolvable", 7)
    assert "猫" in verdict.reason
    verdict = gl.solve(gl.Board([[5, 5, 5, 5]], rules, sides=[[0, 1, 1, 1]]))
    assert (verdict.odd_kind, verdict.reason) == (5, "kind 5 has 1 tiles on side 0 but 3 on side 1")


@pytest.mark.parametrize(("label", "asks"), [("*", True), ("--", True), ("a-", False), ("🍎", False)])
def test_an_odd_kind_that_looks_like_a_filler_is_queried(label, asks):
    reason = gl.solve(gl.Board([[1, 1, 1]], labels={1: label})).reason
    assert (f"does {label} mark empty cells?" in reason) == asks


def test_a_room_with_an_odd_share_is_lost():
    grid = np.ones((9, 19), int)
    grid[:, 9] = -1
    verdict = gl.solve(gl.Board(grid, gl.Rules(outside=False)))
    assert (verdict.status, verdict.odd_kind) == ("unsolvable", 1)


@pytest.mark.parametrize("kinds", [1, 2, 10, 60])
def test_large_boards_with_many_copies(kinds):
    board = gl.deal(60, 60, kinds=kinds, seed=1).board
    assert board.replay(gl.solve(board, timeout=None).moves).tile_count == 0


def test_small_kinds_are_proved_lost_beside_a_huge_one():
    grid = np.full((60, 60), 3)
    grid[30:32, 30:32] = [[1, 2], [2, 1]]
    assert gl.solve(gl.Board(grid), timeout=None).stuck == [(30, 30), (30, 31), (31, 30), (31, 31)]


def test_a_board_without_tiles_is_solved():
    for gravity in ("none", "down"):
        verdict = gl.solve(gl.Board([[0, -1]], gl.Rules(gravity=gravity)))
        assert (verdict.status, verdict.moves) == ("solvable", [])


def test_limits_give_unknown():
    assert gl.solve(hopeless_board(), timeout=0.05).status == "unknown"
    assert gl.solve(hopeless_board(), timeout=None, max_steps=10**6).status == "unknown"
    assert gl.solve(gl.deal(8, 18, seed=1).board, max_steps=10).status == "unknown"


@pytest.mark.parametrize("search", [gl.solve, lambda board, **limits: gl.solve_many([board] * 4, **limits)])
def test_ctrl_c_stops_an_endless_search(search):
    board = hopeless_board()
    gl.solve(board, max_steps=1)
    # The timer's thread can only run if the search lets go of the GIL or returns to Python.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        search(board, timeout=None)


@pytest.mark.parametrize("gravity", ["none", "down"])
def test_solve_many_matches_solve(gravity):
    rules, limits = gl.Rules(gravity=gravity), {"timeout": None, "max_steps": 10**6}
    grids = plain_shuffles(120, 9, 16, seed=3)
    expected = [gl.solve(gl.Board(grid, rules), **limits) for grid in grids]
    assert gl.solve_many(grids, rules, workers=1, **limits) == expected
    assert gl.solve_many([gl.Board(grid, rules) for grid in grids], workers=3, **limits) == expected


def test_solve_many_takes_mixed_boards():
    boards = [[[1, 1]], gl.Board([[1, 2], [2, 1]]), gl.Board([[1, 2], [2, 1]], gl.Rules(3)), [[1, 0]]]
    statuses = [verdict.status for verdict in gl.solve_many(boards)]
    assert statuses == ["solvable", "unsolvable", "solvable", "unsolvable"]
    assert gl.solve_many([]) == gl.solve_many(np.empty((0, 2, 2))) == []
    with pytest.raises(gl.GridlinkError, match=r"board 1: .*ragged"):
        gl.solve_many([[[1, 1]], [[1], [1, 2]]])


@pytest.mark.parametrize("gravity", ["none", "down"])
def test_following_hints_wins_a_hard_board(gravity):
    board = gl.deal(6, 10, rules=gl.Rules(gravity=gravity), difficulty="hard", nearest=True, seed=4).board
    while board.tile_count:
        board = board.play(*gl.hint(board))
    with pytest.raises(gl.GridlinkError, match="no tiles"):
        gl.hint(board)


def test_hint_says_why_it_has_no_move():
    with pytest.raises(gl.UnsolvableError, match="already lost"):
        gl.hint(gl.Board([[1, 2, 3], [2, 1, 3]]))
    with pytest.raises(gl.UndecidedError, match="could not decide"):
        gl.hint(hopeless_board(), max_steps=1000)
