"""Deals, shuffles, ratings and bands of difficulty."""

import pickle
from collections import Counter
from random import Random

import numpy as np
import pytest
from slow_rules import clears, exact_win_rate, is_solvable, random_board, random_rules, tiles_of

import gridlink as gl
from gridlink.grid.jobs import run_job
from gridlink.grid.kernels.jobs import Job
from gridlink.link import kernels
from gridlink.link.dealer import plain_shuffles
from gridlink.link.difficulty import BANDS
from gridlink.link.search import ROUTINES


def touching_pairs(grid):
    return (grid[1:] == grid[:-1]).sum() + (grid[:, 1:] == grid[:, :-1]).sum()


@pytest.mark.parametrize("gravity", gl.GRAVITIES)
def test_any_shape_deals_or_is_truly_impossible(gravity):
    random, dealt_count = Random(gravity), 0
    for seed in range(25):
        rules, sides = random_rules(random, gravity), random.random() < 0.5
        blanks = random_board(random, 4, 5, pairs=random.randint(1, 5), kinds=1, rules=rules, walls=seed % 6)
        try:
            dealt = gl.deal(shape=blanks.grid, rules=rules, sides=sides, seed=seed)
        except gl.UnsolvableError:
            assert not is_solvable(blanks)
            continue
        dealt_count += 1
        assert np.array_equal(np.minimum(dealt.board.grid, 1), blanks.grid)
        assert (dealt.board.rules, dealt.board.sides is not None) == (rules, sides)
        assert clears(dealt.board, dealt.solution)
    assert dealt_count > 10


@pytest.mark.parametrize("gravity", ["none", "down", "inward"])
@pytest.mark.parametrize("wall_share", [0, 0.1])
def test_large_shapes_deal(gravity, wall_share):
    mask = np.ones(3600, int)
    mask[Random(2).sample(range(3600), int(3600 * wall_share))] = -1
    dealt = gl.deal(shape=mask.reshape(60, 60), rules=gl.Rules(gravity=gravity), seed=1)
    assert dealt.board.replay(dealt.solution).tile_count == 0


@pytest.mark.parametrize("gravity", ["inward", "outward"])
def test_huge_boards_deal_under_two_pulls(gravity):
    dealt = gl.deal(200, 200, rules=gl.Rules(gravity=gravity), seed=1)
    assert dealt.board.replay(dealt.solution).tile_count == 0


def test_a_board_as_the_shape_brings_its_rules():
    shape = gl.Board([[1, 1]], gl.Rules(gravity="down"))
    assert gl.deal(shape=shape).board.rules == shape.rules
    assert gl.deal(shape=shape, rules=gl.Rules(1)).board.rules == gl.Rules(1)


def test_a_seed_means_the_same_everywhere():
    assert gl.deal(2, 6, seed=1).board.grid.tolist() == [[2, 3, 2, 1, 2, 1], [3, 3, 2, 1, 1, 3]]
    dealt = gl.deal(4, 4)
    assert gl.deal(4, 4, seed=dealt.seed) == dealt != gl.deal(4, 4, seed=dealt.seed + 1)


@pytest.mark.parametrize(
    ("options", "counts"),
    [
        ({}, [4, 4, 4, 4, 2]),
        ({"copies": 6}, [6, 6, 6]),
        ({"kinds": 4}, [6, 4, 4, 4]),
        ({"copies": [2, 12, 4]}, [2, 12, 4]),
        ({"kinds": 9, "copies": 2}, [2] * 9),
    ],
)
def test_kinds_and_copies(options, counts):
    assert np.bincount(gl.deal(3, 6, seed=1, **options).board.grid.ravel()).tolist() == [0, *counts]


@pytest.mark.parametrize("size", [(8, 18), (16, 30)])
@pytest.mark.parametrize("gravity", ["none", "down"])
def test_deals_look_shuffled(size, gravity):
    grids = [gl.deal(*size, rules=gl.Rules(gravity=gravity), seed=seed).board.grid for seed in range(100)]
    assert 4 < np.mean([touching_pairs(grid) for grid in grids]) < 7


def test_pairs_two_cells_apart_are_about_as_common_as_in_a_shuffle():
    def near_pairs(grid):
        straight = (grid[2:] == grid[:-2]).sum() + (grid[:, 2:] == grid[:, :-2]).sum()
        return straight + (grid[1:, 1:] == grid[:-1, :-1]).sum() + (grid[1:, :-1] == grid[:-1, 1:]).sum()

    dealt = sum(near_pairs(gl.deal(8, 18, seed=seed).board.grid) for seed in range(200))
    assert dealt == pytest.approx(sum(map(near_pairs, plain_shuffles(200, 8, 18, seed=1))), rel=0.2)


def test_pairs_along_an_edge_do_not_crowd_at_one_distance():
    tops = np.array([gl.deal(8, 18, seed=seed).board.grid[0] for seed in range(2000)])
    shares = np.array([(tops[:, apart:] == tops[:, :-apart]).mean() for apart in range(1, 16)])
    assert (shares[1:] / shares[:-1]).min() > 0.7


def test_large_deals_keep_partners_near_enough_to_be_solved():
    boards = [gl.deal(30, 30, rules=gl.Rules(gravity="down"), seed=seed).board for seed in range(10)]
    assert sum(gl.solve(board, max_steps=20_000_000).status == "solvable" for board in boards) >= 9


