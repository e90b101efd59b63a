"""A set as one HTML file to print: every copy of each card, and a page of rules."""

import hashlib
from base64 import b64encode
from bisect import bisect_left
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from littlegames.mindreader import CardSet, Rules, wording
from littlegames.mindreader.cards import BEATS
from littlegames.mindreader.keywords import keywords_of
from littlegames.web.art import STATIC, art_of, pictures

from .paper_rules import rulings_for

STYLE_FILES = (STATIC / "css/cards.css", Path(__file__).with_name("sheet.css"))
STYLE = "".join(path.read_text("utf-8") for path in STYLE_FILES)
# A sheet that the workshop opens is under the page's security policy, which must allow its style.
STYLE_HASH = f"sha256-{b64encode(hashlib.sha256(STYLE.encode()).digest()).decode()}"
# A card with more letters than each of these gets the next smaller size in sheet.css.
LETTERS_THAT_FIT = (110, 240, 450, 700)


def sheet_of(card_set: CardSet) -> str:
    hand = min(Rules().hand, len(card_set.deck) - 1)  # A tiny deck needs a smaller one.
    templates = Environment(
        loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined
    )
    return templates.get_template("sheet.html").render(
        set=card_set,
        rules=wording.tell_rules(Rules(hand=hand, cards=card_set)),
        rulings=rulings_for(card_set.copies),
        keywords=keywords_of(card_set.copies),
        smallness=lambda text: bisect_left(LETTERS_THAT_FIT, len(text)),
        beats=BEATS,
        art_of=art_of,
        pictures=pictures(),
        style=STYLE,
    )
