from random import Random

import pyspiel
import pytest
from helpers import doc_example

from littlegames.toolkits.openspiel import NAME


@pytest.mark.parametrize(
    "rules", [{}, {"tie_effects": True, "hand": 0, "basics": 0, "specials": 1, "lives": 30}]
)
def test_openspiel_suite(rules):
    game = pyspiel.load_game(NAME, rules)
    pyspiel.random_sim_test(game, num_sims=5, serialize=True, verbose=False)
    turn_based = pyspiel.convert_to_turn_based(game)
    pyspiel.random_sim_test(turn_based, num_sims=3, serialize=False, verbose=False)


def test_the_documented_solver_converges():
    exec(doc_example("docs/toolkits.md", index=1), names := {})
    assert names["after"] < 0.005 < 0.02 < names["before"]


def test_an_information_state_is_what_a_player_has_seen_no_more_and_no_less():
    game, rng = pyspiel.load_game(NAME, {"basics": 0, "specials": 1, "hand": 1}), Random(1)
    seen_by_text, text_by_seen, visits = {}, {}, 0
    for _ in range(1500):
        state, seen = game.new_initial_state(), ()
        while not state.is_terminal() and len(seen) < 3:
            if state.is_chance_node():
                state.apply_action(rng.choice(state.legal_actions()[-3:]))
                continue
            seen += (state.position.game.view(0),)
            text = state.information_state_string(0)
            assert seen_by_text.setdefault(text, seen) == seen
            assert text_by_seen.setdefault(seen, text) == text
            visits += 1
            state.apply_actions([rng.choice(state.legal_actions(seat)) for seat in (0, 1)])
    assert visits > 1.5 * len(seen_by_text)


def test_chance_counts_copies():
    state = pyspiel.load_game(NAME, {"basics": 3, "specials": 1}).new_initial_state()
    odds = dict(state.chance_outcomes())
    assert (odds[0], odds[1]) == (3 / 18, 1 / 18)


def test_bad_house_rules_are_named():
    with pytest.raises(ValueError, match="lives must be"):
        pyspiel.load_game(NAME, {"lives": 0})
