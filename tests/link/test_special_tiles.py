import json
import pickle
from dataclasses import replace
from random import Random
from statistics import fmean

import numpy as np
import pytest
from slow_special import MECHANICS, SlowSpecial, clears, explore, piles_of, random_special_board

import gridlink as gl

each_combination = pytest.mark.parametrize("mechanics", MECHANICS, ids="+".join)


@each_combination
def test_moves_and_their_outcomes_are_the_slow_rules(mechanics):
    random = Random(str(mechanics))
    for size in [(4, 5), (5, 6), (3, 4), (6, 5)]:
        first = board = random_special_board(random, *size, mechanics)
        slow, piles, played = SlowSpecial(board), piles_of(board), []
        while legal := slow.moves(piles):
            assert sorted(board.moves()) == legal
            a, b = (random.choice(sorted(piles)) for _ in range(2))
            assert board.can_link(a, b) == slow.is_legal(piles, a, b) == (board.link(a, b) is not None)
            move = random.choice(legal)
            ends = slow.slide({cell: cell for cell in slow.take(piles, *move)}, board.rules.gravities[0])
            assert board.shifts(*move) == {start: end for end, start in ends.items() if start != end}
            board, piles = board.play(*move), slow.after(piles, move, len(played))
            played.append(move)
            assert piles_of(board) == piles
        assert board.moves() == []
        assert first.replay(played) == board


@each_combination
def test_verdicts_and_ratings_are_those_of_exhaustive_search(mechanics):
    random, statuses = Random(str(mechanics)), set()
    for number in range(30):
        size = random.choice([(3, 3), (3, 4), (2, 5), (2, 4)])
        board = random_special_board(random, *size, mechanics, most_tiles=10)
        (rate, reached), verdict = explore(board), gl.solve(board)
        statuses.add(verdict.status)
        assert verdict.status == ("solvable" if rate else "unsolvable"), repr(board)
        assert not rate or clears(board, verdict.moves)
        assert all(cell in piles for cell in verdict.stuck for piles in reached), repr(board)
        if number % 5 == 0:
            rating = gl.rate(board, playouts=2000, seed=number)
            assert rating.win_rate == pytest.approx(rate, abs=0.05)
            assert rating.losing_openings == sum(not explore(board.play(*move))[0] for move in board.moves())
    assert statuses == {"solvable", "unsolvable"}


@pytest.mark.parametrize("mechanics", [("ice",), ("layers",), ("stones", "ice", "layers")], ids="+".join)
def test_the_two_solvers_agree_on_boards_too_large_for_the_slow_rules(mechanics):
    random, statuses = Random(str(mechanics)), []
    for _ in range(300):
        board = random_special_board(random, 5, 6, mechanics)
        # To the kernels, any list of gravities makes the order of moves matter.
        in_order = replace(board.rules)
        in_order.__dict__["_key"] = in_order.max_turns, in_order.outside, ("none", "none")
        by_partners, by_order = (
            gl.solve_many([board], rules, workers=1, timeout=None, max_steps=400_000)[0].status
            for rules in (None, in_order)
        )
        if "unknown" not in (by_partners, by_order):
            assert by_partners == by_order, repr(board)
            statuses.append(by_order)
    assert min(statuses.count("solvable"), statuses.count("unsolvable")) > 20


@each_combination
def test_deals_and_shuffles_can_be_won_and_keep_what_is_special(mechanics):
    random, shuffled = Random(str(mechanics)), 0
    for seed in range(8):
        board = random_special_board(random, 4, 5, mechanics)
        band = {"difficulty": (0.05, 0.9), "nearest": True} if seed % 4 == 0 else {}
        try:
            dealt = gl.shuffle(board, seed=seed, max_steps=300_000, **band)
        except gl.UndecidedError:
            continue
        shuffled += 1
        before, after = piles_of(board), piles_of(dealt.board)
        assert clears(dealt.board, dealt.solution)
        assert _outline(after) == _outline(before)
        assert _tiles(after) == _tiles(before)
    assert shuffled >= 3


def _outline(piles):
    return {cell: (len(pile.tiles), pile.frozen) for cell, pile in piles.items()}


def _tiles(piles):
    return sorted(tile for pile in piles.values() for tile in pile.tiles)


