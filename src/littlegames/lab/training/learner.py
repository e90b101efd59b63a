"""A network and its critic, the optimiser that moves them, and their checkpoints."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import jax
import numpy as np
import optax

from littlegames.bots.networks.layers import Layers

from ..kernels.jit import Array

WIDTH = 128
RATE = 7e-3
AVERAGING = 0.01  # of the newest weights in the moving average


def new_layers(rng: np.random.Generator, inputs: int, outputs: int) -> Layers:
    shapes = pairwise((inputs, WIDTH, WIDTH, outputs))
    scales = (inputs**-0.5, (2 / WIDTH) ** 0.5, 0.003)
    return [
        (rng.normal(0, scale, shape).astype(np.float32), np.zeros(shape[1], np.float32))
        for shape, scale in zip(shapes, scales, strict=True)
    ]


def save(path: Path, arrays: Sequence[Array]) -> None:
    draft = path.with_suffix(".tmp")
    with draft.open("wb") as file:
        np.savez(file, *arrays)
    draft.replace(path)


def save_layers(path: Path, layers: Layers) -> None:
    save(path, [array.astype(np.float16) for layer in layers for array in layer])


class Correction(NamedTuple):
    """Rows of a network's inputs, and which way each of its outputs should move for them."""

    inputs: Array
    ascent: Array


def _loss(layers: Any, correction: Correction) -> Array:
    values = correction.inputs
    for weights, biases in layers[:-1]:
        values = jax.nn.relu(values @ weights + biases)
    return -((values @ layers[-1][0] + layers[-1][1]) * correction.ascent).sum(-1).mean()


class Learner:
    def __init__(self, network: Layers, critic: Layers, rate: float = 1.0) -> None:
        weights = (network, critic)
        muon = optax.contrib.muon(RATE, beta=0.9, consistent_rms=0.2, weight_decay=0.01)
        labels = ([("muon", "adam"), ("muon", "adam"), ("adam", "adam")],) * 2
        optimiser = optax.multi_transform(
            {"muon": muon, "adam": optax.adam(RATE / 3, b2=0.99)}, labels
        )

        def step(state: Any, corrections: tuple[Correction, Correction], done: Array) -> Any:
            weights, average, moments = state
            gradients = tuple(map(jax.grad(_loss), weights, corrections))
            updates, moments = optimiser.update(gradients, moments, weights)
            fading = 1.02 - done
            # The network waits a moment for the critic to have something to say.
            rates = (rate * fading * jax.numpy.minimum(1, 200 * done), fading)
            updates = tuple(optax.tree.scale(*pair) for pair in zip(rates, updates, strict=True))
            weights = optax.apply_updates(weights, updates)
            return weights, optax.incremental_update(weights[0], average, AVERAGING), moments

        self._step = jax.jit(step)
        self._state = (weights, network, optimiser.init(weights))
        self.games = 0

    @property
    def network(self) -> Layers:
        return _as_numpy(self._state[0][0])

    @property
    def critic(self) -> Layers:
        return _as_numpy(self._state[0][1])

    @property
    def average(self) -> Layers:
        return _as_numpy(self._state[1])

    def learn(self, network: Correction, critic: Correction, done: float) -> None:
        """`done` is the share of training that is over."""
        self._state = self._step(self._state, (network, critic), done)

    def save(self, path: Path) -> None:
        save(path, [self.games, *jax.tree.leaves(self._state)])

    def restore(self, path: Path) -> None:
        with np.load(path) as file:
            games, *leaves = (file[name] for name in file.files)
        if [leaf.shape for leaf in leaves] != [leaf.shape for leaf in jax.tree.leaves(self._state)]:
            raise ValueError("it is not a checkpoint of this network")
        self.games, self._state = (
            int(games),
            jax.tree.unflatten(jax.tree.structure(self._state), leaves),
        )


def _as_numpy(layers: Any) -> Layers:
    return [(np.array(weights), np.array(biases)) for weights, biases in layers]
