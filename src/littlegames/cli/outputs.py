"""The files that a long run writes."""

import argparse
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from littlegames.records.card_sets import shipped_sets
from littlegames.support.errors import BadInputError, blame
from littlegames.support.files import replacing

from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--report", type=options.file_path, metavar="FILE", help="write an HTML page of plots")
    add("--csv", type=options.file_path, metavar="FILE", help="write the figures as tidy rows")


def set_files(args: argparse.Namespace) -> list[Path]:
    """The files that --cards names."""
    names = [name for name in args.cards or [] if name.strip().casefold() not in shipped_sets()]
    return [options.file_path(name) for name in names if name]


def check_apart(inputs: Iterable[Path | None], outputs: Iterable[Path | None]) -> None:
    """Refuse an output that would replace an input, or another output."""
    used = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in used and not path.is_char_device():
            raise BadInputError(f"{path} is named twice, and would be overwritten")
        used.add(path.resolve())


@contextmanager
def writing(path: Path | None) -> Iterator[Callable[[str], None]]:
    """Open an output before the run, so that a bad name costs no waiting.

    Each text is written whole or not at all, so a full disk leaves no half of a line.
    """
    culprit = f"cannot write {path}"
    with ExitStack() as stack:
        with blame(culprit):
            file = stack.enter_context(replacing(path)) if path else None

        def write(text: str) -> None:
            if file:
                with blame(culprit):
                    _append(file.fileno(), text.encode(errors="replace"))

        yield write
        with blame(culprit):
            stack.close()


def _append(descriptor: int, data: bytes) -> None:
    size = os.fstat(descriptor).st_size
    try:
        with open(descriptor, "wb", closefd=False) as file:
            file.write(data)
    except OSError:
        with suppress(OSError):  # A pipe or a device cannot take anything back.
            os.ftruncate(descriptor, size)
        raise
