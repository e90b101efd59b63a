"""The results of `balance`: the summary that `--json` prints, a page, plots and tidy rows."""

from collections.abc import Iterator, Sequence

from matplotlib.figure import Figure

from littlegames.lab.reports.page import (
    SCORING,
    Grid,
    Page,
    Row,
    Section,
    percent,
    tell_games,
    tell_rules,
)
from littlegames.lab.reports.plots import FAINT, TYPE_COLOURS, Plot, interval_plot
from littlegames.lab.reports.simulation import TITLES
from littlegames.lab.statistics.summary import Summary
from littlegames.records.mindreader import arguments_of, house_rules_in

from .changes import Change, edits_between
from .evening import EVEN, MOST_EDITS, Evening, verdict_of
from .measuring import Score, Value
from .study import Study, Trial

FAIR_POINTS = 1.5  # A card further than this from average is marked.
VALUES = (
    "A value says how much a card helps its deck, and an average card has 0.\n"
    "With +2, swapping a random card for one more copy of this card raises the\n"
    "deck's score by 2 points, as from 50% to 52%.\n"
    f"A card more than {FAIR_POINTS} points from 0 is marked weak or strong."
)
EVEN_SCORES = f"A score from {50 - EVEN}% to {50 + EVEN}% counts as even."
IN_DOUBT = "A ? means that too few games were played to be sure. Raise --games."


def summary_of(study: Study) -> Summary:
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
    return _run(study, study.measured.games) | {
        "cards": cards,
        "scores": {name: _score(score) for name, score in study.scores.items()},
        "trials": {trial.role: _trial(trial) for trial in study.trials},
    }


def evening_summary_of(evening: Evening) -> Summary:
    assert evening.before, "the deck is scored first"
    return _run(evening.study, evening.study.played) | {
        "against": evening.opponent.name,
        "kept": [card.id for card in evening.original.copies if card in evening.kept],
        "before": _score(evening.before),
        "edits": edits_between(evening.original, evening.deck),
        "after": _score(evening.after or evening.before),
    }


def _run(study: Study, games: int) -> Summary:
    return {
        "set": study.rules.sets[0].name,
        "players": list(study.players),
        "rules": house_rules_in(arguments_of(study.rules)),
        "games": games,
        "seed": study.seed,
    }


def _score(score: Score) -> Summary:
    figures = {"score": score.share, "score_ci95": score.interval, "games": score.games}
    return figures | {"verdict": verdict_of(score.share)}


def mark_of(points: float) -> str | None:
    if abs(points) <= FAIR_POINTS:
        return None
    return "strong" if points > 0 else "weak"


def _value(value: Value) -> Summary:
    return {"value": value.points, "value_ci95": value.interval}


def _change(change: Change, value: Value) -> Summary:
    return change.summary() | _value(value)


def _trial(trial: Trial) -> Summary:
    return {
        "card": trial.best.card.id,
        "unchanged": _value(trial.before),
        "best": _change(trial.best, trial.after),
        "tried": [_change(change, value) for change, value in trial.screened.items()],
    }


def ranked(summary: Summary) -> list[Summary]:
    """The cards, best first."""
    return sorted(summary["cards"].values(), key=lambda card: -card["value"])


def page_of(summary: Summary) -> Page:
    rows = [
        [card["name"], card["type"], str(card["copies"]), _points(card), _mark(card)]
        for card in ranked(summary)
    ]
    grids, notes = [Grid(["Card", "type", "copies", "value", "mark"], rows)], [VALUES]
    for role, trial in summary["trials"].items():
        name, best = summary["cards"][trial["card"]]["name"], trial["best"]
        rows = [["Unchanged", _points(trial["unchanged"])], [best["words"], _points(best)]]
        if abs(best["value"]) >= abs(trial["unchanged"]["value"]):
            rows[-1][0] += " (no nearer to 0)"
        grids.append(Grid([f"The {role}: {name}", "value"], rows))
    if summary["trials"]:
        notes.append("Small changes were tried on two cards. The nearest to 0 is shown for each.")
    if summary["trials"] and "hard" in summary["players"]:
        notes.append("Hard plays those trials a little differently, so their values can differ.")
    sections = [*(Section(grid=grid) for grid in grids), Section(text="\n".join(notes))]
    rows = [[name, *_tell_score(score)] for name, score in summary["scores"].items()]
    if rows:
        sections.append(Section(grid=Grid(["Against", "score", "your deck is"], rows)))
    if any(score["verdict"] != "even" for score in summary["scores"].values()):
        advice = "To make your deck even with one of these, add --against and its name."
        sections.append(Section(text=advice))
    return _page(summary, f"the balance of {summary['set']}", sections)


def evening_page_of(summary: Summary, *, finished: bool) -> Page:
    name, edits = summary["set"], summary["edits"]
    rows = [["As it is", *_tell_score(summary["before"])]]
    if edits:
        rows.append(["With the edits", *_tell_score(summary["after"])])
    sections = [Section(grid=Grid([name, "score", "your deck is"], rows))]
    if edits:
        rows = [[edit["name"], edit["words"]] for edit in edits]
        sections.append(Section(grid=Grid(["Card", "edit"], rows)))
    if summary["after"]["verdict"] == "even":
        games = tell_games(summary["after"]["games"])
        checked = f"These edits make your deck even. That was checked in {games}."
        text = checked if edits else "Your deck is even already, so it needs no edits."
    elif finished:
        text = f"No way was found to even it with up to {MOST_EDITS} edits to numbers or copies."
        if edits:
            text += " These came nearest."
        text += " Try other types, effects or cards, or another size of deck."
        if summary["kept"]:
            text += " Fewer cards after --keep would also leave more to edit."
    else:
        text = "The search was stopped, and this is the best so far."
    return _page(summary, f"{name} against {summary['against']}", [*sections, Section(text=text)])


