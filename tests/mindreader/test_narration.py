"""What is said about cards with text must be true, and must leave out nothing that happened."""

import re
from collections import Counter
from typing import get_args

import pytest
from helpers import card, position, random_play, random_set_rules, step

from littlegames.mindreader import CARDS, Rules
from littlegames.mindreader.cards import COUNTERS
from littlegames.mindreader.events import Kind
from littlegames.mindreader.wording import tell_effects, tell_rules, tell_verdict

NAMES = ("Ann", "Bob")


def story(card_type, text, against):
    game = position(["odd", against], cards=[*CARDS, card("Odd", card_type, text)])
    turn = step(game, "odd", against)
    return " ".join([tell_verdict(turn, NAMES), *tell_effects(turn, NAMES)])


@pytest.mark.parametrize(
    ("card_type", "text", "against", "is_quoted"),
    [
        ("attack", "if it loses, 1 damage", "guard", True),
        ("attack", "if it loses, 1 damage", "trip", False),
        ("attack", "if it ties, 1 damage", "jab", True),
        ("attack", "win, lose or tie, 1 damage", "guard", True),
        ("attack", "win, lose or tie, 1 damage", "jab", True),
        ("attack", "win, lose or tie, 1 damage", "trip", False),
        ("attack", "if you have 10 lives or fewer, 1 damage", "trip", True),
        ("attack", "if you have 9 lives or fewer, 1 damage", "trip", False),
        ("block", "does not return", "jab", True),
        ("block", "does not return", "trip", False),
    ],
)
def test_a_clause_is_quoted_when_the_verdict_does_not_explain_it(
    card_type, text, against, is_quoted
):
    assert (f'Ann\'s Odd says "{text}".' in story(card_type, text, against)) == is_quoted


def test_a_block_that_returns_after_all_is_not_said_to_stay():
    told = story("block", "does not return; if you have 10 lives or fewer, returns", "jab")
    assert "Ann takes Odd back." in told
    assert "does not return" not in told


def test_a_win_by_speed_is_told_as_one():
    assert story("attack", "slow", "jab").startswith("Jab is faster than Odd. Bob wins")


def changes_told(sentences):
    """Add up what the sentences say of lives and counters, by name and by what changes."""
    changes = Counter()
    for sentence in sentences:
        if found := re.match(r"(\w+) (gains|loses|spends) (\d+) (\w+)", sentence):
            name, verb, number, what = found.groups()
            what = what.replace("lives", "life")
            changes[name, what] += int(number) if verb == "gains" else -int(number)
            changes[name, "poison"] -= sentence.endswith("to poison.")
        elif found := re.match(r"(\w+)'s shield stops (\d+)", sentence):
            changes[found[1], "shield"] -= int(found[2])
    return changes


def test_the_story_of_a_turn_accounts_for_every_life_and_counter():
    kinds = set()
    for seed in range(80):
        totals = Counter()
        for game in random_play(rules := random_set_rules(seed), seed):
            for turn in game.turns[-1:]:
                totals.update(changes_told(tell_effects(turn, NAMES)))
                kinds |= {event.kind for event in turn.events}
            for name, player in zip(NAMES, game.players, strict=True):
                told = [totals[name, what] for what in ("life", *COUNTERS)]
                assert told == [player.life - rules.lives, *player.counters]
    assert kinds == set(get_args(Kind))


@pytest.mark.parametrize("tie_effects", [False, True])
@pytest.mark.parametrize(
    ("card_type", "text", "exception"),
    [
        ("throw", "slow", "the faster one wins. Otherwise, two"),
        ("block", "if it ties, 1 damage", "A card that loses or ties still does"),
        ("block", "does not return", "Unless a card says otherwise"),
        ("attack", "returns", "Unless a card says otherwise"),
        ("block", "win, lose or tie, 1 damage", 'does what it says after "win, lose or tie"'),
    ],
)
def test_the_rules_state_an_exception_only_if_a_card_makes_it(
    card_type, text, exception, tie_effects
):
    def told(*extra):
        return " ".join(tell_rules(Rules(cards=[*CARDS, *extra], tie_effects=tie_effects)))

    assert exception in told(card("Odd", card_type, text))
    assert exception not in told(card("Odd", "block", "gain 1 shield"))
    assert "blocks do nothing" not in told(card("Odd", "block", "if it ties, 1 damage"))
