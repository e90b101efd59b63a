import re
from pathlib import Path
from random import Random

import pytest

from littlegames.bots.facts import facts_of
from littlegames.bots.levels.hard import hard_mix
from littlegames.bots.levels.psychic import Psychic
from littlegames.bots.reading import habits, situations, tallies
from littlegames.mindreader import Game, RandomChance


def sitting(habit, games, seed=1):
    """Play psychic against a habit. Return it, and the habit's view at the end of each game."""
    rng, endings = Random(seed), []
    psychic, game = Psychic(Random(seed)), Game(chance=RandomChance(rng))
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


def test_it_reports_a_habit_with_the_real_counts():
    psychic, endings = sitting(copying, 6)
    pairs = [pair for view in endings for pair in zip(view.history, view.history[1:], strict=False)]
    seen = [
        now.mine.type == last.theirs.type
        for last, now in pairs
        if last.theirs and now.mine and now.theirs
    ]
    assert psychic.report()[1:] == [
        f"You matched the type of my last card {sum(seen)} times out of {len(seen)}."
    ]


def test_it_says_so_when_it_found_nothing():
    psychic, _ = sitting(lambda view: None, 6)
    assert re.fullmatch(r"I found no habit in your \d+ plays.*", *psychic.report())


@pytest.mark.parametrize("pattern", range(len(situations.PATTERNS)))
def test_every_habit_can_be_put_in_words(pattern):
    first, second, _ = situations.PATTERNS[pattern]
    last_cell = len(habits.WHEN[first]) - 1 + 3 * (len(habits.WHEN[second]) - 1)
    memory, at = [0] * tallies.MEMORY, tallies.CELL * (situations.CELLS * pattern + last_cell)
    memory[tallies.OBSERVED], memory[at + tallies.EVIDENCE + 2] = 11, 99
    memory[at + tallies.COUNT : at + tallies.COUNT + 3] = 1, 1, 9
    assert re.fullmatch(r"[A-Z].*ou .* 9 times out of 11\.", habits.tell_habits(memory)[1])


def test_it_is_the_default_and_remembers_a_resumed_game(cli):
    cli("mindreader", "--seed", 1, "--record", "game.json", typed="1\n1\n1\n")
    assert '"psychic"' in Path("game.json").read_text()
    assert (
        "no habit in your 3 plays"
        in cli("mindreader", "--resume", "game.json", typed="resign\n").out
    )
