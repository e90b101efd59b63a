"""The card workshop, in real Chromium."""

import re
from random import Random

from browsing import FREE_GAME, PHONE, PLAYABLE, SlowAnswer, at, at_turn, check_access, press, sit
from playwright.sync_api import expect

from littlegames.card_tables.card_sets import parse_rows, parse_set, shipped_sets
from littlegames.mindreader.cards import Action, Condition, Trigger, make_card, read_text

DRAFT = "**/api/sets/draft"
MARKUP = "<img src=x>李"
DOES = "What it does"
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


def downloaded(page):
    with page.expect_download() as download:
        press(page, "Download")
    return download.value.path().read_text("utf-8-sig")


def another_tab(page, place):
    (tab := page.context.new_page()).goto(page.url.split("#")[0] + place)
    return tab


def test_a_set_typed_by_keyboard_is_drawn_and_downloads_as_typed(visit):
    page = open_workshop(visit)
    box(page, "Jab", DOES).select_text()
    page.keyboard.type("7 damage")
    for key in ("Enter", "Backspace", "Escape"):  # A blank leaves the next card with no effect.
        page.keyboard.press(key)
    expect(card(page, "Jab").locator(".card")).to_contain_text("7 damage")
    card(page, "Trip").get_by_role("button", name="Remove").press("Enter")
    box(page, "Mind Probe", "Name").press("Enter")
    page.keyboard.press("Enter")  # on "Add a card"
    text = "opponent may not block next turn; the opposing card joins your hand"
    for typed in (MARKUP, "t", "5", text):  # its name, type, copies and text
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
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


