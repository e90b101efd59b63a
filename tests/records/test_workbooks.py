"""LibreOffice saved the pirates and failed workbooks, and Python libraries the others."""

import io
import zipfile
from pathlib import Path

import pytest
from helpers import card

from littlegames.mindreader.cards import BY_ID
from littlegames.records.card_sets import find_set, find_table, rows_in

FOLDER = Path(__file__).with_name("workbooks")


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_the_first_sheet_with_a_header_is_read_with_its_formulas_worked_out(ending):
    """A page of notes and a hidden table come before it."""
    card_set, rows = find_table(str(FOLDER / f"pirates.{ending}"))
    sword = card("Épée+", "attack", damage=2, disarm=True)
    assert card_set.name == "pirates"
    assert rows == [
        (sword, 4, "“Arr,” he said; twice.", "too strong?\nAsk on Friday"),
        (BY_ID["guard"], 3, "", "2026-01-02"),
        (BY_ID["trip"], 0, "", ""),
    ]


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_merged_cell_holds_for_each_of_its_cards(ending):
    """A cover and a log come first, and each has a cell that says Name."""
    assert find_set(str(FOLDER / f"merged.{ending}")).copies == {
        card("Jab", "attack", damage=4): 5,
        card("Hook", "attack", damage=4): 5,
        BY_ID["guard"]: 2,
        card("Trip", "throw", damage=2): 2,
    }


@pytest.mark.parametrize("name", ["failed.xlsx", "failed.xls", "failed.ods", "uncalculated.xlsx"])
def test_a_formula_with_no_value_is_not_taken_for_a_blank(name):
    with pytest.raises(ValueError, match=r"sheet 'Sheet': row 2, column damage: #.* error"):
        find_set(str(FOLDER / name))


def test_one_far_cell_is_refused():
    with pytest.raises(ValueError, match="too large once unpacked; delete any cell far"):
        find_set(str(FOLDER / "far.xlsx"))


@pytest.mark.parametrize(("size", "cause"), [(9, "not a sound .xlsx"), (50_000_001, "unpacked")])
def test_another_archive_is_refused(size, cause):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", b" " * size)
    with pytest.raises(ValueError, match=cause):
        rows_in(data.getvalue())
