"""Keeping the games of a sitting on disk as they are played."""

import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self

from littlegames.support.errors import BadInputError, blame
from littlegames.support.files import is_stream, next_free, replacing, set_aside
from littlegames.support.streams import warn

from .files import read_text
from .locks import one_writer_in
from .reading import Record, read_record

SETUP = ("format", "rules", "sets", "cards")  # They only make sense together, and never change.


class Recorder:
    """Writes the first game to `path`, and each further one to the next free name.

    Use it in a `with` block, which fails at its end if a game could not be saved.
    """

    def __init__(self, path: Path, resumed: Record | None = None, *, in_place: bool = False):
        self._path = path
        self._resumed = resumed
        self._in_place = in_place
        self._games: list[_GameFile] = []  # the one in play, after any that are still unsaved
        self._finished = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        faults = []
        for game in self._unsaved():
            try:
                game.write()
            except BadInputError as fault:
                faults.append(f"{fault}. {game.rescue()}")
        if faults:
            earlier = [str(error)] if isinstance(error, BadInputError) else []
            raise BadInputError("\n".join(earlier + faults))

    def save(self, record: Record) -> None:
        """Store a game's latest state. The record after a finished one is a new game."""
        if self._finished:
            self._resumed = None
            self._games = [*self._unsaved(), _GameFile(self._path, held=None)]
        self._finished = record["result"] is not None
        text = json.dumps(self._with_resumed(record))
        if not self._games:
            self._games.append(self._begin(text))
        self._games[-1].text = text
        for game in self._unsaved():
            try:
                game.write()
            except BadInputError as fault:
                # The game is worth more than its record, and a later save holds all of it.
                warn(f"Warning: {fault}. It will be tried again.")

    def _unsaved(self) -> "list[_GameFile]":
        return [game for game in self._games if not game.saved]

    def _begin(self, text: str) -> "_GameFile":
        """Make the first save, which raises, so that a bad name is refused before play."""
        game = _GameFile(self._path, held=json.dumps(self._resumed) if self._in_place else None)
        game.text = text
        game.write(backing_up=not self._in_place or _has_notes(self._path))
        return game

    def _with_resumed(self, record: Record) -> Record:
        """Keep whatever another program wrote in the record that we go on with."""
        if not self._resumed:
            return record
        turns = self._resumed["turns"] + record["turns"][len(self._resumed["turns"]) :]
        progress = {key: value for key, value in record.items() if key not in SETUP}
        return self._resumed | progress | {"turns": turns}


def _has_notes(path: Path) -> bool:
    """Whether a record stands in a Markdown file, whose other text a save would drop."""
    with blame(path):
        return path.is_file() and not read_text(path).lstrip().startswith("{")


class _GameFile:
    """One game's file. If somebody else changes it, it is theirs, and the game moves on."""

    def __init__(self, first_path: Path, held: str | None) -> None:
        self._first_path = self._path = first_path
        self._held = held  # what we last saw there; None until a free name is taken
        self.text = ""

    @property
    def saved(self) -> bool:
        return self.text == self._held

    def write(self, *, backing_up: bool = False) -> None:
        with one_writer_in(Path(os.path.realpath(self._path)).parent):
            with blame(f"cannot write {self._path}"):
                if backing_up and (backup := set_aside(self._path)):
                    warn(f"The earlier {self._path} is kept as {backup}.")
                if not (backing_up or is_stream(self._path)):
                    self._make_way()
            with blame(f"cannot write {self._path}"), replacing(self._path) as file:
                file.write(self.text + "\n")
        self._held = self.text

    def rescue(self) -> str:
        """Put the game wherever it will go, and say where."""
        with suppress(OSError):
            descriptor, name = tempfile.mkstemp(prefix="littlegames-", suffix=".json")
            os.close(descriptor)
            try:
                Path(name).write_text(self.text + "\n", "utf-8")
                return f"The game is kept as {name} instead."
            except OSError:
                Path(name).unlink()
        return f"Here is the game's record, to copy:\n{self.text}"

    def _make_way(self) -> None:
        if self._held is None:
            self._path = next_free(self._first_path)
        elif self._changed_by_another():
            taken, self._path, self._held = self._path, next_free(self._first_path), None
            warn(f"Something else has changed {taken}, so this game goes on in {self._path}.")

    def _changed_by_another(self) -> bool:
        if not self._path.exists():
            return False
        try:
            return json.dumps(read_record(self._path)) not in (self._held, self.text)
        except ValueError:
            return True