def _page(summary: Summary, subject: str, sections: Sequence[Section]) -> Page:
    games, (first, second) = tell_games(summary["games"]), summary["players"]
    lines = [
        f"The computer played {games}, as {first} against {second}; seed {summary['seed']}",
        tell_rules(summary["rules"]),
    ]
    key = [SCORING, EVEN_SCORES, *([IN_DOUBT] if _has_doubts(summary) else [])]
    title = f"{TITLES['mindreader']}: {subject}"
    return Page(title, lines, [*sections, Section(text="\n".join(key))])


def _has_doubts(summary: Summary) -> bool:
    if "against" in summary:
        verdicts = [_tell_score(summary[when])[1] for when in ("before", "after")]
    else:
        verdicts = [_tell_score(score)[1] for score in summary["scores"].values()]
        verdicts += map(_mark, summary["cards"].values())
    return any(verdict.endswith("?") for verdict in verdicts)


def plots_of(summary: Summary) -> Iterator[Plot]:
    cards = ranked(summary)
    names, colours = [card["name"] for card in cards], [TYPE_COLOURS[c["type"]] for c in cards]
    caption = (
        f"What a copy of each card is worth; the band reaches {FAIR_POINTS} points from average"
    )
    yield caption, _plot(names, cards, colours)
    for trial in summary["trials"].values():
        tried = sorted(trial["tried"], key=lambda change: -change["value"])
        name = summary["cards"][trial["card"]]["name"]
        caption = f"{name} after each small change, roughly measured"
        yield caption, _plot([change["words"] for change in tried], tried)


def _plot(
    labels: Sequence[str], measured: Sequence[Summary], colours: Sequence[str] = ()
) -> Figure:
    values, intervals = ([each[key] for each in measured] for key in ("value", "value_ci95"))
    figure, axes = interval_plot(labels, values, intervals, colours)
    axes.axvspan(-FAIR_POINTS, FAIR_POINTS, color=FAINT, alpha=0.2, linewidth=0, zorder=0)
    axes.axvline(0, color=FAINT, linewidth=1, zorder=0)
    axes.set_xlabel("points of score")
    return figure


def rows_of(summary: Summary) -> Iterator[Row]:
    """A row for each card, and two for each trial."""
    about = _about(summary)

    def row(card: Summary, trial: str | None, measured: Summary) -> Row:
        low, high = measured["value_ci95"] or (None, None)
        which = {"card": card["name"], "type": card["type"], "copies": card["copies"]}
        value = {"value": measured["value"], "ci95_low": low, "ci95_high": high}
        last = {"mark": mark_of(measured["value"]), "words": measured.get("words")}
        return about | which | {"trial": trial} | value | last

    for card in summary["cards"].values():
        yield row(card, None, card)
    for trial in summary["trials"].values():
        card = summary["cards"][trial["card"]]
        yield row(card, "unchanged", trial["unchanged"])
        yield row(card, _tell_cell_change(trial["best"]), trial["best"])


def evening_rows_of(summary: Summary) -> Iterator[Row]:
    """A row for each edit, or one with none."""
    about = _about(summary) | {"against": summary["against"]}
    about |= {when: summary[when]["score"] for when in ("before", "after")}
    for edit in summary["edits"] or [{}]:
        yield about | {key: edit.get(key) for key in ("name", "column", "from", "to", "words")}


def _about(summary: Summary) -> Summary:
    about = dict(zip(("player_a", "player_b"), summary["players"], strict=True))
    return about | {"set": summary["set"], **summary["rules"], "seed": summary["seed"]}


def _tell_cell_change(change: Summary) -> str:
    """The column with its old and new values, as in "damage 2 to 1". A text needs more words."""
    if change["column"] == "text":
        return str(change["words"])
    return f"{change['column']} {_cell(change['from'])} to {_cell(change['to'])}"


def _cell(figure: object) -> str:
    if isinstance(figure, bool):
        return "yes" if figure else "no"
    return "none" if figure is None else str(figure)


def _points(measured: Summary) -> str:
    value, interval = f"{measured['value']:+.2f}", measured["value_ci95"]
    return "{} [{:+.2f}, {:+.2f}]".format(value, *interval) if interval else value


def _tell_score(score: Summary) -> list[str]:
    ends = score["score_ci95"] or [0, 1]
    sure = all(verdict_of(end) == score["verdict"] for end in ends)
    verdict = score["verdict"] if sure else f"{score['verdict']}?"
    return [percent(score["score"], score["score_ci95"]), verdict]


def _mark(card: Summary) -> str:
    if not card["mark"]:
        return ""
    ends = card["value_ci95"] or [0]
    sure = all(mark_of(end) == card["mark"] for end in ends)
    return f"{card['mark']}{'' if sure else '?'}"
