"""Odd requests in odd orders: each gets an answer or a coded refusal, and harms nobody's data.

Set FUZZ_SEEDS to run more than the first seed.
"""

import json
import os
from random import Random
from urllib.parse import quote

import pytest
from class_players import HOMEWORK, MATERIAL, RACE, WIN, WRONG, Classroom, Person, handed
from game_players import WORDS, Device, deck_record, deletion, play_record, round_record
from odd_values import ODD_VALUES, garbled, spoilt

from gridlink.web.classes import watching
from gridlink.web.classes.referee import Referee

seeded = pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_SEEDS", 1))))

ABOUT = {"type": "lesson", "lessons": ["a"], "unasked": ["え"], "mechanics": [], "stars": 2, "tiles": 8}
ROUND = round_record("a", about=ABOUT | {"zone": 480, "homework": "h", "helped": 0})
DECK = deck_record("Pets", [("ねこ", "cat"), ("いぬ", "dog")]) | {
    "readings": ["", "いぬ"],
    "ids": ["1", "2"],
    "stamps": ["w.1", ""],
    "heading": ["", "w.2"],
    "edits": {"w": 2},
    "link": "token",
}
BOARD = {
    "grid": [[1, 2, -1], [2, 1, 0]],
    "sides": [[0, 1, 0], [0, 1, 0]],
    "labels": {"1": "ねこ", "2": "dog"},
    "rules": {"gravity": ["down", "left"], "max_turns": 2, "outside": True},
}
SPECIAL_BOARD = {"grid": [[1, 2], [2, 1]], "ice": [[1, 0], [0, 0]], "under": [[[0, 3], [3, 0]]]}
CARDS = [["ねこ", "", "cat", ""], ["いぬ", "", "dog", "inu"]]
OWN_WORDS = {
    "mode": "word-meaning",
    "keys": ["1", "2"],
    "words": {"deck": "d", "name": "Pets", "languages": ["ja", "en"], "cards": CARDS},
}
ODD_TEXTS = [text for text in ODD_VALUES if isinstance(text, str) and len(text) < 6000]
ODD_TEXTS += ["-1", "9" * 30, "utf-7", "idna", "hex"]


def odd_body(value, random, others=()):
    return (
        garbled(json.dumps(value).encode(), random)
        if random.random() < 0.1
        else spoilt(value, random, others)
    )


def in_url(text):
    return quote(text, safe="", errors="surrogatepass")


def asked(person, path, body=None):
    """The answer, which any JSON parser must be able to read."""
    headers = {"authorization": f"Bearer {person.code}", "content-type": "application/json"}
    method = "GET" if body is None else "POST"
    response = person.client.request(method, f"/api/game/{path}", content=body, headers=headers)
    answer = json.loads(response.content, parse_constant=pytest.fail)
    json.dumps(answer, ensure_ascii=False).encode()
    if not response.is_success:
        assert 400 <= response.status_code < 500 and answer["code"] and answer["detail"], (path, body, answer)
    return response


def assert_can_move_house(device):
    """All that is stored can be sent again, and comes through a progress file whole."""
    stored = device.stored()
    assert len(Device(device.client).save(*stored).stored()) == len(stored)
    file, heir = device.export(), Device(device.client)
    heir.upload(file).raise_for_status()
    assert json.loads(heir.export()) == json.loads(file)


@seeded
def test_syncs(client, seed):
    random, bystander = Random(seed), Device(client).save(ROUND, DECK)
    before = bystander.stored()
    for _ in range(15):
        device = Device(client).save(kept := round_record("kept"))
        for turn in range(20):
            record = random.choice([ROUND, DECK, deletion(DECK), play_record("p", state={"a": [1]})])
            request = {"protocol": 1, "cursor": bystander.cursor, "links": ["token"]}
            asked(device, "sync", odd_body(request | {"records": [record | {"id": str(turn)}]}, random))
        assert kept in device.stored()
        assert_can_move_house(device)
    assert bystander.stored() == before


@seeded
def test_imports(client, seed):
    random, file = Random(seed), json.loads(Device(client).save(ROUND, DECK).export())
    for _ in range(150):
        device = Device(client)
        if asked(device, "import", odd_body(file | {"version": random.choice([1, 2])}, random)).is_success:
            assert_can_move_house(device)
        else:
            assert not device.stored()


@seeded
def test_links_and_previews(client, device, seed):
    random = Random(seed)
    for _ in range(200):
        shared = asked(device, "boards", odd_body({"board": random.choice([BOARD, SPECIAL_BOARD])}, random))
        if shared.is_success:
            assert asked(Device(client), f"boards/{shared.json()['token']}").is_success
    for text in map(in_url, ODD_TEXTS):
        for path, body in (f"boards/{text}", None), (f"links/{text}", None), (f"decks/{text}/link", b""):
            assert asked(device, path, body).is_client_error
    settings = "name", "header", "columns", "languages", "encoding", "sheet", "title", "word", "part"
    for _ in range(150):
        query = (
            f"{random.choice(settings)}={in_url(random.choice(ODD_TEXTS))}"
            for _ in random.choice(["1", "12"])
        )
        asked(device, f"decks/preview?{'&'.join(query)}", garbled(WORDS.encode(), random))


