"""Tables with other cards."""

import sqlite3
from contextlib import closing

import pytest
from helpers import ROOT, card

from littlegames.bots import LEVELS
from littlegames.card_tables.card_sets import parse_rows, parse_set, read_table, shipped_sets
from littlegames.mindreader import CardSet
from littlegames.records import replay
from littlegames.web.routes import requests

TABLE = """name,type,copies,damage,ban
Jab,,4,2
Café Crème,throw,5,3,attack
constructor,block,2
"""


def open_table(site, opponent="friend", **body):
    return site.client.post("/api/tables", json={"opponent": opponent, **body})


def copies_in(terms):
    return {each["id"]: each["copies"] for each in terms["cards"]}


@pytest.mark.parametrize(
    "body",
    [
        {"cards": TABLE},
        {"cards": [TABLE]},
        {"cards": [TABLE, {"name": "mine", "text": TABLE}]},
        {"rules": {"cards": TABLE}},
    ],
)
def test_one_set_serves_both_seats_however_it_is_given(site, body):
    welcome = site.sit(open_table(site, **body).json()["token"]).heard[0]
    assert copies_in(welcome) == {"jab": [4, 4], "constructor": [2, 2], "café-crème": [5, 5]}
    assert "basics" not in welcome["rules"]


def test_the_guide_lists_the_levels_and_sets_that_a_table_takes(site):
    guide = site.client.get("/api/guide").json()
    assert [level["id"] for level in guide["levels"]] == list(LEVELS)
    assert [each["name"] for each in guide["sets"]] == list(shipped_sets())
    for each in guide["sets"]:
        seat = site.sit(open_table(site, cards=each["name"].upper()).json()["token"])
        assert seat.heard[0]["cards"] == each["cards"]
    assert open_table(site, cards="classic", rules={"basics": 1}).status_code == 200


def test_the_guest_sees_both_sets_before_joining(site):
    host = site.against("friend", cards=["classic", {"name": "classic", "text": TABLE}])
    invitation = site.client.get(f"/api/invites/{host.table['invite']}").json()
    copies = copies_in(invitation)
    assert (copies["jab"], copies["jab-b"]) == ([3, 0], [0, 4])
    assert (invitation["seat"], invitation["sets"]) == (1, ["classic", "my classic"])
    assert "36 cards for your opponent and 11 cards for you" in invitation["told"][0]
    assert "36 cards for you and 11 cards for your opponent" in host.heard[0]["told"][0]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"cards": "name,damage\nJab,lots"}, "row 2, column damage"),
        ({"cards": "name,copies\nJab,21"}, "row 2, column copies"),  # It is a Silly rule too.
        ({"cards": ["classic", "name,damage\nJab,lots"]}, "the second deck: row 2"),
        ({"cards": TABLE, "rules": {"basics": 3}}, "only the classic deck"),
        ({"cards": TABLE, "rules": {"hand": 11}}, "hand must be smaller than the deck"),
        ({"cards": TABLE, "rules": {"cards": "classic"}}, "differ"),
        ({"cards": []}, "a list of two"),
        ({"cards": ["classic"] * 3}, "a list of two"),
        ({"cards": [["classic"]]}, "a deck's name"),
        ({"cards": 7}, "a deck's name"),
        ({"cards": ""}, "there is no deck"),
    ],
)
def test_bad_cards_are_refused_with_the_cause(site, body, cause):
    answer = open_table(site, **body)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]


def test_a_path_is_never_read(site, tmp_path):
    (path := tmp_path / "mine.csv").write_text(TABLE, "utf-8")
    for cards in (str(path), [str(path)] * 2, {"name": "mine", "text": str(path)}):
        assert open_table(site, cards=cards).status_code == 400
        assert open_table(site, rules={"cards": cards}).status_code == 400


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_checked_as_people_save_it(site, encoding):
    saved = TABLE.replace(",", ";").replace("\n", "\r\n").encode(encoding)
    checked = site.client.post("/api/sets", content=saved).json()
    assert parse_set(checked["text"]) == parse_set(TABLE)
    assert [each["name"] for each in checked["cards"]] == ["Jab", "constructor", "Café Crème"]


@pytest.mark.parametrize("route", ["sets", "studies"])
def test_a_legacy_encoding_is_refused(site, route):
    answer = site.client.post(f"/api/{route}", content="name\nCafé".encode("cp1252"))
    assert "line 2 is not Unicode text" in answer.json()["error"]


def test_a_workbook_comes_whole_through_the_workshop_and_its_notes_reach_no_guest(site):
    workbook = (ROOT / "tests/card_tables/workbooks/pirates.xlsx").read_bytes()
    loaded = site.client.post("/api/sets", content=workbook).json()
    rows = [each | {"copies": each["copies"][0]} for each in loaded["cards"]]
    text = site.client.post("/api/sets/draft", json={"rows": rows}).json()["text"]
    assert parse_rows(text) == read_table(workbook).rows
    _, guest = site.friends(cards={"name": "mine", "text": text})
    guest.about("resign")
    record = site.client.get(f"/api/seats/{guest.token}/games/1").json()
    for seen in guest.heard, record:
        assert ("Arr," in str(seen), "too strong" in str(seen)) == (True, False)


