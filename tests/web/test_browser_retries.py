"""What is tried again, or arrives late, means what it meant and leaves no error behind."""

import sqlite3
from contextlib import ExitStack, closing

from browsing import PLAYABLE, Line, at_turn, friends, invite_of, press, resign, sit
from playwright.sync_api import expect
from serving import Seat

from littlegames.web.limits import Limits
from littlegames.web.storage import database


def test_an_offer_withdrawn_offline_does_not_refuse_the_friends_later_one(visit):
    line = Line()
    host, guest = friends(visit, options={"before": line.attach})
    resign(guest)
    press(guest, "Offer a rematch")
    expect(host.locator(".news")).to_have_text("Bob offers a rematch.")
    expect(guest.locator(".news")).to_contain_text("Rematch offered")
    line.cut()
    press(guest, "Withdraw the offer")
    press(host, "Decline")
    press(host, "Offer a rematch")
    expect(host.locator(".news")).to_contain_text("Rematch offered")
    line.up = True
    expect(guest.locator(".news")).to_have_text("Ann offers a rematch.")
    press(guest, "Accept rematch")
    expect(host.locator(".score")).to_contain_text("Game 2")


def test_a_resignation_queued_before_a_new_link_does_not_end_the_new_game(visit, shared_server):
    line = Line()
    host = sit(visit(before=line.attach), "friend")
    token = host.evaluate("JSON.parse(localStorage['littlegames:seats'])[0].token")
    shared_server.post(f"invites/{invite_of(host).rpartition('/')[2]}", name="Bob")
    at_turn(host, 1)
    line.cut()
    press(host, "Resign")
    press(host, "Yes, resign")
    with shared_server.socket(token) as socket:  # This is the host's other device.
        (phone := Seat(socket)).ask({"type": "reinvite"})
        shared_server.post(f"invites/{phone.table['invite']}", name="Cy")
    line.up = True
    expect(host.get_by_text("a new link has been made").first).to_be_visible()
    expect(host.locator(".score")).to_contain_text("Game 1, turn 1 · You 0 – 0 Cy")  # noqa: RUF001


def test_a_host_is_warned_off_their_own_invite_at_any_address(visit):
    invite = invite_of(host := sit(visit(), "friend"))
    expect(visit(invite).get_by_text("you would take your friend's seat")).to_be_visible()

    def as_if_by_another_address(page):
        def answer(route):
            usual = {"usual_address": host.url.partition("/#")[0]}
            route.fulfill(json=route.fetch().json() | usual)

        page.route("**/api/invites/*", answer)

    notice = visit(invite, before=as_if_by_another_address).locator(".notice").first
    expect(notice).to_contain_text("you would take your friend's seat")
    expect(notice.get_by_role("link")).to_have_attribute("href", host.url)


def test_a_seat_with_too_many_tabs_is_not_offered_for_forgetting(visit, shared_server):
    page = sit(visit(), "easy")
    at_turn(page, 1)
    token = page.evaluate("JSON.parse(localStorage['littlegames:seats'])[0].token")
    with ExitStack() as others:
        for _ in range(Limits.connections_a_seat - 1):
            Seat(others.enter_context(shared_server.socket(token)))
        tab = page.context.new_page()
        with tab.expect_response("**/api/seats"):
            tab.goto(page.url)
        tab.evaluate("fetch('api/guide').then(each => each.text())")  # The answer is read by now.
        expect(tab.locator("main")).to_contain_text("tabs; close one")
        expect(tab.get_by_role("button", name="Forget this table")).to_have_count(0)
    press(tab, "Try again")
    assert at_turn(tab, 1)


def test_the_error_of_a_move_goes_when_the_page_has_sent_it_again(visit, server):
    host, _ = friends(visit)  # The friend does not move, so no new turn clears the notice.
    with closing(sqlite3.connect(server.data / database.FILE, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        host.locator(PLAYABLE).first.click()
        expect(host.locator("#notice")).to_contain_text("locked")
    expect(host.locator(".arena")).to_contain_text("Waiting for Bob")
    expect(host.locator("#notice")).to_be_empty()


def test_the_error_of_next_puzzle_goes_when_it_is_pressed_again(visit):
    page = visit("#/puzzles")
    press(page, "Show the answer")
    page.route("**/api/puzzles", lambda route: route.abort(), times=1)
    press(page, "Next puzzle")
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    press(page, "Next puzzle")
    expect(page.get_by_role("button", name="Show the answer")).to_be_visible()
    expect(page.locator("#notice")).to_be_empty()
