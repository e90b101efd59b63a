"""The report's plots."""

from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from littlegames.lab.statistics.figures import Run, figures_of
from littlegames.lab.statistics.intervals import quantile

from .tables import label_of

TYPE_COLOURS = {"attack": "#c4443a", "block": "#2f6db3", "throw": "#2e8557"}
INK = "#44406b"
MOST_BARS, MOST_CURVES = 80, 10


def plots_of(runs: Sequence[Run], swept: str | None) -> Iterator[tuple[str, Figure]]:
    """Each plot, with its caption."""
    yield "How games end for each player, with 95% intervals", _results(runs, swept)
    lasted = [run for run in runs if run.tally.lengths]
    if some := lasted[:: -(-len(lasted) // MOST_CURVES) or 1]:
        yield "How long games last (the longest 0.5% are left out)", _lengths(some, swept)
    if runs[0].experiment.game == "mindreader":
        for run in some:
            yield (
                "What each card does" + (f" with {label_of(run, swept)}" if swept else ""),
                _cards(run),
            )


def _results(runs: Sequence[Run], swept: str | None) -> Figure:
    figure = Figure((9, 3.2), layout="constrained")
    axes, places = figure.subplots(), np.arange(len(runs))
    every = [figures_of(*run) for run in runs]
    names = runs[0].experiment.players if runs[0].experiment.game == "silly" else "AB"
    series = {f"{names[0]} wins": INK, "Draws": "#b3afc4", f"{names[1]} wins": "#e0a030"}
    for index, (name, colour) in enumerate(series.items()):
        shares = np.array(
            [(f["wins"][0], f["draws"], f["wins"][1])[index] / f["games"] for f in every]
        )
        intervals = [(f["wins_ci95"][0], f["draws_ci95"], f["wins_ci95"][1])[index] for f in every]
        ends = np.array([ends or [np.nan] * 2 for ends in intervals])
        errors = abs(ends.T - shares)
        axes.bar(places + (index - 1) / 4, shares, 0.23, yerr=errors, color=colour, label=name)
    axes.set_xticks(places, [label_of(run, swept) for run in runs], rotation=90 * (len(runs) > 8))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside right upper", frameon=False)
    return figure


def _lengths(runs: Sequence[Run], swept: str | None) -> Figure:
    figure = Figure((9, 3.4), layout="constrained")
    axes = figure.subplots()
    last = max(quantile(run.tally.lengths, 0.995) or 1 for run in runs)
    # A Silly game's parity tells who won, so bars of an odd width would zigzag.
    width = 1 if last <= MOST_BARS else 2 * -(-last // (2 * MOST_BARS))
    edges = np.arange(0.5, last + width + 0.5, width)
    for place, run in enumerate(runs):
        lengths = run.tally.lengths
        games, _ = np.histogram(list(lengths), edges, weights=list(lengths.values()))
        shares, label = games / lengths.total(), label_of(run, swept)
        axes.stairs(
            shares, edges, fill=not swept, color=f"C{place}" if swept else INK, label=label, lw=2
        )
    axes.set(xlabel="turns", ylabel="share of games")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    if swept:
        axes.legend(frameon=False)
    return figure


def _cards(run: Run) -> Figure:
    figure = Figure((9, 3.8), layout="constrained")
    cards = figures_of(*run)["cards"].values()
    titles = {"play_share": "share of plays", "win_rate": "wins", "life_swing": "life swing a play"}
    names, colours = (
        [card["name"] for card in cards],
        [TYPE_COLOURS[card["type"]] for card in cards],
    )
    for axes, (key, title) in zip(figure.subplots(1, 3, sharey=True), titles.items(), strict=True):
        axes.barh(names, [card[key] or 0 for card in cards], color=colours)
        axes.set(xlabel=title, ylim=(len(cards) - 0.4, -0.6))
        if key != "life_swing":
            axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure
