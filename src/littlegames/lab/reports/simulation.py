"""The results of `simulate`, as a page of tables and as tidy rows."""

from collections.abc import Iterator, Sequence
from itertools import chain

from littlegames.bots.plugins.loading import short_name
from littlegames.lab.statistics.intervals import Interval
from littlegames.lab.statistics.summary import QUANTILES, Run, Summary, summary_of
from littlegames.mindreader import Rules
from littlegames.support.names import isolated
from littlegames.support.program import PROGRAM

from .page import SCORING, Grid, Page, Row, Section, bracketed, percent, tell_games, tell_rules

TITLES = {"silly": "Silly Card Game", "mindreader": "Mind Reading Card Game"}
ENDINGS = {
    "out-of-cards": "Ends with an empty queue",
    "endless": "Never ends",
    "knockout": "Ends in a knockout",
    "no-plays": "Ends with no card to play",
    "turn-limit": "Ends at the turn limit",
}
CARD_COLUMNS = {
    "play_share": "share of plays",
    "win_rate": "exchanges won",
    "life_swing": "lead gained that turn",
}
CARD_FIGURES = ("played", "won", *CARD_COLUMNS)
CARD_CAUTION = (
    "A card's figures count only the turn on which it is played. A lead is in lives.\n"
    f"To find what a card is worth over a whole game, use `{PROGRAM} balance`."
)


def label_of(run: Run, swept: str | None) -> str:
    return f"{swept}={run.experiment.rules[swept]}".lower() if swept else ""


def sides_of(summary: Summary) -> list[str]:
    """A name for each seat: its player's, with the deck or the seat added if both are the same."""
    first, second = map(short_name, summary["players"])
    if first != second:
        return [first, second]
    sets = summary.get("sets", ())
    marks = sets if len(set(sets)) == 2 else ("player 1", "player 2")
    return [f"{first} ({mark})" for mark in marks]


def cards_played_in(run: Run) -> list[tuple[str, list[Summary]]]:
    """Who played cards, and the figures of those cards.

    The seats are kept apart if their players or their sets differ. Pooled, a card would look good
    merely because the better player, or the better deck, plays it more often.
    """
    summary = summary_of(*run)
    players, sets = run.experiment.players, Rules(**run.experiment.rules).sets
    if players[0] == players[1] and sets[0] == sets[1]:
        return [("both players", _played(summary["cards"]))]
    return list(zip(sides_of(summary), map(_played, summary["cards_by_player"]), strict=True))


def _played(cards: Summary) -> list[Summary]:
    return [card for card in cards.values() if card["played"]]


def _tell_sets(sets: Sequence[str]) -> str:
    first, second = map(isolated, sets)
    if first == second:
        return f"Cards: {first}"
    return f"Cards: {first} for player 1, {second} for player 2"


def page_of(runs: Sequence[Run], swept: str | None) -> Page:
    every = [summary_of(*run) for run in runs]
    first = every[0]
    games, seconds = (sum(each[key] for each in every) for key in ("games", "seconds"))
    source = "from a file" if runs[0].experiment.decks else f"seed {first['seed']}"
    fixed = {key: value for key, value in first["rules"].items() if key != swept}
    lines = [f"{tell_games(games)} in {seconds:.2f} s; {source}", tell_rules(fixed)]
    if swept:
        grids = [_sweep(every, swept)]
    else:
        grids = [_listed("Results", _results(first)), _listed("Length in turns", _lengths(first))]
    sections = [Section(grid=grid) for grid in grids]
    if first["game"] == "silly":
        deals = list(chain(*map(_longest_deal, (label_of(run, swept) for run in runs), every)))
        return Page(TITLES["silly"], lines, [*sections, Section(text=SCORING, commands=deals)])
    names = [isolated(short_name(player)) for player in first["players"]]
    title = "{}: {} against {}".format(TITLES["mindreader"], *names)
    match = tell_games(first["match"])
    notes = [SCORING, f"A bot may learn during a match of {match}. A range needs two matches."]
    if not swept:
        sections += [Section(grid=_cards(who, cards)) for who, cards in cards_played_in(runs[0])]
        notes.append(CARD_CAUTION)
    sections.append(Section(text="\n".join(notes)))
    if not swept:  # It comes last, since the first table has scrolled off most screens by now.
        sections.append(Section(text=_tell_outcome(first)))
    return Page(title, [*lines, _tell_sets(first["sets"])], sections)


def _tell_outcome(summary: Summary) -> str:
    first, second = map(isolated, sides_of(summary))
    interval = summary["score_ci95"]
    if not interval:
        meaning = "That is from too few games to say which is stronger."
    elif interval[0] > 0.5:
        meaning = f"The whole range is above 50%, so {first} is very likely stronger."
    elif interval[1] < 0.5:
        meaning = f"The whole range is below 50%, so {second} is very likely stronger."
    else:
        meaning = "The range includes 50%, so these games do not show which is stronger."
    return f"In short, {first} scores {percent(summary['score'], interval)}.\n{meaning}"


def _listed(title: str, cells: dict[str, str]) -> Grid:
    return Grid([title, ""], [[name, cell] for name, cell in cells.items()])


