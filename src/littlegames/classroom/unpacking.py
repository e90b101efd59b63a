"""Every file of a folder or a zip, and of the zips within it, inside fixed limits."""

import os
import re
import shutil
import unicodedata
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from littlegames.support.errors import cause_of

from .sites import MOODLE
from .zip_names import MemberName, name_of

MB = 2**20
DEEPEST_ZIP = 4
PASSWORD_FLAG = 0x1
WORK = re.compile(r"\.(py|java|jar|zip|jsonl)(\.txt)?$", re.IGNORECASE)  # what students hand in
CLUTTER = {"site-packages", "node_modules", "Thumbs.db", "desktop.ini"}
CLUTTER |= {"__MACOSX", "__pycache__", "__pypackages__", ".ipynb_checkpoints"}
HIDDEN = "a name that begins with a dot is hidden"
# The files and folders of a virtual environment, which may have been made in the bot's own folder.
ENVIRONMENT = {"pyvenv.cfg", "bin", "scripts", "lib", "lib64", "include", "share", "etc"}
ENVIRONMENT |= {".gitignore", "cachedir.tag"}
DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)


class Limit(NamedTuple):
    megabytes: int
    files: int


DOWNLOAD = Limit(2_000, 50_000)
UPLOAD = Limit(200, 5_000)  # for one file of a download, with all that is packed in it


class File(NamedTuple):
    """A file, a folder, or something that could not be used."""

    path: PurePosixPath  # from the download's own name; a zip within it stands as a folder
    data: Path | None = None  # None for a folder, and for a file that was refused
    refused: str = ""  # why


def holds_files(path: Path) -> bool:
    """Whether it is a folder or a zip."""
    return os.path.isdir(path) or path.suffix.lower() == ".zip"  # noqa: PTH112 (never raises)


class Unpacker:
    """Unpacks zips into numbered files in `scratch`, so that no member's name can lead outside."""

    def __init__(self, scratch: Path) -> None:
        self.legacy_named: set[Path] = set()  # the data of members whose names may read wrongly
        self._scratch = scratch
        self._bytes = self._files = self._written = 0

    def files_in(self, source: Path) -> list[File]:
        """Raises `ValueError` if the download as a whole cannot be used."""
        top = PurePosixPath(source.resolve().name or "class")
        if source.is_dir():
            files = list(_walk(source, top))
        else:
            files = self._unzip(source, top, DOWNLOAD, (0, 0))
        return [each for file in files for each in self._opened(file, (self._bytes, self._files))]

    def _opened(self, file: File, before: tuple[int, int], depth: int = 1) -> Iterator[File]:
        """A file and, if it is a zip, its members. The zip is kept, as a bot may read it whole."""
        if not file.data or file.path.suffix.lower() != ".zip":
            yield file
            return
        try:
            if depth > DEEPEST_ZIP:
                raise ValueError(f"zips are opened only {DEEPEST_ZIP} deep")
            members = self._unzip(file.data, file.path, UPLOAD, before)
        except (ValueError, OSError) as error:
            yield File(file.path, refused=cause_of(error))
            return
        yield file
        for member in members:
            yield from self._opened(member, before, depth + 1)

    def _unzip(
        self, data: Path, top: PurePosixPath, limit: Limit, before: tuple[int, int]
    ) -> list[File]:
        """Unpack one zip. `limit` applies to the bytes and files added since the totals in
        `before`.
        """
        try:
            with ZipFile(data) as archive:
                if _is_cut_off(data, archive):
                    raise BadZipFile
                members = _members_of(archive)
                size = self._bytes + sum(member.file_size for member in members)
                count = self._files + len(members)
                _check(size - before[0], count - before[1], limit)
                _check(size, count, DOWNLOAD)
                self._bytes, self._files = size, count
                files = (self._extract(archive, *member, top) for member in members.items())
                return list(dict.fromkeys([*files, *_hidden_work_in(archive, top)]))
        except DAMAGE:
            raise ValueError("it is damaged, or is not a zip") from None

    def _extract(
        self, archive: ZipFile, member: ZipInfo, name: MemberName, top: PurePosixPath
    ) -> File:
        parts = name.parts
        path = top.joinpath(*(part for part in parts if part != ".."))
        if ".." in parts:
            return File(path, refused="its path leads out of the zip")
        if any(map(_is_hidden, parts)):
            return File(path.parent)  # Its folder may be all that there is of a student.
        if name.is_folder:
            return File(path)
        if member.file_size > UPLOAD.megabytes * MB:
            return File(path, refused=f"it is over {UPLOAD.megabytes} MB")
        if member.flag_bits & PASSWORD_FLAG:
            return File(path, refused="it needs a password")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Others unpack without bound.
            return File(path, refused="it is not packed in the usual way, with Deflate")
        self._written += 1
        data = self._scratch / str(self._written)
        try:
            with archive.open(member) as packed, data.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        except DAMAGE:
            return File(path, refused="it is damaged")
        if name.is_legacy:
            self.legacy_named.add(data)
        return File(path, data)


