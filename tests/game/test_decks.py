"""Decks of cards over HTTP: previews, edits and progress files of version 2."""

import json

import pytest
from game_players import SAMPLES, Device, deck_record, deletion

from gridlink.export.site import site_files
from gridlink.learn.deck_reader import read_deck
from gridlink.learn.decks import Deck
from gridlink.learn.store.codes import learner_id
from gridlink.learn.store.progress_file import export_progress
from gridlink.limits import MAX_SAVED_DECK_BYTES

LIST = "课,假名,汉字,中文\n1,まど,窓,窗户\n1,ゆっくり,,慢慢地\n2,くも,雲,\n"
SAMPLE = (SAMPLES / "progress-v2.json").read_bytes()
DECK = deck_record("Animals")


def edited(revision, **edits):
    return DECK | {"revision": revision, "name": str(edits), "edits": edits}


def sample_with(**fields):
    progress = json.loads(SAMPLE)
    progress["decks"][0] |= fields
    return json.dumps(progress).encode()


def test_a_preview_gives_cards_and_causes_and_takes_roles(device):
    preview = device.post("decks/preview", content=LIST).json()
    assert preview["cards"][0] == {"word": "窓", "reading": "まど", "meaning": "窗户", "part": "1"}
    assert preview["roles"] == {"word": 2, "meaning": 3, "reading": 1, "part": 0}
    assert preview["leftOut"] == [{"line": 4, "text": "2 くも 雲", "cause": "no_meaning"}]
    preview = device.post("decks/preview?word=1&meaning=2", content=LIST).json()
    assert preview["cards"][-1] == {"word": "くも", "reading": "", "meaning": "雲", "part": ""}
    assert device.post("decks/preview?word=1", content=LIST).json()["code"] == "bad_roles"


def test_whatever_previews_can_be_saved(device):
    rows = [f"{number:05}{'b' * 900}\t{'a' * 111}" for number in range(MAX_SAVED_DECK_BYTES // 1024)]
    refusal = device.post("decks/preview", content="\n".join(rows)).json()
    assert (refusal["code"], refusal["values"]["bytes"]) == ("deck_too_large", MAX_SAVED_DECK_BYTES)
    cards = device.post("decks/preview", content="\n".join(rows[1:])).json()["cards"]
    device.save(deck_record("語" * 100, [(card["word"], card["meaning"]) for card in cards]))


def test_a_site_carries_whole_cards():
    files = site_files([Deck.from_reading(read_deck(LIST))])
    [deck] = [json.loads(file) for name, file in files.items() if "/deck-" in name]
    assert (deck["readings"], deck["parts"]) == (["まど", ""], ["1", "1"])


def test_no_revision_replaces_edits_that_it_lacks(device):
    device.save(first := edited(2, a=1))
    for rival in (edited(9, b=8), deletion(DECK) | {"revision": 9}):
        assert device.sync(rival)["records"] == [first]
    assert device.save(joined := edited(10, a=1, b=9)).stored() == [joined]


def test_a_file_is_of_version_2_only_if_a_deck_needs_it(device):
    progress = json.loads(device.save(DECK | {"link": "token"}).export())
    assert (progress["version"], [*progress["decks"][0]]) == (1, ["name", "languages", "pairs", "link"])
    heir = Device(device.client)
    heir.upload(device.export())
    assert heir.stored() == device.stored()
    assert json.loads(device.save(edited(2, a=1)).export())["version"] == 2


def test_an_export_that_an_edit_overtakes_is_cut_short(client, device):
    pieces = export_progress(client.app.state.store, learner_id(device.save(DECK).code))
    assert '"version":1' in next(pieces)
    device.save(edited(2, a=1))
    with pytest.raises(ValueError, match="export again"):
        list(pieces)


def test_an_import_adds_edits_once_and_undoes_none(client, device):
    assert device.upload(SAMPLE).json() == {"rounds": 1, "decks": 2}
    assert json.loads(device.export()) == json.loads(SAMPLE)
    later = sample_with(name="Later", edits=json.loads(SAMPLE)["decks"][0]["edits"] | {"a": 1})
    apart = sample_with(name="Apart", edits={"b": 1})
    added = [device.upload(file).json()["decks"] for file in (SAMPLE, later, SAMPLE, apart, apart, later)]
    assert added == [0, 1, 0, 1, 0, 0]
    assert Device(client).upload(device.export()).json()["decks"] == 3


@pytest.mark.parametrize("fields", [{"id": None}, {"readings": ["a"]}, {"edits": {"a": 0}}, {"stamps": [1]}])
def test_a_damaged_deck_refuses_the_file(device, fields):
    assert device.upload(sample_with(**fields)).json()["code"] == "damaged_progress"
    assert device.stored() == []
