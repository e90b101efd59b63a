"""What the Silly assignment asks of the code's shape."""

import ast
import inspect
import re
import sys

import pytest
from helpers import ROOT

from littlegames.answers.silly.game_model import GameModel
from littlegames.answers.silly.queue import Queue
from littlegames.answers.silly.stack import Stack

SOURCE = ROOT / "src/littlegames/answers/silly"
FILES = sorted(SOURCE.glob("*.py"))
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)


def nodes(path, *kinds):
    tree = ast.parse(path.read_text("utf-8"))
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def test_silly_has_exactly_four_classes():
    assert {(path.name, node.name) for path in FILES for node in nodes(path, ast.ClassDef)} == {
        ("stack.py", "Stack"),
        ("queue.py", "Queue"),
        ("game_model.py", "GameModel"),
        ("silly_card_game.py", "SillyCardGame"),
    }


@pytest.mark.parametrize(
    ("kind", "own"), [(Stack, {"push", "pop"}), (Queue, {"enqueue", "dequeue"})]
)
def test_containers_are_generic_with_no_added_methods(kind, own):
    methods = {name for name, value in vars(kind).items() if inspect.isfunction(value)}
    assert methods == own | {"peek", "empty", "__init__", "__str__"}
    assert len(kind.__parameters__) == 1


def test_piles_are_stacks_and_hands_are_queues_and_nothing_reaches_inside():
    state = vars(GameModel()).values()
    assert [type(value) for value in state].count(Stack) == 2
    assert [Queue, Queue] in [list(map(type, value)) for value in state if type(value) is list]
    for path in FILES:
        private = [node for node in nodes(path, ast.Attribute) if node.attr.startswith("_")]
        assert {ast.unparse(node.value) for node in private} <= {"self"}


@each_file
def test_every_attribute_first_appears_in_init(path):
    def assigned(node):
        attributes = [part for part in ast.walk(node) if isinstance(part, ast.Attribute)]
        return {each.attr for each in attributes if isinstance(each.ctx, ast.Store)}

    for kind in nodes(path, ast.ClassDef):
        (init,) = (each for each in kind.body if getattr(each, "name", "") == "__init__")
        assert assigned(kind) == assigned(init)


@each_file
def test_only_silly_card_game_prints_or_reads(path):
    talks = {node.id for node in nodes(path, ast.Name)} & {"print", "input", "sys", "open"}
    assert bool(talks) == (path.name == "silly_card_game.py")


@each_file
def test_the_silly_answer_stands_alone(path):
    modules = [alias.name for node in nodes(path, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes(path, ast.ImportFrom) if node.level == 0]
    assert set(modules) <= sys.stdlib_module_names
    assert "littlegames" not in path.read_text("utf-8")


@each_file
def test_silly_says_what_everything_is_for_takes_returns_and_raises(path):
    for node in nodes(path, ast.Module, ast.ClassDef, ast.FunctionDef):
        doc = ast.get_docstring(node)
        assert re.fullmatch(r"[A-Z][a-z]* .*\.", doc.splitlines()[0])
        if isinstance(node, ast.FunctionDef):
            for argument in node.args.args:
                assert argument.arg == "self" or f"{argument.arg}:" in doc, node.name
            if ast.unparse(node.returns) != "None":
                assert "Returns:" in doc or doc.startswith("Return "), node.name
            if any(isinstance(part, ast.Raise) for part in ast.walk(node)):
                assert "Raises:" in doc, node.name