@pytest.mark.parametrize("gravity", ["none", "down", "inward", ("down", "left", "none")])
@pytest.mark.parametrize(("ice", "stones"), [(6, 2), (0, 16), (36, 0), (12, 12)])
def test_counted_ice_and_stones_are_placed_at_random(gravity, ice, stones):
    heights, places = np.ones((6, 8), int), set()
    heights[2:4, 2:6], heights[0, :2] = 2, (0, -1)
    for seed in range(4):
        options = {"rules": gl.Rules(gravity=gravity), "sides": seed == 1, "seed": seed}
        band = {"difficulty": (0, 0.9), "nearest": True, "max_steps": 10**6} if seed == 2 else {}
        dealt = gl.deal(shape=heights, ice=ice, stones=stones, **options, **band)
        board, is_stone = dealt.board, dealt.board.grid == -2
        assert (is_stone.sum(), 0 if board.ice is None else board.ice.sum()) == (stones, ice)
        assert np.array_equal(board.heights + is_stone, np.maximum(heights, 0))
        assert (heights[is_stone] == 1).all()
        assert clears(board, dealt.solution)
        places.add(frozenset(_outline(piles_of(board)).items()))
    assert len(places) == 4


def test_a_large_board_crowded_with_stones_is_dealt():
    dealt = gl.deal(50, 50, stones=700, ice=200, seed=1)
    assert dealt.board.replay(dealt.solution).tile_count == 0


@pytest.mark.parametrize(("side", "deals"), [(6, 100), (20, 20), (120, 3)])
def test_a_pyramid_is_dealt_without_stranding_its_peak(side, deals):
    inset = np.minimum(np.arange(side), np.arange(side)[::-1])
    heights = np.minimum.outer(inset, inset).clip(max=7) + 1
    for seed in range(deals):
        dealt = gl.deal(shape=heights, seed=seed, max_steps=200 * int(heights.sum()))
        assert dealt.board.replay(dealt.solution).tile_count == 0


def test_masks_put_ice_and_stones_where_they_say():
    ice, stones = np.zeros((2, 4, 5), bool)
    ice[1, 1] = stones[0, 0] = stones[2, 3] = True
    board = gl.deal(4, 5, ice=ice, stones=stones.tolist(), seed=1).board
    assert np.array_equal(board.ice, ice)
    assert np.array_equal(board.grid == -2, stones)
    again = gl.deal(shape=board, seed=2).board
    assert _outline(piles_of(again)) == _outline(piles_of(board))


def test_only_an_array_gives_a_shape_heights():
    board = gl.deal(shape=[[2, 1, 1, 2]], seed=1).board
    assert board.heights.tolist() == [[2, 1, 1, 2]]
    assert gl.deal(shape=board, seed=1).board.heights.tolist() == [[1, 1, 1, 1]]


def test_a_shuffle_that_cannot_be_won_says_so():
    for board in gl.Board([[1, 0]], under=[[[1, 0]]]), gl.Board([[1, 0, 1]], ice=[[1, 0, 0]]):
        with pytest.raises(gl.UnsolvableError):
            gl.shuffle(board)


def test_a_played_board_needs_no_counter():
    rules = gl.Rules(gravity=["down", "left", "up"])
    dealt = gl.deal(4, 4, rules=rules, seed=1)
    assert dealt.board.play(*dealt.solution[0]).rules.gravity == ("left", "up", "down")
    assert dealt.board.replay(dealt.solution[:3]).rules == rules
    assert gl.Rules(gravity=["down", "down"]) == gl.Rules(gravity="down")


def test_a_board_is_plain_again_once_its_ice_and_layers_are_gone():
    board = gl.Board([[1, 1, 2, 0]], ice=[[0, 0, 1, 0]], under=[[[2, 0, 0, 0]]])
    assert (board.special, board.to_json()["version"]) == (("ice", "layers"), 2)
    assert pickle.loads(pickle.dumps(board)) == board != gl.Board(board.grid, under=board.under)
    assert json.loads(repr(board)) == board.to_json()
    assert board.play((0, 0), (0, 1)).to_json() == gl.Board([[2, 0, 2, 0]]).to_json()
    for array in board.ice, board.under, board.heights:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_a_covered_odd_kind_is_named():
    verdict = gl.solve(gl.Board([[1, 1]], under=[[[0, 7]]], labels={7: "猫"}))
    assert (verdict.odd_kind, "猫" in verdict.reason) == (7, True)


