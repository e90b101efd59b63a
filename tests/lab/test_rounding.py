import pytest

from littlegames.lab.reports.page import percent


@pytest.mark.parametrize(
    ("share", "interval", "shown"),
    [
        (0.5, None, "50.0%"),
        (0.578, (0.558, 0.599), "57.8% [55.8-59.9]"),
        (0.5022, (0.4991, 0.5053), "50.22% [49.91-50.53]"),
        (0, (0, 0.0000384), "0.000% [0.000-0.004]"),
        (1, (0.9999616, 1), "100.000% [99.996-100.000]"),
    ],
)
def test_rounding_never_closes_an_interval(share, interval, shown):
    assert percent(share, interval) == shown
