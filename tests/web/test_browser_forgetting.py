"""Forget me leaves nothing in the server's files, or in the browser's storage in any tab."""

import json
from pathlib import Path

from browsing import (
    FREE_GAME,
    PHONE,
    SlowAnswer,
    at,
    at_turn,
    check_access,
    friends,
    load_record,
    press,
    sit,
)
from playwright.sync_api import expect

NAME = "Zebedee"
FORMATS = Path(__file__).parent.parent / "formats"
MARKS = {"last forgetting", "cleared after"}  # Each is a random number, the same for all tabs.


def stored(page):
    values = page.evaluate("({ ...localStorage, ...sessionStorage })")
    return {key.removeprefix("littlegames:"): value for key, value in values.items()}


def files_with_name(server):
    return [path.name for path in server.data.iterdir() if NAME.encode() in path.read_bytes()]


def another_tab(page, url):
    (tab := page.context.new_page()).goto(url)
    return tab


def ask_to_be_forgotten(page):
    at(page, "#/history")
    press(page, "Forget me")
    press(page, "Yes, forget me")


def check_forgotten(server, *tabs, kept=()):
    for tab in tabs:
        expect(tab.locator("h1")).to_have_text("You are forgotten")
    for tab in tabs:
        assert set(stored(tab)) == {*MARKS, *kept}
        assert NAME not in tab.content()
    assert files_with_name(server) == []


def test_every_tab_keeps_only_the_theme_and_the_workshops_drafts(visit, server):
    playing = sit(visit(), "easy", NAME)
    playing.locator("#theme").click()
    playing.evaluate("localStorage['another page'] = 'its own value'")

    refused = another_tab(playing, f"{server.url}/{FREE_GAME}")
    refused.route("**/api/tables", lambda route: route.fulfill(status=503, json={"error": "full"}))
    press(refused, "Take a seat")
    expect(refused.locator(".new-table")).to_contain_text("Full")

    reviewing = another_tab(playing, server.url)
    record = json.loads((FORMATS / "record-2-mindreader.json").read_text())
    load_record(reviewing, record | {"players": [NAME, "Bob"]})
    expect(reviewing.locator("h1")).to_contain_text(NAME)

    workshop = another_tab(playing, f"{server.url}/#/workshop")
    workshop.get_by_label("Name of your deck").fill("Sharp set")
    drafts = {key for key in stored(workshop) if key.startswith(("draft set ", "workshop "))}

    typing = another_tab(playing, f"{server.url}/{FREE_GAME}")
    typing.fill("[name=name]", f"{NAME} II")
    assert files_with_name(server)
    ask_to_be_forgotten(typing)
    tabs = playing, refused, reviewing, workshop, typing
    check_forgotten(server, *tabs, kept={"theme", "another page", *drafts})
    check_access(typing)

    refused.go_back()
    expect(refused.locator("[name=name]")).to_have_value("")
    refused.click(".brand")
    expect(refused.locator(".hero")).to_be_visible()
    expect(refused.get_by_role("heading", name="Your tables")).to_have_count(0)
    workshop.go_back()
    expect(workshop.get_by_label("Name of your deck")).to_have_value("Sharp set")


def test_a_tab_that_was_elsewhere_is_cleared_when_it_comes_back(visit, server):
    away = visit(FREE_GAME)
    away.fill("[name=name]", NAME)
    away.goto(f"{server.url}/icon.svg")
    ask_to_be_forgotten(page := another_tab(away, server.url))
    check_forgotten(server, page)
    away.goto(f"{server.url}/{FREE_GAME}")
    expect(away.locator("[name=name]")).to_have_value("")
    assert NAME not in str(stored(away))


def test_a_seat_that_was_carried_to_a_phone_is_forgotten_there(visit, server):
    laptop = sit(visit(), "easy", NAME)
    press(laptop, "Use another device")
    phone = visit(laptop.get_by_label("Link to your seat", exact=True).input_value(), **PHONE)
    press(phone, "Take your seat")
    at_turn(phone, 1)
    ask_to_be_forgotten(phone)
    check_forgotten(server, phone)
    expect(laptop.locator("main")).to_contain_text("no such seat")


def test_the_row_of_a_table_that_the_server_has_deleted_goes_too(visit, server):
    gone = {"table": "deleted", "seat": 0, "token": "t" * 22}
    page = visit()
    page.evaluate("seats => localStorage['littlegames:seats'] = seats", json.dumps([gone]))
    page.reload()
    expect(page.locator(".links")).to_contain_text("This seat is gone")
    ask_to_be_forgotten(page)
    check_forgotten(server, page)


def test_a_seat_whose_answer_is_still_on_its_way_is_forgotten(visit, server):
    waiting = visit(FREE_GAME)
    waiting.get_by_label("Keep my games in my history").uncheck()
    waiting.fill("[name=name]", NAME)
    answer = SlowAnswer(waiting, "tables")
    press(waiting, "Take a seat")
    answer.wait()
    ask_to_be_forgotten(page := another_tab(waiting, server.url))
    check_forgotten(server, page, waiting)
    answer.deliver()
    check_forgotten(server, page, waiting)


def test_a_friends_browser_does_not_store_the_name(visit, server):
    host, guest = friends(visit, (NAME, "Bob"))
    guest.goto(f"{server.url}/icon.svg")  # No page of the friend's is open to hear of it.
    ask_to_be_forgotten(host)
    check_forgotten(server, host)
    assert NAME not in str(stored(guest))
    guest.goto(server.url)
    expect(guest.locator(".links")).to_contain_text("forgotten player")
    expect(guest.locator(".links")).to_contain_text("They left")


def test_a_name_that_an_earlier_release_stored_in_the_list_is_dropped(visit):
    seat = {"table": "old", "seat": 1, "token": "t" * 22}
    labelled = json.dumps([seat | {"label": f"Against {NAME}"}])
    page = visit()
    page.evaluate("seats => localStorage['littlegames:seats'] = seats", labelled)
    page.reload()
    assert json.loads(stored(page)["seats"]) == [seat]


def test_a_failure_clears_nothing_and_its_error_goes_when_a_retry_succeeds(visit, server):
    def fail_to_delete(route):
        route.abort() if route.request.method == "DELETE" else route.fallback()

    page = sit(visit(), "easy", NAME)
    before = stored(page)
    page.route("**/api/players/*", fail_to_delete)
    ask_to_be_forgotten(page)
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    assert stored(page) == before
    page.unroute("**/api/players/*")
    press(page, "Forget me")
    press(page, "Yes, forget me")
    check_forgotten(server, page)
    expect(page.locator("#notice")).to_be_empty()

    page.get_by_role("link", name="Back to the games").click()
    sit(page, "easy", NAME)
    at(page, "#/forgotten")  # It would now be untrue.
    expect(page.get_by_role("heading", name="Your tables")).to_be_visible()
