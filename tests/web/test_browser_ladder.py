"""The ladder as a player meets it on a phone, and the daily puzzle's streak."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta

from browsing import PHONE, PLAYABLE, SlowAnswer, at, at_turn, check_access, press, resign
from helpers import ROOT
from playwright.sync_api import expect
from serving import Seat

from littlegames.bots.coach import puzzles
from littlegames.bots.rivals.roster import RUNGS
from littlegames.bots.rivals.tells import TELLS

KEY = "k" * 22
LADDER = f"players/{KEY}/ladder"


def stored_tell(server, rival):
    address = f"{(server.data / 'tables.sqlite3').as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True)) as db:
        (climb,) = db.execute("SELECT climb FROM climbs").fetchone()
    return TELLS[json.loads(climb)["tells"][rival]].text


def play_until_a_guess(server):
    """Return the last `table` message of that game. Most games offer a guess."""
    server.post(LADDER, type="skip")
    while True:
        with server.socket(server.post(f"{LADDER}/games", rival=RUNGS[1].id)["token"]) as socket:
            seat = Seat(socket)
            while not seat.table["view"]["result"]:
                seat.play()
        if seat.table["ladder"]["climb"]["ending"]["waiting"]:
            return seat.table


def test_play_starts_the_tutorial_once_and_leads_back_to_it_until_it_is_skipped(visit):
    page = visit(**PHONE)
    answer = SlowAnswer(page, "players/*/ladder/games")
    press(page, "Play")
    answer.lose()
    expect(page.locator(".hero .problem")).to_contain_text("cannot be reached")
    press(page, "Play")
    expect(page.locator(".prompt")).to_contain_text(RUNGS[0].name)
    assert answer.wait()[1].json()["table"] in page.url
    page.locator(PLAYABLE).first.click()
    at_turn(page, 2)
    expect(page.locator(".strip li")).to_have_count(1)
    check_access(page)

    page.go_back()
    expect(page.locator(".standing")).to_contain_text(RUNGS[0].name)
    expect(page.locator(".links")).to_have_count(0)
    press(page, "Play")
    assert at_turn(page, 2)
    press(page, "Skip the tutorial")
    expect(page.locator(".score")).to_contain_text("Rung 2 ")
    resign(page)
    expect(page.locator(".tell")).to_contain_text("keeps its secret")
    press(page, "Try again")
    expect(page.locator(".ending")).to_have_count(0)
    assert at_turn(page, 1)
    page.go_back()  # It leads out, and not through the earlier games.
    page.get_by_role("link", name="The ladder").click()
    expect(page.get_by_role("button", name="Go on with your game")).to_be_visible()
    check_access(page)
    for rung in RUNGS:
        assert page.locator(f"symbol#rival-{rung.id}").count() == 1


def test_a_guess_made_while_the_server_is_down_earns_its_star_and_marks_the_turns(visit, server):
    table = play_until_a_guess(server)
    tell, page = stored_tell(server, RUNGS[1].id), visit(**PHONE)
    page.evaluate("key => localStorage['littlegames:player'] = key", json.dumps(KEY))
    press(page, "Play")
    expect(page.locator(".strip li")).to_have_count(len(table["view"]["history"]))
    check_access(page)
    server.kill()
    press(page, tell)
    server.start()
    expect(page.locator(".secret")).to_have_text(tell)
    calls = server.post(LADDER, type="skip")["ending"]["reveal"]["calls"]
    followed = [str(call["turn"]) for call in calls if call["followed"]]
    expect(page.locator(".followed > :first-child")).to_have_text(followed)
    check_access(page)
    at(page, "#/ladder")
    expect(page.locator(".topline")).to_contain_text("1 of 8 stars")


def test_a_stored_streak_goes_on_with_todays_puzzle(visit):
    sample = json.loads((ROOT / "tests/formats/browser-4.json").read_text())["localStorage"]
    key, today = "littlegames:puzzle days", puzzles.today_in_utc()
    days = [*sample[key], *(str(today - timedelta(days=ago)) for ago in (1, 2, 4))]
    page = visit(**PHONE)
    page.evaluate("([key, days]) => localStorage[key] = days", [key, json.dumps(days)])
    page.get_by_role("link", name="Today's puzzle").click()
    expect(page.locator(".streak")).to_contain_text("is 2 days")
    page.locator(f"[data-card={puzzles.daily().right[0].id}]").click()
    expect(page.locator(".streak")).to_contain_text("is 3 days")
    page.reload()
    expect(page.locator(".streak")).to_contain_text("is 3 days")
