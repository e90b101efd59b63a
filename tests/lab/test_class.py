"""From a course site's download to the standings and each student's page."""

import csv
import html
import io
import json
import re
import shlex
import struct
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import pytest
from helpers import doc_example
from rich.text import Text

from littlegames.classroom import copies, entries, students, unpacking

BOT = """class Bot:
    def __init__(self, rng):
        self.rng = rng

    def choose(self, view):
        return self.rng.choice(view.legal)
"""
STUB = BOT.replace("Bot", "Stub")
FLAKY = BOT.replace("return", "assert view.turn < 4, 'unlike Student B'\n        return")
DUMMY = "class Dummy(Stub):\n    pass\n"
JAVA = "class Bot { public static void main(String[] a) {} }"
MINE = JAVA.replace("Bot", "Mine")
OUTPUTS = ["--handbacks", "out", "--csv", "a.csv", "--workers", 1]


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def download(files, name="class"):
    if name.endswith(".zip"):
        files = {"": zipped(files)}
    for path, contents in files.items():
        Path(name, path).parent.mkdir(parents=True, exist_ok=True)
        Path(name, path).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return Path(name)


def found(files, name="class"):
    """Each entry's bot, or why it has none."""
    with entries.entered([download(files, name)]) as everyone:
        return {each.name: each.why or each.bot for each in everyone}


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(copies, "user_cache_path", lambda _: tmp_path / "a teacher's cache")


@pytest.mark.parametrize("name", ["class", "class.zip"])
@pytest.mark.parametrize("wrapper", ["", "fall/submissions/"])
def test_a_canvas_download_has_one_entry_for_each_student(name, wrapper):
    files = {
        "leeann_1_10_bot.py": STUB,
        "leeann_1_11_bot-1.py": BOT,
        "leeann_2_12_Bot (1)-2.java": JAVA,
        "müller_LATE_3_13_bot.py.txt": BOT,
        "de_la_cruz_4_14_a.zip": zipped({"b/c.zip": zipped({"d/e/f/g/run_1_2_x.py": BOT})}),
        "typed_5_text.html": "",
        "anon_aB3de_15_bot": "#!/bin/sh",
        "torn_6_16_bot.zip": "PK",
        "__x_7_17_bot.py": BOT,
        "__MACOSX/._leeann_1_10_bot.py": "",
    }
    assert found({wrapper + path: text for path, text in files.items()}, name) == {
        "leeann": "bot.py",
        "leeann 2": "Bot.java",
        "müller": "bot.py",
        "de_la_cruz": "a.zip/b/c.zip/d/e/f/g/run_1_2_x.py",
        "typed": "there is no .py, .java, .jar or executable file, only text.html",
        "Student": "bot",
        "__x": "bot.py",
        "torn": "no bot was found: this could not be used: "
        "bot.zip (it is damaged, or is not a zip)",
    }


def test_so_has_a_moodle_download():
    files = {
        "Student A_1_assignsubmission_file_/bot.py": BOT,
        "Student A_1_assignsubmission_onlinetext_/onlinetext.html": "",
        "Student B_2_assignsubmission_file/my_bot.zip": zipped({"src\\bot.py": BOT}),
        "学生 C_3_assignsubmission_file_my_bot.py": BOT,
        "Student D_4_assignsubmission_file/": "",
        ". E_5_assignsubmission_file/bot.py": BOT,
        "._Student A_1_assignsubmission_file_": "",
        "Group 1_assignsubmission_file/bot.jar": "PK",
        "marks.csv": "",
    }
    assert found(files, "class.zip") == {
        "Student A": "bot.py",
        "Student B": "my_bot.zip/src/bot.py",
        "学生 C": "my_bot.py",
        "Student D": "the folder holds no files",
        ". E": "bot.py",
        "Group 1": "bot.jar",
        "marks": "there is no .py, .java, .jar or executable file, only marks.csv",
    }


def held(files):
    """The first student's entry, and the text of each file beside their bot."""
    with entries.entered([download(files)]) as (entry, *_):
        beside = Path(entry.player).parent.iterdir()
        return entry, {path.name: path.read_text() for path in beside if path.suffix != ".zip"}