@seeded
def test_classes(client, clock, seed, monkeypatch):
    monkeypatch.setattr(watching, "HOLD_SECONDS", 0)
    monkeypatch.setattr(Referee, "call", lambda _: None)
    random, other = Random(seed), Classroom(client, "Private pupil")
    other.homework = other.set_homework(title="Private work")
    other.start_race()
    other.pupils[0].hand_in(handed(other.homework, "private"))
    before = other.do("report")
    for _ in range(8):
        room = Classroom(client, "Ann", "Bo", "Cy")
        room.homework = room.set_homework()
        room.start_race()
        people = [room.teacher, *room.pupils, Person(client)]
        for _ in range(60):
            clock.now += random.choice([0, 1, 6, 60])
            person, path, body = class_request(room, other, people, random)
            answer = asked(person, f"classes/{path}".rstrip("/"), body).text
            assert not any(secret in answer for secret in ("Private", other.token, other.teacher.code))
        for person in people:
            person.hand_in()
            for taught in person.call()["classes"]:
                for view in "", "/report", "/screen":
                    person.call(taught["id"] + view)
    assert other.do("report") == before
    assert not client.app.state.store.reader.run("PRAGMA foreign_key_check")


def class_request(room, other, people, random):
    """Mostly from the right person, with the right ids, and half the time with a sound body."""
    foreign = [other.id, other.race, other.homework, other.pupils[0].id, room.race, room.homework]

    def usually(right, wrong):
        return right if random.random() < 0.92 else random.choice(wrong)

    own, race, work, pupil, into = (
        in_url(usually(right, random.choice([foreign, ODD_TEXTS])))
        for right in (
            room.id,
            room.race,
            room.homework,
            *(each.id for each in random.choices(room.pupils, k=2)),
        )
    )
    played = handed(work, random.randrange(4), confusions=[["あ", "い"]], won=random.random() < 0.5)
    teachers = [
        (own, None),
        ("", {"name": "Another"}),
        (f"{own}/report?homework={work}", None),
        (f"{own}/screen?race={race}&seen={pupil}", None),
        (f"{own}/change", {"name": "New", "isOpen": True, "newCode": False}),
        (f"{own}/pupils/{pupil}/rename", {"name": "New"}),
        (f"{own}/pupils/{pupil}/merge", {"into": into}),
        (f"{own}/pupils/{pupil}/let-back", {}),
        *[(f"{own}/homework", HOMEWORK | {"material": random.choice([MATERIAL, OWN_WORDS])})] * 3,
        (f"{own}/homework/{work}/change", {"title": "New", "due": HOMEWORK["due"]}),
        (f"{own}/races", RACE),
        (f"{own}/races/{race}/{random.choice(['start', 'end'])}", {}),
    ]
    pupils = [
        ("look-up", {"code": room.token}),
        ("join", {"code": room.token, "name": "Di"}),
        (f"{own}/race", None),
        *[("sync", {"have": [work], "rounds": [played]})] * 4,
        *[(f"{own}/races/{race}/moves", {"moves": [WRONG, *WIN][: random.randrange(9)]})] * 5,
    ]
    endings = [
        *(
            (f"{own}/{part}remove", {})
            for part in ("", f"pupils/{pupil}/", f"homework/{work}/", f"races/{race}/")
        ),
        (f"{own}/leave", {}),
        ("take-over", {"code": random.choice(people).code}),
    ]
    person, requests = random.choice([(room.teacher, teachers), (random.choice(people[1:]), pupils)])
    path, body = random.choice(usually(requests, [endings]))
    if body is not None:
        body = odd_body(body, random, foreign) if random.random() < 0.5 else json.dumps(body).encode()
    return usually(person, people), path, body


@pytest.mark.parametrize("name", ["a b", "x" * 41, "デッキ", "\0"])
def test_a_deck_whose_id_no_progress_file_could_hold_is_refused(device, name):
    assert device.refusals(DECK | {"id": name}, deletion(DECK) | {"id": name}) == ["bad_record"] * 2


@pytest.mark.parametrize("depth", [*range(248, 258), 600])
def test_a_deeply_nested_record_is_kept_whole_or_refused(device, depth):
    nested = json.loads("[" * depth + "]" * depth)
    assert device.refusals({"kind": nested, "id": nested}) == ["bad_record"]
    record = play_record("p", state=nested)
    assert device.refusals(record) == ["bad_record"] or device.stored() == [record]
