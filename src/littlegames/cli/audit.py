"""Checking records for `littlegames replay`: a long one with progress, or a whole file of them."""

import json
from collections.abc import Callable
from pathlib import Path

from littlegames.mindreader import Game
from littlegames.records import Record, replay, silly
from littlegames.records.reading import parse_record, record_texts
from littlegames.records.replaying import game_in
from littlegames.silly import GameModel
from littlegames.support.errors import BadInputError, blame
from littlegames.support.progress import progress_bar
from littlegames.support.stopping import keeping_work
from littlegames.support.streams import printable


def checked_aloud(record: Record, advance: Callable[[int], None]) -> Game | GameModel:
    """A Silly deal can take millions of turns, so they are counted aloud."""
    if game_in(record) != "silly":
        return replay(record)
    return silly.replay(record, advance)


class Audit:
    """Checks every record of a file, and lists those that fail."""

    def __init__(self, path: Path, *, as_json: bool) -> None:
        self._path, self._as_json = path, as_json
        self._games = self._failed = self._unfinished = 0
        self._failures: list[Record] = []  # for the JSON; plain lines are printed as they come

    def run(self) -> None:
        with keeping_work() as stop:
            with stop.put_off(), blame(self._path), progress_bar(None) as advance:
                for line, text in record_texts(self._path):
                    self._check(line, text, advance)
                    advance(1)
                    self._games += 1
                if not self._games:
                    raise ValueError("the file is empty")
            if self._games:
                self._sum_up(whole=not stop.early)
            if self._failed:
                raise BadInputError(f"{self._path}: not every record passes")

    def _check(self, line: int, text: str, advance: Callable[[int], None]) -> None:
        game = self._games + 1
        try:
            record = parse_record(text)
            checked_aloud(record, lambda turns: advance(0))
            self._unfinished += record.get("result") is None
        except ValueError as error:
            self._failed += 1
            if self._as_json:
                self._failures.append({"game": game, "line": line, "error": str(error)})
            else:
                where = f"Game {game}" if line == game else f"Game {game} (line {line})"
                print(printable(f"{where}: {error}"))

    def _sum_up(self, *, whole: bool) -> None:
        passed = self._games - self._failed
        if self._as_json:
            counts = {"games": self._games, "passed": passed, "unfinished": self._unfinished}
            print(json.dumps({**counts, "failures": self._failures}))
        else:
            unfinished = f" ({self._unfinished:,} unfinished)" if self._unfinished else ""
            checked = "Checked" if whole else "Checked so far"
            print(f"{checked}: {self._games:,}. Passed: {passed:,}{unfinished}.", end=" ")
            print(f"Failed: {self._failed:,}.")
