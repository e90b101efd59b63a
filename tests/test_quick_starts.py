"""Follows each quick start as a reader would: saves its files, and runs its commands in order."""

import re
import shlex
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

import pytest
from helpers import COMMAND, ROOT

PAGES = sorted((ROOT / "docs/start").glob("*.md"))
BLOCK = re.compile(r"(?:[Ss]ave this as `(\S+)`:\n\n)?```(\w+)\n(.*?)```", re.S)
GAP = "..."  # In a page's output, this line stands for any lines that are left out.
# These flags shorten a long run. Its results differ, so only the lines before a gap are compared.
SHORTENED = {"balance": ["--players", "random", "random", "--games", "12000"]}


def lines_of(output):
    return [" ".join(line.split()) for line in output.splitlines() if line.strip()]


def without_numbers(lines):
    return [re.sub(r"\d+", "N", line) for line in lines]


def run(line, cli):
    """The lines that a command prints. Asked for input, it gets Enter twice and then nothing."""
    program, *words = shlex.split(line, comments=True)
    if program == "python3":
        command = [sys.executable, *words]
        done = subprocess.run(command, input="\n\n", capture_output=True, text=True, check=True)
        return lines_of(done.stdout)
    assert program == "./play"
    if words == ["serve"]:
        with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
            first_line = server.stdout.readline().decode()
            server.kill()
        return lines_of(first_line)
    status, out, err = cli(*words, *SHORTENED.get(words[0], []), typed="\n\n")
    assert status == 0 or "not every student passes" in err, err
    return lines_of(out)


def check_output(line, shown, printed):
    if shlex.split(line)[1] in SHORTENED:
        shown = list(takewhile(lambda each: each != GAP, shown))
    # An answer takes no seed, so its cards differ, and the server is given a free port.
    if line.startswith(("python3", "./play serve")):
        shown, printed = without_numbers(shown), without_numbers(printed)
    pattern = "".join(r"(?:.*\n)*" if each == GAP else re.escape(each) + r"\n" for each in shown)
    assert re.match(pattern, "\n".join(printed) + "\n"), "\n".join([line, *printed])


def test_there_is_one_for_each_reader():
    readers = {"player", "student", "teacher", "designer", "bot-writer"}
    assert {page.stem for page in PAGES} == readers


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_quick_start_works_and_prints_what_it_shows(page, cli):
    Path("docs").symlink_to(ROOT / "docs")
    ran = []
    for file, language, text in BLOCK.findall(page.read_text("utf-8")):
        if file:
            Path(file).write_text(text, "utf-8")
        elif language == "sh":
            ran += [(line, run(line, cli)) for line in text.splitlines()]
        else:
            line, printed = ran[-1]
            check_output(line, lines_of(text), printed)
    assert ran


def test_the_teachers_page_quotes_the_page_that_is_handed_back(cli):
    cli("replay", ROOT / "docs/start/submissions.zip", "--all", "--handbacks", "pages")
    teacher = (ROOT / "docs/start/teacher.md").read_text("utf-8")
    quoted = re.findall(r"^> \**([^*\n]+)", teacher, re.M)
    handed_back = Path("pages/cy_103.html").read_text("utf-8")
    assert [line in handed_back for line in quoted] == [True, True]
