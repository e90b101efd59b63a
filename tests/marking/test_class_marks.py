"""`replay --all` on a class's download: a row and a page for each student."""

import csv
import json
import os
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from student_programs import USUAL, mindreader_records, saved, silly_records

from littlegames.marking import checking

SOURCE = 'class Main {\n  String record = "{\\"format\\": 1, \\"game\\": \\"silly\\"}";\n}\n'


def lines_of(games):
    return "".join(f"{json.dumps(game)}\n" for game in games)


def zipped(name, files):
    with ZipFile(name, "w") as archive:
        for path, contents in files.items():
            archive.writestr(path, contents)
    return Path(name).read_bytes()


def students(cli, *argv):
    found = json.loads(cli("replay", *argv, "--all", "--json").out)
    return {student["name"]: student for student in found["students"]}


def verdicts(cli, *argv):
    return {name: student["verdict"] for name, student in students(cli, *argv).items()}


@pytest.fixture(params=["canvas", "moodle"])
def download(cli, request):
    right = lines_of(silly_records(3))
    project = zipped("p3.zip", {"p3/Main.java": SOURCE, "p3/games.jsonl": right})
    work = {
        "ann": {"p3.zip": project, "games.jsonl": right, "win.png": b"\x89PNG\0\1\xff"},
        "bob": {"out.txt": lines_of(silly_records(early=True)), "Main.java": SOURCE},
        "cyd": {"<b>.jsonl": lines_of(mindreader_records(3, "all-in keeps"))},
        "dee": {"Main.java": SOURCE, "Queue.java": SOURCE},
        "=eve": {"games.jsonl": lines_of([*silly_records(2), {"game": "silly"}])},
    }
    files = {"notes.txt": "The teacher's own."}
    for number, (name, own) in enumerate(work.items(), 101):
        prefix = f"{name}_{number}_7{number}_"
        if request.param == "moodle":
            prefix = f"{name}_{number}_assignsubmission_file/"
        files |= {prefix + path: contents for path, contents in own.items()}
    zipped("class.zip", files)
    return Path("class.zip").absolute()


def test_each_student_gets_one_row(cli, download):
    status, out, _ = cli("replay", download, "--all")
    rows = [re.split(r"\s\s+", line.strip()) for line in out.splitlines()[2:7]]
    assert [(name, passed, finding[:34]) for name, passed, finding in rows] == [
        ("=eve", "2 of 3", "Fails: Game 3: it is JSON, but not"),
        ("ann", "3 of 3", "Passes"),
        ("bob", "12 of 12", "Passes, reading this differently: "),
        ("cyd", "0 of 3", "Fails: All-In (Berserk) keeps the "),
        ("dee", "-", "No records: Only a program was han"),
    ]
    assert status == 2
    assert "Not taken for a student's work: notes.txt." in out


def test_the_csv_and_the_pages_are_fit_to_pass_on(cli, download, tmp_path):
    cli("replay", download, "--all", "--csv", "marks.csv", "--handbacks", "pages")
    text = Path("marks.csv").read_text()
    rows = list(csv.DictReader(text.splitlines()))
    assert [(row["name"], row["id"], row["score"]) for row in rows] == [
        ("'=eve", "105", "0.667"),
        ("ann", "101", "1.0"),
        ("bob", "102", "1.0"),
        ("cyd", "103", "0.0"),
        ("dee", "104", "0.0"),
    ]
    ann = {*rows[1]["files"].split(", "), *rows[1]["passed_over"].split(", ")}
    assert ann == {"games.jsonl", "p3.zip/p3/games.jsonl", "p3.zip/p3/Main.java", "win.png"}
    pages = {path.stem[-3:]: path.read_text() for path in Path("pages").iterdir()}
    assert sorted(pages) == ["101", "102", "103", "104", "105"]
    for words in ("All-In (Berserk) keeps the hand", "First player:  lives", "&lt;b&gt;.jsonl"):
        assert words in pages["103"]
    assert not re.search(r"\b(ann|bob|dee|eve)\b", pages["103"])
    assert "No records were found" in pages["104"]
    for each in (text, *pages.values()):
        assert tmp_path.name not in each
        assert "littlegames-" not in each


