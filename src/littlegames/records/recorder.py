"""Keeping the games of a sitting on disk as they are played."""

import getpass
import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from littlegames.support.errors import BadInputError, blame
from littlegames.support.files import is_stream, next_free, write_file
from littlegames.support.streams import warn

from .reading import Record

# The keys of a resumed record that are kept as they were. They only make sense together, and do not
# change during a game.
SETUP = ("format", "rules", "sets", "cards")
LOCK_SECONDS = 2


class Recorder:
    """Writes the first game to `path`, and each further one to the next free name.

    Use it in a `with` block, which fails at its end with any game that could not be saved.
    `in_place` says that `resumed` was read from `path`.
    """

    def __init__(self, path: Path, resumed: Record | None = None, *, in_place: bool = False):
        self._first_path = self._path = path
        self._resumed = resumed
        # What the game's file should hold, or None until the game has a file.
        self._last_written = _contents(path) if in_place else None
        self._begun = self._finished = False
        self._unsaved = ""  # the game in play, if its last save failed
        self._lost: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._leave_game()
        if self._lost:
            earlier = [str(error)] if isinstance(error, BadInputError) else []
            raise BadInputError("\n".join(earlier + self._lost))

    def save(self, record: Record) -> None:
        """Store a game's latest state. The record after a finished one is a new game."""
        if self._finished:
            self._leave_game()
            self._resumed = self._last_written = None
        self._finished = record["result"] is not None
        text = json.dumps(self._with_resumed(record))
        try:
            self._write(text)
        except BadInputError as fault:
            if not self._begun:  # A bad name is refused before play.
                raise
            self._unsaved = text
            warn(f"Warning: {fault}. It will be tried again.")

    def _leave_game(self) -> None:
        """Try once more to save a game whose last save failed, and keep its record
        if that fails.
        """
        text, self._unsaved = self._unsaved, ""
        try:
            if text:
                self._write(text)
        except BadInputError as fault:
            self._lost.append(f"{fault}. Here is the game's record, to copy:\n{text}")

    def _write(self, text: str) -> None:
        data = f"{text}\n".encode()
        with _one_console_at_a_time():
            if not is_stream(self._path):
                self._make_way(data)
            write_file(self._path, data, saving_again=self._begun)
        self._last_written, self._unsaved = data, ""
        self._begun = True

    def _make_way(self, data: bytes) -> None:
        """Move on to a free name for a further game, or if somebody else has changed the file."""
        if self._last_written is None:
            if self._begun:
                self._path = next_free(self._first_path)
        elif _contents(self._path) not in (None, self._last_written, data):
            taken, self._path, self._last_written = self._path, next_free(self._first_path), None
            warn(f"Something else has changed {taken}, so this game goes on in {self._path}.")

    def _with_resumed(self, record: Record) -> Record:
        """Merge new turns into the resumed record, keeping whatever another program wrote in it."""
        if not self._resumed:
            return record
        turns = self._resumed["turns"] + record["turns"][len(self._resumed["turns"]) :]
        progress = {key: value for key, value in record.items() if key not in SETUP}
        return self._resumed | progress | {"turns": turns}


def _contents(path: Path) -> bytes | None:
    with blame(f"cannot write {path}"):
        return path.read_bytes() if path.is_file() else None


@contextmanager
def _one_console_at_a_time() -> Iterator[None]:
    """Keep other consoles from saving between our look at a file and our own save."""
    # Imported late, so that a game which is not recorded starts sooner.
    from filelock import FileLock

    with ExitStack() as stack:
        # If there is no lock or no user name to be had, save anyway.
        with suppress(OSError, KeyError):
            path = Path(tempfile.gettempdir(), f"littlegames-{getpass.getuser()}.lock")
            stack.enter_context(FileLock(path, timeout=LOCK_SECONDS))
        yield
