import csv
import json
from pathlib import Path

import pytest

from littlegames.lab.balance import evening, study
from littlegames.lab.balance.changes import resizings_of
from littlegames.mindreader.cards import find_card
from littlegames.records.card_sets import find_set, parse_rows

PLAIN = """name,type,copies,damage,flavor,notes
Hit,attack,4,{},Take that,mine
Poke,attack,4,2
Guard,block,8
Toss,throw,8,2
Spare,throw,0,9,,for later
"""
QUICK = "--players easy easy --workers 1 --json"
EVENING = f"balance --cards mine.csv --against plain.csv --games 40000 --seed 1 {QUICK}"


@pytest.fixture
def even(cli):
    Path("plain.csv").write_text(PLAIN.format(2))

    def run(table, words="", status=0):
        Path("mine.csv").write_text(table)
        result = cli(*EVENING.split(), "--out", "even.csv", *words.split())
        assert result.status == status, result.err
        return json.loads(result.out)

    return run


def cells(figures):
    return [(edit["card"], edit["column"], edit["from"], edit["to"]) for edit in figures["edits"]]


def test_the_odd_card_is_put_right(even):
    figures = even(PLAIN.format(20), "--csv edits.csv --report edits.html")
    assert (figures["before"]["verdict"], figures["after"]["verdict"]) == ("too strong", "even")
    assert cells(figures) == [("hit", "damage", 20, 2)]
    assert parse_rows(Path("even.csv").read_text()) == parse_rows(PLAIN.format(2))
    (row,) = csv.DictReader(Path("edits.csv").read_text().splitlines())
    assert (row["name"], row["to"], float(row["after"])) == ("Hit", "2", figures["after"]["score"])
    assert "damage 20 to 2" in Path("edits.html").read_text("utf-8")


def test_a_weak_deck_keeps_its_size_and_simulate_finds_it_even(even, cli):
    Path("plain.csv").write_text("name,copies\nJab,6\nGuard,6\nTrip,6\n")
    figures = even("name,copies\nJab,2\nGuard,14\nTrip,2\n")
    assert (figures["before"]["verdict"], figures["after"]["verdict"]) == ("too weak", "even")
    assert len(find_set("even.csv").deck) == 18
    words = f"simulate mindreader --cards even.csv plain.csv --games 20000 --seed 2 {QUICK}"
    assert json.loads(cli(*words.split()).out)["score"] == pytest.approx(0.5, abs=0.02)


def test_the_answer_is_confirmed_in_games_that_nothing_else_played(even, monkeypatch):
    seeds, score_of = [], study.score_of
    monkeypatch.setattr(
        study,
        "score_of",
        lambda survey, *more: seeds.append(survey.seed) or score_of(survey, *more),
    )
    assert even(PLAIN.format(4))["after"]["games"] == 10_000
    assert seeds[-1] not in seeds[:-1]


def test_any_workers_find_the_same_edits(even):
    assert even(PLAIN.format(4)) == even(PLAIN.format(4), "--workers 3")


def test_an_even_deck_is_left_as_it_is(even):
    figures = even(PLAIN.format(2))
    assert (figures["edits"], figures["games"]) == ([], figures["before"]["games"])
    assert find_set("even.csv") == find_set("mine.csv")


def test_a_hopeless_deck_is_told_so_and_no_table_passes_for_even(even, cli):
    assert even("name,copies\nGuard,12\nDisarm,12\n")["after"]["verdict"] == "too weak"
    assert not list(Path().glob("even*"))
    assert "No list of up to 8 edits" in cli(*EVENING.replace("--json", "").split()).out


def test_ctrl_c_gives_the_best_so_far_under_another_name(even, monkeypatch):
    best_edit = evening.Evening._best_edit

    def once(self, *more):
        if self.deck != self.original:
            raise KeyboardInterrupt
        return best_edit(self, *more)

    monkeypatch.setattr(evening.Evening, "_best_edit", once)
    Path("even.csv").write_text("a whole run")
    figures = even(PLAIN.format(20), status=130)
    assert (figures["interrupted"], cells(figures)) == (True, [("hit", "damage", 20, 4)])
    assert Path("even.csv").read_text() == "a whole run"
    assert parse_rows(Path("even.partial.csv").read_text()) == parse_rows(PLAIN.format(4))


def test_resizing_neither_adds_an_effect_nor_removes_one():
    def sizes(name, stronger):
        return [change[1:] for change in resizings_of(find_card(name), stronger=stronger)]

    assert sizes("Guard", True) == sizes("Mind Probe", False) == []
    assert sizes("Suplex", False) == [("damage", 1)]
    assert sizes("All-In", True) == [("damage", 2), ("damage", 3), ("all_in", 1)]


def test_plain_balance_says_that_a_set_is_too_strong(cli):
    Path("mine.csv").write_text("name,copies,damage\nJab,12,9\nGuard,12\nTrip,12,9\n")
    words = ["balance", "--cards", "mine.csv", "--games", 1200, "--no-trials", *QUICK.split()]
    scores = json.loads(cli(*words).out)["scores"]
    assert list(scores) == ["classic", "brawler", "fortress", "trickster"]
    assert {score["verdict"] for score in scores.values()} == {"too strong"}
    assert cli(*words[:-1]).out.count("too strong") == 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--out new.csv", "give --against"),
        ("--against plain.csv --out plain.csv", "overwritten"),
        ("--against plain.csv --out no/folder.csv", "cannot write"),
        ("--against plain.csv --out new.pdf", ".csv"),
        ("--against clasic", "no card set"),
    ],
)
def test_bad_arguments_are_named_before_any_game(even, cli, words, cause):
    status, out, err = cli("balance", "--games", 40, *words.split())
    assert (status, out) == (2, "")
    assert cause in err
