"""Cards that chance moves: nothing hidden shows, neither seat gains, and the odds are right."""

from collections import Counter, deque
from random import Random

import pytest
from helpers import card, ids, position, random_play, random_set

from littlegames.mindreader import CARDS, Game, Player, RandomChance, Rules
from littlegames.mindreader.branches import branches
from littlegames.mindreader.events import PICKED_BY_CHANCE
from littlegames.mindreader.wording import tell_effects

NAMES = ("Ann", "Bob")


class LuckOfEachSeat:
    """Each seat has its own stream, so that the streams can change seats with the players."""

    def __init__(self, seeds):
        self.streams = [Random(seed) for seed in seeds]

    def pick(self, seat, pile):
        assert list(pile) == sorted(pile)
        return self.streams[seat].choice(pile)

    draw = disarm = pick


class Repeating:
    """Shows the same cards as an earlier exchange did, but draws afresh for the second seat."""

    def __init__(self, turn, my_draws, rng):
        self.my_draws, self.rng = deque(my_draws), rng
        self.shown = [deque(), deque()]
        for kind in PICKED_BY_CHANCE:
            for event in turn.events:
                self.shown[event.seat] += event.cards if event.kind == kind else ()

    def draw(self, seat, deck):
        return self.rng.choice(deck) if seat else self.my_draws.popleft()

    def pick(self, seat, pile):
        if self.shown[seat][0] not in pile:
            raise LookupError("this exchange cannot show the same card")
        return self.shown[seat].popleft()

    disarm = pick


def worded_rules(seed):
    rng = Random(seed)
    cards = random_set(rng, 24, in_words=True)
    return Rules(cards=cards, lives=30, max_turns=20, tie_effects=seed % 2 == 0)


def choices(game, rng):
    return [rng.choice(each.legal) if each.legal else None for each in game.players]


def with_other_hidden_cards(game, played, chance, rng):
    """A copy in which the second seat holds other cards, and may still make the same play."""
    twin, seen = game.copy(chance), game.view(0).opponent
    unseen = rng.sample(seen.unseen, len(seen.unseen))
    if played not in seen.known:
        unseen.sort(key=lambda each: each == played)
    them = twin.players[1]
    them.deck[:] = sorted(unseen[: seen.deck_size])
    them.hand[:] = sorted([*seen.known, *unseen[seen.deck_size :]])
    return twin


def test_an_exchange_tells_nothing_of_the_cards_that_it_does_not_show():
    compared = Counter()
    for seed in range(40):
        rng = Random(seed)
        for game in random_play(worded_rules(seed), seed):
            if game.result or None in (played := choices(game, rng)):
                continue
            real = game.copy(RandomChance(rng))
            turn = real.step(*played)
            shows_hand = {("probed", 1), ("discarded-hand", 1)} & {e[:2] for e in turn.events}
            my_draws = real.players[0].drawn[len(game.players[0].drawn) :]
            # With no legal card of my own, the game's going on would show that they have one.
            if shows_hand or not real.players[0].legal:
                continue
            twin = with_other_hidden_cards(game, played[1], Repeating(turn, my_draws, rng), rng)
            try:
                other_turn = twin.step(*played)
            except LookupError:
                continue
            assert (other_turn, twin.view(0)) == (turn, real.view(0))
            assert tell_effects(other_turn, NAMES) == tell_effects(turn, NAMES)
            if twin.players[1].hand != real.players[1].hand:
                compared.update(e.kind for e in turn.events if e.seat == 1 and e.cards)
    assert compared.keys() >= set(PICKED_BY_CHANCE)


@pytest.mark.parametrize("seed", range(25))
def test_players_who_change_seats_have_the_same_game_and_no_card_is_lost(seed):
    rules, rng = worded_rules(seed), Random(seed)
    game, mirror = (
        Game(rules, (Player("Ann"), Player("Bob")), LuckOfEachSeat(seeds))
        for seeds in ((seed, 99), (99, seed))
    )
    while not game.result:
        played = choices(game, rng)
        game.step(*played)
        mirror.step(*played[::-1])
        assert game.views() == mirror.views()[::-1]
        everything = [c for each in game.players for c in each.deck + each.hand + each.discards]
        assert Counter(everything) == Counter(rules.deck() * 2)
        assert all(Counter(view.me.known) <= Counter(view.hand) for view in game.views())


def test_branches_give_each_result_its_probability():
    thief = card("Thief", "attack", "take 2 random cards from opponent's hand")
    game = position(["thief", "jab jab guard trip"], ["", ""], cards=[*CARDS, thief])
    before, odds = game.views(), Counter()
    for probability, after in branches(game, thief, game.players[1].hand[-1]):
        odds[ids(after.players[0].hand)] += probability
    assert odds == pytest.approx({"jab jab": 1 / 3, "jab guard": 2 / 3})
    assert game.views() == before


@pytest.mark.parametrize(
    "text",
    [
        "discard a random card; take 2 random cards from your discards",
        "draw a card; opponent discards a card from their deck",
        "opponent discards a random card; take a random card from opponent's hand",
    ],
)
def test_branches_hold_all_that_can_happen_and_their_probabilities_add_up(text):
    odd = card("Odd", "attack", text)
    hands, decks = ["odd jab guard", "odd trip trip jab"], ["jab trip trip", "guard jab"]
    game = position(hands, decks, cards=[*CARDS, odd], tie_effects=True)
    found = list(branches(game, odd, odd))
    assert sum(probability for probability, _ in found) == pytest.approx(1)
    for seed in range(10):
        trial = game.copy(RandomChance(Random(seed)))
        trial.step(odd, odd)
        assert trial.views() in [each.views() for _, each in found]
