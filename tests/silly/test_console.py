import json
from pathlib import Path

import pytest
from helpers import DECKS
from rich.cells import cell_len

from littlegames.silly import SillyCardGame


def deck_file(name):
    Path("deck.txt").write_text(" ".join(map(str, DECKS[name]["deck"])))
    return "deck.txt"


def test_enter_plays_one_turn_and_a_plays_the_rest(cli):
    start = ("silly", "--deck", deck_file("quick"), "--names", "Ann", "Bob")
    two_turns = cli(*start, typed="\nwhat\n\nq\n").out
    assert "Turn 2: Bob" in two_turns
    assert "Turn 3" not in two_turns
    assert "Please press Enter" in two_turns
    assert "Ann wins on turn 15!" in cli(*start, typed="A\nn\n").out


def test_play_again_shuffles_a_whole_fresh_deck(cli):
    typed = "Ann\n\na\nmaybe\ny\na\nyes\na\nn\n"
    run = cli("silly", "--deck", deck_file("quick"), "--seed", 1, "--record", "g.json", typed=typed)
    records = [json.loads(Path(f"g{end}.json").read_text()) for end in ("", "-2", "-3")]
    assert len({tuple(record["deck"]) for record in records}) == 3
    assert all(sorted(record["deck"]) == sorted(DECKS["quick"]["deck"]) for record in records)
    assert records[2]["players"] == ["Ann", "Player 2"]
    wins = [sum(record["result"]["winner"] == seat for record in records) for seat in (0, 1)]
    assert f"Games won: Ann {wins[0]}, Player 2 {wins[1]}\n" in run.out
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
    out = cli("silly", typed="x" * 41 + "\n\x1b[2J\nAnn\nANN\nBob\n\n").out
    assert "1 to 40 characters" in out
    assert "control characters" in out
    assert "the other player has that name" in out
    assert "  Bob: " in out
    assert "Turn 1: Ann" in out


def test_a_line_past_the_limit_stops_the_game_and_one_at_it_is_asked_for_again(cli):
    out = cli("silly", typed="x" * 100_000 + "\n" + "x" * 100_001 + "\nAnn\nBob\n").out
    assert out.count("Name for") == 2
    assert "a line is over 100,000 characters" in out
    assert out.endswith("Goodbye!\n")


def test_the_package_offers_the_console(capsys):
    SillyCardGame(deck=DECKS["quick"]["deck"], names=["Ann", "Bob"], auto=True).run()
    assert "Ann wins on turn 15!" in capsys.readouterr().out


def test_faces(cli):
    assert "9 J 9 J 5 10 Q" in cli("silly", "--auto", "--faces", "--deck", deck_file("quick")).out


@pytest.mark.parametrize("username", ["1abc", "j.doe", "../x", "j-doe", ""])
def test_a_username_that_cannot_begin_a_package_is_refused(cli, username):
    run = cli("handin", username)
    assert (run.status, list(Path().iterdir())) == (2, [])
    assert "cannot begin a package name" in run.err
