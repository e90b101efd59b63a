"""A player's past in the browser, and what psychic makes of it."""

import json
import re
import sqlite3
import threading
import time
from contextlib import closing

import pytest
from helpers import ROOT

from littlegames.bots.levels.psychic import Psychic
from littlegames.history.overview import overview
from littlegames.history.summaries import summarise
from littlegames.web.routes import players
from littlegames.web.tables import psychic_worker

KEY, OTHER_KEY = "k" * 22, "o" * 22
SHORT = {"lives": 100, "max_turns": 12, "hand": 12}
ATTACKS = ("jab", "haymaker", "flurry", "all-in")


def sit(site, opponent="psychic", rules=SHORT, **body):
    asked = {"opponent": opponent, "key": KEY, "rules": rules} | body
    return site.sit(site.client.post("/api/tables", json=asked).json()["token"])


def attack(seat, turns=1000):
    while not (view := seat.table["view"])["result"] and len(view["history"]) < turns:
        card = min(view["legal"] or [None], key=lambda each: each not in ATTACKS)
        assert seat.ask(seat.move(card=card)) == ""


def mine(site, path="", key=KEY):
    return site.client.get(f"/api/players/{key}{path}")


def adopt(site, *tokens, key=KEY):
    return site.client.post(f"/api/players/{key}/seats", json={"tokens": tokens}).json()["adopted"]


def test_the_read_spans_tables_is_true_and_outlasts_a_restart(make_site):
    site, seats = make_site(), []
    for _ in range(3):
        attack(seat := sit(site, rules=SHORT | {"cards": "name,copies\nJab,20\nGuard,20\nTrip,20"}))
        seats.append(seat)
    records = [json.loads(line) for line in mine(site, "/export").text.splitlines()]
    truth = overview([summarise(record, record["seat"]) for record in records])
    assert mine(site).json() == truth | {"unjudged": 0, "damaged": []}
    assert (truth["games"], seats[-1].table["read"]) == (3, truth["read"])
    # Whoever always attacks also repeats, and the deal decides which shows more.
    assert re.search("[Yy]ou (attacked|repeated)", truth["habits"][0]["text"])
    site.close()
    site = make_site()
    for seat in seats:
        assert site.sit(seat.token).table["read"] == seat.table["read"]


def test_a_result_does_not_wait_for_another_players_read(site, monkeypatch):
    def slow_read(summaries):
        begun.set()
        assert let_go.wait(30)
        return tell_read(summaries)

    begun, let_go, tell_read = threading.Event(), threading.Event(), psychic_worker.tell_read
    monkeypatch.setattr(psychic_worker, "tell_read", slow_read)
    first, second = sit(site, key=OTHER_KEY), sit(site)
    first.send({"type": "resign", "game": 1})
    assert begun.wait(30)
    second.send({"type": "resign", "game": 1})
    assert second.until("table")["read"] == psychic_worker.STILL_READING
    let_go.set()
    assert second.until("table")["read"] == mine(site).json()["read"]
    assert first.until("table")["read"] == mine(site, key=OTHER_KEY).json()["read"]


@pytest.mark.parametrize(("max_turns", "games"), [(200, 12), (1000, 4)])
def test_psychic_is_the_same_after_a_restart_at_any_rematch(
    make_site, monkeypatch, max_turns, games
):
    def guesses_after_a_restart():
        with closing(sqlite3.connect(copy / "tables.sqlite3")) as db:
            site.store.db.backup(db)
        expected.clear()
        with closing(make_site(folder=copy)) as restarted:
            restarted.sit(seat.token)
        return expected

    expected, expect = [], Psychic.expect
    monkeypatch.setattr(
        Psychic, "expect", lambda *given: expected.append(expect(*given)) or expected[-1]
    )
    attack(sit(site := make_site()))
    (copy := site.store.folder / "copy").mkdir()
    seat = sit(site, rules=SHORT | {"specials": 0, "basics": 12, "max_turns": max_turns})
    seat.send({"type": "watch", "on": True, "id": "watch"})
    seat.until("done")
    for game in range(1, games + 1):  # A fresh psychic comes with the last but one.
        expected.clear()
        attack(seat, 3)
        if game in (1, 2, games - 2, games - 1, games):
            live = list(expected)
            assert len(live) == 3
            assert guesses_after_a_restart() == live
        seat.about("resign")
        seat.about("rematch")


