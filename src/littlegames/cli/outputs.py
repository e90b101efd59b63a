"""The files that a long run writes."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from littlegames.records.card_sets import shipped_sets
from littlegames.records.files import replacing
from littlegames.text.errors import BadInputError, blame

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
    """Open an output before the run, so that a bad name costs no waiting."""
    culprit = f"cannot write {path}"
    with ExitStack() as stack:
        with blame(culprit):
            file = stack.enter_context(replacing(path)) if path else None

        def write(text: str) -> None:
            with blame(culprit):
                if file:
                    file.write(text)

        yield write
        with blame(culprit):
            stack.close()
