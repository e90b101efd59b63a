"""Whose each file of a download is, and what its student called it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from .sites import CANVAS, MOODLE, Upload, canvas_uploads, moodle_upload
from .unpacking import WORK, File, Unpacker

NOTEPAD = re.compile(r"(\.py|\.java)\.txt$", re.IGNORECASE)
SOURCE_CODE = (".py", ".java")


@dataclass
class Student:
    """A student or a group, with all that they handed in."""

    name: str
    id: str = ""
    late: bool | None = None  # Only Canvas tells.
    from_site: bool = False  # Canvas or Moodle has named them.
    folder: str = ""  # what the folder that holds their files was called, if that may matter
    files: list[File] = field(default_factory=list)  # with paths from that folder
    uploads: dict[str, Upload] = field(default_factory=dict)  # by the first part of a file's path
    # names of files that may have been decoded wrongly
    legacy_names: list[str] = field(default_factory=list)


def students_in(source: Path, scratch: Path) -> list[Student]:
    """Everyone in a folder or a zip, in order of name. Zips are unpacked into `scratch`.

    Raises `ValueError` or `OSError` if the download as a whole cannot be used.
    """
    unpacker = Unpacker(scratch)
    files = unpacker.files_in(source)
    if not (students := _owners_of(files) if files else []):
        raise ValueError("it holds no files")
    for student in students:
        legacy = [str(file.path) for file in student.files if file.data in unpacker.legacy_named]
        student.legacy_names = [name for name in legacy if not name.isascii()]
    return sorted(students, key=lambda each: (each.name.casefold(), each.id))


def _owners_of(files: Sequence[File]) -> list[Student]:
    """Give every file to a student. Without a site's name, its top folder or own name decides."""
    files = [file._replace(path=_without_txt(file.path)) for file in files]
    top = _class_folder(files)
    canvas = _canvas_uploads(files, top)
    folders = {folder for file in files for folder in file.path.parents}
    uploads: dict[tuple[str, str], list[tuple[Upload, File]]] = defaultdict(list)
    others, outer_folders = [], {top, *top.parents}
    for file in files:
        if found := _named_by_site(file.path, canvas):
            upload, within = found
            uploads[upload.name, upload.id].append((upload, file._replace(path=within)))
            outer_folders.update(file.path.parents)
        elif file.data or file.path not in folders:
            others.append(file)
    others = [file for file in others if file.path not in outer_folders]
    return [*map(_student_of, uploads.values()), *_by_top_name(others, top)]


def _without_txt(path: PurePosixPath) -> PurePosixPath:
    return path.parent / NOTEPAD.sub(r"\1", path.name)


def _class_folder(files: Sequence[File]) -> PurePosixPath:
    """The innermost folder that holds the whole class, such as fall/submissions in a zip."""
    paths = [file.path for file in files if file.data or file.refused]
    has_work = any(WORK.search(path.name) for path in paths)
    folder = PurePosixPath(files[0].path.parts[0])
    while True:
        within = [file.path.relative_to(folder) for file in files if folder in file.path.parents]
        tops = {path.parts[0] for path in within if path.parts[1:] or WORK.search(path.name)}
        if len(tops) != 1:
            return folder
        inner = folder / tops.pop()
        held = [path for path in paths if inner in path.parents]
        work = [path for path in held if WORK.search(path.name)] if has_work else held
        if len(work) < 2 or CANVAS.fullmatch(inner.name) or MOODLE.fullmatch(inner.name):
            return folder  # The inner folder is one student's.
        folder = inner


def _canvas_uploads(files: Sequence[File], top: PurePosixPath) -> dict[PurePosixPath, Upload]:
    """The files that Canvas named. One like run_1_2_best.py counts only among others like it."""
    names_in: dict[PurePosixPath, list[str]] = defaultdict(list)
    for path in (file.path for file in files):
        names_in[path.parent].append(path.name)
    found: dict[PurePosixPath, Upload] = {}
    for folder, names in names_in.items():
        uploads = canvas_uploads(names)
        if folder == top:  # Here even one will do, if no other work lies beside it.
            has_other_work = any(WORK.search(name) for name in names if name not in uploads)
            is_canvas = len({each.name for each in uploads.values()}) > 1 or not has_other_work
        else:
            is_canvas = len({uploads[name].name for name in uploads if WORK.search(name)}) > 1
        if is_canvas:
            found |= {folder / name: upload for name, upload in uploads.items()}
    return found


def _named_by_site(
    path: PurePosixPath, canvas: Mapping[PurePosixPath, Upload]
) -> tuple[Upload, PurePosixPath] | None:
    """What the site's name tells, and the path that is left without it."""
    for step in reversed([path, *path.parents]):
        if upload := moodle_upload(step.name) or canvas.get(step):
            within = upload.file / path.relative_to(step)
            return upload._replace(file=within.parts[0] if within.parts else ""), within
    return None


def _student_of(uploads: Sequence[tuple[Upload, File]]) -> Student:
    first, _ = uploads[0]
    student = Student(first.name or "Student", first.id, from_site=True)
    if first.late is not None:
        student.late = any(upload.late for upload, _ in uploads)
    for upload, file in _with_own_names([each for each in uploads if each[0].file]):
        student.files.append(file)
        student.uploads[file.path.parts[0]] = upload
    return student


def _with_own_names(uploads: Sequence[tuple[Upload, File]]) -> Iterator[tuple[Upload, File]]:
    """Source code gets its name back, as in bot.py for bot-1.py, or it could not be imported.

    Any other file keeps its number, which may be the student's own, as in table-1.txt.
    """
    uploads = sorted(uploads, key=lambda each: each[0].number)
    taken = {upload.file for upload, _ in uploads if not upload.number}
    names: dict[Upload, str] = {}
    for upload in dict.fromkeys(upload for upload, _ in uploads):
        is_source = upload.file.lower().endswith(SOURCE_CODE)
        names[upload] = upload.file
        if is_source and upload.plain_file not in taken:
            names[upload] = upload.plain_file
            if not upload.number:  # Moodle does not tell which is the later, so both are kept.
                taken.add(upload.plain_file)
    latest = {name: upload for upload, name in names.items()}
    for upload, file in uploads:
        within = file.path.parts[1:]
        if latest[names[upload]].number == upload.number:
            yield upload, file._replace(path=PurePosixPath(names[upload], *within))
        elif not within:
            later = latest[names[upload]].file
            yield upload, File(file.path, refused=f"a later upload, {later}, replaces it")


def _by_top_name(files: Sequence[File], top: PurePosixPath) -> list[Student]:
    """Group files by the file, zip or folder at the top. ann.py and ann.json are both Ann's."""
    folders = {folder for file in files for folder in file.path.parents}
    students: dict[str, Student] = {}
    for file in files:
        base = next(each for each in (top, *top.parents) if file.path.is_relative_to(each))
        path = file.path.relative_to(base)
        first = PurePosixPath(path.parts[0])
        is_folder = base / first in folders or not (file.data or file.refused)
        name = first.name if is_folder and first.suffix.lower() != ".zip" else first.stem
        student = students.setdefault(name, Student(name, folder=base.name))
        student.files.append(file._replace(path=path))
    return list(students.values())