@pytest.mark.parametrize(
    ("names", "owners"),
    [
        (["team_1_4501_9001_a.py", "team_2_4502_9002_a.py"], ["team_1 4501", "team_2 4502"]),
        (["cs_101_4501_9001_a.jsonl", "owls_4503_9004_a.jsonl"], ["cs_101 4501", "owls 4503"]),
        (["lee_12_9001_20240101_a.py", "owls_4503_9004_a.py"], ["lee 12", "owls 4503"]),
        (["7_4501_9001_a.txt", "team_2_LATE_4502_9002_a.txt"], ["7 4501", "team_2 4502"]),
        (["team_1_4501_text.html", "lee_101_9001_2_a.py"], ["lee 101", "team_1 4501"]),
        (["in/ann.txt", "in/bo.txt"], ["ann ", "bo "]),
        (["ann/run_1_2_a.pt", "ann/try_3_4_b.pt", "bo.py"], ["ann ", "bo "]),
    ],
)
def test_numbers_in_a_name_are_told_from_canvas_s_own(names, owners, tmp_path):
    everyone = students.students_in(download(dict.fromkeys(names, "")), tmp_path)
    assert [f"{each.name} {each.id}" for each in everyone] == owners


@pytest.mark.parametrize("name", ["class", "class.zip"])
def test_everything_in_a_plain_folder_is_entered_or_named(name):
    bots = ["ann.py", "bo/player.py", "cy/cy-main/bot.py", ".old/bot.py", "__fay.py"]
    clutter = [
        "__MACOSX/ann.py",
        ".DS_Store",
        ".git/hooks/a.py",
        "venv/pyvenv.cfg",
        "venv/bin/a.py",
    ]
    files = dict.fromkeys([*bots, *clutter], f"# I beat 'di.py'\n{BOT}")
    files |= {"di.py": BOT.replace("choose", "chose"), "bo/train.py": "", "ann.json": ""}
    assert found(files | {"ed.zip": zipped({"bot.py": BOT})}, name) == {
        ".old": "no bot was found: this could not be used: "
        ".old (a name that begins with a dot is hidden)",
        "__fay": "__fay.py",
        "ann": "ann.py",
        "bo/player": "bo/player.py",
        "cy/bot": "cy/cy-main/bot.py",
        "di": "no bot was found: no class has a choose method in di.py",
        "ed": "ed.zip/bot.py",
    }


def test_a_loose_bot_can_use_what_lies_beside_it_but_not_another_s_folder():
    files = {"ann.py": f"from base import Stub\n{DUMMY}", "base.py": STUB, "table.txt": ""}
    entry, beside = held(files | {"bo/bot.py": BOT})
    assert (entry.what_plays, entry.files, beside) == ("Dummy in ann.py", [], files)


LIBRARY_JAR = zipped({"META-INF/MANIFEST.MF": "Manifest-Version: 1.0"})
HIDDEN_STUBS = "def f():\n class A:\n  choose = 1\nif __name__ == '__main__':\n class B(Stub): ..."
HEIR = "from a import Stub as Base\nclass Bot(Base): ..."


@pytest.mark.parametrize(
    ("files", "entry", "plays"),
    [
        (
            {"test_train.py": STUB, "aid.py": "def (", ".old/a.py": BOT},
            "bot",
            "Stub in test_train.py",
        ),
        ({"a.py": STUB + HIDDEN_STUBS}, "bot", "Stub in a.py"),
        ({"a.py": "from littlegames.bots import *\nclass A(Hard): ..."}, "bot", "A in a.py"),
        ({"a.py": STUB + BOT + DUMMY}, "bot", "Bot in a.py"),
        ({"a.py": STUB, "b.py": HEIR}, "bot", "Bot in b.py"),
        ({"a.py": BOT, "bot.py": STUB}, "bot", "Bot in a.py"),
        ({"a.py": BOT, "BOT.py": BOT}, "bot", "Bot in BOT.py"),
        ({"a.py": STUB, "bot.py": f"{STUB}def ("}, "bot", "Stub in bot.py"),
        ({"bot.py": STUB + DUMMY}, "bot", None),
        ({"bot.py": STUB + DUMMY}, "stub", "Stub in bot.py"),
        ({"mine.py": STUB, "test_mine.py": f"import mine\n{STUB}"}, "bot", None),
        ({"bot.py": BOT, "Bot.java": JAVA}, "bot", None),
        ({"bot.py": BOT, "run.sh": "#!/bin/sh"}, "run", "run.sh"),
        ({"Mine.java": MINE, "gson.jar": LIBRARY_JAR}, "bot", "Mine in Mine.java"),
        ({"Mine.java": MINE, "A.java": "// void main() {}"}, "bot", "Mine in Mine.java"),
        ({"Compact.java": "void main() {}"}, "bot", "Compact in Compact.java"),
        ({"Bot.java": JAVA, "Mine.java": MINE[:-3]}, "bot", "Bot in Bot.java"),
        ({"Mine.java": MINE, "Starter.java": "void main() {}"}, "bot", None),
        ({"Bot.java": JAVA + MINE}, "MINE", "Mine in Bot.java"),
    ],
)
def test_the_bot_is_the_only_candidate_or_the_one_with_the_name(files, entry, plays):
    folder = download({f"A_1_assignsubmission_file/{k}": v for k, v in files.items()})
    with entries.entered([folder], entry) as (student,):
        if plays:
            assert (student.what_plays, student.why) == (plays, "")
        else:
            assert all(word in student.why for word in (*files, 'named "bot"'))


