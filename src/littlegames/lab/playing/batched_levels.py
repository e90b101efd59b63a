"""Seats the levels of `bots` in many lanes at once. How each plays is written there."""

from littlegames.bots.arrays import Flags, Floats, Ints, filled
from littlegames.bots.facts import SLOTS
from littlegames.bots.levels import BUILT_IN, easy, hard, normal, psychic
from littlegames.bots.mixes import mix_of
from littlegames.bots.networks.forms import logits_of
from littlegames.bots.networks.layers import Layers

from ..kernels.readers import Readers


class Batched:
    """One seat's player in every lane. Rows of `facts` go with `lanes`."""

    def __init__(self, lanes: int) -> None:
        pass

    def mix(self, lanes: Ints, facts: Ints) -> Floats:
        """A weight for each card, all zero where none is legal."""
        raise NotImplementedError

    def see(self, lanes: Ints, facts: Ints, mine: Ints, theirs: Ints, ended: Flags) -> None:
        """Learn from the exchange that followed `facts`."""

    def forget(self, lanes: Ints) -> None:
        """Meet new opponents in these lanes."""


class Easy(Batched):
    def mix(self, lanes: Ints, facts: Ints) -> Floats:
        return filled(facts, easy.easy_mix, SLOTS)


class Normal(Batched):
    def mix(self, lanes: Ints, facts: Ints) -> Floats:
        return filled(facts, normal.normal_mix, SLOTS)


class Hard(Batched):
    def mix(self, lanes: Ints, facts: Ints) -> Floats:
        return hard.hard_mix(facts)


class Psychic(Batched):
    def __init__(self, lanes: int) -> None:
        self.readers = Readers(lanes)

    def mix(self, lanes: Ints, facts: Ints) -> Floats:
        return psychic.psychic_mix(facts, self.readers.inputs(lanes, facts))

    def see(self, lanes: Ints, facts: Ints, mine: Ints, theirs: Ints, ended: Flags) -> None:
        self.readers.see(lanes, facts, mine, theirs, ended)

    def forget(self, lanes: Ints) -> None:
        self.readers.memories[lanes] = 0


class Trained(Batched):
    """Any one network, such as a newly trained one."""

    def __init__(self, lanes: int, layers: Layers) -> None:
        self._layers = layers

    def mix(self, lanes: Ints, facts: Ints) -> Floats:
        return mix_of(facts, logits_of(self._layers, facts))


_BY_TITLE = {each.__name__: each for each in (Easy, Normal, Hard, Psychic)}
BATCHED: dict[str, type[Batched]] = {name: _BY_TITLE[each.title] for name, each in BUILT_IN.items()}
