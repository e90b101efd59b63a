"""Plug-in bots are kept apart, and a contest outlives their faults."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from helpers import COMMAND

from littlegames.arena.names import names_of
from littlegames.bots import make_bot
from littlegames.lab.experiment import Experiment
from littlegames.lab.playing.running import run_all
from littlegames.lab.statistics.summary import Run
from littlegames.lab.statistics.tally import Tally
from littlegames.mindreader import CARDS, Attack, Game
from littlegames.records.mindreader import replay

BOT = """{top}
class Bot:
    def __init__(self, rng):
        self.rng, self.games = rng, 0
        {init}

    def game_over(self, view):
        {over}
        self.games += 1

    def choose(self, view):
        {move}
        return self.rng.choice(view.legal)
"""
PICK = "def pick(cards):\n    return next((c for c in cards if c.type == '{}'), cards[0])\n"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def bot(name, top="", init="pass", move="pass", over="pass"):
    write(name, BOT.format(top=top, init=init, move=move, over=over))


def records():
    return [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]


@pytest.fixture
def play(cli):
    def run(words, workers=1):
        flags = ["--seed", 1, "--json", "--records", "out.jsonl", "--workers", workers]
        status, out, run.err = cli(*words.split(), *flags)
        assert status == 0, run.err
        return json.loads(out)

    return run


@pytest.fixture
def teams(cli):
    for folder, dots, kind in [
        ("red", "", "attack"),
        ("blue", "", "throw"),
        ("team", ".", "block"),
    ]:
        bot(
            f"class/{folder}/bot.py",
            f"from {dots}helper import pick",
            move="return pick(view.legal)",
        )
        write(f"class/{folder}/helper.py", PICK.format(kind))
    write("class/team/__init__.py", "")
    return {"red/bot": "attack", "blue/bot": "throw", "team/bot": "block"}


def test_each_bot_has_its_own_neighbours_and_name(play, teams):
    assert sorted(play("tournament --games 4 --players class")["names"]) == sorted(teams)
    types = {card.id: card.type for card in CARDS}
    for record in records():
        for seat, name in enumerate(record["players"]):
            held = [types[card] for card in record["draws"][seat][:4]]
            assert (
                teams[name] not in held or types[record["turns"][0]["played"][seat]] == teams[name]
            )


def test_make_bot_keeps_neighbours_apart_too(teams, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    bots = {kind: make_bot(f"class/{name}.py:Bot", Random(1)) for name, kind in teams.items()}
    view = Game().view(0)._replace(legal=CARDS)
    assert [each.choose(view).type for each in bots.values()] == list(bots)


def test_a_bot_that_leaks_in_many_quick_moves_runs_out_of_memory(play):
    bot("leaks.py", "import sys", move="vars(sys).setdefault('kept', []).append(b'x' * 30_000)")
    play("simulate mindreader --games 200 --memory 64 --forfeit --players leaks.py easy")
    assert any("ran out of memory" in record.get("fault", "") for record in records())


def test_no_state_outlives_a_match_or_depends_on_the_workers(play):
    write("memo.py", "seen = []")
    bot(
        "keeps.py",
        "import random, numpy, itertools\nwheel = itertools.count(random.randrange(9))",
        "import memo; assert not memo.seen and not hasattr(Bot, 'used'); Bot.used = True",
        "import memo; memo.seen.append(view.turn); luck = random.randrange(9) + next(wheel); "
        "return list(set(view.legal))[(luck + numpy.random.randint(9)) % len(set(view.legal))]",
    )
    words = "simulate mindreader --players keeps.py:Bot keeps.py:Bot --games 110 --rule lives=2"
    play(words, workers=2)
    expected = records()
    play(words)
    assert records() == expected
    assert expected[0]["players"] == ["Bot", "Bot 2"]


def test_a_slow_file_keeps_no_state_either(play):
    bot("slow.py", "import time; time.sleep(0.03); seen = set()", "assert not seen", "seen.add(1)")
    assert play("simulate mindreader --players slow.py easy --games 3 --match 1")["games"] == 3


def test_a_bot_sees_its_own_views_with_real_cards_and_nothing_of_the_seed(cli):
    check = "from littlegames.mindreader import CARDS, View; assert type(view) is View; "
    check += "assert all(any(card is real for real in CARDS) for card in view.hand); "
    spy = "import gc, os, sys; from littlegames.mindreader import Game, Player; "
    spy += "assert '987654321' not in str([sys.orig_argv, os.environ]); "
    spy += "assert not any(type(each) in (Game, Player) for each in gc.get_objects())"
    bot("spy.py", init=spy, move=check + "print(view, file=open('views.txt', 'a'))")
    words = (
        "simulate mindreader --players spy.py easy --games 1 --seed 987654321 --records out.jsonl"
    )
    assert cli(*words.split()).status == 0
    views = []
    replay(records()[0], watch=lambda game: views.append(game.view(0)))
    assert Path("views.txt").read_text().splitlines() == [str(view) for view in views if view.legal]


def test_what_is_pickled_in_a_simulation_opens_at_the_console(play, cli, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    bot(
        "keeper.py",
        "import pickle, pathlib\nSAVED = pathlib.Path('saved')\nclass Memory: pass",
        "assert not SAVED.exists() or type(pickle.loads(SAVED.read_bytes())) is Memory",
        over="SAVED.write_bytes(pickle.dumps(Memory()))",
    )
    play("simulate mindreader --players keeper.py keeper.py --games 30")
    status, _, err = cli("mindreader", "--bot", "keeper.py:Bot", typed="1\n")
    assert (status, err) == (0, "")


def test_prints_are_labelled_and_capped(play):
    bot("noisy.py", "import os", move=r"os.write(1, b'\x1b[2J thinking\n')")
    play("simulate mindreader --players noisy.py:Bot easy --games 20")
    lines = [line for line in play.err.splitlines() if "games" not in line]
    assert lines == [r"[Bot] \x1b[2J thinking"] * 100 + [
        "[Bot] (the rest of its output is left out)"
    ]


def test_a_breakpoint_works_with_one_worker(cli):
    bot("debug.py", move="if view.turn == 2: breakpoint()")
    words = "simulate mindreader --players debug.py easy --games 1 --workers 1"
    argv = [*COMMAND, *words.split()]
    done = subprocess.run(argv, input="p view.turn * 111\nc\n", capture_output=True, text=True)
    assert (done.returncode, "(Pdb) 222" in done.stderr) == (0, True)


def test_bots_play_any_set(play):
    bot("any.py", move="assert all(card in view.rules.kinds for card in view.hand)")
    write("two.csv", "name,type,copies,damage\nPoke,attack,9,1\nToss,throw,9,2\n")
    assert play("tournament --games 3 --players any.py random --cards two.csv")["set"] == "two"
    assert [replay(record).rules.kinds[0].name for record in records()] == ["Poke"] * 3


def test_cards_with_code_of_their_own_go_to_the_engine():
    class Doom(Attack):
        name = "Doom"

        def play_card(self, play):
            play.hurt(50)

    rules = {"cards": [Doom()] * 9, "tie_effects": True}
    experiment = Experiment("mindreader", rules, 120, 1, ("random",) * 2, 10)
    run_all([Run(experiment, tally := Tally())], workers=2)
    assert tally.lengths == {1: 120}


THIRD = "if (self.games, view.turn) == (2, 2): "


@pytest.mark.parametrize(
    ("code", "lost", "told"),
    [
        (
            {"move": THIRD + "1 / 0"},
            [3, 8],
            "ZeroDivisionError: division by zero (bad.py, line 12)",
        ),
        ({"move": THIRD + "return 'jab'"}, [3, 8], "returned 'jab'"),
        ({"move": THIRD + "raise SystemExit"}, [3, 8], "SystemExit"),
        ({"move": THIRD + "input()"}, [3, 8], "EOFError"),
        ({"move": THIRD + "import os; os._exit(7)"}, [3, 8], "with status 7"),
        ({"move": THIRD + "import time; time.sleep(99)"}, [3, 8], "0.5 s (bad.py, line 12)"),
        ({"move": THIRD + "x = b'x' * 2**27; import time; time.sleep(0.4)"}, [3, 8], "is 100 MB"),
        ({"over": "self.games += 1; assert self.games != 5"}, [3, 8], "(bad.py, line 8)"),
    ],
)
def test_a_fault_loses_that_game_alone_and_can_be_reproduced(play, cli, code, lost, told):
    bot("bad.py", **code)
    words = "--players easy bad.py --games 10 --match 5 --forfeit --move-time 0.5 --memory 100"
    figures = play(f"tournament {words}")
    assert figures["forfeits"] == [0, len(lost)]
    assert [n for n, record in enumerate(records(), 1) if "fault" in record] == list(lost)
    assert {replay(record).result for record in records() if "fault" in record} == {(0, "resigned")}
    assert figures["results"][0]["wins"] == sum(r["result"]["winner"] == 0 for r in records())
    (fault,) = figures["faults"][1]
    again = cli(*shlex.split(fault["command"])[1:])
    for text in (fault["text"], again.err):
        assert told in text.replace(f"{Path.cwd()}{os.sep}", "")
    assert again.status == 2


@pytest.mark.parametrize("forfeit", [["--forfeit"], []])
def test_faults_fall_alike_with_any_workers(cli, forfeit):
    fault = "(1 / 0 if self.rng.random() < 0.7 else os._exit(1))"
    bot("bad.py", "import os", move=f"self.rng.random() < 0.01 and {fault}")
    words = "tournament --players bad.py easy random --games 15 --match 3 --seed 1 --workers"
    runs = []
    for workers in (1, 2):
        status, _, err = cli(*words.split(), workers, "--records", "out.jsonl", *forfeit)
        runs.append((status, re.findall(r"game \d+, turn \d+", err), forfeit and records()))
    assert runs[0] == runs[1]
    assert runs[0][1] or any("fault" in record for record in runs[0][2])


def test_two_faults_at_once_draw(play, cli):
    bot("bad.py", move="1 / 0")
    figures = play("tournament --players bad.py bad.py --games 2 --forfeit")
    assert (figures["forfeits"], figures["pairings"][0]["draws"]) == ([2, 2], 2)
    assert "drawn" in cli("replay", "out.jsonl", "--game", 2).out


@pytest.mark.parametrize("workers", [1, 2])
def test_three_timeouts_in_a_row_forfeit_the_rest_even_across_pairings(play, workers):
    bot("stuck.py", move="while True: pass")
    words = "--players stuck.py easy random normal --games 2 --match 1 --forfeit --move-time 0.1"
    faults = play(f"tournament {words}", workers)["faults"][0]
    assert [(each["kind"], each["games"]) for each in faults] == [("timeout", 3), ("out", 3)]
    assert ["overran" in record["fault"] for record in records()[:6]] == [True] * 3 + [False] * 3


def test_a_bot_that_cannot_move_gains_nothing_from_one_that_was_put_out(play):
    bot("stuck.py", move="while True: pass")
    bot("bad.py", move="1 / 0")
    bot("good.py")
    words = "--players stuck.py easy bad.py good.py --games 4 --forfeit --move-time 0.1"
    figures = play(f"tournament {words}")
    assert figures["results"][0] == figures["results"][2] == {"wins": 0, "draws": 0, "losses": 12}
    assert [row[0]["score"] for row in figures["table"][1:]] == [1, 0, 1]
    assert [each["score"] for each in figures["overall"][::2]] == [0, 0]


def test_an_overrun_counts_also_after_another_fault_in_that_game(play):
    bot("late.py", move="1 / 0", over="while True: pass")
    faults = play("tournament --players late.py easy --games 5 --forfeit --move-time 0.1")["faults"]
    assert [(each["kind"], each["games"]) for each in faults[0]] == [("raised", 3), ("out", 2)]


def test_a_slow_import_is_no_timeout(play):
    bot("slow.py", "import time; time.sleep(1.01)")
    words = "tournament --players slow.py easy --games 2 --forfeit --move-time 0.5"
    assert play(words)["forfeits"] == [0, 0]


def test_names_are_as_short_as_tells_them_apart():
    players = ["a/bot.py:Bot", "b/bot.py:Bot", "c.py:Bot", "d.py:Ace", "e/hard.py", "hard", "hard"]
    assert names_of(players) == [
        "a/bot:Bot",
        "b/bot:Bot",
        "c:Bot",
        "Ace",
        "e/hard",
        "hard",
        "hard 2",
    ]


@pytest.mark.parametrize("kept", ["", "--records out.jsonl"])
def test_the_game_offered_for_replay_was_lost_to_that_opponent(cli, kept):
    bot("flaky.py", move="assert self.games")
    words = f"tournament --players easy flaky.py normal --games 20 --seed 1 --forfeit --json {kept}"
    figures = json.loads(cli(*words.split(), "--workers", 1).out)
    for name, lost in zip(figures["names"], figures["lost_games"], strict=True):
        for command in lost["command"].split(" && "):
            argv = shlex.split(command)[1:]
            assert cli(*argv).status == 0
        record = json.loads(Path(argv[1]).read_text().splitlines()[int(argv[-1]) - 1])
        winner = record["result"]["winner"]
        assert (record["players"][winner], record["players"][1 - winner]) == (
            lost["opponent"],
            name,
        )
        assert "fault" not in record
