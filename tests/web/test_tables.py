import json
import sqlite3
from contextlib import closing
from itertools import cycle
from random import Random

import pytest
from helpers import DECKS, RECORDS, ROOT, cards, random_set_rules
from serving import Seat

from littlegames.bots import LEVELS
from littlegames.mindreader import RandomChance, Rules
from littlegames.records import replay
from littlegames.support.errors import BadInputError
from littlegames.web.storage.store import Store
from littlegames.web.tables import table as tables
from littlegames.web.tables.views import table_view


def play_out(*seats):
    while not seats[0].table["view"]["result"]:
        for seat in seats:
            seat.play()
        seats[0].ask()


@pytest.mark.parametrize("level", LEVELS)
def test_a_game_against_each_level_leaves_a_true_record(site, level):
    seat = site.against(level, tie_effects=True)
    path = f"/api/seats/{seat.token}/games/1"
    assert site.client.get(path).status_code == 403
    play_out(seat)
    record = site.client.get(path).json()
    assert replay(record).view(0).result == seat.table["view"]["result"]
    assert bool(seat.table["read"]) == (level == "psychic")
    study = site.client.post("/api/studies", json=record).json()
    assert (
        len(study["moments"]) == len(study["reviews"][1]["turns"]) + 1 == len(record["turns"]) + 1
    )
    seat.about("rematch")
    assert (seat.table["game"], seat.table["view"]["me"]["deck_size"]) == (2, 32)
    assert site.client.get(path).json() == record
    assert site.client.get(path[:-1] + "2").status_code == 403
    assert site.client.get(path + "9" * 5000).status_code == 404


def swap_secrets_through_a_game(rules, rng):
    """Tell how often the hidden hand was really changed."""
    table = tables.Table.new("Ann", "friend", rules)
    table.join("Bob")
    game, bob, swaps = table.game, table.game.players[1], 0
    while not game.result:
        turn, legal = len(game.turns) + 1, [card.id for card in bob.legal] or [None]
        table.move(1, 1, turn, legal[0])
        honest, secrets = json.dumps(table_view(table, 0, (0, 1))), (bob.hand[:], bob.deck[:])
        side = game.view(0).opponent
        unseen = rng.sample(side.unseen, len(side.unseen))
        bob.deck[:], bob.hand[:] = (
            sorted(unseen[: side.deck_size]),
            sorted([*side.known, *unseen[side.deck_size :]]),
        )
        swaps += sorted(bob.hand) != secrets[0]
        table.state.choices["1"] = rng.choice(legal)
        assert json.dumps(table_view(table, 0, (0, 1))) == honest
        bob.hand[:], bob.deck[:] = secrets
        table.move(0, 1, turn, (json.loads(honest)["view"]["legal"] or [None])[-1])
    return swaps


def test_no_view_depends_on_the_other_seats_secrets(monkeypatch):
    monkeypatch.setattr(tables, "CHANCE", RandomChance(rng := Random(1)))
    assert swap_secrets_through_a_game(Rules(lives=30), rng) > 10
    assert sum(swap_secrets_through_a_game(random_set_rules(seed), rng) for seed in range(40)) > 100


def test_a_seat_hears_that_the_other_is_ready_and_nothing_more(site):
    host, guest = site.friends()
    before = host.table
    guest.play()
    host.ask()
    assert host.table == before | {"opponent_ready": True}
    assert guest.token not in json.dumps(host.heard)
    assert "only against the computer" in host.ask({"type": "hint"})


def test_a_move_sent_twice_is_harmless_and_cannot_be_changed(site):
    host, guest = site.friends(basics=1, specials=1)
    move = host.move()
    other = move | {"card": host.table["view"]["legal"][0]}
    assert host.ask(move) == host.ask(move) == ""
    assert "already chosen" in host.ask(other)
    assert site.sit(host.token).table["chosen"] == {"card": move["card"]}
    guest.play()
    host.ask()
    after = host.table
    assert host.ask(move) == ""
    assert "already chosen" in host.ask(other)
    assert host.table == after
    assert [each["turn"] for each in host.heard if each["type"] == "ack"] == [1, 1, 1]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"card": "haymaker"}, "not in the hand"),
        ({"card": None}, "must play one"),
        ({"card": "ace"}, "no card 'ace'"),
        ({"card": 0}, "malformed"),
        ({"turn": 0}, "not been reached"),
        ({"turn": -1}, "not been reached"),
        ({"turn": True}, "malformed"),
        ({"game": 10**30}, "not been dealt"),
    ],
)
def test_an_illegal_move_changes_nothing(site, changes, cause):
    seat = site.against("easy", specials=0)
    before = seat.table
    assert cause in seat.ask(seat.move(**changes))
    assert site.sit(seat.token).table == before


def test_a_ban_holds_and_a_hand_of_banned_cards_plays_nothing():
    table = tables.Table.new("Ann", "easy", Rules())
    ann = table.game.players[0]
    ann.hand[:], ann.banned = cards("jab jab"), "attack"
    with pytest.raises(ValueError, match="banned"):
        table.move(0, 1, 1, "jab")
    table.move(0, 1, 1, None)
    assert table.game.turns[0].winner == 1


def test_an_invite_shows_the_rules_and_seats_one_person_once(site):
    host = site.against("friend", lives=5)
    path = f"/api/invites/{host.table['invite']}"
    assert "view" not in host.table
    assert site.client.get(path).json()["rules"]["lives"] == 5
    assert site.client.post(path, json={"name": "x" * 41}).status_code == 400
    assert [site.client.post(path, json={}).status_code for _ in range(2)] == [200, 404]
    withdrawn = site.against("friend")
    path = f"/api/invites/{withdrawn.table['invite']}"
    withdrawn.ask({"type": "leave"})
    assert site.client.post(path, json={}).status_code == 404
    assert "no such seat" in site.sit(host.table["invite"]).heard[-1]["message"]


