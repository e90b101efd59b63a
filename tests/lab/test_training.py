import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from littlegames.bots.networks.layers import load, shipped
from littlegames.cli import main


def test_training_writes_weights_like_the_shipped_ones_and_goes_on_from_a_checkpoint(
    tmp_path, capfd
):
    # JAX's threads do not mix with the forks that the terminal tests make.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:

        def train(folder, words):
            return apart.submit(
                main, ["train", "--out", str(tmp_path / folder), *words.split()]
            ).result()

        def hard_after(folder, games):
            assert train(folder, f"--only hard --games {games}") == 0
            return load(tmp_path / folder / "hard.npz")[0][0].tolist()

        assert train("run", "--games 300") == 0
        for name in ("hard", "coach", "psychic"):
            layers = load(tmp_path / f"run/{name}.npz")
            assert [weights.shape for weights, _ in layers] == [
                weights.shape for weights, _ in shipped(name)
            ]
            assert all(np.isfinite(weights).all() for weights, _ in layers)
        assert hard_after("again", 300) == hard_after("run", 1) != hard_after("run", 900)

        (damaged := tmp_path / "run/hard.checkpoint").write_text("cut short")
        for folder, words, cause in [
            ("run", "--seed 2", "a run with --seed 1"),
            ("run", "", "damaged"),
            ("new", "--only psychic", "builds on hard"),
        ]:
            assert train(folder, words) == 2
            assert cause in capfd.readouterr().err
        assert damaged.read_text() == "cut short"
