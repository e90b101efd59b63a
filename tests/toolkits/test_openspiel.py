import pickle
from collections import Counter
from itertools import islice
from random import Random

import pyspiel
import pytest
from helpers import doc_example, random_set_rules
from open_spiel.python.algorithms.generate_playthrough import playthrough

from littlegames.card_tables.card_sets import shipped_sets, table_of
from littlegames.mindreader.branches import branches
from littlegames.mindreader.events import PICKED_BY_CHANCE
from littlegames.toolkits.moves import card_of
from littlegames.toolkits.openspiel import NAME

MOVEMENTS = """name,type,copies,text
Raid,attack,2,"win, lose or tie, take 2 random cards from opponent's hand"
Hurl,attack,1,"win, lose or tie, discard a random card; opponent discards a random card"
Dig,block,2,"win, lose or tie, take 2 random cards from your discards; gain 1 shield"
Rot,throw,2,"win, lose or tie, opponent discards a card from their deck; opponent gains 1 poison"
"""


@pytest.fixture
def moving(tmp_path):
    """A small game whose cards move at random in every way that there is."""
    (path := tmp_path / "movements.csv").write_text(MOVEMENTS)
    return pyspiel.load_game(NAME, {"cards": str(path), "hand": 2, "max_turns": 6})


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


def exchanges_in(game, rng):
    """The states of one random game at which the seats choose, and then its last state."""
    state = game.new_initial_state()
    while not state.is_terminal():
        if not state.is_chance_node():
            yield state.clone()
        state.apply_action(rng.choice(state.legal_actions()))
    yield state


def test_random_movements_pass_the_suite(moving):
    pyspiel.random_sim_test(moving, num_sims=5, serialize=True, verbose=False)
    turn_based = pyspiel.convert_to_turn_based(moving)
    pyspiel.random_sim_test(turn_based, num_sims=3, serialize=False, verbose=False)


@pytest.mark.parametrize("seat", [0, 1])
def test_an_information_state_holds_every_card_that_moved_and_no_hidden_one(moving, seat):
    rng, seen_by_text, text_by_seen, their_hands, kinds = Random(seat), {}, {}, {}, set()
    for _ in range(400):
        seen = ()
        for state in islice(exchanges_in(moving, rng), 3):
            game, text = state.position.game, state.information_state_string(seat)
            events = [event for turn in game.turns[-1:] for event in turn.events]
            moved = [(e.kind, e.seat, *sorted(e.cards)) for e in events if e.cards]
            seen += (game.view(seat), *moved)
            assert seen_by_text.setdefault(text, seen) == seen
            assert text_by_seen.setdefault(seen, text) == text
            if game.turns:
                their_hands.setdefault(text, set()).add(game.view(1 - seat).hand)
            kinds |= {kind for kind, *_ in moved}
    assert kinds >= set(PICKED_BY_CHANCE)
    assert sum(len(hands) > 1 for hands in their_hands.values()) > 10


def test_chance_nodes_give_each_end_of_an_exchange_the_engines_probability(moving):
    def add_ends(state, probability, ends):
        if not state.is_chance_node():
            ends[state.position.game.views()] += probability
            return
        for action, share in state.chance_outcomes():
            add_ends(state.child(action), probability * share, ends)

    rng, most_ends = Random(1), 0
    for _ in range(5):
        *states, _ = exchanges_in(moving, rng)
        for state in states:
            game, ends, expected = state.position.game, Counter(), Counter()
            state.apply_actions(actions := [rng.choice(state.legal_actions(s)) for s in (0, 1)])
            add_ends(state, 1, ends)
            for probability, after in branches(game, *(card_of(game.rules, a) for a in actions)):
                expected[after.views()] += probability
            assert ends == pytest.approx(expected)
            most_ends = max(most_ends, len(ends))
    assert most_ends > 16  # The next turn's two draws alone could make only so many.


@pytest.mark.parametrize("seat", [0, 1])
def test_resampling_keeps_what_random_movements_showed_and_uses_nothing_hidden(moving, seat):
    rng, resampled_by_text, changed = Random(seat), {}, 0
    for _ in range(150):
        for state in exchanges_in(moving, rng):
            if state.is_terminal():
                continue
            game, text = state.position.game, state.information_state_string(seat)
            twin = state.resample_from_infostate(seat, lambda: 0.5)
            assert twin.information_state_string(seat) == text
            assert twin.position.game.view(seat) == game.view(seat)
            theirs = twin.position.game.view(1 - seat)
            assert resampled_by_text.setdefault(text, (theirs, str(twin))) == (theirs, str(twin))
            changed += theirs != game.view(1 - seat)
    assert changed > 100


def test_chance_keeps_its_bound_when_cards_come_back_over_and_over(tmp_path):
    actions = ["take 5 random cards from your discards", "take a random card from opponent's hand"]
    text = "; ".join(f"if it ties, {each}" for each in ["discard 4 random cards", *actions])
    (path := tmp_path / "set.csv").write_text(f'name,type,copies,text\nChurn,attack,20,"{text}"')
    game = pyspiel.load_game(NAME, {"cards": str(path), "max_turns": 40})
    *_, state = exchanges_in(game, Random(1))
    picks = sum(step.player == pyspiel.PlayerId.CHANCE for step in state.full_history())
    assert len(state.history()) - picks == game.max_game_length()
    assert game.max_chance_nodes_in_history() * 0.8 < picks <= game.max_chance_nodes_in_history()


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
    kinds = len(rules.kinds)
    assert game.observation_tensor_size() == (7 * kinds + 20 if rules.needs_text else 5 * kinds + 8)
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
    [("a,b.csv", "game string"), ("a(b", "game string"), ("a|b|c", "not 3"), ("no", "no deck")],
)
def test_cards_that_cannot_be_used_are_named(cards, cause):
    with pytest.raises(ValueError, match=cause):
        pyspiel.load_game(NAME, {"cards": cards})


def test_a_card_called_nothing_is_told_from_no_card(tmp_path):
    (path := tmp_path / "set.csv").write_text("name,type,copies\nNothing,attack,9")
    state = pyspiel.load_game(NAME, {"cards": str(path)}).new_initial_state()
    assert state.action_to_string(0, 0) != state.action_to_string(0, 1) == "nothing"
