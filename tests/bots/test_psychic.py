from collections import Counter
from pathlib import Path
from random import Random

from littlegames.bots.facts import facts_of
from littlegames.bots.levels.hard import hard_mix
from littlegames.bots.levels.psychic import Psychic
from littlegames.mindreader import Game, RandomChance, Rules


def sitting(habit, games, seed=1):
    """Play psychic against a habit. Return it, and the habit's view at the end of each game."""
    rng, endings = Random(seed), []
    psychic, game = Psychic(Random(seed)), Game(Rules(hand=0), chance=RandomChance(rng))
    for _ in range(games):
        while not game.result:
            mine, its = game.view(0), game.view(1)
            liked = [card for card in mine.legal if card.type == habit(mine)]
            game.step(
                rng.choice(liked or mine.legal or [None]),
                psychic.choose(its) if its.legal else None,
            )
        psychic.game_over(game.view(1))
        endings.append(game.view(0))
        game.deal()
    return psychic, endings


def copying(view):
    return view.history and view.history[-1].theirs and view.history[-1].theirs.type


def test_it_starts_out_as_hard():
    for seed in range(10):
        view = Game(chance=RandomChance(Random(seed))).view(0)
        assert Psychic(Random()).mix(view) == hard_mix(facts_of(view))


def test_it_counts_every_card_also_on_turns_when_it_had_none():
    psychic, endings = sitting(copying, 6)
    turns = [turn for view in endings for turn in view.history]
    assert any(turn.mine and not turn.theirs for turn in turns)
    played = Counter(turn.mine.type for turn in turns if turn.mine)
    assert psychic.report() == [
        f"In the games I remember, you played {played.total()} cards: {played['attack']} attacks, "
        f"{played['block']} blocks and {played['throw']} throws."
    ]


def test_it_is_the_default_and_remembers_a_resumed_game(cli):
    cli("mindreader", "--seed", 1, "--record", "game.json", typed="1\n1\n1\n")
    assert '"psychic"' in Path("game.json").read_text()
    assert "you played 3 cards" in cli("mindreader", "--resume", "game.json", typed="resign\n").out
