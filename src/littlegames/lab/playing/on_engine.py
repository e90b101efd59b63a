"""Playing a chunk on the ordinary engine, many matches abreast, as plug-in bots need.

No match can affect another, so the figures are the same however many are played at once.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from littlegames.bots.facts import NO_CARD, places_in
from littlegames.bots.levels import BUILT_IN
from littlegames.bots.plugins.messages import Call, Failure
from littlegames.lab.contest.match import SEATS, Finished, Match
from littlegames.lab.contest.process import DiedError
from littlegames.lab.contest.seats import LevelSeat, PlugInSeat
from littlegames.lab.contest.watching import watching
from littlegames.lab.statistics.tally import DRAWN, ENDINGS, OUTCOME, RESIGNED, Tally
from littlegames.mindreader import Rules, View

from . import halting
from .experiment import Chunk, Experiment, Played, json_lines

ABREAST, FEWEST_GAMES, MOST_GAMES = 10, 100, 1_000
Moment = tuple[int, int, int, int]  # a seat, a game, a verb and a turn


class Question(NamedTuple):
    """What the bots are thinking about."""

    matches: list[Match]
    answers: list[list[Any]]  # each match's pair, as far as it is known
    calls: tuple[list[tuple[int, Call]], ...]  # each seat's, with the places of their matches


def chunk_size(experiment: Experiment) -> int:
    return max(FEWEST_GAMES, min(ABREAST * experiment.match, MOST_GAMES))


def play(chunk: Chunk) -> Played:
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
        _tally_of(games, referee.rules, chunk.experiment.match),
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
        self.matches: list[Match] = []  # those begun, in order
        self._games = range(chunk.first, chunk.first + chunk.games)
        self._deaths: dict[Moment, Failure] = {}
        # Overruns are counted in the order of the games, so they need one match at a time.
        self._one_by_one = any(self.overruns)
        self._seated = False

    def play(self) -> None:
        """Half of the matches are moved on while the bots think about the other half."""
        playing: list[Match] = []
        question = self._ask([])
        while True:
            answered, (answers, died) = question.matches, self._hear(question)
            if halting.asked():
                return
            if died and playing and len(self.matches) > self.matches.index(playing[0]) + 1:
                # Other matches have lost their bots too, or come too soon: play them again.
                del self.matches[self.matches.index(playing[0]) :]
                playing, answered, answers = [], [], []
            while len(playing) < self._width() and (match := self._next_match()):
                playing += [match] * bool(match.calls)
            if not playing:
                return
            waiting = [match for match in playing if match not in answered]
            question = self._ask(waiting[: (len(playing) + 1) // 2])
            self._move_on(playing, zip(answered, answers, strict=True))

    def _move_on(self, playing: list[Match], answered: Iterable[tuple[Match, list[Any]]]) -> None:
        """Take those that end out of `playing`."""
        for match, answer in answered:
            if match not in playing:
                continue
            match.go_on(answer)
            if match.stopped_by:  # Earlier matches play on, as one may hold an earlier fault.
                del self.matches[self.matches.index(match) + 1 :]
                del playing[playing.index(match) :]
            elif not match.calls:
                playing.remove(match)

    def _width(self) -> int:
        alone = self._one_by_one or not self._seated or any(seat.alone for seat in self.seats)
        return 1 if alone else ABREAST

    def _next_match(self) -> Match | None:
        length = self._experiment.match
        numbers = self._games[len(self.matches) * length :][:length]
        if not numbers or (self.matches and self.matches[-1].stopped_by):
            return None
        self.matches.append(Match(self._experiment, self.rules, numbers, self.overruns))
        return self.matches[-1]

    def _ask(self, matches: list[Match]) -> Question:
        """Both seats think at once."""
        question = Question(matches, [[None, None] for _ in matches], ([], []))
        for place, match in enumerate(matches):
            for seat, call in enumerate(match.calls or ()):
                if (
                    call
                    and self._deaths
                    and (known := self._deaths.get(_moment(seat, match, call)))
                ):
                    question.answers[place][seat] = known  # Nobody waits for one overrun twice.
                elif call:
                    question.calls[seat].append((place, call))
        for player, calls in zip(self.seats, question.calls, strict=True):
            if calls:
                player.ask([call for _, call in calls])
        return question

    def _hear(self, question: Question) -> tuple[list[list[Any]], bool]:
        """Each match's pair of answers, and whether a process died."""
        matches, answers, calls = question
        died = False
        for seat in (seat for seat in SEATS if calls[seat]):
            self._seated = True
            try:
                for (place, _), answer in zip(calls[seat], self.seats[seat].answers(), strict=True):
                    answers[place][seat] = answer
            except DiedError as death:
                place, call = calls[seat][death.call]
                answers[place][seat], died, self._one_by_one = death.failure, True, True
                if death.failure.kind != "memory":  # That may have been all the matches' doing.
                    self._deaths[_moment(seat, matches[place], call)] = death.failure
        return answers, died


def _moment(seat: int, match: Match, call: Call) -> Moment:
    verb, _, given = call
    return seat, match.number, verb, given.turn if isinstance(given, View) else 0


def _tally_of(games: Sequence[Finished], rules: Rules, match: int) -> Tally:
    endings = {name: number for number, name in enumerate(ENDINGS["mindreader"])}
    outcomes = [
        (DRAWN if winner is None else winner, endings.get(reason, RESIGNED), len(turns), 0)
        for _, (winner, reason), turns, _, _ in games
    ]
    numbers = np.array([game.number for game in games], np.int64)
    tally = Tally.of(
        "mindreader", np.array(outcomes, np.int64).reshape(-1, OUTCOME), match, numbers
    )
    pairs, places = tally.pairs.tolist(), places_in(rules)
    for game in games:
        tally.count_faults(game.faults)
        lead = 0
        for (first, second), _, _, (life, other_life) in game.turns:
            row = pairs[places[first.id] if first else NO_CARD]
            pair = row[places[second.id] if second else NO_CARD]
            pair[:] = pair[0] + 1, pair[1] + life - other_life - lead
            lead = life - other_life
    tally.pairs += pairs
    return tally
