"""Whatever stops a long run, it gives the figures so far and the records of just those games."""

import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pexpect
import psutil
import pytest
from helpers import BOT, COMMAND

from littlegames.lab.experiment import Chunk, Experiment
from littlegames.lab.playing.on_kernels import LevelDuels
from littlegames.lab.statistics.tally import PLAYS
from littlegames.support import cancellation

FOREVER = "--games 1000000000 --json --records out.jsonl"
DECK = " ".join(map(str, [*range(1, 14)] * 4))


@pytest.fixture(autouse=True)
def folder(cli):
    Path("bot.py").write_text(BOT.format("pass"))


def start(words, **more):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *words.split()], start_new_session=True, **pipes | more)


def check_kept(out, name="out.partial.jsonl"):
    figures = json.loads(out)
    records = [json.loads(line) for line in Path(name).read_text().splitlines()]
    parts = figures.get("pairings", [figures])
    assert sum(part["games"] for part in parts) == len(records) > 0
    assert sum(part["wins"][0] for part in parts) == sum(
        r["result"]["winner"] == 0 for r in records
    )
    assert {each.name for each in Path().glob("*out*")} <= {name, "out.jsonl"}
    return len(records)


@pytest.mark.parametrize(
    ("victim", "status", "told"),
    [
        ("group", 143, "SIGTERM"),
        ("group", 129, "SIGHUP"),
        ("worker", 2, "worker process was killed"),
    ],
)
def test_a_signal_keeps_the_work_and_leaves_no_process(victim, status, told):
    Path("out.jsonl").write_text("earlier work")
    with start(f"tournament --players bot.py easy --forfeit --workers 2 {FOREVER}") as child:
        assert "games" in child.stderr.readline()
        family = psutil.Process(child.pid).children(recursive=True)
        if victim == "group":
            os.killpg(child.pid, signal.Signals[told])
        else:
            next(each for each in family if "spawn_main" in str(each.cmdline())).kill()
        out, err = child.communicate(timeout=60)
    assert (child.returncode, told in err, "Traceback" in err) == (status, True, False), err
    check_kept(out)
    assert json.loads(out)["forfeits"] == [0, 0]
    assert Path("out.jsonl").read_text() == "earlier work"
    _, left = psutil.wait_procs(family, timeout=3)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in left)


def test_closing_the_terminal_keeps_the_work():
    words = f"simulate silly {FOREVER} --csv out.csv --report out.html"
    child = pexpect.spawn(COMMAND[0], [*COMMAND[1:], *words.split()], timeout=60)
    child.expect("games")
    child.ptyproc.fileobj.close()
    assert child.wait() == 129
    kept = sorted(each.name for each in Path().glob("*out*") if each.stat().st_size)
    assert kept == ["out.partial.csv", "out.partial.html", "out.partial.jsonl"]


def test_ctrl_c_names_a_stuck_bot_and_its_line():
    Path("bot.py").write_text(BOT.format("while self.games == 2: pathlib.Path('stuck').touch()"))
    with start(f"simulate mindreader --players easy bot.py --workers 1 {FOREVER}") as child:
        while not Path("stuck").exists() and child.poll() is None:
            time.sleep(0.05)
        time.sleep(0.2)
        os.killpg(child.pid, signal.SIGINT)
        out, err = child.communicate(timeout=60)
    assert child.returncode == 130
    assert "bot bot.py seems stuck" in err
    assert "bot.py, line 12" in err
    check_kept(out)


def test_a_halted_kernel_plays_out_its_games_and_begins_no_more():
    experiment = Experiment("mindreader", {}, 3000, 1, ("psychic", "normal"), 1000, None, True)
    with cancellation.new_run():
        cancellation.request()
        tally, records, *_ = LevelDuels().play(Chunk(experiment, 0, 3000))
    assert tally.games == tally["first"].matches == records.count("\n") == 3
    assert tally.pairs[..., PLAYS].sum() == tally["turns"].total


@pytest.mark.parametrize("words", ["silly", "mindreader --players bot.py easy --workers 1"])
def test_a_full_disk_keeps_the_records_so_far(cli, words):
    room = 2_500_000 if words == "silly" else 400_000  # for a batch or two
    assert cli("simulate", *words.split(), "--games", 1).status == 0  # It must not cache later.

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with start(f"simulate {words} {FOREVER}", preexec_fn=limit) as child:
        out, err = child.communicate(timeout=120)
    assert (child.returncode, "cannot write out.jsonl: File too large" in err) == (2, True)
    check_kept(out)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("flag", ["--report", "--csv"])
@pytest.mark.parametrize("words", ["simulate silly", "tournament --players random random"])
def test_a_file_that_cannot_be_written_costs_nothing_else(cli, words, flag):
    status, out, err = cli(
        *f"{words} --games 20 --json --records out.jsonl {flag} /dev/full".split()
    )
    assert (status, "cannot write /dev/full: No space left" in err) == (2, True)
    assert check_kept(out, "out.jsonl") == 20


def test_a_wrong_deck_keeps_all_those_before_it(cli):
    Path("decks.txt").write_text(f"{DECK}\n" * 5_003 + "1 2 3\n" + DECK)
    words = "simulate silly --decks decks.txt --json --records out.jsonl"
    status, out, err = cli(*words.split())
    assert (status, "line 5004" in err, check_kept(out)) == (2, True, 5_003)


def test_a_late_fault_keeps_the_games_before_it_and_the_earlier_file(cli):
    Path("bot.py").write_text(BOT.format("assert self.games < 30"))
    Path("out.jsonl").write_text("earlier work")
    words = f"simulate mindreader --players bot.py easy --match 40 --workers 1 {FOREVER}"
    status, out, err = cli(*words.replace("1000000000", "120").split())
    assert (status, "game 31, turn 1" in err, check_kept(out)) == (2, True, 30)
    assert Path("out.jsonl").read_text() == "earlier work"


def test_records_on_redirected_output_are_added_to_it():
    Path("log.txt").write_text("earlier work\n")
    with Path("log.txt").open("a") as log:
        start("simulate silly --games 3 --json --records /dev/stdout", stdout=log).communicate()
    earlier, *records, figures = Path("log.txt").read_text().splitlines()
    assert (earlier, len(records), json.loads(figures)["games"]) == ("earlier work", 3, 3)
