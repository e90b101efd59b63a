"""Reading a card's text: what is understood, what is refused, and what is suggested."""

import re
from random import Random

import pytest
from helpers import card, random_clause, random_text_card

from littlegames.mindreader import CARDS
from littlegames.mindreader.cards import Action, Clause, read_text
from littlegames.mindreader.cards.clauses import ACTIONS, CONDITIONS, TRIGGERS

WORDINGS = [*TRIGGERS.values(), *CONDITIONS.values(), *ACTIONS.values()]
LARGEST_NUMBERS = {
    **dict.fromkeys(["N damage", "gain N lives", "lose N lives"], 20),
    **dict.fromkeys(["gain N shield", "gain N power", "opponent gains N poison"], 20),
    "if you have N lives or fewer, returns": 20,
    "if opponent has N lives or fewer, returns": 20,
    **dict.fromkeys(["draw N cards", "discard N random cards"], 5),
    "take N random cards from your discards": 5,
    "take N random cards from opponent's hand": 5,
    "opponent discards N random cards": 5,
    "opponent discards N cards from their deck": 5,
    "+1 per N cards discarded": 9,
}


def advice_in(error):
    found = re.search(r'the nearest wording is "([^"]*)"$', str(error))
    return found and found[1]


def test_the_printed_text_of_any_card_makes_the_same_card():
    rng = Random(1)
    made = [*CARDS, card("Blank", "attack"), *(random_text_card(rng, "Odd") for _ in range(1500))]
    for each in made:
        again = card(each.name, each.type, each.text)
        assert (again, again.clauses, again.text) == (each, each.clauses, each.text)
    clauses = [clause for each in made for clause in read_text(each.text)]
    assert {clause.action for clause in clauses} == set(ACTIONS)
    assert {clause.trigger for clause in clauses} >= set(TRIGGERS)
    assert {clause.condition for clause in clauses} >= set(CONDITIONS)


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("IF IT LOSES, Gain 2 Lives", "if it loses, gain 2 lives"),
        ("  win ,lose  or\ttie,2damage ", "win, lose or tie, 2 damage"),
        ("2\u00a0damage\u200b", "2 damage"),
        ("2 damage.; draw a card.", "2 damage; draw a card"),
        ("2 damage\ndraw a card\r\nfast;", "2 damage; draw a card; fast"),
        ("The opponent gains 2 poison", "opponent gains 2 poison"),
        ("see the opponent\u2019s hand", "see opponent's hand"),
        ("if the opponent has one life or fewer, fast", "if opponent has 1 life or fewer, fast"),
        ("draw 1 card; draw one card; draw 1 cards", "draw a card; draw a card; draw a card"),
        ("gain a life; gain 1 lives; gain 2 life", "gain 1 life; gain 1 life; gain 2 lives"),
        ("gain 2 shields; one damage", "gain 2 shield; 1 damage"),
        ("returns to your hand", "returns"),
        ("the blocked attack joins your hand", "the opposing card joins your hand"),
        ("1 damage, +1 per 2 cards discarded", "1 damage; +1 per 2 cards discarded"),
        ("1 damage per 2 cards discarded", "+1 per 2 cards discarded"),
        ("1 damage per card discarded", "+1 per card discarded"),
        ("+1 per 1 card discarded", "+1 per card discarded"),
        (
            "if it ties, 1 damage, +1 per card discarded",
            "if it ties, 1 damage; if it ties, +1 per card discarded",
        ),
        (" ;\n", ""),
    ],
)
def test_these_differences_do_not_matter(typed, usual):
    assert "; ".join(map(str, read_text(typed))) == usual


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("deal 3 dmg", "3 damage"),
        ("2 damgae", "2 damage"),
        ("heal 2", "gain 2 lives"),
        ("poison 3", "opponent gains 3 poison"),
        ("-2 damage", "2 damage"),
        ("if it loses 1 damage", "if it loses, 1 damage"),
        ("if it wins, 2 damage", "2 damage"),
        ("opponent loses 2 lives", "2 damage"),
        ("opponent can't block", "opponent may not block next turn"),
        (
            "if you have more lives, if it ties, returns",
            "if it ties, if you have more lives, returns",
        ),
        ("if you have 5 or fewer lives, 3 damage", "if you have 5 lives or fewer, 3 damage"),
        ("2 damage, draw a card", "2 damage; draw a card"),
        ("Deal 2 damage and draw a card", "2 damage; draw a card"),
        ("2 damage. If it loses, 1 damage.", "2 damage; if it loses, 1 damage"),
        ("deal 99 damage", "20 damage"),
    ],
)
def test_a_refusal_gives_the_clause_and_the_nearest_wording(typed, nearest):
    with pytest.raises(ValueError, match=re.escape(f"{typed!r} is not understood")) as refusal:
        read_text(f"gain 1 life; {typed}")
    assert advice_in(refusal.value) == nearest


