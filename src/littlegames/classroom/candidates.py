"""Which of a student's classes and programs is the bot: the only one, or the one so named."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

from littlegames.arena.java_source import main_classes
from littlegames.bots.plugins.loading import USUAL_CLASS
from littlegames.bots.plugins.source import text_in

from .labels import listed
from .layout import Placed
from .python_classes import PythonFile, bots_among, read_python
from .unpacking import DAMAGE

USUAL_ENTRY = USUAL_CLASS.lower()
MOST_READ = 2**16  # bytes of a jar's manifest
# How a script begins, and a program for Linux or for a Mac.
EXECUTABLE_STARTS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe")
COMPILED_LIBRARY = re.compile(r"\.(o|so|dylib)(\.\d+)*$")


class Candidate(NamedTuple):
    """Something that could be a student's bot."""

    file: Placed
    class_name: str = ""  # A jar or an executable has none.

    def __str__(self) -> str:
        return f"{self.class_name} in {self.file.path}" if self.class_name else str(self.file.path)


class NoBotError(Exception):
    """The rule picks no bot. The message says why, and what would cure it."""


def candidates_in(files: Sequence[Placed], lent: Sequence[PythonFile] = ()) -> list[Candidate]:
    """Python classes that have `choose`, Java classes that have `main`, jars and executables.

    A Python class may inherit its `choose` from a class in the `lent` files.
    """
    python = {file: read_python(file.data.read_bytes()) for file in files if _suffix(file) == ".py"}
    bots = bots_among(each for read in (*python.values(), *lent) for each in read.classes)
    found = []
    for file in files:
        if file in python:
            found += [Candidate(file, each.name) for each in python[file].classes if each in bots]
        elif _suffix(file) == ".java":
            names = main_classes(text_in(file.data), file.path.stem)
            found += [Candidate(file, name) for name in names]
        elif _suffix(file) == ".jar":
            if _is_runnable_jar(file):
                found.append(Candidate(file))
        elif is_executable(file):
            found.append(Candidate(file))
    return found


def pick(candidates: Sequence[Candidate], entry_name: str) -> Candidate:
    """The only candidate, or the one with the entry's name. A class's name decides before a file's.

    Raises `NoBotError` if that leaves more than one.
    """
    wanted = entry_name.casefold()
    left = [each for each in candidates if each.class_name.casefold() == wanted] or candidates
    left = [each for each in left if wanted in _file_names(each.file)] or left
    if len(left) == 1:
        return left[0]
    raise NoBotError(
        f"more than one could be the bot: {listed([str(each) for each in candidates])}. "
        f'When there are several, the class named "{entry_name}" plays, in any letter case, or '
        "else the only class in a file of that name. Rename or remove some so that just one fits, "
        "or the teacher can choose another name with --entry"
    )


def why_none(files: Sequence[Placed], skipped: Sequence[str]) -> str:
    """Say what is missing from work that has no candidate."""
    causes = list(_causes(files))
    if skipped:
        causes.append(f"this could not be used: {listed(skipped)}")
    if causes:
        return f"no bot was found: {'; '.join(causes)}"
    if files:
        names = listed([str(file.path) for file in files])
        return f"there is no .py, .java, .jar or executable file, only {names}"
    return "the folder holds no files"


def is_executable(file: Placed) -> bool:
    """Whether a file is a program, by its first bytes. Course sites drop the executable bit."""
    with file.data.open("rb") as data:
        is_program = data.read(4).startswith(EXECUTABLE_STARTS) or _suffix(file) == ".exe"
    return is_program and not COMPILED_LIBRARY.search(file.path.name)


def _causes(files: Sequence[Placed]) -> Iterator[str]:
    lacking = {
        ".py": "no class has a choose method in",
        ".java": "no class has a main method in",
        ".jar": "no Main-Class is named in",
    }
    for suffix, words in lacking.items():
        if names := [str(file.path) for file in files if _suffix(file) == suffix]:
            yield f"{words} {listed(names)}"
    for file in files:
        if _suffix(file) == ".py" and (error := read_python(file.data.read_bytes()).error):
            yield f"Python cannot read {file.path} ({error})"
        elif file.path.name == "package.bluej":
            yield "BlueJ can call any method, but a bot starts at public static void main(String[])"
            return


def _is_runnable_jar(file: Placed) -> bool:
    """Whether a jar names a main class. One that does not is a library."""
    try:
        with ZipFile(file.data) as jar, jar.open("META-INF/MANIFEST.MF") as manifest:
            return b"main-class:" in manifest.read(MOST_READ).lower()
    except KeyError:
        return False
    except (*DAMAGE, RuntimeError, OSError):
        return True  # It may be the bot, and trying it will tell the student what is wrong.


def _file_names(file: Placed) -> set[str]:
    name = file.plain_name.casefold()
    return {name, PurePosixPath(name).stem, file.path.stem.casefold()}


def _suffix(file: Placed) -> str:
    return file.path.suffix.lower()
