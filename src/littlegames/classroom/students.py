"""Whose each file of a download is, and what its student called it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from .finding import code_in, is_script, is_usual, plays, uses
from .unpacking import File, Unpacker

CANVAS = re.compile(
    r"(?P<name>.*?)(?:^|_)(?P<late>LATE_|late_)?(?P<id>\d+|anon_[^\W_]+)_"
    r"(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
NOTEPAD = re.compile(r"(\.py|\.java)\.txt$", re.IGNORECASE)
# Canvas makes bot-1.py, and from the eighth time adds a UUID. A browser makes bot (1).py.
RESUBMITTED = re.compile(r"(?<=.)-(\d{1,2}|[\da-f]{8}-[\da-f-]{27})(?=(\.\w+)*$)")
DOWNLOADED_TWICE = re.compile(r"(?<=.) ?\(\d+\)(?=(\.\w+)*$)")
HANDED_IN = re.compile(r"\.(py|java|jar|zip)(\.txt)?$", re.IGNORECASE)


@dataclass
class Student:
    name: str
    id: str = ""
    late: bool | None = None  # Only Canvas tells.
    from_site: bool = False  # Canvas or Moodle has named them.
    folder: str = ""  # what the folder that holds their files was called, if that may matter
    files: list[File] = field(default_factory=list)  # with paths from that folder
    borrowed: list[File] = field(default_factory=list)  # from beside theirs, by their code
    why: str = ""  # they are left out, if that is known already

    def programs(self) -> dict[PurePosixPath, str]:
        codes = {path: code_in(path, data) for path, data, _ in self.files if data}
        return {path: code for path, code in codes.items() if code is not None}


def students_in(source: Path, scratch: Path) -> list[Student]:
    """Everyone in a folder or a zip, in order of name. Zips are unpacked into `scratch`.

    Raises `ValueError` or `OSError` if the download as a whole cannot be used.
    """
    files = Unpacker(scratch).files_in(source)
    if not (students := _owners_of(files) if files else []):
        raise ValueError("it holds no files")
    return sorted(students, key=lambda each: (each.name.casefold(), each.id))


def _owners_of(files: Sequence[File]) -> list[Student]:
    """Every file is given to someone. What no site has named goes by its name at the top."""
    files = [file._replace(path=_without_txt(file.path)) for file in files]
    wrapper = _wrapper_of(files)
    canvas = _canvas_folders(files, wrapper)
    folders = {folder for file in files for folder in file.path.parents}
    students: dict[tuple[str, str], Student] = {}
    uploads: dict[tuple[str, str], list[tuple[int, File]]] = defaultdict(list)
    others, wrappers = [], {wrapper, *wrapper.parents}
    for file in files:
        if found := _named_by_site(file.path, canvas):
            told, within = found
            key = told["name"], told["id"] or ""
            student = students.setdefault(key, Student(key[0] or "Student", key[1], from_site=True))
            if "late" in told:
                student.late = student.late or bool(told["late"])
            uploads[key].append((int(told.get("upload") or 0), file._replace(path=within)))
            wrappers.update(file.path.parents)
        elif file.data or file.path not in folders:
            others.append(file)
    others = [file for file in others if file.path not in wrappers]
    for key, student in students.items():
        student.files = list(_restored(uploads[key]))
    return [*students.values(), *_by_top_name(others, wrapper)]


def _without_txt(path: PurePosixPath) -> PurePosixPath:
    return path.parent / NOTEPAD.sub(r"\1", path.name)


def _wrapper_of(files: Sequence[File]) -> PurePosixPath:
    """The innermost folder that holds the whole class."""
    paths = [file.path for file in files]
    wrapper = PurePosixPath(paths[0].parts[0])
    while True:
        within = [path.relative_to(wrapper) for path in paths if wrapper in path.parents]
        tops = {p.parts[0] for p in within if len(p.parts) > 1 or HANDED_IN.search(p.name)}
        if len(tops) != 1 or sum(bool(HANDED_IN.search(path.name)) for path in within) < 2:
            return wrapper
        if CANVAS.fullmatch(top := tops.pop()) or MOODLE.fullmatch(top):
            return wrapper
        wrapper /= top


def _canvas_folders(files: Sequence[File], wrapper: PurePosixPath) -> set[PurePosixPath]:
    """A name such as run_1_2_best.py is Canvas's only among its like."""
    names: dict[PurePosixPath, set[str]] = defaultdict(set)
    alone = {wrapper}  # There even one will do, if no other program lies beside it.
    for path in (file.path for file in files if HANDED_IN.search(file.path.name)):
        if match := CANVAS.fullmatch(path.name):
            names[path.parent].add(match["name"])
        else:
            alone.discard(path.parent)
    return alone | {folder for folder, found in names.items() if len(found) > 1}


