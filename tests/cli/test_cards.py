import json
from pathlib import Path

import pytest
from helpers import ROOT, random_play

from littlegames.card_tables.card_sets import find_table
from littlegames.mindreader import Rules
from littlegames.records import read_record, record_of, replay
from littlegames.records.listed_cards import list_cards

TABLE = "name,type,copies,damage\n[red]Kick,attack,20,2\nTrip,,10\n"
PLAY = ["mindreader", "--level", "easy", "--seed", "1"]


@pytest.fixture
def mine(cli):
    Path("mine.csv").write_text(TABLE)
    return "mine.csv"


def test_a_set_is_shown_with_its_copies_and_texts(cli, mine):
    status, out, _ = cli("cards", mine)
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert (status, lines[0]) == (0, "mine: 30 cards (20 attacks, 0 blocks, 10 throws)")
    assert lines[2:4] == ["[red]Kick x20 attack 2 damage", "Trip x10 throw 1 damage"]
    assert any(line.startswith("classic: ") for line in lines)


def test_flavor_is_on_the_card_and_in_the_record_but_notes_are_not(cli):
    Path("mine.csv").write_text("name,copies,flavor,notes\nJab,9,[b]Snap!,secret")
    out = cli(*PLAY, "--cards", "mine.csv", "--record", "game.json", typed="quit\n").out
    assert "[b]Snap!" in out
    out = cli("mindreader", "--resume", "game.json", typed="info jab\ninfo\nquit\n").out
    assert out.count("[b]Snap!") == 3
    assert "secret" not in out + Path("game.json").read_text()


@pytest.mark.parametrize(
    "command",
    [
        ["cards"],
        [*PLAY, "--cards"],
        ["simulate", "mindreader", "--games", "2", "--players", "easy", "easy", "--cards"],
    ],
)
def test_a_command_says_once_which_sheet_it_read_and_what_it_left_out(cli, command):
    book = ROOT / "tests/card_tables/workbooks/pirates.xlsx"
    status, out, err = cli(*command, f"{book}#Cards", typed="quit\n")
    assert status == 0
    for said in "reading sheet 'Cards'", "row 6: '// Suplex'", "row 7: Trip has no copies":
        assert (err.count(said), out.count(said)) == (1, 0)


def test_a_workbook_is_not_overwritten_when_a_sheet_of_it_is_read(cli):
    book = (ROOT / "tests/card_tables/workbooks/twosheets.xlsx").read_bytes()
    Path("book").write_bytes(book)
    assert "also uses that file" in cli("cards", "book#v2", "--out", "book").err
    assert Path("book").read_bytes() == book


def test_writing_a_set_keeps_its_texts_and_spare_cards(cli):
    cli("cards", workbook := ROOT / "tests/card_tables/workbooks/pirates.ods", "--out", "copy.csv")
    assert find_table("copy.csv")[1] == find_table(str(workbook))[1]


def test_writing_a_set_keeps_the_earlier_file(cli, mine):
    assert "kept as mine.csv.bak" in cli("cards", "--out", mine).err
    assert "kept" not in cli("cards", "--out", mine).out
    assert Path("mine.csv.bak").read_text() == TABLE
    assert Rules(cards=mine).deck() == Rules().deck()


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (["cards", "nothing"], "a shipped deck: classic"),
        (["cards", "."], "directory"),
        (["cards", "--out", "no/such.csv"], "cannot write"),
        (["cards", "--out", "deck.xlsx"], "end it in .csv"),
        (["cards", "--out", "deck.PDF"], "end it in .html, open that in a browser"),
        (["cards", str(ROOT / "tests/formats/record-2-mindreader.json")], "is a game's record"),
        (["replay", "mine.csv"], "it is a card table, not a record"),
        (["replay", str(ROOT / "tests/card_tables/workbooks/pirates.xlsx")], "it is a workbook"),
        ([*PLAY, "--cards", "classic", "classic", "classic"], "two decks for one each"),
        ([*PLAY, "--cards", "mine.csv", "--rule", "basics=3"], "only the classic deck"),
        (
            [*PLAY, "--cards", "classic", "mine.csv", "--rule", "specials=3"],
            "only the classic deck",
        ),
        ([*PLAY, "--cards", "two.csv"], "two has 2 cards for hand=3"),
        ([*PLAY, "--cards", "mine.csv", "--resume", "game.json"], "leave out --rule, --cards"),
    ],
)
def test_what_is_refused(cli, mine, argv, cause):
    Path("two.csv").write_text("name,copies\nJab,2")
    status, out, err = cli(*argv)
    assert (status, out, cause in err) == (2, "", True)


def test_basics_still_shape_classic_when_it_is_named(cli):
    cli(*PLAY, "--cards", "Classic", "--rule", "basics=5", "--record", "game.json")
    record = read_record("game.json")
    assert (record["format"], record["rules"]["basics"]) == (1, 5)


def test_a_game_with_a_set_resumes_and_replays_without_its_file(cli, mine):
    cli(*PLAY, "--cards", mine, "classic", "--record", "game.json", typed="1\nquit\n")
    Path(mine).unlink()
    assert cli("mindreader", "--resume", "game.json", typed="1\nresign\n").status == 0
    game = replay(read_record("game.json"))
    assert (len(game.turns), [len(each.deck) for each in game.rules.sets]) == (2, [30, 36])
    assert "Cards: mine against classic" in cli("replay", "game.json").out


def test_a_resumed_record_keeps_its_format_though_format_1_would_do(cli):
    rules = Rules(basics=5, specials=1)
    setup = {"format": 2, "rules": {"lives": 10}, "cards": list_cards(rules)}
    Path("game.json").write_text(json.dumps(record_of(next(random_play(rules, 1))) | setup))
    cli(*PLAY, "--resume", "game.json", typed="1\nquit\n")
    record = read_record("game.json")
    assert record | setup == record
    assert (len(replay(record).turns), replay(record).rules.deck()) == (1, rules.deck())
