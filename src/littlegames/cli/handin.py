"""`littlegames handin`: the Silly package, zipped under a student's own name."""

import argparse
import io
import unicodedata
import zipfile
from importlib.resources import files
from pathlib import Path

from littlegames.records.files import set_aside
from littlegames.text.errors import BadInputError, blame
from littlegames.text.names import LONGEST_NAME
from littlegames.text.streams import printable

from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("username", metavar="USERNAME", help="the package will be USERNAME_p3")
    add("--out", type=options.file_path, default=Path(), metavar="DIR", help="where to write it")


def run(args: argparse.Namespace) -> None:
    package = _package_name(args.username)
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", zipfile.ZIP_DEFLATED) as archive:
        for source in sorted(files("littlegames.silly").iterdir(), key=lambda file: file.name):
            if source.name.endswith(".py"):
                # A fixed date makes the same zip each time, which then needs no backup.
                entry = zipfile.ZipInfo(f"{package}/{source.name}")
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, source.read_bytes(), zipfile.ZIP_DEFLATED)
    path = args.out / f"{package}.zip"
    with blame(f"cannot write {path}"):
        args.out.mkdir(parents=True, exist_ok=True)
        if path.is_file() and path.read_bytes() != contents.getvalue() and (old := set_aside(path)):
            print(printable(f"The earlier file is kept as {old}."))
        path.write_bytes(contents.getvalue())
    print(printable(f"Wrote {path}\nUnzip it, then play with: python -m {package}"))


def _package_name(username: str) -> str:
    # Python folds identifiers to NFKC, so an import could not find any other spelling.
    plain = unicodedata.is_normalized("NFKC", username)
    if not (username.isidentifier() and plain and len(username) <= LONGEST_NAME):
        raise BadInputError(
            f"the username {username[:50]!r} cannot begin a package name: use up to "
            f"{LONGEST_NAME} letters, digits and underscores, and do not start with a digit"
        )
    return f"{username}_p3"
