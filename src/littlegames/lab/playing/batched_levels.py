"""The built-in levels, answering for many lanes at once with the very code of `bots`."""

import numpy as np

from littlegames.bots import facts
from littlegames.bots.levels import BUILT_IN, easy, normal
from littlegames.bots.networks.layers import Layers, shipped
from littlegames.lab.kernels import networks
from littlegames.lab.kernels.jit import Array, inline, kernel
from littlegames.lab.kernels.readers import Readers

for _function in (easy.easy_mix, normal.worth, normal.lands, normal.normal_mix):
    inline(_function)


class Batched:
    """One seat's player in every lane. Rows of `facts` go with `lanes`."""

    def __init__(self, lanes: int) -> None:
        pass

    def mix(self, lanes: Array, facts: Array) -> Array:
        """A weight for each card, all zero where none is legal."""
        raise NotImplementedError

    def see(self, lanes: Array, facts: Array, mine: Array, theirs: Array, ended: Array) -> None:
        """Learn from the exchange that followed `facts`."""


def new_mixes(rows: Array) -> Array:
    return np.empty((len(rows), facts.KINDS), np.float32)


class Easy(Batched):
    def mix(self, lanes: Array, facts: Array) -> Array:
        _easy(facts, mixes := new_mixes(facts))
        return mixes


class Normal(Batched):
    def mix(self, lanes: Array, facts: Array) -> Array:
        _normal(facts, mixes := new_mixes(facts))
        return mixes


class Hard(Batched):
    def __init__(self, lanes: int, layers: Layers | None = None) -> None:
        self._network = networks.Network(layers or shipped("hard"))

    def mix(self, lanes: Array, facts: Array) -> Array:
        return networks.mixes_of(facts, self._network(networks.encoded(facts)))


class Psychic(Batched):
    def __init__(self, lanes: int) -> None:
        self._hard, self._reader = (networks.Network(shipped(name)) for name in ("hard", "psychic"))
        self.readers = Readers(lanes)

    def mix(self, lanes: Array, facts: Array) -> Array:
        inputs, confidence = self.readers.inputs(lanes, facts)
        return networks.mixes_of(facts, self._hard(inputs) + confidence * self._reader(inputs))

    def see(self, lanes: Array, facts: Array, mine: Array, theirs: Array, ended: Array) -> None:
        self.readers.see(lanes, mine, theirs, ended)


_BY_TITLE = {each.__name__: each for each in (Easy, Normal, Hard, Psychic)}
LEVELS: dict[str, type[Batched]] = {name: _BY_TITLE[each.title] for name, each in BUILT_IN.items()}


@kernel
def _easy(rows: Array, mixes: Array) -> None:
    for row in range(len(rows)):
        easy.easy_mix(rows[row], mixes[row])


@kernel
def _normal(rows: Array, mixes: Array) -> None:
    for row in range(len(rows)):
        normal.normal_mix(rows[row], mixes[row])
