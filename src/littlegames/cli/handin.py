"""`littlegames handin`: one game's answer, zipped under a student's own name."""

import argparse
import io
import sys
import unicodedata
import zipfile
from importlib.resources import files
from pathlib import Path
from string import Template

from littlegames.support.errors import BadInputError, blame
from littlegames.support.files import write_file
from littlegames.support.names import LONGEST_NAME
from littlegames.support.streams import printable

from . import options

ENDINGS = {"silly": "p3", "mindreader": "lab3"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "username",
        metavar="USERNAME",
        help="your username; the zip will be USERNAME_p3.zip or USERNAME_lab3.zip",
    )
    add(
        "--game",
        type=str.lower,
        choices=ENDINGS,
        default="silly",
        help="which game's answer to write (default: silly)",
    )
    add(
        "--out",
        type=options.file_path,
        default=Path(),
        metavar="DIR",
        help="the folder to write the zip in (default: this one)",
    )


def run(args: argparse.Namespace) -> None:
    _check_username(args.username)
    package = f"{args.username}_{ENDINGS[args.game]}"
    contents = _zipped(package, _contents(args.game, args.username, package))
    path = args.out / f"{package}.zip"
    with blame(f"cannot write {path}"):
        args.out.mkdir(parents=True, exist_ok=True)
    write_file(path, contents)
    python = "python" if sys.platform == "win32" else "python3"
    print(printable(f"Wrote {path}\nUnzip it, then play with: {python} {package}"))


def _contents(game: str, username: str, package: str) -> dict[str, bytes]:
    """The answer's files, with the student's name in each header and in the note."""
    contents = {}
    for file in (files("littlegames.answers") / game).iterdir():
        if file.name.endswith(".py"):
            header = f"# Author: {username}\n# File: {file.name}\n"
            contents[file.name] = (header + file.read_text("utf-8")).encode()
        elif file.name == "README.txt":
            note = Template(file.read_text("utf-8"))
            contents[file.name] = note.substitute(username=username, package=package).encode()
        elif file.name.endswith((".md", ".png")):
            contents[file.name] = file.read_bytes()
    return contents


def _zipped(package: str, contents: dict[str, bytes]) -> bytes:
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name in sorted(contents):
            # A fixed date makes the same zip each time, which then needs no backup.
            entry = zipfile.ZipInfo(f"{package}/{name}")
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, contents[name], zipfile.ZIP_DEFLATED)
    return zipped.getvalue()


def _check_username(username: str) -> None:
    # Python folds identifiers to NFKC, so an import could not find any other spelling.
    plain = unicodedata.is_normalized("NFKC", username)
    if not (username.isidentifier() and plain and len(username) <= LONGEST_NAME):
        raise BadInputError(
            f"the username {username[:50]!r} cannot begin a package name: use up to "
            f"{LONGEST_NAME} letters, digits and underscores, and do not start with a digit"
        )
