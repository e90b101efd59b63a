"""The built-in levels, answering for many lanes at once with the very code of `bots`."""

from functools import cache

from littlegames.bots import facts as f
from littlegames.bots.levels import BUILT_IN, easy, normal
from littlegames.bots.networks.layers import Layers, shipped

from ..kernels.forms import CLASSIC, GENERAL, Form, by_card, mixes_of, scored
from ..kernels.jit import Array, inline, kernel
from ..kernels.networks import Network
from ..kernels.readers import Readers

for _function in (easy.easy_mix, normal.worth, normal.prospects, normal.normal_mix):
    inline(_function)


@cache
def shipped_network(name: str) -> Network:
    return Network(shipped(name))


def sound_logits(facts: Array, general: Network) -> Array:
    """`hard`'s logits, from the network that suits each row."""
    is_classic, logits = facts[:, f.CLASSIC] > 0, by_card(facts)
    if not is_classic.all():
        logits = GENERAL.logits(facts, general(GENERAL.encoded(facts)))
    if is_classic.any():
        rows = facts if is_classic.all() else facts[is_classic]
        outputs = shipped_network("classic-hard")(CLASSIC.encoded(rows))
        logits[is_classic, : CLASSIC.outputs] = outputs
    return logits


class Batched:
    """One seat's player in every lane. Rows of `facts` go with `lanes`."""

    def __init__(self, lanes: int) -> None:
        pass

    def mix(self, lanes: Array, facts: Array) -> Array:
        """A weight for each card, all zero where none is legal."""
        raise NotImplementedError

    def see(self, lanes: Array, facts: Array, mine: Array, theirs: Array, ended: Array) -> None:
        """Learn from the exchange that followed `facts`."""


class Easy(Batched):
    def mix(self, lanes: Array, facts: Array) -> Array:
        _easy(facts, mixes := by_card(facts))
        return mixes


class Normal(Batched):
    def mix(self, lanes: Array, facts: Array) -> Array:
        _normal(facts, mixes := by_card(facts))
        return mixes


class Hard(Batched):
    def mix(self, lanes: Array, facts: Array) -> Array:
        return mixes_of(facts, sound_logits(facts, shipped_network("hard")))


class Psychic(Batched):
    def __init__(self, lanes: int) -> None:
        self.readers = Readers(lanes)

    def mix(self, lanes: Array, facts: Array) -> Array:
        inputs, confidence = self.readers.inputs(lanes, facts)
        answer = scored(facts, confidence * shipped_network("psychic")(inputs))
        return mixes_of(facts, sound_logits(facts, shipped_network("hard")) + answer)

    def see(self, lanes: Array, facts: Array, mine: Array, theirs: Array, ended: Array) -> None:
        self.readers.see(lanes, facts, mine, theirs, ended)


class Trained(Batched):
    """Any one network, such as a newly trained one."""

    def __init__(self, lanes: int, layers: Layers) -> None:
        self._network = Network(layers)
        self._form: Form = CLASSIC if len(layers[0][0]) == CLASSIC.inputs else GENERAL

    def mix(self, lanes: Array, facts: Array) -> Array:
        form = self._form
        return mixes_of(facts, form.logits(facts, self._network(form.encoded(facts))))


_BY_TITLE = {each.__name__: each for each in (Easy, Normal, Hard, Psychic)}
BATCHED: dict[str, type[Batched]] = {name: _BY_TITLE[each.title] for name, each in BUILT_IN.items()}


@kernel
def _easy(rows: Array, mixes: Array) -> None:
    for row in range(len(rows)):
        easy.easy_mix(rows[row], mixes[row])


@kernel
def _normal(rows: Array, mixes: Array) -> None:
    for row in range(len(rows)):
        normal.normal_mix(rows[row], mixes[row])
