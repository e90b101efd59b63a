"""95% intervals that treat matches, not games, as independent."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from scipy.special import stdtrit

from .tally import Sums

Interval = list[float] | None
RISK = 0.05  # that an interval misses the truth


def _critical_t(sums: Sums) -> float:
    return float(stdtrit(sums.matches - 1, 1 - RISK / 2))


def _variance_of_mean(sums: Sums) -> float:
    """The variance of the mean, from how the matches' totals spread about it.

    It is worked out in whole numbers until the last division, so that nothing is lost to rounding.
    """
    games, total = sums.games, sums.total
    spread = games**2 * sums.total_squared - 2 * games * total * sums.games_by_total
    spread += total**2 * sums.games_squared
    return spread * sums.matches / ((sums.matches - 1) * games**4)


def mean_interval(sums: Sums) -> Interval:
    if sums.matches < 2:
        return None
    mean, margin = sums.total / sums.games, _critical_t(sums) * sqrt(_variance_of_mean(sums))
    return [max(0.0, mean - margin), mean + margin]


def share_interval(sums: Sums, out_of: int = 1) -> Interval:
    """Wilson's interval, with the sample size that the spread between matches implies.

    With no spread to go by, as when one side wins every game, each match counts as one trial.
    """
    if sums.matches < 2:
        return None
    return _wilson(sums, out_of, _variance_of_mean(sums), _critical_t(sums))


def overall_interval(pairings: Sequence[Sums], out_of: int, risk: float = RISK) -> Interval:
    """An interval for a share over several opponents.

    Differences in the opponents' strength are not luck, so the spread is taken within each pairing,
    provided that each has two matches to take it from.
    """
    whole = sum(pairings, Sums())
    if whole.matches < 2:
        return None
    parts = [each for each in pairings if each.games]
    if any(each.matches < 2 for each in parts):
        parts = [whole]
    variances = [_variance_of_mean(each) * (each.games / whole.games) ** 2 for each in parts]
    spread = sum(v**2 / (each.matches - 1) for v, each in zip(variances, parts, strict=True))
    # The degrees of freedom, by Satterthwaite's formula.
    freedom = sum(variances) ** 2 / spread if spread else whole.matches - 1
    return _wilson(whole, out_of, sum(variances), float(stdtrit(freedom, 1 - risk / 2)))


def _wilson(sums: Sums, out_of: int, variance_of_mean: float, t: float) -> list[float]:
    share, variance = sums.total / (sums.games * out_of), variance_of_mean / out_of**2
    trials = share * (1 - share) / variance if variance else sums.matches
    pull = t**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return [max(0.0, min(share, centre - margin)), min(1.0, max(share, centre + margin))]


def quantile(lengths: Counter[int], share: float) -> int | None:
    """The shortest length that at least this share of games do not exceed."""
    wanted, seen = min(share, 1.0) * lengths.total(), 0
    for length in sorted(lengths):
        seen += lengths[length]
        if seen >= wanted:
            return length
    return None


def quantile_interval(lengths: Counter[int], share: float, sums: Sums) -> Interval:
    """An interval for a quantile, from order statistics.

    A match counts as one observation, which errs on the wide side.
    """
    if sums.matches < 2:
        return None
    margin = _critical_t(sums) * sqrt(share * (1 - share) / sums.matches)
    if not 0 < share - margin < share + margin < 1:
        return None
    return [quantile(lengths, end) or 0 for end in (share - margin, share + margin)]
