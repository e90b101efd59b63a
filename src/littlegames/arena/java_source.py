"""What a Java file declares, found by reading it. A broken draft is read as far as it goes."""

import re
from typing import NamedTuple

COMMENT_OR_LITERAL = re.compile(
    r"""
      //[^\n]*
    | /\* .*? (?: \*/ | \Z )
    | "{3} (?: \\. | [^\\] )*? (?: "{3} | \Z )
    | " (?: \\. | [^"\\\n] )* "
    | ' (?: \\. | [^'\\\n] )+ '
    """,
    re.VERBOSE | re.DOTALL,
)
LANDMARK = re.compile(
    r"""
      [{};]
    | \b public \b
    | (?P<main> \b void \s+ main \s* \( (?: \s* | [^(),]* \b String \b [^(),]* ) \) )
    | (?<! [\w$.] ) (?: class | interface | enum | record ) \s+ (?P<name> [\w$]+ )
    """,
    re.VERBOSE,
)
PACKAGE = re.compile(r"\bpackage\s+([\w$.]+)")
DOTTED_NAME = re.compile(r"\b(?:\w+\.)+")


class Outline(NamedTuple):
    """A file's package and classes. Interfaces, enums and records count as classes."""

    package: tuple[str, ...]
    classes: list[str]  # those at the top level, the public one first
    mains: list[str]  # those with a `main`, named as `java` takes them, such as "Outer$Inner"
    compact: bool  # It has a `main` outside any class, so Java 25 makes a class of the whole file.
    packages_named: set[tuple[str, ...]]  # whatever could be a package that it uses


def main_classes(code: str, stem: str) -> list[str]:
    """The names of the classes in `code` that have a `main` method.

    `stem` is the file's name without ".java". A file with no class has that name.
    """
    outline = outline_of(code, stem)
    return [stem] if outline.compact else [simple_name(each) for each in outline.mains]


def simple_name(name: str) -> str:
    """A class's name without those of the classes around it."""
    return name.rpartition("$")[2]


def outline_of(code: str, stem: str) -> Outline:
    """Read a file's code. `stem` is its name without ".java"."""
    code = COMMENT_OR_LITERAL.sub(" ", code)
    classes, mains = _classes_and_mains(code)
    compact = "" in mains
    if compact:
        classes = mains = [_class_name_for(stem)]
    package = PACKAGE.search(code)
    # A class may be named in full with no import, so any "a.b." could mean package a or a.b.
    dotted = [name.split(".") for name in DOTTED_NAME.findall(code)]
    named = {tuple(words[:end]) for words in dotted for end in range(1, len(words))}
    return Outline(tuple(package[1].split(".")) if package else (), classes, mains, compact, named)


def _classes_and_mains(code: str) -> tuple[list[str], list[str]]:
    """The top-level classes, and those with a `main`. A `main` outside any class is ""."""
    classes: list[str] = []
    mains: list[str] = []
    blocks: list[str] = []  # For each open brace, the class that it begins, or "" if none.
    declared, public = "", False  # what has been seen of the current declaration
    for found in LANDMARK.finditer(code):
        if found["name"]:
            declared = found["name"]
            if not blocks:
                classes.insert(0 if public else len(classes), declared)
        elif found["main"]:
            if all(blocks):  # `java` cannot start a class that is inside a method.
                mains.append("$".join(blocks))
        elif found[0] == "public":
            public = True
        else:
            if found[0] == "{":
                blocks.append(declared)
            elif found[0] == "}" and blocks:
                blocks.pop()
            declared, public = "", False
    return classes, list(dict.fromkeys(mains))


def _class_name_for(stem: str) -> str:
    """A valid class name for a file, whose own name may be one like "Bot (1)"."""
    return stem if stem.isidentifier() else "_" + re.sub(r"\W", "_", stem)
