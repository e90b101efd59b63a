"""Text is Unicode, or is refused by its line."""

from random import Random

import pytest
from helpers import BOT

from littlegames.bots import make_bot
from littlegames.support.text_files import read_lines, read_text

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]


@pytest.mark.parametrize("encoding", UNICODE)
def test_every_form_of_unicode_reads_alike(tmp_path, encoding):
    (path := tmp_path / "file").write_bytes("name\r\nЩит\rCAFÉ♥S 🂡\n".encode(encoding))
    assert read_text(path) == "name\nЩит\nCAFÉ♥S 🂡\n"
    assert list(read_lines(path)) == [(1, "name"), (2, "Щит"), (3, "CAFÉ♥S 🂡")]


@pytest.mark.parametrize("read", [read_text, lambda path: list(read_lines(path))])
@pytest.mark.parametrize("above", [0, 2, 5000])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "bad"), [("utf-8-sig", "Щит".encode("cp1251")), ("utf-16", b"\0\xdc")]
)
def test_anything_else_is_refused_by_its_line(tmp_path, read, above, ending, encoding, bad):
    (path := tmp_path / "file").write_bytes((f"Jab{ending}" * above).encode(encoding) + bad)
    with pytest.raises(ValueError, match=f"^line {above + 1} is not Unicode text; save .* UTF-8"):
        read(path)


def test_a_bot_is_read_as_python_reads_it(tmp_path):
    source = BOT.format("pass") + "    name = 'Щит'\n"
    (path := tmp_path / "declared.py").write_text(f"# coding: cp1251{source}", "cp1251")
    assert make_bot(str(path), Random(1)).name == "Щит"
    for encoding in ("cp1251", "utf-16"):
        (path := tmp_path / f"{encoding}.py").write_text(source, encoding)
        with pytest.raises(ValueError, match="save it as UTF-8"):
            make_bot(str(path), Random(1))
