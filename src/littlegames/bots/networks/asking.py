"""Asking the shipped networks about one position."""

from types import ModuleType

from .. import facts as f
from ..facts import Row
from . import classic, general, threats
from .layers import forward, shipped


def form_for(facts: Row) -> ModuleType:
    """`hard` and the coach each have a network for the classic cards and one for all others."""
    return classic if facts[f.CLASSIC] else general


def weights_for(name: str, form: ModuleType) -> str:
    return f"classic-{name}" if form is classic else name


def inputs_for(facts: Row) -> list[float]:
    form = form_for(facts)
    form.encode(facts, inputs := [0.0] * form.INPUTS)
    return inputs


def inputs_from(facts: Row, general_inputs: list[float]) -> list[float]:
    """The same with less work, given a row that has the general inputs up to the threats."""
    if form_for(facts) is general:
        inputs = general_inputs[: general.THREATS] + [0.0] * threats.INPUTS
        threats.encode(facts, inputs, general.THREATS)
        return inputs
    classic.encode_cards(facts, inputs := [0.0] * classic.STANDING)
    return inputs + general_inputs[general.STANDING : general.THREATS]


def ask(name: str, facts: Row, inputs: list[float]) -> list[float]:
    outputs: list[float] = forward(shipped(weights_for(name, form_for(facts))), inputs).tolist()
    return outputs


def sound_logits(facts: Row, inputs: list[float]) -> list[float]:
    """How much `hard` likes each card."""
    form_for(facts).score_choices(facts, ask("hard", facts, inputs), logits := [0.0] * f.SLOTS)
    return logits


def values(facts: Row, inputs: list[float]) -> tuple[float, list[float]]:
    """The coach's worth of the position and of each card, on the scale of atanh."""
    *outputs, position = ask("coach", facts, inputs)
    form_for(facts).score_cards(facts, outputs, scores := [0.0] * f.SLOTS)
    return position, scores
