"""The report's sums, and a race by the server's clock."""

import sqlite3
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from random import Random
from threading import Event

import httpx
import pytest
from class_players import KANA, MATERIAL, RACE, WIN, WRONG, Classroom, handed

from gridlink.learn.store.classes.race_boards import RaceBoard
from gridlink.learn.store.database import FILE_NAME, StorageError
from gridlink.web.classes import referee, watching


def results(room):
    """Once the engine has had its say."""
    view = room.do("screen")
    while any(racer["status"] == "checking" for racer in view["ranking"]):
        view = room.do(f"screen?seen={view['stamp']}")
    return [(racer["name"], racer["status"], racer["place"], racer["seconds"]) for racer in view["ranking"]]


def test_the_report_adds_up_as_the_rounds_do(client):
    room, random = Classroom(client, *"ABCD"), Random(1)
    reviews, pairs, who = Counter(), Counter(), defaultdict(set)
    for number in range(4):
        keys = random.sample([*KANA, *"かきく"], 6)
        homework = room.set_homework(material=MATERIAL | {"keys": keys})
        for pupil in room.pupils[: number + 1]:
            for turn in range(3):
                results = {key: random.random() < 0.7 for key in random.sample(keys, 4)}
                mixed = random.sample(keys, 2)
                played = handed(
                    homework, f"{pupil.id}{turn}", reviews=results | {"ん": False}, confusions=[mixed]
                )
                pupil.hand_in(played | {"won": False, "reviews": {keys[0]: False}}, played, played)
                reviews.update(results.items())
                pairs[frozenset(mixed)] += 1
                who[frozenset(mixed)].add(pupil.id)
    [found] = room.do("report")["subjects"]
    keys = found["material"]["keys"]
    assert [found["right"], found["wrong"]] == [[reviews[key, was] for key in keys] for was in (True, False)]
    mix_ups = {frozenset((keys[one], keys[other])): counts for one, other, *counts in found["mixUps"]}
    assert mix_ups == {pair: [times, len(who[pair])] for pair, times in pairs.items()}


def test_work_is_late_by_when_it_was_done_in_the_teachers_zone(client, clock):
    room = Classroom(client, "In time", "Late", "Fast clock", "Idle")
    homework = room.set_homework(due={"day": "2027-01-20", "zone": 480})
    due = round(datetime(2027, 1, 20, 16, tzinfo=UTC).timestamp() * 1000)
    room.pupils[2].hand_in(*(handed(homework, f"fast{n}", due * 2) for n in range(2)))
    assert room.do()["homework"][0]["counts"] == {"finished": 1, "begun": 0, "notBegun": 3, "late": 0}
    clock.now = due / 1000 + 86_400
    for late, pupil in enumerate(room.pupils[:2]):
        pupil.hand_in(*(handed(homework, f"{late}{n}", due + late - n) for n in range(2)))
    assert room.do()["homework"][0]["counts"] == {"finished": 3, "begun": 0, "notBegun": 1, "late": 2}
    # Older mistakes from another device do not take a finish away.
    answer = room.pupils[0].hand_in(handed(homework, "00a", due - 1, reviews={"あ": False}))
    room.pupils[0].hand_in(handed(homework, "1", due - 1, reviews={"あ": False}))
    assert answer["homework"][0]["finished"] == room.do("report")["pupils"][0]["work"][0][3] == due


def test_the_server_keeps_the_clock_and_the_engine_replays_each_finish(client, clock):
    room = Classroom(client, "Guesser", "Reader", "No line", "Held up").open_race()
    guesser, reader, no_line, held_up = room.pupils
    for pupil in room.pupils:
        pupil.call(room.moves, {"moves": []})
    assert "board" not in reader.call(f"{room.id}/race")["race"]
    room.do(f"races/{room.race}/start", {})
    assert reader.refusal(room.moves, {"moves": WIN}) == "race_not_started"
    clock.now += 5 + 10
    room.do(f"races/{room.race}/start", {})
    guesser.call(room.moves, {"moves": [WRONG] * 4 + WIN})
    no_line.call(room.moves, {"moves": WIN[::-1]})
    for bad in ([[2, 3], [2, 3]], [[1, 2]], [[1, 99]], [[0, 1]], [*WIN, [0, 1]]):
        assert reader.refusal(room.moves, {"moves": bad}) == "bad_moves"
    clock.now += 10
    moves = [*WIN[:2], [0, 2], *WIN]
    reader.call(room.moves, {"moves": moves})
    clock.now += 1
    # Neither a repeat, nor a list without its mistakes, changes a result.
    assert reader.call(room.moves, {"moves": moves})["moves"] == moves
    assert len(guesser.call(room.moves, {"moves": WIN})["moves"]) == 9
    room.do(f"races/{room.race}/end", {})
    clock.now += 1
    held_up.call(room.moves, {"moves": WIN})
    assert room.admit("Too late").refusal(room.moves, {"moves": []}) == "race_over"
    standing = [("Guesser", "finished", 2, 30), ("Held up", "finished", 3, 22)]
    assert results(room) == [("Reader", "finished", 1, 20), *standing, ("No line", "void", None, 10)]
    room.do(f"pupils/{reader.id}/merge", {"into": no_line.id})
    assert results(room) == [("No line", "finished", 1, 20), *standing]


