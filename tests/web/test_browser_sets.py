"""Other cards on the page, in real Chromium."""

from browsing import (
    FREE_GAME,
    FRIEND,
    PHONE,
    PLAYABLE,
    SlowAnswer,
    at_turn,
    check_access,
    load_cards,
    load_record,
    press,
    sit,
)
from helpers import card
from playwright.sync_api import expect

from littlegames.mindreader import Game, Rules
from littlegames.records import record_of

# Each name could be taken for something else: markup, a symbol, an element or an object's key.
TABLE = f"""name;type;copies;damage;heal;draw;ban;disarm;steal;probe;all_in
Jab;;2;2
Guard;throw;2;1
Back;block;2
Heart;attack;2;1
Theme;throw;2;;1
constructor;attack;2;1
<img src=x>;block;2;1
{"李" * 24};throw;2;20;20;5;block;x;x;x;9
"""


def pictures_in(gallery):
    return gallery.locator(".card").evaluate_all(
        """cards => Object.fromEntries(cards.map(card => [
            card.querySelector(".title").textContent,
            [...card.querySelectorAll(".art use")]
                .map(use => use.getBBox().width && use.href.baseVal),
        ]))"""
    )


def test_their_whole_hand_is_shown_once_their_deck_is_empty(visit):
    page = sit(visit(**PHONE), "easy", basics=4, specials=0, hand=10)
    theirs = page.locator(".plate").first
    at_turn(page, 1)
    expect(theirs.locator(".chip")).to_have_count(0)
    page.locator(PLAYABLE).first.click()
    at_turn(page, 2)
    expect(theirs).to_contain_text("Their whole hand")
    expect(theirs.locator(".chip")).to_have_count(3)
    check_access(page)


def test_a_host_loads_a_set_and_the_guest_sees_it_and_plays_it(visit, server):
    host = visit(FRIEND)
    host.get_by_label("Another deck for your opponent").check()
    load_cards(host, "name,damage\nJab,lots")
    expect(host.locator(".set-choice .problem")).to_contain_text("row 2, column damage")
    press(host, "Take a seat")
    expect(host.locator("form > .problem").first).to_contain_text("Mend the file")
    load_cards(host, TABLE)
    expect(host.locator(".about-set").last).to_contain_text("16 cards of 8 kinds")
    expect(host.locator("[name=basics]")).to_have_count(0)
    check_access(host)
    sit(host, "friend", lives=100)

    guest = visit(host.locator(".invite input").input_value(), **PHONE)
    guest.get_by_text("Your deck: odd, 16 cards of 8 kinds").click()
    pictures = pictures_in(guest.locator("details[open] .gallery"))
    assert pictures.pop("Jab B") == ["#attack-jab"]
    assert {"Guard B", "Back", "Heart", "Theme", "constructor", "<img src=x>"} < pictures.keys()
    assert all(all(parts) and parts[0].startswith("#figure-") for parts in pictures.values())
    assert len(pictures["李" * 24]) == 9
    check_access(guest)
    press(guest, "Join the table")

    expect(host.locator(".deck-name")).to_have_text(["odd deck", "classic deck"])
    expect(guest.locator(".deck-name")).to_have_text(["classic deck", "odd deck"])
    for turn in (1, 2):
        for page in (host, guest):
            at_turn(page, turn)
            page.locator(PLAYABLE).first.click()
    at_turn(guest, 3)
    server.kill()
    server.start()
    guest.reload()
    at_turn(guest, 3)
    guest.get_by_text("Cards still to come").click()
    check_access(guest)
    press(guest, "How to play")
    expect(guest.locator("dialog .card")).to_have_count(8 + 12)
    guest.goto(f"{server.url}/#/")
    press(guest, "How to play")
    expect(guest.locator("dialog .card")).to_have_count(12)


def test_a_hint_a_review_and_a_loaded_record_show_the_sets_cards(visit):
    page = visit(FREE_GAME, **PHONE)
    load_cards(page, "name,type,copies,damage\nconstructor,attack,9,1")
    sit(page, "psychic", max_turns=1)
    press(page, "Hint")
    expect(page.locator(".advice")).to_have_text("play every time")
    page.locator(PLAYABLE).click()
    press(page, "Review and replay")
    press(page, "Next")
    expect(page.locator(".moment .title")).to_have_text(["constructor"] * 2)
    with page.expect_download() as download:
        page.get_by_text("Download this record").click()
    page.click(".brand")
    page.get_by_label("Load a record").set_input_files(download.value.path())
    expect(page.locator(".moment .chip")).to_have_text(["constructor ×4"] * 2)  # noqa: RUF001
    page.reload()
    press(page, "How to play")
    expect(page.locator("dialog")).to_contain_text("a deck of 9 cards")


def test_a_late_answer_to_the_front_page_draws_nothing_with_another_pages_cards(visit):
    page = visit()
    sit(page, "easy")
    at_turn(page, 1)
    slow = SlowAnswer(page, "seats")
    page.click(".brand")
    slow.wait()
    game = Game(Rules(cards={card("Kick", "attack"): 9}))
    game.resign(0)  # An unfinished game shows no hands.
    load_record(page, record_of(game))
    expect(page.locator(".moment .chip").first).to_contain_text("Kick")
    slow.deliver()  # `visit` fails the test on any error in a script.
    expect(page.locator(".moment")).to_be_visible()
