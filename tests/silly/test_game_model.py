import pickle
from collections import Counter
from random import Random

import pytest
from helpers import DECKS, seeds
from hypothesis import given
from hypothesis import strategies as st

from littlegames.silly import GameModel


@pytest.mark.parametrize("case", DECKS.values(), ids=DECKS)
def test_cases(case):
    model, short_draw = GameModel(case["deck"]), False
    while not model.over:
        _, verdict, taken = model.play_turn()
        assert model.short_draw == (len(taken) < ["higher", "equal", "lower"].index(verdict))
        short_draw |= model.short_draw
    assert model.winner == case["winner"]
    assert short_draw == case["short_draw"]
    assert model.turns == case["turns"] or case["reason"] == "endless"
    with pytest.raises(RuntimeError, match="over"):
        model.play_turn()


def test_the_deal_is_round_robin_and_starts_the_discards():
    model = GameModel([1, 2, 3, 4, 5, 6, 7], ranks=7, copies=1, hand=2)
    assert (model.hand(0), model.hand(1)) == ([1, 3], [2, 4])
    assert (model.discard_pile(), model.deal_pile()) == ([5], [6, 7])


def test_discards_turn_over_unshuffled_between_two_cards_of_a_penalty():
    model = GameModel([5, 2, 1, 3, 4, 6], ranks=6, copies=1, hand=2)
    assert model.play_turn() == (5, "higher", [])
    assert model.play_turn() == (2, "lower", [6, 4])
    assert model.turned_over
    assert (model.discard_pile(), model.deal_pile(), model.hand(1)) == ([2], [5], [3, 6, 4])


def test_the_penalty_comes_before_the_win():
    model = GameModel([1, 2, 1, 2], ranks=2, copies=2, hand=1)
    assert model.play_turn() == (1, "equal", [2])
    assert not model.over


def test_every_order_of_a_small_deck_is_equally_likely():
    rng = Random(1)
    orders = Counter(tuple(GameModel(ranks=3, copies=1, hand=1, rng=rng).deck) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


@given(st.integers(1, 13), st.integers(3, 4), st.data(), seeds)
def test_every_game_ends_and_no_card_is_made_or_lost(ranks, copies, data, seed):
    hand = data.draw(st.integers(1, (ranks * copies - 1) // 2))
    model = GameModel(ranks=ranks, copies=copies, hand=hand, rng=Random(seed))
    while not model.over:
        model.play_turn()
        everything = model.hand(0) + model.hand(1) + model.deal_pile() + model.discard_pile()
        assert sorted(everything) == sorted(model.deck)
    assert [seat for seat in (0, 1) if not model.hand(seat)] == [model.winner][
        : model.winner is not None
    ]


def test_a_draw_comes_at_the_first_turn_over_that_repeats_a_position():
    draws = 0
    for seed in range(300):
        model, seen = GameModel(ranks=4, copies=2, hand=2, rng=Random(seed)), []
        while not model.over:
            model.play_turn()
            piles = [model.hand(0), model.hand(1), model.deal_pile(), model.discard_pile()]
            repeated = model.turned_over and (model.seat, piles) in seen
            assert repeated == (model.over and model.winner is None)
            if model.turned_over:
                seen.append((model.seat, piles))
        draws += model.winner is None
    assert draws > 0


def test_a_seed_deals_the_deck_that_it_always_has():
    assert GameModel(rng=Random("7")).deck[:8] == [11, 8, 1, 3, 1, 3, 7, 7]


def played_out(deck):
    model = GameModel(deck)
    while not model.over and model.turns < 100_000:
        model.play_turn()
    return model


def test_an_endless_deal_is_drawn_at_the_first_turn_over_that_recurs():
    model, seen = GameModel(DECKS["endless"]["deck"]), []
    while not model.over:
        assert len(set(seen)) == len(seen)
        model.play_turn()
        if model.turned_over:
            piles = model.hand(0), model.hand(1), model.deal_pile(), model.discard_pile()
            seen.append(str((model.seat, piles)))
    assert seen[-1] in seen[:-1]


def test_a_very_long_game_keeps_few_positions_and_still_finds_a_loop(monkeypatch):
    def growth(model):
        """How many more bytes a model holds than it did at the deal."""
        return len(pickle.dumps(model)) - len(pickle.dumps(GameModel(model.deck)))

    remembering_all = played_out(DECKS["long"]["deck"])
    monkeypatch.setattr("littlegames.silly.game_model.ALL_REMEMBERED", 0)
    long, endless = (played_out(DECKS[name]["deck"]) for name in ("long", "endless"))
    assert long.turns == DECKS["long"]["turns"]
    bytes_a_position = 70
    assert growth(long) <= bytes_a_position * long.turns.bit_length() < growth(remembering_all)
    assert (endless.over, endless.winner) == (True, None)
