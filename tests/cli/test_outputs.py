"""No command writes over what it reads, a bot's neighbour or a database."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from helpers import BOT

DUEL = "simulate mindreader --games 2 --workers 1 --players easy team/bot.py"
WRITERS = [
    "silly --auto --record",
    "mindreader --unrecorded --record",
    "cards --out",
    "history --export",
    "simulate silly --games 2 --records",
    "tournament --games 2 --players easy random --csv",
    "balance --games 2 --report",
]


@pytest.fixture(autouse=True)
def inputs(cli):
    Path("team").mkdir()
    Path("team/bot.py").write_text("import helper\n" + BOT.format("pass"))
    Path("team/helper.py").write_text("WEIGHTS = 'data/weights.csv'\n")
    Path("team/weights.csv").write_text("1,2,3\n")
    Path("mine.csv").write_text("name,copies\nJab,20\n")
    Path("deck.txt").write_text(" ".join(map(str, [*range(1, 14)] * 4)))


def check_refused(cli, words, cause):
    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = files()
    status, out, err = cli(*words.split())
    assert (status, out, cause in err) == (2, "", True), err
    assert files() == before


@pytest.mark.parametrize("spelling", ["team/../{}", "link", "hard-link"])
@pytest.mark.parametrize(
    ("words", "victim"),
    [
        ("silly --auto --deck deck.txt --record", "deck.txt"),
        ("simulate silly --decks deck.txt --csv", "deck.txt"),
        ("mindreader --cards classic mine.csv --record", "mine.csv"),
        ("mindreader --bot team/bot.py:Bot --record", "team/bot.py"),
        ("cards mine.csv --out", "mine.csv"),
        ("balance --cards mine.csv --report", "mine.csv"),
        ("tournament --games 2 --players easy team --records", "team/bot.py"),
    ],
)
def test_an_input_is_never_replaced(cli, words, victim, spelling):
    Path("link").symlink_to(victim)
    os.link(victim, "hard-link")
    check_refused(cli, f"{words} {spelling.format(victim)}", "overwritten")


@pytest.mark.parametrize("words", [f"{DUEL} --csv", "mindreader --bot team/bot.py --record"])
def test_nor_is_a_bots_neighbour(cli, words):
    check_refused(cli, f"{words} team/helper.py", "Python program")
    check_refused(cli, f"{words} team/weights.csv", "the bot bot.py uses")


@pytest.mark.parametrize("words", WRITERS)
def test_nor_is_a_database(cli, words):
    with closing(sqlite3.connect("copy")) as db:
        db.execute("CREATE TABLE games (record)")
    Path("link").symlink_to("tables.sqlite3-wal")
    for name in ("copy", "link", "history.sqlite3"):
        check_refused(cli, f"{words} {name}", "database")


def test_a_run_replaces_an_earlier_run_and_keeps_anything_else(cli):
    Path("team/opening.csv").write_text("A bot may work out this file's name.")
    for _ in range(3):
        assert cli(*f"{DUEL} --csv team/opening.csv".split()).status == 0
    assert sorted(each.name for each in Path("team").glob("opening*")) == [
        "opening.csv",
        "opening.csv.bak",
    ]
    assert Path("team/opening.csv.bak").read_text().startswith("A bot")
