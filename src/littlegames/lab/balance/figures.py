"""A study as the figures that `--json` prints, and that its tables and plot are made from."""

from littlegames.lab.statistics.figures import Figures, house_rules_in
from littlegames.records.mindreader import arguments_of

from .changes import Change
from .measuring import Value
from .study import Study, Trial

FAIR_POINTS = 1.5  # A card further than this from average is marked.


def figures_of(study: Study) -> Figures:
    assert study.measured, "the cards are measured first"
    card_set = study.rules.sets[0]
    cards = {
        card.id: {
            "name": card.name,
            "type": card.type,
            "copies": card_set.copies[card],
            **_value(value),
            "mark": mark_of(value.points),
        }
        for card, value in study.measured.values().items()
    }
    return {
        "set": card_set.name,
        "players": list(study.players),
        "rules": house_rules_in(arguments_of(study.rules)),
        "games": study.measured.games,
        "seed": study.seed,
        "cards": cards,
        "trials": {trial.role: _trial(trial) for trial in study.trials},
    }


def mark_of(points: float) -> str | None:
    if abs(points) <= FAIR_POINTS:
        return None
    return "strong" if points > 0 else "weak"


def _value(value: Value) -> Figures:
    return {"value": value.points, "value_ci95": value.interval}


def _change(change: Change, value: Value) -> Figures:
    return {"column": change.column, "from": change.old, "to": change.new, **_value(value)}


def _trial(trial: Trial) -> Figures:
    return {
        "card": trial.best.card.id,
        "unchanged": _value(trial.before),
        "best": _change(trial.best, trial.after),
        "tried": [_change(change, value) for change, value in trial.screened.items()],
    }
