"""Where each of a student's files is put, in the folder that their bot runs in."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from .students import Student


class Placed(NamedTuple):
    path: PurePosixPath  # as the student knows it, such as lab.zip/src/Bot.java
    data: Path
    place: PurePosixPath  # such as src/Bot.java
    plain_name: str  # less the number that a site may have added, as in table-1.txt
    stands_in: bool = False  # It has taken the place of a file in a zip.

    @property
    def is_loose(self) -> bool:
        """Whether it was handed in by itself, and not in a folder or a zip."""
        return len(self.path.parts) == 1


class Layout(NamedTuple):
    files: list[Placed]
    skipped: list[str]  # each with its reason


def layout_of(student: Student) -> Layout:
    """Lay out a student's files. One that came beside a zip replaces its namesake inside."""
    sources = {path: data for path, data, _ in student.files if data}
    files = {}
    for path, place in _unzipped(sources).items():
        upload = student.uploads.get(str(path))
        files[path] = Placed(path, sources[path], place, upload.plain_file if upload else path.name)
    skipped = [f"{path} ({why})" for path, _, why in student.files if why]

    def upload_number(file: Placed) -> int:
        return student.uploads[file.path.parts[0]].number if student.from_site else 0

    zipped = defaultdict(list)
    for file in files.values():
        if not file.is_loose and is_zip(file.path.parts[0]):
            zipped[file.path.name].append(file)
    for loose in [file for file in reversed(files.values()) if file.is_loose]:
        namesakes = zipped.pop(loose.path.name, None) or zipped.pop(loose.plain_name, None)
        if not namesakes:
            continue
        inner, *others = namesakes
        if others:
            paths = " or ".join(str(each.path) for each in namesakes)
            unused, why = loose, f"it is not clear whether it replaces {paths}"
        elif upload_number(inner) > upload_number(loose):
            unused, why = loose, f"a later upload, {inner.path}, replaces it"
        else:
            unused, why = inner, f"the {loose.path} that came beside the zip replaces it"
            files[loose.path] = loose._replace(place=inner.place, stands_in=True)
        del files[unused.path]
        skipped.append(f"{unused.path} ({why})")
    return Layout(list(files.values()), skipped)


def places_around(bot: Placed, files: Iterable[Placed]) -> dict[PurePosixPath, Path]:
    """What to copy to each place.

    Files that came beside the bot's zip go beside the bot, where it can import or open them. A
    numbered file such as table-1.txt is there as table.txt too, since Canvas may have numbered it.
    """
    is_in_zip = bot.stands_in or is_zip(bot.path.parts[0])
    places: dict[PurePosixPath, Path] = {}
    plain_places = {}
    for file in files:
        place = file.place
        if is_in_zip and file.is_loose and not file.stands_in:
            place = bot.place.parent / place
        places[place] = file.data
        plain_places[place.with_name(file.plain_name)] = file.data
    return plain_places | places


def is_zip(name: str) -> bool:
    """Whether a part of a path names a zip."""
    return name.lower().endswith(".zip")


def _unzipped(sources: Mapping[PurePosixPath, Path]) -> dict[PurePosixPath, PurePosixPath]:
    """Each file's place once the zips are unpacked.

    They are unpacked where they lie. If files would then collide, each zip gets a folder of its
    own.
    """

    def unzipped(path: PurePosixPath, folder: str) -> PurePosixPath:
        steps = (folder.format(step[:-4]) if is_zip(step) else step for step in path.parts[:-1])
        return PurePosixPath(*steps, path.name)

    inner = [unzipped(path, "") for path in sources if len(path.parts) > 1]
    folder = "" if len(set(inner)) == len(inner) else "{}-zip"
    return {path: unzipped(path, folder) for path in sources}
