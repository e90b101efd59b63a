"""The NumPy arrays that the networks and the simulator work on.

They are kept apart from `facts`, so that `easy` and `normal` start without waiting for NumPy.
"""

from collections.abc import Callable
from functools import singledispatch

import numpy as np
from numpy.typing import NDArray

from .facts import Facts

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]
FactRows = Facts | Ints  # one view, or an array with a row for each game


@singledispatch
def filled(facts: FactRows, fill: Callable[..., None], width: int, *more: Floats) -> Floats:
    """Make a row of `width` zeros, let `fill(facts, *more, row)` write in it, and return it.

    `lab.kernels.rows` adds the case of an array of rows, so that a level is written only once.
    """
    out = [0.0] * width
    fill(facts, *(each.tolist() for each in more), out)
    return np.array(out)