def test_the_class_that_is_named_is_the_one_that_plays(cli):
    failing = STUB + DUMMY.replace("pass", "def choose(self, view): 1 / 0")
    download({"ann.py": failing, "bo.py": BOT})
    words = ["--games", 1, "--workers", 1, "--forfeit", "--json", "--entry"]
    for players in (["class"], ["class/ann.py", "class/bo.py"]):
        for entry, forfeits in (("Stub.py", [0, 0]), ("dummy", [1, 0])):
            figures = json.loads(cli("tournament", "--players", *players, *words, entry).out)
            assert figures["forfeits"] == forfeits
    alone = cli("simulate", "mindreader", "--players", "class/ann.py", "easy", "--games", 1)
    assert "holds Stub, Dummy; call one of them Bot" in alone.err


def test_a_bluej_project_with_no_main_is_told_so():
    project = zipped({"package.bluej": "", "A.java": "class A {}", "B.java": "class B {}"})
    why = found({"a_1_2_p.zip": project})["a"]
    assert "no class has a main method in p.zip/A.java, p.zip/B.java; BlueJ" in why


@pytest.mark.parametrize("folder", ["", "lab/"])
@pytest.mark.parametrize(
    ("loose", "used", "unused"),
    [("a_1_9_aid-1.py", "loose", "lab.zip/"), ("a_1_4_aid.py", "zipped", "aid.py (a later")],
)
def test_the_later_of_a_loose_file_and_its_namesake_in_a_zip_is_used(folder, loose, used, unused):
    lab = zipped({f"{folder}bot.py": BOT, f"{folder}aid.py": "zipped"})
    entry, beside = held({"a_1_5_lab.zip": lab, loose: "loose", "a_1_6_new.txt": "new"})
    assert beside == {"bot.py": BOT, "aid.py": used, "new.txt": "new"}
    assert [each.startswith(unused) for each in entry.skipped] == [True]


@pytest.mark.parametrize("field_is_for", ["веса.txt", "another name", None])
def test_a_name_follows_the_unicode_path_field_or_is_called_legacy(field_is_for):
    member = ZipInfo("????.txt")
    if field_is_for:
        field = (
            struct.pack("<BL", 1, zlib.crc32(field_is_for.encode("cp866"))) + "веса.txt".encode()
        )
        member.extra = struct.pack("<HH", 0x7075, len(field)) + field
    work = zipped({"bot.py": BOT, member: "1"}).replace(b"????", "веса".encode("cp866"))
    entry, beside = held({"a_1_2_work.zip": work})
    is_read = field_is_for == "веса.txt"
    assert ("веса.txt" in beside, "legacy code page" in entry.warning) == (is_read, not is_read)


def test_identical_entries_and_a_yardstick_take_no_place_from_anyone(cli):
    download({"ann.py": FLAKY, "bob.py": FLAKY, "cyd.py": BOT, "dan.py": FLAKY.replace("4", "1")})
    words = ["--players", "class", "hard", "--games", 10, "--seed", 1, "--json"]
    figures = json.loads(cli("tournament", *words, *OUTPUTS).out)
    assert (figures["identical"], len(figures["pairings"])) == ([["ann", "bob"]], 6)
    assert figures["overall"][4]["score"] > figures["overall"][2]["score"]
    assert (figures["ranks"], figures["places"][4]) == ([2, 2, 1, 3, None], None)
    rows = {row["name"]: row for row in csv.DictReader(Path("a.csv").read_text().splitlines())}
    assert [row["place"] for row in rows.values()] == ["", "1", "2", "2", "3"]
    assert (rows["bob"]["identical"], rows["bob"]["score"]) == ("ann", rows["ann"]["score"])
    page = Path("out/bob.html").read_text()
    for words in ("Place 2 of 3", "one of 2 identical", "(bob.py, line 6)", "Your hand"):
        assert words in page
    assert not re.search(r"\bann\b", page)


