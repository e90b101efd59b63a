"""The exact endgame, held to a brute force that uses the engine and SciPy and shares no code."""

import json
from random import Random

import numpy as np
import pytest
from helpers import ROOT, card, cards, position, random_text_card
from scipy.optimize import linprog

from littlegames.bots import appraise
from littlegames.bots.coach.endgame import matrix_games, solving
from littlegames.bots.coach.endgame.positions import Endgame
from littlegames.bots.coach.review import reviews_of
from littlegames.mindreader import CARDS, CardSet
from littlegames.mindreader.branches import branches
from littlegames.mindreader.cards import TYPES, Action
from littlegames.mindreader.cards.clauses import ACTIONS, CONDITIONS, TRIGGERS

NO_DECKS = ("", "")
SCORES = {0: 1.0, None: 0.5, 1: 0.0}


def plays(game, seat):
    return list(dict.fromkeys(game.players[seat].legal)) or [None]


def value_by_scipy(matrix):
    matrix = np.array(matrix)
    if matrix.min(axis=1).max() == matrix.max(axis=0).min():
        return matrix.min(axis=1).max()
    height, width = matrix.shape
    found = linprog([1] * height, A_ub=-(1 + matrix.T), b_ub=[-1] * width)
    return 1 / found.fun - 1


def brute_matrix(game, known):
    return [
        [
            sum(share * brute_value(after, known) for share, after in branches(game, mine, theirs))
            for theirs in plays(game, 1)
        ]
        for mine in plays(game, 0)
    ]


def brute_value(game, known):
    if game.result:
        return SCORES[game.result.winner]
    sides = [
        (p.life, p.counters, p.banned, tuple(p.hand), tuple(sorted(p.discards)))
        for p in game.players
    ]
    key = (len(game.turns), game.turns[-1].played, *sides)
    if key not in known:
        known[key] = value_by_scipy(brute_matrix(game, known))
    return known[key]


def check_against_brute_force(game):
    """Check both seats' appraisals, and return the first seat's matrix."""
    matrix = np.array(brute_matrix(game, {}))
    for seat, mine in enumerate([matrix, 1 - matrix.T]):
        found, value = appraise(game.view(seat)), value_by_scipy(mine)
        assert found.exact
        assert found.chance == pytest.approx(value, abs=1e-6)
        if not game.players[seat].legal:
            continue
        rows = dict(zip(plays(game, seat), mine, strict=True))
        assert sum(found.mix.values()) == pytest.approx(1)
        assert min(sum(found.mix[each] * row for each, row in rows.items())) >= value - 1e-6
        assert max(found.after.values()) == pytest.approx(value, abs=1e-6)
        assert set(found.forced_wins) == {c for c, row in rows.items() if min(row) > 1 - 1e-12}
        for each, row in rows.items():
            assert min(row) - 1e-6 <= found.after[each] <= max(row) + 1e-6
    return matrix


def endgame(rng, kinds, most_held, **rules):
    """A random endgame that is close enough for the choices to matter."""
    while True:
        hands = [
            " ".join(c.id for c in rng.choices(kinds, k=rng.randint(1, most_held))) for _ in "ab"
        ]
        game = position(hands, NO_DECKS, tie_effects=rng.random() < 0.3, **rules)
        life = rng.randint(2, 6)
        for player in game.players:
            player.life = life + rng.randint(-1, 1)
            player.banned = rng.choice([*TYPES, *[None] * 9])
            player.discards = rng.choices(kinds, k=rng.randint(0, 2))
        if any(player.legal for player in game.players):
            return game


def endgame_in_words(seed, most_held, max_turns):
    rng = Random(seed)
    kinds = [random_text_card(rng, f"Move {letter}") for letter in "abcde"]
    deck = CardSet(dict.fromkeys(kinds, 2))
    game = endgame(rng, kinds, most_held, cards=deck, max_turns=max_turns)
    for player in game.players:
        player.counters = tuple(rng.choice([0, 0, 0, 1, 2]) for _ in range(3))
    return game


def test_classic_endgames_are_solved_as_by_brute_force():
    for seed in range(20):
        rng = Random(seed)
        check_against_brute_force(endgame(rng, CARDS, 4, max_turns=rng.choice([1, 2, 5])))


def test_an_endgame_of_guessing_is_solved_as_by_brute_force():
    mixed = 0
    for seed in range(10):
        rng = Random(seed)
        by_type = [[each.id for each in CARDS if each.type == wanted] for wanted in TYPES]
        hands = [" ".join(map(rng.choice, by_type)) for _ in range(2)]
        matrix = check_against_brute_force(position(hands, NO_DECKS, lives=3, max_turns=6))
        mixed += matrix.min(axis=1).max() < matrix.max(axis=0).min()
    assert mixed >= 5


