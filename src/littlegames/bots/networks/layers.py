"""The shipped networks, run with NumPy alone."""

from functools import cache
from math import exp
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from littlegames.bots.facts import KINDS, Row, playable

from .features import FEATURES, encode

Floats = NDArray[np.float32]
Layers = list[tuple[Floats, Floats]]  # weights and biases, with ReLU between layers

SHIPPED = Path(__file__).parents[1] / "weights"


def load(path: Path) -> Layers:
    with np.load(path) as file:
        arrays = [file[f"arr_{index}"].astype(np.float32) for index in range(len(file.files))]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


@cache
def shipped(name: str) -> Layers:
    return load(SHIPPED / f"{name}.npz")


def features_of(facts: Row) -> list[float]:
    encode(facts, features := [0.0] * FEATURES)
    return features


def forward(layers: Layers, inputs: ArrayLike) -> Floats:
    values = np.asarray(inputs, np.float32)
    for weights, biases in layers[:-1]:
        values = np.maximum(values @ weights + biases, 0)
    return values @ layers[-1][0] + layers[-1][1]


def mix_of(facts: Row, logits: Floats) -> list[float]:
    """The chance of playing each card; all zero when none is legal."""
    legal = {card: logit for card, logit in enumerate(logits.tolist()) if playable(facts, card)}
    best = max(legal.values(), default=0)
    weights = [exp(legal[card] - best) if card in legal else 0.0 for card in range(KINDS)]
    total = sum(weights) or 1
    return [weight / total for weight in weights]
