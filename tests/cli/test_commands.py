import json
import os
import subprocess
import sys
from argparse import ArgumentTypeError
from pathlib import Path

import pytest
from helpers import COMMAND, ROOT, Terminal, doc_example

from littlegames.cli.options import whole_number
from littlegames.records import read_record

EASY = ["mindreader", "--level", "easy"]
# How to reach each prompt: arguments, earlier answers, and the prompt's last words.
PROMPTS = {
    "menu": ([], [], "q to quit: "),
    "name": (["silly"], [], "skip): "),
    "pace": (["silly", "--names", "A", "B"], [], "q = quit: "),
    "silly-again": (["silly", "--names", "A", "B", "--seed", "1"], ["a"], "(y/n): "),
    "card": (EASY, [], "help): "),
    "again": (EASY, ["resign"], "(y/n): "),
    "hand-over": (["mindreader", "--two-players"], [], "quit): "),
    "private": (["mindreader", "--two-players"], [""], "help): "),
}


def run(argv, typed="", **env):
    command, env = COMMAND + argv, os.environ | env
    return subprocess.run(command, input=typed.encode(), capture_output=True, env=env, check=False)


@pytest.mark.parametrize(("argv", "answers", "prompt"), PROMPTS.values(), ids=PROMPTS)
def test_ctrl_c_at_every_prompt(argv, answers, prompt):
    terminal = Terminal(*argv)
    for answer in answers:
        terminal.child.sendline(answer)
    terminal.child.expect_exact(prompt)
    terminal.child.sendcontrol("c")
    assert terminal.finish() == 130
    assert "Traceback" not in terminal.logged
    assert terminal.logged.count("\x1b[?1049h") == terminal.logged.count("\x1b[?1049l")


def test_ctrl_d_leaves_the_private_screen():
    terminal = Terminal("mindreader", "--two-players")
    terminal.answer("quit): ", "")
    terminal.child.expect_exact("help): ")
    terminal.child.sendcontrol("d")
    assert terminal.finish() == 0
    assert terminal.logged.count("\x1b[?1049h") == terminal.logged.count("\x1b[?1049l") > 0


@pytest.mark.parametrize("junk", ["", "word", "9" * 5000], ids=["blank", "word", "huge"])
@pytest.mark.parametrize(("argv", "answers", "prompt"), PROMPTS.values(), ids=PROMPTS)
def test_junk_then_end_of_input_at_every_prompt(cli, argv, answers, prompt, junk):
    status, out, _ = cli(*argv, typed="\n".join([*answers, junk, ""]))
    assert (status, prompt in out, out.endswith("Goodbye!\n")) == (0, True, True)


def test_the_menu_starts_a_game(cli):
    assert "Press Enter to play Mouse" in cli(typed="1\n").out
    assert "look away" in cli(typed="2\n").out
    assert "Computer  lives 10" in cli(typed="3\n").out


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("silly --se 1", "unrecognized arguments"),
        ("silly --seed x", "whole number"),
        ("silly --rule hand=26", "needs 53 cards"),
        ("silly --rule ranks=101", "ranks must be a whole number from 1 to 100"),
        ("silly --rule lives=3", "no rule 'lives'"),
        ("silly --deck missing.txt", "missing.txt: No such file"),
        ("silly --deck .", "directory"),
        (f"silly --names {'x' * 41} B", "1 to 40 characters"),
        ("mindreader --rule lives", "KEY=VALUE"),
        ("mindreader --rule lives=-1", "lives must be"),
        ("mindreader --rule tie_effects=maybe", "true or false"),
        ("mindreader --rule basics=0 --rule specials=0", "larger than the starting hand"),
        ("mindreader --level easy --two-players", "not allowed with"),
        ("replay \x1b[2J", r"\x1b[2J: No such file"),
    ],
)
def test_a_bad_argument_is_named(cli, argv, cause):
    status, _, err = cli(*argv.split())
    assert status == 2
    assert cause in err


@pytest.mark.parametrize("argv", [["silly", "--auto"], EASY])
def test_a_closed_pipe_is_no_error(argv):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(COMMAND + argv, input=b"1\n", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("argv", [["silly", "--auto"], EASY])
def test_a_console_that_cannot_print_a_name(argv):
    done = run([*argv, "--names", "李♠", "B"], "李\n1\n", PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr, b"??" in done.stdout) == (0, b"", True)


@pytest.mark.parametrize("argv", [["silly", "--auto"], ["mindreader"]])
def test_a_seed_reproduces_under_any_hash_seed(argv):
    def game(seed, hash_seed):
        return run([*argv, "--seed", seed], "1\n" * 60, PYTHONHASHSEED=hash_seed).stdout

    assert game("7", "1") == game("7", "2") != game("8", "1")


@pytest.mark.parametrize("argv", [[], ["silly"], ["mindreader"]])
def test_nothing_heavy_loads_before_the_first_prompt(argv):
    loaded = run(argv, PYTHONPROFILEIMPORTTIME="1").stderr.decode().split()
    assert "littlegames.cli" in loaded
    assert not {"numba", "jax", "scipy", "matplotlib", "fastapi", "filelock"} & set(loaded)


def test_the_example_in_the_docs_runs():
    code = doc_example("docs/code.md")
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "Result(winner=" in done.stdout


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \uffa0", "\u0301", "\ufe0f\u115f"], ids=ascii)
def test_a_name_that_looks_blank_is_refused_when_typed_but_opens_when_stored(cli, name):
    assert "can be seen" in cli("silly", "--names", name, "B").err
    for sample in ("silly", "mindreader"):
        record = read_record(ROOT / f"tests/formats/record-1-{sample}.json")
        Path("g.json").write_text(json.dumps(record | {"players": [name, "B"]}))
        assert cli("replay", "g.json").status == 0


def test_names_under_an_ascii_locale(tmp_path):
    argv = ["silly", "--auto", "--record", tmp_path / "g.json", "--names", "Zoë", "李"]
    assert run(argv, LC_ALL="C").returncode == 0
    assert read_record(tmp_path / "g.json")["players"] == ["Zoë", "李"]


def test_commas_only_mark_thousands():
    parse = whole_number(-(10**9), 10**9)
    assert list(map(parse, ["1,000", "-12,345,678", "1_000"])) == [1000, -12_345_678, 1000]
    for text in ("1,5", "1,50", "0,500", "1000,000", "1,0000", "1,"):
        with pytest.raises(ArgumentTypeError, match="whole number"):
            parse(text)


@pytest.mark.parametrize("argv", [["silly", "--record"], [*EASY, "--record"], [*EASY, "--resume"]])
def test_a_loop_of_links_is_named(cli, argv):
    Path("loop").symlink_to("loop")
    status, _, err = cli(*argv, "loop")
    assert (status, "loop: Too many levels of symbolic links" in err) == (2, True)
