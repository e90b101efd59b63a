"""Running a bot's file, with the modules that it imports from its own folder."""

import os
import re
import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import CodeType, ModuleType

PACKAGE = Path(__file__).parents[2]
LIBRARIES = tuple(f"{folder}{os.sep}" for folder in (PACKAGE, Path(os.__file__).parent))
RELATIVE_IMPORT = re.compile(r"^\s*from\s+\.", re.MULTILINE)
Modules = dict[str, ModuleType]


def text_in(path: Path) -> str:
    """A file's code, to search but never to run. It is empty if the file cannot be read."""
    try:
        return path.read_text("utf-8-sig", "replace")
    except OSError:
        return ""


class BotFile:
    """A file that can be run many times, each time into new modules."""

    def __init__(self, path: Path) -> None:
        self.path, self.folder = path, path.resolve().parent
        self.text = text_in(path)
        # The module's name must be the same in every run, so that pickles load. It cannot be the
        # file's own name, which might be that of a library, such as random.py.
        self.name = "littlegames_bot_" + re.sub(r"\W", "_", path.stem)
        while self.name in sys.modules:
            self.name += "_"
        self._package = f"{self.name}_folder"
        self._source = path.read_bytes()
        self._code: CodeType | None = None

    def run(self) -> Modules:
        """Run the file. Return its module and its neighbours', which stay in `sys.modules`."""
        self._code = self._code or compile(self._source, str(self.path), "exec", dont_inherit=True)
        before = len(sys.modules)
        # Its folder stands in for a package, so that relative imports work.
        spec = ModuleSpec(self._package, None, is_package=True)
        spec.submodule_search_locations = [str(self.folder)]
        package = sys.modules[self._package] = module_from_spec(spec)
        module = module_from_spec(ModuleSpec(f"{self._package}.{self.name}", None))
        module.__name__, module.__file__ = self.name, str(self.path)
        sys.modules[self.name] = module
        try:
            start = self.folder / "__init__.py"
            if start.is_file() and RELATIVE_IMPORT.search(self.text):
                package.__file__ = str(start)
                exec(compile(start.read_bytes(), str(start), "exec"), vars(package))
            exec(self._code, vars(module))
        except BaseException:
            forget(self.imported_since(before))
            raise
        return self.imported_since(before)

    def search_path(self) -> list[str]:
        """The folders in which the bot's imports are sought, after the installed libraries."""
        is_package = (self.folder / "__init__.py").is_file()
        return [str(self.folder), str(self.folder.parent)] if is_package else [str(self.folder)]

    def imported_since(self, count: int) -> Modules:
        """The bot's own modules, among those after the first `count` in `sys.modules`."""
        newest = list(sys.modules.items())[count:]
        return {name: module for name, module in newest if self._owns(name, module)}

    def _owns(self, name: str, module: ModuleType) -> bool:
        """Whether a module is the bot's file, or Python source from the bot's own folder."""
        if name == self.name or name.partition(".")[0] == self._package:
            return True
        about = getattr(module, "__dict__", {})
        place = about.get("__file__") or next(iter(about.get("__path__", ())), "")
        place = str(Path(place).resolve()) if place else ""
        within = place.removeprefix(f"{self.folder}{os.sep}")
        installed = place.startswith(LIBRARIES) or "site-packages" in within
        return within != place and not installed and not place.endswith((".so", ".pyd"))


def forget(modules: Modules) -> None:
    for name in modules:
        sys.modules.pop(name, None)
