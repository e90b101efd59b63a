"""Small games in which both players choose at once: one a row of a table, the other a column.

An entry is the row player's chance of winning, from 0 to 1. The column player wants it low.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

Matrix = Sequence[Sequence[float]]
NOISE = 1e-12  # A smaller number comes from rounding, and is taken for zero.
NUDGE = 1e-6  # enough to choose among equally good mixes, and too little to favour a worse one


class Solution(NamedTuple):
    value: float  # the row player's chance when both play as well as they can
    columns: list[float]  # a mix of columns that holds the row player to that


def solve(matrix: Matrix) -> Solution:
    """Solve a game by the simplex method.

    With 1 added to every entry, the best mix of columns is the largest total of weights on them
    for which no row comes to more than 1. That total is 1 / (1 + value).
    """
    height, width = len(matrix), len(matrix[0])
    # Each line has its row's entries, a slack variable for every row, and last its limit.
    lines = [
        [*(1 + entry for entry in row), *(float(slack == place) for slack in range(height)), 1.0]
        for place, row in enumerate(matrix)
    ]
    objective = [-1.0] * width + [0.0] * (height + 1)
    basis = list(range(width, width + height))  # the variable that each line stands for
    # Always taking the first variable that will do is Bland's rule, which cannot go in circles.
    while improving := [place for place, cost in enumerate(objective) if cost < -NOISE]:
        entering = improving[0]
        _, _, leaving = min(
            (line[-1] / line[entering], basis[place], place)
            for place, line in enumerate(lines)
            if line[entering] > NOISE
        )
        _pivot([*lines, objective], lines[leaving], entering)
        basis[leaving] = entering
    total = objective[-1]
    weights = {variable: line[-1] for variable, line in zip(basis, lines, strict=True)}
    return Solution(1 / total - 1, [weights.get(column, 0.0) / total for column in range(width)])


def punishing_mix(matrix: Matrix) -> list[float]:
    """A best mix of columns, against which every row that is a mistake does worse than the value.

    There are often many best mixes, and some would let a mistake go free. So this finds the one
    that is hardest on each row, and takes their mean.
    """
    mixes = []
    for target in dict.fromkeys(tuple(row) for row in matrix):
        nudged = [
            [entry + NUDGE * aim for entry, aim in zip(row, target, strict=True)] for row in matrix
        ]
        mixes.append(solve(nudged).columns)
    return [fmean(shares) for shares in zip(*mixes, strict=True)]


def from_other_side(matrix: Matrix) -> Matrix:
    """The same game, with the column player choosing the rows."""
    return [[1 - entry for entry in column] for column in zip(*matrix, strict=True)]


def _pivot(lines: list[list[float]], chosen: list[float], column: int) -> None:
    """Scale the chosen line to hold 1 in that column, and clear the column in all the others."""
    scale = chosen[column]
    chosen[:] = [entry / scale for entry in chosen]
    for line in lines:
        if line is not chosen and (factor := line[column]):
            changed = (entry - factor * step for entry, step in zip(line, chosen, strict=True))
            line[:] = [entry if abs(entry) > NOISE else 0.0 for entry in changed]
