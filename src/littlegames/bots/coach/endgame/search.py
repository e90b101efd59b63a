"""Backward induction: a position is a matrix game, whose entries are the positions that follow."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from .matrix_games import Matrix, solve
from .positions import Endgame, Play, Position

WON, DRAWN, LOST = 1.0, 0.5, 0.0
SLIGHTEST = 1e-9  # A chance stays this far from 0 and 1 unless the result is really forced.


class OutOfVisitsError(Exception):
    """The endgame has more positions than the search may visit."""


class Worth(NamedTuple):
    chance: float  # the first seat's, with best play on both sides
    turns: int  # how many turns ahead the search had to look to know it


# A search can go a thousand turns deep, which is too deep for Python to recurse. So a task yields
# each position that it needs, and `Search.matrix` sends back what that position is worth.
Task = Generator[tuple[Position, int], Worth, Worth]


class Search:
    """Solves one endgame, and remembers every position so that none is solved twice."""

    def __init__(self, endgame: Endgame, most_visits: int) -> None:
        self._endgame, self._most_visits = endgame, most_visits
        self.visits = 0  # A position counts each time that an exchange leads to it.
        # Most positions play out before the turn limit, so their worth holds on other turns too.
        self._unhurried: dict[Position, Worth] = {}
        self._hurried: dict[tuple[Position, int], Worth] = {}

    @property
    def positions(self) -> int:
        """How many different positions have been solved."""
        return len(self._unhurried) + len(self._hurried)

    def matrix(self, position: Position, turns_left: int) -> Matrix:
        """The first seat's chance after each pair of plays. May raise `OutOfVisitsError`."""
        rows, columns = (self.plays(position, seat) for seat in (0, 1))
        return [
            [self._run(self._exchange(position, turns_left, row, column)) for column in columns]
            for row in rows
        ]

    def plays(self, position: Position, seat: int) -> Sequence[Play]:
        """A seat's rows or columns."""
        return self._endgame.legal(position[seat]) or [None]

    def _run(self, task: Task) -> float:
        waiting = [task]
        worth: Worth | None = None
        while True:
            try:
                needed = next(waiting[-1]) if worth is None else waiting[-1].send(worth)
            except StopIteration as finished:
                waiting.pop()
                if not waiting:
                    return float(finished.value.chance)
                worth = finished.value
            else:
                waiting.append(self._position(*needed))
                worth = None

    def _exchange(self, position: Position, turns_left: int, first: Play, second: Play) -> Task:
        """The mean over all that chance can do in one exchange."""
        chances, mean, turns = set(), 0.0, 0
        for probability, after in self._endgame.following(position, first, second):
            self.visits += 1
            if self.visits > self._most_visits:
                raise OutOfVisitsError
            worth = self._known(after, turns_left - 1)
            if worth is None:
                worth = yield after, turns_left - 1
            chances.add(worth.chance)
            mean += probability * worth.chance
            turns = max(turns, worth.turns)
        return Worth(chances.pop() if len(chances) == 1 else uncertain(mean), turns + 1)

    def _known(self, position: Position, turns_left: int) -> Worth | None:
        """A position's worth, if the game is over or it has been solved before."""
        first, second = position
        if first.life <= 0 or second.life <= 0 or turns_left == 0:
            return _ending(position)
        worth = self._unhurried.get(position)
        if worth and worth.turns <= turns_left:
            return worth
        return self._hurried.get((position, turns_left))

    def _position(self, position: Position, turns_left: int) -> Task:
        worth = yield from self._best_play(position, turns_left)
        if worth.turns < turns_left:
            self._unhurried[position] = worth
        else:
            self._hurried[position, turns_left] = worth
        return worth

    def _best_play(self, position: Position, turns_left: int) -> Task:
        rows, columns = self.plays(position, 0), self.plays(position, 1)
        if rows == columns == [None]:
            return _ending(position)
        cells: dict[tuple[Play, Play], Worth] = {}

        def worth(chance: float) -> Worth:
            return Worth(chance, max(cell.turns for cell in cells.values()))

        # Most positions are already decided. One card that always wins proves it, and finding
        # that card spares the search of all the others.
        wins = [(WON, [(row, column) for column in columns]) for row in rows]
        losses = [(LOST, [(row, column) for row in rows]) for column in columns]
        for result, pairs in wins + losses:
            if any(cells[pair].chance != result for pair in pairs if pair in cells):
                continue
            for pair in pairs:
                if pair not in cells:
                    cells[pair] = yield from self._exchange(position, turns_left, *pair)
                if cells[pair].chance != result:
                    break
            else:
                return worth(result)
        for row in rows:
            for column in columns:
                if (row, column) not in cells:
                    cells[row, column] = yield from self._exchange(
                        position, turns_left, row, column
                    )
        return worth(value_of([[cells[row, column].chance for column in columns] for row in rows]))


def value_of(matrix: Matrix) -> float:
    """The first seat's chance with best play. It is exactly 1 or 0 only if the result is forced."""
    secured = max(min(row) for row in matrix)
    conceded = min(max(column) for column in zip(*matrix, strict=True))
    if secured == conceded:  # Neither player gains by mixing their cards.
        return secured
    return uncertain(solve(matrix).value)


def uncertain(chance: float) -> float:
    """Keep a chance from being rounded into a certainty, as a long run of guesses could be."""
    return min(max(chance, SLIGHTEST), 1 - SLIGHTEST)


def _ending(position: Position) -> Worth:
    """However a game ends, whoever has more lives wins."""
    lead = position[0].life - position[1].life
    if lead == 0:
        return Worth(DRAWN, 0)
    return Worth(WON if lead > 0 else LOST, 0)
