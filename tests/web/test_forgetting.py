"""What is deleted leaves no byte in any file of the data folder."""

import os
import signal
import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from helpers import ROOT
from serving import Seat

from littlegames.web.routes import players
from littlegames.web.storage.database import snapshot

KEY, OTHER_KEY = "k" * 22, "o" * 22
NAME = "Zebedee"


def holding(folder, *words):
    """The files in which any of the words can be found."""
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    return [name for name in files if any(word.encode() in files[name] for word in words)]


def take(site, path="tables", **body):
    return site.client.post(f"/api/{path}", json={"name": NAME, "key": KEY} | body).json()


def friends(site):
    host = site.sit(take(site, opponent="friend")["token"])
    guest = {"name": "Bartholomew", "key": OTHER_KEY}
    guest = site.sit(take(site, f"invites/{host.table['invite']}", **guest)["token"])
    host.ask()
    return host, guest


def forget(site, key=KEY, **body):
    answer = site.client.request("DELETE", f"/api/players/{key}", json=body or None)
    return answer.raise_for_status().json()["deleted"]


def games(site, key=KEY):
    return site.client.get(f"/api/players/{key}/games").json()["games"]


def test_recorded_and_unrecorded_games_go_at_once(site):
    kept, unrecorded, removed = (
        take(site, opponent="psychic", recorded=recorded) for recorded in (True, False, False)
    )
    waiting = take(site, opponent="friend")
    for taken in (kept, unrecorded):
        (seat := site.sit(taken["token"])).play()
        seat.about("resign")
    site.client.post(f"/api/seats/{removed['token']}", json={"type": "leave"})
    take(site, opponent="easy", name="Ann", key=OTHER_KEY)
    assert holding(site.store.folder, NAME)
    deleted = forget(site, tokens=[unrecorded["token"], "unknown"])
    assert set(deleted) == {each["table"] for each in (kept, unrecorded, waiting)}
    assert holding(site.store.folder, NAME, "Psychic", removed["table"], *deleted) == []
    assert len(games(site, OTHER_KEY)) == 1


def test_a_carried_seat_goes_from_both_devices_and_takes_no_other_seat_with_it(site):
    carried, other = take(site, opponent="easy"), take(site, opponent="easy", name="Ann")
    code = site.client.post(f"/api/seats/{carried['token']}/carry").json()["code"]
    on_phone = site.client.post(f"/api/carry/{code}", json={}).json()
    assert forget(site, OTHER_KEY, tokens=[on_phone["token"]]) == [carried["table"]]
    assert holding(site.store.folder, NAME, carried["table"]) == []
    assert [game["table"] for game in games(site)] == [other["table"]]


def test_a_forgotten_seat_opens_nothing_and_its_friend_is_not_left_waiting(site):
    host, guest = friends(site)
    forget(site)
    assert "no such seat" in host.until("error")["message"]
    assert site.client.post("/api/seats", json={"tokens": [host.token]}).json()["seats"] == [None]
    guest.ask()
    assert (guest.table["left"], guest.table["outcomes"]) == ("opponent", ["won"])
    assert holding(site.store.folder, NAME) == []


@pytest.mark.skipif(os.name != "posix", reason="elsewhere such a path names another machine")
@pytest.mark.parametrize("name", ["data", "a b?c#d%41"])
def test_a_data_folder_may_begin_with_two_slashes(make_site, tmp_path, name):
    site = make_site(Path(f"/{tmp_path}/{name}"))
    take(site, opponent="easy")
    assert len(games(site)) == 1
    assert holding(tmp_path / name, NAME)


def test_no_stale_copy_stays_in_a_page_that_others_share(site):
    """Rows that grow are moved between pages, and `secure_delete` misses what they leave."""
    db, rng = site.store.db, Random(0)
    for n in range(900):
        db.execute("INSERT INTO decks VALUES (?, ?)", (n, f"name {n}." + "x" * rng.randrange(300)))
        for _ in range(9):
            grown = "y" * rng.randrange(80), rng.randint(n - 30, n)
            db.execute("UPDATE decks SET decks = decks || ? WHERE table_id = ?", grown)
    for n in (gone := rng.sample(range(900), 300)):
        site.store.delete(str(n))
    forget(site)
    assert holding(site.store.folder, *(f"name {n}." for n in gone)) == []


def test_a_friend_keeps_the_games_without_the_name_until_forgotten_too(site):
    host, guest = friends(site)
    host.about("resign")
    assert games(site, OTHER_KEY)[0]["against"] == NAME
    assert forget(site) == []
    assert holding(site.store.folder, NAME) == []
    guest.ask()
    (game,) = games(site, OTHER_KEY)
    assert game["against"] == guest.table["opponent_name"] == "A forgotten player"
    assert forget(site, OTHER_KEY) == [game["table"]]
    assert holding(site.store.folder, "Bartholomew", game["table"]) == []


