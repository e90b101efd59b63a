"""Compiling a Java bot, whatever its files have come to be called."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from littlegames.bots.plugins.source import text_in
from littlegames.support.errors import BadInputError

QUICK_START = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
ENCODED = ("file", "stdin", "stdout", "stderr", "sun.stdout", "sun.stderr")
OPTIONS = [*QUICK_START, *(f"-D{each}.encoding=UTF-8" for each in ENCODED)]
NOT_CODE = re.compile(r'//.*|/\*(?s:.*?)\*/|"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|.)\'')
OUTLINE = re.compile(
    r"[{}]|\bvoid\s+main\b|(\bpublic\s+(?:\w+\s+)*?)?\b(?:class|interface|enum|record)\s+([\w$]+)"
)
ERROR = re.compile(r"^(?:\./)?(.+\.java):(\d+): error: (.*)(?:\n.*\n.*\n +symbol: +(.*))?", re.M)


class Source(NamedTuple):
    path: Path
    code: str  # with no comments or strings
    package: list[str]
    types: list[str]  # those at the top level, the public one first
    main: str | None  # the one with a `main` method


def find_tool(name: str) -> str:
    """Look beside javac first, since another `java` may be too old for what that compiles."""
    javac = shutil.which("javac")
    beside = javac and shutil.which(name, path=Path(javac).resolve().parent)
    if tool := beside or shutil.which(name):
        return tool
    raise BadInputError(f"a Java bot needs a JDK, and there is no {name} on the PATH; install one")


def compile_bot(path: Path, folder: Path) -> tuple[list[str], dict[str, str]]:
    """Compile into `folder`. Return what `java` needs, and the author's file for each of ours."""
    javac, sources, originals = find_tool("javac"), _needed_by(_read(path.resolve())), {}
    for number, source in enumerate(sources):
        name = f"{number}/{(source.types or [source.path.stem])[0]}.java"
        (folder / name).parent.mkdir()
        (folder / name).write_text(text_in(source.path), "utf-8")
        originals[name] = str(source.path)
    options = ["-encoding", "UTF-8", "-proc:none", "-cp", ".", "-d", ".", "-J-Duser.language=en"]
    command = [javac, *options, *(f"-J{each}" for each in OPTIONS), *originals]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if error := ERROR.search(done.stderr):
        name, line, what, symbol = error.groups()
        what += f": {symbol}" if symbol else ""
        what += "; save it as UTF-8" if "\\ufffd" in what else ""
        file = Path(originals.get(Path(name).as_posix(), name))
        raise BadInputError(f"{file.name} has a compile error: {what} ({file}, line {line})")
    if done.returncode:
        raise BadInputError(f"the JDK's javac failed: {' '.join(done.stderr.split())[:300]}")
    if not (main := sources[0].main):
        raise BadInputError(f"{path} has no class with a main method")
    files = {Path(name).name: original for name, original in originals.items()}
    root = _root_of(sources[0])
    resources = [root, root.parent / "resources"] if root.name == "java" else [root]  # as in Maven
    class_path = os.pathsep.join(map(str, [folder, *resources]))
    return ["-cp", class_path, ".".join([*sources[0].package, main])], files


def _read(path: Path) -> Source:
    code = NOT_CODE.sub(" ", text_in(path))
    depth, latest, main = 0, None, None
    types: list[str] = []
    for found in OUTLINE.finditer(code):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if found[2] and depth == 0:
            latest = found[2]
            types.insert(0 if found[1] else len(types), latest)
        elif found[0].startswith("void") and depth == 1 and (not main or [latest] == types[:1]):
            main = latest
    package = re.search(r"\bpackage\s+([\w.]+)", code)
    return Source(path, code, package[1].split(".") if package else [], types, main)


def _root_of(bot: Source) -> Path:
    """The folder in which its packages begin. Files that are uploaded one by one have none."""
    filed = bot.path.parent.as_posix().lower().endswith("/".join(["", *bot.package]).lower())
    return bot.path.parents[len(bot.package) if filed else 0]


def _needed_by(bot: Source) -> list[Source]:
    """The bot, and the files whose types it names. Its folder may also hold tests and drafts."""
    root, needed = _root_of(bot), [bot]
    for source in needed:  # It grows as types are found.
        # A class may be named in full, with no import.
        dotted = [name.split(".") for name in re.findall(r"\b(?:\w+\.)+", source.code)]
        folders = {root.joinpath(*name[:n]) for name in dotted for n in range(1, len(name))}
        here = source.path.parent
        paths = sorted(path for each in {here, *folders} for path in each.glob("*.java"))
        others = [each for each in map(_read, paths) if each.package or each.path.parent == here]
        for word in sorted(set(re.findall(r"[\w$]+", source.code))):
            if not any(word in each.types for each in needed):
                holders = [each for each in others if word in each.types]
                needed += [each for each in holders if each.path.stem == word] or holders
    return needed
