"""The one way to write a file.

A file is written whole or not at all, and whatever it replaces is kept as NAME.bak. A database or
a Python program is never replaced.
"""

import errno
import hashlib
import itertools
import os
import re
import shutil
import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Self

from .errors import blame
from .signals import uninterrupted
from .streams import warn

STDOUT, STDERR = 1, 2
PRIVATE, USUAL_MODE = 0o600, 0o666
DATABASE_NAME = re.compile(r".*\.sqlite3(-wal|-shm|-journal)?", re.IGNORECASE)
DATABASE_START = b"SQLite format 3"


def write_file(path: Path, contents: str | bytes, *, saving_again: bool = False) -> None:
    """Write a file whole or not at all.

    `saving_again` says that the file holds an earlier save of this same run, such as a game one
    turn ago, which needs no backup.
    """
    with blame(f"cannot write {path}"):
        stream = is_stream(path)
    with nullcontext() if stream else uninterrupted(), Output(path) as output:
        output.write(contents.encode() if isinstance(contents, str) else contents)
        output.publish(saving_again=saving_again)


class Output:
    """A file that grows as NAME.partial.EXT, and takes its own name only when it is whole.

    Open it before a long run, so that a bad name costs no waiting. One that is not finished in
    its `with` block is deleted. A stream is simply added to.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._error_prefix = f"cannot write {path}"
        self._draft: Path | None = None
        with blame(self._error_prefix):
            if is_stream(path):
                sys.stdout.flush()
                # Opening our own standard output again by name would overwrite what has been
                # printed, so its descriptor is duplicated instead.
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
        """Append all of the contents or none, so that a full disk leaves no half-written line."""
        data = contents.encode(errors="replace") if isinstance(contents, str) else contents
        with blame(self._error_prefix):
            size = os.fstat(self._descriptor).st_size
            try:
                with open(self._descriptor, "wb", closefd=False) as file:
                    file.write(data)
            except OSError:
                with suppress(OSError):  # A pipe or a device cannot take anything back.
                    os.ftruncate(self._descriptor, size)
                raise

    def finish(self, *, whole: bool) -> Path:
        """End a run's file, and return its path. An incomplete file keeps its draft's name."""
        if self._draft and not whole:
            part, self._draft = self._draft, None
            warn(f"What there is of {self.path} is in {part}.")
            return part
        self.publish()
        return self.path

    def publish(self, *, saving_again: bool = False) -> None:
        """Give the draft its real name. `saving_again` is as for `write_file`."""
        if self._draft:
            with blame(self._error_prefix), uninterrupted():
                os.fsync(self._descriptor)
                self._close()  # Windows cannot rename an open file.
                target = self.path.resolve()
                if not saving_again and _would_be_lost(target, self._draft):
                    _keep_as_backup(target)
                self._draft.replace(target)
                self._draft = None

    def _close(self) -> None:
        if self._descriptor >= 0:
            os.close(self._descriptor)
            self._descriptor = -1


def check_replaceable(path: Path) -> None:
    """Raise if no command may overwrite this: a database, a program or a read-only file."""
    with suppress(FileNotFoundError):
        path.stat()  # This raises for a loop of symbolic links, which must not be replaced.
    database = _is_database(path)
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


def _is_database(path: Path) -> bool:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(len(DATABASE_START)) == DATABASE_START
    return False


def _would_be_lost(old: Path, new: Path) -> bool:
    """Whether replacing `old` would lose anything: it is not empty, and `new` differs from it."""
    if not old.exists() or old.stat().st_size == 0:
        return False
    return _digest_of(old) != _digest_of(new)


def _digest_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _keep_as_backup(path: Path) -> None:
    backup = path.with_name(f"{path.name}.bak")
    if os.path.lexists(backup):
        backup = next_free(backup)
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
            # On Windows every device has inode 0, so they would all seem to be the same file.
            if found.st_ino and os.path.samestat(found, os.fstat(descriptor)):
                return descriptor
    return None


def _copy_permissions(old: Path, new: Path) -> None:
    """Copy the owner and the mode where that is possible.

    Only root can change a file's owner, and some disks have no modes.
    """
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(new, old.stat().st_uid if os.geteuid() == 0 else -1, old.stat().st_gid)
    with suppress(OSError):
        shutil.copymode(old, new)
