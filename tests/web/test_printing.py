"""The sheet that `cards --out sheet.html` writes, opened from its file in real Chromium."""

import re
from itertools import product

import pytest
from helpers import ROOT, card
from playwright.sync_api import expect

from littlegames.card_tables.card_sets import find_set, parse_set, shipped_sets
from littlegames.cli import main
from littlegames.mindreader import CardSet
from littlegames.mindreader.cards.clauses import ACTIONS, KEYWORDS
from littlegames.web.art import art_of, pictures
from littlegames.web.printing import LETTERS_THAT_FIT, sheet_of
from littlegames.web.printing.paper_rules import rulings_for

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
    for each in cards.all():
        size = [each.bounding_box()[side] / PIXELS_A_MM for side in ("width", "height")]
        assert size == pytest.approx([63, 88], abs=0.01)
    assert cards.evaluate_all(SPILLS) == []
    assert page.locator("use").evaluate_all("parts => parts.every(part => part.getBBox().width)")
    for paper, margin in product(("A4", "Letter"), ("6.35mm", "0")):
        page.add_style_tag(content=f"@page {{ margin: {margin}; }}")
        pages = re.findall(rb"/Type /Page\b", page.pdf(format=paper))
        assert len(pages) == 3  # Nine cards, one card, and the rules.
    assert asked == [sheet.as_uri()]
    assert "unprinted" not in page.content()
    page.close()


def test_the_rules_are_those_of_the_set():
    classic, tiny = sheet_of(shipped_sets()["classic"]), sheet_of(parse_set("name,copies\nJab,2"))
    assert "a deck of 36 cards and a starting hand of 3" in classic
    assert "a deck of 2 cards and a starting hand of 1" in tiny
    assert ("Lives may rise" in classic, "Lives may rise" in tiny) == (True, False)
    assert "Keywords" not in classic


def test_the_longest_texts_fit_at_each_size(browser):
    longest = (
        "win, lose or tie, if opponent has 20 lives or fewer, "
        "opponent discards 5 cards from their deck"
    )
    cards = [card("W" * 23 + "abcdefghij"[n], "block", f"{longest};" * (n + 1)) for n in range(10)]
    page = browser.new_page()
    for most in (0, *LETTERS_THAT_FIT, 2000):  # Flavor fills each card up to the most for a size.
        flavors = {
            each.id: ("Some words " * 19)[: min(200, max(0, most - len(each.text)))]
            for each in cards
        }
        page.set_content(sheet_of(CardSet(cards, "a deck with a long name", flavors)))
        assert page.locator(".card").evaluate_all(SPILLS) == []
    page.close()


def test_a_deck_in_words_has_its_name_its_icons_and_just_its_keywords(browser):
    page = browser.new_page()
    page.set_content(sheet_of(find_set(str(ROOT / "tests/formats/card-table-2.csv"))))
    expect(page.locator(".card .deck-name")).to_have_text(["card-table-2"] * 36)
    expect(page.locator(".card", has_text="Spark").locator(".art")).to_have_text(["⚡"] * 3)
    explained = set(page.locator("dt").all_inner_texts())
    assert {"power", "poison", "fast", "slow", "if it loses"} <= explained
    assert not {"shield", "if it ties"} & explained
    page.close()


def test_the_order_of_an_exchange_names_only_the_decks_steps():
    order = rulings_for([card("Odd", "attack", "draw a card; 1 damage; discard your hand")])[-1]
    assert order.endswith(": your own discards; damage; draws.")


def test_every_action_that_does_something_has_a_sign_that_is_drawn():
    unsigned = []
    for action, wording in ACTIONS.items():
        made = card("Odd", KEYWORDS.get(action, ["attack"])[0], wording.with_number(1))
        _, *signs = art_of(made)
        assert all(f'id="{sign["href"][1:]}"' in pictures() for sign in signs)
        if not signs:
            unsigned.append(wording.words)
    assert unsigned == ["no effect", "does not return"]
