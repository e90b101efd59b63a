"""A student's own page, which tells nothing of their classmates or of the teacher's machine."""

import json
from collections.abc import Iterator, Sequence

from littlegames.classroom.entries import Entry
from littlegames.classroom.labels import listed
from littlegames.lab.statistics.summary import Summary
from littlegames.mindreader import wording
from littlegames.records import Record
from littlegames.records.mindreader import replay, views_in
from littlegames.support.names import YOU, isolated

from .page import Grid, Page, Section, percent, tell_games, tell_rules
from .privacy import own_name, private
from .standings import names_in_records
from .tournament import FAULTS, standings_of

OPPONENT = "Your opponent"
SCORING = (
    "Your score is the share of games that you won, with a draw counting half. "
    "The brackets hold its 95% interval: the range that luck allows."
)
SHARED = "Yours is one of {} identical entries, which played once and share this result."
TURNS = ("Turn", "Your hand", "You played", "They played", "What happened", "Your lives", "Theirs")


class Losses:
    """One lost game for each player, picked out as the records pass by."""

    def __init__(self) -> None:
        self.by_name: dict[str, Record] = {}

    def note(self, lines: str) -> None:
        for record in map(json.loads, lines.splitlines()):
            if (winner := record["result"]["winner"]) is not None:
                loser = record["players"][1 - winner]
                kept = self.by_name.setdefault(loser, record)
                if "fault" in kept and ("fault" not in record or _is_longer(record, kept)):
                    self.by_name[loser] = record


def _is_longer(record: Record, other: Record) -> bool:
    return len(record["turns"]) > len(other["turns"])


def page_of(entry: Entry, everyone: Sequence[Entry], summary: Summary, losses: Losses) -> Page:
    """A student's result, faults and one lost game, or why they were left out."""
    title = f"Mind Reading Card Game: {isolated(own_name(entry))}"
    files = [words.format(private(names, entry, everyone)) for words, names in _files_of(entry)]
    if entry.why:
        why = Section("Why", commands=[("", private(entry.why, entry, everyone))])
        return Page(title, ["Your entry was left out, and has no score or place.", *files], [why])
    player = summary["names"].index(entry.name)
    faults = [
        (
            f"Forfeited {tell_games(fault['games'])}{_tell_when(fault)}:",
            private(fault["text"], entry, everyone),
        )
        for fault in summary["faults"][player]
    ]
    called = names_in_records(everyone)[entry.name]
    sections = [
        Section("Your faults", FAULTS if faults else "None.", commands=faults),
        _lost_game(losses.by_name.get(called), called, summary["results"][player]["losses"]),
    ]
    return Page(title, [*_tell_standing(player, summary), *files], sections)


def _files_of(entry: Entry) -> Iterator[tuple[str, str]]:
    """Sentences about the student's files, each with the text that goes in it."""
    if entry.bot:
        yield "Your bot is {}.", entry.what_plays
    if entry.passed_over:
        yield "It was chosen by its name over {}.", listed(entry.passed_over)
    if entry.bot and entry.files:
        yield "With it came {}.", listed(entry.files)
    if unused := [each for each in entry.skipped if each not in entry.why]:
        yield "Not used: {}.", listed(unused)
    if entry.warning:
        yield "{}.", entry.warning


def _tell_when(fault: Summary) -> str:
    return "" if fault["kind"] == "out" else f" (example: {fault['when']})"


def _tell_standing(player: int, summary: Summary) -> list[str]:
    standings = standings_of(summary)
    mine = next(each for each in standings if each.player == player)
    teams = summary["identical"]
    ranked = sum(each.place is not None for each in standings) - sum(len(t) - 1 for t in teams)
    place = f"Place {mine.place} of {ranked}"
    luck = ""
    if "-" in mine.places:
        luck = f" Allowing for luck, your place could be from {mine.places.replace('-', ' to ')}."
    games = "Won {wins:,}, drew {draws:,}, lost {losses:,}.".format(**summary["results"][player])
    return [
        f"{place}, with a score of {percent(mine.score, mine.interval)}.{luck}",
        f"{games} {SCORING}",
        *(SHARED.format(len(team)) for team in teams if mine.name in team),
        tell_rules(summary["rules"]),
    ]


def _lost_game(record: Record | None, name: str, lost: int) -> Section:
    heading = "A game that you lost"
    if record is None:
        return Section(heading, "You lost only by faults." if lost else "You lost none.")
    seat = record["players"].index(name)
    names = [OPPONENT, YOU] if seat else [YOU, OPPONENT]
    game, views = replay(record), views_in(record)[seat]
    assert game.result
    rows = []
    for number, (turn, view) in enumerate(zip(game.turns, views, strict=False), 1):
        ending = game.result if number == len(game.turns) else None
        story = [wording.tell_verdict(turn, names), *wording.tell_effects(turn, names, ending)]
        played = [f"{card.label} ({card.type})" if card else "nothing" for card in turn.played]
        hand = wording.list_cards(view.hand)
        lives = str(turn.life[seat]), str(turn.life[1 - seat])
        rows.append([str(number), hand, played[seat], played[1 - seat], " ".join(story), *lives])
    result = wording.tell_result(game.result, [each.life for each in game.players], names)
    if "fault" in record:
        hand = wording.list_cards(views[-1].hand)
        result = f"You lost only by faults. When this game stopped, your hand was: {hand}."
    return Section(heading, result, Grid(TURNS, rows, "turns") if rows else None)
