from pathlib import Path
from random import Random

from littlegames.bots.levels.hard import hard_mix
from littlegames.bots.levels.psychic import Psychic
from littlegames.bots.outlook import Outlook
from littlegames.mindreader import Game, RandomChance


def test_it_starts_out_as_hard():
    for seed in range(10):
        view = Game(chance=RandomChance(Random(seed))).view(0)
        assert list(Psychic(Random()).mix(view)) == list(hard_mix(Outlook(view).facts))


def test_it_is_the_default_and_remembers_a_resumed_game(cli):
    cli("mindreader", "--seed", 1, "--record", "game.json", typed="1\n1\n1\n")
    assert '"psychic"' in Path("game.json").read_text()
    assert "you played 3 cards" in cli("mindreader", "--resume", "game.json", typed="resign\n").out
