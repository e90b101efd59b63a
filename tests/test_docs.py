"""The docs name only what exists."""

import ast
import re

import pytest
from helpers import ROOT

ANSWERS = ROOT / "src/littlegames/answers"
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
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
