"""Playing a chunk on the ordinary engine, many matches abreast, as plug-in bots need.

No match can affect another, so the figures are the same however many are played at once.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from littlegames.bots.levels import BUILT_IN
from littlegames.bots.plugins.messages import Call, Failure
from littlegames.lab import halting
from littlegames.lab.contest.match import SEATS, Finished, SteppedMatch
from littlegames.lab.contest.process import DiedError
from littlegames.lab.contest.seats import LevelSeat, PlugInSeat
from littlegames.lab.contest.watching import watching
from littlegames.lab.experiment import Chunk, Experiment
from littlegames.lab.statistics.tally import DRAWN, ENDINGS, OUTCOME, RESIGNED, Tally
from littlegames.mindreader import Rules, View

from .backend import Played, json_lines

ABREAST, FEWEST_GAMES, MOST_GAMES = 10, 100, 1_000
Moment = tuple[int, int, int, int]  # a seat, a game, a verb and a turn


class Question(NamedTuple):
    """What the bots are thinking about. Calls and answers are by seat, and then by match."""

    matches: list[SteppedMatch]
    calls: list[dict[SteppedMatch, Call]]
    answers: list[dict[SteppedMatch, Any]]  # as far as they are known


class Engine:
    compiled = False

    def chunk_size(self, experiment: Experiment) -> int:
        return max(FEWEST_GAMES, min(ABREAST * experiment.match, MOST_GAMES))

    def play(self, chunk: Chunk) -> Played:
        referee = Referee(chunk)
        plug_ins = [seat for seat in referee.seats if isinstance(seat, PlugInSeat)]
        try:
            with watching([seat.watch for seat in plug_ins]):
                referee.play()
        finally:
            for seat in plug_ins:
                seat.leave()
        games = [game for match in referee.matches for game in match.games]
        return Played(
            _tally_of(games, chunk.experiment.match),
            json_lines(game.record for game in games if game.record),
            overruns=(referee.overruns[0], referee.overruns[1]),
            stopped_by=referee.matches[-1].stopped_by if referee.matches else (),
            stuck=[seat.watch.stuck for seat in plug_ins if seat.watch.stuck],
        )


class Referee:
    def __init__(self, chunk: Chunk) -> None:
        self._experiment = experiment = chunk.experiment
        self.rules, self.overruns = Rules(**experiment.rules), list(chunk.overruns)
        self.seats = [
            LevelSeat(player)
            if player in BUILT_IN
            else PlugInSeat(player, name, self.rules, experiment.limits)
            for player, name in zip(experiment.players, experiment.names, strict=True)
        ]
        self.matches: list[SteppedMatch] = []  # those begun, in order
        self._games = range(chunk.first, chunk.first + chunk.games)
        self._deaths: dict[Moment, Failure] = {}
        # Overruns are counted in the order of the games, so they need one match at a time.
        self._one_by_one = any(self.overruns)
        self._seated = False

    def play(self) -> None:
        """Half of the matches are moved on while the bots think about the other half."""
        playing: list[SteppedMatch] = []
        question = self._ask([])
        while True:
            died, answered = self._hear(question), question
            if halting.asked():
                return
            if died and playing and len(self.matches) > self.matches.index(playing[0]) + 1:
                # Other matches have lost their bots too, or come too soon: play them again.
                del self.matches[self.matches.index(playing[0]) :]
                playing.clear()
            while self._has_room(len(playing)) and (match := self._next_match()):
                playing += [] if match.over else [match]
            if not playing:
                return
            waiting = [match for match in playing if match not in answered.matches]
            question = self._ask(waiting[: (len(playing) + 1) // 2])
            self._move_on(playing, answered)

    def _move_on(self, playing: list[SteppedMatch], answered: Question) -> None:
        """Take those that end out of `playing`."""
        first, second = answered.answers
        for match in answered.matches:
            if match not in playing:
                continue
            match.go_on([first.get(match), second.get(match)])
            if match.stopped_by:  # Earlier matches play on, as one may hold an earlier fault.
                del self.matches[self.matches.index(match) + 1 :]
                del playing[playing.index(match) :]
            elif match.over:
                playing.remove(match)

    def _has_room(self, playing: int) -> bool:
        if playing >= ABREAST or len(self.matches) * self._experiment.match >= len(self._games):
            return False
        alone = self._one_by_one or not self._seated or any(seat.alone for seat in self.seats)
        return not (playing and alone)

    def _next_match(self) -> SteppedMatch | None:
        if self.matches and self.matches[-1].stopped_by:
            return None
        length = self._experiment.match
        numbers = self._games[len(self.matches) * length :][:length]
        self.matches.append(SteppedMatch(self._experiment, self.rules, numbers, self.overruns))
        return self.matches[-1]

    def _ask(self, matches: list[SteppedMatch]) -> Question:
        """Both seats think at once."""
        question = Question(matches, [], [{}, {}])
        for seat in SEATS:
            calls = {match: call for match in matches if (call := match.calls[seat])}
            for match, call in list(calls.items()) if self._deaths else ():
                if known := self._deaths.get(_moment(seat, match, call)):
                    question.answers[seat][match] = known  # Nobody waits for one overrun twice.
                    del calls[match]
            if calls:
                self.seats[seat].ask(list(calls.values()))
            question.calls.append(calls)
        return question

    def _hear(self, question: Question) -> bool:
        """Fill in the answers, and tell whether a process died."""
        died = False
        for seat, calls in enumerate(question.calls):
            if not calls:
                continue
            self._seated = True
            try:
                question.answers[seat].update(zip(calls, self.seats[seat].answers(), strict=True))
            except DiedError as death:
                match, call = list(calls.items())[death.call]
                question.answers[seat][match], died, self._one_by_one = death.failure, True, True
                if death.failure.kind != "memory":  # That may have been all the matches' doing.
                    self._deaths[_moment(seat, match, call)] = death.failure
        return died


def _moment(seat: int, match: SteppedMatch, call: Call) -> Moment:
    verb, _, given = call
    return seat, match.number, verb, given.turn if isinstance(given, View) else 0


def _tally_of(games: Sequence[Finished], match: int) -> Tally:
    endings = {name: number for number, name in enumerate(ENDINGS["mindreader"])}
    outcomes = [
        (DRAWN if winner is None else winner, endings.get(reason, RESIGNED), len(exchanges), 0)
        for _, (winner, reason), exchanges, _, _ in games
    ]
    numbers = np.array([game.number for game in games], np.int64)
    tally = Tally.of(
        "mindreader", np.array(outcomes, np.int64).reshape(-1, OUTCOME), match, numbers
    )
    for game in games:
        tally.count_faults(game.faults)
    exchanges = [exchange for game in games for exchange in game.exchanges]
    first, second, swings = np.array(exchanges, np.int64).reshape(-1, 3).T
    np.add.at(tally.pairs, (first, second), np.column_stack([np.ones_like(swings), swings]))
    return tally