def test_a_card_in_plain_words_is_suggested_drawn_and_played_against_hard(visit):
    page = open_workshop(visit)
    load(page, "name,type,copies\nScorch,attack,9")
    (text := box(page, "Scorch", DOES)).click()
    offered = page.get_by_role("listbox").get_by_role("option")
    page.keyboard.type("2 dam")
    expect(offered).to_have_text(["2 damage"])
    page.keyboard.press("Enter")
    page.keyboard.type(";if it")
    expect(offered).to_have_text(["if it loses…", "if it ties…"])
    for key in ("ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(offered.filter(has_text=re.compile("fast|if it"))).to_have_count(0)
    page.keyboard.type("1 da")
    check_access(page)
    page.keyboard.press("Enter")
    expect(text).to_have_value("2 damage; if it loses, 1 damage")
    expect(offered).to_have_count(0)
    press(page, "Pick an icon")
    press(page, "🔥")
    expect(page.locator(".card .art")).to_have_text("🔥")

    press(page, "Share")
    page = visit(page.get_by_label("Link to this deck").input_value())
    press(page, "Play this deck")
    page.check("[value=hard]")
    press(page, "Take a seat")
    at_turn(page, 1)
    expect(page.locator(".hand .text")).to_have_text(["2 damage; if it loses, 1 damage"])
    expect(page.locator(".hand .art")).to_have_text(["🔥"])
    page.locator(PLAYABLE).click()
    at_turn(page, 2)


def test_a_finger_takes_a_suggestion_and_the_clauses_after_it_stay(visit):
    page = open_workshop(visit, has_touch=True, **PHONE)
    (text := box(page, "Flurry", DOES)).fill("; draw a card")
    text.press("Control+Home")
    page.keyboard.type("3 poi")
    cause = card(page, "Flurry").locator(".problem")
    expect(cause).to_contain_text("'3 poi' is not understood")
    expect(cause).to_be_hidden()
    page.keyboard.press("Escape")
    expect(cause).to_be_visible()
    page.keyboard.type("s")
    page.get_by_role("option", name="opponent gains 3 poison").tap()
    expect(text).to_have_value("opponent gains 3 poison; draw a card")
    expect(text).to_be_focused()


SUGGESTED = """async ([starts, type]) => {
    const { suggestionsFor } = await import("./js/workshop/suggestions.js");
    return starts.flatMap(start => suggestionsFor(start, type).map(each => each.text));
}"""


def test_every_wording_is_suggested_and_every_suggestion_makes_a_card(visit):
    page, clauses = open_workshop(visit), set()
    for card_type in ("attack", "block"):
        texts = ["", "1", "7", "21", "draw a"]
        while texts:
            texts = page.evaluate(SUGGESTED, [texts, card_type])
            for text in [each for each in texts if not each.endswith(", ")]:
                make_card("Any", card_type, clauses=read_text(text))
                clauses.update(read_text(text))
            texts = [each for each in texts if each.endswith(", ")]
    assert {clause.action for clause in clauses} == set(Action)
    assert {clause.trigger for clause in clauses} == set(Trigger)
    assert {clause.condition for clause in clauses} == set(Condition)


def test_a_wrong_box_is_marked_with_its_cause_and_stops_play(visit):
    page = open_workshop(visit, **PHONE)
    card(page, "Jab").get_by_role("button", name="Remove").click()  # Later rows move up by one.
    box(page, "Guard", DOES).fill("heal 2")
    box(page, "Suplex", "Name").fill("flurry")
    press(page, "Play this deck")
    wrong = box(page, "Guard", DOES)
    expect(wrong).to_be_focused()
    expect(wrong).to_have_accessible_description(
        "What it does: 'heal 2' is not understood; the nearest wording is \"gain 2 lives\"."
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

    press(page, "Play this deck")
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
        expect(page.get_by_label("Name of your deck")).to_have_value(f"my {name}")
        assert parse_set(downloaded(page)) == card_set


def test_a_draft_outlives_its_tab_and_two_tabs_share_it(visit):
    first = open_workshop(visit)
    second = another_tab(first, "#/workshop")
    expect(second.locator(".verdict")).to_contain_text(CLASSIC_SIZE)
    box(first, "Jab", DOES).fill("7 damage")
    expect(box(second, "Jab", DOES)).to_have_value("7 damage")
    box(second, "Trip", "Flavor").fill("Mind the step")
    third = another_tab(first, "#/")
    first.close()
    second.close()
    at(third, "#/workshop")
    expect(card(third, "Jab").locator(".card")).to_contain_text("7 damage")
    expect(box(third, "Trip", "Flavor")).to_have_value("Mind the step")


def test_a_free_game_deals_the_set_as_it_stands_against_the_remembered_one(visit):
    page = visit(FREE_GAME)
    page.get_by_label("Another deck for your opponent").check()
    page.get_by_label("Your opponent's cards").select_option("brawler")
    at(page, "#/workshop")
    load(page, "name,type,copies,damage\nPoke,attack,9,1")
    box(page, "Poke", DOES).fill("2 damage")
    press(page, "Play this deck")
    expect(page.get_by_label("Your opponent's cards")).to_have_value("brawler")
    press(page, "Close")
    box(page, "Poke", "Copies").fill("lots")
    at(page, FREE_GAME)
    expect(page.locator(".set-choice .problem")).to_contain_text("mend in the workshop")
    box(other := another_tab(page, "#/workshop"), "Poke", "Copies").fill("8")
    box(other, "Poke", "Name").fill("Prod")
    at_turn(sit(page, "easy"), 1)
    expect(page.locator(".hand .title")).to_have_text(["Prod"])
    at(other, FREE_GAME)
    expect(other.get_by_label("Your opponent's cards")).to_have_value("brawler")


def test_reload_and_back_keep_your_place(visit):
    page = open_workshop(visit, **PHONE)
    (damage := box(page, "Suplex", DOES)).click()
    top = damage.bounding_box()["y"]
    page.wait_for_function("() => Object.values(sessionStorage).join().includes(`:${scrollY},`)")
    page.reload()
    expect(damage).to_be_focused()
    assert damage.bounding_box()["y"] == top
    at(page, "#/")
    expect(page.locator(".hero")).to_be_visible()
    page.go_back()
    expect(damage).to_be_focused()
    assert damage.bounding_box()["y"] == top


def test_on_a_small_phone_labels_fit_and_a_cause_is_clear_of_the_bar(visit):
    page = open_workshop(visit, viewport={"width": 320, "height": 568})
    fit = "labels => labels.every(label => label.scrollWidth <= label.clientWidth)"
    assert page.locator(".bench .field").evaluate_all(fit)
    assert len({each.bounding_box()["y"] for each in page.locator(".verdict button").all()}) == 1
    name = page.locator("[name=name]").nth(4)
    name.evaluate("box => box.scrollIntoView({block: 'end'})")
    name.fill("Jab")
    expect(cause := page.locator(".bench .problem")).to_be_visible()
    cause, bar = cause.bounding_box(), page.locator(".verdict").bounding_box()
    assert 0 < name.bounding_box()["y"] < cause["y"] + cause["height"] < bar["y"]


def test_on_a_small_phone_no_words_lie_below_take_a_seat_or_break_in_two(visit):
    page = open_workshop(visit, viewport={"width": 320, "height": 568})
    press(page, "Play this deck")
    bar, box = (page.locator(part).bounding_box() for part in (".start", "dialog > .contents"))
    assert bar["y"] + bar["height"] >= box["y"] + box["height"] - 1
    press(page, "Take a seat")
    at_turn(page, 1)
    words = page.locator(".told .triangle span").all()
    assert len({round(each.bounding_box()["height"]) for each in words}) == 1


def test_a_link_brings_the_largest_set_whole_beside_the_visitors_own(visit):
    def noise(length, rng=Random(1)):  # noqa: B008
        return "".join(chr(rng.randrange(0x4E00, 0x9FA5)) for _ in range(length))

    copies = [10] * 24 + [0, 0]
    rows = [f"{noise(24)},throw,{n},20,{noise(200)},{noise(2000)}" for n in copies]
    table = "\n".join(["name,type,copies,damage,flavor,notes", *rows])
    page = open_workshop(visit)
    load(page, table)
    expect(page.locator(".verdict")).to_contain_text("240 cards of 24 kinds.")
    press(page, "Share")
    link = page.get_by_label("Link to this deck").input_value()

    visitor = open_workshop(visit)
    box(visitor, "Jab", DOES).fill("7 damage")
    visitor.goto(link[:-9])
    expect(visitor.locator("#notice")).to_contain_text("cut short")
    for _ in range(2):
        visitor.goto(link)
        expect(visitor).to_have_url(re.compile(r"\?set=[\w-]+$"))
    expect(visitor.get_by_label("Start from").locator("option", has_text="duel")).to_have_count(1)
    assert parse_rows(downloaded(visitor)) == parse_rows(table)
    press(visitor, "Delete")
    press(visitor, "Yes, delete it")
    expect(box(visitor, "Jab", DOES)).to_have_value("7 damage")
    assert "duel" not in visitor.evaluate("JSON.stringify(localStorage)")


def test_print_opens_the_sheet_of_the_set_as_it_stands(visit):
    page = open_workshop(visit)
    box(page, "Jab", "Flavor").fill(MARKUP)
    with page.expect_popup() as popup:
        press(page, "Print")
    expect(popup.value.locator(".flavor")).to_have_text([MARKUP] * 3)
    expect(popup.value.locator(".page").first).to_have_css("display", "grid")


def test_a_slow_line_is_shown_and_a_tab_that_comes_too_late_is_offered(visit):
    page = open_workshop(visit)
    reading = SlowAnswer(page, "sets")
    load(page, "name,copies\nJab,9")
    expect(page.locator(".verdict")).to_contain_text("Reading the file…")
    reading.deliver()
    expect(page.locator(".verdict")).to_contain_text("9 cards of 1 kind.")
    page.evaluate("() => { const real = open; open = () => { open = real; return null } }")
    press(page, "Print")
    with page.expect_popup() as popup:
        press(page, "Open the sheet")
    expect(popup.value.locator(".card")).to_have_count(9)
