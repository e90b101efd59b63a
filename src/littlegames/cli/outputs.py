"""Keeping what a command writes apart from what it reads."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path

from littlegames.bots.players import NAMED_PLAYERS
from littlegames.bots.plugins.loading import path_of
from littlegames.card_tables.card_sets import shipped_sets, split_sheet
from littlegames.support.errors import BadInputError, blame
from littlegames.support.files import check_replaceable, is_stream

from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--report",
        type=options.file_path,
        metavar="FILE",
        help="write the results as a web page with plots",
    )
    add(
        "--csv",
        type=options.file_path,
        metavar="FILE",
        help="write the results as a table for a spreadsheet",
    )


def check(
    *outputs: Path | None,
    files: Iterable[Path | None] = (),
    sets: Sequence[str] | None = None,
    players: Iterable[str] = (),
) -> None:
    """Refuse an output that is an input, or another output.

    Every command that both reads and writes calls this first, with its arguments as given.
    """
    if not any(outputs):
        return
    bots = [path_of(player) for player in players if player not in NAMED_PLAYERS]
    tables = [
        split_sheet(name)[0]
        for name in sets or []
        if name and name.strip().casefold() not in shipped_sets()
    ]
    used = [*filter(None, files), *map(options.file_path, tables), *bots]
    for path in filter(None, outputs):
        with blame(f"cannot write {path}"):
            if not path.is_char_device() and any(_same(path, other) for other in used):
                raise ValueError("this command also uses that file, which would be overwritten")
            if not is_stream(path):
                check_replaceable(path)
        used.append(path)


def check_handbacks(folder: Path, downloads: Iterable[Path]) -> None:
    """Refuse a place for students' pages that is no folder, or would pass for a student's work."""
    if any(folder.resolve().is_relative_to(each.resolve()) for each in downloads):
        raise BadInputError(
            f"--handbacks {folder} is among the students' files; choose a folder outside them"
        )
    if folder.exists() and not folder.is_dir():
        raise BadInputError(f"--handbacks {folder} is a file, and must be a folder")


def check_ending(path: Path | None, *endings: str) -> None:
    """Refuse a name that promises a kind of file which the command cannot write.

    A name with no ending, such as a pipe's, is allowed. So is .txt, as all that we write is text.
    """
    if path and path.suffix.lower() not in ("", ".txt", *endings):
        cure = f"end it in {' or '.join(endings)}"
        if path.suffix.lower() == ".pdf" and ".html" in endings:
            cure = "end it in .html, open that in a browser, and print it to PDF"
        raise BadInputError(f"cannot write {path}: this command writes no {path.suffix}; {cure}")


def _same(path: Path, other: Path) -> bool:
    if path.exists() and other.exists():
        return path.samefile(other)
    return path.resolve() == other.resolve()
