"""The history page, and watching psychic work, in real Chromium."""

import json
import re
import sqlite3
from contextlib import closing
from unittest.mock import ANY

from browsing import FRIEND, PHONE, PLAYABLE, at, at_turn, check_access, press, resign, sit
from playwright.sync_api import expect
from serving import Seat

from littlegames.records import replay

MARKUP = "<img src=x>李"
KEEP = "Keep my games in my history"


def open_history(page):
    page.locator(".brand").click()
    page.get_by_role("link", name="Your history").last.click()
    expect(page.locator(".history")).to_be_visible()


def asked(page, path=""):
    """The server's own answer about this browser's player."""
    key = json.loads(page.evaluate("localStorage['littlegames:player']"))
    return page.request.get(f"{page.url.partition('#')[0]}api/players/{key}{path}").json()


def test_strength_is_drawn_as_it_is_labelled(visit, shared_server):
    held = []
    for _ in range(12):
        held.append(
            shared_server.post("tables", name="Ann", opponent="hard", rules={"max_turns": 3})
        )
        with shared_server.socket(held[-1]["token"]) as socket:
            seat = Seat(socket)
            while not seat.table["view"]["result"]:
                seat.play()
    page = visit(**PHONE)
    page.evaluate("seats => localStorage['littlegames:seats'] = seats", json.dumps(held))
    open_history(page)
    expect(page.locator(".topline [role=status]")).to_be_empty()
    strength = asked(page)["strength"]
    stretches = [each["score"] for each in strength["over_time"]]
    scores = [
        strength["score"],
        *strength["levels"].values(),
        *(stretches if stretches[1:] else []),
    ]
    expect(page.locator(".strength th").first).to_have_text("You")
    for row, score in zip(page.locator(".strength tr:has(th)").all(), scores, strict=True):
        drawn = row.locator(".score-bar").evaluate("bar => bar.style.getPropertyValue('--score')")
        expect(row.locator("td").last).to_contain_text(f"{drawn}%")
        assert abs(int(drawn) - 100 * score) < 0.51
    expect(page.locator(".losses tr")).to_have_count(len(strength["mistakes"]))
    check_access(page)


def test_seats_from_before_are_adopted_reviewed_exported_and_forgotten(visit, shared_server):
    rules = {"max_turns": 3, "hand": 12}
    held = shared_server.post("tables", name="Ann", opponent="normal", rules=rules)
    with shared_server.socket(held["token"]) as socket:
        seat = Seat(socket)
        for _ in range(3):
            seat.play()
        seat.about("rematch")
        seat.play()
    (outcome,) = seat.table["outcomes"]
    page = visit(**PHONE)
    page.evaluate("seats => localStorage['littlegames:seats'] = seats", json.dumps([held]))
    open_history(page)

    games, overview = page.locator(".past li"), asked(page)
    expect(games.locator("strong")).to_have_text(
        ["Unfinished against Normal", f"{outcome.capitalize()} against Normal"]
    )
    score = [str(int(each == outcome)) for each in ("won", "lost", "drawn")]
    expect(page.locator(".scores td")).to_have_text(score)
    expect(page.locator(".habits p")).to_have_text(overview["read"])
    expect(page.locator(".strength p")).to_have_text(overview["standing"])
    expect(games.first).to_contain_text(" · classic deck · ")
    check_access(page)

    page.get_by_role("link", name="Review game 1").click()
    press(page, "Next")
    page.reload()
    expect(page.locator(".moment")).to_contain_text("Turn 1 of 3")
    page.go_back()
    page.get_by_role("link", name="Resume game 2").click()
    at_turn(page, 2)
    page.go_back()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export my games").click()
    (line,) = download.value.path().read_text().splitlines()
    assert len(replay(json.loads(line)).turns) == 3

    key = page.evaluate("localStorage['littlegames:player']")
    press(page, "Forget me")
    press(page, "Yes, forget me")
    expect(page.locator("h1")).to_have_text("You are forgotten")
    open_history(page)
    expect(page.locator(".none-yet")).to_be_visible()
    assert key != page.evaluate("localStorage['littlegames:player']")
    page.evaluate("key => localStorage['littlegames:player'] = key", key)
    assert asked(page)["games"] == 0
    check_access(page)


