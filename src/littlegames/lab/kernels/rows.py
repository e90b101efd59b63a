"""Compiles the functions of `bots` that take a row of facts, to run on arrays of rows."""

from collections.abc import Callable
from functools import cache
from inspect import getmembers, isfunction

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots import mixes, outcomes
from littlegames.bots.arrays import Floats, Ints, filled
from littlegames.bots.levels import easy, normal
from littlegames.bots.networks import classic, general, standing, threats, traits
from littlegames.bots.reading import inputs, situations, tallies
from littlegames.mindreader.cards import resolve

from .jit import inline, kernel

_MODULES = (
    *(resolve, f, outcomes, mixes, easy, normal),
    *(classic, general, standing, threats, traits, inputs, situations, tallies),
)
for _function in {each for module in _MODULES for _, each in getmembers(module, isfunction)}:
    inline(_function)  # Only what a kernel calls is ever compiled.


@filled.register(np.ndarray)
def _filled_rows(facts: Ints, fill: Callable[..., None], width: int, *more: Floats) -> Floats:
    out = np.zeros((len(facts), width), np.float32)
    more = tuple(np.ascontiguousarray(each, np.float32) for each in more)
    _loop_over(fill, bool(more))(facts, *more, out)
    return out


@cache
def _loop_over(fill: Callable[..., None], takes_more: bool) -> Callable[..., None]:
    def plain(facts: Ints, out: Floats) -> None:
        for row in range(len(facts)):
            fill(facts[row], out[row])

    def with_more(facts: Ints, more: Floats, out: Floats) -> None:
        for row in range(len(facts)):
            fill(facts[row], more[row], out[row])

    loop: Callable[..., None] = with_more if takes_more else plain
    loop.__qualname__ = f"{fill.__module__}.{fill.__name__}"  # Numba names its cache file by it.
    return kernel(loop)
