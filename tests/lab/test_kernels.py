"""The kernels against the engines, turn by turn."""

import json
from dataclasses import asdict, replace
from itertools import chain

import numpy as np
import pytest
from helpers import DECKS, any_rules, card, seeds
from hypothesis import given, settings
from hypothesis import strategies as st

from littlegames.bots.facts import NO_CARD, SLOTS
from littlegames.bots.outlook import Outlook
from littlegames.lab.experiment import Chunk, Experiment
from littlegames.lab.kernels import silly
from littlegames.lab.kernels.batch import Duels
from littlegames.lab.playing.batched_levels import BATCHED
from littlegames.lab.playing.on_kernels import RandomDuels, play_matches, record_of
from littlegames.lab.statistics.tally import DRAWN, OUTCOME
from littlegames.mindreader import Rules
from littlegames.records.mindreader import replay
from littlegames.silly import GameModel


@settings(max_examples=120)
@given(any_rules, seeds)
def test_the_duel_kernel_and_the_engine_agree_on_every_turn(rules, seed):
    check_duels(rules, seed, 4)


def test_they_agree_on_sure_wins_when_a_disarm_decides_whether_the_plays_run_out():
    pin = card("Pin", "attack", damage=1, ban="block")
    strip = card("Strip", "attack", damage=1, ban="throw", disarm=True)
    decks = [{pin: 2, strip: 1}, {card("Wall", "block"): 1, card("Toss", "throw"): 4}]
    check_duels(Rules(cards=decks, hand=2), 1, 60)


def check_duels(rules, seed, games):
    duels, from_kernel = Duels([rules], games, seed, logged=True), [[] for _ in range(games)]

    def watch(playing, facts):
        for row, game in enumerate(playing):
            from_kernel[game].append(facts[:, row].tolist())

    finishing = play_matches(duels, [BATCHED["random"](games)] * 2, games, 1, watch=watch)
    for lane in chain.from_iterable(lanes for lanes, _ in finishing):
        from_engine = []

        def look(game, seen=from_engine):
            if not game.result:
                seen.append([Outlook(game.view(seat)).facts for seat in (0, 1)])

        # Replay feeds the engine the kernel's draws and moves, and checks lives and the result.
        replay(record_of(duels.logs[lane], duels.outcomes[lane], rules, "AB"), watch=look)
        assert from_kernel[lane] == from_engine


@pytest.mark.parametrize("move", ["absent", NO_CARD, -1, 99])
def test_the_batch_refuses_an_illegal_card_and_changes_nothing(move):
    duels, lanes = Duels([Rules()], 1, 1), np.arange(1)
    duels.reset(lanes, lanes)
    before = duels.observe(lanes)
    cards = before[:, :, :SLOTS].argmax(axis=2)
    cards[0, 0] = before[0, 0, :SLOTS].argmin() if move == "absent" else move
    with pytest.raises(ValueError, match="not legal"):
        duels.step(lanes, cards)
    assert (duels.observe(lanes) == before).all()


def played_at_random(rules, seed, games):
    experiment = Experiment("mindreader", asdict(rules), games, seed, ("random", "random"))
    plain = RandomDuels().play(Chunk(experiment, 0, games))
    logged = RandomDuels().play(Chunk(replace(experiment, keep_records=True), 0, games))
    assert plain.tally.sums == logged.tally.sums
    assert (plain.tally.pairs == logged.tally.pairs).all()
    return [replay(json.loads(line)) for line in logged.records.splitlines()]


@given(any_rules, seeds)
def test_the_random_kernel_plays_by_the_rules_with_or_without_a_log(rules, seed):
    assert all(game.result for game in played_at_random(rules, seed, 3))


def test_a_hand_can_hold_more_cards_than_a_byte_counts():
    thieves = {card(f"Thief {n}", "block", draw=5, steal=True): 20 for n in range(12)}
    victims = {card(f"Victim {n}", "attack"): 20 for n in range(12)}
    (game,) = played_at_random(Rules(cards=[thieves, victims], max_turns=300), 1, 1)
    assert len(game.players[0].hand) > 255


def check_silly(deck, ranks, copies, hand):
    outcomes, trace = np.zeros((1, OUTCOME), np.int64), np.zeros((3000, 2), np.int64)
    silly.play_decks(np.array([deck], np.uint8), hand, silly.new_lines(len(deck)), outcomes, trace)
    winner, _, turns, short_draw = outcomes[0]
    model, short = GameModel(deck, ranks=ranks, copies=copies, hand=hand), False
    while not model.over:
        seat, turn = model.seat, model.turns
        card, verdict, taken = model.play_turn()
        short |= len(taken) < {"higher": 0, "equal": 1, "lower": 2}[verdict]
        if turn < len(trace) and (winner != DRAWN or turn < 2 * silly.ROUNDS):
            assert trace[turn].tolist() == [card, len(model.hand(seat))]
    expected = (DRAWN, 0) if model.winner is None else (model.winner, model.turns)
    assert (winner, turns, bool(short_draw)) == (*expected, short)


@pytest.mark.parametrize("name", DECKS)
def test_the_silly_kernel_plays_the_cases(name):
    check_silly(
        DECKS[name]["deck"], **{"ranks": 13, "copies": 4, "hand": 7} | DECKS[name].get("rules", {})
    )


@given(st.integers(1, 16), st.integers(3, 5), st.randoms(use_true_random=True))
def test_the_silly_kernel_and_the_engine_agree_on_every_turn(ranks, copies, rng):
    for _ in range(5):
        deck = rng.sample([*range(1, ranks + 1)] * copies, ranks * copies)
        check_silly(deck, ranks, copies, rng.randint(1, (len(deck) - 1) // 2))


def test_the_kernel_shuffles_evenly():
    decks = np.zeros((120_000, 5), np.uint8)
    silly.shuffle_decks(
        np.arange(5, dtype=np.uint8), np.uint64(1), 0, np.zeros(1, np.uint64), decks
    )
    _, counts = np.unique(decks, axis=0, return_counts=True)
    assert len(counts) == 120
    assert ((counts - 1000) ** 2 / 1000).sum() < 173  # chi-squared, 119 degrees, p = 0.001
