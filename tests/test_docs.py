"""The docs name only what exists."""

import ast
import re
import shlex

import pytest
from helpers import ROOT, doc_example

from littlegames.mindreader import Game

ANSWERS = ROOT / "src/littlegames/answers"
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
ABOUT_THE_ANSWERS = [ROOT / "docs/assignments.md", ANSWERS / "mindreader/EXTRA-CREDIT.md"]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_docs_name_only_tests_that_exist():
    tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    for page in PAGES:
        for name in re.findall(r"`(test_\w+)`", page.read_text("utf-8")):
            assert f"def {name}(" in tests, name


@pytest.mark.parametrize("page", ABOUT_THE_ANSWERS, ids=lambda page: page.name)
def test_these_pages_point_at_code_that_the_answers_have(page):
    names = {"instanceof", "isinstance", "go"}
    for path in ANSWERS.glob("*/*.*"):
        names.add(path.name)
        for node in ast.parse(path.read_text("utf-8")).body if path.suffix == ".py" else ():
            if isinstance(node, ast.ClassDef | ast.FunctionDef):
                members = [each.name for each in node.body if isinstance(each, ast.FunctionDef)]
                names |= {node.name, *members, *(f"{node.name}.{each}" for each in members)}
    assert set(re.findall(r"`(?!test_)(\w[\w.]*)`", page.read_text("utf-8"))) <= names


def commands_in(page):
    text = page.read_text("utf-8")
    fenced = re.findall(r"```(\w*)\n(.*?)```", text, re.S)
    blocks = "".join(block for language, block in fenced if language in ("", "sh"))
    lines = [*blocks.splitlines(), *re.findall(r"`(\./play [^`]*)`", text)]
    found = (re.fullmatch(r"(?:\./play|littlegames) (\w.*)", line) for line in lines)
    # A synopsis, with its brackets and dots, is not to be typed.
    return [each[1] for each in found if each and not re.search(r"\[|\.\.\.", each[1])]


@pytest.mark.parametrize("line", sorted({line for page in PAGES for line in commands_in(page)}))
def test_every_command_in_the_docs_is_understood(line, cli, monkeypatch):
    words, ran = shlex.split(line, comments=True), []
    monkeypatch.setattr(f"littlegames.cli.{words[0]}.run", ran.append)
    assert (cli(*words).err, len(ran)) == ("", 1)


def test_the_agent_of_the_lesson_finds_what_it_imports_of_ours():
    """Its training needs PyTorch. Every other example runs whole, beside its subject's tests."""
    ours = re.findall(r"^\w+ littlegames.*", doc_example("docs/learning.md"), re.M)
    exec("\n".join(ours), names := {})
    seen = names["observe"](Game().view(0))
    assert (len(seen["observation"]), len(seen["action_mask"])) == (68, 13)
