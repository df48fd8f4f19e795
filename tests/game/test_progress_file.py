import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gridlink.learn import shelf

SAMPLE = (Path(__file__).parent / "samples" / "progress-v1.json").read_bytes()

JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.datetimes().map(lambda t: f"{t}Z"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def upload(player, data):
    return player.client.post("/api/game/import", content=data)


def altered(path, value):
    content = part = json.loads(SAMPLE)
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    return json.dumps(content).encode()


def paths_in(value):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    return [(step, *rest) for step, child in children for rest in [(), *paths_in(child)]]


def test_progress_moves_whole_and_a_second_import_changes_nothing(new_player):
    old, new = new_player(), new_player()
    old.deal().move(old.wrong_pair())
    old.finish()
    old.deal(deck=old.save_deck()).finish()
    assert upload(new, old.export()).json() == {"rounds": 2, "decks": 1}
    assert upload(new, old.export()).json() == {"rounds": 0, "decks": 0}
    assert new.export() == old.export()
    for subject in ("hiragana-katakana", old.game["subject"]):
        assert new.get("progress", subject=subject) == old.get("progress", subject=subject)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_format_still_opens(player, encoding):
    assert upload(player, SAMPLE.decode().encode(encoding)).json() == {"rounds": 3, "decks": 1}
    progress = player.get("progress")
    assert progress["cards"]["あ"] == {"mastery": "learned", "successes": 2, "mistakes": 0}
    assert progress["confusions"] == [["い", "う", 1]]
    [deck] = player.get("decks")
    assert player.get("progress", subject=f"deck:{deck['id']}")["cards"]["ねこ\tcat"]["successes"] == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a gridlink progress file"),
        (b"\x89PNG\r\n", "not a gridlink progress file"),
        (b"[" * 100_000, "not a gridlink progress file"),
        (SAMPLE[:-40], "cut short"),
        (altered(["version"], 2), "newer"),
        (altered(["rounds", 2, "seconds"], -1), "rounds.2.seconds"),
        (altered(["rounds", 2, "ended"], "9999-12-31T23:59:59Z"), "rounds.2.ended"),
        (altered(["decks", 0, "pairs"], []), "decks.0.pairs"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_explained_and_changes_nothing(player, data, cause):
    before = player.export()
    response = upload(player, data)
    assert response.status_code == 422
    assert cause in response.json()["detail"]
    assert player.export() == before


def test_an_import_that_passes_a_limit_half_way_changes_nothing(player, monkeypatch):
    monkeypatch.setattr(shelf, "MAX_DECKS", 0)
    assert upload(player, SAMPLE).status_code == 413
    assert player.get("export")["rounds"] == []


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(paths_in(json.loads(SAMPLE))), JSON_VALUES)
def test_any_altered_file_is_refused_or_leaves_a_game_that_works(new_player, path, value):
    player = new_player()
    status = upload(player, altered(path, value)).status_code
    assert status in (200, 422)
    if status == 200:
        player.get("progress")
        assert player.deal().tiles()
        assert upload(new_player(), player.export()).status_code == 200
    else:
        assert player.get("export")["rounds"] == []