def test_a_shape_that_no_deal_clears_says_why():
    rooms = np.ones((9, 19), int)
    rooms[:, 9] = -1
    with pytest.raises(gl.UnsolvableError, match="walls enclose"):
        gl.deal(shape=rooms, rules=gl.Rules(outside=False))
    with pytest.raises(gl.UnsolvableError, match="can never go"):
        gl.deal(shape=[[1, 0], [0, 1]], rules=gl.Rules(max_turns=0))


@pytest.mark.parametrize("sided", [False, True])
@pytest.mark.parametrize("gravity", ["none", "left"])
def test_shuffle_keeps_the_tiles_and_cells(sided, gravity):
    board = random_board(
        Random(1), 6, 7, pairs=14, kinds=5, walls=3, rules=gl.Rules(gravity=gravity), sided=sided
    )
    board = gl.Board(
        board.grid * np.where(board.grid > 0, 7, 1), board.rules, sides=board.sides, labels={7: "あ"}
    )
    dealt = gl.shuffle(board, seed=1)
    assert np.array_equal(np.minimum(dealt.board.grid, 1), np.minimum(board.grid, 1))
    assert Counter(tiles_of(dealt.board).values()) == Counter(tiles_of(board).values())
    assert dealt.board.labels == {7: "あ"}
    assert clears(dealt.board, dealt.solution)


def test_shuffle_names_a_kind_that_cannot_pair():
    with pytest.raises(gl.UnsolvableError, match="kind 2 has an odd"):
        gl.shuffle(gl.Board([[1, 1, 2, 3]]))
    with pytest.raises(gl.UnsolvableError, match="kind 2 has 2 tiles on side 0 but 0"):
        gl.shuffle(gl.Board([[1, 1, 2, 2]], sides=[[0, 1, 0, 0]]))
    assert gl.shuffle(gl.Board([[0, -1]])).solution == []


@pytest.mark.parametrize("gravity", ["none", "down", "outward"])
def test_ratings_match_exact_rates(gravity):
    random, uncertain = Random(gravity), 0
    while uncertain < 4:
        board = random_board(
            random, 3, 4, pairs=6, kinds=3, rules=gl.Rules(2, random.random() < 0.3, gravity)
        )
        exact, rating = exact_win_rate(board), gl.rate(board, playouts=20_000, seed=1)
        assert rating.win_rate == pytest.approx(exact, abs=0.012)
        assert rating.interval[0] <= rating.win_rate <= rating.interval[1] < rating.interval[0] + 0.015
        assert rating.choices[0] == rating.opening_moves == len(board.moves())
        assert rating.losing_openings == sum(not is_solvable(board.play(*move)) for move in board.moves())
        assert rating.undecided_openings == 0
        uncertain += 0 < exact < 1


@pytest.mark.parametrize("max_turns", [1, 2, None])
def test_ratings_of_boards_with_enclosed_tiles_match_plain_random_play(max_turns):
    random = Random(max_turns or 0)
    board = gl.deal(6, 8, kinds=8, rules=gl.Rules(max_turns), difficulty=(0.2, 1), seed=1).board
    choices, wins = [[] for _ in range(24)], 0
    for _ in range(600):
        position = board
        while moves := position.moves():
            choices[24 - position.tile_count // 2].append(len(moves))
            position = position.play(*random.choice(moves))
        wins += position.tile_count == 0
    ratings = [gl.rate(board, openings=False, seed=seed) for seed in range(6)]
    assert np.mean([rating.win_rate for rating in ratings]) == pytest.approx(wins / 600, abs=0.06)
    means = np.mean([rating.choices[:12] for rating in ratings], axis=0)
    assert means == pytest.approx([np.mean(counts) for counts in choices[:12]], rel=0.08)


def test_a_rating_keeps_its_limit_where_one_move_takes_very_long():
    grid = -(np.random.default_rng(1).random((100, 100)) < 0.25).astype(int)
    grid[::4, ::4] = 1
    board = gl.Board(grid, gl.Rules(max_turns=8))
    inputs = board._setup(), board._codes, 1, False
    memory = run_job(ROUTINES, kernels.rating.start_rate, inputs, None, 500_000)
    assert Job(memory).steps < 600_000


def test_a_rating_cut_short_says_how_many_games_it_played():
    board = gl.deal(8, 18, seed=1).board
    assert 0 < gl.rate(board, playouts=10**6, max_steps=10**6).playouts < 10**4
    with pytest.raises(gl.UndecidedError):
        gl.rate(board, max_steps=1)


@pytest.mark.parametrize("size", [(6, 10), (8, 18)])
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", (0.15, 0.25)])
def test_bands_hold_on_other_playouts(size, difficulty):
    low, high = BANDS.get(difficulty, difficulty)
    for seed in range(2):
        dealt = gl.deal(*size, difficulty=difficulty, sides=bool(seed), seed=seed)
        assert low <= gl.rate(dealt.board, playouts=4000, openings=False, seed=99).win_rate <= high
        assert clears(dealt.board, dealt.solution)
        assert set(Counter(dealt.board.grid.ravel()).values()) == {4}


def test_a_band_out_of_reach_gives_the_nearest_rate():
    with pytest.raises(gl.BandOutOfReachError, match=r"nearest rate found was 1\.000") as caught:
        gl.deal(4, 4, copies=2, difficulty="hard", seed=1)
    nearest = pickle.loads(pickle.dumps(caught.value)).nearest
    assert clears(nearest.board, nearest.solution)
    assert gl.deal(4, 4, copies=2, difficulty="hard", nearest=True, seed=1) == nearest
