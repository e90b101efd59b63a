"""The page, in real Chromium."""

import json
import re

import pytest
from browsing import (
    FREE_GAME,
    PHONE,
    PLAYABLE,
    SILLY,
    at,
    at_turn,
    check_access,
    friends,
    press,
    resign,
    sit,
)
from helpers import DECKS, RECORDS
from playwright.sync_api import expect

from littlegames.records import replay

MARKUP = "<img src=x onerror=alert(1)>李♠"


def tab_to(page, target):
    for _ in range(60):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the keyboard cannot reach {target}")


def test_a_whole_game_against_psychic_by_keyboard_alone(visit):
    page = visit(FREE_GAME)
    tab_to(page, page.locator("summary", has_text="House rules"))
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("4\n")
    turn = 1
    while at_turn(page, turn):
        expect(page.locator("#announcer")).to_contain_text(f"Turn {turn}. You have")
        if passing := page.locator(".pass").count():
            tab_to(page, page.locator(".pass button"))
        page.keyboard.press("Enter" if passing else "1")
        turn += 1
    expect(page.locator("blockquote p").first).to_be_visible()
    tab_to(page, page.get_by_role("button", name="Review and replay"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("slider")).to_be_visible()
    tab_to(page, page.get_by_role("slider"))
    page.keyboard.press("End")
    expect(page.locator(".moment")).to_contain_text(f"Turn {turn - 1} of {turn - 1}")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this record").press("Enter")
    assert len(replay(json.loads(download.value.path().read_text())).turns) == turn - 1


def test_two_friends_play_a_whole_game_then_a_rematch_and_one_leaves(visit):
    host, guest = friends(visit, (MARKUP, ""), lives=4, tie_effects=True)
    expect(guest.locator(".plate h2").first).to_have_text(MARKUP)
    turn = 1
    while at_turn(host, turn) and at_turn(guest, turn):
        host.locator(PLAYABLE).last.click()
        expect(guest.locator(".plate").first).to_contain_text("Ready")
        guest.locator(PLAYABLE).last.click()
        turn += 1
    endings = {page.locator(".ending h2").inner_text() for page in (host, guest)}
    assert endings in ({"You win!", "You lose"}, {"A draw"})
    press(host, "Offer a rematch")
    press(guest, "Accept rematch")
    expect(host.locator(".score")).to_contain_text("Game 2, turn 1")
    press(host, "Leave table")
    press(host, "Yes, leave")
    expect(guest.locator(".ending")).to_contain_text(f"{MARKUP} has left")
    assert guest.locator("main img").count() == 0


def test_a_reload_or_second_tab_keeps_the_wait(visit):
    host, guest = friends(visit)
    host.locator(PLAYABLE).first.click()
    expect(guest.locator(".plate").first).to_contain_text("Ready")
    chosen = host.locator(".chosen").get_attribute("data-card")
    host.reload()
    (tab := host.context.new_page()).goto(host.url)
    for page in (host, tab):
        expect(page.locator(".chosen")).to_have_attribute("data-card", chosen)
        page.locator(".in-hand").last.click(force=True)
        expect(page.locator(".chosen")).to_have_attribute("data-card", chosen)
    guest.locator(PLAYABLE).first.click()
    assert at_turn(tab, 2)
    expect(visit(host.url).locator("main")).to_contain_text("no seat")


def test_the_keyboard_is_never_dropped_or_put_on_a_card_unasked(visit):
    host, guest = friends(visit)
    host.keyboard.press("Enter")
    expect(host.locator(".hand")).to_be_focused()
    expect(host.locator(".chosen")).to_have_count(0)
    press(host, "Resign")
    guest.locator(PLAYABLE).first.click()
    expect(host.locator(".plate").first).to_contain_text("Ready")
    host.keyboard.press("Escape")
    expect(host.get_by_role("button", name="Resign")).to_be_focused()
    press(host, "Leave table")
    press(host, "Yes, leave")
    expect(host.get_by_role("group", name="The result")).to_be_focused()


def test_a_seat_that_the_server_lacks_can_be_forgotten(visit, server, tmp_path):
    page = sit(visit(), "easy")
    server.kill()
    server.data = tmp_path / "other"
    server.start()
    press(page, "Forget this table")
    expect(page.locator(".hero")).to_be_visible()
    expect(page.locator(".links")).to_have_count(0)


def test_a_double_click_plays_one_card(visit):
    page = sit(visit(), "easy", specials=0, basics=12, hand=20)
    page.locator(PLAYABLE).first.dblclick(delay=60)
    at_turn(page, 2)
    expect(page.locator(".score")).to_contain_text("turn 2 ")


def test_a_move_made_while_the_server_is_down_is_played_when_it_returns(visit, server):
    page = sit(visit(), "hard")
    at_turn(page, 1)
    server.kill()
    expect(page.locator(".state")).to_contain_text("Reconnecting")
    page.locator(PLAYABLE).last.click()
    expect(page.locator(".arena")).to_contain_text("Not with the server yet")
    assert page.locator(".in-hand .art").first.evaluate("art => art.getBBox().width") > 0
    page.click(".brand")
    expect(page.locator(".links")).to_contain_text("cannot be reached")
    server.start()
    page.locator(".links a").click()
    assert at_turn(page, 2)
    expect(page.locator(".state")).to_have_text("Connected")


def test_silly_steps_autoplays_skips_and_survives_a_reload(visit):
    deck = next(
        case["deck"]
        for name, case in DECKS.items()
        if "short-draw" in name and len(case["deck"]) == 52
    )
    page = visit(SILLY)
    page.click("text=Names, rules and deck")
    page.fill("[name=deck]", "1 2 3")
    press(page, "Deal your deck")
    expect(page.get_by_role("alert").filter(has_text="missing")).to_be_visible()
    page.fill("[name=deck]", ", ".join(map(str, deck)))
    press(page, "Deal your deck")
    expect(page.locator(".queue .tile")).to_have_text(
        [str(card) for card in deck[0:14:2] + deck[1:14:2]]
    )
    press(page, "Step")
    page.reload()
    expect(page.locator(".calls")).to_contain_text(f"queue1.dequeue() → {deck[0]}")
    page.select_option("select", label="Flat out")
    press(page, "Autoplay")
    expect(page.locator(".score")).to_have_text(re.compile(r"Turn \d\d"))
    press(page, "Skip to the end")
    with page.expect_download() as download:
        press(page, "Download record")
    model = replay(json.loads(download.value.path().read_text()))
    expect(page.locator(".ending")).to_contain_text(f"Player {model.winner + 1} is out of cards")
    press(page, "Play again")
    expect(page.locator(".score")).to_have_text("The deal")


@pytest.mark.parametrize("options", [{}, PHONE], ids=["light desktop", "dark phone"])
def test_every_page_passes_axe_and_fits_its_screen(visit, options):
    page = visit(**options)
    page.get_by_role("link", name="Silly").wait_for()
    check_access(page)
    page.get_by_role("link", name="Silly").click()
    page.click("text=Names, rules and deck")
    check_access(page)
    press(page, "How to play")
    expect(page.locator(".gallery .card")).to_have_count(12)
    check_access(page)
    press(page, "Close")

    sit(page, "friend", "W" * 40, lives=7)
    guest = visit(page.locator(".invite input").input_value(), **options)
    expect(guest.locator(".rule", has_text="Lives")).to_contain_text("7")
    check_access(page)
    check_access(guest)
    press(guest, "Join the table")
    guest.locator(PLAYABLE).first.click()
    check_access(guest)

    page.click(".brand")
    sit(page, "psychic")
    page.locator(PLAYABLE).last.click()
    at_turn(page, 2)
    press(page, "Hint")
    expect(page.locator(".hint")).to_contain_text("% to win")
    for summary in page.locator(".side details:not([open]) summary").element_handles():
        summary.click()
    check_access(page)
    resign(page)
    press(page, "Review and replay")
    press(page, "Next")
    check_access(page)

    page.click(".brand")
    saved = {"name": "game.json", "mimeType": "application/json"}
    page.set_input_files("[type=file]", saved | {"buffer": b"{"})
    expect(page.get_by_role("alert").filter(has_text="cut off at line 1")).to_be_visible()
    page.set_input_files("[type=file]", saved | {"buffer": json.dumps(RECORDS[0]).encode()})
    expect(page.locator(".chart")).to_be_visible()
    check_access(page)

    at(page, SILLY)
    press(page, "Shuffle and deal")
    press(page, "Skip to the end")
    expect(page.locator(".ending")).to_be_visible()
    check_access(page)
