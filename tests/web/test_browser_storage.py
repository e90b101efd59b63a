"""What each version of the page kept still opens, and other pages' keys are left alone."""

import json
from pathlib import Path
from random import Random

import pytest
from browsing import FREE_GAME, at, press, sit
from helpers import random_set
from playwright.sync_api import expect

from littlegames.mindreader import CARDS

FORMATS = Path(__file__).parent.parent / "formats"
PREFIX = "littlegames:"
FILL = """texts => {
    for (const where in texts)
        for (const key in texts[where]) window[where].setItem(key, texts[where][key]);
}"""
READ = "({ localStorage: { ...localStorage }, sessionStorage: { ...sessionStorage } })"


def sample_of(version, server):
    """A sample whose seat is at a real table, where its unsent Jab can be played."""
    seat = server.post("tables", opponent="easy", rules={"specials": 0, "basics": 7, "hand": 20})
    if version > 1:  # Theirs is for the second game.
        for action in ("resign", "rematch"):
            server.post(f"seats/{seat['token']}", type=action, game=1)
    text = (FORMATS / f"browser-{version}.json").read_text().replace("sample-table", seat["table"])
    return json.loads(text.replace("sample-token-of-a-seat-00000000A", seat["token"])), seat


def holding(visit, stored, as_text=json.dumps):
    page = visit("icon.svg")
    texts = {where: {key: as_text(kept[key]) for key in kept} for where, kept in stored.items()}
    page.evaluate(FILL, texts)
    return page


def check_table_and_form(page, url, seat, opponent):
    page.goto(f"{url}/#/table/{seat['table']}/0")
    expect(page.locator(".score")).to_contain_text("turn 2 ")
    expect(page.locator(".arena .card").first).to_contain_text("Jab")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    at(page, FREE_GAME)
    expect(page.locator("[name=name]")).to_have_value("Ann")
    expect(page.locator(f"[value={opponent}]")).to_be_checked()
    at(page, "#/")
    expect(page.locator(".links")).to_contain_text("Your move")


def test_version_1_opens(visit, shared_server):
    sample, seat = sample_of(1, shared_server)
    check_table_and_form(page := holding(visit, sample), shared_server.url, seat, "normal")
    at(page, "#/silly")
    expect(page.locator(".score")).to_have_text("Turn 5")
    at(page, "#/record")
    press(page, "Next")
    expect(page.locator(".study")).to_contain_text(sample["sessionStorage"]["study"]["verdict"])
    expect(page.locator(".moment")).to_contain_text("Turn 1 of")


@pytest.mark.parametrize("version", [2, 3])
def test_later_versions_open_with_every_value_under_the_prefix(visit, shared_server, version):
    sample, seat = sample_of(version, shared_server)
    page = holding(visit, sample)
    page.goto(f"{shared_server.url}/#/record/none")  # a screen that stores nothing
    expect(page.locator("h1")).to_have_text("That did not work")
    stored = page.evaluate(READ)
    for where, values in sample.items():
        for key, value in values.items():
            name, kept = key.removeprefix(PREFIX), value
            if name == "seats":  # A label held the opponent's name, so it is dropped.
                kept = [{part: each[part] for part in each if part != "label"} for each in value]
            assert json.loads(stored[where].pop(PREFIX + name)) == kept
    assert {key for left in stored.values() for key in left} <= {"theme", "recorded"}
    check_table_and_form(page, shared_server.url, seat, "easy")
    (study,) = (key.split()[1] for key in sample["sessionStorage"] if "study " in key)
    at(page, f"#/record/{study}")
    expect(page.locator("h1")).to_have_text("Ann against Easy")
    at(page, "#/workshop?set=classic")
    expect(page.locator("main input:not([type])").first).to_have_value("Ann's set")


def test_a_draft_with_a_box_for_each_figure_keeps_its_cards_and_its_slips(visit, shared_server):
    cards = [*random_set(Random(1), 24).copies, *CARDS]
    rows = []
    for each in cards:
        figures = each.figures._asdict().items()
        cells = {key: value is True or str(value or "") for key, value in figures}
        cells |= {"name": each.name, "type": each.type, "copies": "0", "flavor": "", "notes": "Hm"}
        rows.append({"key": each.id, "cells": cells, "card": None, "removed": False})
    rows.append({**rows[0], "key": "slip", "cells": cells | {"name": "Slip", "damage": "lots"}})
    stored = {"localStorage": {f"{PREFIX}draft set classic": {"name": "Old", "rows": rows}}}
    (page := holding(visit, stored)).goto(f"{shared_server.url}/#/workshop")
    expect(page.locator(".bench .problem")).to_contain_text("'lots damage' is not understood")
    expect(page.locator(".card .text")).to_have_text([each.text for each in cards])
    expect(page.get_by_label("Notes").first).to_have_value("Hm")


@pytest.mark.parametrize(
    ("version", "name", "text", "icon"),
    [(3, "Jab", "1 damage", ""), (4, "Scorch", "2 damage; if it loses, 1 damage", "🔥")],
)
def test_a_shelved_set_and_a_draft_open(visit, shared_server, version, name, text, icon):
    sample = json.loads((FORMATS / f"browser-{version}.json").read_text())
    (shelved,) = sample["localStorage"][f"{PREFIX}workshop sets"]
    page = holding(visit, sample)
    for place in (shelved["id"], "classic"):
        page.goto(f"{shared_server.url}/#/workshop?set={place}")
        expect(page.get_by_label("Start from")).to_have_value(place)
        bench = page.get_by_role("group", name=name, exact=True)
        expect(bench.get_by_label("What it does")).to_have_value(text)
        expect(bench.get_by_label("Icon")).to_have_value(icon)


def test_a_tabs_draft_joins_the_browsers_and_replaces_none(visit, shared_server):
    old = json.loads((FORMATS / "browser-2.json").read_text())["sessionStorage"]
    newer = old["draft cards classic"] | {"name": "Bob's set"}
    stored = {"sessionStorage": old, "localStorage": {f"{PREFIX}draft set classic": newer}}
    (page := holding(visit, stored)).goto(f"{shared_server.url}/#/workshop")
    expect(page.get_by_label("Name of your deck")).to_have_value("Bob's set")
    page.get_by_label("Start from").select_option(label="Ann's set (Classic, from a tab)")
    expect(page.get_by_label("Name of your deck")).to_have_value("Ann's set")


@pytest.mark.parametrize("seats", ["12A", '{"row": 4}', '[{"table": 4, "seat": 2}]', "[]"])
def test_another_pages_keys_are_neither_taken_nor_changed(visit, shared_server, seats):
    theirs = {
        "localStorage": {"seats": seats, "name": '"Zed"', "player": '"Zed"', "theme": '"dark"'},
        "sessionStorage": {"study": '{"names": []}', "studies": "[1]", "draft table": "text"},
    }
    page = holding(visit, theirs, as_text=str)
    page.goto(f"{shared_server.url}/{FREE_GAME}")
    expect(page.locator("[name=name]")).to_have_value("")
    sit(page, "easy", "Ann").reload()
    expect(page.locator(".state")).to_have_text("Connected")
    for where, stored in page.evaluate(READ).items():
        assert {key: stored[key] for key in stored if not key.startswith(PREFIX)} == theirs[where]
