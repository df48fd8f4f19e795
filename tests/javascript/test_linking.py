"""Every linking call in Node, held against Python."""

import json
from pathlib import Path

import numpy as np
import pytest
from link_calls import LIMITS, assert_same, random_calls

import gridlink as gl
from gridlink.link.dealer import plain_shuffles

TESTS = Path(__file__).parents[1]
PAIR = [[1, 1]]


@pytest.fixture
def agreed(node):
    def run(calls):
        found = node('return (await import("./calls.js")).outcomes(gl, data)', calls)
        assert_same(calls, found)
        return found

    return run


@pytest.mark.parametrize("gravity", [*gl.GRAVITIES, "special"])
def test_random_calls(agreed, gravity):
    found = agreed(random_calls(gravity, 80 if gravity in ("none", "special") else 20))
    statuses = {
        outcome["result"].get("status") for outcome in found if isinstance(outcome.get("result"), dict)
    }
    assert {"solvable", "unsolvable", "unknown"} <= statuses
    assert {"not_a_pair", "no_line", "already_lost"} <= {outcome.get("code") for outcome in found}


def test_searches_that_need_more_memory_or_a_stand_in(agreed):
    huge_kind, rooms = np.full((60, 60), 3), np.ones((9, 19), int)
    huge_kind[30:32, 30:32], rooms[:, 9] = [[1, 2], [2, 1]], -1
    boards = [
        *gl.load_all(TESTS / "link" / "boards" / "hard-12x24.txt")[:6],
        *(gl.Board(grid, gl.Rules(gravity="inward")) for grid in plain_shuffles(3, 8, 18, seed=1)),
        gl.Board(huge_kind),
        gl.Board(rooms, gl.Rules(outside=False)),
        gl.deal(60, 60, kinds=2, seed=1).board,
    ]
    limits = LIMITS | {"maxSteps": 5_000_000}
    agreed([{"name": "solve", "board": board.to_json(), "options": limits} for board in boards])
    no_ring = {"rules": {"outside": False}, "seed": 1}
    found = agreed(
        [
            {"name": "deal", "options": {"shape": rooms.tolist(), **no_ring}},
            {
                "name": "deal",
                "options": {"rows": 150, "cols": 150, "rules": {"gravity": "inward"}, "seed": 2},
            },
            {"name": "deal", "options": {"rows": 8, "cols": 18, "difficulty": "hard", "seed": 1}},
            {
                "name": "deal",
                "options": {"rows": 80, "cols": 80, "kinds": 1, "difficulty": "hard", "seed": 1},
            },
            {"name": "rate", "board": [[1] * 80] * 80},
            {"name": "moves", "board": [[1] * 60] * 60},
            {"name": "moves", "board": {"grid": [[1] * 1000] * 1000, "max_turns": None}},
        ]
    )
    codes = ["unclearable_shape", None, None, "too_many_pairs", "too_many_pairs", None, "too_many_moves"]
    assert [outcome.get("code") for outcome in found] == codes


def test_json_boards_in_every_form(agreed):
    boards = [
        [["猫", "dog", 2], ["dog", None, "猫"], [" 2 ", "#", "."]],
        ["0110", "1#-11"],
        ["🇯🇵👍🏽が", "か\u3099👍🏽🇯🇵"],
        ["a b", "b,a"],
        ["-1_1", "2--2"],
        ["-101-1", "-110-1"],
        ["1-1", "2_2"],
        ["- _", "_ -"],
        {
            "name": "one",
            "Tiles": PAIR,
            "sides": [[0, 1]],
            "tags": ["easy", "new"],
            "solution": [[[0, 0], [0, 1]]],
        },
        {"rows": ["a-a"], "size": [1, 3], "bridges": [], "hints": [[]]},
        {"grid": None, "rows": ["a-", "-a"], "tags": ["easy"]},
        [["３", "3.0", "3.00E+00", "007", "-2"]],
        {"Grid": PAIR, "Max Turns": 0, "rules": {"Gravity": " Down"}, "other": 1},
        {"grid": PAIR, "rule": "match them", "rues": None, "rulez": {"score": 2}, "reset": {"gravity": "up"}},
        {"board": {"grid": PAIR, "sides": ["01"], "labels": {"1": "__proto__"}}, "outside": False},
        {"shape": ["11"], "format": "constructor"},
        json.loads((TESTS / "files" / "samples" / "board-version-1.json").read_bytes()),
    ]
    assert all(
        "result" in outcome for outcome in agreed([{"name": "board", "board": board} for board in boards])
    )


