"""Runs the core's tests in Node, with what only Python can give them: content, oracles and servers."""

import csv
import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from random import Random

import fsrs
import pytest
from javascript_hosts import NODE

import gridlink as gl
from gridlink.export.folders import CLIENT
from gridlink.learn.course import content, library
from gridlink.learn.deck_reader import read_deck
from gridlink.learn.decks import Deck
from gridlink.learn.puzzles import Puzzle, plain_puzzle
from gridlink.learn.store.codes import learner_id

HERE = Path(__file__).parent
SAMPLES = HERE.parent / "game" / "samples"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """run(name, **given): passes if all of NAME.test.js does. It reads `given` from players.js."""
    root = tmp_path_factory.mktemp("core")
    for part in ("core", "engine"):
        shutil.copytree(CLIENT / part, root / "src/gridlink/client" / part)
    folder = shutil.copytree(HERE, root / "tests/core")
    shutil.copytree(
        HERE.parents[1] / "benchmarks", root / "benchmarks", ignore=shutil.ignore_patterns("*.py*")
    )
    (root / "package.json").write_text('{"type": "module"}')

    def run_file(name, **given):
        (folder / "given.json").write_text(json.dumps({"content": content(), "library": library(), **given}))
        command = [NODE, "--experimental-vm-modules", "--test-reporter=spec", f"{name}.test.js"]
        done = subprocess.run(command, capture_output=True, cwd=folder, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr

    return run_file


@pytest.mark.parametrize(
    "name",
    [
        "choosing",
        "evidence",
        "rounds",
        "links",
        "storage",
        "clocks",
        "bare-host",
        "cards",
        "course",
        "habit",
        "trail",
    ],
)
def test_on_one_device(run, name):
    run(name)


def test_the_schedule_is_that_of_the_fsrs_package(run):
    scheduler, random, histories = fsrs.Scheduler(enable_fuzzing=False), Random(1), []
    for _ in range(300):
        card, when, skill = fsrs.Card(card_id=1), datetime(2027, 1, 1, tzinfo=UTC), random.random()
        histories.append(reviews := [])
        for _ in range(30):
            when += timedelta(seconds=random.choice([0, 50, 700, 86_399, 86_400, 300_000, 40_000_000]))
            success = random.random() < skill
            card, _ = scheduler.review_card(card, fsrs.Rating.Good if success else fsrs.Rating.Again, when)
            times = [1000 * moment.timestamp() for moment in (when, card.due)]
            reviews.append([success, *times, card.stability, card.difficulty])
    run("fsrs", histories=histories)


def test_the_targets_of_simulated_learners(run):
    run("targets")


def test_boards_with_special_tiles(run):
    boards = [
        gl.deal(shape=heights, ice=3, stones=2, sides=sides, rules=gl.Rules(gravity=gravity), seed=seed).board
        for seed, (heights, sides, gravity) in enumerate(
            product(
                ([[1] * 5] * 4, [[1, 1, 1, 1, 1], [1, 2, 3, 2, 1], [1, 1, 1, 1, 1], [0, 1, -1, 1, 1]]),
                (False, True),
                ("none", "down", ("down", "left", "inward")),
            )
        )
    ]
    puzzles = [Puzzle.model_validate_json(plain_puzzle(board).model_dump_json()) for board in boards]
    for board, puzzle in zip(boards, puzzles, strict=True):
        again = puzzle.board()
        assert (again.special, again.moves(), again.rules) == (board.special, board.moves(), board.rules)
        assert (again.heights == board.heights).all()
    run(
        "special",
        puzzles=[puzzle.model_dump(mode="json") for puzzle in puzzles],
        boards=[p.board().to_json() for p in puzzles],
    )


def test_progress_files_and_decks(run):
    decks = [
        {"name": ' "Odd"\x85', "pairs": [["\ufeff𠮷\x7f\\", "a\nb\u3000"], ["\x1c\u2028, é", "\x00/"]]},
        {"name": "Read", "pairs": [["窓", "window"]], "readings": ["まど"]},
        {"name": "Parted", "pairs": [["窓", "window"]], "parts": ["1"]},
        *({"name": "x" * length, "pairs": [["a", "b"]]} for length in range(1, 70)),
    ]
    sample = (SAMPLES / "progress-v1.json").read_text("utf-8")
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "utf-32-be"]
    run(
        "progress",
        sample=sample,
        encoded=[sample.encode(encoding).hex() for encoding in encodings],
        decks=[[deck, Deck(**deck).id] for deck in decks],
    )


