"""From a tally to the figures that `--json` prints, and that tables and plots are made from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from littlegames.lab.experiment import Experiment
from littlegames.mindreader import Card, Rules
from littlegames.records.mindreader import house_rules_in

from .intervals import mean_interval, quantile, quantile_interval, share_interval
from .tally import ENDINGS, PLAYS, SWING, Counts, Sums, Tally

Summary = dict[str, Any]
QUANTILES = {"p10": 0.1, "p25": 0.25, "median": 0.5, "p75": 0.75, "p90": 0.9, "p99": 0.99}


class Run(NamedTuple):
    experiment: Experiment
    tally: Tally


def json_of(runs: Sequence[Run], swept: str | None) -> Summary:
    if not swept:
        return summary_of(*runs[0])
    pooled = Tally()
    for run in runs:
        pooled.add(run.tally)
    # The runs share a seed and differ in their rules, so their total has no honest interval.
    totals = headline(pooled, runs[0].experiment.seed) | {"score_ci95": None}
    return totals | {"sweep": swept, "runs": [summary_of(*run) for run in runs]}


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def headline(tally: Tally, seed: int) -> Summary:
    return {
        "games": tally.games,
        "wins": [tally["first"].total, tally["second"].total],
        "draws": tally["drawn"].total,
        "score": ratio(tally["half-points"].total / 2, tally.games),
        "score_ci95": share_interval(tally["half-points"], out_of=2),
        "total_turns": tally["turns"].total,
        "mean_turns": ratio(tally["turns"].total, tally["turns"].games),
        "seconds": tally.seconds,
        "seed": seed,
    }


def summary_of(experiment: Experiment, tally: Tally) -> Summary:
    lengths, turns = tally.lengths, tally["turns"]
    summary = {
        "game": experiment.game,
        "rules": house_rules_in(experiment.rules),
        "players": list(experiment.players),
        **headline(tally, experiment.seed),
        "wins_ci95": [share_interval(tally["first"]), share_interval(tally["second"])],
        "draws_ci95": share_interval(tally["drawn"]),
        "endings": {name: _share(tally[name]) for name in ENDINGS[experiment.game]},
        "mean_turns_ci95": mean_interval(turns),
        "quantiles": {
            name: {
                "turns": quantile(lengths, share),
                "ci95": quantile_interval(lengths, share, turns),
            }
            for name, share in QUANTILES.items()
        },
        "shortest": min(lengths, default=None),
        "longest": max(lengths, default=None),
    }
    if experiment.game == "silly":
        return summary | {
            "short_draws": _share(tally["short-draw"]),
            "longest_deck": tally.longest_deck,
        }
    rules = Rules(**experiment.rules)
    first, second = tally.pairs, _as_seat_1_sees(tally.pairs)
    return summary | {
        "match": experiment.match,
        "sets": [each.name for each in rules.sets],
        "cards": _cards(first + second, rules.kinds),
        "cards_by_player": [_cards(first, rules.kinds), _cards(second, rules.kinds)],
    }


def _share(sums: Sums) -> Summary:
    return {
        "games": sums.total,
        "share": ratio(sums.total, sums.games),
        "ci95": share_interval(sums),
    }


def _as_seat_1_sees(pairs: Counts) -> Counts:
    """The same figures with seat 1's card first, and with the swings in seat 1's lead."""
    turned = pairs.swapaxes(0, 1).copy()
    turned[..., SWING] *= -1
    return turned


def _cards(pairs: Counts, kinds: Sequence[Card]) -> Summary:
    """Each card's figures, from `pairs` indexed by the card played and then the opposing card."""
    plays = pairs[: len(kinds), :, PLAYS]
    swings = pairs[..., SWING].sum(axis=1)
    opposing = [*kinds, *[None] * (len(pairs) - len(kinds))]
    summary = {}
    for place, card in enumerate(kinds):
        played = int(plays[place].sum())
        won = int(plays[place] @ [card.beats(other) for other in opposing])
        summary[card.id] = {
            "name": card.name,
            "type": card.type,
            "played": played,
            "won": won,
            "play_share": ratio(played, int(plays.sum())),
            "win_rate": ratio(won, played),
            "life_swing": ratio(int(swings[place]), played),
        }
    return summary
