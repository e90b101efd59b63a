"""From a course site's download to the standings and each student's page."""

import csv
import html
import io
import json
import re
import shlex
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest
from helpers import doc_example
from rich.text import Text

from littlegames.classroom import entries, unpacking

BOT = """class Bot:
    def __init__(self, rng):
        self.rng = rng

    def choose(self, view):
        return self.rng.choice(view.legal)
"""
STUB = BOT.replace("Bot", "Stub")
FLAKY = BOT.replace("return", "assert view.turn < 4, 'unlike Student B'\n        return")
JAVA = 'class Bot { public static void main(String[] a) { "choose".length(); } }'
LAUNCHER = "class Run { public static void main(String[] a) { Brain.go(); } }"
BRAIN = 'class Brain { static void go() { "choose".length(); } }'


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
    monkeypatch.setattr(entries, "user_cache_path", lambda _: tmp_path / "a teacher's cache")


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
        "__MACOSX/._leeann_1_10_bot.py": "",
    }
    assert found({wrapper + path: text for path, text in files.items()}, name) == {
        "leeann": "bot.py",
        "leeann 2": "Bot.java",
        "müller": "bot.py",
        "de_la_cruz": "a.zip/b/c.zip/d/e/f/g/run_1_2_x.py",
        "typed": "there is no .py, .java, .jar or executable file, only text.html",
        "Student": "bot",
        "torn": "no bot was found, and this could not be used: "
        "bot.zip (it is damaged, or is not a zip)",
    }


def test_so_has_a_moodle_download():
    files = {
        "Student A_1_assignsubmission_file_/bot.py": BOT,
        "Student A_1_assignsubmission_onlinetext_/onlinetext.html": "",
        "Student B_2_assignsubmission_file/my_bot.zip": zipped({"src\\bot.py": BOT}),
        "学生 C_3_assignsubmission_file_my_bot.py": BOT,
        "Student D_4_assignsubmission_file/": "",
        "Group 1_assignsubmission_file/bot.jar": "PK",
        "marks.csv": "",
    }
    assert found(files, "class.zip") == {
        "Student A": "bot.py",
        "Student B": "my_bot.zip/src/bot.py",
        "学生 C": "my_bot.py",
        "Student D": "the folder holds no files",
        "Group 1": "bot.jar",
        "marks": "there is no .py, .java, .jar or executable file, only marks.csv",
    }


def test_a_plain_folder_holds_broken_bots_but_its_helpers_are_no_players():
    bots = ["ann.py", "bo/player.py", "cy/cy-main/bot.py", ".old/bot.py", "__MACOSX/ann.py"]
    others = ["shared.py", "empty.py", "bo/train.py", "di/bot.py", "di/aid.py", "ann.json"]
    files = dict.fromkeys(bots, f"import shared\n'di'\n{BOT}") | dict.fromkeys(others, "")
    files |= {"test_ann.py": f"import ann\n{STUB}", "venv/pyvenv.cfg": "", "venv/bin/a.py": BOT}
    assert found(files | {"ed.zip": zipped({"bot.py": BOT})}) == {
        "ann": "ann.py",
        "bo/player": "bo/player.py",
        "cy/bot": "cy/cy-main/bot.py",
        "di/bot": "di/bot.py",
        "ed": "ed.zip/bot.py",
        "empty": "empty.py",
        "test_ann": "it tests or trains another file's bot",
    }


@pytest.mark.parametrize(
    ("files", "bot"),
    [
        ({"mine.py": BOT, "test_mine.py": STUB, "train.py": STUB, "tests/a.py": STUB}, "mine.py"),
        ({"mine.py": BOT.replace("choose", "chose"), "test_mine.py": STUB}, "mine.py"),
        ({"train.py": f"import aid\n{BOT}", "aid.py": ""}, "train.py"),
        ({"base.py": BOT, "mine.py": "from base import Bot\nclass Mine(Bot): pass"}, "mine.py"),
        ({"bot.py": f"import model\n{BOT}", "model.py": STUB}, "bot.py"),
        ({"bot.py": BOT, "backup/bot.py": BOT}, "bot.py"),
        ({"A.java": JAVA, "ATest.java": JAVA + " ", "a.jar": "", "gradlew": "#!"}, "A.java"),
        ({"A.java": JAVA, "Deck.java": "class Deck { void main() {} }"}, "A.java"),
        ({"Run.java": LAUNCHER, "Brain.java": BRAIN, "Main.java": "void main() {}"}, "Run.java"),
        ({"A.java": JAVA, "Try.java": "class Try { void main() { A.main(); } }"}, "A.java"),
        ({"Run.java": LAUNCHER, "Brain.java": BRAIN, "Referee.java": JAVA}, None),
        ({"bot.py": BOT, "run.sh": "#!/bin/sh"}, "bot.py"),
        ({"test/mine.py": BOT, "test/test_mine.py": STUB}, "test/mine.py"),
        ({"one.py": BOT, "two.py": STUB}, None),
        ({"v1/bot.py": BOT, "v1/aid.py": "1", "v2/bot.py": BOT, "v2/aid.py": "2"}, None),
        ({"bot.py": BOT, "spar.py": f"import bot\n{STUB}"}, None),
        ({"bot.py": BOT, "Bot.java": JAVA}, None),
    ],
)
def test_the_bot_is_found_and_never_guessed(files, bot):
    (told,) = found({f"A_1_assignsubmission_file/{k}": v for k, v in files.items()}).values()
    assert told == bot if bot else told.startswith("more than one file could be the bot")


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


def test_each_student_has_their_own_copy_under_the_names_that_their_code_uses():
    files = {
        "a_1_2_bot-1.py": f"open('q-2.json')\n{BOT}",
        "a_1_3_q-2.json": "",
        "b_4_5_bot.py": BOT,
    }
    eighth = {"b_4_7_aid-0b6f3c1e-52a4-4c0e-9d57-6f1f2a7c9e11.py": ""}
    with entries.entered([download(files | {"a_1_6_aid-1.py": ""} | eighth)]) as everyone:
        held = [sorted(p.name for p in Path(each.player).parent.iterdir()) for each in everyone]
    assert held == [["aid.py", "bot.py", "q-2.json"], ["aid.py", "bot.py"]]


def test_the_documented_command_gives_true_standings_and_private_pages(cli):
    long = "Student C" + " with a very long name" * 3
    bots = {
        "Student A_7001": FLAKY,
        "Student B_7002": BOT,
        f"{long}_7003": BOT,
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
    report = Path("a.html").read_text("utf-8")
    assert report.count("<td title=") == 6
    assert ("D<b>" in report, "D&lt;b&gt;" in report) == (False, True)

    pages = {path.stem[-4:]: html.unescape(path.read_text()) for path in Path("out").iterdir()}
    assert pages.keys() == rows.keys()
    for who in bots:
        name, number = who.split("_")
        assert [key for key, page in pages.items() if name in page] == [number]
        assert not re.search(r"700\d|teacher|pytest", pages[number])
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
    cli("tournament", "--players", "my course/ann.py", "easy", "--games", 1, "--handbacks", "out")
    assert "(ann.py, line 6)" in Path("out/ann.html").read_text()


def test_a_list_plays_nothing_and_a_run_leaves_the_download_alone(cli):
    writer = "open('notes', 'w').close()\n" + BOT
    download({"a_LATE_1_2_bot.py": writer, "b_3_4_bot.py": BOT, "c_5_6_bot.py": "def ("})
    words = ["tournament", "--players", "class", "--workers", 1]
    assert "Entered: 2\n  a, id 1, late: bot.py\n  b, id 3: bot.py\n" in cli(*words, "--list").out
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
