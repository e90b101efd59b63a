"""A network's weights, and its forward pass with NumPy alone."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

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


def forward(layers: Layers, inputs: ArrayLike) -> Floats:
    values = np.asarray(inputs, np.float32)
    for weights, biases in layers[:-1]:
        values = np.maximum(values @ weights + biases, 0)
    return values @ layers[-1][0] + layers[-1][1]