def test_students_with_the_same_deals_are_named_to_the_teacher_alone(cli):
    first, *others = silly_records(3)
    for name, games in {"ann": others, "bob": others[::-1], "cyd": [first]}.items():
        saved(games, f"class/{name}.jsonl")
    status, out, _ = cli("replay", "class", "--all", "--csv", "marks.csv", "--handbacks", "pages")
    assert (status, "a shared seed: ann, bob.\n" in out) == (0, True)
    rows = csv.DictReader(Path("marks.csv").read_text().splitlines())
    assert [row["same_deals_as"] for row in rows] == ["bob", "ann", ""]
    assert "bob" not in Path("pages/ann.html").read_text()


def test_a_class_is_held_to_the_assignments_rules_unless_the_teacher_gives_others(cli):
    saved(silly_records(3, USUAL | {"hand": 5}), "class/five.jsonl")
    saved(silly_records(3), "class/seven.jsonl")
    assert verdicts(cli, "class") == {"five": "fails", "seven": "passes"}
    assert "hand=5 (not 7)" in cli("replay", "class", "--all").out
    assert verdicts(cli, "class", "--rule", "hand=5") == {"five": "passes", "seven": "fails"}
    alone = cli("replay", "class/five.jsonl", "--all")
    assert (alone.status, "hand=5 (not 7)" in alone.err) == (0, True)
    assert cli("replay", "class/five.jsonl", "--all", "--rule", "hand=7").status == 2
    assert "there is no rule 'hnad'" in cli("replay", "class", "--all", "--rule", "hnad=5").err


def test_a_class_is_held_to_the_deck(cli):
    Path("class").mkdir()
    Path("deck.csv").write_text("name,copies\nJab,9\nGuard,9\nTrip,8\n")
    for name, cards in {"usual": "classic", "other": "deck.csv"}.items():
        play = "mindreader", "--level", "easy", "--cards", cards, "--seed", 1
        cli(*play, "--record", f"class/{name}.json", typed="1\nresign\nn\n")
    assert verdicts(cli, "class") == {"other": "fails", "usual": "passes"}
    assert verdicts(cli, "class", "--cards", "deck.csv") == {"other": "passes", "usual": "fails"}


def test_the_extra_credit_passes_unless_the_teacher_rules_it_out(cli):
    games = mindreader_records(3, "ties")
    saved(games, "class/silent.jsonl")
    saved([game | {"rules": {"tie_effects": True}} for game in games], "class/stated.jsonl")
    assert cli("replay", "class", "--all").status == 0
    assert {*verdicts(cli, "class", "--rule", "tie_effects=false").values()} == {"fails"}


def test_a_students_files_are_weighed_together(cli):
    [game] = silly_records(1)
    for number in range(3):
        saved([game | {"players": ["A", f"B{number}"]}], f"class/ann/{number}.json")
    saved([game], "class/bob/0.json")
    found = students(cli, "class")
    assert (found["ann"]["passed"], found["ann"]["distinct"]) == (1, 1)
    assert "One deal cannot show that it shuffles." in cli("replay", "class", "--all").out


@pytest.fixture
def folder(cli):
    saved(silly_records(3), "class/ann.jsonl")
    saved(silly_records(deal="blocks"), "class/[bob]/deep/out.txt")
    Path("class/dee").mkdir()
    Path("class/Main.java").write_text(SOURCE)
    Path("class/eve\x1b.pdf").write_bytes(b"%PDF\xff\xfe")
    Path("class/torn.zip").write_text("PK")
    Path("class/.DS_Store").write_bytes(b"\0")


