"""A student's own page, which tells nothing of their classmates or of the teacher's machine."""

import json
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from littlegames.arena.names import numbered
from littlegames.classroom.entries import Entry, listed
from littlegames.lab.statistics.summary import Summary
from littlegames.mindreader import wording
from littlegames.records import Record
from littlegames.records.mindreader import replay, views_in
from littlegames.support.names import YOU, isolated

from .page import Grid, Page, Section, percent, tell_games, tell_rules
from .tournament import FAULTS, standings_of

OPPONENT, SOMEONE = "Your opponent", "[a classmate]"
SCORING = "A win scores 1 and a draw 0.5. In brackets is the score's 95% interval."
TURNS = ("Turn", "Your hand", "You played", "They played", "What happened", "Your lives", "Theirs")
FOLDERS = re.compile(r"""(?<![\w.:/\\])(?:[A-Za-z]:|~)?(?:[/\\]+[^/\\\s'"]+)+[/\\]+""")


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
    title = f"Mind Reading Card Game: {isolated(_own_name(entry))}"
    about = {
        "Your bot was taken to be": entry.bot,
        "With it came": listed(entry.files),
        "Not used:": listed(entry.skipped),
    }
    files = [
        f"{words} {_private(names, entry, everyone)}."
        for words, names in about.items()
        if entry.bot and names
    ]
    if entry.why:
        why = Section("Why", commands=[("", _private(entry.why, entry, everyone))])
        return Page(title, ["Your entry was left out, and has no score or place.", *files], [why])
    player = summary["names"].index(entry.name)
    faults = [
        (
            f"Forfeited {tell_games(fault['games'])}{_tell_when(fault)}:",
            _private(fault["text"], entry, everyone),
        )
        for fault in summary["faults"][player]
    ]
    called = numbered(summary["names"])[player]  # as in the records
    sections = [
        Section("Your faults", FAULTS if faults else "None.", commands=faults),
        _lost_game(losses.by_name.get(called), called),
    ]
    return Page(title, [*_tell_standing(player, summary), *files], sections)


def _own_name(entry: Entry) -> str:
    return entry.student.name if entry.student else Path(entry.name).name


def _tell_when(fault: Summary) -> str:
    return "" if fault["kind"] == "out" else f" (one of them: {fault['when']})"


def _tell_standing(player: int, summary: Summary) -> list[str]:
    standings = standings_of(summary)
    mine = next(each for each in standings if each.player == player)
    place = f"Place {mine.place} of {len(standings)}"
    luck = f" Allowing for luck, it could be any of {mine.places}." if "-" in mine.places else ""
    games = "Won {wins:,}, drew {draws:,}, lost {losses:,}.".format(**summary["results"][player])
    return [
        f"{place}, with a score of {percent(mine.score, mine.interval)}.{luck}",
        f"{games} {SCORING}",
        tell_rules(summary["rules"]),
    ]


def _lost_game(record: Record | None, name: str) -> Section:
    heading = "A game that you lost"
    if record is None:
        return Section(heading, "You lost none.")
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
        result = f"You lost only by faults. This game stopped with your hand as: {hand}."
    return Section(heading, result, Grid(TURNS, rows, "turns") if rows else None)


def _private(text: str, entry: Entry, everyone: Sequence[Entry]) -> str:
    """A student's text, less the folders of this machine and any classmate's name or id."""
    bot = Path(entry.player)
    text = text.replace(f"{bot.absolute().parent}{os.sep}", "") if entry.player else text
    text = text.replace(entry.player, bot.name)
    folders = [bot.parent, Path.cwd(), Path.home(), sys.prefix]
    for folder in sorted(map(str, folders), key=len, reverse=True):
        if len(Path(folder).parts) > 1:  # Such a name may hold spaces, which would end a match.
            text = text.replace(folder, "/folder").replace(repr(folder)[1:-1], "/folder")
    text = FOLDERS.sub(".../", text).replace("/folder", "(a folder)")
    others = [each for each in everyone if each is not entry and each.label]
    ids = [each.student.id for each in others if each.student and each.student.id]
    names = {_own_name(each).casefold() for each in others}
    own = _own_name(entry).casefold()
    for secret in sorted([*(name for name in names if name not in own), *ids], key=len)[::-1]:
        pattern = r"[\W_]?".join(map(re.escape, secret.split()))
        alone = rf"(?<![^\W_])(?<!line )(?<!java:){pattern}(?![^\W_])"
        text = re.sub(alone, SOMEONE, text, flags=re.IGNORECASE) if secret[2:] else text
    return text
