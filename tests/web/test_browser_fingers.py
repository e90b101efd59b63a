"""An update never takes away what is under a finger."""

from browsing import (
    FREE_GAME,
    PHONE,
    PLAYABLE,
    SILLY,
    SILLY_RECORD,
    SlowAnswer,
    at,
    at_turn,
    friends,
    invite_of,
    load_record,
    middle_of,
    press,
    resign,
    sit,
)
from playwright.sync_api import expect

BANNING = "name,type,copies,damage,ban\nSlam,attack,3,1,block\nToss,throw,3,1\nWall,block,3"


def test_a_click_held_while_the_friend_chooses_counts_and_a_double_one_keeps_an_offer(visit):
    host, guest = friends(visit, max_turns=1)
    host.mouse.move(*middle_of(host.locator(PLAYABLE).first))
    host.mouse.down()
    guest.locator(PLAYABLE).first.click()
    expect(host.locator(".plate").first).to_contain_text("Ready")
    host.mouse.up()

    host.get_by_role("button", name="Offer a rematch").click()
    host.mouse.move(*middle_of(host.get_by_role("button", name="Withdraw the offer")))
    host.mouse.down(click_count=2)
    host.mouse.up(click_count=2)
    host.reload()  # Whatever that click sent has been dealt with once the page is back.
    expect(host.locator(".news")).to_contain_text("Rematch offered")


def test_a_double_click_on_the_last_card_does_not_play_again(visit):
    page = sit(visit(), "easy", max_turns=1)
    page.locator(PLAYABLE).first.click()
    assert not at_turn(page, 2)
    page.mouse.move(*middle_of(page.get_by_role("button", name="Play again")))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.reload()
    expect(page.locator(".score")).to_contain_text("Game 1")


def test_a_tap_on_a_notice_dismisses_it_and_bans_end_with_the_game(visit):
    host, guest = friends(visit, cards=BANNING, options=PHONE, hand=8)
    host.click("[data-card=slam]")
    guest.click("[data-card=toss]")
    at_turn(guest, 2)
    guest.click("[data-card=wall]", force=True)
    notice = guest.get_by_role("alert").get_by_text("Wall is banned")
    guest.mouse.click(*middle_of(notice))
    expect(notice).to_have_count(0)
    expect(guest.locator(".chosen")).to_have_count(0)
    expect(guest.locator(".ban")).to_have_count(1)
    resign(guest)
    expect(guest.locator(".ban")).to_have_count(0)


def test_closing_the_table_does_not_resign_if_the_friend_has_joined_meanwhile(visit):
    host = sit(visit(), "friend")
    guest = visit(invite_of(host))
    press(host, "Close the table")
    press(guest, "Join the table")
    at_turn(host, 1)
    press(host, "Yes, close it")
    expect(host.locator("#notice")).to_contain_text("Your friend has joined")
    host.locator(PLAYABLE).first.click()
    expect(guest.locator(".plate").first).to_contain_text("Ready")


def test_number_keys_play_after_help_but_not_during_it(visit):
    page = sit(visit(), "easy", specials=0, basics=12, hand=20)
    at_turn(page, 1)
    press(page, "How to play")
    expect(page.locator("dialog")).to_be_visible()
    page.keyboard.press("1")
    press(page, "Close")
    page.keyboard.press("3")
    expect(page.locator(".score")).to_contain_text("turn 2 ")
    expect(page.locator(".arena .card").first).to_contain_class("throw")


def test_a_slow_answer_does_not_pull_you_off_another_page(visit):
    page = visit(FREE_GAME)
    slow = SlowAnswer(page, "tables")
    press(page, "Take a seat")
    slow.wait()
    at(page, SILLY)
    press(page, "Shuffle and deal")
    expect(page.locator(".silly")).to_be_visible()
    slow.deliver()
    assert "#/silly" in page.url
    page.click(".brand")
    expect(page.locator(".links li")).to_have_count(1)


def test_quick_taps_on_the_silly_table_all_count(visit):
    page = visit()
    load_record(page, SILLY_RECORD)
    for _ in range(6):
        press(page, "Step")
    expect(page.locator(".score")).to_have_text("Turn 6")
    page.reload()  # Earlier positions must now be fetched.
    expect(page.locator(".score")).to_have_text("Turn 6")
    slow = SlowAnswer(page, "silly")
    for _ in range(4):
        press(page, "Back")
    slow.deliver()
    expect(page.locator(".score")).to_have_text("Turn 2")
