"""The lessons of strategy under How to play, in real Chromium."""

from browsing import PHONE, check_access, press
from playwright.sync_api import expect

from littlegames.bots.coach.strategy import lessons


def test_the_lessons_are_under_how_to_play_and_outlast_a_reload(visit):
    page = visit(**PHONE)
    press(page, "How to play")
    press(page, "Strategy")
    page.reload()
    expect(page.locator("dialog h3")).to_contain_text([lesson.title for lesson in lessons()])
    expect(page.locator("dialog h3 + p")).to_have_text([lesson.text for lesson in lessons()])
    check_access(page)
