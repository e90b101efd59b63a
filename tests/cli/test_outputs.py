"""No command writes over what it reads, a program or a database, and none loses a file."""

import json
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
def test_a_bots_neighbours_are_not_lost(cli, words):
    check_refused(cli, f"{words} team/helper.py", "Python program")
    cli(*words.split(), "team/weights.csv")
    assert Path("team/weights.csv.bak").read_text() == "1,2,3\n"


@pytest.mark.parametrize("words", WRITERS)
def test_nor_is_a_database(cli, words):
    with closing(sqlite3.connect("copy")) as db:
        db.execute("CREATE TABLE games (record)")
    Path("link").symlink_to("tables.sqlite3-wal")
    for name in ("copy", "link", "history.sqlite3"):
        check_refused(cli, f"{words} {name}", "database")


@pytest.mark.parametrize("option", ["--records", "--csv", "--report"])
def test_a_file_that_begins_like_ours_is_kept_too(cli, option):
    run = ["simulate", "silly", "--games", "2", "--seed", "1", option, "out"]
    assert cli(*run).status == 0
    Path("out").write_text(mine := Path("out").read_text() + "and what I added by hand")
    assert "The earlier out is kept as out.bak." in cli(*run).err
    assert Path("out.bak").read_text() == mine


def test_the_same_contents_need_no_backup(cli):
    for _ in range(2):
        cli("simulate", "silly", "--games", "2", "--seed", "1", "--records", "all.jsonl")
    assert [each.name for each in Path().glob("all*")] == ["all.jsonl"]


def test_a_game_keeps_the_file_that_it_replaces_and_not_each_of_its_own_saves(cli):
    play = ["mindreader", "--unrecorded", "--level", "easy", "--record", "game.json"]
    cli(*play, "--seed", "1", typed="1\n")
    unfinished = Path("game.json").read_text()
    cli(*play, "--seed", "2", typed="1\n1\n1\n")
    assert sorted(each.name for each in Path().glob("game*")) == ["game.json", "game.json.bak"]
    assert Path("game.json.bak").read_text() == unfinished


def test_resuming_keeps_a_record_that_was_laid_out_by_hand(cli):
    cli("mindreader", "--unrecorded", "--level", "easy", "--record", "game.json", typed="1\n")
    by_hand = json.dumps(json.loads(Path("game.json").read_text()), indent=2)
    Path("game.json").write_text(by_hand)
    cli("mindreader", "--unrecorded", "--resume", "game.json", typed="1\n")
    assert Path("game.json.bak").read_text() == by_hand
