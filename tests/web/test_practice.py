"""Trying a turn again, and puzzles: their routes, and their pages in real Chromium."""

import json

import pytest
from browsing import PHONE, PLAYABLE, at, at_turn, check_access, press, sit
from helpers import ROOT, random_play
from playwright.sync_api import expect

from littlegames.bots.coach import puzzles
from littlegames.mindreader import Rules
from littlegames.records import record_of

KEY = "a-key-of-a-player-who-played-a-jab"
# Against only Guards, a throw wins and any other card draws, whatever the coach thinks.
DECKS = ["name,copies\njab,1\nguard,1\ntrip,1\nsuplex,1", "name,copies\nguard,4"]
SOLVED = "localStorage['littlegames:puzzles done']"
DOUBLE_CLICK = "it => [1, 2].map(detail => it.dispatchEvent(new MouseEvent('click', { detail })))"


@pytest.fixture
def page(visit, server):
    """The browser of a player who has made one costly choice."""
    seat = server.post("tables", opponent="easy", key=KEY, cards=DECKS, rules={"max_turns": 1})
    server.post(f"seats/{seat['token']}", type="move", game=1, turn=1, card="jab")
    page = visit(**PHONE)
    page.evaluate("key => localStorage['littlegames:player'] = key", json.dumps(KEY))
    return page


def test_a_costly_choice_comes_back_until_it_is_solved_and_is_then_forgotten(page):
    page.get_by_role("link", name="Puzzles", exact=True).click()
    expect(page.locator("h1")).to_have_text("A puzzle from a game of yours")
    page.locator("[data-card=guard]").click()
    expect(page.locator(".hint.wrong")).to_contain_text("Not Guard")
    expect(page.locator("[data-card=guard] .advice")).to_have_text("your card")
    expect(page.locator("[data-card=trip] .advice")).to_have_text("best")
    page.locator("[data-card=trip]").click()  # Too late: the answer is in sight.
    check_access(page)
    press(page, "Next puzzle")
    expect(page.locator("h1")).to_have_text("A fresh puzzle")
    press(page, "Show the answer")
    fresh = page.locator("main").inner_text()
    page.go_back()
    expect(page.locator(".hint.wrong")).to_contain_text("Not Guard")
    page.reload()
    expect(page.locator(".hint.wrong")).to_contain_text("Not Guard")
    page.go_forward()
    expect(page.locator("main")).to_have_text(fresh, use_inner_text=True)
    at(page, "#/puzzles")
    page.locator("[data-card=trip]").click()
    expect(page.locator(".hint.right")).to_contain_text("Right")
    sample = json.loads((ROOT / "tests/formats/browser-3.json").read_text())["localStorage"]
    assert json.loads(page.evaluate(SOLVED)) == sample["littlegames:puzzles done"]
    at(page, "#/puzzles")
    expect(page.locator("h1")).to_have_text("A fresh puzzle")

    at(page, "#/history")
    press(page, "Forget me")
    press(page, "Yes, forget me")
    expect(page.locator("h1")).to_have_text("You are forgotten")
    at(page, "#/history")
    page.get_by_label("Keep my games in my history").uncheck()
    at(page, "#/puzzles/daily")
    page.locator(f"[data-card={puzzles.daily().right[0].id}]").click()
    expect(page.locator(".hint")).to_contain_text("Right")
    assert page.evaluate(SOLVED) is None


def test_a_turn_tried_again_outlasts_a_reload_and_is_in_no_history(page, server):
    export = f"{server.url}/api/players/{KEY}/export"
    before = page.request.get(export).text()
    at(page, "#/history")
    page.get_by_role("link", name="Review game 1").click()
    press(page, "Try again from turn 1")
    press(page, "Hint")
    expect(page.locator(".hint")).to_contain_text("wins the game")
    page.keyboard.press("3")
    expect(page.locator(".ending")).to_contain_text("You win")
    check_access(page)
    page.reload()
    expect(page.locator(".ending")).to_contain_text("You win")
    expect(page.locator(".primary")).to_have_text("Try turn 1 again")
    page.locator(".primary").click()
    expect(page.locator(".in-hand")).to_have_count(4)
    press(page, "Back to the review")
    expect(page.locator(".study")).to_be_visible()
    assert page.request.get(export).text() == before


def test_a_double_click_deals_once_so_back_leads_to_the_review(page):
    at(page, "#/history")
    page.get_by_role("link", name="Review game 1").click()
    page.get_by_role("button", name="Try again from turn 1").evaluate(DOUBLE_CLICK)
    expect(page.locator(".in-hand")).to_have_count(4)
    expect(page.locator("h1")).to_have_text("Try again")
    page.go_back()
    expect(page.locator(".study")).to_be_visible()


def test_practice_from_a_table_offers_no_recorded_game_and_a_hint_moves_nothing(visit):
    page = sit(visit(viewport={"width": 1280, "height": 720}), "easy", max_turns=1)
    at_turn(page, 1)
    felt = page.locator(".felt").bounding_box()
    page.get_by_role("button", name="Hint").dispatch_event("click")
    expect(page.locator(".hint")).to_be_in_viewport(ratio=0.99)
    assert page.locator(".felt").bounding_box() == felt
    page.locator(PLAYABLE).first.click()
    press(page, "Review and replay")
    press(page, "Try again from turn 1")
    page.locator(PLAYABLE).first.click()
    expect(page.locator(".primary")).to_have_text(["Try turn 1 again"])


def test_a_whole_hand_is_spread_across_a_wide_table(visit):
    page = sit(
        visit(viewport={"width": 1280, "height": 800}), "easy", hand=11, specials=1, basics=1
    )
    expect(page.locator(".notes .chip")).to_have_count(12)
    assert page.locator(".plate").first.bounding_box()["height"] < 130


@pytest.fixture
def practise(site):
    *_, game = random_play(Rules(), 1)
    asked = {"record": record_of(game), "seat": 1, "turn": 3, "seed": "a"}
    return lambda **changes: site.client.post("/api/practice", json=asked | changes)


def test_a_seed_and_the_moves_fix_a_practice_game_to_its_end(practise):
    moves, history = [], []
    while not (view := practise(moves=moves).json()["table"]["view"])["result"]:
        assert view["history"][: len(history)] == history
        assert [turn[0] for turn in view["history"][2:]] == moves
        history = view["history"]
        moves.append(next(iter(view["legal"]), None))
    assert "the game is over" in practise(moves=[*moves, "jab"]).json()["error"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"turn": 0}, "turns are 1 to"),
        ({"turn": 999}, "turns are 1 to"),
        ({"seat": 2}, "seat"),
        ({"moves": ["joker"]}, "there is no card 'joker'"),
        ({"moves": [None]}, "must play"),
        ({"record": {}}, "that record"),
    ],
)
def test_practice_that_cannot_be_is_refused(practise, changes, cause):
    answer = practise(**changes)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]
