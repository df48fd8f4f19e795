"""Dealing, moving, and the help that a player can ask for."""

import json
from collections import Counter

import pytest
from game_players import BASIC_ROWS, TRAP

import gridlink as gl


def test_a_newcomer_gets_the_a_row_with_two_of_each_face(player):
    game = player.deal().game
    assert sorted(card["key"] for card in game["cards"]) == list("あいうえお")
    assert set(Counter(map(tuple, game["tiles"])).values()) == {2}
    assert len(game["newCards"]) == 5


def test_refusals_name_their_reason_and_change_nothing(player):
    layout = player.start(daily=True).game["layout"]
    assert player.move(player.wrong_pair()) == "not_a_pair"
    assert player.move(player.blocked_pair()) == "no_line"
    assert player.move((1, 1)) == "not_a_pair"
    assert player.move((1, 10**30)) == player.move((0, -1)) == "gone"
    assert player.game["layout"] == layout


def test_a_pair_goes_exactly_when_it_is_listed(player):
    player.start(daily=True)
    legal = {frozenset(pair) for pair in player.legal()}
    for a, b in player.opposites():
        if player.card(a) == player.card(b):
            assert (player.move((a, b)) == "matched") == ({a, b} in legal)
            player.act("undo")


@pytest.mark.parametrize("gravity", gl.GRAVITIES)
def test_the_kept_solution_wins_and_undo_retraces_it(player, gravity):
    player.deal(gravity=gravity)
    steps = player.act("solution")["steps"]
    for step in steps[:-1]:
        assert player.game["layout"] == step["layout"]
        assert player.move(step["pair"]) == "matched"
    player.act("undo")
    assert player.game["layout"] == steps[-2]["layout"]
    assert [player.move(step["pair"]) for step in steps[-2:]] == ["matched"] * 2
    assert player.game["summary"]


@pytest.mark.parametrize("gravity", ["none", "down"])
def test_hints_win_after_a_shuffle(player, gravity):
    player.deal(sets=BASIC_ROWS, gravity=gravity)
    player.move(player.legal()[-1])
    tiles = sorted(player.tiles())
    player.act("shuffle")
    assert sorted(player.tiles()) == tiles
    while player.tiles():
        assert player.move(player.act("hint")["pair"]) == "matched"


def test_a_lost_board_is_noticed_and_rewound_to_the_last_winnable_position(player):
    player.open_board(TRAP, outside=False)
    player.move((3, 4))
    winnable = player.game["layout"]
    assert player.act("outlook")["outlook"] == "solvable"
    player.move((1, 2))
    player.move((9, 10))
    assert player.act("outlook")["outlook"] == "unsolvable"
    assert player.act("hint")["pair"] is None
    assert player.act("rewind")["layout"] == winnable


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_band_out_of_reach_still_deals(player, difficulty):
    player.deal(deck=player.save_deck("ねこ\tcat\nいぬ\tdog"), difficulty=difficulty)
    assert len(player.tiles()) == 8


def test_a_request_sent_twice_acts_once(player):
    player.deal()
    first = player.legal()[0]
    assert [player.move(first), player.move(first)] == ["matched", "gone"]
    player.move(player.legal()[0])
    answers = [player.send("undo").json() for _ in range(2)]
    assert answers[0] == answers[1]
    assert answers[1]["canUndo"]


def test_a_tab_left_on_an_old_round_changes_nothing(player):
    old = player.deal().game
    new = player.deal().game
    for action in ("move", "undo", "shuffle", "rewind", "hint", "solution"):
        assert player.post(action, round=old["round"], pair=old["moves"][0]["pair"]).status_code == 409
    assert player.get("session")["game"] == new


def test_a_won_round_stays_won(player):
    player.deal().finish()
    for action in ("undo", "shuffle", "rewind", "hint", "outlook", "solution"):
        player.act(action)
    assert player.get("session")["game"]["summary"]


def test_everyone_gets_the_same_daily_board_in_their_own_mode(new_player):
    one = new_player().start(daily=True, day="2027-03-01")
    other = new_player().start(daily=True, day="2027-03-01", options={"mode": "hiragana-braille"})
    later = new_player().start(daily=True, day="2027-03-02")
    faces = [[(each.key(tile), each.side(tile)) for tile in each.tiles()] for each in (one, other, later)]
    assert faces[0] == faces[1] != faces[2]
    one.move(one.legal()[0])
    assert len(one.start(daily=True, day="2027-03-01").tiles()) == 46


def test_any_board_is_played_by_its_own_rules_and_teaches_nothing(player):
    player.open_board([[1, 2, 2], [-1, -1, 1]], max_turns=0, outside=False, gravity="right")
    assert player.move((1, 2)) == "not_a_pair"
    assert player.move((2, 3)) == "matched"
    assert player.game["layout"] == [[0, 0, 1], [-1, -1, 4]]
    player.finish()
    assert player.get("export")["rounds"] == []


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("round", {"options": {"sets": ["qa"]}}, 422, "qa"),
        ("round", {"options": {"gravity": "sideways"}}, 422, "sideways"),
        ("round", {"options": {"mode": "runes"}}, 422, "mode"),
        ("round", {"options": {"deck": "none"}}, 404, "deck"),
        ("round", {"board": "none"}, 404, "board"),
        ("round", {"board": "\ud800"}, 422, "board"),
        ("boards", {"board": [["\ud800", "\ud800"]]}, 422, "Unicode"),
        ("move", {"round": "any", "pair": [1, 2, 3]}, 422, "pair"),
        ("move", [], 422, "body"),
        ("move", {"round": "\ud800", "pair": [1, 2]}, 422, "not JSON"),
        ("boards", {"board": [[0, -1]]}, 422, "no tiles"),
        ("boards", {"board": [[1] * 40] * 40}, 413, "1024"),
    ],
)
def test_bad_requests_name_their_cause(player, path, body, status, cause):
    headers = {"content-type": "application/json"}
    response = player.client.post(f"/api/game/{path}", content=json.dumps(body), headers=headers)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True)
