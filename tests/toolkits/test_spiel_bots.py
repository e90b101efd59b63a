import numpy as np
import pyspiel
import pytest
from helpers import doc_example
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots

from littlegames.bots import LEVELS
from littlegames.toolkits.openspiel import NAME, spiel_bot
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
