import base64
import csv
import html
import json
import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from littlegames.lab.playing.experiment import Experiment
from littlegames.lab.playing.running import run_all
from littlegames.lab.reports.plots import plots_of
from littlegames.lab.reports.tables import page_of
from littlegames.lab.statistics.figures import Run, figures_of
from littlegames.lab.statistics.tally import Tally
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


def test_reports_name_the_players_and_the_sets_and_keep_names_as_text(simulate):
    status, out, err = simulate("--players easy easy --cards mine.csv classic --report out.html")
    page = Path("out.html").read_text("utf-8")
    assert (status, "Warning" in err) == (0, False)
    for text in (out, page):
        assert "easy (mine) scores" in text
        assert "mine in seat 0, classic in seat 1" in text
        assert "exchanges won" in text
    assert ODD_NAME in out
    assert html.escape(ODD_NAME) in page
    (drawing,) = re.findall('data:image/svg[^,]*,([^"]*)', page)
    assert ODD_NAME in ElementTree.fromstring(base64.b64decode(drawing)).itertext()


def test_a_sweep_is_one_table_and_its_score_axis_fits_the_scores():
    planned = [
        Experiment("mindreader", {"lives": lives}, 20_000, 1, ("random", "random"))
        for lives in (20, 1, 5, 10)
    ]
    runs = [Run(experiment, Tally()) for experiment in planned]
    run_all(runs, 1)
    (table,) = page_of(runs, "lives").tables
    assert [row[0] for row in table.rows] == ["lives=20", "lives=1", "lives=5", "lives=10"]
    _, figure = next(plots_of(runs, "lives"))
    low, high = figure.axes[0].get_ylim()
    ends = [end for run in runs for end in figures_of(*run)["score_ci95"]]
    assert 0.47 < low < min(ends) < max(ends) < high < 0.53
