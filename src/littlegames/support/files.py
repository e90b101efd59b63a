"""Writes that never leave half a file."""

import errno
import itertools
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TextIO, cast

STDOUT, STDERR = 1, 2
PRIVATE, USUAL_MODE = 0o600, 0o666


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write a file that appears whole when the block ends, or not at all. It keeps its mode.

    A stream (see `is_stream`) is written to as the block goes, after what it already holds.
    """
    with _writing(path, "w", encoding="utf-8", newline="\n") as file:
        yield cast(TextIO, file)


def replace_bytes(path: Path, data: bytes) -> None:
    """As `replacing`, for a file that is not text."""
    with _writing(path, "wb") as file:
        file.write(data)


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


def _writing(path: Path, mode: str, **options: Any) -> AbstractContextManager[IO[Any]]:
    if (descriptor := _descriptor_of(path)) is not None:
        sys.stdout.flush()
        # Opening it again by name would empty it, or write over what is printed.
        return os.fdopen(os.dup(descriptor), mode, **options)
    if is_stream(path):
        return path.open(mode, **options)
    path = Path(os.path.realpath(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    return _drafting(path, path, mode, **options)


@contextmanager
def _drafting(path: Path, like: Path, mode: str, **options: Any) -> Iterator[IO[Any]]:
    """Write a draft with the permissions of `like`, if that exists, then rename it to `path`."""
    draft = path.with_name(f".{path.name[:50]}.{os.getpid()}.tmp")
    try:
        model = like.stat()
    except FileNotFoundError:
        model = None
    try:
        draft.touch(PRIVATE if model else USUAL_MODE)
        with draft.open(mode, **options) as file:
            if model:
                _copy_permissions(model, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_permissions(model: os.stat_result, path: Path) -> None:
    """As far as we may: only root can give a file away, and some disks have no modes."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(path, model.st_uid if os.geteuid() == 0 else -1, model.st_gid)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(model.st_mode))


def next_free(path: Path) -> Path:
    """Find the first of game-2.json, game-3.json and so on that does not exist."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(name for name in names if not os.path.lexists(name))


def set_aside(path: Path) -> Path | None:
    """Copy a file that is about to be replaced, and tell where; None if nothing is at stake."""
    if is_stream(path) or not path.exists() or not path.stat().st_size:
        return None
    backup = path.with_name(path.name + ".bak")
    if os.path.lexists(backup):
        backup = next_free(backup)
    with path.open("rb") as old, _drafting(backup, path, "wb") as copy:
        shutil.copyfileobj(old, copy)
    return backup
