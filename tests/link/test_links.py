"""Links, moves and gravity against the slow rules."""

from itertools import combinations
from random import Random

import numpy as np
import pytest
from slow_rules import SlowRules, random_board, random_rules, tiles_of

import gridlink as gl


def scattered_board(random, rows, cols, gravity="none", kinds=2):
    cells = rows * cols
    pairs = random.randint(0, cells // 2)
    walls = random.randint(0, (cells - 2 * pairs) // 2)
    rules, sided = random_rules(random, gravity), random.random() < 0.3
    return random_board(random, rows, cols, pairs=pairs, kinds=kinds, rules=rules, walls=walls, sided=sided)


def assert_same_line(board, slow, tiles, a, b):
    link, corners = board.link(a, b), slow.line(tiles, a, b)
    assert (link and link.corners) == corners, (board, a, b)
    assert board.can_link(a, b) is (corners is not None)


@pytest.mark.parametrize("seed", range(4))
def test_links_and_moves_on_small_boards(seed):
    random = Random(seed)
    for _ in range(40):
        board = scattered_board(
            random, random.randint(1, 7), random.randint(1, 7), kinds=random.randint(1, 3)
        )
        slow, tiles = SlowRules(board), tiles_of(board)
        assert sorted(board.moves()) == slow.moves(tiles), board
        cells = list(np.ndindex(board.shape))
        for _ in range(40):
            choices = list(tiles) if tiles and random.random() < 0.9 else cells
            assert_same_line(board, slow, tiles, random.choice(choices), random.choice(choices))


@pytest.mark.parametrize("size", [(3, 61), (62, 3), (2, 140), (135, 3), (66, 66)])
def test_lines_cross_word_boundaries(size):
    random = Random(str(size))
    for _ in range(1 if min(size) > 3 else 8):
        rules = random_rules(random) if min(size) <= 3 else gl.Rules()
        board = random_board(random, *size, pairs=12, kinds=6, walls=random.randint(0, 60), rules=rules)
        slow, tiles = SlowRules(board), tiles_of(board)
        for a, b in random.sample([(a, b) for a, b in combinations(tiles, 2) if tiles[a] == tiles[b]], 8):
            assert_same_line(board, slow, tiles, a, b)


def test_ties_between_winding_lines():
    random = Random(5)
    for _ in range(400):
        board = random_board(random, 8, 8, pairs=1, kinds=1, walls=18, rules=gl.Rules(None, outside=False))
        assert_same_line(board, SlowRules(board), tiles_of(board), *tiles_of(board))


def test_moves_of_kinds_with_many_copies_are_the_pairs_that_link():
    random = Random(6)
    for _ in range(30):
        board = scattered_board(random, random.choice([3, 12]), random.choice([12, 70]))
        pairs = combinations(sorted(tiles_of(board)), 2)
        assert sorted(board.moves()) == [pair for pair in pairs if board.can_link(*pair)], board


@pytest.mark.parametrize("gravity", gl.GRAVITIES)
def test_play_and_shifts(gravity):
    random = Random(gravity)
    for _ in range(25):
        first = board = scattered_board(random, random.randint(1, 7), random.randint(1, 7), gravity)
        slow, played = SlowRules(board), []
        while moves := board.moves():
            move, tiles = random.choice(moves), tiles_of(board)
            sources = slow.play({cell: cell for cell in tiles}, *move)
            assert board.shifts(*move) == {source: cell for cell, source in sources.items() if source != cell}
            board = board.play(*move)
            played.append(move)
            assert tiles_of(board) == slow.play(tiles, *move)
        assert SlowRules(board).walls == slow.walls
        assert first.replay(played) == board


def test_a_line_lists_its_cells():
    link = gl.Board([[1, 2, 1]]).link((0, 0), (0, 2))
    assert (link.turns, link.cells) == (2, [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)])


def test_rays_stop_at_tiles_walls_and_the_ring():
    board = gl.Board([[0, 1, 0, 2], [0, -1, 0, 0]])
    assert board.rays((0, 1)) == [[(0, 2)], [], [(0, 0), (0, -1)], [(-1, 1)]]


def test_the_largest_board():
    grid = np.zeros((1000, 1000), int)
    grid[0, 0] = grid[999, 999] = 1
    grid[0, 1] = grid[999, 500] = -1
    assert gl.Board(grid).link((0, 0), (999, 999)).corners == [(0, 0), (1, 0), (1, 999), (999, 999)]
