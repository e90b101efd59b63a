"""Whether `balance` values a card with each action above the same card without it.

python benchmarks/actions.py [GAMES]    for each of two decks; fails if any action is misjudged

A gain must measure above the plain card and a cost below it, by more than the 95% interval.
"no effect" is the control, whose interval should hold 0. A deck holds many of these cards at
once, so that every game tells something about each of them. `hard` plays both seats.
"""

import os
import sys
from collections import Counter
from contextlib import suppress

from littlegames.lab.balance.changes import COSTS, are_alike
from littlegames.lab.balance.study import Study
from littlegames.mindreader import CardSet, Rules
from littlegames.mindreader.cards import TYPES, Action, Clause, make_card, read_text
from littlegames.mindreader.cards.clauses import ACTIONS
from littlegames.support.progress import progress_bar

DECKS = 2  # One deck could not hold a kind of card for every action.
COPIES = 2  # of each card with an action
AMOUNT = 2  # for every N
PLAIN_TEXTS = {"attack": "2 damage", "block": "no effect", "throw": "2 damage"}
# This action does nothing by itself, so both of its cards also have the text given here.
NEEDS = {Action.DAMAGE_PER_DISCARD: "discard 4 random cards"}


def clause_for(action):
    return Clause(action, AMOUNT if ACTIONS[action].most else 0)


def pair_for(action, types):
    """A card with the action and the same card without, of the first type that it suits."""
    for card_type in types:
        needed = NEEDS.get(action, "")
        clauses = read_text(f"{PLAIN_TEXTS[card_type]}; {needed}")
        name = f"Before {action.value}" if needed else f"Plain {card_type}"
        plain = make_card(name, card_type, clauses=clauses)
        with suppress(ValueError):  # A block cannot be fast, for example.
            clauses = (*clauses, clause_for(action))
            card = make_card(f"Action {action.value}", card_type, clauses=clauses)
            if action == Action.NOTHING or not are_alike(card, plain):  # Every block returns.
                return card, plain
    raise ValueError(f'no type of card can have "{clause_for(action)}"')


def deck_for(actions):
    """A deck with about as many cards of each type, and the pair of cards for each action."""
    copies, pairs = Counter(), {}
    for action in actions:
        counts = Counter(card.type for card in copies.elements())
        types = sorted(TYPES, key=counts.__getitem__)
        if action in COSTS:
            # A plain block returns, so a player who holds one need never play a costly block.
            types.sort(key=lambda card_type: card_type == "block")
        card, plain = pairs[action] = pair_for(action, types)
        copies[card] = COPIES
        # A plain card that is compared more often gets more copies, and so a narrower interval.
        copies[plain] = max(COPIES, copies[plain] + 1)
    return CardSet(copies), pairs


def verdict_of(interval):
    low, high = interval
    if low <= 0 <= high:
        return "level"
    return "above" if low > 0 else "below"


def expected_of(action):
    if action == Action.NOTHING:
        return "level"
    return "below" if action in COSTS else "above"


def main(games):
    misjudged = []
    print("| Clause | Added to | Points gained | Expected | Measured |")
    print("| --- | --- | --- | --- | --- |")
    for number in range(DECKS):
        deck, pairs = deck_for(list(ACTIONS)[number::DECKS])
        study = Study(Rules(cards=deck), ("hard", "hard"), games, number, os.cpu_count())
        # Every card is redrawn, as in trials and evening, which needs a third of the games.
        survey = study.survey(study.rules, "actions", 1, share_swapped=1)
        with progress_bar(games) as advance:
            measured = study.measurement(survey, advance)
        for action, (card, plain) in pairs.items():
            points, (low, high) = measured.difference(card, plain)
            expected, verdict = expected_of(action), verdict_of((low, high))
            print(
                f"| {clause_for(action)} | {plain.type}: {plain.text} "
                f"| {points:+.2f} [{low:+.2f}, {high:+.2f}] | {expected} | {verdict} |"
            )
            if verdict != expected:
                misjudged.append(f'"{clause_for(action)}" ({verdict}, not {expected})')
    if misjudged:
        sys.exit(f"Not as expected: {'; '.join(misjudged)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200_000)
