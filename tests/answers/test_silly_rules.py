"""The Silly answer, the product's model and the kernel play the same game."""

import random
from collections import Counter

import numpy as np
import pytest
from helpers import DECKS
from silly_shuffles import shuffling_into

from littlegames import silly
from littlegames.answers.silly import game_model
from littlegames.answers.silly.game_model import GameModel
from littlegames.lab.kernels import silly as kernel
from littlegames.lab.statistics.tally import DRAWN, OUTCOME, SHORT_DRAW, TURNS, WINNER


def dealt(deck):
    """The answer, as if its shuffle had given this deck."""

    with shuffling_into([deck]):
        return GameModel()


def turns_of(model):
    """Play a game out, and list all that each turn showed."""
    turns = []
    while not model.over:
        seat = model.seat
        card, verdict, taken = model.play_turn()
        events = model.turned_over, model.short_draw
        turns.append((card, model.hand(seat), verdict, taken, events, model.winner))
    return turns


def check_against_the_product(answer, deck):
    turns = turns_of(answer)
    assert turns == turns_of(silly.GameModel(deck))
    outcomes, trace = np.zeros((1, OUTCOME), np.int64), np.zeros((len(turns), 2), np.int64)
    kernel.play_decks(np.array([deck], np.uint8), 7, kernel.new_lines(52), outcomes, trace)
    assert trace.tolist() == [[card, len(hand)] for card, hand, *_ in turns]
    short_draw = any(short for *_, (_, short), _ in turns)
    result = (DRAWN, 0) if answer.winner is None else (answer.winner, answer.turns)
    assert outcomes[0, [WINNER, TURNS, SHORT_DRAW]].tolist() == [*result, short_draw]
    return short_draw


@pytest.fixture
def rng(monkeypatch):
    """The answer's luck, seeded."""
    rng = random.Random(1)
    monkeypatch.setattr(random, "randint", rng.randint)
    return rng


def test_the_silly_answer_and_the_product_agree_on_every_turn(rng):
    answer, same_luck, winners, short_draws = GameModel(), random.Random(1), Counter(), 0
    for _ in range(2000):
        deck = [*range(1, 14)] * 4
        same_luck.shuffle(deck)
        short_draws += check_against_the_product(answer, deck)
        winners[answer.winner] += 1
        answer.new_game()
    assert [answer.wins(0), answer.wins(1)] == [winners[0], winners[1]]
    assert short_draws > 0


@pytest.mark.parametrize("case", DECKS.values(), ids=DECKS)
def test_the_silly_answer_plays_the_cases(case):
    answer = dealt(case["deck"])
    assert check_against_the_product(answer, case["deck"]) == case["short_draw"]
    assert answer.winner == case["winner"]
    assert answer.turns == case["turns"] or case["reason"] == "endless"
    assert answer.wins(0) + answer.wins(1) == (case["winner"] is not None)
    with pytest.raises(RuntimeError, match="over"):
        answer.play_turn()


def test_the_answer_deals_seven_each_in_rotation_and_one_discard():
    deck = DECKS["quick"]["deck"]
    answer = dealt(deck)
    assert (answer.hand(0), answer.hand(1)) == (deck[0:14:2], deck[1:14:2])
    assert answer.discard_top == deck[14]


def test_the_answer_shuffles_evenly(rng, monkeypatch):
    for name, value in {"RANKS": 3, "COPIES": 1, "HAND_SIZE": 1}.items():
        monkeypatch.setattr(game_model, name, value)
    orders = Counter()
    for _ in range(6000):
        model = GameModel()
        orders[*model.hand(0), *model.hand(1), model.discard_top] += 1
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())