@pytest.mark.parametrize("name", ["class", "class.zip"])
def test_a_virtual_environment_does_not_hide_the_bot_that_it_was_made_beside(name):
    files = {"ann/pyvenv.cfg": "", "ann/bin/a.py": STUB, "ann/bot.py": BOT, "bo.py": BOT}
    assert found(files, name) == {"ann/bot": "ann/bot.py", "bo": "bo.py"}


def test_a_download_that_was_cut_off_is_not_taken_for_the_last_zip_in_it(cli):
    files = {"a_1_2_a.zip": zipped({"one.py": BOT, "two.py": STUB}), "b_3_4_bot.py": BOT}
    Path("class.zip").write_bytes(zipped(files, ZIP_STORED)[:-200])
    assert "class.zip: it is damaged" in cli("tournament", "--players", "class.zip", "--list").err


def test_a_zip_past_a_limit_costs_only_its_own_student(monkeypatch):
    monkeypatch.setattr(unpacking, "UPLOAD", unpacking.Limit(megabytes=1, files=5))
    deep = zipped({"bot.py": BOT})
    for _ in range(unpacking.DEEPEST_ZIP):
        deep = zipped({"in.zip": deep})
    half = zipped({"zeros": bytes(600_000)})
    uploads = {
        "big": (zipped({"a.zip": half, "b.zip": half}), "limit of 1 MB"),
        "many": (zipped(dict.fromkeys("abcdef", "")), "limit of 5 files"),
        "deep": (deep, "only 4 deep"),
        "astray": (zipped({"../../../bot.py": BOT}), "leads out of the zip"),
        "fine": (zipped({"bot.py": BOT}), "a.zip/bot.py"),
    }
    told = found({f"{name}_1_2_a.zip": data for name, (data, _) in uploads.items()}, "class.zip")
    assert [name for name, (_, why) in uploads.items() if why not in told[name]] == []
    assert len(list(Path().rglob("bot.py"))) == 1


def test_source_gets_its_name_back_and_no_numbered_file_is_lost():
    eighth = "a_1_3_aid-0b6f3c1e-52a4-4c0e-9d57-6f1f2a7c9e11.py"
    files = {"a_1_2_bot-1.py": BOT, eighth: "", "a_1_4_t-1.txt": "1", "a_1_5_t-2.txt": "2"}
    entry, beside = held(files | {"b_6_7_other.py": BOT})
    assert beside == {"bot.py": BOT, "aid.py": "", "t-1.txt": "1", "t-2.txt": "2", "t.txt": "2"}
    assert entry.skipped == []


