import gc
import random
from collections import Counter

import pytest
from helpers import (
    FirstCard,
    any_rules,
    cards,
    house_rules,
    ids,
    position,
    random_play,
    seeds,
    step,
)
from hypothesis import given

from littlegames.mindreader import Game, IllegalMoveError, Player, Rules
from littlegames.records import record_of, replay


def test_the_first_turn_draws_too():
    view = Game().view(0)
    assert (view.turn, len(view.hand), len(view.deck), view.me.life) == (1, 4, 32, 10)


@pytest.mark.parametrize(
    ("move", "cause"),
    [("jab", "banned"), ("suplex", "not in the hand"), (None, "must play")],
)
def test_an_illegal_move_is_refused_and_changes_nothing(move, cause):
    game = position(["all-in guard", "jab guard"], banned=(None, "attack"))
    before = record_of(game), game.views()
    with pytest.raises(IllegalMoveError, match=cause):
        step(game, "all-in", move)
    assert (record_of(game), game.views()) == before


def test_a_ban_lasts_exactly_one_turn():
    game = position(["suplex trip", "guard guard"])
    step(game, "suplex", "guard")
    assert ids(game.view(1).legal) == "trip"
    step(game, "trip", "trip")
    assert ids(game.view(1).legal) == "guard trip"


def test_blocks_cannot_be_played_for_ever_against_no_cards():
    game = position(["guard second-wind", ""], decks=("", ""))
    step(game, "guard", None)
    step(game, "second-wind", None)
    assert (game.result, game.view(0).turn, game.view(0).result) == ((None, "no-plays"), 2, "drawn")


def test_a_probe_sees_the_hand_as_the_exchange_leaves_it():
    game = position(["mind-probe", "suplex jab"], decks=("", "guard trip"), tie_effects=True)
    step(game, "mind-probe", "suplex")
    them = game.view(0).opponent
    assert (ids(them.known), ids(them.unseen)) == ("jab guard", "trip")


def test_a_stolen_card_is_known_and_then_its_new_owners():
    game = position(["pickpocket", "haymaker"])
    step(game, "pickpocket", "haymaker")
    assert ids(game.view(1).opponent.known) == "haymaker pickpocket"
    step(game, "haymaker", "trip")
    them = game.view(1).opponent
    assert (ids(them.known), ids(them.discards)) == ("pickpocket", "haymaker")


@pytest.mark.parametrize(
    ("rules", "second", "result"),
    [
        ({"lives": 2}, "trip", (0, "knockout")),
        ({"lives": 1, "tie_effects": True}, "jab", (0, "knockout")),
        ({"lives": 1, "tie_effects": True}, "haymaker", (None, "knockout")),
        ({"max_turns": 1}, "trip", (0, "turn-limit")),
        ({"max_turns": 1}, "jab", (None, "turn-limit")),
    ],
)
def test_endings(rules, second, result):
    game = position(["haymaker", second], **rules)
    step(game, "haymaker", second)
    assert game.result == result
    with pytest.raises(IllegalMoveError, match="over"):
        game.resign(0)


@given(any_rules, seeds)
def test_no_card_is_made_or_lost_and_every_game_ends(rules, seed):
    for game in random_play(rules, seed):
        piles = [pile for p in game.players for pile in (p.deck, p.hand, p.discards)]
        assert Counter(card for pile in piles for card in pile) == Counter(
            rules.deck() + rules.swapped().deck()
        )
        assert len(game.turns) <= rules.max_turns
        for seat in (0, 1):
            view = game.view(seat)
            assert not Counter(view.me.known) - Counter(view.hand)
            assert sorted(view.me.known + view.me.unseen) == sorted(view.hand + view.deck)


@given(any_rules, seeds)
def test_changing_only_hidden_cards_leaves_the_view_alone(rules, seed):
    for game in random_play(rules, seed):
        twin, seen = game.copy(FirstCard()), game.view(0).opponent
        them, unseen = twin.players[1], list(seen.unseen)
        random.Random(seed).shuffle(unseen)
        them.deck[:] = sorted(unseen[: seen.deck_size])
        them.hand[:] = sorted([*seen.known, *unseen[seen.deck_size :]])
        assert twin.view(0) == game.view(0)


def test_unseen_cards_are_sorted_even_if_a_program_stacks_the_deck():
    game = position(["jab", "suplex"])
    game.players[1].deck[:] = cards("trip guard jab")
    assert ids(game.view(0).opponent.unseen) == "jab guard trip suplex"


def test_a_view_is_never_stale():
    game = Game()
    before = game.view(0)
    game.players[0].life = 3
    game.players[1].banned = "throw"
    assert (before.me.life, game.view(0).me.life, game.view(1).me.banned) == (10, 3, "throw")
    assert game.views() == (game.view(0), game.view(1))


def test_a_view_leads_to_nothing_that_can_change():
    *_, game = random_play(Rules(), 1)
    reachable = [game.view(0)]
    for value in reachable:
        assert not isinstance(value, Game | Player | list | dict | random.Random)
        reachable += [part for part in gc.get_referents(value) if not isinstance(part, type)]


@given(house_rules, seeds)
def test_a_record_replays_to_the_same_end(rules, seed):
    *_, game = random_play(rules, seed)
    again = replay(record_of(game))
    assert (again.view(0), again.view(1)) == (game.view(0), game.view(1))


def test_global_randomness_plays_no_part():
    *_, calm = random_play(Rules(), 5)
    for disturbed in random_play(Rules(), 5):
        random.seed(len(disturbed.turns))
    assert record_of(disturbed) == record_of(calm)


def test_a_copy_goes_its_own_way():
    game = position(["all-in jab", "disarm"])
    twin = game.copy(FirstCard())
    step(twin, "all-in", "disarm")
    assert (game.players[0].hand, game.turns, game.view(0).history) == (cards("jab all-in"), (), ())


@given(any_rules, seeds)
def test_a_game_from_a_view_shows_that_view_and_plays_on(rules, seed):
    rng = random.Random(seed)
    views = [view for game in random_play(rules, seed) for view in game.views() if not view.result]
    for view in rng.sample(views, min(4, len(views))):
        game = Game.from_view(view, rng)
        assert game.view(0) == view
        assert game.view(1).me == view.opponent
        assert game.view(1).legal or view.legal
        while not game.result:
            game.step(*(rng.choice(p.legal) if p.legal else None for p in game.players))
        assert game.view(0).history[: view.turn - 1] == view.history
        assert len(game.turns) <= rules.max_turns


def test_a_game_from_a_view_deals_the_unseen_cards_evenly_whatever_was_held():
    def dealt(hand, deck):
        view = position(["jab", hand], ["jab", deck]).view(0)
        games = (Game.from_view(view, random.Random(seed)) for seed in range(600))
        return Counter(ids(game.players[1].hand) for game in games)

    hands = dealt("jab", "guard trip")
    assert hands == dealt("trip", "jab guard")
    assert hands.keys() == {"jab", "guard", "trip"}
    assert min(hands.values()) > 160


def test_a_game_from_a_view_never_leaves_both_players_without_a_card():
    view = position(["jab", "trip"], ["", "guard guard"], banned=("attack", "block")).view(0)
    games = (Game.from_view(view, random.Random(seed)) for seed in range(20))
    assert {ids(game.players[1].hand) for game in games} == {"trip"}


def test_no_game_goes_on_from_the_view_of_a_finished_one():
    *_, game = random_play(Rules(), 1)
    with pytest.raises(ValueError, match="the game is over"):
        Game.from_view(game.view(0), random.Random(1))
