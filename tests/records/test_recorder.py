import errno
import json
import os
import threading
from pathlib import Path

import pytest
from helpers import Terminal

from littlegames.records import read_record, replay
from littlegames.records.recorder import Recorder

PLAY = ("mindreader", "--level", "easy", "--seed", 3)


@pytest.fixture
def failing(monkeypatch):
    """The numbers of the saves, from 1, at which the disk is full."""
    numbers, saves = set(), []

    def sometimes(descriptor):
        saves.append(descriptor)
        if len(saves) in numbers:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", sometimes)
    return numbers


def test_a_failed_last_save_is_tried_again(cli, failing):
    failing.add(2)
    run = cli("silly", "--auto", "--seed", 1, "--record", "g.json")
    assert (run.status, "No space left" in run.err) == (0, True)
    assert read_record("g.json")["result"]


@pytest.mark.parametrize("argv", [("silly", "--auto", "--seed", 1), PLAY])
def test_a_game_that_cannot_be_saved_is_printed_and_the_command_fails(cli, failing, argv):
    failing.update(range(2, 100))
    run = cli(*argv, "--record", "g.json", typed="resign\nn\n")
    assert (run.status, "g.json: No space left on device. Here is" in run.err) == (2, True)
    record = json.loads(run.err.splitlines()[-1])
    assert (bool(record["result"]), bool(replay(record))) == (True, True)


def test_an_unsaved_game_outlives_the_next_one(cli, failing):
    failing.update({2, 3})
    run = cli(*PLAY, "--record", "g.json", typed="resign\ny\n1\n")
    assert replay(json.loads(run.err.splitlines()[-1])).result.reason == "resigned"
    assert (run.status, len(read_record("g-2.json")["turns"])) == (2, 1)
    assert sorted(each.name for each in Path().iterdir()) == ["g-2.json", "g.json"]


def test_two_consoles_that_resume_one_file_both_keep_their_games(cli, tmp_path):
    cli(*PLAY, "--record", "g.json", typed="1\n")
    second = Terminal("mindreader", "--resume", "g.json", cwd=tmp_path)
    second.child.expect_exact("help): ")
    cli("mindreader", "--resume", "g.json", typed="resign\nn\n")
    finished = Path("g.json").read_text()
    second.child.sendline("1")
    second.child.expect_exact("this game goes on in g-2.json")
    second.answer("help): ", "quit")
    assert second.finish() == 0
    assert Path("g.json").read_text() == finished
    assert replay(read_record("g.json")).result.reason == "resigned"
    assert len(replay(read_record("g-2.json")).turns) >= 2


def test_consoles_that_save_at_the_same_moment_lose_nothing(tmp_path):
    start, path = {"turns": [], "result": None}, tmp_path / "g.json"
    path.write_text(json.dumps(start))
    together = threading.Barrier(4)

    def play(name):
        with Recorder(path, start, in_place=True) as keeper:
            together.wait()
            keeper.save({"turns": [name], "result": None})

    threads = [threading.Thread(target=play, args=name) for name in "abcd"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    saved = tmp_path.glob("*.json")
    assert sorted(read_record(each)["turns"][0] for each in saved) == list("abcd")


def test_a_stream_takes_every_game(tmp_path):
    log = tmp_path / "log"
    with log.open("a") as held, Recorder(Path(f"/dev/fd/{held.fileno()}")) as keeper:
        keeper.save({"result": 1})
        keeper.save({"result": 2})
    assert log.read_text() == '{"result": 1}\n{"result": 2}\n'
