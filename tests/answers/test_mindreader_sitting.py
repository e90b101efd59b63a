"""The Mind Reading answer at the keyboard."""

import ast
import io
import random
import re
import sys
from pathlib import Path

import pytest
from handing_in import LEGAL_CARD, holding
from helpers import Terminal

from littlegames.answers.mindreader import game

FOLDER = Path(game.__file__).parent
COMMAND = [sys.executable, "-m", "littlegames.answers.mindreader"]


@pytest.fixture
def sitting(monkeypatch, capsys):
    """Type the first lines, then play the first legal card until the game is over, and quit."""

    def run(*lines, seed=1):
        def reply(question):
            shown.append(capsys.readouterr().out + question)
            if waiting:
                return waiting.pop(0)
            if "help" in question:
                hand = "".join(shown).rpartition("Your hand:")[2]
                return re.search(LEGAL_CARD, hand)[1]
            return "go" if "type go" in question else "q"

        shown, waiting = [], list(lines)
        monkeypatch.setattr("builtins.input", reply)
        random.seed(seed)
        game.main()
        return "\n".join([*shown, capsys.readouterr().out])

    state = random.getstate()
    yield run
    random.setstate(state)


@pytest.mark.parametrize(
    ("choice", "two_people", "tie_effects"),
    [("1", False, False), ("2", True, False), (" 3 ", False, True), ("4", True, True)],
)
def test_the_menu_leads_to_both_extra_credits(sitting, choice, two_people, tie_effects):
    out = sitting("5", "", choice)
    assert out.count("That is not on the menu.") == 2
    assert ("Player 2 plays" in out, "Computer plays" in out) == (two_people, not two_people)
    assert ("both cards land" in out) == tie_effects
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize("slip", ["", "0", "-1", "99", "1.0", "²", "jabb", "info", "9" * 5000])
def test_a_mistyped_answer_plays_nothing(sitting, slip):
    out = sitting("1", slip, "resign")
    assert " plays " not in out
    assert "Player 1 resigns. Computer wins the game!" in out


def test_card_details_at_the_prompt(sitting):
    out = sitting("1", "INFO  all in", "info 1", "resign")
    assert "All-In (attack): Win, lose or tie" in out
    name, kind = re.search(r" 1\. (.*?) +(attack|block|throw) ", out).groups()
    assert f"{name} ({kind}): " in out


def test_the_hand_shows_what_each_card_does_and_which_are_banned(monkeypatch, capsys):
    player = holding("Ann", game.prompt.one_of_each())
    player.ban(game.Block)
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n"))
    game.prompt.ask_card(player, player)
    words = " ".join(capsys.readouterr().out.split())
    for number, card in enumerate(player.hand, start=1):
        note = "(banned) " if card.type_name == "block" else ""
        assert f"{number}. {card.name} {card.type_name} {note}{card.text}" in words


@pytest.mark.parametrize("typed", [["q"], ["1", "q"], ["1", " Quit"], ["2", "q"], ["2", "go", "q"]])
def test_q_quits_at_any_question(sitting, typed):
    out = sitting(*typed)
    assert (out.count("Choose a game"), " plays " in out) == (1, False)
    assert out.endswith("Goodbye!\n")


def test_a_banned_card_is_refused(monkeypatch, capsys):
    player = holding("Ann", game.prompt.one_of_each())
    player.ban(game.Block)
    monkeypatch.setattr("sys.stdin", io.StringIO("guard\n6\nMind Probe\n"))
    assert game.prompt.ask_card(player, player).name == "Mind Probe"
    assert capsys.readouterr().out.count("You may not block this turn.") == 2


def test_every_function_runs_in_an_ordinary_sitting(sitting):
    def note(frame, event, _):
        ran.add((Path(frame.f_code.co_filename).name, frame.f_code.co_firstlineno))

    ran = set()
    sys.settrace(note)
    try:
        sitting("1", "help", "cards", "discards", "info 1")
        for seed, choice in enumerate("11234"):
            sitting(choice, seed=seed)
    finally:
        sys.settrace(None)
    idle = [
        node.name
        for path in FOLDER.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.FunctionDef)
        and (path.name, [*node.decorator_list, node][0].lineno) not in ran
    ]
    assert sorted(idle) == ["beats", "play_card"]  # the two abstract ones


@pytest.mark.parametrize("key", ["c", "d"])
def test_two_players_leave_no_hand_behind_and_keep_the_scrollback(key):
    after_other_work = ["sh", "-c", 'seq -f "earlier %g" 40; exec "$@"', "-", *COMMAND]
    terminal = Terminal(command=after_other_work, saves_alternate=True)
    terminal.answer("q to quit): ", "2")
    terminal.answer("Player 1, type go", "go")
    terminal.answer("help): ", "cards\ncards\n1\n")  # in a hurry, with one Enter too many
    terminal.child.expect_exact("Player 2, type go")
    terminal.child.expect_exact("Player 2, type go")
    assert "Your hand" not in terminal.text()
    terminal.child.sendline("go")
    terminal.child.expect_exact("help): ")
    assert terminal.text().count("Your hand") == 1
    terminal.child.sendcontrol(key)
    assert terminal.finish() == 0
    assert "Your hand" not in terminal.text()
    assert "earlier 1\n" in terminal.text()
    assert terminal.text().rstrip().endswith("Goodbye!")
