"""The card workshop, in real Chromium."""

from browsing import PHONE, at_turn, check_access, press
from playwright.sync_api import expect

from littlegames.records.card_sets import parse_set, shipped_sets

DRAFT = "**/api/sets/draft"
MARKUP = "<img src=x>李"
CLASSIC_SIZE = "36 cards of 12 kinds."


def card(page, name):
    return page.get_by_role("group", name=name, exact=True)


def box(page, name, label):
    return card(page, name).get_by_label(label)


def open_workshop(visit, **options):
    page = visit("#/workshop", **options)
    expect(page.locator(".verdict")).to_contain_text(CLASSIC_SIZE)
    return page


def load(page, text):
    file = {"name": "duel.csv", "mimeType": "text/csv", "buffer": text.encode("utf-16")}
    page.get_by_label("Or from a card table").set_input_files(file)


def test_a_set_typed_by_keyboard_is_drawn_and_downloads_as_typed(visit):
    page = open_workshop(visit)
    box(page, "Jab", "Damage").select_text()
    for keys in ("7", "Enter", "Backspace"):  # A blank clears the figure of the next card.
        page.keyboard.press(keys)
    expect(card(page, "Jab").locator(".card")).to_contain_text("7 damage")
    card(page, "Trip").get_by_role("button", name="Remove").press("Enter")
    box(page, "Mind Probe", "Name").press("Enter")
    page.keyboard.press("Enter")  # on "Add a card"
    for typed in (MARKUP, "t", "b", "5"):  # its name, type, ban and copies
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
    box(page, MARKUP, "Steal").press("Space")
    with page.expect_download() as download:
        press(page, "Download")
    expect(card(page, MARKUP).locator(".card.throw .title")).to_have_text(MARKUP)

    assert download.value.suggested_filename == "my classic.csv"
    copies = parse_set(download.value.path().read_text("utf-8-sig")).copies
    cards = {each.name: each for each in copies}
    new = cards[MARKUP]
    assert (new.type, new.figures.ban, new.figures.steal, copies[new]) == (
        "throw",
        "block",
        True,
        5,
    )
    assert (cards["Jab"].figures.damage, cards["Flurry"].figures.damage, "Trip" in cards) == (
        7,
        0,
        False,
    )
    press(page, "Put it back")
    expect(page.locator(".verdict")).to_contain_text("41 cards of 13 kinds.")
    check_access(page)


def test_a_wrong_box_is_marked_with_its_cause_and_stops_play(visit):
    page = open_workshop(visit, **PHONE)
    card(page, "Jab").get_by_role("button", name="Remove").click()  # Later rows move up by one.
    box(page, "Guard", "Heal").fill("lots")
    box(page, "Suplex", "Name").fill("flurry")
    press(page, "Play this set")
    wrong = box(page, "Guard", "Heal")
    expect(wrong).to_be_focused()
    expect(wrong).to_have_accessible_description(
        "Heal: it must be a whole number from 0 to 20, not 'lots'."
    )
    expect(card(page, "flurry")).to_contain_text("Name: there is already a card called")
    expect(page.locator("dialog")).to_have_count(0)
    check_access(page)

    press(page, "Start again")
    press(page, "Yes, start again")
    expect(page.locator(".verdict")).to_contain_text(CLASSIC_SIZE)
    expect(page.locator("[aria-invalid]")).to_have_count(0)


def test_late_and_lost_answers_leave_the_text_and_the_caret_alone(visit):
    page, held = open_workshop(visit), []
    page.route(DRAFT, lambda route: held.append(route) if len(held) < 3 else route.abort())
    name = page.locator("[name=name]").first
    name.press("Home")
    for letter in "XYZ":
        with page.expect_request(DRAFT):
            page.keyboard.type(letter)
    while len(held) < 3:
        page.title()  # Routes are handed over only during a call.
    first, second, third = held
    second.continue_()
    title = page.locator(".card .title").first
    expect(title).to_have_text("XYJab")
    with page.expect_request_finished():
        first.continue_()
    third.abort()
    expect(page.locator(".verdict")).to_contain_text("cannot be reached")
    expect(title).to_have_text("XYJab")

    page.unroute(DRAFT)
    expect(title).to_have_text("XYZJab")
    page.keyboard.type("-")
    expect(name).to_have_value("XYZ-Jab")


def test_each_draft_outlasts_back_and_reload_and_can_be_played(visit):
    page = visit(**PHONE)
    page.get_by_role("link", name="Card workshop").click()
    box(page, "Jab", "Copies").fill("2x")
    load(page, "name,damage\nJab,lots")
    expect(page.get_by_role("alert").filter(has_text="row 2, column damage")).to_be_visible()
    load(page, "name;type;copies;damage\nPoke;attack;9;1")
    box(page, "Poke", "Name").fill("Prod")
    page.reload()
    expect(page.locator(".card .title")).to_have_text(["Prod"])
    page.go_back()
    expect(box(page, "Jab", "Copies")).to_have_value("2x")
    page.go_forward()
    expect(page.locator(".card .title")).to_have_text(["Prod"])

    press(page, "Play this set")
    expect(page.locator("dialog")).to_contain_text("duel. 9 cards of 1 kind.")
    check_access(page)
    page.check("[value=normal]")
    press(page, "Take a seat")
    at_turn(page, 1)
    expect(page.locator(".hand .title")).to_have_text(["Prod"])
    page.go_back()
    expect(box(page, "Prod", "Copies")).to_have_value("9")


def test_every_shipped_set_comes_out_of_the_workshop_as_it_went_in(visit):
    page = open_workshop(visit)
    for name, card_set in shipped_sets().items():
        page.get_by_label("Start from").select_option(name)
        expect(page.get_by_label("Name of your set")).to_have_value(f"my {name}")
        with page.expect_download() as download:
            press(page, "Download")
        assert parse_set(download.value.path().read_text("utf-8-sig")) == card_set
