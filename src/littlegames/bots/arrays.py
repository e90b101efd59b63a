"""Type names for the rows and arrays that the computer's levels work on."""

from collections.abc import MutableSequence, Sequence

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]

# These three are lists at the console, and rows of an array once the simulator has compiled them.
Facts = Sequence[int]  # one player's view, as `facts` lays it out
Numbers = MutableSequence[float]  # a row to fill, such as a network's inputs
FactsToFill = MutableSequence[int]

FactRows = Facts | Ints  # one view, or an array with a row for each game