def _named_by_site(
    path: PurePosixPath, canvas: set[PurePosixPath]
) -> tuple[dict[str, str], PurePosixPath] | None:
    """What the site's prefix tells, and the path that is left without it."""
    for step in reversed([path, *path.parents]):
        match = MOODLE.fullmatch(step.name)
        if match := match or (CANVAS.fullmatch(step.name) if step.parent in canvas else None):
            return match.groupdict(), match["file"].lstrip(".") / path.relative_to(step)
    return None


def _restored(uploads: list[tuple[int, File]]) -> Iterator[File]:
    """Canvas numbers its uploads in order, so of two with one name the later is known."""
    uploads = sorted((each for each in uploads if each[1].path.parts), key=lambda each: each[0])
    code = "".join(Student("", files=[file for _, file in uploads]).programs().values())
    names = {file.path.parts[0] for _, file in uploads}

    def name_of(number: int, name: str) -> str:
        if name in code and not HANDED_IN.search(name):  # Such as a real weights-2.json.
            return name
        name = RESUBMITTED.sub("", name, 1) if number else name
        plain = DOWNLOADED_TWICE.sub("", name, 1)
        return name if plain in names else plain

    latest = {name_of(number, file.path.parts[0]): number for number, file in uploads}
    for number, file in uploads:
        top, *rest = file.path.parts
        if latest[name := name_of(number, top)] == number:
            yield file._replace(path=PurePosixPath(name, *rest))
        elif not rest:
            yield File(file.path, refused="a later upload replaces it")


def _by_top_name(files: Sequence[File], wrapper: PurePosixPath) -> list[Student]:
    """A student is a file, a zip or a folder. So ann.py and ann.json are one student's."""
    folders = {folder for file in files for folder in file.path.parents}
    students: dict[str, Student] = {}
    for file in files:
        base = next(each for each in (wrapper, *wrapper.parents) if file.path.is_relative_to(each))
        path = file.path.relative_to(base)
        top = PurePosixPath(path.parts[0])
        is_folder = base / top in folders or not (file.data or file.refused)
        name = top.name if is_folder and top.suffix.lower() != ".zip" else top.stem
        student = students.setdefault(name, Student(name, folder=base.name))
        student.files.append(file._replace(path=path))
    return _sharing(students)


def _sharing(everyone: dict[str, Student]) -> list[Student]:
    """Lend each what their code uses from beside it. What is only so used is no student."""
    programs = {name: student.programs() for name, student in everyone.items()}
    owners = {
        PurePosixPath(file.path.parts[0]): name
        for name, student in everyone.items()
        for file in student.files
    }
    players = {name for name, own in programs.items() if any(plays(*each) for each in own.items())}
    # Another's bot is lent only to a file that imports it, and not for a chance mention.
    owners = {
        top: name for top, name in owners.items() if name not in players or top.suffix == ".py"
    }
    used: dict[str, set[str]] = {name: set() for name in everyone}
    for name, own in programs.items():
        for path in (path for path in own if len(path.parts) == 1):
            used[name] |= {owners[top] for top in owners if uses(path, own[path], top)} - {name}
    for name, student in everyone.items():
        scripts = [len(p.parts) == 1 and is_script(p, code) for p, code in programs[name].items()]
        serves = name not in players or players & (used[name] | set(name.split("_"))) - {name}
        if scripts and all(scripts) and serves:
            student.why = "it tests or trains another file's bot"
        needed = [name]
        for each in needed:  # It grows, as helpers use others.
            needed += sorted(used[each] - set(needed))
        student.borrowed = [file for each in needed[1:] for file in everyone[each].files]
    # A folder with a bot.py is a student's, even if it is broken and others quote its name.
    meant = {name for name, own in programs.items() for p in own if p.parts[1:] and is_usual(p)}
    helpers = set().union(*used.values()) - players - meant
    return [student for name, student in everyone.items() if name not in helpers]