def test_both_friends_are_told_once_and_an_unrecorded_one_is_forgotten_after_removal(visit):
    host = visit(FRIEND)
    expect(host.locator(".kept")).to_be_visible()
    host.get_by_label(KEEP).uncheck()
    sit(host, "friend", MARKUP)
    guest = visit(host.get_by_label("Invite link", exact=True).input_value())
    expect(guest.locator(".kept")).to_be_visible()
    press(guest, "Join the table")
    expect(host.locator(".score")).to_contain_text("unrecorded")
    resign(host)

    open_history(guest)
    expect(guest.locator(".past li strong")).to_have_text([f"Won against {MARKUP}"])
    expect(guest.locator(".scores tbody tr")).to_have_text(["Friends100"])
    check_access(guest)
    open_history(host)
    expect(host.locator(".none-yet")).to_be_visible()
    at(host, FRIEND)
    expect(host.locator(".new-table").get_by_label(KEEP)).not_to_be_checked()
    expect(host.locator(".kept")).to_have_count(0)

    host.locator(".brand").click()
    press(host, "Remove: Against Player 2")
    press(host, "Yes, remove it")
    expect(host.locator(".links")).to_have_count(0)
    open_history(host)
    press(host, "Forget me")
    press(host, "Yes, forget me")
    expect(host.locator("h1")).to_have_text("You are forgotten")
    guest.reload()
    expect(guest.locator(".past li strong")).to_have_text(["Won against A forgotten player"])


def test_a_damaged_game_is_not_counted(visit, server):
    page = visit("#/history")
    expect(page.locator(".none-yet")).to_be_visible()
    key = json.loads(page.evaluate("localStorage['littlegames:player']"))
    seat = server.post("tables", opponent="easy", key=key)
    for action in ("resign", "rematch"):
        server.post(f"seats/{seat['token']}", type=action, game=1)
    with closing(sqlite3.connect(server.data / "tables.sqlite3")) as db, db:
        db.execute("UPDATE games SET record = '{' WHERE number = 1")
    page.reload()
    expect(page.locator(".history")).to_contain_text("is damaged")
    expect(page.locator(".past h2")).to_have_text("Your 1 game")
    expect(page.locator(".past li small")).to_contain_text(["Game 1 "])
    server.kill(said=ANY)  # It names the damage on its console.
    server.start()


def test_playing_again_unticked_is_unrecorded_and_all_is_forgotten(visit, server):
    page = sit(visit(), "psychic", "Zebedee")
    resign(page)
    table = page.url
    open_history(page)
    page.get_by_label(KEEP).uncheck()
    page.goto(table)
    press(page, "Play again")
    expect(page.locator(".score")).to_contain_text("unrecorded")
    resign(page)
    assert asked(page)["games"] == 1
    open_history(page)
    page.get_by_label(KEEP).check()
    page.goto(table)
    expect(page.locator(".ending")).to_contain_text("This table stays unrecorded")
    open_history(page)
    page.get_by_label(KEEP).uncheck()
    page.locator(".brand").click()
    resign(sit(page, "psychic", "Zebedee"))
    open_history(page)
    press(page, "Forget me")
    press(page, "Yes, forget me")
    expect(page.locator("h1")).to_have_text("You are forgotten")
    assert not any(b"Zebedee" in path.read_bytes() for path in server.data.iterdir())
    page.locator(".brand").click()
    expect(page.get_by_text("The server keeps your games, with no account")).to_be_visible()
    expect(page.get_by_role("heading", name="Your tables")).to_have_count(0)


def test_a_long_history_is_listed_in_pages_that_have_addresses(visit, shared_server):
    page = visit("#/history")
    expect(page.locator(".none-yet")).to_be_visible()
    key = json.loads(page.evaluate("localStorage['littlegames:player']"))
    token = shared_server.post("tables", opponent="normal", key=key)["token"]
    for game in range(1, 52):
        shared_server.post(f"seats/{token}", type="resign", game=game)
        shared_server.post(f"seats/{token}", type="rematch", game=game)
    page.reload()
    games = page.locator(".past li small")
    expect(games).to_have_count(50)
    page.get_by_role("link", name="Older games").click()
    expect(games).to_contain_text(["Game 2 ", "Game 1 "])
    expect(page.locator(".scores td")).to_have_text(["0", "51", "0"])
    page.go_back()
    expect(games.first).to_contain_text("Game 52 ")


def test_psychic_shows_its_guess_after_the_reveal_and_only_when_asked(visit):
    page = sit(visit(**PHONE), "psychic", hand=12)
    at_turn(page, 1)
    guess = page.locator(".guess p")
    expect(guess).to_have_count(0)
    press(page, "Watch it work")
    expect(guess).to_contain_text("After each reveal")
    chosen = page.locator(PLAYABLE).first
    played = chosen.locator(".type").text_content()
    chosen.click()
    at_turn(page, 2)
    told = guess.text_content()
    expected, right = re.search(r"expected an? (\w+).* (\d) of 1 right; chance", told).groups()
    assert int(right) == (expected == played)
    expect(page.locator("#announcer")).to_contain_text(told)
    check_access(page)
    page.reload()
    expect(guess).to_have_text(told)
    press(page, "Watch it work")
    expect(guess).to_have_count(0)
