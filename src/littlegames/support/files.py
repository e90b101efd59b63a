"""The one way to write a file: never by halves, and never over a database or a program."""

import errno
import itertools
import os
import re
import shutil
import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Self

from .errors import blame
from .stopping import uninterrupted
from .streams import warn

STDOUT, STDERR = 1, 2
PRIVATE, USUAL_MODE = 0o600, 0o666
DATABASE_NAME = re.compile(r".*\.sqlite3(-wal|-shm|-journal)?", re.IGNORECASE)
DATABASE_START = b"SQLite format 3"
KIND_BYTES = 10  # Our records, pages and tables of figures each begin in their own way.


def write_file(path: Path, contents: str | bytes, *, keep_earlier: bool = False) -> None:
    """Write a file whole or not at all. `keep_earlier` sets aside one that held anything else."""
    data = contents.encode() if isinstance(contents, str) else contents
    with blame(f"cannot write {path}"):
        stream = is_stream(path)
        differs = keep_earlier and not stream and path.exists() and path.read_bytes() != data
    with nullcontext() if stream else uninterrupted(), Output(path) as output:
        output.write(data)
        output.publish(keep_earlier=differs)


class Output:
    """A file that grows as NAME.partial.EXT, and takes its own name only when it is whole.

    Open it before a long run, so that a bad name costs no waiting. One that is not finished in
    its `with` block is deleted. A stream is simply added to.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._culprit = f"cannot write {path}"
        self._draft: Path | None = None
        with blame(self._culprit):
            if is_stream(path):
                sys.stdout.flush()
                # Opening our own output again by name would write over what is printed.
                ours = _descriptor_of(path)
                self._descriptor = os.open(path, os.O_WRONLY) if ours is None else os.dup(ours)
            else:
                check_replaceable(path)
                self._draft, self._descriptor = _open_draft(path.resolve())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()
        if self._draft:
            with suppress(OSError):
                self._draft.unlink()

    def write(self, contents: str | bytes) -> None:
        """Add all of it or none, so that a full disk leaves no half of a line."""
        data = contents.encode(errors="replace") if isinstance(contents, str) else contents
        with blame(self._culprit):
            size = os.fstat(self._descriptor).st_size
            try:
                with open(self._descriptor, "wb", closefd=False) as file:
                    file.write(data)
            except OSError:
                with suppress(OSError):  # A pipe or a device cannot take anything back.
                    os.ftruncate(self._descriptor, size)
                raise

    def finish(self, *, whole: bool) -> Path:
        """End a run's file, and return where it is. A part stays under its draft's name.

        A whole one replaces an earlier run's, but a file of another kind is set aside.
        """
        if self._draft and not whole:
            part, self._draft = self._draft, None
            warn(f"What there is of {self.path} is in {part}.")
            return part
        with blame(self._culprit):
            foreign = self._draft and _start_of(self.path) != _start_of(self._draft)
        self.publish(keep_earlier=bool(foreign))
        return self.path

    def publish(self, *, keep_earlier: bool) -> None:
        if self._draft:
            with blame(self._culprit), uninterrupted():
                os.fsync(self._descriptor)
                self._close()  # Windows renames no open file.
                if keep_earlier:
                    _set_aside(self.path.resolve())
                self._draft.replace(self.path.resolve())
                self._draft = None

    def _close(self) -> None:
        if self._descriptor >= 0:
            os.close(self._descriptor)
            self._descriptor = -1


def check_replaceable(path: Path) -> None:
    """Refuse what no output may take the place of, whatever the command."""
    with suppress(FileNotFoundError):
        path.stat()  # A loop of links is refused, not replaced.
    database = _start_of(path, len(DATABASE_START)) == DATABASE_START
    for name in (path, path.resolve()):
        if database or DATABASE_NAME.fullmatch(name.name):
            raise ValueError("it is a database; choose another name")
        if name.suffix.lower() == ".py" and name.exists():
            raise ValueError("it is a Python program; choose another name")
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")


def _open_draft(path: Path) -> tuple[Path, int]:
    """Make a new file beside `path`, with its permissions."""
    draft = first = path.with_name(f"{path.stem[:50]}.partial{path.suffix[:10]}")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | os.O_APPEND | getattr(os, "O_BINARY", 0)
    while True:
        try:
            descriptor = os.open(draft, flags, PRIVATE if path.exists() else USUAL_MODE)
        except FileExistsError:
            draft = next_free(first)
        else:
            _copy_permissions(path, draft)
            return draft, descriptor


def _start_of(path: Path, size: int = KIND_BYTES) -> bytes:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(size)
    return b""


def _set_aside(path: Path) -> None:
    if path.exists() and path.stat().st_size:
        backup = path.with_name(f"{path.name}.bak")
        backup = next_free(backup) if os.path.lexists(backup) else backup
        path.rename(backup)
        warn(f"The earlier {path.name} is kept as {backup.name}.")


def next_free(path: Path) -> Path:
    """Find the first of game-2.json, game-3.json and so on that does not exist."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(name for name in names if not os.path.lexists(name))


def is_stream(path: Path) -> bool:
    """Whether this is a device, a pipe or our own redirected output, which nothing may replace."""
    return _descriptor_of(path) is not None or (path.exists() and not path.is_file())


def _descriptor_of(path: Path) -> int | None:
    """Our open descriptor that a name such as /dev/stdout or /dev/fd/3 leads to."""
    named = [int(path.name)] if path.parent.name == "fd" and path.name.isdecimal() else []
    for descriptor in (*named, STDOUT, STDERR):
        with suppress(OSError, OverflowError):
            found = path.stat()
            # Windows numbers no device, so there all of them would pass for the same file.
            if found.st_ino and os.path.samestat(found, os.fstat(descriptor)):
                return descriptor
    return None


def _copy_permissions(old: Path, new: Path) -> None:
    """As far as we may: only root can give a file away, and some disks have no modes."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(new, old.stat().st_uid if os.geteuid() == 0 else -1, old.stat().st_gid)
    with suppress(OSError):
        shutil.copymode(old, new)
