import json
import tracemalloc
from pathlib import Path
from statistics import mean

import jsonschema
import pytest
from command_line import gridlink
from long_jobs import colliding_recipe, levels_in, made
from slow_rules import clears

import gridlink as gl
from gridlink.files.board_json import board_from_json
from gridlink.packs import making

SAMPLE = Path(__file__).parent / "samples" / "version-1.jsonl"

VARIED = """
seed = 5
size = "4x6"

[[stage]]
name = "入门"
count = 4
size = ["4x4", "4x6"]
kinds = [2, 4]

[[stage]]
count = 4
gravity = ["down", "inward"]
max_turns = "none"
outside = false
sides = true
ratings = false

[[stage]]
count = 2
difficulty = "easy"
"""


def solution_clears(level):
    return clears(board_from_json(level), [tuple(map(tuple, move)) for move in level["solution"]])


def pairing(level):
    cells = [kind for row in level["grid"] for kind in row]
    return tuple(cells.index(kind) for kind in cells)


def test_each_level_is_what_its_stage_asks_for_and_its_solution_clears_it():
    levels = made(VARIED)
    boards = gl.load_all("levels.jsonl")
    assert [level["number"] for level in levels] == list(range(1, 11))
    assert [level.get("stage") for level in levels] == ["入门"] * 4 + [None] * 6
    assert [(board.shape, board.grid.max()) for board in boards[:4]] == [((4, 4), 2), ((4, 6), 4)] * 2
    assert [board.rules for board in boards[4:8]] == [
        gl.Rules(None, False, g) for g in ("down", "inward")
    ] * 2
    assert [board.sides is not None for board in boards] == [False] * 4 + [True] * 4 + [False] * 2
    assert [level["rating"] is None for level in levels] == [False] * 4 + [True] * 4 + [False] * 2
    assert all(map(solution_clears, levels))
    assert sorted(path.name for path in Path().iterdir()) == ["levels.jsonl", "levels.toml"]


def test_new_packs_and_the_kept_sample_follow_the_published_schema():
    schema = json.loads(gridlink("pack", "--schema").out)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for level in made(VARIED) + levels_in(SAMPLE):
        validator.validate(level)
        assert level.keys() <= schema["properties"].keys()
        assert not validator.is_valid(level | {"solution": [[0, 1]]})
    assert schema["$defs"]["gravity"]["enum"] == list(gl.GRAVITIES)


def test_a_version_1_pack_still_opens_and_its_stored_solutions_hold():
    assert gridlink("check", SAMPLE, "--max-steps", 0) == (0, "10 checked: 10 solvable\n", "")
    assert all(map(solution_clears, levels_in(SAMPLE)))


def test_shapes_keep_their_walls_and_their_own_kinds_and_rules_unless_the_recipe_has_some():
    Path("ring.csv").write_text("x,x,x\nx,#,x\nx,x,x\n", encoding="utf-8")
    Path("more.jsonl").write_text(
        '{"kinds": 1, "gravity": "up", "shape": ["1101", "1000"]}', encoding="utf-8"
    )
    ring, other = made('shapes = ["ring.csv", "more.jsonl"]')
    assert [[min(kind, 1) for kind in row] for row in ring["grid"]] == [[1, 1, 1], [1, -1, 1], [1, 1, 1]]
    assert (other["grid"], other["rules"]["gravity"]) == ([[1, 1, 0, 1], [1, 0, 0, 0]], "up")
    [other] = made('shapes = "more.jsonl"\ncopies = 2\ngravity = "left"')
    assert (max(map(max, other["grid"])), other["rules"]["gravity"]) == (2, "left")


def test_ratings_follow_the_curve():
    levels = made('size = "6x10"\ncount = 5\ncurve = [1.0, 0.6, "hard"]')
    bands = [level["difficulty"] for level in levels]
    assert bands == [[0.9, 1], [0.7, 0.9], [0.5, 0.7], [0.25, 0.4], [0, 0.1]]
    for level, (low, high) in zip(levels, bands, strict=True):
        assert low <= level["rating"]["win_rate"] <= high
    errors = [gl.rate(board_from_json(x), seed=1).win_rate - x["rating"]["win_rate"] for x in levels]
    assert mean(map(abs, errors)) < 0.04


def test_every_miss_is_named_and_the_next_run_keeps_the_other_levels(monkeypatch):
    good = '[[stage]]\nsize = "4x6"\ncount = 3\ndifficulty = "easy"\n'
    hard = '[[stage]]\nname = "end"\nshapes = ["diamond", "note"]\nkinds = 1\ndifficulty = "hard"\n'
    Path("levels.toml").write_text(good + hard + good, encoding="utf-8")
    result = gridlink("pack", "levels.toml", "--workers", 1, "--plot", "plot.svg")
    assert (result.status, Path("levels.jsonl").exists(), Path("plot.svg").exists()) == (2, False, True)
    for place in "diamond, level 4", "note, level 5":
        assert f'stage 2 "end", {place}: no deal was found' in result.err

    dealt, deal_level = [], making.deal_level
    monkeypatch.setattr(
        making, "deal_level", lambda order, n: dealt.append(order.number) or deal_level(order, n)
    )
    mended = good + hard.replace("hard", "easy") + good
    resumed = made(mended, "--workers", 1)
    assert dealt == [4, 5]
    assert resumed == made(mended)


