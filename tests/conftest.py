import io
import os
import signal
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from littlegames.cli import main

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

for name in ("FORCE_COLOR", "NO_COLOR", "COLUMNS", "LINES", "LITTLEGAMES_PROGRAM"):
    os.environ.pop(name, None)

# A shell starts background jobs with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Run(NamedTuple):
    status: int
    out: str
    err: str


def pytest_addoption(parser):
    parser.addoption("--update-golden", action="store_true", help="rewrite tests/golden/")


def keep_data_in(folder, patch):
    """Point the user's data folder elsewhere, for this process and those that it starts."""
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        patch.setenv(name, str(folder))
    return folder / "littlegames"


@pytest.fixture(scope="session", autouse=True)
def shared_data_folder(tmp_path_factory):
    """For fixtures that outlast a test."""
    with pytest.MonkeyPatch.context() as patch:
        yield keep_data_in(tmp_path_factory.mktemp("data"), patch)


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    return keep_data_in(tmp_path_factory.mktemp("data"), monkeypatch)


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*argv, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = main([str(word) for word in argv])
        return Run(status, *capsys.readouterr())

    return run
