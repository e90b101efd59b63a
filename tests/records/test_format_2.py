import json

import pytest
from helpers import ROOT, card, random_play, seeds, set_rules
from hypothesis import given

from littlegames.mindreader import CARDS, Attack, Game, Rules
from littlegames.mindreader.cards.classic import BASICS
from littlegames.records import record_of, replay

SAMPLE = ROOT / "tests/formats/record-2-mindreader.json"


@given(set_rules, seeds)
def test_a_game_with_any_sets_replays_from_its_record_alone(rules, seed):
    *_, game = random_play(rules, seed)
    record = json.loads(json.dumps(record_of(game)))
    assert record["format"] == (2 if all(card.fits_columns for card in rules.kinds) else 3)
    assert not {"basics", "specials"} & record["rules"].keys()
    assert replay(record).views() == game.views()


def test_decks_that_the_house_rules_can_give_are_still_format_1():
    record = record_of(Game(Rules(cards={each: 5 if each.id in BASICS else 1 for each in CARDS})))
    assert (record["format"], record["rules"]["basics"], record["rules"]["specials"]) == (1, 5, 1)
    assert "cards" not in record
    assert (
        record_of(Game(Rules(cards={each: 13 if each.id in BASICS else 0 for each in CARDS})))[
            "format"
        ]
        == 2
    )


def test_a_card_is_listed_with_each_seats_copies():
    slam = card("Body Slam", "throw", damage=3, ban="attack", disarm=True)
    listed = record_of(Game(Rules(cards=([*CARDS, slam, slam], "classic"))))["cards"]
    assert listed[-1] == {
        **{"id": "body-slam", "name": "Body Slam", "type": "throw", "copies": [2, 0]},
        **{"damage": 3, "heal": 0, "draw": 0, "ban": "attack"},
        **{"disarm": True, "steal": False, "probe": False, "all_in": 0},
    }


def test_a_card_with_an_unknown_key_is_refused():
    record = json.loads(SAMPLE.read_text("utf-8"))
    record["cards"][1]["poison"] = 2
    with pytest.raises(ValueError, match="entry 2: a card has no key 'poison'"):
        replay(record)


def test_a_card_with_code_of_its_own_is_refused():
    class Gamble(Attack):
        name = "Gamble"

        def play_card(self, play):
            play.hurt(len(self.name))

    with pytest.raises(ValueError, match="Gamble has code of its own"):
        record_of(Game(Rules(cards=[*CARDS, Gamble()])))


def test_the_sample_opens_also_without_the_figures_that_are_none():
    record = json.loads(SAMPLE.read_text())
    brief = [{key: value for key, value in entry.items() if value} for entry in record["cards"]]
    assert replay(record).views() == replay(record | {"cards": brief}).views()
    assert replay(record).result._asdict() == record["result"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"damage": 21}, '"damage" must be a whole number from 0 to 20'),
        ({"copies": [1, -1]}, '"copies" must be a whole number from 0 to 20'),
        ({"ban": "kick"}, '"ban" must be attack'),
        ({"steal": 1}, "true or false"),
        ({"name": "\x1b[2J"}, "control"),
        ({"id": "flurry"}, "listed twice"),
        ({"type": None}, '"type" must be attack, block or throw'),
    ],
)
def test_a_wrong_card_is_named(change, cause):
    record = json.loads(SAMPLE.read_text())
    record["cards"][0] |= change
    with pytest.raises(ValueError, match=f"entry [12]: .*{cause}"):
        replay(record)
