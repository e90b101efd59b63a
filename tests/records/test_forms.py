"""Every form of a record file reads the same to every command."""

import json
import re
from pathlib import Path

import pytest
from helpers import RECORDS, ROOT

from littlegames.records import read_record
from littlegames.records.reading import parse_record

NAMES = ["a,] ```", 'b\\",}']
SHORTEST = min(RECORDS, key=lambda record: len(record["turns"]))
FINISHED = SHORTEST | {"players": NAMES}
UNFINISHED = read_record(ROOT / "tests/formats/record-1-unfinished.json") | {"players": NAMES}


def laid_out(value):
    return json.dumps(value, indent=1)


def each(write, between="\n"):
    return lambda records: between.join(map(write, records))


FORMS = {
    "lines": each(json.dumps),
    "run together": each(json.dumps, ""),
    "commas": each(lambda record: f"{json.dumps(record)},", "\n\n"),
    "laid out": each(laid_out),
    "folded": each(lambda record: json.dumps(record).replace(' {"played"', '\n{"played"')),
    "last commas": each(lambda record: re.sub(r"(\n *[\]}])", r",\1", laid_out(record))),
    "list": json.dumps,
    "laid-out list": laid_out,
    "fenced list": lambda records: f"```json\n[\n{each(json.dumps, ',')(records)}\n]\n```",
    "fenced": each(lambda record: f"```json\n{json.dumps(record)}\n```"),
    "fenced on its line": each(lambda record: f"```{json.dumps(record)}```"),
    "notes": each(lambda record: f"See {{my}} game:\n\n````\n{laid_out(record)},\n````\nRight?"),
}
forms = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


def printed(cli, *argv):
    status, out, err = cli(*argv, "--json")
    assert (status, err) == (0, "")
    return json.loads(out)


@forms
def test_one_record(cli, form):
    Path("clean").write_text(json.dumps(FINISHED))
    Path("g").write_text(form([FINISHED]))
    for command in (["replay"], ["replay", "--all"], ["review"], ["history"]):
        assert printed(cli, *command, "g") == printed(cli, *command, "clean")
    assert parse_record(form([FINISHED])) == FINISHED  # as the server reads an upload


@forms
def test_a_record_to_resume(cli, form):
    Path("g").write_text(form([UNFINISHED]))
    assert cli("mindreader", "--resume", "g", "--level", "easy", typed="resign\nn\n").status == 0
    record = read_record("g")
    assert (record["turns"], record["result"]["reason"]) == (UNFINISHED["turns"], "resigned")


@forms
def test_several_records(cli, form):
    records = [UNFINISHED, FINISHED, SHORTEST]
    Path("g").write_text(form(records))
    assert [read_record("g", number) for number in (1, 2, 3)] == records
    assert cli("replay", "g", "--all").out == "Checked: 3. Passed: 3 (1 unfinished). Failed: 0.\n"
    assert printed(cli, "review", "g", "--game", 2)["player"] == NAMES[0]
    assert len(printed(cli, "history", "g")["played"]) == 3
    assert "several records" in cli("mindreader", "--resume", "g").err
    assert "the file has 3" in cli("replay", "g", "--game", 4).err


def test_a_record_cut_anywhere_is_called_cut_off_and_spoils_no_other(tmp_path):
    text = json.dumps(UNFINISHED | {"players": ["Zoë", "B"]})
    for length in range(1, len(text)):
        with pytest.raises(ValueError, match="cut off"):
            parse_record(text[:length])
        (tmp_path / "g").write_text(f"{text[:length]}\n{text}")
        assert read_record(tmp_path / "g", 2) == json.loads(text)


def test_stray_lines_are_failures_and_no_record_is_passed_over(cli):
    record = json.dumps(SHORTEST)
    Path("g").write_text(f"debug {{1}}\n{record}}}\n{record}")
    assert [
        each["line"] for each in json.loads(cli("replay", "g", "--all", "--json").out)["failures"]
    ] == [1, 2]
    second, third = json.dumps(FINISHED), json.dumps(UNFINISHED)
    Path("g").write_text(f"Mine:\n{record}\nYours:\n```\n{second}\n```\n{third}")
    assert printed(cli, "replay", "g", "--all")["passed"] == 3


@forms
@pytest.mark.parametrize("order", [dict, lambda record: dict(sorted(record.items()))])
def test_a_broken_record_is_named_by_its_line_and_spoils_no_other(tmp_path, form, order):
    records = [order(each) for each in (SHORTEST, SHORTEST | {"seat": "SLIP"}, FINISHED)]
    text = form(records).replace('"SLIP"', "SLIP")
    (path := tmp_path / "g").write_text(text)
    line = text[: text.index("SLIP")].count("\n") + 1
    assert [read_record(path, number) for number in (1, 3)] == [SHORTEST, FINISHED]
    with pytest.raises(ValueError, match=f"bad JSON at line {line},"):
        read_record(path, 2)
    with pytest.raises(ValueError, match="the file has 3"):
        read_record(path, 4)


def test_records_that_are_all_broken_alike_are_each_counted(cli):
    Path("g").write_text(f"{SHORTEST}\n" * 3)  # Python's own form, with single quotes
    assert "Checked: 3. Passed: 0." in cli("replay", "g", "--all").out
