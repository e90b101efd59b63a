"""Every way to start the Silly answer, on a Python that has nothing installed."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import ROOT

SOURCE = ROOT / "src/littlegames/answers/silly"
BARE = ["-S", "-E", "-B", "-W", "error"]
PYTHON = [sys.executable, *BARE]
SCRIPT = [*PYTHON, str(SOURCE / "silly_card_game.py")]
# Some editors have imported the standard library's queue before they run a file.
EDITOR = "import queue, runpy; runpy.run_path('jdoe_p3/silly_card_game.py', run_name='__main__')"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module", params=[sys.executable, "python3.9"], ids=["ours", "3.9"])
def python(request):
    found = shutil.which(request.param)
    if found and subprocess.run([found, "-V"], capture_output=True).returncode == 0:
        return found
    assert not os.environ.get("CI"), f"CI must have {request.param}"
    pytest.skip(f"needs {request.param}")


def play(command, typed=b"\n\na\ny\na\nn\n", **options):
    run = subprocess.run(command, input=typed, capture_output=True, timeout=60, **options)
    assert (run.returncode, run.stderr) == (0, b"")
    assert run.stdout.rstrip().endswith(b"Goodbye!")
    return run.stdout


@pytest.mark.parametrize(
    ("folder", "words"),
    [
        ("jdoe_p3", ["silly_card_game.py"]),
        (".", ["jdoe_p3/silly_card_game.py"]),
        (".", ["-m", "jdoe_p3.silly_card_game"]),
        (".", ["-m", "jdoe_p3"]),
        (".", ["-c", EDITOR]),
        (".", ["jdoe_p3"]),
        ("jdoe_p3", ["."]),
    ],
)
def test_every_way_to_start_plays(python, folder, words):
    shutil.copytree(SOURCE, "jdoe_p3")
    assert b"Games won" in play([python, *BARE, *words], cwd=folder)


def test_the_file_plays_in_a_folder_of_any_name():
    shutil.copytree(SOURCE, "p3 v1.2 (copy)")
    assert b"Games won" in play([*PYTHON, str(Path("p3 v1.2 (copy)/silly_card_game.py"))])


def test_the_end_of_input_says_goodbye():
    assert b"Turn 1" not in play(SCRIPT, b"")


def test_ctrl_c_says_goodbye():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    def hear_ctrl_c():  # A suite run in the background ignores it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(SCRIPT, preexec_fn=hear_ctrl_c, **pipes) as game:
        shown = b""
        while b"Name for" not in shown and game.poll() is None:
            shown += game.stdout.read1()
        game.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            game.wait(3)
        game.send_signal(signal.SIGINT)  # `input` loses one that comes as it shows the prompt.
        assert (game.wait(60), game.stderr.read()) == (0, b"")
        assert game.stdout.read().endswith(b"Goodbye!\n")
