"""A tournament's entries: one for each student, and one for each player that is named alone."""

import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from littlegames.arena.names import names_of, numbered
from littlegames.bots.players import NAMED_PLAYERS
from littlegames.bots.plugins.loading import parts_of, path_of
from littlegames.support.errors import blame

from .candidates import USUAL_ENTRY, Candidate, NoBotError, candidates_in, pick, why_none
from .copies import copy_to, fingerprint, folder_for
from .labels import LONGEST_WHOLE_NAME, label_of, labels_of, listed
from .layout import Layout, Placed, is_zip, layout_of, places_around
from .python_classes import read_python
from .students import Student, students_in

LEGACY_NAMES = (
    "A zip has names in a legacy code page, so a bot may not find these files: {}. "
    "Rename them with English letters, or make the zip again with UTF-8 names"
)


@dataclass
class Entry:
    """A player of a tournament, or a student who is left out of it."""

    name: str  # different from every other name in the tournament
    player: str = ""  # what the referee runs
    given: str = ""  # the same player, by the teacher's own file where there is one
    student: Student | None = None
    label: str = ""  # fit to be the name of their folder and their page
    bot: str = ""  # its file, as the student knows it
    class_name: str = ""  # the class that plays, in Python or Java
    passed_over: list[str] = field(default_factory=list)  # the other candidates
    why: str = ""  # why the entry is left out, or "" if it plays
    files: list[str] = field(default_factory=list)  # the other files that came with the bot
    skipped: list[str] = field(default_factory=list)  # each with its reason
    warning: str = ""  # about something that may make it fail
    home: Path | None = None  # holds the copies
    fingerprint: Hashable = None  # the same for students who handed in the same files

    @property
    def what_plays(self) -> str:
        """Such as "MyBot in lab.zip/MyBot.java"."""
        return f"{self.class_name} in {self.bot}" if self.class_name else self.bot

    def without_folders(self, text: str) -> str:
        """A fault's text, with the student's files named as the student knows them."""
        if self.home:
            own = re.escape(str(self.home))
            return re.sub(rf"{own}[/\\]?", "", text)
        return text


@contextmanager
def entered(given: Sequence[str | Path], entry_name: str = USUAL_ENTRY) -> Iterator[list[Entry]]:
    """Yield an entry for each player. A `Path` is a folder or a zip, which gives its students."""
    names = iter(names_of([each for each in given if isinstance(each, str)]))
    entries = []
    with ExitStack() as in_use:
        for each in given:
            if isinstance(each, str):
                entries.append(_named_alone(next(names), each, entry_name))
                continue
            with blame(each):
                entries += _entries_in(each, in_use.enter_context(folder_for(each)), entry_name)
        _tell_apart(entries)
        yield entries


def teams_of(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The entries that play, with identical ones grouped. A group's first plays for them all."""
    teams = defaultdict(list)
    for entry in entries:
        if not entry.why:
            teams[entry.fingerprint or entry.name].append(entry)
    return list(teams.values())


def _named_alone(name: str, player: str, entry_name: str) -> Entry:
    """The entry of a level or a single file. If no class is picked, loading will say why."""
    if player in NAMED_PLAYERS:
        return Entry(name, player, player)
    path, (_, class_name) = path_of(player), parts_of(player)
    entry = Entry(name, player, player, label=label_of(name), bot=path.name, class_name=class_name)
    place = PurePosixPath(path.name)
    with suppress(OSError, NoBotError):
        if not class_name and (found := candidates_in([Placed(place, path, place, path.name)])):
            entry.class_name = pick(found, entry_name).class_name
            if len(found) > 1:
                entry.player = f"{player}:{entry.class_name}"
    return entry


def _entries_in(source: Path, folder: Path, entry_name: str) -> list[Entry]:
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        students = students_in(source, Path(scratch))
        layouts = list(map(layout_of, students))
        shared = _shared_files(students, layouts)
        bases = [read_python(each.data.read_bytes()) for each in shared if _is_module(each)]
        is_download = any(student.from_site for student in students)
        entries = []
        for student, layout, label in zip(students, layouts, labels_of(students), strict=True):
            entry = _entry_of(student, layout, folder / label / student.folder)
            is_loose = not student.from_site and any(file.is_loose for file in layout.files)
            if candidates := candidates_in(layout.files, bases if is_loose else []):
                _enter(entry, candidates, entry_name, layout, shared if is_loose else [])
            else:
                entry.why = why_none(layout.files, layout.skipped)
            # A file that the teacher put beside a site's download is nobody's, and gets no page.
            if student.from_site or candidates or not is_download:
                entry.label = label
            entries.append(entry)
    return entries


def _shared_files(students: Sequence[Student], layouts: Sequence[Layout]) -> list[Placed]:
    """What a loose file such as ann.py may use from beside it: modules, and work with no bot."""
    plain = [each for who, each in zip(students, layouts, strict=True) if not who.from_site]
    shared: list[Placed] = []
    for files, _ in plain:
        shared += filter(_is_module, files) if candidates_in(files) else files
    return shared


def _is_module(file: Placed) -> bool:
    return file.is_loose and file.path.suffix == ".py"


def _entry_of(student: Student, layout: Layout, home: Path) -> Entry:
    entry = Entry(student.name, student=student, home=home, skipped=layout.skipped)
    entry.files = [str(file.path) for file in layout.files]
    if student.legacy_names:
        entry.warning = LEGACY_NAMES.format(listed(student.legacy_names))
    return entry


def _enter(
    entry: Entry,
    candidates: Sequence[Candidate],
    entry_name: str,
    layout: Layout,
    shared: Sequence[Placed],
) -> None:
    """Pick the bot and copy the files, or else say why the entry is left out."""
    assert entry.student
    assert entry.home
    try:
        picked = pick(candidates, entry_name)
        bot, class_name = picked
        places = places_around(bot, layout.files)
        beside = {file.place: file.data for file in shared if bot.is_loose}
        copy_to(entry.home, beside | places)
        entry.fingerprint = class_name, fingerprint(places, bot.place)
    except NoBotError as error:
        entry.why = str(error)
        return
    except OSError as error:
        entry.why = f"its files cannot be unpacked: {error.strerror}"
        return
    entry.bot, entry.class_name = str(bot.path), class_name
    entry.files.remove(entry.bot)
    entry.passed_over = [str(each) for each in candidates if each != picked]
    copy = entry.home / bot.place
    # What came from a zip or under a site's name can only be run from its copy.
    runs_as_it_lies = not entry.student.from_site and bot.data.name == bot.path.name
    entry.player, entry.given = str(copy), str(bot.data if runs_as_it_lies else copy)
    has_several = sum(each.file == bot for each in candidates) > 1
    if has_several:
        entry.given += f":{class_name}"
    if has_several or bot.path.suffix.lower() == ".py":  # Loading might find yet more classes.
        entry.player += f":{class_name}"
    if not entry.student.from_site and not bot.is_loose and not is_zip(bot.path.parts[0]):
        entry.name += f"/{bot.path.stem}"


def _tell_apart(entries: list[Entry]) -> None:
    """Give each entry its own name and label. A student in two downloads plays from the last."""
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
        entry.name = name
        if entry.label:  # An entry with no label gets no page.
            entry.label = label
