"""Which Python classes have `choose`. Their code is read here, and never run."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from littlegames.bots.levels import LEVELS

CLASS_OR_CHOOSE = re.compile(r"^class\s+(\w+)|^[ \t]+def\s+choose\b", re.MULTILINE)
UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


class PythonClass(NamedTuple):
    name: str
    bases: list[str]
    defines_choose: bool


class PythonFile(NamedTuple):
    classes: list[PythonClass]
    error: str = ""  # why Python cannot read it


def read_python(source: bytes) -> PythonFile:
    """The classes that importing a file would define.

    A file with a syntax error is read line by line. Its bot must still be a candidate, or another
    class would play in its place.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = list(_run_on_import(ast.parse(source).body))
    except UNREADABLE as error:
        text = source.replace(b"\0", b"").decode(errors="ignore").lstrip("\ufeff")
        return PythonFile(list(_classes_by_line(text)), f"{type(error).__name__}: {_tell(error)}")
    imports = [each for each in statements if isinstance(each, ast.ImportFrom)]
    renamed = {alias.asname: alias.name for each in imports for alias in each.names}
    classes = {}
    for node in statements:
        if isinstance(node, ast.ClassDef):
            bases = [renamed.get(name, name) for name in map(_last_name, node.bases)]
            defines_choose = any(map(_defines_choose, node.body))
            classes[node.name] = PythonClass(node.name, bases, defines_choose)
    return PythonFile(list(classes.values()))


def bots_among(classes: Iterable[PythonClass]) -> list[PythonClass]:
    """The classes that define `choose`, or inherit it from one of these or from a level."""
    classes = list(classes)
    bots: list[PythonClass] = []
    while True:
        names = {bot.name for bot in bots} | {level.title for level in LEVELS.values()}
        found = [each for each in classes if each.defines_choose or names & set(each.bases)]
        if found == bots:
            return bots
        bots = found


def _run_on_import(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Statements outside functions and classes, and outside `if __name__ == "__main__"`."""
    for node in nodes:
        yield node
        if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
            yield from _run_on_import(node.orelse)
        elif isinstance(node, ast.If | ast.Try | ast.ExceptHandler | ast.With):
            yield from _run_on_import(ast.iter_child_nodes(node))


def _last_name(base: ast.expr) -> str:
    """`Bot` for `Bot`, `starter.Bot` or `Bot[int]`."""
    return ast.unparse(base).partition("[")[0].rpartition(".")[2]


def _defines_choose(node: ast.stmt) -> bool:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return node.name == "choose"
    return isinstance(node, ast.Assign) and "choose" in map(ast.unparse, node.targets)


def _classes_by_line(text: str) -> Iterator[PythonClass]:
    latest = None
    for found in CLASS_OR_CHOOSE.finditer(text):
        if found[1]:
            latest = found[1]
        elif latest:
            yield PythonClass(latest, [], defines_choose=True)
            latest = None


def _tell(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.lineno:
        return f"{error.msg}, at line {error.lineno}"
    return str(error)
