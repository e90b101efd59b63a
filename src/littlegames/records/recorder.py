"""Keeping the games of a sitting on disk as they are played."""

import json
import sys
from pathlib import Path

from littlegames.text.errors import BadInputError, blame
from littlegames.text.streams import printable

from .files import next_free, replacing, set_aside
from .reading import Record

SETUP = ("format", "rules", "sets", "cards")  # They only make sense together, and never change.


class Recorder:
    """Writes the first game to `path`, and each further one to the next free name."""

    def __init__(self, path: Path, resumed: Record | None = None, *, in_place: bool = False):
        self._first = self._path = path
        self._resumed = resumed
        self._in_place = in_place
        self._started = self._finished = False

    def save(self, record: Record) -> None:
        """Store a game's latest state. The record after a finished one is a new game."""
        if self._finished:
            self._path, self._resumed = next_free(self._first), None
        self._finished = record["result"] is not None
        if self._resumed:  # Keep whatever another program wrote there.
            turns = self._resumed["turns"] + record["turns"][len(self._resumed["turns"]) :]
            progress = {key: value for key, value in record.items() if key not in SETUP}
            record = self._resumed | progress | {"turns": turns}
        try:
            self._write(record)
        except BadInputError as error:
            if not self._started:
                raise
            # The game is worth more than its record, and the next save holds all of it.
            print(printable(f"Warning: {error}. Trying again next turn."), file=sys.stderr)
        self._started = True

    def _write(self, record: Record) -> None:
        with blame(f"cannot write {self._path}"):
            if not (self._started or self._in_place) and (backup := set_aside(self._path)):
                print(printable(f"The earlier {self._path} is kept as {backup}."), file=sys.stderr)
            with replacing(self._path) as file:
                file.write(json.dumps(record) + "\n")
