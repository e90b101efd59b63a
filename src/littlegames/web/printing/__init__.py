"""A set as one HTML file to print: every copy of each card, and a page of rules."""

import hashlib
from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from littlegames.mindreader import CardSet, Rules, wording
from littlegames.mindreader.cards import BEATS
from littlegames.web.art import STATIC, art_of, pictures

STYLE_FILES = (STATIC / "css/cards.css", Path(__file__).with_name("sheet.css"))
STYLE = "".join(path.read_text("utf-8") for path in STYLE_FILES)
# A sheet that the workshop opens is under the page's security policy, which must allow its style.
STYLE_HASH = f"sha256-{b64encode(hashlib.sha256(STYLE.encode()).digest()).decode()}"
# What a screen would see to, for each effect that needs it.
RULINGS = {
    "heal": "Lives may rise above the number that you began with.",
    "ban": "A card that you may not play next turn is not legal, for that turn only.",
    "steal": "A card that joins your hand counts as your own. Sort the decks out after the game.",
    "probe": "A hand is shown after the card's other effects, and before the next turn's draw.",
    "all_in": "Damage per cards discarded counts the rest of your hand, not the card played, and "
    "rounds down.",
}


def sheet_of(card_set: CardSet) -> str:
    hand = min(Rules().hand, len(card_set.deck) - 1)  # A tiny deck needs a smaller one.
    effects = {key for key in RULINGS for card in card_set.copies if getattr(card.figures, key)}
    templates = Environment(
        loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined
    )
    return templates.get_template("sheet.html").render(
        set=card_set,
        rules=wording.tell_rules(Rules(hand=hand, cards=card_set)),
        rulings=[words for key, words in RULINGS.items() if key in effects],
        beats=BEATS,
        art_of=art_of,
        pictures=pictures(),
        style=STYLE,
    )
