"""The API page lists the public names, and each has a docstring that says something."""

import ast
import re
from importlib import import_module

import griffe
import pytest
from helpers import ROOT

PAGE = (ROOT / "docs/api.md").read_text("utf-8")
ENTRIES = {
    path: members.split(", ") if members else []
    for path, members in re.findall(r"^::: (\S+)(?:\n.*\n +members: \[(.*)\])?", PAGE, re.M)
}
PUBLIC_MODULES = ["mindreader", "bots", "records", "silly", "toolkits"]
PUBLIC_MODULES += ["toolkits.gymnasium", "toolkits.pettingzoo", "toolkits.openspiel"]
FEWEST_WORDS = 4


@pytest.fixture(scope="module")
def package():
    """The source as the site's builder reads it. Unlike Python, it sees a constant's docstring."""
    return griffe.load("littlegames", search_paths=[ROOT / "src"], docstring_parser="google")


def test_every_exported_name_is_on_the_page():
    modules = [import_module(f"littlegames.{name}") for name in PUBLIC_MODULES]
    exported = {f"{module.__name__}.{name}" for module in modules for name in module.__all__}
    assert exported - ENTRIES.keys() == set()


def test_every_name_that_the_manual_imports_is_on_the_page():
    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/**/*.md"))
    lines = re.findall(r"^from littlegames.* import .*", manual, re.M)
    imports = [ast.parse(line).body[0] for line in lines]
    imported = {f"{each.module}.{name.name}" for each in imports for name in each.names}
    assert imported
    assert imported - ENTRIES.keys() == set()


@pytest.mark.parametrize("path", ENTRIES)
def test_an_entry_and_its_members_have_docstrings(path, package):
    entry = package[path.removeprefix("littlegames.")]
    for each in [entry, *(entry.all_members[name] for name in ENTRIES[path])]:
        assert each.docstring, each.path
        assert len(each.docstring.value.split()) >= FEWEST_WORDS, each.path


def test_every_field_of_a_named_tuple_is_explained():
    unexplained = []
    for path in ENTRIES:
        module, _, name = path.rpartition(".")
        entry = getattr(import_module(module), name)
        for field in getattr(entry, "_fields", ()):
            if not re.search(rf"^ +{field}: \S", entry.__doc__, re.M):
                unexplained.append(f"{name}.{field}")
    assert unexplained == []