def test_a_friends_summary_that_was_being_made_does_not_bring_the_name_back(site, monkeypatch):
    async def late_cache(db, player, past):
        site.store.forget(site.store.seat_of(host.token))
        await cache_summaries(db, player, past)

    host, _ = friends(site)
    host.about("resign")
    cache_summaries = players.cache_summaries
    monkeypatch.setattr(players, "cache_summaries", late_cache)
    games(site, OTHER_KEY)
    forget(site)
    assert holding(site.store.folder, NAME) == []


def test_forgetting_waits_for_a_reader_and_admits_to_one_that_stays(make_site):
    site = make_site(erasing_seconds=0.5)
    take(site, opponent="easy")
    with snapshot(site.store.folder) as db:
        db.execute("SELECT * FROM tables").fetchall()
        assert site.client.delete(f"/api/players/{KEY}").json()["retry"]
        threading.Timer(0.1, db.rollback).start()
        forget(site)
        assert holding(site.store.folder, NAME) == []


def test_a_guest_who_lost_the_seat_to_a_new_link_is_gone(site):
    host = site.against("friend")
    take(site, f"invites/{host.table['invite']}")
    assert len(games(site)) == 1
    assert host.ask({"type": "reinvite"}) == ""
    forget(site)
    assert holding(site.store.folder, NAME) == []
    (table,) = site.store.open_tables()
    assert forget(site, OTHER_KEY, tokens=[host.token]) == [table]  # No friend is left to keep it.


@pytest.mark.parametrize("friend_keeps", [True, False])
def test_an_unrecorded_rematch_is_in_no_history_but_a_friends(make_site, friend_keeps):
    host, guest = friends(site := make_site())
    host.about("resign")
    host.ask({"type": "rematch", "game": 1, "recorded": False})
    guest.ask({"type": "rematch", "game": 1, "recorded": friend_keeps})
    host.ask({"type": "leave"})
    assert (host.table["game"], host.table["recorded"]) == (2, False)
    (first,) = games(site)
    assert first["number"] == 1
    (second,) = site.store.db.execute("SELECT record FROM games WHERE number = 2").fetchone()
    site.close()
    site = make_site()
    assert bool(holding(site.store.folder, second)) == friend_keeps
    assert (games(site), len(games(site, OTHER_KEY))) == ([first], 1 + friend_keeps)
    assert site.sit(host.token).table["outcomes"] == ["lost"] * (1 + friend_keeps)


def test_psychic_reads_an_unrecorded_rematch_but_does_not_remember_it(site):
    seat = site.sit(take(site, opponent="psychic", rules={"hand": 12})["token"])
    seat.about("resign")
    seat.ask({"type": "rematch", "game": 1, "recorded": False})
    seat.play()
    seat.about("resign")
    past = site.client.get(f"/api/players/{KEY}").json()
    assert (past["games"], "last 2 games" in " ".join(seat.table["read"])) == (1, True)


def test_a_database_of_schema_3_opens_with_its_unrecorded_rematch(make_site, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/tables.sqlite3")) as db:
        db.executescript((ROOT / "tests/formats/server-3.sql").read_text("utf-8"))
    (seat := (site := make_site()).sit("a" * 22)).play()
    assert (seat.table["game"], seat.table["recorded"], len(games(site))) == (2, False, 1)


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_a_table_that_is_due_does_not_outlive_a_restart(server, ending):
    token = server.post("tables", opponent="easy", name=NAME, recorded=False)["token"]
    with server.socket(token) as socket:
        Seat(socket).ask({"type": "leave"})
        getattr(server.process, ending)()
        server.process.wait(30)
    server.kill("littlegames: ended by SIGTERM\n" if ending == "terminate" else "")
    server.start()
    assert server.post("seats", tokens=[token])["seats"] == [None]
    assert holding(server.data, NAME) == []


@pytest.mark.parametrize(("ending", "status"), [("SIGTERM", 143), ("SIGHUP", 0)])
def test_a_signal_leaves_all_in_the_one_file(server, ending, status):
    if signal.getsignal(signal.Signals[ending]) == signal.SIG_IGN:
        pytest.skip("the server inherits that this signal is ignored")
    server.post("tables", opponent="easy", name=NAME)
    server.process.send_signal(signal.Signals[ending])
    assert server.process.wait(30) == status
    server.kill("littlegames: ended by SIGTERM\n" if status else "")
    assert holding(server.data, NAME) == ["tables.sqlite3"]
    assert not list(server.data.glob("tables.sqlite3-*"))
    server.start()


@pytest.mark.skipif(os.name != "posix", reason="file modes")
@pytest.mark.parametrize("earlier", [False, True])
def test_only_the_owner_can_read_the_files_in_a_folder_that_exists(make_site, tmp_path, earlier):
    (folder := tmp_path / "data").mkdir(0o755)
    with closing(sqlite3.connect(folder / "tables.sqlite3" if earlier else ":memory:")) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE left_open (x)")
        take(make_site(), opponent="easy")
        modes = [path.stat().st_mode & 0o777 for path in folder.iterdir()]
    assert modes == [0o600] * 4
