"""A fresh copy of a bot's modules for each match, so that no match can affect another."""

import pickle
import random
import re
import sys
import time
from types import FunctionType, ModuleType
from typing import Any

from .loading import class_in, loading, open_file, path_of
from .source import Modules, forget, imports_in, text_in

SLOW_SECONDS, LONG_SECONDS = 0.02, 1.0
PLAIN_IMPORTS = {
    "__future__",
    "collections",
    "dataclasses",
    "itertools",
    "littlegames",
    "math",
    "typing",
}
RANDOM = re.compile(r"random(?!\()")  # the module, and not `rng.random()`
PYTHONS_OWN = re.compile(r"__(?!init__)\w+__|_abc_impl")


class Copies:
    """Makes copies of one bot's modules, and keeps one of them in `sys.modules` at a time."""

    def __init__(self, player: str) -> None:
        self._player, self._file = player, open_file(path_of(player))
        # The current folder goes last, as it may well be another bot's.
        libraries = [folder for folder in sys.path if folder]
        sys.path[:] = [*libraries, *self._file.search_path(), *[""] * ("" in sys.path)]
        self._current: Modules = {}
        self._count = 0
        self._spare: Modules | None = None
        self._as_loaded: bytes | None = None
        self.slow = False
        self.text = self._file.text
        # Seeding and changing modules cost more than a simple bot's move, and do nothing for it.
        self.plain = imports_in(self.text) <= PLAIN_IMPORTS and not RANDOM.search(self.text)
        # The first run also pays for its libraries, so it takes a second to tell a slow file.
        for _ in range(2):
            seconds = self._run_first()
            if not self.slow or (self._spare and seconds > LONG_SECONDS):
                break

    def take(self, luck: int) -> tuple[Modules, Any]:
        """A copy that nothing has changed, and its bot class."""
        modules, self._spare = self._spare, None
        if modules:
            self.enter(modules)
        else:
            modules = self._run(luck)
        return modules, class_in(modules[self._file.name], self._player)

    def give_back(self, modules: Modules) -> None:
        """A file that is slow to run is not run again while a match leaves it as it was."""
        if self._as_loaded and _state_of(modules) == self._as_loaded:
            self._spare = modules

    def enter(self, modules: Modules) -> None:
        if len(sys.modules) != self._count:  # The last call imported something.
            self._current.update(self._file.imported_since(self._count))
        if modules is not self._current:
            forget(self._current)
            sys.modules.update(modules)
        self._current, self._count = modules, len(sys.modules)

    def _run(self, luck: int) -> Modules:
        self.enter({})
        if not self.plain:
            seed_globals(luck)
        with loading(self._file):
            self._current = self._file.run()
        self._count = len(sys.modules)
        return self._current

    def _run_first(self) -> float:
        self._count = self._count or len(sys.modules)
        seed_globals(0)
        untouched, began = _state_of_globals(), time.perf_counter()
        modules = self._run(0)
        seconds = time.perf_counter() - began
        class_in(modules[self._file.name], self._player)
        paths = (vars(module).get("__file__") for module in modules.values())
        self.text = "".join(
            text_in(path_of(path)) for path in paths if path and path.endswith(".py")
        )
        if "numpy" in self.text and "numpy" not in sys.modules:
            __import__("numpy")  # It would come too late to be seeded if a move imported it.
        self.slow = seconds > SLOW_SECONDS
        drew_luck = _state_of_globals() != untouched
        self._as_loaded = _state_of(modules) if self.slow and not drew_luck else None
        self._spare = modules if self._as_loaded else None
        return seconds


def seed_globals(luck: int) -> None:
    """Seed the generators that the matches of one process share."""
    random.seed(luck)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(luck % 2**32)
    if generator := getattr(sys.modules.get("torch"), "default_generator", None):
        generator.manual_seed(luck)


def _state_of_globals() -> list[object]:
    states: list[object] = [random.getstate()]
    if numpy := sys.modules.get("numpy"):
        states.append(pickle.dumps(numpy.random.get_state()))
    if generator := getattr(sys.modules.get("torch"), "default_generator", None):
        states.append(generator.get_state().tolist())
    return states


def _state_of(modules: Modules) -> bytes | None:
    """All the data in these modules, their classes and their functions; None if it is opaque."""

    def data_in(value: Any) -> Any:
        value = value.__func__ if isinstance(value, staticmethod | classmethod) else value
        if isinstance(value, type) and value.__module__ in modules:
            return namespace(value)
        if isinstance(value, FunctionType):
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            held = [data_in(each) for each in cells if not isinstance(each, type)]
            return held, value.__defaults__, value.__kwdefaults__, namespace(value)
        is_code = isinstance(value, ModuleType | type) or hasattr(type(value), "__get__")
        return None if is_code else value

    def namespace(holder: Any) -> dict[str, Any]:
        items = vars(holder).items()
        return {key: data_in(each) for key, each in items if not PYTHONS_OWN.fullmatch(key)}

    try:
        return pickle.dumps([namespace(module) for module in modules.values()])
    except Exception:
        return None
