"""The Silly answer at the keyboard."""

import inspect
import io
import re
import sys
from contextlib import nullcontext

import pytest
from helpers import DECKS
from rich.cells import cell_len
from silly_shuffles import shuffling_into

from littlegames.answers.silly.game_model import GameModel
from littlegames.answers.silly.queue import Queue
from littlegames.answers.silly.silly_card_game import SillyCardGame
from littlegames.answers.silly.stack import Stack


@pytest.fixture
def sit(monkeypatch, capsys):
    """Type some answers, with the named decks for shuffles, and return the output."""

    def run(typed, *names):
        decks = [DECKS[name]["deck"] for name in names]
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with shuffling_into(decks) if decks else nullcontext():
            SillyCardGame.main()
        return capsys.readouterr().out

    return run


def test_the_answer_welcomes_shows_each_turn_and_says_goodbye(sit):
    out = sit("Ann\nBob\n\n\nq\n", "quick")
    assert out.startswith("Welcome")
    assert out.endswith(
        "Turn 2: Bob\n"
        "  Queue:   3 6 6 2 10 11 4\n"
        "  Discard: 9\n"
        "  Plays:   3, which is lower than 9\n"
        "  Takes:   5 1\n\n"
        "Enter = next turn, a = all the rest, q = quit: \n\n"
        "Thanks for playing the Silly Card Game. Goodbye!\n"
    )


def test_every_comparison_that_the_answer_prints_is_true(sit):
    out = sit("\n\na\nn\n", "player-1-wins")
    turns = re.findall(r"Discard: (\d+)\n  Plays: +(\d+), which is (\w+) \w+ (\d+)", out)
    assert len(turns) == DECKS["player-1-wins"]["turns"]
    for discard, card, word, covered in turns:
        assert covered == discard
        assert (word == "higher", word == "equal") == (int(card) > int(discard), card == discard)


def test_the_answer_plays_again_and_keeps_the_score(sit):
    out = sit("Ann\n\na\ny\nALL\n Yes \na\ny\na\nn\n", "quick", "endless", "player-2-wins", "quick")
    scores = re.findall(r"Games won: Ann (\d), Player 2 (\d)", out)
    assert scores == [("1", "0"), ("1", "0"), ("1", "1"), ("2", "1")]
    assert (out.count("It is a draw."), out.count("Ann wins on turn 15!")) == (1, 2)


def test_the_answer_asks_again_after_a_mistyped_answer(sit):
    out = sit("\n\nwhat\n7\na\n\nmaybe\nn\n", "quick")
    assert (out.count("Please press Enter"), out.count("Please type y or n")) == (2, 2)
    assert out.count("Turn 1:") == 1


@pytest.mark.parametrize(
    ("typed", "words", "second"),
    [
        ("Ann\n ANN \nBob\n", "the other player has that name", "Bob"),
        ("Player 2\n\nBob\n", "the other player has that name", "Bob"),
        (f"Ann\n{'x' * 16}\n\n", "1 to 15", "Player 2"),
        ("Ann\n\x1b[2J\nZoë\n", "printable", "Zoë"),
    ],
)
def test_the_answer_refuses_a_taken_or_unfit_name(sit, typed, words, second):
    out = sit(typed + "\n\n", "quick")
    assert words in out
    assert f"Turn 2: {second}\n" in out


@pytest.mark.parametrize("typed", ["", "Ann\n", "\n\n", "\n\n\n", "\n\na\n"])
def test_the_answer_says_goodbye_wherever_input_ends(sit, typed):
    assert sit(typed, "quick").endswith("Goodbye!\n")


@pytest.mark.parametrize("letters", ["xy", "李王"])
def test_the_answer_keeps_to_80_columns_even_in_a_short_draw(sit, letters):
    out = sit(f"{letters[0] * 15}\n{letters[1] * 15}\na\nn\n", "short-draw-1")
    assert "A short draw" in out
    assert max(map(cell_len, out.splitlines())) <= 80


def test_every_function_of_the_silly_answer_runs_in_a_sitting(sit):
    ran, watcher = set(), sys.getprofile()
    sys.setprofile(lambda frame, event, argument: ran.add(frame.f_code))
    try:
        sit("Ann\nBob\n\n" + "a\ny\n" * 20 + "q\n")  # Most games turn the discards over.
    finally:
        sys.setprofile(watcher)
    members = [
        getattr(member, "fget", member)
        for kind in (Stack, Queue, GameModel, SillyCardGame)
        for member in (getattr(kind, name) for name in vars(kind))
    ]
    functions = list(filter(inspect.isfunction, members))
    assert len(functions) > 40
    assert [each.__qualname__ for each in functions if each.__code__ not in ran] == []
