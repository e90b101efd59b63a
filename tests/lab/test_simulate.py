import json
import os
import signal
import subprocess
from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest
from helpers import BOT, COMMAND, DECKS, doc_example

from littlegames.bots import LEVELS
from littlegames.cli import extras
from littlegames.records import replay
from littlegames.silly import GameModel

DUEL = "mindreader --players random random"


@pytest.fixture
def simulate(cli):
    Path("bot.py").write_text(BOT.format("pass"))

    def run(words):
        status, out, err = cli("simulate", *words.split(), "--seed", 1, "--json")
        assert status == 0, err
        return json.loads(out)

    return run


def read_records():
    return [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        ("normal random --games 500", "above 50%, so normal is very likely stronger."),
        ("random normal --games 500", "below 50%, so normal is very likely stronger."),
        ("random random --games 500", "do not show which is stronger."),
        ("normal random --games 10", "too few games to say which is stronger."),
    ],
)
def test_the_last_line_says_who_is_stronger(cli, words, ending):
    out = cli("simulate", "mindreader", "--seed", 1, "--players", *words.split()).out
    assert out.splitlines()[-1].endswith(ending)


def test_silly_gives_the_known_figures(simulate):
    figures = simulate("silly --games 1,000,000")
    assert figures["score"] == pytest.approx(0.5013, abs=0.002)
    assert figures["mean_turns"] == pytest.approx(140.8, abs=0.8)
    assert figures["short_draws"]["share"] == pytest.approx(0.00647, abs=0.0003)
    assert (figures["quantiles"]["median"]["turns"], figures["shortest"]) == (80, 13)


@pytest.mark.parametrize(
    ("ties", "turns", "knockouts"), [(False, 26.51, 0.723), (True, 14.9, 0.993)]
)
def test_random_duels_give_the_known_figures(simulate, ties, turns, knockouts):
    figures = simulate(f"{DUEL} --games 400000 --rule tie_effects={ties}")
    assert figures["mean_turns"] == pytest.approx(turns, abs=0.08)
    assert figures["endings"]["knockout"]["share"] == pytest.approx(knockouts, abs=0.003)


def test_sampled_figures_match_exact_ones_on_a_small_deck(simulate):
    wins = []
    for deck in set(permutations([1, 2, 3] * 2)):
        model = GameModel(list(deck), ranks=3, copies=2, hand=2)
        while not model.over:
            model.play_turn()
        wins.append(model.winner == 0)
    figures = simulate("silly --games 200000 --rule ranks=3 --rule copies=2 --rule hand=2")
    assert figures["wins"][0] / 200_000 == pytest.approx(sum(wins) / len(wins), abs=0.004)


@pytest.mark.parametrize(
    ("words", "many", "some"),
    [
        ("silly", 120_000, 620),
        (DUEL, 120_003, 620),
        ("mindreader --players normal easy", 4503, 120),
        ("mindreader --players bot.py:Bot easy --match 7 --rule lives=2", 123, 20),
    ],
)
def test_a_seed_gives_the_same_figures_with_any_workers_and_with_records(
    simulate, words, many, some
):
    runs = [simulate(f"{words} --games {many} --workers {workers}") for workers in (1, 3)]
    assert runs[0] | {"seconds": 0} == runs[1] | {"seconds": 0}
    few = f"{words} --games {some}"
    assert simulate(few) | {"seconds": 0} == simulate(f"{few} --records out.jsonl") | {"seconds": 0}


