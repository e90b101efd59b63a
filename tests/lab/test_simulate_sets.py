import csv
import json
from collections import Counter
from pathlib import Path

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
        ("--cards mine.csv --sweep basics=1,2", "only the classic set"),
        ("--cards absent.csv", "no card set or file"),
    ],
)
def test_bad_sets_are_named(simulate, words, cause):
    status, _, err = simulate(f"--players random random {words}")
    assert status == 2
    assert cause in err
    assert Path("mine.csv").read_text("utf-8") == MINE
