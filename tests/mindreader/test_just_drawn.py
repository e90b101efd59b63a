"""The cards that the table marks as new are the ones that were just drawn."""

from collections import Counter
from random import Random

from littlegames.mindreader import Game, Player, RandomChance, Rules
from littlegames.mindreader.draws import just_drawn


def test_they_are_the_draws_since_the_last_choice_even_as_the_deck_runs_out():
    rng, amounts = Random(1), set()
    for cards in ("classic", "wildlife", "trickster") * 5:
        game = Game(Rules(lives=60, cards=cards), (Player("Ann"), Player("Bob")), RandomChance(rng))
        assert just_drawn(game, 0) == []
        while not game.result:
            earlier = [len(player.drawn) for player in game.players]
            game.step(*(rng.choice(player.legal or [None]) for player in game.players))
            for seat, player in enumerate(game.players):
                marked = just_drawn(game, seat)
                drawn = Counter(player.drawn[earlier[seat] :])
                assert Counter(marked) == drawn & Counter(player.hand)
                amounts.add(len(marked))
    assert amounts == {0, 1, 2}