def test_an_odd_kind_that_looks_like_a_filler_is_queried(agreed):
    boards = [{"grid": [[1]], "labels": {"1": label}} for label in ("*", "--", "□", "a-", "🍎", "")]
    found = agreed([{"name": "solve", "board": board, "options": LIMITS} for board in boards])
    assert ["?" in outcome["result"]["reason"] for outcome in found] == [True] * 3 + [False] * 3


def test_a_pack_is_read_as_it_is(node):
    lines = (TESTS / "packs" / "samples" / "version-1.jsonl").read_text("utf-8").splitlines()
    script = "return data.map((line) => gl.board(line).replay(JSON.parse(line).solution).tileCount)"
    assert node(script, lines) == [0] * len(lines)


def test_bad_input_gets_pythons_error_and_the_engine_goes_on(agreed):
    boards = [
        [[1, 2], [1]],
        [[]],
        [[1, -5]],
        [[2**31]],
        [[1] * 6] * 1001,
        {"rules": {}},
        {"grid": PAIR, "Rulse": {"Max Turns": 1}},
        {"tiles": PAIR, "floor": [[0, 0]]},
        {"rows": ["ab", "ba"], "hints": [[0, 0]]},
        {"format": "gridlink-board", "version": 3, "grid": PAIR},
        {"grid": [["a", "a"]], "labels": {"1": "b"}},
        {"grid": PAIR, "labels": {"1": 5}},
        *({"grid": PAIR, "sides": sides} for sides in ([[0, 2]], [[0]])),
        *({"grid": PAIR, "rules": rules} for rules in (3, {"turns": 1}, {"gravity": "sideways"})),
        *(
            {"grid": PAIR, "rules": rules}
            for rules in ({"max_turns": -1}, {"max_turns": 1.5}, {"outside": 1})
        ),
    ]
    cells = [
        [0],
        [0, 2],
        [-1, 0],
        [0.5, 0],
        "ab",
        None,
        [0, 0, 0],
        ["0", "1"],
        {"row": 0, "col": "x" * 99},
        [0, 10**9],
    ]
    deals = [
        {},
        {"rows": 3, "cols": 3},
        {"rows": 0, "cols": 2},
        {"rows": 2000, "cols": 2},
        {"rows": "2", "cols": 2},
        *({"shape": shape} for shape in ([[0, -1]], [[1, 2]], [1, 1], 11, [[1, 1], [1]], [[1, None]], [])),
        {"shape": PAIR, "rows": 2},
        {"shape": [[1, 0], [0, 1]], "rules": {"maxTurns": 0}},
        {"rows": 200, "cols": 200, "difficulty": "easy"},
    ]
    more = [
        *({"copies": copies} for copies in (3, 0, [2, 2], [], [8, 8.5], "4", True)),
        *({"kinds": kinds} for kinds in (0, 9, 2.5)),
        {"kinds": 3, "copies": 4},
        {"sides": "yes"},
        *({"difficulty": band} for band in ("toString", 1.5, [0.5], [0.7, 0.2], ["0", 1], [0, 2])),
        *({"seed": seed} for seed in ("1", 1.5)),
        *({"timeout": seconds} for seconds in (-1, "1")),
        *({"maxSteps": steps} for steps in (-1, 0.5, 0)),
        {"copies": 2, "difficulty": "hard", "seed": 1, "maxSteps": 100_000},
    ]
    calls = [
        *({"name": "board", "board": board} for board in boards),
        *(
            {"name": name, "board": PAIR, "args": [[0, 0], cell]}
            for cell in cells
            for name in ("link", "play")
        ),
        *(
            {"name": "replay", "board": PAIR, "args": [moves]}
            for moves in (5, [5], [[[0, 0]]], [[[0, 0], [9, 9]]])
        ),
        *({"name": "deal", "options": options} for options in deals),
        *({"name": "deal", "options": {"rows": 4, "cols": 4} | options} for options in more),
        *({"name": "rate", "board": PAIR, "options": {"playouts": count}} for count in (0, 10**8)),
        {"name": "rate", "board": PAIR, "options": {"maxSteps": 0}},
        *({"name": name, "board": [[1] * 101] * 100} for name in ("solve", "rate", "hintAsync")),
        {"name": "hint", "board": [[0]]},
        *({"name": "shuffle", "board": board} for board in ([[1, 2]], {"grid": PAIR, "sides": [[1, 1]]})),
    ]
    *refused, last = agreed([*calls, {"name": "solve", "board": PAIR}])
    assert [call for call, outcome in zip(calls, refused, strict=True) if "error" not in outcome] == []
    assert last["result"]["status"] == "solvable"