def test_endgames_of_cards_in_words_are_solved_as_by_brute_force():
    for seed in range(50):
        check_against_brute_force(endgame_in_words(seed, 3, max_turns=1 + seed % 4))


def test_an_exchange_leads_to_the_same_positions_as_on_the_engine_for_every_wording():
    met = set()
    for seed in range(100):
        game, rng = endgame_in_words(seed, 4, max_turns=9), Random(seed)
        rules = Endgame(game.rules.kinds, game.rules.tie_effects, True, True)
        while not game.result:
            played = [rng.choice(plays(game, seat)) for seat in (0, 1)]
            places = [each and rules.kinds.index(each) for each in played]
            following = list(branches(game, *played))
            gaps = {}
            for share, after in rules.following(rules.position(game.view(0)), *places):
                gaps[after] = gaps.get(after, 0) + share
            for share, after in following:
                gaps[rules.position(after.view(0))] -= share
            assert max(map(abs, gaps.values())) < 1e-9
            for clause in (clause for each in played if each for clause in each.clauses):
                met |= {repr(clause.action), repr(clause.trigger), repr(clause.condition)}
            _, game = rng.choice(following)
    wordings = set(map(repr, [*ACTIONS, *TRIGGERS, *CONDITIONS]))
    assert wordings - met == {repr(Action.NOTHING)}  # A card keeps no clause for "no effect".


@pytest.mark.parametrize("max_turns", [1, 2, 3, 4, 7, 12])
def test_pickpockets_that_can_loop_are_solved_up_to_the_turn_limit(max_turns):
    game = position(("pickpocket jab trip", "pickpocket jab trip"), NO_DECKS, max_turns=max_turns)
    game.players[0].life = 9
    check_against_brute_force(game)


@pytest.mark.parametrize(("max_turns", "chance"), [(3, 0), (4, 0.5), (5, 1), (1000, 1)])
def test_a_loop_is_followed_to_the_last_turn_however_far_off(max_turns, chance):
    """Both cards tie and return, and mine gains a life each turn."""
    mine = card("Rest", "throw", "if it ties, returns; if it ties, gain 1 life")
    theirs = card("Wait", "throw", "if it ties, returns")
    deck = CardSet({mine: 2, theirs: 2})
    game = position(("rest", "wait"), NO_DECKS, cards=deck, max_turns=max_turns)
    game.players[0].life = 6
    found = appraise(game.view(0))
    assert (found.exact, found.chance) == (True, chance)


def test_small_matrix_games_are_solved_as_by_scipy_even_with_many_equal_entries():
    rng = np.random.default_rng(1)
    for _ in range(150):
        matrix = rng.choice([0, 0, 1 / 3, 0.5, 1, 1], rng.integers(1, 9, 2))
        value = value_by_scipy(matrix)
        assert matrix_games.solve(matrix.tolist()).value == pytest.approx(value, abs=1e-9)
        columns = matrix_games.punishing_mix(matrix.tolist())
        assert min(columns) >= 0
        assert sum(columns) == pytest.approx(1)
        assert max(matrix @ columns) == pytest.approx(value, abs=1e-9)


def test_a_card_that_only_might_win_is_worth_less_than_a_forced_win():
    game = position(("guard jab all-in", "haymaker all-in all-in disarm"), NO_DECKS)
    for lives in range(1, 12):
        game.players[1].life = lives
        found = appraise(game.view(0))
        assert {c for c, chance in found.after.items() if chance == 1} == set(found.forced_wins)
        assert bool(found.forced_wins) == (found.chance == 1)


def test_a_win_at_once_is_advised_before_a_win_later():
    game = position(("jab guard haymaker", "trip"), NO_DECKS)
    game.players[1].life = 3
    found = appraise(game.view(0))
    (haymaker,) = cards("haymaker")
    assert (found.mix[haymaker], found.forced_wins[0], len(found.forced_wins)) == (1, haymaker, 3)


def test_nothing_is_called_exact_while_a_card_is_hidden_or_past_the_limit_of_work(monkeypatch):
    hands = ("jab flurry guard trip armlock", "haymaker disarm second-wind suplex trip")
    assert not appraise(position(hands, ("", "jab")).view(0)).exact
    assert not appraise(position(hands, ("jab", "")).view(0)).exact
    assert appraise(position(hands, NO_DECKS).view(0)).exact
    monkeypatch.setattr(solving, "MOST_VISITS", 50)
    for view in position(hands, NO_DECKS, max_turns=199).views():
        found = appraise(view)
        assert not found.exact
        assert 0 < found.chance < 1


def test_no_card_costs_anything_where_every_card_draws():
    record = json.loads((ROOT / "tests/cases/forced-draw.json").read_text())
    turn = reviews_of(record)[0]["turns"][36]
    assert (turn["played"], turn["cost"], turn["chance"]) == ("guard", 0, 0.5)