@pytest.mark.parametrize("player", ["random", "bot.py:Bot", *LEVELS])
def test_records_replay_and_add_up_to_the_figures(simulate, player):
    words = f"--players {player} random --games 65 --rule tie_effects=true --records out.jsonl"
    figures = simulate(f"mindreader {words}")
    games = [replay(record) for record in read_records()]
    played, won, swing = Counter(), Counter(), Counter()
    for game in games:
        lead = 0
        for turn in game.turns:
            gain, lead = turn.life[0] - turn.life[1] - lead, turn.life[0] - turn.life[1]
            for seat, card in enumerate(turn.played):
                for who in (seat, "both") if card else ():
                    played[who, card.id] += 1
                    won[who, card.id] += turn.winner == seat
                    swing[who, card.id] += -gain if seat else gain
    assert len(games) == 65
    assert figures["wins"] == [sum(game.result.winner == seat for game in games) for seat in (0, 1)]
    assert figures["total_turns"] == sum(len(game.turns) for game in games)
    for who, cards in [("both", figures["cards"]), *enumerate(figures["cards_by_player"])]:
        plays = sum(played[who, card] for card in cards)
        for card, one in cards.items():
            assert (one["played"], one["won"]) == (played[who, card], won[who, card])
            assert one["life_swing"] == swing[who, card] / played[who, card]
            assert one["play_share"] == played[who, card] / plays


def test_decks_are_played_in_order_and_an_endless_one_has_no_length(simulate):
    decks = [case["deck"] for case in DECKS.values() if len(case["deck"]) == 52]
    lines = ["My decks", *(";".join(map(str, deck)) for deck in decks)]
    Path("decks.csv").write_text("\r\n".join(lines), "utf-16")
    figures = simulate("silly --decks decks.csv --records out.jsonl")
    models = [replay(record) for record in read_records()]
    lengths = [model.turns for model in models if model.winner is not None]
    assert [model.deck for model in models] == decks
    assert figures["draws"] == len(decks) - len(lengths) > 0
    assert figures["mean_turns"] == sum(lengths) / len(lengths)


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#DIV/0!"])
def test_a_deck_that_starts_with_a_spreadsheet_error_is_not_skipped(cli, error):
    deck = [str(card) for card in range(1, 14)] * 4
    Path("decks.csv").write_text(f"#Decks\n{','.join([error, *deck[1:]])}\n{','.join(deck)}\n")
    assert (
        f"line 2: '{error}' is not a card" in cli("simulate", "silly", "--decks", "decks.csv").err
    )


def test_the_longest_deal_plays_at_the_console(cli):
    *_, told, deck, command = cli(
        "simulate", "silly", "--games", 50, "--rule", "hand=3"
    ).out.splitlines()
    Path("longest.txt").write_text(deck)
    assert cli(*command.split()[1:], "--auto", "--record", "game.json").status == 0
    assert f"{json.loads(Path('game.json').read_text())['result']['turns']:,} turns" in told


def test_a_sweep_is_its_runs_side_by_side_and_the_report_stands_alone(simulate):
    figures = simulate(f"{DUEL} --games 200 --sweep lives=5,20 --report report.html")
    alone = simulate(f"{DUEL} --games 200 --rule lives=20")
    assert figures["runs"][1]["cards"] == alone["cards"]
    assert figures["games"] == 400
    page = Path("report.html").read_text("utf-8")
    assert page.count("src=") == page.count('src="data:image/svg') == 4
    assert "lives=20" in page


@pytest.mark.parametrize(
    "words", [f"{DUEL} --games 1", "silly --games 9 --rule ranks=1 --rule hand=1"]
)
def test_a_run_with_little_to_tell_is_still_reported(cli, words):
    assert cli("simulate", *words.split(), "--report", "report.html").status == 0
    assert "<img" in Path("report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("fault", "told"),
    [("1 / 0", "ZeroDivisionError"), ("return 'jab'", "'jab'"), ("raise SystemExit", "SystemExit")],
)
def test_a_faulty_bot_stops_the_run_and_the_fault_can_be_reproduced(cli, fault, told):
    Path("bad.py").write_text(BOT.format(f"if (self.games, view.turn) == (2, 3): {fault}"))
    Path("out.jsonl").write_text("earlier work")
    words = "simulate mindreader --games 200 --players easy bad.py:Bot --records out.jsonl"
    status, out, err = cli(*words.split())
    assert (status, out) == (2, "")
    assert "bad.py:Bot, game 3, turn 3" in err
    assert told in err
    assert Path("out.jsonl").read_text() == "earlier work"
    again = cli(*err.split("reproduce it: littlegames ")[1].split(), "--workers", 1)
    assert err.splitlines()[-2] in again.err


