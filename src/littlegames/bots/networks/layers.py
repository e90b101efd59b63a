"""A network's weights, and its forward pass with NumPy alone."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats

Layers = list[tuple[Floats, Floats]]  # weights and biases, with ReLU between layers

SHIPPED = Path(__file__).parents[1] / "weights"


def load(path: Path) -> Layers:
    with np.load(path) as file:
        arrays = [file[f"arr_{index}"].astype(np.float32) for index in range(len(file.files))]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


@cache
def shipped(name: str) -> Layers:
    return load(SHIPPED / f"{name}.npz")


def forward(layers: Layers, inputs: ArrayLike) -> Floats:
    values: Floats = np.asarray(inputs, np.float32)
    for weights, biases in layers[:-1]:
        values = values @ weights
        values += biases
        np.maximum(values, 0, out=values)
    return values @ layers[-1][0] + layers[-1][1]


def forward_with_used_inputs(layers: Layers, inputs: Floats) -> Floats:
    """As `forward`, but quicker for many rows with one set's cards, where most inputs are zero."""
    if inputs.ndim == 1:
        return forward(layers, inputs)
    # Find the inputs that are not zero in some row. A bitwise OR of the rows is far quicker than
    # `any` on floats.
    used = np.flatnonzero(np.bitwise_or.reduce(inputs.view(np.uint32), axis=0))
    (weights, biases), *later = layers
    return forward([(weights[used], biases), *later], inputs.take(used, axis=1))