def test_the_documented_command_gives_true_standings_and_private_pages(cli):
    long = "Student C" + " with a very long name" * 3
    bots = {
        "Student A_7001": FLAKY,
        "Student B_7002": BOT,
        f"{long}_7003": BOT + "# mine",
        "=D<b>_7004": "class Bot:\n    def choose(self, view): ...",
        "Student F_7006": "open('/home/f/weights.json')\n" + BOT,
        "Student E_7005": "import os\nopen(os.path.abspath('weights.json'))\n" + BOT,
    }
    files = {f"{who}_assignsubmission_file/bot.py": code for who, code in bots.items()}
    before = download(files, "submissions.zip").read_bytes()
    words = doc_example("docs/contest.md", "sh").split()[1:]
    more = ["--games", 10, "--seed", 1, "--workers", 1, "--csv", "a.csv", "--report", "a.html"]
    figures = json.loads(cli(*words, *more, "--json").out)
    assert figures["names"] == ["Student A", "Student B", long]
    assert [each["name"] for each in figures["left_out"]] == ["=D<b>", "Student E", "Student F"]
    assert [sum(each.values()) for each in figures["results"]] == [20] * 3
    assert Path("submissions.zip").read_bytes() == before
    assert "unlike Student B" in cli(*shlex.split(figures["faults"][0][0]["command"])[1:]).err

    rows = {row["id"]: row for row in csv.DictReader(Path("a.csv").read_text().splitlines())}
    assert (rows["7004"]["name"], rows["7004"]["place"]) == ("'=D<b>", "")
    assert {row["late"] for row in rows.values()} == {""}  # Moodle does not tell.
    assert "line 6" in rows["7001"]["fault"]
    assert "weights.json" in rows["7005"]["fault"]
    assert (rows["7002"]["player"], rows["7002"]["class"]) == ("bot.py", "Bot")
    assert re.fullmatch(r"0\.\d{1,3}", rows["7002"]["ci95_low"])
    assert not re.search("teacher|pytest|/home", Path("a.csv").read_text())
    report = Path("a.html").read_text("utf-8")
    assert report.count("<td title=") == 6
    assert ("D<b>" in report, "D&lt;b&gt;" in report) == (False, True)

    pages = {path.stem[-4:]: html.unescape(path.read_text()) for path in Path("out").iterdir()}
    assert pages.keys() == rows.keys()
    for who in bots:
        name, number = who.split("_")
        assert [key for key, page in pages.items() if name in page] == [number]
        assert not re.search(r"700\d|teacher|pytest", pages[number])
    assert "Your bot is Bot in bot.py." in pages["7001"]
    assert "(bot.py, line 6)" in pages["7001"]
    assert "Place 3 of 3, with a score of 0.0%" in pages["7001"]
    assert "left out" in pages["7005"]
    assert 'directory: "weights.json"' in pages["7005"]
    assert "directory: '.../weights.json'" in pages["7006"]
    mine, theirs = re.findall(r"<td>(-?\d+)</td>\s*<td>(-?\d+)</td>\s*</tr>", pages["7003"])[-1]
    assert int(mine) < int(theirs)
    assert re.search(rf"Your opponent wins the game .*, {theirs} li\w+ to {mine}\.", pages["7003"])


def test_the_page_of_a_file_that_is_named_alone_has_none_of_its_folders(cli):
    download({"ann.py": FLAKY}, "my course")
    cli("tournament", "--players", "my course/ann.py", "easy", "--games", 1, *OUTPUTS)
    for path in ("out/ann.html", "a.csv"):
        assert "(ann.py, line 6)" in Path(path).read_text()
        assert "my course" not in Path(path).read_text()


def test_a_list_plays_nothing_and_a_run_leaves_the_download_alone(cli):
    writer = "open('notes', 'w').close()\n" + BOT
    download({"a_LATE_1_2_bot.py": writer, "b_3_4_bot.py": BOT, "c_5_6_bot.py": "def ("})
    words = ["tournament", "--players", "class", "--workers", 1]
    assert (
        "Entered: 2\n  a, id 1, late: Bot in bot.py\n  b, id 3: Bot in" in cli(*words, "--list").out
    )
    roll = json.loads(cli(*words, "--list", "--json").out)
    assert (roll["names"], "table" in roll) == (["a", "b"], False)
    assert [each["late"] for each in roll["entries"]] == [True, False]
    assert "SyntaxError" in roll["left_out"][0]["why"]
    assert re.search("Left out: c: .*SyntaxError", cli(*words, "--games", 1).out)
    assert cli(*words, "--handbacks", "class/out").status == 2
    assert "overwritten" in cli(*words, "--csv", "class/b_3_4_bot.py").err
    assert "writes no .xlsx; end it in .csv" in cli(*words, "--csv", "marks.xlsx").err
    assert len(list(Path("class").iterdir())) == 3


def test_thirty_bots_fit_one_screen(cli, monkeypatch):
    terminal = {"TTY_COMPATIBLE": "1", "TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    for name, value in terminal.items():
        monkeypatch.setenv(name, value)
    Path("a_student_07.py").write_text(FLAKY)
    words = "tournament --games 4 --match 1 --seed 1 --forfeit --report out.html --players"
    out = cli(*words.split(), "a_student_07.py", *["random"] * 29, "--workers", 1).out
    lines = Text.from_ansi(out).plain.splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80
    assert len(re.findall(r"\d\.[ !]\w", "\n".join(lines[2:17]))) == 30
    assert re.search(r"30\.!a_student_07 +0\.0 +0-\d", lines[16])
    assert lines[-1] == "Bots with faults: 1; see out.html"
