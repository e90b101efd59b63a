"""Records of games whose cards have text."""

import json

import pytest
from helpers import ROOT, random_play, random_set_rules

from littlegames.mindreader.events import PICKED_BY_CHANCE
from littlegames.records import record_of, replay


def sample(version=3):
    return json.loads((ROOT / f"tests/formats/record-{version}-mindreader.json").read_text("utf-8"))


def test_the_sample_opens_whole_and_is_written_again_as_it_is():
    assert record_of(replay(sample())) == sample()


def test_every_kind_of_pick_replays_with_the_same_events():
    kinds = set()
    for seed in range(25):
        *_, game = random_play(random_set_rules(seed), seed)
        again = replay(json.loads(json.dumps(record_of(game))))
        assert (again.turns, again.views()) == (game.turns, game.views())
        kinds |= {event.kind for turn in game.turns for event in turn.events if event.cards}
    assert kinds >= set(PICKED_BY_CHANCE)


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (lambda cards: [], '"moved" lists too few cards for the . player'),
        (lambda cards: [*cards, "mug"], '"moved" lists too many cards for the . player'),
        (lambda cards: ["nonsense"], "\"moved\": there is no card 'nonsense'"),
        (lambda cards: [None], '"moved": a card must be'),
        (lambda cards: cards[0], '"moved": a seat\'s list must be'),
    ],
)
def test_a_damaged_list_of_moved_cards_is_refused_with_its_turn(damaged, cause):
    record = sample()
    number, turn = next((n, t) for n, t in enumerate(record["turns"], 1) if "gamble" in t["played"])
    seat = turn["played"].index("gamble")
    turn["moved"][seat] = damaged(turn["moved"][seat])
    with pytest.raises(ValueError, match=f"turn {number}: {cause.replace('the .', 'the .+')}"):
        replay(record)


def test_a_card_that_was_not_in_the_pile_is_refused_with_those_that_were():
    record = sample()
    record["draws"] = [["gamble", "mug", "mug", "mug"], ["venom", "venom", "venom", "mug"]]
    record["turns"] = [{"played": ["gamble", "mug"], "moved": [["venom"], []], "life": [6, 3]}]
    with pytest.raises(ValueError, match=r"turn 1: .* lists venom .* one of these: mug$"):
        replay(record)


@pytest.mark.parametrize("moved", [None, [], [[]], {}, [[], [], []]])
def test_moved_must_be_a_pair(moved):
    record = sample()
    record["turns"][0]["moved"] = moved
    with pytest.raises(ValueError, match='turn 1: "moved" must'):
        replay(record)


def test_a_text_that_is_not_understood_is_refused_with_its_card():
    record = sample()
    record["cards"][1]["text"] = "heal 2"
    with pytest.raises(ValueError, match=r'entry 2: "text": .*"gain 2 lives"'):
        replay(record)


def test_the_earlier_formats_know_neither_moved_nor_text():
    record = sample(2)
    for turn in record["turns"]:
        turn["moved"] = "a note of another program's"
    assert replay(record).views() == replay(sample(2)).views()
    record["cards"][0]["text"] = "fast"
    with pytest.raises(ValueError, match="no key 'text'"):
        replay(record)
