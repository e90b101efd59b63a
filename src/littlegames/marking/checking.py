"""Checking all the records that one program wrote, whether in one file or in several."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from littlegames.records import Record
from littlegames.records.reading import Entry, entries_in
from littlegames.records.replaying import game_in

from .card_names import Names
from .class_rules import ClassRules
from .diagnosis import Diagnosis, diagnose
from .mindreader_game import MindReadingGame
from .recorded import Advance, RecordedGame
from .repeats import Deals
from .silly_game import SillyGame

NOTHING_TO_CHECK = "it has no result and no plays, so there is nothing to check"
SETUP = ("players", "rules", "cards")
MOST_DIAGNOSED = 10_000  # records, which are all kept in memory to be played again


class Failure(NamedTuple):
    """A record that does not pass."""

    game: int  # from 1, as `--game` counts
    line: int
    error: str  # The first line says what is wrong, and any others show the position.


@dataclass(eq=False)
class FileCheck:
    """What has been found in one file so far."""

    name: str  # as its student knows it
    games: int = 0
    failed: dict[int, Failure] = field(default_factory=dict)  # by game
    without_result: set[int] = field(default_factory=set)
    deals: set[int] = field(default_factory=set)  # a hash of each
    has_records: bool = False
    has_other_text: bool = False
    unreadable: str | None = None  # why it could not be read to its end
    done: bool = False

    @property
    def failures(self) -> list[Failure]:
        return sorted(self.failed.values())

    @property
    def passed(self) -> int:
        return self.games - len(self.failed)

    @property
    def unfinished(self) -> int:
        """How many of the records that pass have no result."""
        return len(self.without_result - self.failed.keys())


class Place(NamedTuple):
    """Where a record is."""

    file: FileCheck
    game: int
    line: int

    def fail(self, error: str) -> None:
        self.file.failed[self.game] = Failure(self.game, self.line, error)


def recorded_game(record: Record, class_rules: ClassRules | None = None) -> RecordedGame:
    """Raises `ValueError` if it is no record, or if no game could be played by its rules."""
    if game_in(record) == "silly":
        return SillyGame(record, class_rules)
    return MindReadingGame(record, class_rules)


class Check:
    """One program's records. `read` each file, and then `conclude`.

    With no `class_rules`, each record may have any house rules.
    """

    def __init__(self, class_rules: ClassRules | None = None) -> None:
        self.class_rules = class_rules
        self.files: list[FileCheck] = []
        self.other_rules: dict[str, None] = {}  # each difference once, in the order met
        self.diagnosis = Diagnosis()
        self.card_names: Names = {}  # the student's own, in a file with failures
        self.breaks_rules = False  # whether a record goes wrong in play
        self.too_many_to_diagnose = False
        self.repeats = 0  # how many records repeat an earlier deal, beyond what luck explains
        self.done = False
        self._deals: Deals[Place] = Deals()
        self._played: list[tuple[Place, Entry]] = []
        self._failing_games: set[type[RecordedGame]] = set()

    @property
    def games(self) -> int:
        return sum(file.games for file in self.files)

    @property
    def passed(self) -> int:
        return sum(file.passed for file in self.files)

    @property
    def unfinished(self) -> int:
        return sum(file.unfinished for file in self.files)

    @property
    def deals(self) -> frozenset[int]:
        """A hash of each different deal that the records hold."""
        return frozenset(deal for file in self.files for deal in file.deals)

    @property
    def distinct(self) -> int:
        """How many different deals the records hold."""
        return len(self.deals)

    @property
    def all_pass(self) -> bool:
        is_whole = self.done and all(file.done for file in self.files)
        return is_whole and 0 < self.games == self.passed

    def read(self, path: Path, file: FileCheck, advance: Advance) -> None:
        """Check each record by our rules, and note what is found in `file`.

        Raises `ValueError` or `OSError` if the file cannot be read through.
        """
        self.files.append(file)
        for entry in entries_in(path):
            place = Place(file, entry.number, entry.line)
            file.has_records |= entry.text.startswith("{") and '"game"' in entry.text
            file.has_other_text |= not entry.text.startswith("{")
            try:
                self._check(place, entry, advance)
            except ValueError as error:
                place.fail(str(error))
            file.games += 1
            advance(1)
        file.done = True

    def conclude(self) -> None:
        """Weigh the records together: allow fair readings, name a mistake, and fail repeats."""
        self.breaks_rules = bool(self._failing_games)
        if self.breaks_rules and not self.too_many_to_diagnose and all(f.done for f in self.files):
            self._diagnose()
        self._played = []
        repeats = self._deals.unfair_repeats()
        for place, first in repeats:
            if place.game not in place.file.failed:
                elsewhere = f" of {first.file.name}" if first.file is not place.file else ""
                place.fail(f"it has the same deal as game {first.game}{elsewhere}")
        self.repeats, self.done = len(repeats), True

    def _check(self, place: Place, entry: Entry, advance: Advance) -> None:
        game = recorded_game(entry.record(), self.class_rules)
        if game.is_blank():
            raise ValueError(NOTHING_TO_CHECK)
        if deal := game.deal():
            # A simulation may try other players or rules on the same luck, but a student may not.
            setup = None if self.class_rules else [game.record.get(key) for key in SETUP]
            self._deals.add(deal._replace(cards=f"{deal.cards} {setup}"), place)
            place.file.deals.add(hash(deal.cards))
        self.other_rules |= dict.fromkeys(game.other_rules)
        if game.other_rules and self.class_rules:
            raise ValueError(f"it is played with {', '.join(game.other_rules)}")
        if game.record.get("result") is None:
            place.file.without_result.add(place.game)
        fault = game.fault(advance=advance)
        if fault and fault.garbled:
            raise ValueError(fault.text)
        if len(self._played) < MOST_DIAGNOSED:
            self._played.append((place, entry))
        else:
            self.too_many_to_diagnose = True
        if fault:
            self._failing_games.add(type(game))
            raise ValueError(fault.text)

    def _diagnose(self) -> None:
        played = {at: recorded_game(entry.record(), self.class_rules) for at, entry in self._played}
        found, self.breaks_rules = [], False
        for kind in (each for each in (SillyGame, MindReadingGame) if each in self._failing_games):
            games = {place: game for place, game in played.items() if isinstance(game, kind)}
            diagnosis = diagnose(list(games.values()))
            found.append(diagnosis)
            for place, game in games.items():
                if isinstance(game, MindReadingGame) and game.names:
                    self.card_names = game.names
                if fault := game.fault(diagnosis.readings):
                    place.fail(fault.text)
                    self.breaks_rules = True
                else:
                    place.file.failed.pop(place.game, None)
        self.diagnosis = _together(found)


def _together(found: list[Diagnosis]) -> Diagnosis:
    """Merge the diagnoses of both games. If both have failures, no single mistake is named."""
    readings = tuple(reading for each in found for reading in each.readings)
    at_fault = [each for each in found if each.suspects or not each.explains_all]
    suspects = at_fault[0].suspects if len(at_fault) == 1 else ()
    return found[-1]._replace(readings=readings, suspects=suspects)