def test_resigning_a_rematch_by_offer_and_leaving(site):
    host, guest = site.friends()
    assert "not over" in host.about("rematch")
    guest.about("resign")
    host.about("rematch")
    guest.about("decline")
    host.ask()
    assert (host.table["declined"], host.table["outcomes"]) == ("opponent", ["won"])
    host.about("rematch")
    host.about("rematch")
    assert host.table["game"] == 1
    guest.about("rematch")
    guest.ask({"type": "rematch", "game": 1})
    host.ask({"type": "leave"})
    guest.ask()
    assert (guest.table["left"], guest.table["outcomes"]) == ("opponent", ["lost", "won"])
    assert "closed" in guest.about("rematch")


def test_a_move_that_cannot_be_stored_is_not_acknowledged(site):
    seat = site.against("psychic")
    before = seat.table
    site.store.db.execute("PRAGMA query_only = ON")
    assert "could not store" in seat.ask(seat.move())
    assert "ack" not in [message["type"] for message in seat.heard]
    assert site.sit(seat.token).table == before
    site.store.db.execute("PRAGMA query_only = OFF")
    seat.play()
    assert seat.table["view"]["turn"] == 2


def test_no_acknowledged_move_is_lost_to_kill_9(server):
    tokens = [
        server.post("tables", opponent=kind, rules={"lives": 100})["token"]
        for kind in ("psychic", "friend")
    ]
    with server.socket(tokens[1]) as socket:
        tokens.append(server.post(f"invites/{Seat(socket).table['invite']}")["token"])
    movers, last = cycle(range(3)), {}
    for moves in (2, 4, 5, 0):
        with (
            server.socket(tokens[0]) as a,
            server.socket(tokens[1]) as b,
            server.socket(tokens[2]) as c,
        ):
            seats = [Seat(a), Seat(b), Seat(c)]
            for seat in seats:
                seat.ask()
            assert all(seats[place].table == view for place, view in last.items())
            for _ in range(moves):
                seats[next(movers)].play()
            for place, seat in enumerate(seats):
                seat.ask()
                last[place] = seat.table
            if moves:
                server.kill()
                server.start()
    assert [last[place]["view"]["turn"] for place in range(3)] == [5, 4, 4]
    assert (bool(last[1]["chosen"]), last[2]["opponent_ready"]) == (True, True)


def test_both_seats_can_move_at_the_same_moment(shared_server):
    server = shared_server
    host = server.post("tables", opponent="friend", rules={"lives": 100})["token"]
    with server.socket(host) as a:
        guest = server.post(f"invites/{(first := Seat(a)).table['invite']}")["token"]
        with server.socket(guest) as b:
            seats = first, Seat(b)
            for turn in range(1, 6):
                for seat, move in [(seat, seat.move()) for seat in seats] * 2:
                    seat.send(move)
                assert [seat.ask() for seat in seats * 2] == [""] * 4
                assert len(first.table["view"]["history"]) == turn


def test_a_database_of_schema_1_opens(make_site, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/tables.sqlite3")) as db:
        db.executescript((ROOT / "tests/formats/server-1.sql").read_text())
    site = make_site()
    host, guest, alone = map(site.sit, ("host", "guest", "alone"))
    assert (host.table["outcomes"], guest.table["opponent_ready"]) == (["lost"], True)
    assert site.client.get("/api/seats/guest/games/1").json()["result"]["winner"] == 1
    assert site.store.db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    for seat in (guest, alone):
        seat.play()
        assert len(seat.table["view"]["history"]) == 3


def test_a_data_folder_that_cannot_be_used_is_named_and_left_alone(tmp_path):
    with closing(Store(tmp_path)) as store:
        with pytest.raises(BadInputError, match="another server"):
            Store(tmp_path)
        store.db.execute("PRAGMA user_version = 99")
    with pytest.raises(BadInputError, match="newer littlegames"):
        Store(tmp_path)
    (tmp_path / "tables.sqlite3").write_text("my shopping list")
    with pytest.raises(BadInputError, match="not a database"):
        Store(tmp_path)
    assert (tmp_path / "tables.sqlite3").read_text() == "my shopping list"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_loads_as_people_save_it(site, encoding):
    saved = json.dumps(RECORDS[0], indent=2).replace("\n", "\r\n").encode(encoding)
    clean = site.client.post("/api/studies", json=RECORDS[0]).json()
    assert site.client.post("/api/studies", content=saved).json() == clean
    assert clean["moments"][-1]["life"] == RECORDS[0]["turns"][-1]["life"]


@pytest.mark.parametrize("name", DECKS)
def test_silly_pages_tell_the_same_game_as_the_engine(site, name):
    deal = {"deck": str(DECKS[name]["deck"]), "rules": DECKS[name].get("rules", {})}
    first = site.client.post("/api/silly", json=deal).json()
    (last,) = site.client.post("/api/silly", json=deal | {"start": first["turns"]}).json()[
        "moments"
    ]
    model = replay(first["record"])
    assert (last["queues"], last["deal"]) == ([model.hand(0), model.hand(1)], model.deal_pile())
    assert [moment["turn"] for moment in first["moments"]] == list(range(len(first["moments"])))
    assert site.client.post("/api/studies", json=first["record"]).json() == first