def _sweep(every: Sequence[Summary], swept: str) -> Grid:
    header = ["Rule", "games", f"{sides_of(every[0])[0]} scores", "draws", "average turns"]
    rows = [
        [
            f"{swept}={summary['rules'][swept]}".lower(),
            f"{summary['games']:,}",
            percent(summary["score"], summary["score_ci95"]),
            percent(summary["draws"] / summary["games"]),
            _turns(summary["mean_turns"], summary["mean_turns_ci95"], places=2),
        ]
        for summary in every
    ]
    return Grid(header, rows)


def _results(summary: Summary) -> dict[str, str]:
    games, names = summary["games"], list(map(isolated, sides_of(summary)))
    cells = {"Games": f"{games:,}"}
    cells[f"{names[0]} scores"] = percent(summary["score"], summary["score_ci95"])
    for name, wins, interval in zip(names, summary["wins"], summary["wins_ci95"], strict=True):
        cells[f"{name} wins"] = percent(wins / games, interval)
    cells["Draws"] = percent(summary["draws"] / games, summary["draws_ci95"])
    for name, ending in summary["endings"].items():
        cells[ENDINGS[name]] = percent(ending["share"], ending["ci95"])
    if short := summary.get("short_draws"):
        cells["Endless deals"] = f"{summary['endings']['endless']['games']:,}"
        cells["Runs short of cards to take"] = percent(short["share"], short["ci95"])
    return cells


def _lengths(summary: Summary) -> dict[str, str]:
    cells = {"Average": _turns(summary["mean_turns"], summary["mean_turns_ci95"], places=2)}
    cells["Shortest"] = _turns(summary["shortest"])
    for name, share in QUANTILES.items():
        quantile = summary["quantiles"][name]
        cells[f"{share:.0%} end by turn"] = _turns(quantile["turns"], quantile["ci95"])
    return cells | {"Longest": _turns(summary["longest"])}


def _turns(turns: float | None, interval: Interval = None, places: int = 0) -> str:
    if turns is None:
        return "-"
    if not interval:
        return f"{turns:.{places}f}"
    low, high = interval
    return bracketed(turns, low, high, places)


def _cards(who: str, cards: Sequence[Summary]) -> Grid:
    rows = []
    for one in cards:
        shares = percent(one["play_share"]), percent(one["win_rate"])
        rows.append([one["name"], f"{one['played']:,}", *shares, f"{one['life_swing']:+.2f}"])
    return Grid([f"Cards of {isolated(who)}", "played", *CARD_COLUMNS.values()], rows)


def _longest_deal(label: str, summary: Summary) -> Iterator[tuple[str, str]]:
    if deck := summary["longest_deck"]:
        which = f"The longest deal with {label}" if label else "The longest deal"
        told = f"{which} took {summary['longest']:,} turns."
        yield f"{told} Save it as longest.txt:", " ".join(map(str, deck))
        rules = " ".join(f"--rule {key}={value}" for key, value in summary["rules"].items())
        yield "", f"{PROGRAM} silly --deck longest.txt {rules}"


def rows_of(runs: Sequence[Run]) -> Iterator[Row]:
    """A row for each figure of each run, of each card, and of each card that a player played."""
    for run in runs:
        summary = summary_of(*run)
        about = dict(zip(("player_a", "player_b"), summary["players"], strict=True))
        about |= zip(("set_a", "set_b"), summary.get("sets", ()), strict=False)
        about |= summary["rules"] | {"seed": summary["seed"], "games": summary["games"]}
        for name, value, interval in _game_figures(summary):
            yield about | _observation(None, name, value, interval)
        for card in summary.get("cards", {}).values():
            for name in CARD_FIGURES:
                yield about | _observation(card["name"], name, card[name], None)
        for side, cards in zip("ab", summary.get("cards_by_player", ()), strict=False):
            for card in _played(cards):
                for name in CARD_FIGURES:
                    yield about | _observation(card["name"], f"{name}_{side}", card[name], None)


def _observation(
    card: str | None, name: str, value: float | None, interval: Interval
) -> dict[str, object]:
    low, high = interval or (None, None)
    return {"card": card, "figure": name, "value": value, "ci95_low": low, "ci95_high": high}


def _game_figures(summary: Summary) -> Iterator[tuple[str, float | None, Interval]]:
    games = summary["games"]
    yield "score", summary["score"], summary["score_ci95"]
    for side, wins, interval in zip("ab", summary["wins"], summary["wins_ci95"], strict=True):
        yield f"wins_{side}", wins / games, interval
    yield "draws", summary["draws"] / games, summary["draws_ci95"]
    for name, ending in summary["endings"].items():
        yield f"ends_{name.replace('-', '_')}", ending["share"], ending["ci95"]
    if short := summary.get("short_draws"):
        yield "short_draws", short["share"], short["ci95"]
    yield "mean_turns", summary["mean_turns"], summary["mean_turns_ci95"]
    for name, quantile in summary["quantiles"].items():
        yield f"{name}_turns", quantile["turns"], quantile["ci95"]
    for name in ("shortest", "longest"):
        yield f"{name}_turns", summary[name], None
