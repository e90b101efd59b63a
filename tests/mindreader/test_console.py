import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import Terminal, position
from rich.cells import cell_len

from littlegames.mindreader import CARDS, Game, Player, Rules
from littlegames.mindreader.console import Console

PROMPT = "? for help): "
PLAY = ("mindreader", "--level", "easy", "--seed", 3)


@pytest.fixture
def sit(monkeypatch, capsys):
    def run(game, typed):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        game.run(Console())
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("jab", "Jab is banned: Armlock bans attacks this turn."),
        ("suplex", "Suplex is not in your hand."),
        ("0", 'no card "0"'),
        ("-1", 'no card "-1"'),
        ("9" * 5000, "no card"),
        ("\x1b[2J", r'no card "\x1b[2J"'),
        ("", "Type a number from 1 to 2"),
        ("info Mind Probe", "It beats blocks and loses to attacks."),
        ("info 1", "Guard (block): returns to your hand."),
        ("discards", "Discarded by Bob: none"),
        ("rules", "a deck of 36 cards"),
        ("help", "both discard piles"),
    ],
    ids=lambda value: value[:12],
)
def test_anything_but_a_legal_card_is_answered_and_asked_again(sit, typed, told):
    game = position(["jab guard trip", "trip"], banned=("attack", None))
    out = sit(game, f"\n{typed}\n")
    assert told in out
    assert "BANNED: Armlock bans attacks this turn" in out
    assert (out.count(PROMPT), game.turns) == (2, ())


@pytest.mark.parametrize("typed", ["2", "second-wind", "SECOND WIND", " Second  wind "])
def test_a_card_is_chosen_by_number_id_or_name(sit, typed):
    game = position(["jab second-wind", "jab"])
    assert "Ann gains 2 lives." in sit(game, f"\n{typed}\n\n1\n")


def test_a_hand_of_banned_cards_is_not_asked_for_one(sit):
    out = sit(position(["jab", "trip"], banned=("attack", None)), "\n\n\n1\n")
    assert "Ann had no legal card. Bob plays Trip" in out


def test_playing_again_keeps_the_score_and_nothing_else(cli):
    out = cli(*PLAY, "--record", "g.json", typed="1\nresign\nperhaps\ny\nresign\nn\n").out
    assert "Score: You 0, Computer 2" in out
    second = json.loads(Path("g-2.json").read_text())
    assert ([len(draws) for draws in second["draws"]], second["turns"]) == ([4, 4], [])
    assert out.count("hand 4  deck 32") == 4


@pytest.mark.parametrize("name", ["[bold]x[/]", "李" * 40, "w" * 40])
def test_names_stay_text_within_80_columns(cli, name):
    out = cli(*PLAY, "--names", name, name, "--rule", "lives=100", typed="1\n" * 400).out
    assert name in out
    assert "Game over" in out
    assert max(map(cell_len, out.splitlines())) <= 80


def test_the_package_plays_by_itself():
    command = [sys.executable, "-m", "littlegames.mindreader"]
    run = subprocess.run(command, input=b"1\n" * 200, capture_output=True, check=True)
    assert b"Score: You" in run.stdout


def test_bots_hear_how_each_game_ended(sit):
    class Listener:
        def choose(self, view):
            return view.legal[0]

        def game_over(self, view):
            heard.append(view.result)

    heard = []
    sit(Game(Rules(), (Player("You"), Player("Bot", Listener()))), "resign\nn\n")
    assert heard == ["won"]


def test_two_players_leave_nothing_on_the_screen_or_in_its_scrollback():
    terminal = Terminal("mindreader", "--two-players", "--seed", 1, "--rule", "hand=20", rows=12)
    for _ in range(2):
        terminal.child.expect_exact("(q to quit): ")
        assert not [card for card in CARDS if card.name.lower() in terminal.text().lower()]
        terminal.child.sendline("")
        terminal.answer(PROMPT, "cards")
        terminal.child.expect_exact(PROMPT)
        assert "Haymaker" in terminal.text()
        terminal.child.sendline("haymaker")
    terminal.answer("(q to quit): ", "q")
    assert terminal.finish() == 0
    assert {card.id for card in CARDS if card.name in terminal.text()} == {"haymaker"}


def test_without_colour_the_screen_says_the_same():
    screens = []
    for env in ({}, {"NO_COLOR": "1"}):
        terminal = Terminal(*PLAY, **env)
        for typed in ("1", "quit"):
            terminal.answer(PROMPT, typed)
        terminal.finish()
        screens.append(terminal)
    assert screens[0].text() == screens[1].text()
    assert ["\x1b[31m" in terminal.logged for terminal in screens] == [True, False]