def test_a_finish_waits_for_no_compile_and_is_timed_without_it(client, clock, monkeypatch):
    compiled, replay = Event(), RaceBoard.is_cleared
    monkeypatch.setattr(RaceBoard, "is_cleared", lambda *given: compiled.wait(60) and replay(*given))
    room = Classroom(client, "Ann")
    room.start_race()
    clock.now += 5 + 12
    room.pupils[0].call(room.moves, {"moves": WIN})
    me = room.pupils[0].call(f"{room.id}/race")["me"]
    assert (me["status"], me["seconds"]) == ("checking", 12)
    clock.now += 60
    compiled.set()
    assert results(room) == [("Ann", "finished", 1, 12)]


def test_a_finish_that_could_not_be_judged_is_judged_later(client, clock, monkeypatch, caplog):
    def failing_once(store):
        monkeypatch.setattr(referee, "replay_finishes", replay)
        raise StorageError.damaged()

    replay, room = referee.replay_finishes, Classroom(client, "Ann")
    monkeypatch.setattr(watching, "HOLD_SECONDS", 0.2)
    room.start_race()
    clock.now += 5 + 12
    monkeypatch.setattr(referee, "replay_finishes", failing_once)
    room.pupils[0].call(room.moves, {"moves": WIN})
    assert results(room) == [("Ann", "finished", 1, 12)]
    assert "cannot be replayed" in caplog.text


def test_an_answer_is_held_until_there_is_news_even_from_another_server(client, open_folder, monkeypatch):
    room = Classroom(client, "Ann").open_race()
    [ann] = room.pupils
    path = f"{room.id}/race?seen={ann.call(f'{room.id}/race')['stamp']}"
    monkeypatch.setattr(watching, "HOLD_SECONDS", 0.2)
    assert ann.call(path)["race"]["starts"] is None
    monkeypatch.setattr(watching, "HOLD_SECONDS", 60)
    room.teacher.client = open_folder()
    with ThreadPoolExecutor() as threads:
        held = threads.submit(ann.call, path)
        room.admit("No news to Ann").call(room.moves, {"moves": []})
        with pytest.raises(TimeoutError):
            held.result(0.4)
        room.do(f"races/{room.race}/start", {})
        held = threads.submit(ann.refusal, f"{room.id}/race?seen={held.result()['stamp']}")
        room.do("remove", {})
        assert held.result() == "no_such_class"


def test_a_killed_server_loses_no_move_and_no_finish(start_server):
    server = start_server()
    with httpx.Client(base_url=server.url, timeout=60) as client:
        room = Classroom(client, "Ann", "Bo")
        ann, bo = room.pupils
        room.start_race()
        with closing(sqlite3.connect(server.data_dir / FILE_NAME)) as database, database:
            database.execute("UPDATE assignments SET starts = starts - 5000")
        bo.call(room.moves, {"moves": [WRONG, *WIN[:2]]})
        ann.call(room.moves, {"moves": WIN})
        seconds = ann.call(f"{room.id}/race")["me"]["seconds"]
    with httpx.Client(base_url=server.restart().url, timeout=60) as client:
        room.move_to(client)
        assert results(room) == [("Ann", "finished", 1, seconds), ("Bo", "racing", None, None)]
        assert bo.call(f"{room.id}/race")["moves"] == [WRONG, *WIN[:2]]
        bo.call(room.moves, {"moves": [WRONG, *WIN]})
        assert results(room)[1][:3] == ("Bo", "finished", 2)


@pytest.mark.parametrize(
    "board",
    [{"cols": 3}, {"cols": 1}, {"tiles": [[0, 0]] * 10}, {"tiles": [[9, 0], [9, 1]] * 5}],
)
def test_a_board_that_is_no_race_is_refused(client, board):
    room = Classroom(client)
    assert room.teacher.refusal(f"{room.id}/races", RACE | {"board": RACE["board"] | board}) == "bad_field"