def test_with_servers(run, start_server, tmp_path):
    code = "0123456789ABCDEFGHJK"
    database = shutil.copy(SAMPLES / "database-v1.sqlite3", tmp_path / "gridlink.sqlite3")
    with closing(sqlite3.connect(database)) as released, released:
        for table in ("games", "rounds", "shelves"):
            released.execute(f"UPDATE {table} SET learner = ?", [learner_id(code)])
    servers = [start_server(data_dir=tmp_path).url, start_server().url]
    sample = (SAMPLES / "progress-v2.json").read_text("utf-8")
    for name in ("sync", "learners", "deck-sync"):
        run(name, servers=servers, releaseCode=code, sample=sample)


def test_a_decks_export_reads_back_the_same_and_is_safe_in_a_spreadsheet(run, tmp_path):
    odd = ["=1+1", "+81", "-a", "@x", "＝A1", "007", "12", "１２", "2147483648", "1,000", "3.0", "1E+01"]
    odd += ["5/5", "TRUE", "#N/A", "#", "．", "//", "sep=;", "か\u3099", 'a "b"', "a\r\nb", "窓[まど]"]
    odd += ["<b>", "𠮷", "0"]
    random = Random(1)
    odd += ["".join(random.choices("'=-1０.e ,\"\n\ufeffa#(%", k=4)).strip() or "x" for _ in range(1500)]
    odd += [f"'{text}" for text in odd] + ["'", "''"]
    cards = [
        {"word": text, "reading": odd[-place], "meaning": odd[place // 2], "part": odd[place // 3]}
        for place, text in enumerate(dict.fromkeys(odd))
    ]
    run("deck-export", cards=cards, file=str(file := tmp_path / "deck.csv"))
    assert Deck.from_reading(read_deck(file.read_bytes())).cards() == cards
    with file.open(encoding="utf-8-sig", newline="") as text:
        assert not [cell for row in csv.reader(text) for cell in row if cell.startswith(tuple("=+-@＝"))]


def test_classes_and_their_csv(run, server, tmp_path):
    names = ['=HYPERLINK("x")', "王,小明", "+81", "@a", "-1", "007", "May 5", "3月5日", "1-2", "May", "<b>"]
    run("classes", servers=[server.url], names=names, file=str(file := tmp_path / "tables.json"))
    texts = json.loads(file.read_text("utf-8"))
    assert all(text.startswith("\ufeff") and text.endswith("\r\n") for text in texts)
    pupils, items, mix_ups = ([*csv.reader(text[1:].splitlines())] for text in texts)
    plain = {"王,小明", "May", "<b>"}
    assert {row[0] for row in pupils[1:]} == plain | {f"'{name}" for name in set(names) - plain}
    assert {len(row) for row in pupils} == {8}
    assert items[1] == ["hiragana-romaji", "", "あ", "a", "0", "4", "0"]
    assert mix_ups[1:] == [["hiragana-romaji", "あ", "お", "4", "3"]]


def test_odd_files_links_answers_and_storage(run, server):
    """Set FUZZ_SEEDS to try that many times as much."""
    released = (SAMPLES / "progress-v1.json").read_text("utf-8")
    run("fuzzing", servers=[server.url], released=released, effort=int(os.environ.get("FUZZ_SEEDS", 1)))


def test_a_race(run, server):
    run("race", servers=[server.url])
