"""Checking a file of records that somebody else's engine wrote."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from littlegames.silly.mistakes import MISTAKES

from . import silly
from .reading import Record, entries_in
from .replaying import game_in, replay

NOTHING_TO_CHECK = "it has no result and no plays, so there is nothing to check"


@dataclass
class FileCheck:
    """What has been found in a file so far."""

    path: Path
    games: int = 0
    passed: int = 0
    unfinished: int = 0  # of those that passed
    silly_failed: int = 0  # of those that hold something to check
    failures: list[Record] = field(default_factory=list)  # each with `game`, `line` and `error`
    has_records: bool = False  # and not only other text
    unreadable: str | None = None
    done: bool = False
    _fitting: list[str] = field(default_factory=lambda: list(MISTAKES))

    @property
    def suspects(self) -> list[str]:
        """Each mistake under which all the Silly records pass, if they do not as they are."""
        return self._fitting if self.done and self.silly_failed else []

    @property
    def all_pass(self) -> bool:
        return self.done and self.passed == self.games

    def run(self, advance: Callable[[int], None], *, keep_all: bool) -> Iterator[Record]:
        """Yield each failure as it is found. Without `keep_all`, only the first is kept.

        Raises `ValueError` or `OSError` if the file cannot be read through.
        """
        for entry in entries_in(self.path):
            failure = None
            try:
                self._check(entry.record(), lambda turns: advance(0))
            except ValueError as error:
                failure = {"game": entry.number, "line": entry.line, "error": str(error)}
            self.games += 1
            if failure:
                if keep_all or not self.failures:
                    self.failures.append(failure)
                yield failure
            advance(1)
        self.done = True

    def _check(self, record: Record, advance: Callable[[int], None]) -> None:
        self.has_records |= "game" in record
        unfinished = record.get("result") is None
        if game_in(record) == "mindreader":
            replay(record)
            if unfinished and not record["turns"] and not any(record["draws"]):
                raise ValueError(NOTHING_TO_CHECK)
        elif unfinished and not record.get("plays"):
            raise ValueError(NOTHING_TO_CHECK)
        else:
            self._check_silly(record, advance)
        self.passed += 1
        self.unfinished += unfinished

    def _check_silly(self, record: Record, advance: Callable[[int], None]) -> None:
        self._fitting = [each for each in self._fitting if silly.fits(record, MISTAKES[each])]
        try:
            replay(record, advance)
        except ValueError:
            self.silly_failed += 1
            raise
