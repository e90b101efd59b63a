"""The copies that students' bots run from, so that the download itself is never changed."""

import hashlib
import posixpath
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from .layout import is_zip

Places = Mapping[PurePosixPath, Path]  # what to copy to each place in a student's folder


@contextmanager
def folder_for(source: Path) -> Iterator[Path]:
    """An empty folder, which outlasts the run so that its faults can be reproduced.

    A download gets the same one each time, unless another run is playing there.
    """
    classes = user_cache_path("littlegames") / "classes"
    try:
        classes.mkdir(0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=classes).close()
    except OSError:  # as in a read-only home
        classes = Path(tempfile.mkdtemp(prefix="littlegames-"))
    digest = hashlib.sha256(bytes(source.resolve())).hexdigest()[:8]
    for number in count(1):
        folder = classes.resolve() / f"{digest}-{number}"
        with suppress(Timeout):
            lock = FileLock(f"{folder}.lock").acquire(blocking=False)
            break
    with lock:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        yield folder


def copy_to(home: Path, places: Places) -> None:
    """Copy the files, and make each executable, since course sites drop that permission."""
    for place, data in places.items():
        copy = home / place
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(data, copy)
        copy.chmod(0o700)


def fingerprint(places: Places, bot: PurePosixPath) -> frozenset[tuple[str, str]]:
    """What two entries have in common if they are the same files, laid out alike around the bot.

    The bot's own name is left out, as ann.py and bo.py must differ in that. So are zips, whose
    members are among the files, and whose bytes change with the time of packing.
    """
    hashes = {}
    for place, data in places.items():
        if not is_zip(place.name):
            name = bot.suffix if place == bot else posixpath.relpath(f"/{place}", f"/{bot.parent}")
            with data.open("rb") as file:
                hashes[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return frozenset(hashes.items())
