"""The clock that a bot is held to."""

import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import BOT

from littlegames.arena import watch

# Four processes on one core, so that each waits for three quarters of the time.
CROWDED = """
import os, time

def spin():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    is_child = any(os.fork() == 0 for _ in range(3))
    while time.process_time() < 2:
        pass
    if is_child:
        os._exit(0)
    raise TimeoutError("nobody stopped me")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells the wait for a core")
def test_a_bot_that_spins_on_a_busy_machine_is_stopped_though_our_clock_lags(cli, monkeypatch):
    monkeypatch.setattr(watch, "time", SimpleNamespace(monotonic=lambda: time.monotonic() / 2))
    Path("bot.py").write_text(CROWDED + BOT.format("spin()"))
    words = "simulate mindreader --games 1 --workers 1 --move-time 0.2 --players bot.py easy"
    assert "overran its time of 0.2 s" in cli(*words.split()).err
