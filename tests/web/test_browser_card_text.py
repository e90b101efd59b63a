"""Cards that are written as text, on a phone in real Chromium."""

from browsing import PHONE, at_turn, check_access, friends, press, resign
from helpers import ROOT
from playwright.sync_api import expect

WORDY = (ROOT / "tests/cases/wordy.csv").read_text("utf-8")
SAME_CARDS = "Another game at this table uses the same cards"
CUT_OFF = """cards => cards.filter(card =>
    card.scrollWidth > card.clientWidth || card.scrollHeight > card.clientHeight).length"""


def test_counters_conditions_icons_and_keywords_are_shown_and_fit(visit):
    host, phone = friends(visit, cards=WORDY, options=PHONE, hand=9, lives=5)
    ember = phone.locator("[data-card=last-ember]")
    expect(ember.locator(".icon")).to_have_text("🔥")
    expect(ember.locator(".condition")).to_have_text(["✗ not met", "✓ met"])
    expect(phone.locator(".counter")).to_have_count(0)

    phone.locator("[data-card=kitchen-sink]").click()
    host.locator("[data-card=meteor]").click()
    at_turn(phone, 2)
    theirs, mine = (phone.locator(".plate").nth(place).locator(".counter") for place in (0, 1))
    expect(mine).to_have_text(["Shield 12", "Power 11"])
    expect(theirs).to_have_text(["Poison 10"])
    expect(phone.locator(".told")).to_contain_text("Kitchen Sink is faster than Meteor")
    expect(ember.locator(".condition")).to_have_text(["✓ met", "✓ met"])
    assert "if you have 4 lives or fewer (met), 2 damage" in ember.get_attribute("aria-label")
    assert phone.locator(".hand .card").evaluate_all(CUT_OFF) == 0
    check_access(phone)

    press(phone, "How to play")
    expect(phone.locator("dialog .keywords")).to_contain_text("A fast card beats")
    expect(phone.locator("dialog .keywords")).not_to_contain_text("slow")
    assert phone.locator("dialog .card").evaluate_all(CUT_OFF) == 0
    phone.keyboard.press("Escape")

    resign(phone)
    press(phone, "Review and replay")
    press(phone, "Next")
    expect(phone.locator(".moment .counter")).to_have_text(["Shield 12", "Power 11", "Poison 10"])
    press(host, "Review and replay")
    expect(host.locator(".moment")).to_be_visible()
    expect(host.get_by_text(SAME_CARDS)).to_be_visible()
    expect(phone.get_by_text(SAME_CARDS)).to_have_count(0)  # A guest has no set to change.
    check_access(phone)
    press(phone, "Try again from turn 1")
    phone.locator("[data-card=kitchen-sink]").click()
    expect(mine.first).to_contain_text("Shield")
