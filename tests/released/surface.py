"""What a program can see of littlegames: names, members, parameters and flags.

Run this at a release to pin it: python tests/released/surface.py > tests/released/surface.json
"""

import argparse
import inspect
import json
from importlib import import_module

from littlegames.cli import COMMANDS

PACKAGES = ["", ".bots", ".cli", ".mindreader", ".mindreader.cards", ".mindreader.console"]
PACKAGES += [".records", ".silly", ".toolkits.openspiel", ".toolkits.pettingzoo"]
# Nobody exports these, but a program's own card or bot is handed them.
HANDED_OUT = {"littlegames.mindreader.play": ["Play"], "littlegames.mindreader.events": ["Event"]}


def parameters(function):
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def names():
    """Each dotted name, with its parameters if it can be called."""
    modules = {f"littlegames{n}": import_module(f"littlegames{n}").__all__ for n in PACKAGES}
    found = {}
    for module, exported in (modules | HANDED_OUT).items():
        for name in exported:
            value = getattr(import_module(module), name)
            found[f"{module}.{name}"] = parameters(value) if inspect.isfunction(value) else None
            if inspect.isclass(value):
                found |= {f"{module}.{name}.{key}": each for key, each in members(value).items()}
    return found


def members(kind):
    declared = [name for base in kind.__mro__ for name in getattr(base, "__annotations__", {})]
    return {
        name: parameters(member) if inspect.isfunction(member) else None
        for name in sorted({*dir(kind), *declared})
        for member in [getattr(kind, name, None)]
        if not name.startswith("_") or (name == "__init__" and inspect.isfunction(member))
    }


def flags():
    """Each command's flags and arguments, with their choices and whether they must be given."""
    found = {}

    def visit(words, parser):
        for action in parser._actions:
            if isinstance(action, argparse._SubParsersAction):
                for name, command in action.choices.items():
                    visit(f"{words} {name}", command)
                continue
            for flag in action.option_strings or [action.dest]:
                choices = action.choices and list(action.choices)
                found[f"{words} {flag}"] = {"required": action.required, "choices": choices}

    for name in COMMANDS:
        parser = argparse.ArgumentParser()
        import_module(f"littlegames.cli.{name}").add_arguments(parser)
        visit(name, parser)
    return found


if __name__ == "__main__":
    entries = [f"{json.dumps(k)}: {json.dumps(v)}" for k, v in (names() | flags()).items()]
    print("{\n" + ",\n".join(entries) + "\n}")
