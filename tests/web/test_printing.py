"""The sheet that `cards --out sheet.html` writes, opened from its file in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from littlegames.cli import main
from littlegames.records.card_sets import parse_set, shipped_sets
from littlegames.web.printing import RULINGS, sheet_of

PIXELS_A_MM = 96 / 25.4
MARKUP = "</style><img src=x>"
ARABIC = "\u0633\u0627\u0631\u0629 " * 40
WORDIEST = f"""name,type,copies,damage,heal,draw,ban,disarm,steal,probe,all_in,flavor,notes
{"W" * 24},block,2,20,20,5,attack,x,x,x,9,{"W" * 200},unprinted
{"W" * 14},attack,2,1,,,,,,,,{"W" * 120}
{ARABIC[:24]},throw,2,1,,,,,,,,{ARABIC}
{MARKUP},attack,4,1,,,,,,,,{MARKUP}
Jab,,0
"""
SPILLS = """cards => cards.flatMap(card => [card, ...card.querySelectorAll("span, bdi")])
    .filter(part => part.scrollHeight > part.clientHeight + 1
        || part.scrollWidth > part.clientWidth + 1)
    .map(part => part.className)"""


def test_every_copy_is_printed_whole_at_its_size_on_both_papers(browser, tmp_path):
    (table := tmp_path / "wordy.csv").write_text(WORDIEST, "utf-8")
    main(["cards", str(table), "--out", str(sheet := tmp_path / "sheet.html")])
    page, asked = browser.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(sheet.as_uri())
    page.emulate_media(media="print")
    cards = page.locator(".card")
    expect(page.locator(".title")).to_have_text([c.name for c in parse_set(WORDIEST).deck])
    expect(page.locator(".flavor", has_text=MARKUP)).to_have_count(4)
    for card in cards.all():
        size = [card.bounding_box()[side] / PIXELS_A_MM for side in ("width", "height")]
        assert size == pytest.approx([63, 88], abs=0.01)
    assert cards.evaluate_all(SPILLS) == []
    assert page.locator("use").evaluate_all("parts => parts.every(part => part.getBBox().width)")
    for paper in ("A4", "Letter"):  # Nine cards, one card, and the rules.
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3
    assert asked == [sheet.as_uri()]
    assert "unprinted" not in page.content()
    page.close()


def test_the_rules_are_those_of_the_set():
    classic, tiny = sheet_of(shipped_sets()["classic"]), sheet_of(parse_set("name,copies\nJab,2"))
    assert "a deck of 36 cards and a starting hand of 3" in classic
    assert "a deck of 2 cards and a starting hand of 1" in tiny
    assert [key for key, words in RULINGS.items() if words[:30] not in classic] == []
    assert [key for key, words in RULINGS.items() if words[:30] in tiny] == []
