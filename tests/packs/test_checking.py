import json
from pathlib import Path

import pytest
from command_line import gridlink
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from long_jobs import levels_in, made

import gridlink as gl
from gridlink.link.dealer import plain_shuffles
from gridlink.packs import sources

SAMPLE = Path(__file__).parent / "samples" / "version-1.jsonl"
CROSSED = "あ い\nい あ\n"
PLAIN = "あ あ\nい い\n"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def write_pack(levels):
    write("levels.jsonl", "".join(json.dumps(level) + "\n" for level in levels))


def findings(*arguments):
    result = gridlink("check", *arguments, "--json")
    found = [json.loads(line) for line in result.out.splitlines()]
    assert result.status == (1 if found else 0), result.err
    return [(Path(finding["file"]).name, finding["level"], finding["status"]) for finding in found]


def test_a_folder_is_checked_at_every_depth_and_only_failures_are_listed():
    write("levels/a.txt", f"{PLAIN}\n{CROSSED}")
    write("levels/deep/b.CSV", "1,1\n1,2\n")
    write("levels/c.json", "[[1, 1]]")
    write("levels/notes.md", "notes")
    write("levels/.git/d.txt", CROSSED)
    write("levels/~$open.xlsx", "a lock")
    assert findings("levels") == [("a.txt", 2, "unsolvable"), ("b.CSV", 1, "unsolvable")]
    result = gridlink("check", "levels")
    assert result.out.splitlines()[-1] == "4 checked: 2 solvable, 2 unsolvable"
    assert "notes.md" in result.err


def test_rule_options_and_standard_input():
    assert gridlink("check", "-", stdin="1 2 1 2\n").status == 0
    result = gridlink("check", "-", "--no-outside", stdin="1 2 1 2\n")
    assert (result.status, result.out.startswith("standard input, level 1: unsolvable")) == (1, True)


def test_an_undecided_level_fails_the_check():
    gl.save(gl.deal(8, 18, seed=1).board, "big.txt")
    assert findings("big.txt", "--max-steps", 0) == [("big.txt", 1, "unknown")]
    assert findings("big.txt") == []


def test_findings_and_fixes_agree_with_the_solver_whatever_the_workers():
    boards = [gl.Board(grid) for grid in plain_shuffles(150, 4, 4, copies=2, seed=1)]
    gl.save(boards, "all.txt")
    lost = [n for n, board in enumerate(boards, 1) if gl.solve(board).status == "unsolvable"]
    assert len(lost) > 10
    for workers in 1, 2:
        found = findings("all.txt", "--workers", workers, "--fix", f"{workers}.jsonl")
        assert found == [("all.txt", number, "unsolvable") for number in lost]
    assert Path("1.jsonl").read_bytes() == Path("2.jsonl").read_bytes()
    assert findings("1.jsonl", "--max-steps", 0) == []
    pairs = list(zip(boards, gl.load_all("1.jsonl"), strict=True))
    assert [n for n, (old, new) in enumerate(pairs, 1) if old != new] == lost
    assert all(sorted(old.grid.flat) == sorted(new.grid.flat) for old, new in pairs)


def test_a_tampered_pack_is_caught_and_mended_with_its_other_fields_kept():
    levels = made('size = "2x2"\ncopies = 2\ncount = 2\n[[stage]]\n[[stage]]\nsize = "4x4"')
    levels[0] |= {"grid": [[1, 2], [2, 1]], "music": "calm"}
    levels[1]["solution"].pop()
    levels[2]["solution"][0] = [[0, 0], [9, 9]]
    write_pack(levels)
    statuses = [status for *_, status in findings("levels.jsonl", "--fix", "fixed.jsonl")]
    assert statuses == ["unsolvable", "wrong_solution", "wrong_solution"]
    fixed = levels_in("fixed.jsonl")
    assert findings("fixed.jsonl", "--max-steps", 0) == []
    assert (fixed[0]["music"], fixed[0]["rating"]["win_rate"]) == ("calm", 1)
    assert [level["grid"] for level in fixed[1:]] == [level["grid"] for level in levels[1:]]
    assert fixed[3] == levels[3]
    assert levels_in("levels.jsonl") == levels


