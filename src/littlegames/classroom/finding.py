"""Which of a student's files is the bot. Code is searched here, and never run."""

import posixpath
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from littlegames.bots.plugins.source import imports_in

Programs = Mapping[PurePosixPath, str]  # each one's code

PROGRAMS = (".py", ".java", ".jar", ".exe")
MOST_READ = 2**21  # bytes of a file
# A script, and a program for Linux or for a Mac.
EXECUTABLE_STARTS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe")
LIBRARY = re.compile(r"\.(o|so|dylib)(\.\d+)*$")
USUAL_NAMES = {"bot", "mybot", "my_bot", "player", "agent", "main"}
CHOOSES = re.compile(r"^[ \t]+(async\s+)?(def\s+choose\b|choose\s*=)", re.MULTILINE)
JAVA_MAIN = re.compile(r"\bvoid\s+main\s*\(")
JAVA_COMMENT = re.compile(r"^\s*//.*|(?s:^\s*/\*.*?\*/)", re.MULTILINE)
TEST_LIBRARY = re.compile(r"^(import|from)\s+(unittest|pytest|org\.junit)\b", re.MULTILINE)
WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
SCRIPT_WORD = re.compile(
    r"test(s|er|ing)?|conftest|train(er|ing)?|eval(uate)?|bench(mark)?|setup|gradlew?|mvnw?", re.I
)


def code_in(path: PurePosixPath, data: Path) -> str | None:
    """None unless it is a program. Course sites drop the mark that makes a file executable."""
    with data.open("rb") as file:
        start = file.read(4)
        runs = start.startswith(EXECUTABLE_STARTS) and not LIBRARY.search(path.name)
        if runs or path.suffix.lower() in PROGRAMS:
            return (start + file.read(MOST_READ)).decode("utf-8-sig", "replace")
    return None


def bots_among(programs: Programs) -> list[PurePosixPath]:
    """The files that could be the bot, with nothing to choose between them."""
    # A folder that holds them all says nothing of any, even if it is called "test".
    top = posixpath.commonpath([path.parent for path in programs] or [PurePosixPath()])
    proper = {p: code for p, code in programs.items() if not is_script(p.relative_to(top), code)}
    if any(_is_java(path) and plays(path, code) for path, code in proper.items()):
        # Beside such a source, a jar is a library or was built from it.
        proper = {path: code for path, code in proper.items() if path.suffix.lower() != ".jar"}
    found = _players(proper) or _broken(proper) or _players(programs) or list(proper or programs)

    def with_neighbours(path: PurePosixPath) -> tuple[str, frozenset[str]]:
        beside = (code for other, code in programs.items() if other.parent == path.parent)
        return programs[path], frozenset(beside)

    # Of copies that are alike, the one with the shortest path stands for all.
    copies = {with_neighbours(path): path for path in sorted(found, key=lambda p: -len(str(p)))}
    return sorted(copies.values())


def plays(path: PurePosixPath, code: str) -> bool:
    """Whether a program has the mark of a bot in its language."""
    if path.suffix.lower() == ".py":
        return bool(CHOOSES.search(code))
    if _is_java(path):
        return bool(JAVA_MAIN.search(JAVA_COMMENT.sub("", code)))
    return path.suffix.lower() == ".jar" or "choose" in code


def is_script(path: PurePosixPath, code: str) -> bool:
    """Whether it is for testing, training or building a bot."""
    named = any(SCRIPT_WORD.fullmatch(word) for word in WORD.findall(path.stem))
    filed = any(SCRIPT_WORD.fullmatch(folder) for folder in path.parts[:-1])
    return named or filed or bool(TEST_LIBRARY.search(code) and not is_usual(path))


def uses(path: PurePosixPath, code: str, other: PurePosixPath) -> bool:
    """Whether a program imports another file or a folder, or names it in quotes."""
    if path.suffix.lower() == ".py" and other.suffix.lower() in (".py", ""):
        if other.stem in imports_in(code) or other.stem == "__init__":
            return True
    elif _is_java(path) and _is_java(other):
        return bool(re.search(rf"\b{re.escape(other.stem)}\b", JAVA_COMMENT.sub("", code)))
    return bool(re.search(rf"""["'/]{re.escape(other.name)}["'/]""", code))


def _players(programs: Programs) -> list[PurePosixPath]:
    found = [path for path, code in programs.items() if plays(path, code)]
    for base in found:  # It grows, as a class may inherit its `choose`.
        found += [path for path in programs if path not in found and _extends(programs, path, base)]
    # A helper class may have a `main` of its own, to try it out.
    speakers = [path for path in found if _is_java(path) and _speaks(programs, path, found)]
    found = [path for path in found if not (speakers and _is_java(path)) or path in speakers]

    def serves(helper: PurePosixPath, path: PurePosixPath) -> bool:
        used = path != helper and not is_usual(helper) and uses(path, programs[path], helper)
        return used and (is_usual(path) or _extends(programs, path, helper))

    return [each for each in found if not any(serves(each, path) for path in found)] or found


def _speaks(programs: Programs, main: PurePosixPath, mains: list[PurePosixPath]) -> bool:
    """Whether it knows the word "choose", or hands over to a class with no `main` that does."""
    reached = [main]
    for path in reached:  # It grows as classes are found.
        others = (each for each in programs if each not in reached and each not in mains)
        reached += [each for each in others if uses(path, programs[path], each)]
    return any('"choose"' in programs[path] for path in reached)


def _broken(programs: Programs) -> list[PurePosixPath]:
    """What was meant for the bot. Loading it will tell the student what is wrong."""
    if usual := [path for path in programs if is_usual(path)]:
        return usual
    return [
        path
        for path, code in programs.items()
        if (path.suffix.lower() != ".py" or "class " in code)
        and not any(uses(other, programs[other], path) for other in programs if other != path)
    ]


def _extends(programs: Programs, path: PurePosixPath, base: PurePosixPath) -> bool:
    classes = re.findall(r"^class\s+(\w+)", programs[base], re.MULTILINE)
    parents = " ".join(re.findall(r"^class\s+\w+\s*\((.*)\)", programs[path], re.MULTILINE))
    inherits = not set(classes).isdisjoint(re.findall(r"\w+", parents))
    return inherits and uses(path, programs[path], base)


def is_usual(path: PurePosixPath) -> bool:
    return path.stem.lower() in USUAL_NAMES


def _is_java(path: PurePosixPath) -> bool:
    return path.suffix.lower() == ".java"
