"""What a person does on the page, for the tests that drive a browser."""

import os
import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PLAYABLE = '.hand [aria-disabled="false"]'
PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}
PATIENCE = 60  # seconds; only a failing test waits that long


def program(*names):
    """The first of these on the PATH. Without one the test is skipped, or under CI fails."""
    for path in filter(None, map(shutil.which, names)):
        return path
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"no {names[0]} on the PATH to test the page with")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sit(page, opponent, name="", **rules):
    page.check(f"[value={opponent}]")
    page.fill("[name=name]", name)
    page.locator("summary", has_text="House rules").click()
    for rule, value in rules.items():
        field = page.locator(f"[name={rule}]").first
        field.check() if value is True else field.fill(str(value))
    press(page, "Take a seat")
    expect(page.locator(".state")).to_have_text("Connected")
    return page


def at_turn(page, turn):
    """Wait for that turn or the game's end, and tell whether play goes on."""
    expect(page.locator(".score")).to_contain_text(re.compile(f"turn {turn} |(won|lost|drawn) ·"))
    expect(page.locator(".hand")).to_have_attribute("aria-busy", "false")
    return not page.locator(".ending").count()


def check_access(page):
    violations = Axe().run(page).response["violations"]
    grave = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in grave] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
