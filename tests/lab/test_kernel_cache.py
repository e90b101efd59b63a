import sys

import pytest

from littlegames.lab.compiling import compiling_announced
from littlegames.lab.kernels import jit


def double(number):
    return 2 * number


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"], ids=["index", "data"])
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_truncated_cache_file_is_made_again(tmp_path, monkeypatch, files, kept):
    monkeypatch.setattr(jit, "cache_folder", lambda: tmp_path)
    jit.kernel(double)(1)
    (file,) = tmp_path.rglob(files)
    whole = file.read_bytes()
    file.write_bytes(whole[: int(kept * len(whole))])
    mending, later = jit.kernel(double), jit.kernel(double)
    assert (mending(2), later(3)) == (4, 6)
    assert (len(mending.stats.cache_hits), len(later.stats.cache_hits)) == (0, 1)


def test_a_terminal_is_told_of_compiling_only_when_the_cache_is_cold(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(jit, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    for notices in (1, 0):
        with compiling_announced():
            jit.kernel(double)(1)
            jit.kernel(double)(1.5)
        assert capsys.readouterr().err.count("Compiling") == notices
