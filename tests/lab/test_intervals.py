from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from littlegames.lab.reports.standings import places_of
from littlegames.lab.statistics.intervals import mean_interval, overall_interval, share_interval
from littlegames.lab.statistics.tally import OUTCOME, TURNS, WINNER, Sums, Tally


def tally_of(winners, match, turns=1):
    outcomes = np.zeros((len(winners), OUTCOME), np.int64)
    outcomes[:, WINNER], outcomes[:, TURNS] = winners, turns
    return Tally.of("mindreader", outcomes, match)


def test_a_mean_has_the_t_interval_of_its_match_means():
    turns = np.random.default_rng(1).integers(5, 50, 200)
    expected = stats.ttest_1samp(turns.reshape(20, 10).mean(axis=1), 0).confidence_interval()
    assert mean_interval(tally_of([0] * 200, 10, turns)["turns"]) == pytest.approx(expected)


@pytest.mark.parametrize("spread", [0, 0.3])
def test_intervals_cover_the_truth_when_games_of_a_match_go_together(spread):
    rng, covered = np.random.default_rng(1), 0
    for _ in range(1000):
        strength = 0.65 + spread * rng.choice([-1, 1], (40, 1))
        tally = tally_of((rng.random((40, 10)) > strength).ravel(), 10)
        low, high = share_interval(tally["half-points"], out_of=2)
        covered += low <= 0.65 <= high
    assert 930 <= covered <= 975


def test_a_clean_sweep_still_has_doubt_and_one_match_has_no_interval():
    assert share_interval(tally_of([0] * 100, 10)["first"])[0] < 0.9
    assert share_interval(tally_of([0, 1] * 5, 10)["first"]) is None


def test_the_other_seats_points_are_the_mirror_image():
    winners = np.random.default_rng(1).integers(0, 3, 95)
    mirrored = tally_of(np.array([1, 0, 2])[winners], 10)
    assert tally_of(winners, 10)["half-points"].taken_from(2) == mirrored["half-points"]


def contest(rng, strengths, games=60):
    """Each player's points against each other, where a lead in strength is one in chances."""
    points = [[Sums() for _ in strengths] for _ in strengths]
    for a, b in combinations(range(len(strengths)), 2):
        won = tally_of(rng.random(games) > 0.5 + strengths[a] - strengths[b], 10)["half-points"]
        points[a][b], points[b][a] = won, won.taken_from(2)
    return points


def test_a_contests_intervals_and_places_hold_as_often_as_they_claim():
    rng, strengths = np.random.default_rng(1), [0.45, 0.201, 0.2, 0.199, 0]
    truth = 0.5 + strengths[1] - np.mean(np.delete(strengths, 1))
    covered = placed = apart = 0
    for _ in range(300):
        points = contest(rng, strengths)
        low, high = overall_interval(points[1], out_of=2)
        covered += low <= truth <= high
        places = places_of(points)
        placed += all(best <= true <= worst for true, (best, worst) in enumerate(places, 1))
        apart += places[0] == [1, 1]
    assert 276 <= covered <= 295
    assert placed >= 285
    assert apart >= 270
