"""The ladder's prompts, strip and guesses fit a small phone, and mark nothing by mistake."""

import json
from random import Random

from browsing import PLAYABLE, at_turn, press
from playwright.sync_api import expect
from serving import Seat

from littlegames.ladder.tutorial import LESSONS

TOUCH_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
KEY = "f" * 22
LADDER = f"players/{KEY}/ladder"
SIZES = "parts => parts.map(part => parseFloat(getComputedStyle(part).fontSize))"
BACKGROUNDS = "parts => parts.map(part => getComputedStyle(part).backgroundColor)"
WORDIEST = ["all-in", "second-wind", "disarm", "pickpocket", "suplex", "armlock", "mind-probe"]


def test_the_longest_lesson_fits_with_the_seven_wordiest_kinds(visit):
    advice = "Mouse's tell says a block. Mind Probe would beat that and win."

    def at_its_fullest(text):
        message = json.loads(text)
        if message["type"] == "table" and message["view"]["turn"] == 2:
            message["view"] |= {"hand": WORDIEST, "legal": WORDIEST}
            message["ladder"]["prompts"] = [max(LESSONS, key=len), advice]
        return json.dumps(message)

    def connect(socket):
        socket.connect_to_server().on_message(lambda text: socket.send(at_its_fullest(text)))

    page = visit(before=lambda page: page.route_web_socket("**/seats/*", connect), **TOUCH_PHONE)
    press(page, "Play")
    page.locator(PLAYABLE).last.tap()
    at_turn(page, 2)
    expect(page.locator(".in-hand")).to_have_count(7)
    for part in page.locator(".plate, .strip, .arena, .prompt, .in-hand").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert min(page.locator(".strip span").evaluate_all(SIZES)) >= 12


def test_the_guesses_share_a_screen_with_the_turns_and_none_looks_chosen(visit, server):
    server.post(LADDER, type="skip")
    rng = Random(1)
    for _ in range(30):  # Most games offer a guess.
        with server.socket(server.post(f"{LADDER}/games", rival="parrot")["token"]) as socket:
            seat = Seat(socket)
            while not (view := seat.table["view"])["result"]:
                card = rng.choice(view["legal"] or [None])
                assert not (
                    seat.ask(seat.move(card=card)) if view["turn"] < 9 else seat.about("resign")
                )
        if seat.table["ladder"]["climb"]["ending"]["waiting"]:
            break
    page = visit(**TOUCH_PHONE)
    page.evaluate("key => localStorage['littlegames:player'] = key", json.dumps(KEY))
    press(page, "Play")
    guesses = page.locator(".guesses button:not(.quiet)")
    expect(guesses).to_have_count(4)
    page.locator(".board .felt").evaluate("felt => felt.scrollIntoView()")
    expect(page.locator(".plate").first).to_be_in_viewport(ratio=0.99)
    for guess in guesses.all():
        expect(guess).to_be_in_viewport(ratio=0.99)
    guesses.first.hover()
    assert len(set(guesses.evaluate_all(BACKGROUNDS))) == 1
    guesses.first.tap()
    expect(page.locator(".secret")).to_be_visible()
    has_dashes = page.locator(".not-followed").count() > 0
    assert ("dashed" in page.locator(".tell").inner_text()) == has_dashes
