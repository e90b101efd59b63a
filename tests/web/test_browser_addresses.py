"""Every screen has an address."""

from browsing import FREE_GAME, PLAYABLE, SILLY, Line, at_turn, load_record, press, resign, sit
from helpers import RECORDS
from playwright.sync_api import expect


def test_back_returns_to_the_earlier_record_at_its_turn(visit):
    page = visit()
    for name in ("Ann", "Cy"):
        load_record(page, RECORDS[0] | {"players": [name, "Bob"]})
        press(page, "Next")
        page.click(".brand")
    for _ in range(3):
        page.go_back()
    expect(page.locator("h1")).to_have_text("Ann against Bob")
    expect(page.locator(".moment")).to_contain_text("Turn 1 of")


def test_a_silly_deal_outlasts_play_again_and_back_keeps_a_typed_deck(visit):
    page = visit(SILLY)
    page.click("text=Names, rules and deck")
    for rule, value in {"ranks": "5", "copies": "1", "hand": "1", "deck": "5 1 2 3 4"}.items():
        page.locator(f"[name={rule}]").last.fill(value)
    expect(page.locator(".deck-note")).to_contain_text("5 cards")
    page.locator("[name=hand]").last.press("Enter")
    press(page, "Step")
    expect(page.locator(".calls")).to_contain_text("queue1.dequeue() → 5")
    first = page.url
    press(page, "Play again")
    expect(page.locator(".score")).to_have_text("The deal")
    page.go_back()
    for each in (page, visit(first)):
        expect(each.locator(".calls")).to_contain_text("queue1.dequeue() → 5")
    page.go_back()
    expect(page.locator("[name=deck]")).to_have_value("5 1 2 3 4")
    expect(page.locator("[name=deck]")).to_be_visible()


def test_a_reload_keeps_a_review_its_turn_its_side_and_help(visit):
    page = sit(visit(), "easy")
    page.locator(PLAYABLE).first.click()
    at_turn(page, 2)
    resign(page)
    press(page, "Review and replay")
    press(page, "Next")
    press(page, "Easy")
    press(page, "How to play")
    expect(page.locator("dialog")).to_be_visible()
    page.reload()
    press(page, "Close")
    expect(page.locator(".moment")).to_contain_text("Turn 1 of 1")
    expect(page.locator(".moment")).to_contain_text("Easy's chance")
    expect(page.locator(".resigned")).to_contain_text("by resignation")
    page.go_back()
    expect(page.locator(".ending")).to_be_visible()


def test_the_page_keeps_under_its_path_and_says_when_websockets_are_blocked(visit, shared_server):
    base, line, strays = f"{shared_server.url}/games/", Line(up=False), []

    def proxy(route):
        if route.request.url.startswith(base):
            route.fulfill(response=route.fetch(url=route.request.url.replace("/games/", "/", 1)))
        else:
            strays.append(route.request.url)
            route.abort()

    page = visit(base + FREE_GAME, before=lambda page: (page.route("**", proxy), line.attach(page)))
    press(page, "Take a seat")
    expect(page.locator("main")).to_contain_text("block WebSockets")
    page.unroute_all(behavior="ignoreErrors")
    assert strays == []
    assert "/games/api/seats/" in line.sockets[0].url
