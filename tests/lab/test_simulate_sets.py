import base64
import csv
import html
import json
import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from littlegames.records import replay

MINE = 'name,type,copies,damage\nJab,,9,2\nGuard,,9\n"=SUM(1;2) $a^$ <b>李",throw,9,3\n'
ODD_NAME = "=SUM(1;2) $a^$ <b>李"
BOT = "class Bot:\n    def __init__(self, rng): pass\n    def choose(self, v): return v.legal[0]\n"


@pytest.fixture
def simulate(cli):
    Path("mine.csv").write_text(MINE, "utf-8")
    Path("bot.py").write_text(BOT)
    return lambda words: cli("simulate", "mindreader", "--seed", 1, "--games", 60, *words.split())


@pytest.mark.parametrize("player", ["random", "normal", "bot.py:Bot"])
def test_a_set_a_seat_gives_figures_that_its_records_bear_out(simulate, player):
    words = f"--players {player} random --cards classic mine.csv --records out.jsonl --json"
    figures = json.loads(simulate(words).out)
    games = [replay(json.loads(line)) for line in Path("out.jsonl").read_text().splitlines()]
    played = Counter(c.name for game in games for turn in game.turns for c in turn.played if c)
    assert {card["name"]: card["played"] for card in figures["cards"].values()} == played
    assert {"Jab", "Jab B", ODD_NAME} <= played.keys()
    assert figures["sets"] == ["classic", "mine"]
    assert list(figures["rules"]) == ["lives", "hand", "tie_effects", "max_turns"]


@pytest.mark.parametrize(
    ("words", "sides"),
    [
        ("--players easy easy", ["both players"]),
        ("--players easy random", ["easy", "random"]),
        ("--players easy easy --cards wildlife mine.csv", ["easy (wildlife)", "easy (mine)"]),
    ],
)
def test_cards_are_told_apart_for_seats_that_differ(simulate, words, sides):
    figures = json.loads(simulate(f"{words} --json").out)
    expected = figures["cards_by_player"] if len(sides) == 2 else [figures["cards"]]
    _, *tables = simulate(f"{words} --report out.html").out.split("Cards of ")
    page = Path("out.html").read_text("utf-8")
    for side, table, cards in zip(sides, tables, expected, strict=True):
        assert f"<span>Cards of {side}</span>" in page
        assert f"<h2>Cards of {side}," in page
        counts = re.findall(r" ([\d,]+) +[\d.]+% +[\d.]+% ", table)
        assert counts == [f"{card['played']:,}" for card in cards.values() if card["played"]]


def test_a_fast_card_is_counted_as_winning_against_its_own_type(simulate):
    Path("fast.csv").write_text("name,type,copies,text\nDart,attack,9,1 damage; fast\n")
    Path("plain.csv").write_text("name,type,copies,text\nClub,attack,9,1 damage\n")
    simulate("--players random random --cards plain.csv fast.csv --csv out.csv")
    rows = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
    rates = {
        (row["card"], row["figure"]): float(row["value"])
        for row in rows
        if row["figure"].startswith("win_rate_")
    }
    assert rates == {("Club", "win_rate_a"): 0, ("Dart", "win_rate_b"): 1}


def test_csv_holds_the_figures_of_the_json_and_no_formula(simulate):
    words = "--players easy random --cards mine.csv --sweep lives=3,9 --csv out.csv --json"
    runs = json.loads(simulate(words).out)["runs"]
    rows = list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    scores = [row for row in rows if row["figure"] == "score"]
    assert [row["lives"] for row in scores] == ["3", "9"]
    for row, run in zip(scores, runs, strict=True):
        numbers = [float(row[key]) for key in ("value", "ci95_low", "ci95_high")]
        assert numbers == [run["score"], *run["score_ci95"]]
    assert {row["card"] for row in rows} == {"", "Jab", "Guard", f"'{ODD_NAME}"}
    assert {(row["player_a"], row["set_b"]) for row in rows} == {("easy", "mine")}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--cards mine.csv --csv mine.csv", "overwritten"),
        ("--cards mine.csv --sweep basics=1,2", "only the classic deck"),
        ("--cards absent.csv", "no deck or file"),
    ],
)
def test_bad_sets_are_named(simulate, words, cause):
    status, _, err = simulate(f"--players random random {words}")
    assert status == 2
    assert cause in err
    assert Path("mine.csv").read_text("utf-8") == MINE


def test_reports_name_the_players_and_the_sets_and_keep_names_as_text(simulate):
    status, out, err = simulate("--players easy easy --cards mine.csv classic --report out.html")
    page = Path("out.html").read_text("utf-8")
    assert (status, "Warning" in err) == (0, False)
    for text in (out, page):
        assert "easy (mine) scores" in text
        assert "mine for player 1, classic for player 2" in text
        assert "exchanges won" in text
    assert ODD_NAME in out
    assert html.escape(ODD_NAME) in page
    *_, first_cards, second_cards = plots_in(page)
    assert (ODD_NAME in first_cards, "All-In" in second_cards) == (True, True)


def plots_in(page):
    """The words and numbers of each."""
    drawings = re.findall('data:image/svg[^,]*,([^"]*)', page)
    return [list(ElementTree.fromstring(base64.b64decode(each)).itertext()) for each in drawings]


def test_a_sweep_is_one_table_and_its_score_axis_fits_the_scores(simulate):
    words = "--players random random --games 20000 --sweep lives=20,1,5,10 --report out.html"
    out = simulate(words).out
    assert re.findall(r"^lives=(\d+)", out, re.MULTILINE) == ["20", "1", "5", "10"]
    scores = plots_in(Path("out.html").read_text("utf-8"))[0]
    ticks = [float(text[:-1]) for text in scores if text.endswith("%")]
    assert 47 < min(ticks) < 50 < max(ticks) < 53
