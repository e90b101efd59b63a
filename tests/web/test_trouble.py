"""Damage, locks and faults stay with their own table, and every refusal says why."""

import asyncio
import mimetypes
import sqlite3
from contextlib import closing

import httpx2
import pytest

from littlegames.bots.levels.normal import Normal
from littlegames.mindreader import Game, Player
from littlegames.records import record_of
from littlegames.web.routes import workshop
from littlegames.web.storage import database
from littlegames.web.tables.table import Table


def outside(site):
    return closing(sqlite3.connect(site.store.folder / database.FILE, isolation_level=None))


def test_no_other_connection_of_ours_can_write_or_checkpoint(site):
    site.against("easy").play()
    with database.snapshot(site.store.folder) as db:
        db.execute("ROLLBACK")
        for statement in ("DELETE FROM games", "PRAGMA wal_checkpoint"):
            with pytest.raises(sqlite3.OperationalError):
                db.execute(statement)
    assert site.store.db.execute("PRAGMA wal_autocheckpoint").fetchone()[0] > 0


def test_a_fault_late_in_an_action_undoes_all_of_it(site, monkeypatch):
    host = site.against("friend")
    site.client.post(f"/api/invites/{host.table['invite']}", json={"token": "g" * 22})
    with monkeypatch.context() as broken:
        broken.setattr(Table, "take_new_record", lambda self: 1 / 0)
        assert "went wrong" in host.ask({"type": "reinvite"})
    site.sit("g" * 22).play()
    host.play()
    assert host.table["view"]["turn"] == 2


def test_an_outside_lock_holds_up_only_the_move_that_waits_for_it(make_site):
    site = make_site(lock_seconds=60)
    waiting, other = site.against("easy"), site.against("easy")
    with outside(site) as db:
        db.execute("BEGIN IMMEDIATE")
        waiting.send(waiting.move())
        assert other.ask({"type": "hint"}) == ""
        assert site.sit(waiting.token).table["view"]["turn"] == 1
    waiting.until("ack")
    assert waiting.table["view"]["turn"] == 2


def test_a_lock_that_lasts_is_reported_as_worth_another_try(make_site):
    seat = (site := make_site(lock_seconds=0)).against("easy")
    with outside(site) as db:
        db.execute("BEGIN IMMEDIATE")
        assert "locked" in seat.ask(seat.move())
    assert seat.heard[-2]["retry"]
    seat.play()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET record = '{' WHERE table_id = ?",
        "UPDATE games SET record = json_set(record, '$.turns', 7) WHERE table_id = ?",
        "DELETE FROM games WHERE table_id = ?",
        "UPDATE tables SET sitting = '[]' WHERE id = ?",
    ],
)
def test_a_damaged_table_is_named_and_the_others_still_close(make_site, damage):
    damaged, sound = ((site := make_site()).open("easy").json(), site.open("easy").json())
    site.close()
    with outside(site) as db:
        db.execute(damage, (damaged["table"],))
    site = make_site(idle_hours=0.2 / 3600)
    assert "damaged" in site.sit(damaged["token"]).heard[-1]["message"]
    seat = site.sit(sound["token"])
    while not seat.table["closed"]:
        seat.until("table")
    tokens = [damaged["token"], sound["token"]]
    listed = site.client.post("/api/seats", json={"tokens": tokens}).json()["seats"]
    assert [row["closed"] for row in listed] == ["damaged", "idle"]


@pytest.mark.parametrize(
    "damage", ["json_set(record, '$.draws', 7)", "replace(record, 'human', 'hu' || x'ff')"]
)
def test_a_damaged_old_game_is_named_and_stops_nothing_else(site, damage):
    asked, past = {"opponent": "easy", "key": "k" * 22}, f"/api/players/{'k' * 22}"
    site.sit(site.client.post("/api/tables", json=asked).json()["token"]).about("resign")
    with outside(site) as db:
        db.execute(f"UPDATE games SET record = {damage}")
        (table,) = db.execute("SELECT table_id FROM games").fetchone()
    seat = site.sit(
        site.client.post("/api/tables", json=asked | {"opponent": "psychic"}).json()["token"]
    )
    seat.play()
    seat.about("resign")
    while "read" not in seat.table:
        seat.until("table")
    assert "your last game" in seat.table["read"][-1]
    with outside(site) as db:
        db.execute("UPDATE summaries SET summary = replace(summary, 'lost', 'lo' || x'ff')")
    shown = site.client.get(past).json()
    assert (shown["games"], [game["table"] for game in shown["damaged"]]) == (1, [table])
    assert len(site.client.get(f"{past}/games").json()["games"]) == 1
    assert len(site.client.get(f"{past}/export").text.splitlines()) == 1


def test_a_study_takes_the_side_of_the_records_own_seat(site):
    record = record_of(Game(players=(Player("Ann"), Player("You")))) | {"seat": 1}
    study = site.client.post("/api/studies", json=record).json()
    assert (study["seat"], study["names"]) == (1, ["Ann", "You"])


def test_a_fault_in_a_move_leaves_the_table_as_it_was(site, monkeypatch):
    seat = site.against("normal")
    with monkeypatch.context() as broken:
        broken.setattr(Normal, "choose", lambda self, view: 1 / 0)
        assert "went wrong" in seat.ask(seat.move())
    seat.play()
    assert seat.table["view"]["turn"] == 2


def test_long_work_that_fails_does_not_block_the_queue(site, monkeypatch):
    monkeypatch.setattr(workshop, "check_draft", lambda rows: next(iter(rows)))
    with pytest.raises(RuntimeError):
        site.client.post("/api/sets/draft", json={"rows": []})
    assert site.client.post("/api/sets/draft", json={"rows": [{}]}).is_success


def test_every_refusal_has_an_error(site, monkeypatch):
    async def fault():
        transport = httpx2.ASGITransport(site.client.app, raise_app_exceptions=False)
        async with httpx2.AsyncClient(transport=transport, base_url=site.client.base_url) as client:
            return await client.get("/api/guide")

    monkeypatch.setattr(workshop, "shipped", lambda: 1 / 0)
    get, put = site.client.get, site.client.put
    answers = [
        get("/absent"),
        get("/api/absent"),
        get("/%00"),
        put("/api/guide"),
        asyncio.run(fault()),
    ]
    assert [each.status_code for each in answers] == [404, 404, 404, 405, 500]
    assert all(each.json()["error"] for each in answers)
    assert get("/", headers={"Range": "bytes=oops"}).text == get("/").text


def test_opening_a_table_does_not_walk_the_closed_ones(site):
    def steps_to_open():
        steps = []
        site.store.db.set_progress_handler(lambda: steps.append(1), 10)
        assert site.open("friend").is_success
        return len(steps)

    few = steps_to_open()
    with outside(site) as db:
        db.execute("BEGIN")
        db.executemany("INSERT INTO tables VALUES (?, '', NULL, 0, 0)", zip(range(5_000)))
        db.execute("COMMIT")
    assert steps_to_open() < few + 10


@pytest.mark.parametrize(
    ("path", "kind"), [("/css/base.css", "text/css"), ("/icon.svg", "image/svg+xml")]
)
def test_a_files_type_is_ours_whatever_the_machine_says(make_site, path, kind):
    mimetypes.add_type("text/plain", path[-4:])
    assert make_site().client.get(path).headers["content-type"].startswith(kind)
