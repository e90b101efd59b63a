import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from random import Random

import numpy as np
import pytest

from littlegames.bots import make_bot
from littlegames.bots.coach.judging import appraise
from littlegames.bots.networks import layers
from littlegames.cli import main
from littlegames.lab.kernels.batch import Duels
from littlegames.lab.playing.batched_levels import Easy, Trained
from littlegames.lab.playing.on_kernels import play_matches
from littlegames.lab.statistics.tally import WINNER
from littlegames.mindreader import Game, RandomChance, Rules


def shapes_in(folder):
    return {path.name: [w.shape for w, _ in layers.load(path)] for path in folder.glob("*.npz")}


@pytest.fixture
def train(tmp_path, monkeypatch):
    monkeypatch.setenv("JAX_COMPILATION_CACHE_DIR", str(tmp_path / "jax"))
    # JAX's threads do not mix with the forks that the terminal tests make.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
        yield lambda folder, words: apart.submit(
            main, ["train", "--out", str(tmp_path / folder), *words.split()]
        ).result()
    layers.shipped.cache_clear()


def test_training_makes_every_shipped_network_and_goes_on_from_a_checkpoint(
    train, tmp_path, monkeypatch, capfd
):
    assert train("run", "--games 1") == 0
    assert shapes_in(tmp_path / "run") == shapes_in(layers.SHIPPED)
    monkeypatch.setattr(layers, "SHIPPED", tmp_path / "run")
    layers.shipped.cache_clear()
    for cards in ("classic", "trickster"):
        view = Game(Rules(cards=cards), chance=RandomChance(Random(1))).view(0)
        assert make_bot("psychic", Random(1)).choose(view) in view.legal
        assert 0 < appraise(view).chance < 1

    def after(folder, games):
        assert train(folder, f"--only classic-hard --games {games}") == 0
        return layers.load(tmp_path / folder / "classic-hard.npz")[0][0]

    assert np.array_equal(first := after("run", 1), after("again", 1))
    assert not np.array_equal(first, after("run", 900))

    assert train("new", "--only classic-coach --games 1") == 0
    assert "builds on the shipped classic-hard" in capfd.readouterr().out

    (damaged := tmp_path / "run/classic-hard.checkpoint").write_text("cut short")
    for folder, words, cause in [
        ("run", "--seed 2", "a run with --seed 1"),
        ("run", "--only classic-hard", "damaged"),
    ]:
        assert train(folder, words) == 2
        assert cause in capfd.readouterr().err
    assert damaged.read_text() == "cut short"


def wins_against_random_play(weights, games=2_000):
    duels = Duels([Rules()], games, key=1)
    list(play_matches(duels, [Trained(games, layers.load(weights)), Easy(games)], games, 1))
    return np.mean(duels.outcomes[:, WINNER] == 0)


def test_a_short_training_run_improves_play(train, tmp_path):
    assert train("untrained", "--only classic-hard --games 1") == 0
    assert train("trained", "--only classic-hard --games 50000") == 0
    before, after = (
        wins_against_random_play(tmp_path / folder / "classic-hard.npz")
        for folder in ("untrained", "trained")
    )
    assert after > before + 0.05  # That is three standard errors of the difference.
