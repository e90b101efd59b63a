"""Both hand-ins as a grader gets them: unzipped, on a Python that has nothing installed."""

import ast
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from handing_in import BARE_PYTHON, last_turn, play_the_computer, unzip
from PIL import Image

# Enough to finish a game, whatever is dealt or banned.
TYPED = {"jdoe_p3": "\n\na\nn\n", "jdoe_lab3": "".join(f"{n}\n" for n in range(1, 40)) * 200}


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    return {game: unzip(game, tmp_path_factory.mktemp(game)) for game in ("silly", "mindreader")}


@pytest.fixture(params=["silly", "mindreader"])
def package(packages, request):
    return packages[request.param]


@pytest.fixture(scope="module", params=["3.9", "this"])
def python(request):
    """Python 3.9 is what a Mac's developer tools bring."""
    if request.param == "this":
        return BARE_PYTHON
    oldest = shutil.which("python3.9")
    if not os.environ.get("CI") and not (oldest and works(oldest)):
        pytest.skip("needs python3.9")
    return [oldest, *BARE_PYTHON[1:]]


def works(python):
    return subprocess.run([python, "-V"], capture_output=True).returncode == 0


def play(command, folder, typed):
    run = subprocess.run(command, cwd=folder, input=typed, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.endswith("Goodbye!\n")
    return run.stdout


def test_each_zip_holds_one_package_named_for_the_student(packages):
    for game, name in (("silly", "jdoe_p3"), ("mindreader", "jdoe_lab3")):
        assert {path.name for path in packages[game].parent.iterdir()} == {name, f"{name}.zip"}


def test_each_header_names_the_student(package):
    assert (package / "__main__.py").is_file()
    for path in package.rglob("*.py"):
        source = path.read_text("utf-8")
        name = path.relative_to(package).as_posix()
        assert source.startswith(f'# Author: jdoe\n# File: {name}\n"""')
        assert "littlegames" not in source


def test_each_way_in_the_note_plays_a_whole_game(package, python):
    ways = re.findall(r"^ +python (\S+(?: \w\S*)?)", (package / "README.txt").read_text(), re.M)
    assert {package.name, f"-m {package.name}"} < set(ways)
    for way in ways:
        folder = package.parent if package.name in way else package
        assert re.search("wins|draw", play([*python, *way.split()], folder, TYPED[package.name]))


def test_half_of_an_accent_is_survived(package, python):
    strict = [*(word for word in python if word != "-E"), package]
    env = os.environ | {"PYTHONIOENCODING": "utf-8:strict"}
    run = subprocess.run(strict, input=b"a\xc3\n", capture_output=True, env=env)
    assert (run.returncode, run.stderr) == (0, b"")


def test_the_end_of_input_gets_a_goodbye(package, python):
    assert "wins the game" not in play([*python, package], Path.cwd(), "")


def test_the_pages_name_only_files_that_are_there(package):
    pages = "".join(path.read_text() for path in package.glob("[RE]*.*"))
    names = re.findall(r"[\w/-]+\.(?:py|md|png)\b", pages)
    assert len(names) > 5
    assert [name for name in names if not (package / Path(name).name).exists()] == []


def test_the_screenshot_is_a_win_that_this_package_plays(packages):
    """If this fails, retake the picture with scripts/screenshots.py."""
    package = packages["mindreader"]
    with Image.open(package / "win.png") as picture:
        notes = picture.text
    assert "Player 1 wins the game" in notes["screen"]
    assert last_turn(play_the_computer(package, notes["seed"])) == notes["screen"]


def test_the_silly_zip_has_four_classes_in_80_columns(packages):
    sources = [path.read_text("utf-8") for path in packages["silly"].iterdir()]
    code = [ast.parse(path.read_text("utf-8")) for path in packages["silly"].glob("*.py")]
    assert sum(isinstance(node, ast.ClassDef) for tree in code for node in ast.walk(tree)) == 4
    assert max(len(line) for source in sources for line in source.splitlines()) <= 80


def test_the_same_zip_is_written_each_time(cli, packages):
    for _ in range(2):
        assert cli("handin", "jdoe", "--game", "mindreader").status == 0
    (written,) = Path().iterdir()
    assert written.read_bytes() == packages["mindreader"].with_suffix(".zip").read_bytes()
