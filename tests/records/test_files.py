import os
import stat
import subprocess
import sys

import pytest

from littlegames.support.files import Output, write_file

WRITE = """
import sys, pathlib
from littlegames.support.files import write_file
path = pathlib.Path(sys.argv[1])
print("before")
write_file(path, "record\\n")
print("after")
"""


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_file_and_its_backup_keep_its_mode(tmp_path, mode):
    path = tmp_path / "g.json"
    path.write_text("old")
    path.chmod(mode)
    write_file(path, "new")
    assert (path.read_text(), (tmp_path / "g.json.bak").read_text()) == ("new", "old")
    with Output(path):  # Nor is the draft more open.
        assert {stat.S_IMODE(each.stat().st_mode) for each in tmp_path.iterdir()} == {mode}


def test_each_earlier_text_is_kept_once(tmp_path):
    for text in "abbc":
        write_file(tmp_path / "g", text)
    kept = {each.name: each.read_text() for each in tmp_path.iterdir()}
    assert kept == {"g": "c", "g.bak": "a", "g-2.bak": "b"}


def test_a_write_that_fails_changes_nothing(tmp_path, monkeypatch):
    def fill_the_disk(descriptor):
        raise OSError("full")

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    (path := tmp_path / "g.json").write_text("old")
    with pytest.raises(ValueError, match=r"cannot write .*g\.json: full"):
        write_file(path, "new")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.parametrize(("mode", "kept"), [("a", "old\n"), ("w", "")])
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "log.txt"])
def test_redirected_output_is_added_to(tmp_path, name, mode, kept):
    (log := tmp_path / "log.txt").write_text("old\n")
    with log.open(mode) as output:
        subprocess.run([sys.executable, "-c", WRITE, name], stdout=output, cwd=tmp_path, check=True)
    assert log.read_text() == f"{kept}before\nrecord\nafter\n"
    assert list(tmp_path.iterdir()) == [log]


def test_so_is_any_other_descriptor(tmp_path):
    (log := tmp_path / "log.txt").write_text("old\n")
    with log.open("a") as held:
        write_file(tmp_path / f"/dev/fd/{held.fileno()}", "record\n")
    assert log.read_text() == "old\nrecord\n"


def test_a_link_is_written_through_and_a_loop_refused(tmp_path):
    (tmp_path / "link").symlink_to("g.json")
    (tmp_path / "loop").symlink_to("loop")
    write_file(tmp_path / "link", "new")
    assert (tmp_path / "g.json").read_text() == "new"
    with pytest.raises(ValueError, match="symbolic links"):
        write_file(tmp_path / "loop", "new")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["g.json", "link", "loop"]


def test_saving_again_makes_no_backup(tmp_path):
    write_file(tmp_path / "g", "turn 1")
    write_file(tmp_path / "g", "turn 2", saving_again=True)
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {"g": "turn 2"}
