"""Trying a student's record of the Mind Reading Card Game."""

import json
from dataclasses import replace
from functools import lru_cache
from math import prod

from littlegames.mindreader import Card, CardSet, Game, RandomChance, Rules, wording
from littlegames.mindreader.card_set import CLASSIC
from littlegames.mindreader.cards import BY_ID, LONGEST_CARD_NAME, make_card, read_text
from littlegames.records import Record, mindreader
from littlegames.records.reading import FORMAT, rules_in

from .card_names import Names, names_in, with_ids
from .class_rules import ClassRules, effect_of, have_the_same_decks, tell_differences
from .mindreader_variations import EXTRA_CREDIT, MISTAKES, READINGS
from .recorded import Advance, Deal, Fault, RecordedGame
from .variations import Variations, engine_with

SEATS = ("First player", "Second player")
# `Game.copy` needs a `Chance`, but our copies are only looked at, never played.
NEVER_ASKED = RandomChance()


class MindReadingGame(RecordedGame):
    """A Mind Reading record. With no `class_rules`, it may have any house rules and cards."""

    mistakes = MISTAKES

    def __init__(self, record: Record, class_rules: ClassRules | None) -> None:
        wanted = class_rules or ClassRules()
        self.record = record
        self.rules = _rules_of(record, wanted.mindreader)
        self.other_rules = _differences(self.rules, wanted)
        self.readings = tuple(r for r in READINGS if r is not EXTRA_CREDIT or wanted.extra_credit)
        self.use_names(names_in(record, self.rules))

    def use_names(self, names: Names) -> None:
        """Read the record as one that calls the cards by these names."""
        self.names, self.record_with_ids = names, with_ids(self.record, names)

    def deal(self) -> Deal | None:
        match self.record.get("draws"):
            case [list(first), list(second)]:
                hands = first[: self.rules.hand + 1], second[: self.rules.hand + 1]
                chances = map(_chance_of_a_hand, self.rules.sets, map(len, hands))
                return Deal(json.dumps(hands), prod(chances))
        return None

    def is_blank(self) -> bool:
        has_no_moves = self.record.get("turns") == [] and self.record.get("draws") == [[], []]
        return self.record.get("result") is None and has_no_moves

    def fault(self, variations: Variations = (), advance: Advance | None = None) -> Fault | None:
        positions: list[Game] = []
        try:
            mindreader.replay(
                self.record_with_ids,
                watch=lambda game: positions.append(game.copy(NEVER_ASKED)),
                rules=_varied(self.rules, variations, tuple(self.names.items())),
                engine=engine_with(variations, Game),
            )
        except ValueError as error:
            return (
                self._fault_after(positions[-1], str(error)) if positions else Fault(0, str(error))
            )
        return None

    def _fault_after(self, game: Game, error: str) -> Fault:
        """The fault with its position. `game` is as the last good turn left it."""
        good_turns, position = len(game.turns), _tell_position(game)
        match self.record["turns"][good_turns : good_turns + 1]:
            case []:
                lines = ["By the rules, the position after the last turn is:", *position]
            case [{"played": [str() | None as first, str() | None as second]}]:
                cards = f"{first or 'no card':.40} against {second or 'no card':.40}"
                lines = ["By the rules, the position before it is:", *position]
                lines.append(f"The record then plays {cards}.")
            case _:
                return Fault(good_turns, error, garbled=True)
        return Fault(good_turns, "\n  ".join([error, *lines]))


def _tell_position(game: Game) -> list[str]:
    lines = []
    for seat, player in zip(SEATS, game.players, strict=True):
        ban = f"; may not {player.banned}" if player.banned and not game.result else ""
        lines.append(f"{seat + ':':15}lives {player.life}; deck {len(player.deck)}{ban}")
        lines.append(f"{'':15}holds {wording.list_cards(player.hand)}")
    return lines


def _rules_of(record: Record, usual: Rules) -> Rules:
    """What the record states, and the usual rules and cards wherever it states none."""
    stated = rules_in(record, mindreader.DEFAULT_RULES)
    settings = mindreader.house_rules_of(usual) | stated
    if record.get("format") != FORMAT:
        return mindreader.rules_of(record | {"rules": settings})
    if usual.cards == CLASSIC:
        return Rules(**settings)
    return replace(usual, **{name: settings[name] for name in mindreader.RULES_WITH_CARDS})


def _differences(rules: Rules, wanted: ClassRules) -> list[str]:
    stated = mindreader.house_rules_in(mindreader.arguments_of(rules))
    if wanted.extra_credit:
        del stated["tie_effects"]
    if rules.max_turns > wanted.mindreader.max_turns:  # The assignment itself sets no limit.
        del stated["max_turns"]
    differences = tell_differences(stated, mindreader.house_rules_of(wanted.mindreader))
    if rules.cards != CLASSIC and not have_the_same_decks(rules, wanted.mindreader):
        differences.append("a different deck")
    return differences


def _chance_of_a_hand(cards: CardSet, size: int) -> float:
    """An upper bound on the chance of drawing any one hand of this size, in order."""
    most_copies = max(cards.copies.values())
    return prod(min(most_copies / (len(cards.deck) - drawn), 1) for drawn in range(size))


@lru_cache(maxsize=4096)
def _varied(rules: Rules, variations: Variations, names: tuple[tuple[str, str], ...]) -> Rules:
    """The rules with the variations' house rules and cards, and the student's names for them."""
    texts = {
        effect_of(BY_ID[card_id]): text
        for each in reversed(variations)  # A mistake comes first, and overrules a reading.
        for card_id, text in each.cards.items()
    }
    own_names = dict(names)

    def varied(card: Card) -> Card:
        text, name = texts.get(effect_of(card)), own_names.get(card.id, card.name)
        clauses = read_text(text) if text else card.clauses
        return make_card(name[:LONGEST_CARD_NAME], card.type, card_id=card.id, clauses=clauses)

    settings = mindreader.arguments_of(rules)
    for each in variations:
        settings |= each.rules
    if texts or names:
        decks = [
            {varied(card): copies for card, copies in each.copies.items()} for each in rules.sets
        ]
        settings = {name: settings[name] for name in mindreader.RULES_WITH_CARDS}
        settings["cards"] = [CardSet(deck) for deck in decks]
    return Rules(**settings)
