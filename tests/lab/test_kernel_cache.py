import pytest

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