def _check(size: int, count: int, limit: Limit) -> None:
    if size > limit.megabytes * MB:
        raise ValueError(f"it unpacks past the limit of {limit.megabytes:,} MB")
    if count > limit.files:
        raise ValueError(f"it unpacks past the limit of {limit.files:,} files")


def _is_cut_off(data: Path, archive: ZipFile) -> bool:
    """Whether a zip has lost its end, so that `ZipFile` found the index of a zip inside it."""
    with data.open("rb") as file:
        starts_with_member = file.read(4) == b"PK\x03\x04"
    return starts_with_member and all(member.header_offset for member in archive.infolist())


def _members_of(archive: ZipFile) -> dict[ZipInfo, MemberName]:
    """A zip's members, except those in virtual environments and hidden folders."""
    names = {member: name_of(member) for member in archive.infolist()}
    environments = {
        each.parts[:-1] for each in names.values() if each.parts[-1:] == ("pyvenv.cfg",)
    }

    def is_wanted(parts: tuple[str, ...]) -> bool:
        installed = (
            parts[:n] in environments for n, part in enumerate(parts) if _is_installed(part)
        )
        return not (any(map(_is_hidden, parts[:-1])) or parts in environments or any(installed))

    return {member: name for member, name in names.items() if is_wanted(name.parts)}


def _hidden_work_in(archive: ZipFile, top: PurePosixPath) -> Iterator[File]:
    """Hidden files that look like work, such as .ann.py, so that they are reported as unused."""
    for parts in (name_of(member).parts for member in archive.infolist()):
        depth = next((n for n, part in enumerate(parts) if _is_hidden(part)), None)
        if depth is None or ".." in parts or not WORK.search(parts[-1]):
            continue
        if depth >= len(parts) - 2 and _may_be_hidden_work(parts[depth]):
            yield File(top.joinpath(*parts[: depth + 1]), refused=HIDDEN)


def _walk(folder: Path, top: PurePosixPath) -> Iterator[File]:
    for each in sorted(folder.iterdir()):
        path = top / unicodedata.normalize("NFC", each.name)
        try:
            if _may_be_hidden_work(each.name) and _is_or_holds_work(each):
                yield File(path, refused=HIDDEN)
            if _is_hidden(each.name) or (_is_installed(each.name) and _is_environment(folder)):
                continue
            if each.is_file():
                each.open("rb").close()
                yield File(path, each)
            elif each.is_dir() and not folder.resolve().is_relative_to(each.resolve()):
                if not _is_environment(each):
                    yield File(path)
                yield from _walk(each, path)
            else:
                yield File(path, refused="it is no ordinary file")
        except OSError as error:
            yield File(path, refused=str(error.strerror))


def _is_environment(folder: Path) -> bool:
    return (folder / "pyvenv.cfg").exists()


def _is_installed(name: str) -> bool:
    return name.lower() in ENVIRONMENT


def _is_hidden(name: str) -> bool:
    """Whether a file is clutter or a dotfile.

    A Moodle name is never hidden. It begins with a dot if the student has no first name.
    """
    if name in CLUTTER or name.startswith("._"):  # A Mac puts ._bot.py beside bot.py.
        return True
    return name.startswith(".") and name != ".." and not MOODLE.fullmatch(name)


def _may_be_hidden_work(name: str) -> bool:
    return _is_hidden(name) and name not in CLUTTER and not name.startswith("._")


def _is_or_holds_work(path: Path) -> bool:
    return any(WORK.search(each.name) for each in (path, *path.glob("*")))
