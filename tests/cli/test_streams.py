"""Output that is full or closed and input that never ends, for the command and both hand-ins."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import COMMAND, ROOT

from littlegames.support.streams import quiet_exit

GAMES = {
    "menu": COMMAND,
    "silly": [*COMMAND, "silly"],
    "mindreader": [*COMMAND, "mindreader", "--level", "easy"],
    "silly-alone": [sys.executable, "-m", "littlegames.silly"],
    "mindreader-alone": [sys.executable, "-m", "littlegames.mindreader"],
}
ALL = GAMES | {
    "help": [*COMMAND, "--help"],
    "replay": [*COMMAND, "replay", ROOT / "tests/formats/record-1-silly.json", "--json"],
}


def redirected(command, redirection):
    shell = ["sh", "-c", f'"$@" </dev/null {redirection}', "sh", *command]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    return subprocess.run(shell, capture_output=True, text=True, env=buffered, timeout=60)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("name", ALL)
def test_full_output_is_a_failure_told_in_one_line(name):
    done = redirected(ALL[name], ">/dev/full")
    [line] = done.stderr.splitlines()
    assert line.endswith("No space left on device")
    assert done.returncode == (1 if "alone" in name else 2)


@pytest.mark.parametrize("command", ALL.values(), ids=ALL)
def test_closed_output_is_no_error(command):
    done = redirected(command, ">&-")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("command", GAMES.values(), ids=GAMES)
def test_an_endless_line_stops_the_game(command):
    done = redirected(command, "</dev/zero")
    assert (done.returncode, done.stderr) == (0, "")
    assert "a line is over 100,000 characters" in done.stdout


def test_a_closed_pipe_as_windows_reports_it(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(SystemExit, match=r"^0$"), quiet_exit():
        raise OSError(errno.EINVAL, "Invalid argument")
