"""What is shown fits a phone, and reads truly whatever the players are called."""

import json
import re

import pytest
from browsing import (
    FREE_GAME,
    PHONE,
    PLAYABLE,
    SILLY_RECORD,
    at,
    at_turn,
    check_access,
    check_contrast,
    friends,
    load_cards,
    load_record,
    press,
    resign,
    sit,
)
from helpers import RECORDS
from playwright.sync_api import expect

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
ARABIC = "\u0645\u062d\u0645\u062f"
SMALLEST_TEXT = """parts => Math.min(...parts
    .filter(part => part.textContent && part.checkVisibility())
    .map(part => parseFloat(getComputedStyle(part).fontSize)))"""
AS_SEEN = """node => {
    const letters = [], walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    for (let text; (text = walker.nextNode()); )
        for (let at = 0; at < text.length; at++) {
            const range = new Range();
            range.setStart(text, at), range.setEnd(text, at + 1);
            const { left, width } = range.getBoundingClientRect();
            if (width) letters.push([left, text.data[at]]);
        }
    return letters.sort((a, b) => a[0] - b[0]).map(each => each[1]).join("");
}"""


def test_a_refusal_a_hint_and_helps_close_are_on_screen_and_cards_can_be_read(visit):
    page = visit(FREE_GAME, **SMALL_PHONE)
    page.locator("summary", has_text="House rules").click()
    page.fill("[name=specials]", "0")
    expect(page.locator(".deck-note")).to_contain_text("9 cards: 3 attacks, 3 blocks and 3 throws")
    page.fill("[name=basics]", "1")
    page.locator("[name=lives]").press("Enter")
    problem = page.locator("form > .problem").first
    expect(problem).to_contain_text("3 cards")
    expect(problem).to_be_in_viewport(ratio=0.99)
    expect(problem).not_to_contain_text("=")

    page.locator("summary", has_text="House rules").click()
    sit(page, "easy", basics=3, specials=3, hand=20)
    page.locator(PLAYABLE).first.click()
    at_turn(page, 2)
    assert page.locator(".card *").evaluate_all(SMALLEST_TEXT) >= 9
    page.get_by_role("button", name="Hint").dispatch_event("click")
    expect(page.locator(".hint")).to_be_in_viewport(ratio=0.99)
    press(page, "How to play")
    page.locator("dialog .aside").scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="Close")).to_be_in_viewport()


def test_a_tapped_costly_choice_comes_on_screen_with_its_reason(visit):
    page = visit(**SMALL_PHONE)
    load_record(page, RECORDS[0] | {"players": ["Sam", "Sam"]})
    tabs = page.get_by_role("group", name="Whose chances").get_by_role("button")
    expect(tabs).to_have_count(2)
    assert len(set(tabs.all_inner_texts())) == 2
    choice = page.locator(".mistakes button").first
    choice.click()
    expect(page.locator(".costly")).to_have_text(choice.inner_text())
    for part in (".moment .slot", ".costly"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".hint .badge")).to_have_text(["best", "best", "played"])
    check_access(page)
    # Turns differ in height, and the one with a grid is by far the tallest.
    page.mouse.wheel(0, 30)
    step = page.get_by_role("button", name="Next")
    page.wait_for_function("() => document.querySelector('.replay').getBoundingClientRect().y < 0")
    place = step.bounding_box()
    for _ in range(4):
        step.dispatch_event("click")
        assert step.bounding_box() == place


def test_the_silly_table_fits_with_wide_names_and_an_unfinished_record_is_not_won(visit):
    page = visit(**SMALL_PHONE)
    record = SILLY_RECORD | {"players": ["You", "\ufdfd" * 24]}
    load_record(page, record)
    press(page, "Step")
    expect(page.locator(".told")).not_to_contain_text("You plays")
    for part in (page.locator(".silly"), page.get_by_role("button", name="Step")):
        expect(part).to_be_in_viewport(ratio=0.99)
    press(page, "Step")
    check_access(page)
    page.click(".brand")
    load_record(page, record | {"result": None})
    press(page, "Skip to the end")
    expect(page.locator(".ending")).to_contain_text("unfinished")
    expect(page.locator(".ending")).not_to_contain_text("wins")


def test_an_arabic_name_leaves_the_score_in_order_and_a_friend_called_you_is_not_you(visit):
    one_kind = "name,type,copies\nWall,block,9"
    host, guest = friends(visit, ("You", ARABIC), cards=one_kind, max_turns=1)
    for page in (host, guest):
        page.locator(PLAYABLE).click()
    expect(host.locator(".score")).to_contain_text("1 drawn")
    assert host.locator(".score strong").evaluate(AS_SEEN).endswith(f"0 {ARABIC[::-1]}, 1 drawn")
    press(host, "Offer a rematch")
    press(guest, "Accept rematch")
    resign(guest)
    press(guest, "Offer a rematch")
    expect(guest.locator(".ending")).to_contain_text("Waiting for your opponent")
    press(guest, "Review and replay")
    expect(guest.locator(".study > p")).to_contain_text("by resignation")
    expect(guest.locator(".study > p")).not_to_contain_text("You win")


