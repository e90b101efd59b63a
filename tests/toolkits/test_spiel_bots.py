from random import Random

import numpy as np
import pyspiel
import pytest
from helpers import doc_example
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots

from littlegames.bots import LEVELS
from littlegames.toolkits.openspiel import NAME, resampler, spiel_bot
from littlegames.toolkits.spiel_bots import SpielBot

either_form = pytest.mark.parametrize("load", [pyspiel.load_game, pyspiel.load_game_as_turn_based])


@either_form
@pytest.mark.parametrize("level", LEVELS)
def test_a_level_plays_either_seat_and_a_seed_repeats_it(load, level):
    def history():
        state = load(NAME).new_initial_state()
        pyspiel.evaluate_bots(state, [spiel_bot(level, seat, seed=seat) for seat in (0, 1)], 1)
        assert state.is_terminal()
        return state.history()

    assert history() == history()


@either_form
def test_a_bot_is_told_how_each_game_ended(load):
    class Watcher:
        def choose(self, view):
            return view.legal[0]

        def game_over(self, view):
            told.append({"won": 1, "lost": -1, "drawn": 0}[view.result])

    game, rng, told = load(NAME, {"lives": 2}), np.random.RandomState(1), []
    bots = [spiel_bot("easy", 0, seed=1), SpielBot(Watcher(), 1)]
    returns = [evaluate_bots(game.new_initial_state(), bots, rng)[1] for _ in range(10)]
    assert told == returns[:-1]


def test_a_wrong_seat_or_game_is_refused():
    with pytest.raises(ValueError, match="seat must be"):
        spiel_bot("easy", 2)
    for name in (NAME, "tic_tac_toe"):
        with pytest.raises(ValueError, match="only at the exchanges"):
            spiel_bot("easy", 0).step(pyspiel.load_game(name).new_initial_state())


def test_the_documented_match_runs(capsys):
    exec(doc_example("docs/toolkits.md", index=4), {})
    assert "1.0" in capsys.readouterr().out


def test_the_documented_search_plays_a_game(capsys):
    exec(doc_example("docs/toolkits.md", index=5), {})
    assert capsys.readouterr().out in ("[1.0, -1.0]\n", "[-1.0, 1.0]\n")


def test_a_resampled_state_is_the_same_to_its_seat_and_new_in_the_other_hand():
    state, rng = pyspiel.load_game_as_turn_based(NAME).new_initial_state(), Random(1)
    resample, changed = resampler(1), set()
    while not state.is_terminal():
        if (seat := state.current_player()) >= 0:
            twin, inner = resample(state, seat), state.simultaneous_game_state()
            assert twin.information_state_string() == state.information_state_string()
            for each in (
                twin.simultaneous_game_state(),
                inner.resample_from_infostate(seat, rng.random),
            ):
                assert each.position.game.view(seat) == inner.position.game.view(seat)
                if each.legal_actions(1 - seat) != inner.legal_actions(1 - seat):
                    changed.add(seat)
        state.apply_action(rng.choice(state.legal_actions()))
    assert changed == {0, 1}


@pytest.mark.parametrize("seat", [0, 1])
def test_resampling_tells_nothing_of_the_other_hand_or_choice(seat):
    def resampled(their_card):
        state = pyspiel.load_game_as_turn_based(NAME, {"hand": 0}).new_initial_state()
        for action in [their_card, 0, their_card] if seat else [0, their_card]:
            state.apply_action(action)
        return str(resampler(1)(state, seat))

    assert resampled(4) == resampled(8)


def test_a_state_is_resampled_only_at_an_exchange():
    with pytest.raises(ValueError, match="only at an exchange"):
        pyspiel.load_game(NAME).new_initial_state().resample_from_infostate(0, Random(1).random)
