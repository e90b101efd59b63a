"""Which of a player's sets is listed, kept and dealt, in real Chromium."""

import pytest
from browsing import FREE_GAME, PHONE, at, at_turn, check_access, press, resign, sit
from helpers import ROOT
from playwright.sync_api import expect

HEADER = "name,type,copies,damage\n"
TWO_SHEETS = ROOT / "tests/card_tables/workbooks/twosheets.xlsx"
SAME_CARDS = "Another game at this table uses the same cards"


def file_of(rows):
    return {"name": "mine.csv", "mimeType": "text/csv", "buffer": (HEADER + rows).encode()}


def load(page, card):
    """Load a mine.csv that holds one kind of card into the workshop."""
    at(page, "#/workshop")
    page.get_by_label("Or from a card table").set_input_files(file_of(f"{card},attack,9,1"))
    expect(page.locator(".card .title")).to_have_text([card])


def file_box(page, place):
    if place == FREE_GAME:
        page.locator("[name=mine]").select_option(label="From a file…")
    return page.get_by_label("card table")


def chosen(select):
    return select.locator("option:checked")


def another_tab(page):
    (tab := page.context.new_page()).goto(page.url)
    return tab


def test_a_changed_file_gets_its_own_label_and_is_dealt(visit):
    load(page := visit(), "Poke")
    at(page, FREE_GAME)
    page.locator("[name=mine]").select_option(label="Workshop: mine")
    load(another_tab(page), "Prod")
    page.reload()
    options = page.locator("[name=mine] option", has_text="Workshop")
    expect(options).to_have_text(["Workshop: mine", "Workshop: mine 2"])
    at_turn(sit(page, "easy"), 1)
    expect(page.locator(".hand .title")).to_have_text(["Prod"])
    expect(page.locator(".deck-name")).to_have_text(["mine 2 deck"] * 2)


def test_an_older_version_can_be_chosen_or_loaded_again(visit):
    load(page := visit(), "Poke")
    load(page, "Prod")
    at(page, FREE_GAME)
    cards = page.locator("[name=mine]")
    cards.select_option(label="Workshop: mine")
    page.reload()
    expect(chosen(cards)).to_have_text("Workshop: mine")
    cards.select_option(label="Workshop: mine 2")
    load(page, "Poke")
    at(page, FREE_GAME)
    expect(chosen(cards)).to_have_text("Workshop: mine")


def test_two_files_with_one_name_are_told_apart_at_the_table(visit):
    page = visit(FREE_GAME)
    page.get_by_label("Another deck for your opponent").check()
    for place, card in enumerate(("Poke", "Prod")):
        choice = page.locator(".set-choice").nth(place)
        choice.locator("select").select_option(label="From a file…")
        choice.locator("input").set_input_files(file_of(f"{card},attack,9,1"))
    expect(sit(page, "easy").locator(".deck-name")).to_have_text(["mine 2 deck", "mine deck"])


def test_a_rematch_says_that_it_keeps_the_tables_cards(visit):
    at_turn(page := sit(visit(), "easy"), 1)
    resign(page)
    expect(page.locator(".ending")).not_to_contain_text(SAME_CARDS)
    load(page, "Poke")
    press(page, "Play this deck")
    press(page, "Take a seat")
    at_turn(page, 1)
    resign(page)
    expect(page.locator(".ending")).to_contain_text(SAME_CARDS)
    check_access(page)


def test_an_edited_shipped_set_is_listed_as_a_draft(visit):
    page = visit("#/workshop")
    listed = chosen(page.get_by_label("Start from"))
    expect(listed).to_have_text("Classic")
    page.get_by_label("What it does").first.fill("7 damage")
    expect(listed).to_have_text("my classic (draft of Classic)")
    press(page, "Start again")
    press(page, "Yes, start again")
    expect(listed).to_have_text("Classic")
    page.get_by_label("Name of your deck").fill("Heavy")
    expect(listed).to_have_text("Heavy (draft of Classic)")


def test_work_on_a_set_that_another_tab_deleted_is_kept(visit):
    load(first := visit(), "Poke")
    second = another_tab(first)
    expect(second.locator(".card .title")).to_have_text(["Poke"])
    press(first, "Delete")
    press(first, "Yes, delete it")
    expect(first.get_by_label("Start from")).to_have_value("classic")
    second.wait_for_function("() => !JSON.stringify(localStorage).includes('Poke')")
    second.locator("[name=name]").fill("Prod")
    second.reload()
    expect(second.locator(".card .title")).to_have_text(["Prod"])


def test_a_set_with_too_many_rows_says_so_until_one_is_removed(visit):
    page = visit("#/workshop")
    rows = "\n".join(f"Card {number},attack,{9 if number == 0 else 0},1" for number in range(101))
    page.get_by_label("Or from a card table").set_input_files(file_of(rows))
    expect(page.locator(".verdict")).to_contain_text("at most 100 rows")
    page.get_by_role("group", name="Card 7", exact=True).get_by_text("Remove").click()
    expect(page.locator(".verdict")).to_contain_text("9 cards of 1 kind.")


@pytest.mark.parametrize("place", [FREE_GAME, "#/workshop"])
def test_the_player_chooses_a_sheet_and_is_told_which_was_read(visit, place):
    page = visit(place, **PHONE)
    file_box(page, place).set_input_files(TWO_SHEETS)
    press(page, "Close")
    expect(page.locator("main")).to_contain_text("No sheet was chosen")
    file_box(page, place).set_input_files(TWO_SHEETS)
    expect(sheets := page.locator("dialog .contents button")).to_have_count(2)
    check_access(page)
    name = sheets.last.text_content()
    sheets.last.click()
    told = page.get_by_role("status").filter(has_text=f"sheet “{name}”")
    expect(told).to_be_visible()
    page.reload()
    expect(told).to_be_visible()


@pytest.mark.parametrize("place", [FREE_GAME, "#/workshop"])
def test_the_rows_that_dealt_nothing_are_named(visit, place):
    page = visit(place, **PHONE)
    rows = "Poke,attack,9,1\nSpare,throw,0,1\n#One Fan,attack,3,5"
    file_box(page, place).set_input_files(file_of(rows))
    expect(page.locator(".left-out li:visible")).to_contain_text(["Spare", "One Fan"])
    check_access(page)
