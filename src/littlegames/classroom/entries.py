"""A tournament's entries: one for each student, whose files are copied to a folder of their own."""

import hashlib
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from littlegames.arena.names import names_of, numbered
from littlegames.bots.levels import BUILT_IN
from littlegames.support.errors import blame

from .finding import bots_among
from .students import Student, students_in
from .unpacking import File

LONGEST_WHOLE_NAME, LONGEST_LABEL, MOST_LISTED = 255, 60, 6
EXECUTABLE = 0o700


@dataclass
class Entry:
    name: str  # unlike any other in the tournament
    player: str = ""  # what the referee runs
    given: str = ""  # the same, but the teacher's own file where that can run as it lies
    student: Student | None = None
    label: str = ""  # fit to be the name of their folder and their page
    bot: str = ""  # among their files
    why: str = ""  # it is left out
    files: list[str] = field(default_factory=list)  # the others that came with it
    skipped: list[str] = field(default_factory=list)  # each with its reason
    home: Path | None = None  # holds the copies

    def without_folders(self, text: str) -> str:
        """A fault's text, with the student's files named as the student knows them."""
        if self.home:
            own = re.escape(str(self.home))
            return re.sub(rf"{own}[/\\]?", "", text)
        return text


@contextmanager
def entered(given: Sequence[str | Path]) -> Iterator[list[Entry]]:
    """A path is a folder or a zip, whose students take its place among the players."""
    players = [each for each in given if isinstance(each, str)]
    names = iter(names_of(players))
    entries = []
    with ExitStack() as in_use:
        for each in given:
            if isinstance(each, str):
                name = next(names)
                entries.append(Entry(name, each, each, label=_label(name) * (each not in BUILT_IN)))
                continue
            with blame(each):
                entries += _entries_in(each, in_use.enter_context(_folder_for(each)))
        _tell_apart(entries)
        yield entries


@contextmanager
def _folder_for(source: Path) -> Iterator[Path]:
    """An empty one, which outlasts the run so that its faults can be reproduced.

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


def _entries_in(source: Path, folder: Path) -> list[Entry]:
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        students = students_in(source, Path(scratch))
        labels = numbered((_label(each.name, each.id) for each in students), LONGEST_WHOLE_NAME)
        entries = [
            _entry_of(each, folder / label) for each, label in zip(students, labels, strict=True)
        ]
    from_site = any(student.from_site for student in students)
    for entry, student, label in zip(entries, students, labels, strict=True):
        is_stray = from_site and not student.from_site and not entry.player
        entry.label = "" if is_stray or student.why else label
        lying = {str(path): data for path, data, _ in student.files}.get(entry.bot)
        if lying and not student.from_site and lying.exists():  # What was unzipped has gone.
            entry.given = str(lying)
    return entries


def _entry_of(student: Student, home: Path) -> Entry:
    entry = Entry(student.name, student=student, home=home / student.folder)
    entry.skipped = [f"{path} ({why})" for path, _, why in student.files if why]
    programs, files = student.programs(), [*student.files, *student.borrowed]
    bots, names = bots_among(programs), [str(path) for path, data, _ in files if data]
    if student.why or len(bots) != 1:
        entry.files, entry.why = names, student.why or _why_none(bots, names, entry.skipped)
        return entry
    (bot,) = bots
    entry.bot, entry.files = str(bot), [name for name in names if name != str(bot)]
    try:
        copies = _copy(files, home / student.folder)
        for path in programs:
            copies[path].chmod(EXECUTABLE)
    except OSError as error:
        entry.why = f"its files cannot be unpacked: {error.strerror}"
        return entry
    entry.player = entry.given = str(copies[bot])
    if not student.from_site and len(bot.parts) > 1 and not _is_zip(bot.parts[0]):
        entry.name = f"{student.name}/{bot.stem}"
    return entry


def _why_none(bots: Sequence[PurePosixPath], names: Sequence[str], skipped: Sequence[str]) -> str:
    if bots:
        return f"more than one file could be the bot: {listed([str(bot) for bot in bots])}"
    if skipped:
        return f"no bot was found, and this could not be used: {listed(skipped)}"
    if names:
        return f"there is no .py, .java, .jar or executable file, only {listed(names)}"
    return "the folder holds no files"


def listed(names: Sequence[str]) -> str:
    more = len(names) - MOST_LISTED
    return ", ".join(names[:MOST_LISTED]) + f" and {more:,} more" * (more > 0)


def _copy(files: Sequence[File], home: Path) -> dict[PurePosixPath, Path]:
    """A zip is unpacked where it lies, or into a folder if it would overwrite something."""
    sources = {path: data for path, data, _ in files if data}

    def unpacked(path: PurePosixPath, folder: str) -> Path:
        steps = (folder.format(step[:-4]) if _is_zip(step) else step for step in path.parts[:-1])
        return home.joinpath(*steps, path.name)

    copies = {path: unpacked(path, "") for path in sources}
    if len(set(copies.values())) < len(copies):
        copies = {path: unpacked(path, "{}-zip") for path in sources}
    for path, copy in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(sources[path], copy)
    return copies


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _label(*words: str) -> str:
    """Letters, figures and little else, as every system allows in a file's name."""
    parts = (re.sub(r'[\x00-\x1f\s<>:"/\\|?*.]+', "-", word).strip("-") for word in words)
    return "_".join(part[:LONGEST_LABEL] for part in parts if part) or "student"


def _tell_apart(entries: list[Entry]) -> None:
    """Also across downloads, where a student's last entry is the one that counts."""
    latest = {(e.student.name, e.student.id): e for e in entries if e.student and e.student.id}
    sharing = Counter(entry.name.casefold() for entry in entries)
    for entry in entries:
        if not (student := entry.student):
            continue
        if latest.get((student.name, student.id), entry) is not entry:
            entry.why, entry.label = "a later download has this student too", ""
            entry.name += " (earlier)"
        elif student.folder and sharing[entry.name.casefold()] > 1:
            entry.name = f"{student.folder}/{entry.name}"
    names = numbered((entry.name for entry in entries), LONGEST_WHOLE_NAME)
    labels = numbered((entry.label for entry in entries), LONGEST_WHOLE_NAME)
    for entry, name, label in zip(entries, names, labels, strict=True):
        entry.name, entry.label = name, entry.label and label