@pytest.mark.parametrize("fixed", ["fixed.json", "fixed.jsonl"])
def test_a_fix_keeps_a_maker_s_own_fields(fixed):
    own = {"name": "罠", "timeLimit": 90, "kinds": 2, "id": 7}
    write("level.json", json.dumps(own | {"grid": [[1, 2], [2, 1]], "solution": []}))
    assert findings("level.json", "--fix", fixed) == [("level.json", 1, "unsolvable")]
    level = json.loads(Path(fixed).read_bytes())
    # In a pack, `id` is taken.
    assert own.items() <= (level | level.get("meta", {})).items()
    assert (level["timeLimit"], findings(fixed, "--max-steps", 0)) == (90, [])


OWN = {"format": "mine", "version": 7, "grid": [[1, 2, 2, 1]], "rules": gl.Rules().to_json()}
ICED = OWN | {"ice": [[1, 0, 0, 0]]}
STAMPED = ICED | {"board": {"format": "gridlink-board", "version": 2}}


@pytest.mark.parametrize(
    ("given", "fixed"),
    [
        ([OWN], [OWN]),
        ({"world": "W", "Levels": [OWN, ICED], "z": 1}, {"world": "W", "Levels": [OWN, STAMPED], "z": 1}),
        (STAMPED, STAMPED),
    ],
)
def test_a_fix_keeps_a_maker_s_container_format_and_version(given, fixed):
    write("levels.json", json.dumps(given))
    assert findings("levels.json", "--fix", "fixed.json") == []
    assert json.loads(Path("fixed.json").read_bytes()) == fixed
    assert gl.load_all("fixed.json") == gl.load_all("levels.json")


@pytest.mark.parametrize("fixed", ["fixed.json", "fixed.jsonl"])
def test_levels_that_leave_their_container_take_its_fields(fixed):
    for world in "ab":
        write(f"levels/{world}.json", json.dumps({"world": world, "levels": [[[1, 1]]]}))
    assert findings("levels", "--fix", fixed) == []
    levels = levels_in(fixed) if fixed.endswith("l") else json.loads(Path(fixed).read_bytes())
    assert [level["collection"] for level in levels] == [{"world": "a"}, {"world": "b"}]


def test_an_edited_level_is_rated_again_and_no_other():
    [level] = made('size = "4x6"\ncount = 1\nchoices = [3, 6]')
    untouched = levels_in(SAMPLE)
    write_pack([level | {"grid": [[1, 1]], "solution": [[[0, 0], [0, 1]]]}, *untouched])
    result = gridlink("check", "levels.jsonl", "--fix", "fixed.jsonl")
    assert "level 1: solvable but out of band: its mean number of choices is 1.0" in result.out
    edited, *others = levels_in("fixed.jsonl")
    assert (edited["rating"]["choices"], others) == (1, untouched)


@pytest.mark.parametrize(
    "edit",
    [{"rules": {"max_turns": None}}, {"rules": {"gravity": "down"}}, {"rules": {"outside": False}}, "sides"],
    ids=str,
)
def test_a_level_whose_rules_or_sides_were_edited_is_rated_again(edit):
    [level] = made('size = "4x6"\ncount = 1')
    if edit == "sides":
        firsts = [first for first, _ in level["solution"]]
        edit = {"sides": [[int([row, col] in firsts) for col in range(6)] for row in range(4)]}
    write_pack([level | edit, level])
    gridlink("check", "levels.jsonl", "--fix", "fixed.jsonl")
    edited, untouched = levels_in("fixed.jsonl")
    fresh = gl.rate(gl.load_all("fixed.jsonl")[0], openings=False, seed=1)
    assert edited["rating"]["choices"] == pytest.approx(sum(fresh.choices) / len(fresh.choices), abs=0.4)
    assert edited["rating"]["choices"] != level["rating"]["choices"]
    assert untouched == level


def test_a_fix_drops_a_saved_deals_figures_once_they_are_another_boards():
    gl.save(gl.deal(4, 6, difficulty="easy", seed=1), "deal.json")
    for rules, kept in ([], True), (["--gravity", "down"], False):
        gridlink("check", "deal.json", "--fix", "fixed.json", *rules)
        fixed = json.loads(Path("fixed.json").read_text(encoding="utf-8"))
        assert ("win_rate" in fixed, "seed" in fixed, "solution" in fixed) == (kept, kept, True)


def test_a_pack_whose_numbers_were_all_saved_with_a_point():
    write_pack(json.loads(json.dumps(made('size = "4x6"\ncount = 1')), parse_int=float))
    assert findings("levels.jsonl") == []


