"""Writes that never leave half a file."""

import errno
import itertools
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from .errors import blame
from .streams import warn

STDOUT, STDERR = 1, 2
PRIVATE, USUAL_MODE = 0o600, 0o666


def write_file(path: Path, contents: str | bytes, *, keep_earlier: bool = False) -> None:
    """Write a file whole or not at all. `keep_earlier` sets aside one that held anything else."""
    data = contents.encode() if isinstance(contents, str) else contents
    with blame(f"cannot write {path}"), replacing(path) as file:
        file.buffer.write(data)
        file.flush()
        if keep_earlier and not is_stream(path) and path.exists() and path.read_bytes() != data:
            set_aside(path)


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Open a draft that takes the place and permissions of `path` if the block ends well.

    A stream is added to as the block goes.
    """
    if is_stream(path):
        sys.stdout.flush()
        # Opening our own output again by name would write over what is printed.
        ours = _descriptor_of(path)
        descriptor = os.open(path, os.O_WRONLY) if ours is None else os.dup(ours)
        with os.fdopen(descriptor, "w", encoding="utf-8", newline="\n") as file:
            yield file
        return
    with suppress(FileNotFoundError):
        path.stat()  # A loop of links is refused, not replaced.
    path = path.resolve()
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    draft = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        draft.touch(PRIVATE if path.exists() else USUAL_MODE, exist_ok=False)
        with draft.open("a", encoding="utf-8", newline="\n") as file:
            _copy_permissions(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def set_aside(path: Path | None) -> None:
    """Rename a file that `replacing` is about to replace, and say so. It takes no room."""
    if path and not is_stream(path) and path.exists() and path.stat().st_size:
        real = path.resolve()
        backup = real.with_name(f"{real.name}.bak")
        backup = next_free(backup) if os.path.lexists(backup) else backup
        with blame(f"cannot keep the earlier {path}"):
            real.rename(backup)
        warn(f"The earlier {real.name} is kept as {backup.name}.")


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
