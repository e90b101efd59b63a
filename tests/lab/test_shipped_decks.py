from itertools import combinations

import pytest
from helpers import ROOT

from littlegames.card_tables.card_sets import describe_shipped, shipped_sets
from littlegames.mindreader import CARDS, Rules

ART = (ROOT / "src/littlegames/web/static/art.svg").read_text("utf-8")


@pytest.mark.parametrize("name", list(shipped_sets())[1:])
def test_a_deck_has_36_cards_and_new_ones_with_pictures(name):
    deck, icons = shipped_sets()[name].deck, shipped_sets()[name].icons
    assert len(deck) == 36
    assert len(set(deck) - set(CARDS)) >= 3
    assert all(card.id in icons or f'<symbol id="{card.type}-{card.id}"' in ART for card in deck)
    assert describe_shipped(name) in (ROOT / "docs/cards.md").read_text("utf-8")


@pytest.mark.parametrize("pair", list(combinations(shipped_sets().values(), 2)), ids=str)
def test_any_two_decks_can_meet_with_no_card_renamed(pair):
    assert Rules(cards=pair).sets == pair
