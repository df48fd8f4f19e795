"""What a round adds to a learner's history."""

from game_players import BASIC_ROWS


def last_round(player):
    return player.get("export")["rounds"][-1]


def test_a_wrong_pair_is_one_mistake_for_both_cards_however_the_round_goes_on(player):
    pair = player.deal().wrong_pair()
    player.move(pair)
    player.move(pair)
    summary = player.finish()
    keys = sorted(map(player.key, pair))
    assert sorted(key for key, success in last_round(player)["reviews"].items() if not success) == keys
    assert summary["confused"] == [sorted(map(player.card, pair))]
    assert player.get("progress")["confusions"] == [[*keys, 1]]
    assert player.get("progress")["cards"][keys[0]] == {"mastery": "missed", "successes": 0, "mistakes": 1}


def test_no_line_a_same_side_pair_and_a_guess_are_not_mistakes(player):
    player.start(daily=True)
    player.move(player.blocked_pair())
    player.move(player.wrong_pair(), guess=True)
    player.move([tile for tile in player.tiles() if player.side(tile) == 0][:2])
    player.finish()
    assert all(last_round(player)["reviews"].values())


def test_a_hinted_pair_is_no_success_even_after_an_undo(player):
    player.deal(sets=BASIC_ROWS)
    hinted = player.act("hint")["pair"]
    player.move(hinted)
    player.act("undo")
    player.finish()
    reviews = last_round(player)["reviews"]
    assert reviews
    assert player.key(hinted[0]) not in reviews


def test_nothing_is_a_success_after_watching_the_solution(player):
    player.deal().act("solution")
    player.finish()
    assert last_round(player)["reviews"] == {}


def test_the_last_kind_left_is_no_success(player):
    player.deal(deck=player.save_deck("ねこ\tcat\nいぬ\tdog"))
    while any(player.card(tile) == 0 for tile in player.tiles()):
        first_kind = [pair for pair in player.legal() if player.card(pair[0]) == 0]
        player.move(first_kind[0]) if first_kind else player.act("shuffle")
    assert player.finish()["untested"] == [1]
    assert last_round(player)["reviews"] == {player.game["cards"][0]["key"]: True}


def test_a_round_that_is_left_keeps_its_evidence_and_shapes_the_next(player):
    pair = player.deal(sets=BASIC_ROWS).wrong_pair()
    keys = set(map(player.key, pair))
    player.move(pair)
    player.deal(sets=BASIC_ROWS, size="small")
    assert keys <= {card["key"] for card in player.game["cards"]}
    assert last_round(player)["reviews"] == dict.fromkeys(keys, False)


def test_a_round_is_recorded_once_and_an_untouched_one_not_at_all(player):
    player.deal().deal().finish()
    player.deal()
    assert len(player.get("export")["rounds"]) == 1


def test_good_play_opens_the_next_row(player):
    for _ in range(8):
        player.deal()
        if len(player.game["cards"]) > 5:
            break
        player.finish()
    new = {player.game["cards"][place]["key"] for place in player.game["newCards"]}
    assert len(new & set("かきくけこ")) >= 4
    assert {card["key"] for card in player.game["cards"]} <= set("あいうえおかきくけこ")