def test_special_boards_are_solved_in_batches():
    random = Random(1)
    boards = [random_special_board(random, 3, 4, mechanics) for mechanics in MECHANICS for _ in range(3)]
    assert gl.solve_many(boards) == [gl.solve(board) for board in boards]


def test_a_board_with_a_million_pairs_is_still_proved_lost_by_its_covered_tiles():
    grid, under = np.ones((40, 40), int), np.zeros((40, 40), int)
    grid[0, :2], under[0, :2] = (2, 3), (3, 2)
    assert gl.solve(gl.Board(grid, under=[under], ice=np.eye(40))).status == "unsolvable"


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: gl.Board([[1, 0]], ice=[[0, 1]]), "ice_without_tile"),
        (lambda: gl.Board([[1, 1]], ice=[[0, 1, 0]]), "misfit"),
        (lambda: gl.Board([[1, -2]], under=[[[0, 1]]]), "floating_tile"),
        (lambda: gl.Board([[1, 1]], under=[[[0, 0]], [[1, 1]]]), "floating_tile"),
        (lambda: gl.Board([[1, 1]], under=np.ones((1, 2))), "not_layers"),
        (lambda: gl.Board([[1, 1]], under=[[[1, 1]]] * 32), "too_many_layers"),
        (lambda: gl.Board([[1, 1]], sides=[[0, 1]], under=[[[1, 1]]]), "bad_under_sides"),
        (lambda: gl.Board([[1, 1]], ice=[[0, 1]]).play((0, 0), (0, 1)), "frozen"),
        (lambda: gl.Board([[-2, -2]]).play((0, 0), (0, 1)), "not_a_tile"),
        (lambda: gl.Rules(gravity=[]), "bad_gravity"),
        (lambda: gl.Rules(gravity=["down", "sideways"]), "bad_gravity"),
        (lambda: gl.Rules(gravity=["down", "up"] * 33), "too_many_gravities"),
        (lambda: gl.deal(4, 4, stones=3), "odd_with_stones"),
        (lambda: gl.deal(shape=[[2, 2, 1, 1]], stones=4), "too_many_stones"),
        (lambda: gl.deal(shape=[[2, 2, 1, 1]], stones=[[1, 0, 0, 0]]), "misplaced_stone"),
        (lambda: gl.deal(2, 2, ice=3), "too_much_ice"),
        (lambda: gl.deal(2, 2, ice=0.5), "not_whole"),
        (lambda: gl.deal(2, 2, choices=(7, 5)), "bad_choices"),
        (lambda: gl.solve(gl.deal(shape=np.full((100, 100), 2)).board), "too_many_to_search"),
    ],
)
def test_bad_input_is_named(make, code):
    with pytest.raises(gl.GridlinkError) as caught:
        make()
    assert caught.value.code == code


@pytest.mark.parametrize(
    "options",
    [
        {"choices": (5, 7)},
        {"choices": (20, 24)},
        {"choices": (7, 10), "difficulty": "medium"},
        {"choices": (7, 9), "ice": 10, "rules": gl.Rules(gravity="down")},
    ],
    ids=str,
)
def test_choices_hold_on_fresh_playouts(options):
    dealt, (fewest, most) = gl.deal(9, 16, seed=1, **options), options["choices"]
    assert dealt.board.replay(dealt.solution).tile_count == 0
    assert fewest <= dealt.choices <= most
    for seed in range(3):
        rating = gl.rate(dealt.board, openings=False, seed=seed)
        assert fewest <= fmean(rating.choices) <= most
        assert "difficulty" not in options or 0.3 <= rating.win_rate <= 0.7


def test_choices_out_of_reach_give_the_nearest():
    with pytest.raises(gl.BandOutOfReachError, match="40 to 50 choices") as caught:
        gl.deal(4, 4, choices=(40, 50), seed=1, max_steps=10**6)
    nearest = caught.value.nearest
    assert nearest.choices == pytest.approx(fmean(gl.rate(nearest.board, seed=1).choices), rel=0.1)


def test_a_shuffle_keeps_a_hard_board_hard():
    dealt = gl.deal(8, 12, difficulty="hard", seed=1)
    shuffled = gl.shuffle(dealt.board.replay(dealt.solution[:5]), difficulty="hard", seed=2).board
    assert gl.rate(shuffled, openings=False, seed=3).win_rate <= 0.1