def test_everything_in_a_folder_is_accounted_for(cli, folder):
    os.mkfifo("class/pipe")
    out = cli("replay", "class", "gone", "--all").out
    rows = [re.split(r"\s\s+", line.strip()) for line in out.split("\n\n")[0].splitlines()[2:]]
    assert [(name, passed, finding[:30]) for name, passed, finding in rows] == [
        ("[bob]", "0 of 12", "Fails: It deals in blocks, a w"),
        ("ann", "3 of 3", "Passes"),
        ("dee", "-", "No records: There are no files"),
        ("eve\\x1b", "-", "No records: eve\\x1b.pdf: line "),
        ("pipe", "-", "No records: pipe: it is no ord"),
        ("torn", "-", "No records: torn.zip: it is da"),
        ("gone", "-", "No records: gone: No such file"),
    ]
    assert "Not taken for a student's work: Main.java." in out
    assert "--all" in cli("replay", "class").err


def test_a_mistyped_download_leaves_the_marks_alone(cli):
    Path("marks.csv").write_text("last week's")
    status, out, err = cli("replay", "clas.zip", "--all", "--csv", "marks.csv", "--handbacks", "to")
    assert (status, out) == (2, "")
    assert "clas.zip: there is no such file" in err
    assert Path("marks.csv").read_text() == "last week's"
    assert not Path("to").exists()


def test_a_zip_gets_the_marks_of_the_folder_that_it_holds(cli, folder):
    shutil.make_archive("class", "zip", ".", "class")
    assert students(cli, "class.zip") == students(cli, "class")


def test_each_file_of_a_class_has_the_json_that_it_has_alone(cli, folder):
    names = ["class/ann.jsonl", "class/[bob]/deep/out.txt"]
    for given in (names, ["class"]):
        found = json.loads(cli("replay", *given, "--all", "--json").out)
        assert (found["games"], found["passed"]) == (15, 3)
        rows = {row["file"]: row for row in found["files"]}
        for name in names:
            alone = json.loads(cli("replay", name, "--all", "--json").out)
            assert rows[name] == alone | {"file": name, "unreadable": None, "done": True}
        assert found["students"][0].keys() >= {"name", "id", *rows[names[0]]}


def test_a_programs_other_output_is_explained(cli):
    Path(saved(silly_records(2), "class/ann.txt")).write_text(f"Hi!\n{lines_of(silly_records(2))}")
    assert "2 of 3   Fails: Some lines are not records" in cli("replay", "class", "--all").out


def test_a_file_that_breaks_off_does_not_pass(cli):
    with Path(saved(silly_records(3), "class/ann.jsonl")).open("a") as file:
        file.write("1\0x")
    [ann] = students(cli, "class").values()
    assert (ann["verdict"], ann["passed"], ann["done"]) == ("fails", 3, False)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--all", "--handbacks", "class/pages"], "among the students' files"),
        (["--all", "--csv", "class/[bob]/deep/out.txt"], "also uses that file"),
        (["--all", "--csv", "marks.xlsx"], "writes no .xlsx"),
    ],
)
def test_a_bad_place_to_write_is_refused(cli, folder, flags, cause):
    run = cli("replay", "class", *flags)
    assert (run.out, cause in run.err) == ("", True)


def test_a_class_that_is_stopped_still_gets_its_table(cli, monkeypatch):
    def game_until_stopped(record, rules, recorded_game=checking.recorded_game):
        if record.get("stop"):
            raise KeyboardInterrupt
        return recorded_game(record, rules)

    monkeypatch.setattr(checking, "recorded_game", game_until_stopped)
    games = silly_records(3)
    files = saved(games, "a"), saved([*games, games[0] | {"stop": True}], "b"), saved(games, "c")
    status, out, _ = cli("replay", *files, "--all", "--csv", "m.csv", "--handbacks", "pages")
    assert status == 130
    assert re.search(r"a +3 of 3 +Passes *\nb +3 of 3 +Not checked: Stopped.*\nc +- +Not ch", out)
    assert [path.name for path in Path("pages").iterdir()] == ["a.html"]
    assert [path.name for path in Path().glob("*.csv")] == ["m.partial.csv"]