def test_a_cards_name_keeps_its_order_in_a_refusal(visit):
    page, card = visit(FREE_GAME, viewport={"width": 1200, "height": 800}), "\u05de\u05db\u05d4 3!"
    load_cards(page, f"name,type\n{card},throw\n{card},block")
    refusal = page.locator(".set-choice .problem")
    expect(refusal).to_be_in_viewport(ratio=0.9)
    assert f"{card[::-1]} is already in row 2" in refusal.evaluate(AS_SEEN)


def test_a_name_reads_the_same_in_sentences_as_alone_and_the_review_says_which_is_you(visit):
    name, card = "\u05e9\u05e8\u05d4 2!", "\u05de\u05db\u05d4 3!"
    cards = f"name,type,copies,damage\n{card},throw,9,1"
    host, guest = friends(visit, (name, name), cards=cards, max_turns=1, tie_effects=True)
    host.locator(PLAYABLE).click()
    expect(host.locator(".told")).to_contain_text("Waiting")
    assert host.locator(".told strong").evaluate(AS_SEEN) == f"You chose {card[::-1]}."
    guest.locator(PLAYABLE).click()
    press(host, "Offer a rematch")
    expect(guest.locator(".news")).to_contain_text("offers")
    check_contrast(guest)
    assert guest.locator(".news").evaluate(AS_SEEN) == f"{name[::-1]} offers a rematch."
    assert guest.locator(".told p").last.evaluate(AS_SEEN) == f"{name[::-1]} loses 1 life."

    tabs = guest.get_by_role("group", name="Whose chances").get_by_role("button")
    told_apart = [f"{name[::-1]} (player 1)", f"{name[::-1]} (you)"]
    press(guest, "Review and replay")
    assert [tabs.nth(seat).evaluate(AS_SEEN) for seat in (0, 1)] == told_apart
    check_contrast(guest)
    at(guest, "#/history")
    guest.locator(".past li > a").click()
    assert [tabs.nth(seat).evaluate(AS_SEEN) for seat in (0, 1)] == told_apart


@pytest.mark.parametrize(("width", "height"), [(1200, 800), (360, 640), (320, 568)])
def test_every_game_is_on_the_first_screen_with_ten_open_tables(
    visit, shared_server, width, height
):
    held = [shared_server.post("tables", opponent="easy") for _ in range(10)]
    page = visit("icon.svg", viewport={"width": width, "height": height})
    page.evaluate("seats => localStorage['littlegames:seats'] = seats", json.dumps(held))
    page.goto(shared_server.url)
    expect(page.locator(".links .your-move")).to_have_count(10)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_in_viewport(ratio=1)
    for name in ("A friend", "Free game", "Today's puzzle", "Silly"):
        expect(page.get_by_role("link", name=re.compile(f"^{name}"))).to_be_in_viewport(ratio=1)
    assert page.locator(".brand").bounding_box()["height"] < 30  # one line
    page.get_by_role("link", name="Free game").click()
    for part in ("text=Take a seat", "[name=recorded]", "[value=psychic]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_bans_notices_dialogs_and_endings_can_be_read(visit):
    cards = "name,type,copies,ban\nPin,throw,3,block\nWall,block,3,"
    host, guest = friends(visit, cards=cards, options=PHONE, hand=5, tie_effects=True)
    for page in (host, guest):
        page.locator("[data-card=pin]").click()
        check_contrast(page)
    for page in (host, guest):
        at_turn(page, 2)
        page.locator(".banned").click(force=True)
        expect(page.locator("#notice")).to_contain_text("is banned")
        check_contrast(page)
    press(host, "Leave table")
    check_contrast(host)
    press(host, "Yes, leave")
    for page in (host, guest):
        expect(page.locator(".news")).to_contain_text("left")
        check_contrast(page)


def test_both_themes_have_their_colours_in_a_browser_without_light_dark(visit):
    def without_light_dark(route):
        styles = route.fetch().text().replace("light-dark(", "unheard-of(")
        route.fulfill(body=styles, content_type="text/css")

    page = visit(before=lambda page: page.route("**/*.css", without_light_dark), **PHONE)
    expect(page.locator(".hero")).to_have_css("background-color", "rgb(38, 31, 77)")
    page.click("#theme")
    expect(page.locator(".hero")).to_have_css("background-color", "rgb(51, 40, 107)")
