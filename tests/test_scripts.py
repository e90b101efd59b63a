"""What ./play and ./check ask of Python and pip, which are stood in for."""

import shutil
import subprocess
import sys

import pytest
from helpers import ROOT

PYTHON = """#!{real} -S
import os, pathlib, shutil, sys
sys.version_info = (3, {minor}, 0)
words = sys.argv[1:]
if words[0] == "-c":
    exec(words[1])
elif words[1] == "venv":
    pathlib.Path(words[2], "bin").mkdir(parents=True)
    shutil.copy(__file__, words[2] + "/bin/python")
elif words[1:3] == ["pip", "install"]:
    pinned = "--constraint" in words
    extra = words[-1].partition("[")[2][:-1]
    with open("{log}", "a") as log:
        print("3.{minor}", "pinned" if pinned else "free", extra, file=log)
    sys.exit(pinned and {minor} > 14)
elif words[2:] == ["littlegames", "cards"]:
    os.execv("{real}", ["{real}", *words])
"""


@pytest.fixture
def machine(tmp_path):
    """Runs scripts where only the given interpreters exist, and tells each install."""
    tools, log = tmp_path / "bin", tmp_path / "log"
    tools.mkdir()
    log.touch()
    for name in ("cat", "cksum", "dirname", "rm"):
        (tools / name).symlink_to(shutil.which(name))

    def run(pythons, *commands, system="Linux x86_64"):
        scripts = {"uname": f"#!/bin/sh\necho {system}"}
        for name, minor in pythons.items():
            scripts[name] = PYTHON.format(real=sys.executable, minor=minor, log=log)
        for name, text in scripts.items():
            (tools / name).write_text(text)
            (tools / name).chmod(0o755)
        env = {"PATH": str(tools), "LITTLEGAMES_VENV": str(tmp_path / "the venv")}
        for command in commands:
            subprocess.run(f"./{command}".split(), cwd=ROOT, env=env, check=True)
        return [line.strip() for line in log.read_text().splitlines()]

    return run


@pytest.mark.parametrize(
    ("pythons", "installs"),
    [
        ({"python3": 12, "python3.14": 14}, ["3.12 pinned"]),
        ({"python3": 15, "python3.13": 13}, ["3.13 pinned"]),
        ({"python3": 9, "python3.14": 14}, ["3.14 pinned"]),
        ({"python3": 15}, ["3.15 pinned", "3.15 free"]),
    ],
)
def test_an_interpreter_that_suits_the_pins_or_else_other_versions(machine, pythons, installs):
    assert machine(pythons, "play", "play") == installs


def test_in_a_clone_the_messages_suggest_commands_that_start_with_play(machine, capfd):
    machine({"python3": 12}, "play cards")
    assert "start from one: ./play cards classic" in capfd.readouterr().out


def test_an_intel_mac_prefers_a_python_that_has_numba(machine):
    pythons = {"python3": 14, "python3.13": 13}
    assert machine(pythons, "play", system="Darwin x86_64") == ["3.13 pinned"]


@pytest.mark.parametrize(("minor", "command"), [(10, "play"), (15, "check")])
def test_what_cannot_be_installed_fails(machine, minor, command):
    with pytest.raises(subprocess.CalledProcessError):
        machine({"python3": minor}, command)


def test_pip_runs_only_when_more_is_needed(machine):
    commands = ["play simulate", "play", "check", "play", "play train", "play simulate", "check"]
    assert machine({"python3": 11}, *commands) == ["3.11 pinned lab", "3.11 pinned dev"]
