"""Tables whose cards are written as text: what each seat is sent, and what is stored."""

import json
from random import Random

import pytest
from helpers import ROOT, card

from littlegames.mindreader import CardSet, RandomChance, Rules
from littlegames.records import replay
from littlegames.web.tables import table as tables
from littlegames.web.tables.views import table_view

WORDY = (ROOT / "tests/cases/wordy.csv").read_text("utf-8")
KEY = "k" * 22
NONE = {"shield": 0, "power": 0, "poison": 0}
AFTER_SINK = {"shield": 12, "power": 11, "poison": 0}


@pytest.fixture
def seats(make_site):
    """A site, and two friends who hold every kind of card and have played one turn."""
    site = make_site()
    asked = {"opponent": "friend", "key": KEY, "cards": WORDY, "rules": {"hand": 9}}
    host = site.sit(site.client.post("/api/tables", json=asked).json()["token"])
    joined = site.client.post(f"/api/invites/{host.table['invite']}", json={"name": "Bob"})
    guest = site.sit(joined.json()["token"])
    assert host.ask(host.move(card="kitchen-sink")) == guest.ask(guest.move(card="meteor")) == ""
    host.ask()
    return site, host, guest


def test_each_seat_is_sent_both_sides_counters_and_its_own_conditions(seats):
    _, host, guest = seats
    mine, theirs = host.table["view"], guest.table["view"]
    assert mine["me"]["counters"] == theirs["opponent"]["counters"] == AFTER_SINK
    assert theirs["me"]["counters"] == mine["opponent"]["counters"] == NONE | {"poison": 10}
    won = "if you won the last exchange"
    assert (mine["conditions"][won], theirs["conditions"][won]) == (True, False)


def test_only_the_keywords_in_play_are_explained(seats):
    site, host, _ = seats
    terms = host.heard[0]
    assert {"shield", "fast", "if it loses"} <= terms["keywords"].keys()
    assert "slow" not in terms["keywords"]
    meteor = next(each for each in terms["cards"] if each["id"] == "meteor")
    assert (meteor["keywords"], meteor["icon"]) == (["win, lose or tie"], "☄️")
    assert site.against("easy").heard[0]["keywords"] == {}


def test_a_game_outlives_a_restart_and_reaches_history_review_export_and_practice(seats, make_site):
    site, host, guest = seats
    site.close()
    again = (site := make_site()).sit(host.token)
    assert again.heard[0] == host.heard[0]
    assert [again.table[key] for key in ("view", "told")] == [
        host.table[key] for key in ("view", "told")
    ]
    for seat in (again, site.sit(guest.token)):
        assert seat.ask(seat.move(card="barricade")) == ""
    again.about("resign")

    mine = f"/api/players/{KEY}"
    (listed,) = site.client.get(f"{mine}/games").json()["games"]
    assert (listed["result"], listed["turns"]) == ("lost", 2)
    record = json.loads(site.client.get(f"{mine}/export").text)
    assert (record["format"], replay(record).rules.icons["meteor"]) == (3, "☄️")
    study = site.client.get(f"{mine}/games/{listed['table']}/1/study").json()
    assert [moment["counters"][0] for moment in study["moments"][:2]] == [NONE, AFTER_SINK]
    assert site.client.post("/api/studies", json=record).json()["cards"] == study["cards"]
    asked = {"record": study["record"], "seat": 0, "turn": 2, "seed": "one"}
    practice = site.client.post("/api/practice", json=asked).json()
    assert practice["table"]["view"]["me"]["counters"] == AFTER_SINK
    assert practice["terms"]["keywords"] == study["keywords"] == host.heard[0]["keywords"]


MOVEMENTS = [
    "discard a random card",
    "take a random card from your discards",
    "opponent discards a random card",
    "opponent discards a card from their deck",
    "take a random card from opponent's hand",
]


class Rigged(RandomChance):
    """Draws a Pawn until told otherwise, and moves only Pawns."""

    def __init__(self):
        super().__init__(Random(1))
        self.next_draws = []

    def draw(self, seat, deck):
        wanted = self.next_draws.pop(0) if seat and self.next_draws else "pawn"
        return next(each for each in deck if each.id == wanted)

    def pick(self, seat, pile):
        return next(each for each in pile if each.id == "pawn")

    disarm = pick


def all_that_ann_is_sent(monkeypatch, movement, hidden):
    """Both play Pawns, and Bob also holds the card `hidden` all along."""
    monkeypatch.setattr(tables, "CHANCE", chance := Rigged())
    chance.next_draws = [hidden]
    deck = {
        card("Pawn", "attack", f"win, lose or tie, {movement}; if it ties, draw a card"): 20,
        card("Red", "throw", "if you have more lives, 1 damage"): 1,
        card("Blue", "block", "if you tied the last exchange, gain 1 shield"): 1,
    }
    table, sent = tables.Table.new("Ann", "friend", Rules(cards=CardSet(deck))), []
    table.join("Bob")
    for turn in (1, 2, 3):
        for seat in (1, 0):
            table.move(seat, 1, turn, "pawn")
            sent.append(json.dumps(table_view(table, 0, (0, 1))))
    assert hidden in [each.id for each in table.game.players[1].hand]
    assert any(event.cards for event in table.game.turns[-1].events if event.kind != "applied")
    return sent


@pytest.mark.parametrize("movement", MOVEMENTS)
def test_a_movement_tells_nothing_of_a_card_that_it_leaves_hidden(monkeypatch, movement):
    red, blue = (all_that_ann_is_sent(monkeypatch, movement, each) for each in ("red", "blue"))
    assert red == blue
