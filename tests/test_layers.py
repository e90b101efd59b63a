"""Which packages may import which."""

import ast
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest
from helpers import ROOT

from littlegames.lab.kernels.jit import COMPILED_FROM

SOURCE = ROOT / "src/littlegames"
LAYERS = [
    {"answers"},
    {"support"},
    {"silly", "mindreader"},
    {"card_tables"},
    {"records"},
    {"bots"},
    {"ladder"},
    {"history"},
    {"console"},
    {"arena"},
    {"classroom"},
    {"lab", "web"},
    {"toolkits", "marking"},
    {"cli", "__main__", "__init__"},
]
ROOMS = sorted(path.stem for path in SOURCE.glob("[!_]*") if path.is_dir())
HEIGHT = {name: height for height, names in enumerate(LAYERS) for name in names}
# The only imports that point the other way. None is made until it is called for.
LATE_IMPORTS = {
    "littlegames.console.sitting.Console": "mindreader",  # by Game.run
    "littlegames.bots.make_bot": "mindreader",  # by a Game with no players
    "littlegames.card_tables.card_sets.find_set": "mindreader",  # by a set's name or path
}


def imported(source, package):
    """The full name of everything that a module imports, however it is spelled."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports_of(room):
    for path in [*SOURCE.glob(f"{room}.py"), *SOURCE.glob(f"{room}/**/*.py")]:
        package = ".".join(path.parent.relative_to(SOURCE.parent).parts)
        yield from imported(path.read_text("utf-8"), package)


def test_relative_imports_are_seen():
    source = "from ...web import app\nfrom ... import cli\nfrom . import easy"
    assert list(imported(source, "littlegames.bots.levels")) == [
        "littlegames.web.app",
        "littlegames.cli",
        "littlegames.bots.levels.easy",
    ]


@pytest.mark.parametrize("room", ROOMS)
def test_imports_point_one_way(room):
    names = [name for name in imports_of(room) if LATE_IMPORTS.get(name) != room]
    used = {name.split(".")[1] for name in names if name.startswith("littlegames.")}
    assert {each for each in used - {room, "__version__"} if HEIGHT[each] >= HEIGHT[room]} == set()


@pytest.mark.parametrize("room", ROOMS)
def test_the_folders_and_files_of_a_room_form_no_cycle(room):
    def used_by(part):
        names = set(imports_of(f"{room}/{part}"))
        if (room, part) == ("mindreader", "cards"):
            names.discard("littlegames.mindreader.play.Play")  # for annotations only
        inside = [name for name in names if name.startswith(f"littlegames.{room}.")]
        return {name.split(".")[2] for name in inside} - {part}

    uses = {path.stem: used_by(path.stem) for path in (SOURCE / room).glob("[!_]*")}
    assert set(TopologicalSorter(uses).static_order()) >= set(uses)  # A cycle raises, and is named.


@pytest.mark.parametrize("game", ["silly", "mindreader"])
def test_an_answer_imports_only_the_standard_library_and_itself(game):
    itself = f"littlegames.answers.{game}."
    others = {name for name in imports_of(f"answers/{game}") if not name.startswith(itself)}
    assert {name.split(".")[0] for name in others} <= sys.stdlib_module_names


def test_the_kernel_cache_is_keyed_on_all_that_a_kernel_can_bake_in():
    covered = {path for pattern in COMPILED_FROM for path in SOURCE.glob(pattern)}
    compiling = {path for path in SOURCE.rglob("*.py") if "@kernel" in path.read_text("utf-8")}
    assert compiling | {SOURCE / "mindreader/rules.py"} <= covered
    for path in covered:
        package = ".".join(path.parent.relative_to(SOURCE.parent).parts)
        for name in {*imported(path.read_text("utf-8"), package)} - LATE_IMPORTS.keys():
            parts = name.split(".")
            whole = SOURCE.parent.joinpath(*parts).with_suffix(".py")
            holder = SOURCE.parent.joinpath(*parts[:-1]).with_suffix(".py")
            if whole.exists():
                assert whole in covered, name
            elif holder.exists() and not parts[-1].istitle() and not name.endswith("Error"):
                assert holder in covered, name  # A class can give a kernel no constant.
