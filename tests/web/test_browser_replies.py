"""Every action survives a lost reply, and a seat can always be found again."""

from datetime import date

from browsing import (
    FRIEND,
    PLAYABLE,
    Line,
    SlowAnswer,
    at_turn,
    friends,
    invite_of,
    press,
    resign,
    sit,
)
from playwright.sync_api import expect


def test_a_lost_reply_neither_doubles_a_table_nor_locks_a_friend_out(visit):
    host = visit(FRIEND)
    opening = SlowAnswer(host, "tables")
    press(host, "Take a seat")
    opening.lose()
    expect(host.locator("form > .problem").first).to_contain_text("cannot be reached")
    press(host, "Take a seat")
    link = invite_of(host)
    assert opening.wait()[1].json()["table"] in host.url

    guest = visit(link)
    joining = SlowAnswer(guest, "invites/*")
    press(guest, "Join the table")
    joining.wait()
    guest.reload()
    assert at_turn(guest, 1)
    table = host.url
    host.goto(link)
    expect(host).to_have_url(table)


def test_leave_on_a_dead_line_is_shown_as_waiting_and_then_done(visit):
    line = Line()
    host, guest = friends(visit, options={"before": line.attach})
    line.cut()
    press(guest, "Leave table")
    press(guest, "Yes, leave")
    expect(guest.locator(".unsent")).to_contain_text("You will leave")
    guest.reload()
    line.up = True
    expect(host.locator(".ending")).to_contain_text("Bob has left")
    expect(guest.locator(".ending")).to_contain_text("You have left")


def test_a_new_link_ends_the_old_and_a_seat_is_carried_to_another_device(visit):
    host = sit(visit(), "friend")
    old = invite_of(host)
    press(host, "New link")
    press(host, "Yes, make one")
    expect(host.locator(".invite input")).not_to_have_value(old)
    guest = visit(old)
    expect(guest.locator("h1")).to_have_text("That did not work")
    guest.goto(invite_of(host))
    press(guest, "Join the table")

    press(guest, "Use another device")
    link = guest.locator("dialog input").input_value()
    press(phone := visit(link), "Take your seat")
    phone.locator(PLAYABLE).first.click()
    expect(host.locator(".plate").first).to_contain_text("Ready")
    phone.goto(link)
    expect(phone.locator(".chosen")).to_have_count(1)


def test_a_rematch_offer_shows_in_a_review_and_your_tables_follows_the_table(visit):
    host, guest = friends(visit)
    resign(guest)
    press(host, "Review and replay")
    expect(host.locator(".study")).to_be_visible()
    press(guest, "Offer a rematch")
    expect(host.get_by_text("Bob offers a rematch.").first).to_be_in_viewport()
    press(host, "Accept rematch")
    expect(host.locator(".score")).to_contain_text("Game 2")
    at_turn(host, 1)
    host.locator(PLAYABLE).first.click()
    expect(host.locator(".arena")).to_contain_text("Waiting for Bob")
    host.click(".brand")
    expect(host.locator(".links")).to_contain_text("Their move · Game 2, turn 1")
    guest.locator(PLAYABLE).first.click()
    at_turn(guest, 2)
    host.reload()
    expect(host.locator(".links")).to_contain_text("Your move · Game 2, turn 2")
    expect(host.locator(".links")).to_contain_text(str(date.today().year))
    press(host, "Remove: Against Bob")
    press(host, "Yes, remove it")
    expect(host.locator(".links")).to_have_count(0)
    expect(guest.locator(".ending")).to_contain_text("Ann has left")
