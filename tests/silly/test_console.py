import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from helpers import DECKS
from rich.cells import cell_len

from littlegames.silly import SillyCardGame
from littlegames.text.names import check_name


def deck_file(name):
    Path("deck.txt").write_text(" ".join(map(str, DECKS[name]["deck"])))
    return "deck.txt"


def test_enter_plays_one_turn_and_a_plays_the_rest(cli):
    start = ("silly", "--deck", deck_file("quick"), "--names", "Ann", "Bob")
    two_turns = cli(*start, typed="\nwhat\n\nq\n").out
    assert "Turn 2: Bob" in two_turns
    assert "Turn 3" not in two_turns
    assert "Please press Enter" in two_turns
    assert "Ann wins after 15 turns!" in cli(*start, typed="A\nn\n").out


def test_play_again_shuffles_a_whole_fresh_deck(cli):
    typed = "Ann\n\na\nmaybe\ny\na\nyes\na\nn\n"
    run = cli("silly", "--deck", deck_file("quick"), "--seed", 1, "--record", "g.json", typed=typed)
    records = [json.loads(Path(f"g{end}.json").read_text()) for end in ("", "-2", "-3")]
    assert len({tuple(record["deck"]) for record in records}) == 3
    assert all(sorted(record["deck"]) == sorted(DECKS["quick"]["deck"]) for record in records)
    assert records[2]["players"] == ["Ann", "Player 2"]
    assert run.out.startswith("Welcome")
    assert run.out.endswith("Goodbye!\n")


@pytest.mark.parametrize(
    ("name", "words"), [("short-draw-1", "A short draw"), ("endless", "It is a draw.")]
)
def test_rare_events_are_told(cli, name, words):
    assert words in cli("silly", "--auto", "--deck", deck_file(name)).out


@pytest.mark.parametrize("name", ["x" * 40, "李" * 40, "李x" * 20, "😀 " * 20, "a " * 19 + "[b"])
def test_no_line_is_wider_than_80_columns(cli, name):
    out = cli(
        "silly", "--deck", deck_file("short-draw-1"), "--names", name, name, typed="a\nn\n"
    ).out
    assert max(map(cell_len, out.splitlines())) <= 80


def test_a_bad_name_is_asked_for_again(cli):
    out = cli("silly", typed="x" * 41 + "\n\x1b[2J\nAnn\nBob\n\n").out
    assert "1 to 40 characters" in out
    assert "control characters" in out
    assert "Turn 1: Ann" in out


def test_the_hand_in_judges_names_as_the_rest_of_the_product_does():
    def verdict(check, name):
        try:
            return check(name)
        except ValueError as error:
            return str(error)

    for code in [*range(0x3100), *range(0xD7F0, 0xE010), *range(0x3100, 0x110000, 101)]:
        for name in (chr(code), f"a{chr(code)}b"):
            assert verdict(SillyCardGame.check_name, name) == verdict(check_name, name)


def test_a_line_past_the_limit_stops_the_game_and_one_at_it_is_asked_for_again(cli):
    out = cli("silly", typed="x" * 100_000 + "\n" + "x" * 100_001 + "\nAnn\nBob\n").out
    assert out.count("Name for") == 2
    assert "a line is over 100,000 characters" in out
    assert out.endswith("Goodbye!\n")


def test_faces(cli):
    assert "9 J 9 J 5 10 Q" in cli("silly", "--auto", "--faces", "--deck", deck_file("quick")).out


def test_the_hand_in_runs_on_bare_python(cli):
    assert cli("handin", "jdoe", "--out", "new/folder").status == 0
    with zipfile.ZipFile("new/folder/jdoe_p3.zip") as archive:
        assert {name.split("/")[0] for name in archive.namelist()} == {"jdoe_p3"}
        archive.extractall()
    command = [sys.executable, "-S", "-E", "-m", "jdoe_p3"]
    run = subprocess.run(command, input="\n\na\nn\n", capture_output=True, text=True, check=True)
    assert "Games won" in run.stdout


@pytest.mark.parametrize("username", ["1abc", "j.doe", "../x", "j-doe", ""])
def test_a_username_that_cannot_begin_a_package_is_refused(cli, username):
    run = cli("handin", username)
    assert (run.status, list(Path().iterdir())) == (2, [])
    assert "cannot begin a package name" in run.err