def test_a_bot_that_prints_leaves_the_json_clean(simulate):
    Path("loud.py").write_text("print('hello')" + BOT.format("print('thinking')"))
    assert simulate("mindreader --games 2 --players loud.py:Bot easy")["games"] == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("silly --games 0", "from 1 to"),
        ("silly", "--games --decks"),
        ("silly --games 5 --sweep hand", "one rule"),
        ("silly --games 5 --sweep hand=3,99", "hand"),
        ("silly --games 5 --sweep lives=3", "no rule 'lives'"),
        ("silly --decks absent.txt", "absent.txt"),
        ("silly --decks a.txt --records a.txt", "overwritten"),
        ("silly --games 5 --report no/folder.html", "cannot write"),
        ("silly --games 5 --records .", "cannot write"),
        ("mindreader --games 5 --players random wizard", "unknown player"),
        ("mindreader --games 5 --players random absent.py:Bot", "cannot read"),
    ],
)
def test_bad_arguments_are_named(cli, words, cause):
    status, _, err = cli("simulate", *words.split())
    assert status == 2
    assert cause in err


def test_a_missing_extra_gets_one_line(cli, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    status, _, err = cli("simulate", "silly", "--games", 5)
    assert (status, err.count("\n")) == (2, 1)
    assert "[lab]" in err


@pytest.mark.parametrize("words", ["silly", "mindreader --players bot.py:Bot easy"])
def test_ctrl_c_prints_the_figures_of_the_games_recorded(simulate, words):
    argv = f"simulate {words} --games 1000000000 --json --records out.jsonl".split()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *argv], start_new_session=True, **pipes) as child:
        assert "games" in child.stderr.readline()
        os.killpg(child.pid, signal.SIGINT)
        out, err = child.communicate(timeout=60)
    assert child.returncode == 130
    assert "Traceback" not in err
    assert json.loads(out)["games"] == Path("out.partial.jsonl").read_text().count("\n") > 0


def test_a_closed_pipe_does_not_cost_the_report(tmp_path):
    argv = [*COMMAND, "simulate", "silly", "--games", "10", "--report", tmp_path / "report.html"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE) as child:
        child.stdout.close()
    assert child.returncode == 0
    assert "</html>" in (tmp_path / "report.html").read_text("utf-8")


def test_it_runs_with_nowhere_to_cache(tmp_path):
    (tmp_path / "file").touch()  # Not even root can make a folder under a file.
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(tmp_path / "file"))
    argv = [*COMMAND, "simulate", "silly", "--games", "10", "--json"]
    done = subprocess.run(argv, env=os.environ | homes, capture_output=True, check=True)
    assert json.loads(done.stdout)["games"] == 10


def test_a_tournament_is_its_pairings(cli, simulate):
    words = "tournament --games 200 --players easy normal bot.py:Bot --seed 1 --workers 1"
    figures = json.loads(cli(*words.split(), "--json").out)
    table, pairing = figures["table"], figures["pairings"][0]
    same = "simulate mindreader --games 200 --players easy normal --json --seed"
    alone = cli(*same.split(), pairing["seed"])
    assert table[0][1] == {key: json.loads(alone.out)[key] for key in ("score", "score_ci95")}
    assert table[1][0]["score"] == pytest.approx(1 - table[0][1]["score"])
    assert table[1][1] is None
    assert "1. normal" in cli(*words.split()).out


def test_the_documented_bot_is_measured(cli):
    Path("mybot.py").write_text(doc_example("docs/bots.md"))
    status, out, _ = cli(*doc_example("docs/bots.md", "sh").split()[1:], "--json")
    assert status == 0
    assert json.loads(out)["score_ci95"][0] > 0.5


def test_the_documented_bot_that_asks_the_coach_plays(cli):
    Path("greedy.py").write_text(doc_example("docs/bots.md", index=-1))
    words = doc_example("docs/bots.md", "sh", -1).replace("150", "2").split()[1:]
    status, out, err = cli(*words, "--rule", "lives=3", "--workers", 1, "--json")
    assert (status, json.loads(out)["games"]) == (0, 2), err
