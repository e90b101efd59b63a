"""What the two assignments ask of the code's shape."""

import ast
import inspect
import io
import re
import tomllib

import pytest
from helpers import ROOT, doc_example, position, step

from littlegames.mindreader import CARDS, Attack, Block, Card, Game, Playable, Player, Throw
from littlegames.silly import GameModel, Queue, Stack

SOURCE = ROOT / "src/littlegames"
SILLY = sorted((SOURCE / "silly").glob("*.py"))
MINDREADER = sorted((SOURCE / "mindreader").rglob("*.py"))


def nodes(path, *kinds):
    return [
        node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, kinds)
    ]


def test_silly_has_exactly_four_classes():
    assert {(path.name, node.name) for path in SILLY for node in nodes(path, ast.ClassDef)} == {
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
    assert methods == own | {"peek", "empty", "copy", "__init__", "__eq__", "__str__"}
    assert len(kind.__parameters__) == 1


def test_piles_are_stacks_and_hands_are_queues_and_nothing_reaches_inside():
    state = vars(GameModel())
    assert type(state["_deal_stack"]) is type(state["_discard_stack"]) is Stack
    assert [type(hand) for hand in state["_hands"]] == [Queue, Queue]
    for name in ("game_model.py", "silly_card_game.py"):
        for node in nodes(SOURCE / "silly" / name, ast.Attribute):
            if node.attr.startswith("_"):
                assert ast.unparse(node.value) in {"self", "GameModel"}


def test_only_silly_card_game_prints_or_reads():
    for path in [*SILLY, SOURCE / "cli/silly.py"]:
        talks = {node.id for node in nodes(path, ast.Name)} & {"print", "input", "sys", "open"}
        assert bool(talks) == (path.name == "silly_card_game.py")


@pytest.mark.parametrize("path", SILLY + MINDREADER, ids=lambda p: str(p.relative_to(SOURCE)))
def test_everything_says_what_it_is_for_takes_returns_and_raises(path):
    for node in nodes(path, ast.Module, ast.ClassDef, ast.FunctionDef):
        doc = ast.get_docstring(node)
        assert doc
        if isinstance(node, ast.FunctionDef):
            inside = {type(part) for part in ast.walk(node)}
            for argument in node.args.args + node.args.kwonlyargs:
                assert argument.arg in {"self", "cls"} or f"{argument.arg}:" in doc, node.name
            if node.returns and ast.unparse(node.returns) != "None" and ast.Yield not in inside:
                assert "Returns:" in doc, node.name
            assert ast.Raise not in inside or "Raises:" in doc, node.name


@pytest.mark.parametrize("card", CARDS)
def test_each_card_is_a_playable_class_on_the_third_level(card):
    kind = {"attack": Attack, "block": Block, "throw": Throw}[card.type]
    assert type(card).__mro__[1:4] == (kind, Card, Playable)
    assert not card.has_own_code
    assert card.name in str(card)
    assert card.text in str(card)


@pytest.mark.parametrize("kind", [Playable, Card, Attack, Block, Throw])
def test_the_upper_levels_are_abstract(kind):
    assert Playable.__abstractmethods__ == {"play_card"}
    with pytest.raises(TypeError, match="abstract"):
        kind()


def test_effects_are_resolved_through_play_card(monkeypatch):
    monkeypatch.setattr(type(CARDS[0]), "play_card", lambda self, play: play.hurt(7))
    assert step(position(["jab", "trip"]), "jab", "trip").life == (10, 3)


@pytest.mark.parametrize(("kind", "prey"), [(Attack, Throw), (Throw, Block), (Block, Attack)])
def test_isinstance_decides_what_beats_what(kind, prey):
    class Winner(kind):
        name = "Winner"

    class Mislabelled(prey):
        name, type = "Mislabelled", kind.type

    assert "beats" in vars(kind)
    assert (Winner().beats(Mislabelled()), Winner().beats(Winner())) == (True, False)


def test_one_player_class_holds_lists_for_people_and_the_computer():
    person, computer = Game().players
    assert type(person) is type(computer) is Player
    assert (person.bot, hasattr(computer.bot, "choose")) == (None, True)
    assert type(person.deck) is type(person.hand) is type(person.discards) is list


def test_main_only_builds_a_game_and_runs_it():
    (main,) = nodes(SOURCE / "mindreader/__main__.py", ast.FunctionDef)
    assert [ast.unparse(statement) for statement in main.body[1:]] == ["Game().run(menu=True)"]


def test_the_docs_name_only_tests_that_exist():
    tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    for page in (ROOT / "docs").glob("*.md"):
        for name in re.findall(r"`(test_\w+)`", page.read_text("utf-8")):
            assert f"def {name}(" in tests


PAGES = [ROOT / f"docs/{name}.md" for name in ("assignments", "extra-credit", "code")]
PAGES += [SOURCE / "cli/enclosures/mindreader/EXTRA-CREDIT.md"]
NOT_OURS = {"instanceof", "isinstance", "chromium"}


def defined_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


@pytest.fixture(scope="module")
def names_in_the_code():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    names = set(project["optional-dependencies"])
    for path in [*SOURCE.rglob("*.py"), *(ROOT / "tests").rglob("test_*.py")]:
        tree = ast.parse(path.read_text("utf-8"))
        names |= {path.stem, *defined_in(tree)}
        for kind in (node for node in tree.body if isinstance(node, ast.ClassDef)):
            names |= {f"{kind.name}.{member}" for member in defined_in(kind)}
    return names


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_name_file_and_link_on_these_pages_exists(page, names_in_the_code):
    text = page.read_text("utf-8")
    folders = [ROOT, SOURCE, SOURCE / "mindreader", SOURCE / "mindreader/cards"]
    for word in set(re.findall(r"`(\w[\w./]*)`", text)) - NOT_OURS:
        assert word in names_in_the_code or any((each / word).exists() for each in folders), word
    for link in re.findall(r"\]\(([^)#]+)", text):
        assert (page.parent / link).exists(), link


def test_the_card_that_the_docs_add_is_dealt_and_played(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("info body slam\n"))
    exec(doc_example("docs/code.md", index=1), names := {"__name__": "example"})
    out = capsys.readouterr().out
    assert out.startswith(doc_example("docs/code.md", "text"))
    assert "It beats blocks and loses to attacks." in out
    game = position(["body-slam", "guard jab"], cards=names["deck"])
    assert step(game, "body-slam", "guard").life == (10, 7)
    assert (game.players[1].banned, len(game.players[1].discards)) == ("attack", 2)
