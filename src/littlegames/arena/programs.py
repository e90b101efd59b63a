"""From a player's file to the command that runs it."""

import os
import re
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from littlegames.bots.plugins.loading import is_python, open_file, parts_of, path_of
from littlegames.support.errors import BadInputError

from . import java
from .faults import BotLimits

HEAP_SHARE = 0.75  # of the memory limit; a JVM needs the rest for itself
SHEBANG = re.compile(r"#! *(/\S+)[^\r]*(\r)?")
SETTINGS = {
    "PYTHONHASHSEED": "0",  # or a set's order would differ from one process to the next
    "PYTHONIOENCODING": "utf-8:replace",
    "LC_ALL": "C.UTF-8",  # or the teacher's locale would decide how numbers and names are read
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")},
}
# Java takes options from these. The teacher's could change a bot's heap or locale, or stop it.
JAVA_VARIABLES = {"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS"}


class Program(NamedTuple):
    language: str  # "python", "java" or "other"
    command: list[str]
    folder: Path
    settings: Mapping[str, str] = SETTINGS  # for its environment
    files: Mapping[str, str] = {}  # the author's paths, by the file names in a Java stack


def environment_with(settings: Mapping[str, str]) -> dict[str, str]:
    """The environment for a bot or its compiler: ours with `settings`, and no options for Java."""
    inherited = {name: value for name, value in os.environ.items() if name not in JAVA_VARIABLES}
    return {**inherited, **settings}


def program_of(player: str, limits: BotLimits, builds: Path) -> Program:
    """Java is compiled into a new folder in `builds`. Raises `BadInputError` if it cannot run."""
    path = path_of(player)
    folder, suffix = open_file(path).folder, path.suffix.lower()
    if is_python(player):
        settings = {"LITTLEGAMES_BOT": str(path), "PYTHONPATH": _libraries()}
        command = [sys.executable, "-P", "-m", "littlegames.arena.host", player]
        return Program("python", command, folder, SETTINGS | settings)
    heap = [f"-Xmx{int(limits.megabytes * HEAP_SHARE)}m"] if limits.megabytes else []
    if suffix in (".java", ".jar"):
        start, files = ["-jar", str(path)], dict[str, str]()
        if suffix == ".java":
            _, class_name = parts_of(player)
            build = Path(mkdtemp(dir=builds))
            start, files = java.compile_bot(path, class_name, build, environment_with(SETTINGS))
        command = [java.find_tool("java"), *java.OPTIONS, *heap, *start]
        return Program("java", command, folder, files=files)
    if not os.access(path, os.X_OK):
        raise BadInputError(f"{path} is not a .py, .java or .jar file, and is not executable")
    _check_script(path)
    return Program("other", [str(path)], folder)


def _check_script(path: Path) -> None:
    """Explain a bad #! line, for which the system would say only that there is no such file."""
    with path.open("rb") as file:
        script = SHEBANG.match(file.readline(256).decode(errors="replace"))
    if script and script[2]:
        raise BadInputError(f"{path} has Windows line endings (CRLF); save a script with LF")
    if script and not shutil.which(script[1]):
        raise BadInputError(f"{path} begins with #!{script[1]}, which is not on this machine")


def _libraries() -> str:
    """Our import path, without the current folder, which may well be another bot's."""
    folders = [Path(folder).absolute() for folder in sys.path]
    ours = Path(__file__).parents[2]
    return os.pathsep.join(str(each) for each in folders if each == ours or each != Path.cwd())
