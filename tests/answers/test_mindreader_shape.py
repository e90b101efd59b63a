"""What the Mind Reading assignment asks of the code's shape."""

import ast
import inspect

import pytest
from handing_in import play_one_game
from helpers import ROOT

from littlegames.answers.mindreader import game, prompt
from littlegames.answers.mindreader.card import Attack, Block, Card, Playable, Throw
from littlegames.answers.mindreader.deck import new_deck, one_of_each
from littlegames.answers.mindreader.player import Player

FILES = sorted((ROOT / "src/littlegames/answers/mindreader").glob("*.py"))
GETTERS = {name for name, value in vars(Player).items() if isinstance(value, property)}
TYPES = {"attack": Attack, "block": Block, "throw": Throw}


@pytest.mark.parametrize("card", one_of_each(), ids=lambda card: card.name)
def test_each_card_is_a_class_on_the_third_level_with_its_own_play_card(card):
    assert type(card).__mro__[1:4] == (TYPES[card.type_name], Card, Playable)
    assert "play_card" in vars(type(card))
    assert str(card) == f"{card.name} ({card.type_name}): {card.text}"
    assert [each.name for each in new_deck()].count(card.name) == 3


@pytest.mark.parametrize("kind", [Playable, Card, Attack, Block, Throw])
def test_the_upper_levels_are_abstract(kind):
    assert "play_card" in kind.__abstractmethods__


@pytest.mark.parametrize(("kind", "prey"), [(Attack, Throw), (Throw, Block), (Block, Attack)])
def test_isinstance_decides_what_beats_what(kind, prey):
    class Winner(kind):
        play_card = None

    class Mislabelled(prey):
        type_name, play_card = kind.type_name, None

    assert (Winner().beats(Mislabelled()), Winner().beats(Winner())) == (True, False)


def test_one_player_class_holds_lists_for_people_and_the_computer():
    asked = []

    def resign(player, opponent):
        asked.append((player, opponent))
        raise prompt.ResignError

    play_one_game(prompt.MODES["1"], resign)
    [(person, computer)] = asked
    assert type(person) is type(computer) is Player
    assert (person.is_computer, computer.is_computer) == (False, True)
    assert type(person.deck) is type(person.hand) is type(person.discards) is list


def test_a_player_has_getters_and_nothing_that_others_can_change():
    player = Player("Ann")
    assert [name for name in vars(player) if not name.startswith("_")] == []
    player.hand.clear()
    player.deck.clear()
    assert (len(player.hand), len(player.deck)) == (3, 33)


def test_main_only_builds_a_game_and_runs_it():
    (main,) = ast.parse(inspect.getsource(game.main)).body
    assert [ast.unparse(statement) for statement in main.body[1:]] == ["Game().run()"]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_everything_says_what_it_is_for_takes_returns_and_raises(path):
    documented = (ast.Module, ast.ClassDef, ast.FunctionDef)
    # Overrides and getters take one sentence; the method that they override has the rest.
    brief = GETTERS | ({"play_card", "pay_cost"} if path.name == "deck.py" else set())
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if not isinstance(node, documented):
            continue
        doc = ast.get_docstring(node)
        assert doc[0].isupper()
        assert doc.partition("\n")[0].endswith(".")
        if not isinstance(node, ast.FunctionDef) or node.name in brief:
            continue
        if node.name == "beats" and not node.decorator_list:
            continue
        inside = {type(part) for part in ast.walk(node)}
        assert all(f"{each.arg}:" in doc for each in node.args.args if each.arg != "self")
        assert ast.unparse(node.returns) == "None" or "Returns:" in doc or "Yields:" in doc
        assert ast.Raise not in inside or "Raises:" in doc