def test_a_fix_keeps_labels_and_says_what_it_left_out():
    write("levels.txt", f"{CROSSED}\n1 1 1 2\n1 1 2 2\n")
    result = gridlink("check", "levels.txt", "--fix", "fixed.csv")
    first, second, _ = result.out.splitlines()
    assert (result.status, first.endswith("[reshuffled]"), "[left out: " in second) == (1, True, True)
    fixed = gl.load("fixed.csv")
    assert (sorted(fixed.labels.values()), gl.solve(fixed).status) == (["あ", "い"], "solvable")


def test_a_fix_with_nothing_to_write_says_so():
    result = gridlink("check", "-", "--fix", "fixed.jsonl", stdin="1 1\n1 2\n")
    assert (result.status, "did not write" in result.err, list(Path().iterdir())) == (1, True, [])


def test_a_fix_never_replaces_what_is_being_checked():
    write("levels/a.txt", CROSSED)
    result = gridlink("check", "levels", "--fix", "levels/a.txt")
    assert (result.status, Path("levels/a.txt").read_text(encoding="utf-8")) == (2, CROSSED)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n\r\n").encode(),
        lambda text: b"\n" + text.rstrip().encode(),
        lambda text: json.dumps(list(map(json.loads, text.splitlines())), indent=2).encode(),
    ],
)
def test_a_pack_saved_another_way_gives_the_same_findings(save):
    levels = levels_in(SAMPLE)
    levels[6]["solution"].pop()
    write_pack(levels)
    Path("saved.jsonl").write_bytes(save(Path("levels.jsonl").read_text(encoding="utf-8")))
    assert findings("saved.jsonl") == [("saved.jsonl", 7, "wrong_solution")]


def test_a_pack_is_read_a_line_at_a_time_so_only_a_line_has_a_limit(monkeypatch):
    monkeypatch.setattr(sources, "read_file", None)
    monkeypatch.setattr(sources, "MAX_FILE_BYTES", 1000)
    assert SAMPLE.stat().st_size > 2000
    assert findings(SAMPLE) == []
    write("long.jsonl", '{"grid": [[1, 1]]}\n' + " " * 2000 + "{}")
    assert "past the limit" in gridlink("check", "long.jsonl").err


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-20], "level 10: column"),
        (
            lambda text: text.replace('"version":1,"number":3', '"version":3'),
            "version is 3",
        ),
        (lambda text: "", "no board"),
    ],
)
def test_a_damaged_or_newer_pack_is_bad_input(damage, cause):
    write("levels.jsonl", damage(SAMPLE.read_text(encoding="utf-8")))
    result = gridlink("check", "levels.jsonl", "--fix", "fixed.jsonl")
    assert (result.status, cause in result.err, Path("fixed.jsonl").exists()) == (2, True, False)


def test_nothing_to_check_is_not_a_pass():
    Path("empty").mkdir()
    assert [gridlink("check", name).status for name in ("empty", "missing.jsonl")] == [2, 2]


JSON = st.recursive(
    st.sampled_from([None, True, -1, 0, 1, 2, 0.5, 2**70, "", "01", "down", "\ud800"]),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.sampled_from(["1", "gravity"]), values),
    max_leaves=8,
)
FUZZ = settings(
    max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow]
)


def assert_checked_or_refused():
    Path("fixed.jsonl").unlink(missing_ok=True)
    assert gridlink("check", "levels.jsonl", "--fix", "fixed.jsonl").status in (0, 1, 2)
    assert not Path("fixed.jsonl").exists() or findings("fixed.jsonl") == []


@FUZZ
@given(st.sampled_from(["version", "format", "grid", "sides", "labels", "rules", "solution", "rating"]), JSON)
def test_any_value_in_any_field_is_checked_or_refused(key, value):
    level = levels_in(SAMPLE)[0]
    write_pack([level, level | {key: value}])
    assert_checked_or_refused()


@FUZZ
@given(st.integers(0, 900), st.integers(0, 4), st.binary(max_size=3) | st.sampled_from([b"1", b"2", b"\n"]))
def test_any_damage_to_the_bytes_is_checked_or_refused(place, cut, noise):
    data = b"".join(SAMPLE.read_bytes().splitlines(keepends=True)[:2])
    Path("levels.jsonl").write_bytes(data[:place] + noise + data[place + cut :])
    assert_checked_or_refused()


def test_a_named_encoding_is_used_for_board_files():
    Path("level.csv").write_bytes("貓,狗\n狗,貓\n".encode("big5"))
    assert gridlink("check", "level.csv", "--encoding", "big5", "--fix", "fixed.jsonl").status == 1
    assert set(levels_in("fixed.jsonl")[0]["labels"].values()) == {"貓", "狗"}