@pytest.mark.parametrize(("words", "most"), LARGEST_NUMBERS.items())
def test_each_number_has_its_limits(words, most):
    for number in (1, most):
        (clause,) = read_text(words.replace("N", str(number)))
        assert number in (clause.amount, clause.threshold)
    for number in (0, most + 1, 10**500):
        with pytest.raises(ValueError, match=f"N is from 1 to {most}$"):
            read_text(words.replace("N", str(number)))


@pytest.mark.parametrize(
    ("card_type", "text", "why"),
    [
        ("attack", "1 damage;" * 11, "11 clauses; the limit is 10"),
        ("attack", " " * 2001, "at most 2,000 characters"),
        ("throw", "opponent may not block next turn;" * 2, "only one type"),
        ("block", "fast", "only for attacks and throws"),
        ("attack", "does not return", "only for blocks"),
        ("attack", "if it loses, slow", "no trigger or condition"),
        ("block", "if you have more lives, does not return", "no trigger or condition"),
        ("throw", "fast; slow", "cannot say both"),
        ("block", "returns; does not return", "cannot say both"),
    ],
)
def test_a_card_past_a_limit_is_refused(card_type, text, why):
    with pytest.raises(ValueError, match=why):
        card("Odd", card_type, text)


def test_a_block_with_ten_clauses_reads_back_though_its_text_adds_that_it_returns():
    full = card("Odd", "block", "gain 1 life;" * 10)
    assert card("Odd", "block", full.text).clauses == (Clause(Action.RETURN), *full.clauses[1:])


def mistyped(rng):
    """A few good clauses, with some words dropped, added or replaced."""
    strays = [word for each in WORDINGS for word in each.words.split()]
    strays += [*",.;'\"+\n\0\x1b\u202e\ud800\u00b2\u0663\ufdfa", "and", "0", "99", "9" * 300] * 4
    joint = rng.choice(["; ", ", ", ". ", " and "])
    words = joint.join(str(random_clause(rng)) for _ in range(rng.choice([1, 1, 2, 3]))).split()
    for _ in range(rng.randrange(3)):
        place = rng.randrange(len(words) + 1)
        words[place : place + rng.randrange(2)] = rng.sample(strays, rng.randrange(2))
    return " ".join(words)


def test_any_text_is_read_or_refused_with_advice_that_is_understood():
    rng, refusals = Random(1), []
    awkward = ["99 damage, draw a card", "fast, " * 300 + "slow", "and", ",", "1 and " * 300]
    for text in [*awkward, *(mistyped(rng) for _ in range(200))]:
        try:
            clauses = read_text(text)
        except ValueError as refusal:
            refusals.append(str(refusal))
        else:
            assert read_text("; ".join(map(str, clauses))) == clauses
    assert 20 < len(refusals) < 180
    for message in refusals:
        assert message.isprintable()
        assert "is out of range" in message or read_text(advice_in(message))
