"""LibreOffice saved the pirates and failed workbooks, and Python libraries the others."""

import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from helpers import card

from littlegames.card_tables.card_sets import SheetChoiceError, find_set, find_table, read_table
from littlegames.mindreader.cards import BY_ID

FOLDER = Path(__file__).with_name("workbooks")


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def archive(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, contents in parts.items():
            packed.writestr(name, contents)
    return data.getvalue()


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_the_only_visible_table_is_read_with_its_formulas_worked_out(ending, capsys):
    """A page of notes and a hidden table come before it."""
    card_set, rows = find_table(str(FOLDER / f"pirates.{ending}"))
    sword = card("Épée+", "attack", damage=2, disarm=True)
    assert card_set.name == "pirates"
    assert "reading sheet 'Cards'" in capsys.readouterr().err
    assert rows == [
        (sword, 4, "“Arr,” he said; twice.", "too strong?\nAsk on Friday", ""),
        (BY_ID["guard"], 3, "", "2026-01-02", ""),
        (BY_ID["trip"], 0, "", "", ""),
    ]


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_merged_cell_holds_for_each_of_its_cards(ending):
    assert find_set(str(FOLDER / f"merged.{ending}#Cards")).copies == {
        card("Jab", "attack", damage=4): 5,
        card("Hook", "attack", damage=4): 5,
        BY_ID["guard"]: 2,
        card("Trip", "throw", damage=2): 2,
    }


@pytest.mark.parametrize(
    ("name", "sheets"),
    [
        ("changelog.xlsx", ["Changelog", "Cards"]),
        ("twosheets.xlsx", ["v1 (old)", "v2"]),
        ("split.xlsx", ["Attacks", "Blocks"]),
        ("merged.xls", ["Cover", "Log", "Cards"]),
        ("merged.ods", ["Cover", "Log", "Cards"]),
    ],
)
def test_the_user_chooses_among_several_sheets_that_could_be_the_table(name, sheets):
    with pytest.raises(SheetChoiceError, match="more than one sheet") as refusal:
        read_table((FOLDER / name).read_bytes())
    assert refusal.value.sheets == sheets


def test_a_sheet_with_a_faulty_header_does_not_give_way_to_an_older_one():
    data = workbook(Old=[["name"], ["Jab"]], New=[["card", "type", "copies"], ["Trip", None, 2]])
    with pytest.raises(SheetChoiceError, match="'Old', 'New'"):
        read_table(data)


def test_a_sheet_is_chosen_by_name_in_any_letter_case():
    chosen = find_set(f"{FOLDER}/twosheets.xlsx#V2")
    assert chosen.name == "twosheets#v2"
    assert chosen.copies[card("Body Slam", "throw", damage=1)] == 5
    with pytest.raises(ValueError, match=re.escape("no sheet 'v3'; choose from 'v1 (old)', 'v2'")):
        find_set(f"{FOLDER}/twosheets.xlsx#v3")


def test_a_file_and_a_sheet_may_each_have_a_hash_in_its_name(tmp_path):
    (path := tmp_path / "deck#1.xlsx").write_bytes(workbook(**{"Try #2": [["4x Jab"]]}))
    assert find_set(str(path)).copies == find_set(f"{path}#Try #2").copies == {BY_ID["jab"]: 4}


def test_a_text_file_has_no_sheets():
    with pytest.raises(ValueError, match="not a workbook, so it has no sheet 'v2'"):
        read_table(b"name\nJab", "v2")


def test_a_large_sheet_is_refused_only_if_it_is_the_table():
    data = workbook(Log=[["x" * 10_000]] * 250, Cards=[["name"], ["Jab"]])
    assert read_table(data).sheet == "Cards"
    with pytest.raises(ValueError, match="sheet 'Log' is too large: the limit is 2,000,000"):
        read_table(data, "Log")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("failed.xlsx", "sheet 'Sheet': row 2, column damage: #DIV/0! is a spreadsheet's error"),
        ("failed.xls", "row 2, column damage: #DIV/0!"),
        ("failed.ods", "row 2, column damage: #DIV/0!"),
        ("pasted.xls", "row 3, column damage: #DIV/0!"),
        ("prefixed.xlsx", "row 3, column damage: #DIV/0!"),
        ("uncalculated.xlsx", "row 2, column damage: its formula has not been calculated"),
        ("formula.ods", "row 5, column copies: its formula has not been calculated"),
        ("far.xlsx", "row 1000000, column Z: 'x' has no heading"),
        ("locked.xlsx", "has a password"),
    ],
)
def test_a_fault_in_a_workbook_is_named(name, cause):
    with pytest.raises(ValueError, match=cause):
        find_set(str(FOLDER / name))


def test_an_xls_with_a_password_is_refused():
    """The record after the first is made into FILEPASS, which marks an encrypted file."""
    data = (FOLDER / "pasted.xls").read_bytes().replace(b"\xe1\0\2\0", b"\x2f\0\2\0", 1)
    with pytest.raises(ValueError, match="has a password"):
        read_table(data)


def test_an_ods_with_a_password_is_refused():
    manifest = (
        '<manifest xmlns="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0">'
        "<file-entry><encryption-data/></file-entry></manifest>"
    )
    with pytest.raises(ValueError, match="has a password"):
        read_table(archive({"mimetype": "", "META-INF/manifest.xml": manifest}))


@pytest.mark.parametrize(
    ("part", "size", "cause"),
    [
        ("sheet.xml", 9, "it is not an .xlsx, .xls or .ods"),
        ("sheet.xml", 50_000_001, "over 50 MB once unpacked"),
        ("xl/workbook.bin", 9, "an .xlsb workbook cannot be read; save it as .xlsx"),
    ],
)
def test_another_archive_is_refused(part, size, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(archive({part: b" " * size}))