def test_a_summary_cached_by_schema_2_is_made_again(make_site, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/tables.sqlite3")) as db:
        db.executescript((ROOT / "tests/formats/server-2.sql").read_text("utf-8"))
    (game,) = (each for each in mine(make_site(), "/games").json()["games"] if each["result"])
    assert (game["result"], len(game["decks"]), game["gain"] is None) == ("lost", 2, False)


def test_games_left_unjudged_are_judged_later_and_only_once(site, monkeypatch):
    attack(seat := sit(site, "easy"), 2)
    seat.about("resign")
    for seconds, unjudged in ((-1, 1), (30, 0), (-1, 0)):
        monkeypatch.setattr(players, "JUDGING_SECONDS", seconds)
        past = mine(site).json()
        assert (past["games"], past["unjudged"], len(past["costs"])) == (1, unjudged, 1 - unjudged)


def test_psychic_learns_a_players_past_when_they_adopt_the_seat(site, monkeypatch):
    recalled = []
    monkeypatch.setattr(Psychic, "recall", lambda self, views: recalled.append(views[-1].result))
    sit(site, "easy").about("resign")
    seat = sit(site, key=None)
    assert (recalled, adopt(site, seat.token)) == ([], 1)
    seat.play()
    assert recalled == ["won"]


def test_psychic_starts_from_that_players_games_only(site, monkeypatch):
    recalled = []
    monkeypatch.setattr(Psychic, "recall", lambda self, views: recalled.append(views[-1].result))
    sit(site, "easy").about("resign")
    sit(site, "easy")
    for stranger in ({"key": OTHER_KEY}, {"key": None}, {"recorded": False}):
        sit(site, **stranger)
    assert recalled == []
    sit(site)
    assert recalled == ["won"]


def test_a_guess_is_told_only_after_the_reveal_and_whatever_is_chosen(make_site):
    # A large hand with no All-In always leaves a choice of types, so Psychic always guesses.
    seat = sit(site := make_site(), rules=SHORT | {"specials": 0, "basics": 12})
    seat.send({"type": "watch", "on": True, "id": "watch"})
    seat.until("done")
    assert (seat.table["watching"], seat.table["guess"]) == (True, [])
    attack(seat, 5)
    assert " of 5 right" in seat.table["guess"][0]
    site.close()
    before = (site := make_site()).store.db.serialize()
    assert site.sit(seat.token).table["guess"] == seat.table["guess"]
    expected = set()
    for place in (0, -1):  # The same turn twice, with an attack and with a throw.
        site.close()
        (site.store.folder / "tables.sqlite3").write_bytes(before)
        again = (site := make_site()).sit(seat.token)
        again.ask(again.move(card=again.table["view"]["legal"][place]))
        expected.add(re.search(r"expected an? \w+ \(\d+%", again.table["guess"][0])[0])
    assert len(expected) == 1
    assert "only Psychic" in sit(site, "easy").ask({"type": "watch", "on": True})


def test_psychics_reads_outlast_a_restart_and_stay_with_their_game(make_site, monkeypatch):
    def always_reads(self, view, reads):
        reads.append({"turn": view.turn, "expected": "block", "share": 0.9, "hard": 0.1})
        return view.legal[0]

    monkeypatch.setattr(Psychic, "choose_and_note", always_reads)
    attack(seat := sit(site := make_site(), rules={"lives": 50}), 1)
    site.close()
    attack(seat := (site := make_site()).sit(seat.token), 2)
    for action in ("resign", "rematch", "resign"):
        seat.about(action)
    first, second = (site.client.get(f"/api/seats/{seat.token}/games/{n}").json() for n in (1, 2))
    assert [read["turn"] for read in first["psychic_reads"]] == [1, 2]
    assert "psychic_reads" not in second


def test_past_games_lead_to_reviews_but_never_to_a_game_in_play(site):
    seat = sit(site, "easy")
    seat.play()
    seat.about("resign")
    seat.about("rematch")
    playing, lost = mine(site, "/games").json()["games"]
    assert (playing["result"], lost["result"], lost["turns"]) == (None, "lost", 1)
    path = f"/games/{lost['table']}"
    assert mine(site, f"{path}/1/study").json()["verdict"].startswith("Easy wins")
    assert mine(site, f"{path}/2").status_code == 403
    assert mine(site, f"{path}/1", OTHER_KEY).status_code == 404
    assert len(mine(site, "/export").text.splitlines()) == 1
    assert mine(site, "/games?start=1").json()["games"] == [lost]
    assert mine(site, key="short").status_code == 400


def test_seats_from_schema_1_are_adopted_once(make_site, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/tables.sqlite3")) as db:
        db.executescript((ROOT / "tests/formats/server-1.sql").read_text())
    site = make_site()
    assert adopt(site, "host", "alone", "unknown") == 2
    assert adopt(site, "host", key=OTHER_KEY) == 0
    past = mine(site).json()
    assert (past["games"], past["unfinished"]) == (3, 2)
    assert past["scores"] == {"human": {"won": 0, "lost": 1, "drawn": 0}}


def test_an_unrecorded_game_is_nobodys_and_goes_once_its_table_closes(make_site):
    site = make_site(idle_hours=0.3 / 3600)
    asked = {"opponent": "easy", "key": KEY, "recorded": False}
    token = site.client.post("/api/tables", json=asked).json()["token"]
    assert (adopt(site, token), mine(site).json()["games"]) == (0, 0)
    deadline = time.monotonic() + 30
    while site.client.post("/api/seats", json={"tokens": [token]}).json()["seats"] != [None]:
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_downloaded_record_says_which_seat_was_the_players(site):
    host = sit(site, "friend")
    joined = site.client.post(f"/api/invites/{host.table['invite']}", json={"key": OTHER_KEY})
    site.sit(joined.json()["token"]).about("resign")
    game = f"games/{joined.json()['table']}/1"
    paths = f"{KEY}/{game}", f"{OTHER_KEY}/{game}", f"{KEY}/{game}?seat=1"
    assert [site.client.get(f"/api/players/{path}").json()["seat"] for path in paths] == [0, 1, 1]


def test_being_forgotten_leaves_only_what_a_friend_shares(site):
    alone, host = sit(site, name="Zebedee"), sit(site, "friend")
    joined = site.client.post(f"/api/invites/{host.table['invite']}", json={"key": OTHER_KEY})
    site.sit(joined.json()["token"]).about("resign")
    alone.about("resign")
    assert mine(site).json()["games"] == 2
    assert len(site.client.delete(f"/api/players/{KEY}").json()["deleted"]) == 1
    assert "no such seat" in alone.until("error")["message"]
    assert "no such seat" in host.until("error")["message"]
    assert adopt(site, host.token) == 0
    assert (mine(site).json()["games"], mine(site, key=OTHER_KEY).json()["games"]) == (0, 1)
    assert b"Zebedee" not in site.store.db.serialize()
