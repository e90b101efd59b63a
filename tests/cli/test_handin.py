"""Both hand-ins as a grader gets them: unzipped, on a Python that has nothing installed."""

import ast
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from handing_in import BARE_PYTHON, last_turn, play_the_computer, unzip
from PIL import Image


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    return {game: unzip(game, tmp_path_factory.mktemp(game)) for game in ("silly", "mindreader")}


@pytest.fixture(params=["silly", "mindreader"])
def package(packages, request):
    return packages[request.param]


def play(words, folder, typed):
    command = [*BARE_PYTHON, *words]
    run = subprocess.run(command, cwd=folder, input=typed, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.endswith("Goodbye!\n")
    assert max(map(len, run.stdout.splitlines())) <= 80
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


def test_the_note_says_how_to_run_it(package):
    here, above = re.findall(r"^    python (.*)", (package / "README.txt").read_text(), re.M)
    typed = "\n\na\nn\n" if package.name == "jdoe_p3" else "1\n" * 201
    for words, folder in ((here, package), (above, package.parent)):
        assert "Play again?" in play(shlex.split(words), folder, typed)


def test_the_pages_name_only_files_that_are_there(package):
    pages = "".join(path.read_text() for path in package.glob("[RE]*.*"))
    names = re.findall(r"[\w/-]+\.(?:py|md|png)\b", pages)
    assert len(names) > 5
    assert [name for name in names if not list(package.rglob(name))] == []


@pytest.mark.parametrize(
    ("choice", "two_players", "tie_effects"),
    [("", False, False), ("2", True, False), ("3", False, True), ("5\nx\n4", True, True)],
)
def test_the_menu_leads_to_both_extra_credits(packages, choice, two_players, tie_effects):
    package = packages["mindreader"]
    out = play([package.name], package.parent, f"{choice}\n\nrules\n" + "1\n" * 800)
    assert ("Score: Player 1" in out, "Score: You" in out) == (two_players, not two_players)
    assert ("cannot be wiped" in out) == two_players
    assert ("Tie effects are on" in out) == tie_effects
    assert not re.search(f"(attacks|throws) tie, and {'neither' if tie_effects else 'both'}", out)


@pytest.mark.parametrize("typed", ["", "Q\n"])
def test_the_menu_can_be_left(packages, typed):
    assert "Turn 1" not in play(["__main__.py"], packages["mindreader"], typed)


def test_the_screenshot_is_a_win_that_this_package_plays(packages):
    """If this fails, retake the picture with scripts/screenshots.py."""
    package = packages["mindreader"]
    with Image.open(package / "win.png") as picture:
        notes = picture.text
    assert "You win the game" in notes["screen"]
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
