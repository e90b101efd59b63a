"""Asking the shipped networks about one position."""

from types import ModuleType

from .. import facts as f
from ..facts import Row
from . import classic, general
from .layers import forward, shipped


def form_for(facts: Row) -> ModuleType:
    """`hard` and the coach each have a network for the classic cards and one for all others."""
    return classic if facts[f.CLASSIC] else general


def weights_for(name: str, form: ModuleType) -> str:
    return f"classic-{name}" if form is classic else name


def ask(name: str, facts: Row) -> list[float]:
    form = form_for(facts)
    form.encode(facts, inputs := [0.0] * form.INPUTS)
    outputs: list[float] = forward(shipped(weights_for(name, form)), inputs).tolist()
    return outputs


def sound_logits(facts: Row) -> list[float]:
    """How much `hard` likes each card."""
    form_for(facts).score_choices(facts, ask("hard", facts), logits := [0.0] * f.SLOTS)
    return logits


def values(facts: Row) -> tuple[float, list[float]]:
    """The coach's worth of the position and of each card, on the scale of atanh."""
    *outputs, position = ask("coach", facts)
    form_for(facts).score_cards(facts, outputs, scores := [0.0] * f.SLOTS)
    return position, scores
