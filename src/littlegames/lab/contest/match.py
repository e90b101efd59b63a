"""One match, played a step at a time so that many can share each message to a bot."""

from collections.abc import Generator
from typing import Any, NamedTuple

from littlegames.bots.facts import NO_CARD, places_in
from littlegames.bots.plugins.messages import BEGIN, CHOOSE, END, GAME_OVER, Call, Failure
from littlegames.lab.experiment import MOST_OVERRUNS, OVERRUNS, Experiment
from littlegames.lab.statistics.tally import Fault
from littlegames.mindreader import Game, Player, RandomChance, Result, Rules, Turn
from littlegames.records import Record
from littlegames.records.mindreader import record_of
from littlegames.support.seeds import stream

SEATS = (0, 1)
SURVIVED = ("raised", "illegal")  # After any other failure the bot object is gone.
OUT = Failure("out", f"was put out for overrunning {MOST_OVERRUNS} times in a row")
Calls = tuple[Call | None, Call | None]
Steps = Generator[Calls, list[Any], None]  # It yields each seat's call, and is sent the answers.


class Finished(NamedTuple):
    number: int  # from 0, in the experiment
    result: Result
    exchanges: list[tuple[int, int, int]]  # each seat's card, and how far seat 0's lead grew
    faults: list[Fault]
    record: Record | None


class SteppedMatch:
    def __init__(
        self, experiment: Experiment, rules: Rules, numbers: range, overruns: list[int]
    ) -> None:
        """`overruns` counts each seat's latest games that ended so, and is kept up to date."""
        self.first = self.number = numbers.start
        self.games: list[Finished] = []
        self.stopped_by: list[Fault] = []
        self._experiment, self._rules, self._overruns = experiment, rules, overruns
        self._players = Player(experiment.names[0]), Player(experiment.names[1])
        self._chance = RandomChance(stream(experiment.seed, "deal", self.first))
        self._has_bot = [False, False]
        self._faults: dict[int, Fault] = {}  # in this game, by seat
        self._overran = [False, False]  # in this game, even after its first fault
        self._drawn = (0, 0)  # cards that each seat had drawn before the last exchange
        self._steps = self._play(numbers)
        self.calls: Calls = next(self._steps, (None, None))
        self.over = not any(self.calls)

    def go_on(self, answers: list[Any]) -> None:
        try:
            self.calls = self._steps.send(answers)
        except StopIteration:
            self.over = True

    def _play(self, numbers: range) -> Steps:
        for self.number in numbers:
            self._faults, self._overran = {}, [False, False]
            game = Game(self._rules, self._players, self._chance)
            self._note(self._absences(), "before turn 1")
            if not self._faults:
                yield from self._play_game(game)
                for seat, overran in enumerate(self._overran):
                    self._overruns[seat] = self._overruns[seat] + 1 if overran else 0
            if self._faults and not self._experiment.limits.forfeit:
                self.stopped_by = list(self._faults.values())
                return
            self.games.append(self._finished(game))
        if any(self._has_bot):
            yield self._to_each(END, [None, None], self._has_bot)

    def _absences(self) -> list[Failure | None]:
        reasons = zip(self._experiment.unloaded, self._overruns, strict=True)
        return [
            unloaded or (OUT if overruns >= MOST_OVERRUNS else None)
            for unloaded, overruns in reasons
        ]

    def _play_game(self, game: Game) -> Steps:
        if not all(self._has_bot):
            yield from self._make_bots()
        if self._faults:
            return
        match, (one, other) = self.first, self._players
        while game.result is None:
            first, second = game.views()
            answers = a, b = yield (
                (CHOOSE, match, first) if first.legal else None,
                (CHOOSE, match, second) if second.legal else None,
            )
            if isinstance(a, Failure) or isinstance(b, Failure):
                self._note(answers, f"turn {first.turn}")
                game.resign(self._loser())
            else:
                self._drawn = len(one.drawn), len(other.drawn)
                game.step(
                    None if a is None else first.legal[a], None if b is None else second.legal[b]
                )
        answers = yield self._to_each(GAME_OVER, list(game.views()), self._has_bot)
        if self._faults:  # The game is already settled.
            self._note_losses(answers)
        else:
            self._note(answers, f"after turn {len(game.turns)}")

    def _make_bots(self) -> Steps:
        # Only bits go out: a generator that was seeded with text could be traced back to it.
        luck = [stream(self._experiment.seed, "bot", seat, self.number) for seat in SEATS]
        lacking = [not has for has in self._has_bot]
        answers = yield self._to_each(BEGIN, [each.getrandbits(128) for each in luck], lacking)
        self._note(answers, "before turn 1")
        self._has_bot = [answer is None for answer in answers]

    def _to_each(self, verb: int, given: list[Any], wanted: list[bool]) -> Calls:
        first, second = ((verb, self.first, given[s]) if wanted[s] else None for s in SEATS)
        return first, second

    def _note(self, answers: list[Any], when: str) -> None:
        self._note_losses(answers)
        for seat, answer in enumerate(answers):
            if isinstance(answer, Failure):
                self._faults[seat] = Fault(seat, self.number + 1, when, answer.kind, answer.text)

    def _note_losses(self, answers: list[Any]) -> None:
        for seat, answer in enumerate(answers):
            if isinstance(answer, Failure) and answer.kind not in SURVIVED:
                self._has_bot[seat] = False
                self._overran[seat] |= answer.kind in OVERRUNS

    def _loser(self) -> int | None:
        return next(iter(self._faults)) if len(self._faults) == 1 else None

    def _finished(self, game: Game) -> Finished:
        faults, turns = list(self._faults.values()), game.turns
        if game.result is None:
            game.resign(self._loser())
        assert game.result
        result = game.result
        record = record_of(game) if self._experiment.keep_records else None
        if faults and result.reason != "resigned":
            # A fault in `game_over` loses too, so the exchange that ended the game is taken back.
            loser = self._loser()
            result, turns = Result(None if loser is None else 1 - loser, "resigned"), turns[:-1]
            if record:
                draws = [record["draws"][seat][: self._drawn[seat]] for seat in SEATS]
                record |= {
                    "draws": draws,
                    "turns": record["turns"][:-1],
                    "result": result._asdict(),
                }
        if record:
            record["seats"] = self._experiment.seats
        if record and faults:
            names = self._experiment.names
            record["fault"] = "; ".join(f"{names[f.seat]}, {f.when}: it {f.text}" for f in faults)
        return Finished(self.number, result, self._in_numbers(turns), faults, record)

    def _in_numbers(self, turns: tuple[Turn, ...]) -> list[tuple[int, int, int]]:
        """Keeping the turns themselves would keep the garbage collector busy."""
        places, exchanges, lead = places_in(self._rules), [], 0
        for (first, second), _, _, (life, other_life) in turns:
            swing, lead = life - other_life - lead, life - other_life
            one = places[first.id] if first else NO_CARD
            other = places[second.id] if second else NO_CARD
            exchanges.append((one, other, swing))
        return exchanges
