"""A network and its critic, the optimiser that moves them, and their checkpoints."""

from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import jax
import numpy as np
import optax
from numpy.typing import ArrayLike

from littlegames.bots.arrays import Floats
from littlegames.bots.networks.layers import Layers
from littlegames.support.files import write_file

CRITIC_MOMENTUM = 0.9


class Rates(NamedTuple):
    rate: float = 7e-3
    critic_rate: float = 7e-3
    momentum: float = 0.9
    decay: float = 0.01
    averaging: tuple[float, float] = (0.01, 0.01)  # the newest weights' share, first and last
    wait: float = 0.0  # the share of the run in which only the critic learns


def new_layers(
    rng: np.random.Generator, inputs: int, outputs: int, hidden: Sequence[int] = (128, 128)
) -> Layers:
    shapes = pairwise((inputs, *hidden, outputs))
    scales = (inputs**-0.5, *((2 / width) ** 0.5 for width in hidden[:-1]), 0.003)
    return [
        (rng.normal(0, scale, shape).astype(np.float32), np.zeros(shape[1], np.float32))
        for shape, scale in zip(shapes, scales, strict=True)
    ]


def _packed(arrays: Sequence[ArrayLike]) -> bytes:
    packed = BytesIO()
    np.savez_compressed(packed, *arrays)
    return packed.getvalue()


def save_layers(path: Path, layers: Layers) -> None:
    write_file(path, _packed([array.astype(np.float16) for layer in layers for array in layer]))


class Correction(NamedTuple):
    """Rows of a network's inputs, and the gradient of the objective for each output."""

    inputs: Floats
    output_gradient: Floats


def _loss(layers: Any, correction: Correction) -> jax.Array:
    """A stand-in loss, whose gradient for the outputs is minus the correction's.

    JAX then backpropagates that gradient to the weights.
    """
    values = jax.numpy.asarray(correction.inputs)
    for weights, biases in layers[:-1]:
        values = jax.nn.relu(values @ weights + biases)
    outputs: jax.Array = values @ layers[-1][0] + layers[-1][1]
    return -(outputs * correction.output_gradient).sum(-1).mean()


def _optimiser(layers: Layers, rate: float, momentum: float, decay: float) -> Any:
    muon = optax.contrib.muon(rate, beta=momentum, consistent_rms=0.2, weight_decay=decay)
    adam = optax.adam(rate / 3, b1=momentum, b2=0.99)
    labels = [("muon", "adam")] * (len(layers) - 1) + [("adam", "adam")]
    return optax.multi_transform({"muon": muon, "adam": adam}, labels)


class Learner:
    def __init__(self, network: Layers, critic: Layers, rates: Rates) -> None:
        """`critic` is empty if the network needs none."""
        first_share, last_share = rates.averaging
        weights: tuple[Layers, ...] = (network,)
        optimisers = [_optimiser(network, rates.rate, rates.momentum, rates.decay)]
        if critic:
            weights += (critic,)
            optimisers.append(_optimiser(critic, rates.critic_rate, CRITIC_MOMENTUM, rates.decay))

        def moved(optimiser: Any, layers: Any, moments: Any, correction: Any, scale: Any) -> Any:
            gradients = jax.grad(_loss)(layers, correction)
            updates, moments = optimiser.update(gradients, moments, layers)
            return optax.apply_updates(layers, optax.tree.scale(scale, updates)), moments

        def step(state: Any, corrections: Sequence[Correction], done: float) -> Any:
            weights, average, moments = state
            annealing = 1.02 - done
            # The network's rate starts at zero and rises after `wait`, so that the critic learns
            # first.
            scales = (annealing * jax.numpy.clip(200 * (done - rates.wait), 0, 1), annealing)
            both = map(moved, optimisers, weights, moments, corrections, scales)
            weights, moments = zip(*both, strict=True)
            share = first_share + (last_share - first_share) * done
            return weights, optax.incremental_update(weights[0], average, share), moments

        self._step = jax.jit(step)
        moments = tuple(each.init(layers) for each, layers in zip(optimisers, weights, strict=True))
        self._state = (weights, network, moments)
        self.games = 0

    @property
    def network(self) -> Layers:
        return _as_numpy(self._state[0][0])

    @property
    def critic(self) -> Layers:
        return _as_numpy(self._state[0][-1])

    @property
    def average(self) -> Layers:
        return _as_numpy(self._state[1])

    def learn(self, corrections: Sequence[Correction], done: float) -> None:
        """Take one step, with a correction for the network and then one for any critic.

        `done` is the share of training that is over.
        """
        self._state = self._step(self._state, corrections, done)

    def save(self, path: Path) -> None:
        write_file(path, _packed([self.games, *jax.tree.leaves(self._state)]), saving_again=True)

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
