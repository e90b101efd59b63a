"""Compiling a Java bot, whatever its files have come to be called.

javac is given the bot alone, and finds the classes that it uses by their file names, as it does for
the student. So a draft that the bot does not use is never compiled. If javac then misses a class
that a file of another name declares, it is given that file too, and tries again.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from littlegames.bots.plugins.source import text_in
from littlegames.support.errors import BadInputError

from .java_source import Outline, outline_of, simple_name

QUICK_START = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
ENCODED = ("file", "stdin", "stdout", "stderr", "sun.stdout", "sun.stderr")
# Whatever the machine's locale, "0.25" is a number, and javac's errors are in the words below.
LOCALE = ["-Duser.language=en", "-Duser.country=US", "-Duser.script=", "-Duser.variant="]
OPTIONS = [*QUICK_START, *LOCALE, *(f"-D{each}.encoding=UTF-8" for each in ENCODED)]

ERROR = re.compile(r"^(.+\.java):(\d+): error: (.*)(?:\n.*\n.*\n +symbol: +(.*))?", re.M)
MISSING_CLASS = re.compile(r"^ +symbol: +(?:class|variable) ([\w$]+)", re.M)
MISSING_PACKAGE = re.compile(r": error: package (\S+) does not exist")
TOO_OLD_FOR_COMPACT = re.compile(r"^class, interface.* expected|classes are a preview feature")


class Source(NamedTuple):
    path: Path
    text: str
    outline: Outline


class Build(NamedTuple):
    """A compiled bot."""

    arguments: list[str]  # what `java` needs to start it
    files: dict[str, str]  # the author's paths, by the file names in a Java stack trace


def find_tool(name: str) -> str:
    """Find a JDK tool, beside javac if possible. Another `java` may be too old for its classes."""
    javac = shutil.which("javac")
    beside = shutil.which(name, path=Path(javac).resolve().parent) if javac else None
    if tool := beside or shutil.which(name):
        return tool
    raise BadInputError(f"a Java bot needs a JDK, and there is no {name} on the PATH; install one")


def compile_bot(path: Path, name: str, folder: Path, environment: Mapping[str, str]) -> Build:
    """Compile the file at `path` into the empty `folder`, to start at the class `name` if given.

    Raises `BadInputError` if it does not compile, or has no such class.
    """
    bot = _read(path.resolve())
    root = _root_of(bot)
    neighbours = _neighbours_of(bot, root)
    compiler = Compiler(folder, root, environment)
    for source in neighbours:
        compiler.offer(source)
    wanted, errors = [bot], ""
    while wanted:
        errors = compiler.compile_with(wanted)
        unused = [each for each in neighbours if each not in compiler.given]
        wanted = _holders_of_missing(errors, unused)
    if errors:
        raise BadInputError(_explain(errors, compiler.copies))
    resources = [root, root.parent / "resources"] if root.name == "java" else [root]  # as in Maven
    class_path = os.pathsep.join(map(str, [folder / "classes", *resources]))
    main = ".".join([*bot.outline.package, _class_to_start(bot, name)])
    files = {copy.name: str(source.path) for copy, source in compiler.copies.items()}
    return Build(["-cp", class_path, main], files)


class Compiler:
    """Runs javac on copies, since it refuses a byte order mark or a file with the wrong name."""

    def __init__(self, folder: Path, root: Path, environment: Mapping[str, str]) -> None:
        self.given: list[Source] = []
        self.copies: dict[Path, Source] = {}  # by their paths from the folder
        self._folder, self._root, self._environment = folder, root, environment
        self._arguments: list[str] = []
        (folder / "classes").mkdir()

    def offer(self, source: Source) -> None:
        """Put a file where javac will find it, if it looks for a class of that file's name."""
        self._copy(source, Path("offered", *source.outline.package, source.path.name))

    def compile_with(self, sources: list[Source]) -> str:
        """Compile these, and all that were given before. Return the errors, or "" if none."""
        for source in sources:
            name = source.outline.classes[0] if source.outline.classes else source.path.stem
            copy = Path("given", str(len(self.given)), f"{name}.java")
            self._copy(source, copy)
            self.given.append(source)
            self._arguments.append(str(copy))
        command = [find_tool("javac"), *(f"-J{each}" for each in OPTIONS)]
        command += ["-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", "classes"]
        # A helper may be a .class file. Where it has a source too, the .class may be out of date.
        command += ["-sourcepath", "offered", "-cp", str(self._root), "-Xprefer:source"]
        done = subprocess.run(
            [*command, *self._arguments],
            cwd=self._folder,
            env=self._environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode == 0:
            return ""
        return done.stderr + done.stdout or f"it ended with status {done.returncode}"

    def _copy(self, source: Source, copy: Path) -> None:
        try:
            (self._folder / copy).parent.mkdir(parents=True, exist_ok=True)
            (self._folder / copy).write_text(source.text, "utf-8")
        except OSError as error:
            raise BadInputError(f"cannot copy {source.path} for javac: {error.strerror}") from None
        self.copies[copy] = source


def _read(path: Path) -> Source:
    text = text_in(path)
    return Source(path, text, outline_of(text, path.stem))


def _root_of(source: Source) -> Path:
    """The folder in which a file's package path begins.

    That is the file's own folder if it does not lie in folders named for its package, as after an
    upload.
    """
    package = source.outline.package
    filed = source.path.parent.as_posix().lower().endswith("/".join(["", *package]).lower())
    return source.path.parents[len(package) if filed else 0]


def _neighbours_of(bot: Source, root: Path) -> list[Source]:
    """The other files in its folder, and in every package that any of them may name.

    The rest of `root` is not searched, because that may be somebody's whole home folder.
    """
    folders, sources = [bot.path.parent], []
    for folder in folders:  # This list grows as packages are found.
        # With a module-info.java in sight, javac would insist on building a module.
        paths = [path for path in sorted(folder.glob("*.java")) if path.stem != "module-info"]
        found = [_read(path) for path in paths if path != bot.path]
        if folder != bot.path.parent:
            # A class with no package cannot be used from another folder.
            found = [each for each in found if each.outline.package]
        sources += found
        named = {name for each in [bot, *found] for name in each.outline.packages_named}
        folders += sorted({root.joinpath(*name) for name in named} - set(folders))
    return sources


def _holders_of_missing(errors: str, sources: list[Source]) -> list[Source]:
    """The files that declare a class or a package which javac could not find."""
    packages = {tuple(name.split(".")) for name in MISSING_PACKAGE.findall(errors)}
    # In "Outer.Inner", javac takes an unknown "Outer" for a package.
    classes = {*MISSING_CLASS.findall(errors), *(package[-1] for package in packages)}
    return [
        each
        for each in sources
        if each.outline.package in packages or not classes.isdisjoint(each.outline.classes)
    ]


def _explain(errors: str, copies: Mapping[Path, Source]) -> str:
    """javac's first error on one line, with the author's own name for the file."""
    error = ERROR.search(errors)
    if not error or Path(error[1]) not in copies:
        return f"the JDK's javac failed: {' '.join(errors.split())[:300]}"
    copy, line, what, symbol = error.groups()
    source = copies[Path(copy)]
    if symbol:
        what += f": {symbol}"
    if "\\ufffd" in what:
        what += "; save it as UTF-8"
    if source.outline.compact and TOO_OLD_FOR_COMPACT.search(what):
        what += "; a main method outside any class needs Java 25"
    return f"{source.path.name} has a compile error: {what} ({source.path}, line {line})"


def _class_to_start(bot: Source, name: str) -> str:
    """The class that was asked for, or else the one with `main`: the public one, if several."""
    classes, mains = bot.outline.classes, bot.outline.mains
    if bot.outline.compact and name == bot.path.stem:
        return classes[0]
    if name:
        for each in [*mains, *classes]:
            if name in (each, simple_name(each)):
                return each
        raise BadInputError(
            f"{bot.path} has no class {name}; it has {', '.join(classes) or 'none'}"
        )
    if mains:
        return classes[0] if classes[0] in mains else mains[0]
    if classes and re.search(rf"\b{re.escape(classes[0])}\s+(extends|implements)\b", bot.text):
        return classes[0]  # It may inherit its `main`. If it does not, `java` says so.
    raise BadInputError(f"{bot.path} has no class with a main method")
