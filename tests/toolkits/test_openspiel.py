import pickle
from random import Random

import pyspiel
import pytest
from helpers import doc_example, random_set_rules
from open_spiel.python.algorithms.generate_playthrough import playthrough

from littlegames.records.card_sets import shipped_sets, table_of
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
    exec(doc_example("docs/toolkits.md", index=3), names := {})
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


def dealt(game, rng):
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def test_joint_actions_are_numbered_as_in_goofspiel():
    goofspiel = dealt(pyspiel.load_game("goofspiel(num_cards=3)"), Random(1))
    assert goofspiel.action_to_string(1) == "[[P0]Bid: 2, [P1]Bid: 1]"  # Seat 0 counts fastest.
    state = dealt(pyspiel.load_game(NAME, {"hand": 9}), Random(1))
    pairs = [[a, b] for b in state.legal_actions(1) for a in state.legal_actions(0)]
    assert state.legal_actions() == list(range(len(pairs)))
    assert state.legal_actions_mask() == [1] * len(pairs)
    for joint, pair in enumerate(pairs):
        (twin := state.clone()).apply_actions(pair)
        assert str(state.child(joint)) == str(twin)
        assert state.string_to_action(state.action_to_string(joint)) == joint


def test_a_move_that_is_not_legal_is_refused_and_changes_nothing():
    game = pyspiel.load_game(NAME)
    dealing, state, over = game.new_initial_state(), dealt(game, Random(1)), dealt(game, Random(1))
    while not over.is_terminal():
        over.apply_action(over.legal_actions()[0])
    first, second = (state.legal_actions(seat)[0] for seat in (0, 1))
    moves = [(state, -2), (state, len(state.legal_actions())), (state, [-2, second])]
    moves += [(state, [first]), (state, [12, second]), (over, 0), (over, [0, 0])]
    for at, move in [*moves, (dealing, -2), (dealing, 12), (dealing, [0, 0])]:
        before = str(at), at.history()
        with pytest.raises(ValueError, match=r"action|move|must play|pick|over"):
            at.apply_actions(move) if isinstance(move, list) else at.apply_action(move)
        assert (str(at), at.history()) == before


@pytest.mark.parametrize("load", [pyspiel.load_game, pyspiel.load_game_as_turn_based])
def test_the_information_state_tensor_is_refused_and_a_playthrough_is_written(load):
    game = load(NAME, {"max_turns": 2})
    with pytest.raises(NotImplementedError, match="no information-state tensor"):
        game.information_state_tensor_size()
    with pytest.raises(NotImplementedError, match="no information-state tensor"):
        dealt(game, Random(1)).information_state_tensor(0)
    assert "IsTerminal() = True" in playthrough(str(game), None, seed=1)


@pytest.mark.parametrize("seed", range(100, 108))
def test_any_set_keeps_its_bounds_and_reads_back(seed, tmp_path):
    rules, rng = random_set_rules(seed), Random(seed)
    paths = [tmp_path / f"deck ({seat}).csv" for seat in (0, 1)]
    for path, each in zip(paths, rules.sets, strict=True):
        path.write_text(table_of(each))
    house_rules = {"hand": min(rules.hand, 3), "tie_effects": True, "max_turns": 5, "lives": 100}
    game = pyspiel.load_game(NAME, {"cards": "|".join(map(str, paths)), **house_rules})
    assert game.rules.sets == rules.sets
    assert game.num_distinct_actions() == len(game.rules.kinds) + 1
    assert game.observation_tensor_size() == 5 * len(game.rules.kinds) + 8
    assert (
        pyspiel.load_game(str(game)).rules == pickle.loads(pickle.dumps(game)).rules == game.rules
    )
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)

    state = dealt(game, rng)
    state.apply_action(rng.choice(state.legal_actions()))
    _, twin = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    assert (str(twin), twin.legal_actions()) == (str(state), state.legal_actions())


def test_chance_keeps_its_bound_when_cards_are_stolen_and_lost_over_and_over(tmp_path):
    (path := tmp_path / "set.csv").write_text("name,type,copies,steal,disarm\nGrab,attack,9,x,x")
    game = pyspiel.load_game(NAME, {"cards": str(path), "tie_effects": True})
    pyspiel.evaluate_bots(
        state := game.new_initial_state(),
        [pyspiel.make_uniform_random_bot(s, 1) for s in (0, 1)],
        1,
    )
    picks = sum(step.player == pyspiel.PlayerId.CHANCE for step in state.full_history())
    assert picks == game.max_chance_nodes_in_history() == 36


@pytest.mark.parametrize("name", shipped_sets())
def test_a_shipped_set_goes_by_name(name):
    game = pyspiel.load_game(f"{NAME}(cards=classic|{name})")
    assert [each.name for each in game.rules.sets] == ["classic", name]


@pytest.mark.parametrize(
    ("cards", "cause"),
    [("a,b.csv", "game string"), ("a(b", "game string"), ("a|b|c", "not 3"), ("no", "no card set")],
)
def test_cards_that_cannot_be_used_are_named(cards, cause):
    with pytest.raises(ValueError, match=cause):
        pyspiel.load_game(NAME, {"cards": cards})


def test_a_card_called_nothing_is_told_from_no_card(tmp_path):
    (path := tmp_path / "set.csv").write_text("name,type,copies\nNothing,attack,9")
    state = pyspiel.load_game(NAME, {"cards": str(path)}).new_initial_state()
    assert state.action_to_string(0, 0) != state.action_to_string(0, 1) == "nothing"