@pytest.mark.parametrize("ratings", ["true", "false"])
def test_pack_and_check_both_list_a_level_that_was_only_the_nearest(ratings):
    recipe = f'size = "2x2"\ncount = 1\ndifficulty = "hard"\nnearest = true\nratings = {ratings}'
    Path("hard.toml").write_text(recipe, encoding="utf-8")
    packed, checked = gridlink("pack", "hard.toml"), gridlink("check", "hard.jsonl")
    assert (packed.status, checked.status) == (0, 0)
    assert all("its win rate is 1.0, outside [0.0, 0.1]" in text for text in (packed.err, checked.out))
    assert gridlink("check", "hard.jsonl", "--json").json[0]["status"] == "out_of_band"


def test_a_change_to_one_stage_leaves_the_others_as_they_were():
    def later(first):
        levels = made(
            f'size = "4x6"\ncount = 2\n{first}[[stage]]\nname = "b"\n[[stage]]\n[[stage]]\nname = "b"'
        )
        assert [level.pop("number") for level in levels] == list(range(1, len(levels) + 1))
        return levels[-6:]

    assert later("") == later('[[stage]]\nname = "a"\ncount = 3\n')
    assert later("[[stage]]\ncount = 1\n") == later("[[stage]]\ncount = 5\n")
    assert later("") == later('[[stage]]\nsize = "4x4"\n[[stage]]\ndifficulty = "easy"\n')


@pytest.mark.parametrize("count", [1, 1200])
def test_a_pack_named_json_is_one_array(count):
    levels = made(f'size = "4x6"\ncount = {count}\nratings = false')
    assert gridlink("pack", "levels.toml", "-o", "levels.JSON").status == 0
    assert json.loads(Path("levels.JSON").read_bytes()) == levels
    assert gridlink("check", "levels.JSON").out == f"{count} checked: {count} solvable\n"


def test_no_two_levels_are_alike_even_with_their_kinds_renamed():
    # There are 105 ways to pair eight cells, so most of these deals collide.
    stage = '[[stage]]\nsize = "2x4"\ncopies = 2\ncount = 20\n'
    levels = made(stage * 2, "--no-ratings")
    assert len({pairing(level) for level in levels}) == len({level["id"] for level in levels}) == 40


def test_asking_for_more_levels_than_exist_leaves_the_old_pack():
    old = made('size = "2x2"\ncopies = 2\ncount = 1')
    Path("levels.toml").write_text('size = "2x2"\ncopies = 2\ncount = 3', encoding="utf-8")
    result = gridlink("pack", "levels.toml")
    assert (result.status, "duplicates of earlier levels" in result.err) == (2, True)
    assert levels_in("levels.jsonl") == old
    assert not Path("levels.jsonl.partial").exists()


def test_the_seed_decides_the_pack_and_the_workers_do_not():
    recipe = colliding_recipe(1600)
    made(recipe, "--workers", 1)
    alone = Path("levels.jsonl").read_bytes()
    made(recipe, "--workers", 3)
    assert Path("levels.jsonl").read_bytes() == alone
    made(recipe, "--seed", 4)
    assert Path("levels.jsonl").read_bytes() != alone


def test_memory_does_not_grow_with_the_count():
    def peak(count):
        Path("levels.toml").write_text(f'size = "4x6"\ncount = {count}\nratings = false', encoding="utf-8")
        tracemalloc.start()
        try:
            assert gridlink("pack", "levels.toml", "--workers", 1).status == 0
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(6000) < 1.1 * peak(1500)


@pytest.mark.parametrize(
    ("output", "cause"), [("levels.toml", "being read"), (".", "is a folder"), ("no/pack.jsonl", "not exist")]
)
def test_a_bad_destination_is_refused(output, cause):
    made('size = "2x2"\ncount = 1')
    result = gridlink("pack", "levels.toml", "-o", output)
    assert (result.status, cause in result.err) == (2, True)
    assert Path("levels.toml").read_text(encoding="utf-8").startswith("size")


def test_a_pack_is_not_written_under_a_spreadsheet_s_name():
    Path("levels.toml").write_text('size = "2x2"\ncount = 1', encoding="utf-8")
    result = gridlink("pack", "levels.toml", "-o", "levels.csv")
    assert (result.status, ".jsonl" in result.err, Path("levels.csv").exists()) == (2, True, False)


def test_a_stages_name_gives_one_board_however_its_accents_are_stored():
    first, second = (made(f'name = "{name}"\nsize = "4x6"\ncount = 1')[0] for name in ("が", "か\u3099"))
    assert first["grid"] == second["grid"]
