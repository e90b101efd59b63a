"""A tab or a link that is out of date does no harm, and says what happened."""

from browsing import (
    PLAYABLE,
    SILLY_RECORD,
    Line,
    at_turn,
    friends,
    invite_of,
    load_record,
    press,
    resign,
    sit,
)
from playwright.sync_api import expect

# The finger comes down at the very moment that the cards appear.
CLICK_A_NEW_CARD = """() => new MutationObserver((_, observer) => {
    const card = document.querySelector(".in-hand");
    if (card) observer.disconnect();
    card?.click();
}).observe(document.body, { childList: true, subtree: true })"""

CLICK_A_NEW_OFFER = """() => new MutationObserver((_, observer) => {
    const box = document.querySelector(".offers button")?.getBoundingClientRect();
    if (!box) return;
    observer.disconnect();
    document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).click();
}).observe(document.body, { childList: true, subtree: true })"""


def another_tab(page, url):
    tab = page.context.new_page()
    tab.goto(url)
    return tab


def test_an_old_tab_says_why_its_seat_went_and_forgets_only_that_seat(visit):
    line = Line()
    host, old = friends(visit, options={"before": line.attach})
    line.cut()
    press(host, "New link")
    press(host, "Yes, make one")
    press(new := another_tab(old, invite_of(host)), "Join the table")
    at_turn(new, 1)
    line.up = True
    expect(old.locator("main")).to_contain_text("The host made a new link while you were away")
    expect(old.locator("#notice")).to_be_empty()
    press(old, "Forget this table")
    expect(old.locator(".links")).to_contain_text("Your move")
    new.reload()
    assert at_turn(new, 1)


def test_a_removed_table_stays_removed_though_another_tab_has_it_open(visit, shared_server):
    line = Line()
    table = sit(visit(before=line.attach), "easy")
    at_turn(table, 1)
    line.cut()
    home = another_tab(table, shared_server.url)
    press(home, "Remove: Against Easy")
    press(home, "Yes, remove it")
    expect(home.locator(".links")).to_have_count(0)
    line.up = True
    expect(table.locator(".ending")).to_contain_text("You have left")
    table.click(".brand")
    expect(table.locator(".hero")).to_be_visible()
    assert table.locator(".links").count() == 0


def test_a_click_just_as_the_friend_resigns_or_a_rematch_begins_does_nothing(visit):
    host, guest = friends(visit)
    host.evaluate(CLICK_A_NEW_OFFER)
    resign(guest)
    assert not at_turn(host, 2)
    assert host.locator(".news").text_content() == ""
    press(host, "Offer a rematch")
    host.evaluate(CLICK_A_NEW_CARD)
    press(guest, "Accept rematch")
    expect(host.locator(".score")).to_contain_text("Game 2")
    at_turn(host, 1)
    assert host.locator(".chosen").count() == 0
    host.locator(PLAYABLE).first.click()
    expect(guest.locator(".plate").first).to_contain_text("Ready")


def test_a_second_carry_link_spares_the_first_and_a_used_one_offers_no_seat(visit):
    page, links = sit(visit(), "easy"), []
    for _ in range(2):
        press(page, "Use another device")
        links.append(page.locator("dialog input").input_value())
        press(page, "Close")
    press(phone := visit(links[0]), "Take your seat")
    assert at_turn(phone, 1)
    late = visit(links[0])
    expect(late.locator("main")).to_contain_text("This link has been used")
    late.goto(links[1])
    press(late, "Take your seat")
    assert at_turn(late, 1)


def test_reload_and_back_return_to_the_turn_that_quick_steps_reached(visit):
    page = visit()
    load_record(page, SILLY_RECORD)
    step = page.get_by_role("button", name="Step", exact=True)
    hurry = "async step => { for (let n = 0; n < 15; n++) await step.click() }"
    step.evaluate(hurry)
    expect(page.locator(".score")).to_have_text("Turn 15")
    page.reload()
    expect(page.locator(".score")).to_have_text("Turn 15")
    step.evaluate(hurry)
    expect(page.locator(".score")).to_have_text("Turn 30")
    page.click(".brand")
    page.go_back()
    expect(page.locator(".score")).to_have_text("Turn 30")