def test_a_workbook_with_two_tables_is_read_once_a_sheet_is_chosen(site):
    workbook = (ROOT / "tests/card_tables/workbooks/twosheets.xlsx").read_bytes()
    refusal = site.client.post("/api/sets", content=workbook)
    sheets = refusal.json()["sheets"]
    assert (refusal.status_code, sheets) == (400, ["v1 (old)", "v2"])
    first, second = (
        site.client.post("/api/sets", params={"sheet": sheet}, content=workbook).json()
        for sheet in sheets
    )
    assert [first["sheet"], second["sheet"]] == sheets
    assert first["text"] != second["text"]


def test_a_draft_may_have_100_rows_and_no_more(site):
    rows = [
        {"name": f"Card {n}", "type": "attack", "copies": 9 if n == 0 else 0} for n in range(101)
    ]
    assert site.client.post("/api/sets/draft", json={"rows": rows[:100]}).json()["text"]
    refusal = site.client.post("/api/sets/draft", json={"rows": rows})
    assert refusal.status_code == 400
    assert "at most 100 rows of cards, and this deck has 101" in refusal.json()["error"]


def test_an_apostrophe_that_is_typed_in_the_workshop_stays(site):
    rows = [{"name": "'#Foo", "type": "attack", "copies": 4, "flavor": "'-Ahoy'", "notes": "=A"}]
    (row,) = parse_rows(site.client.post("/api/sets/draft", json={"rows": rows}).json()["text"])
    assert (row.card.name, row.flavor, row.notes) == ("'#Foo", "'-Ahoy'", "=A")


def test_a_table_outlives_a_restart_and_a_change_to_its_shipped_set(make_site, monkeypatch):
    monkeypatch.setattr(requests, "shipped_sets", lambda: {"cafe": parse_set(TABLE, "cafe")})
    host, guest = (site := make_site()).friends(cards="cafe", lives=100)
    for seat in (host, guest, host):
        seat.play()
    site.close()
    changed = CardSet({card("Slap", "attack"): 9}, "cafe")
    monkeypatch.setattr(requests, "shipped_sets", lambda: {"cafe": changed})
    again = (site := make_site()).sit(host.token)
    assert (again.heard[0], again.table["view"]) == (host.heard[0], host.table["view"])
    (guest := site.sit(guest.token)).play()
    assert "no card 'guard'" in again.ask(again.move(card="guard"))
    again.about("resign")
    record = site.client.get(f"/api/seats/{host.token}/games/1").json()
    assert (record["format"], record["sets"], len(record["turns"])) == (2, ["cafe"] * 2, 2)
    assert replay(record).rules.sets[0] == parse_set(TABLE)
    again.about("rematch")
    guest.about("rematch")
    assert (guest.table["game"], guest.table["view"]["me"]["deck_size"]) == (2, 7)


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_plays_a_set_with_hints_and_a_review(site, level):
    seat = site.against(level, cards=[TABLE, "classic"], max_turns=8)
    while not (view := seat.table["view"])["result"]:
        if view["legal"]:
            assert seat.ask({"type": "hint"}) == ""
            assert seat.heard[-2]["mix"].keys() == set(view["legal"])
        seat.play()
    record = site.client.get(f"/api/seats/{seat.token}/games/1").json()
    study = site.client.post("/api/studies", json=record).json()
    assert study["cards"] == seat.heard[0]["cards"]
    assert len(study["reviews"][0]["turns"]) == len(record["turns"])


def test_a_costly_choice_is_told_by_its_cards_name(site):
    cards = ["name,type,copies,damage\nCafé Crème,throw,2,1\nJab,,2,20", "name,copies\nTrip,9"]
    seat = site.against("easy", cards=cards, lives=1)
    assert seat.ask(seat.move(card="café-crème")) == ""  # Only a Jab wins, and it surely does.
    seat.about("resign")
    study = site.client.get(f"/api/seats/{seat.token}/games/1/study").json()
    assert "Café Crème" in study["reviews"][0]["told"][0]


def test_a_stored_table_keeps_the_id_that_it_gave_to_a_name_with_a_plus(make_site, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/tables.sqlite3")) as db:
        db.executescript((ROOT / "tests/formats/server-2-plus.sql").read_text("utf-8"))
    seat = make_site().sit("a-table-whose-card-is-hook-plus")
    assert seat.ask(seat.move(card="hook")) == ""
    assert [turn[0] for turn in seat.table["view"]["history"]] == ["hook", "hook"]


def test_a_database_of_schema_2_opens(make_site, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/tables.sqlite3")) as db:
        db.executescript((ROOT / "tests/formats/server-2.sql").read_text("utf-8"))
    seat = make_site().sit("alone")
    assert copies_in(seat.heard[0])["jab-b"] == [0, 4]
    seat.play()
    assert len(seat.table["view"]["history"]) == 2
