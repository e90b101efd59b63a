"""Playing games on the ordinary engine, where a bot's fault costs it a game and not the run."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from littlegames.arena.faults import CallError, Failure
from littlegames.arena.seat import SEED_BITS, Seat
from littlegames.bots.players import NAMED_PLAYERS
from littlegames.lab.experiment import MOST_OVERRUNS, Chunk
from littlegames.lab.statistics.tally import Fault
from littlegames.mindreader import Card, Game, Player, RandomChance, Rules, View
from littlegames.support import cancellation
from littlegames.support.seeds import stream

T = TypeVar("T")
SEATS = (0, 1)
OVERRUNS = ("timeout", "memory")
OUT = Failure("out", f"was put out for overrunning {MOST_OVERRUNS} times in a row")


class Finished(NamedTuple):
    game: Game
    faults: list[Fault]

    @property
    def is_void(self) -> bool:
        """Whether one bot was out and the other failed too. In a tournament neither scores."""
        return len(self.faults) == len(SEATS) and any(f.kind == OUT.kind for f in self.faults)


class LevelSeat:
    playing = False

    def __init__(self, level: str) -> None:
        self._make = NAMED_PLAYERS[level]

    def begin(self, seed: int) -> None:
        self._bot, self.playing = self._make(Random(seed)), True

    def choose(self, view: View) -> Card:
        return self._bot.choose(view)

    def game_over(self, view: View) -> None:
        self._bot.game_over(view)


class Referee:
    def __init__(self, chunk: Chunk, rules: Rules, seats: Sequence[Seat | LevelSeat | Failure]):
        """In `seats`, a `Failure` stands for a bot that did not load."""
        self.overruns = list(chunk.overruns)  # how many games in a row each bot has overrun
        self.stopped_by: list[Fault] = []
        self.stuck: list[str] = []  # a sentence for each bot that was stuck at a cancellation
        self._chunk, self._experiment, self._rules = chunk, chunk.experiment, rules
        self._absent = [seat if isinstance(seat, Failure) else None for seat in seats]
        self._seats = [seat for seat in seats if not isinstance(seat, Failure)]
        self._faults: list[Fault] = []  # this game's, including any that came after its result

    def games(self) -> Iterator[Finished]:
        experiment, first = self._experiment, self._chunk.first
        for number in range(first, first + self._chunk.games):
            self._number = number
            if number % experiment.match == 0:
                for seat in self._seats:
                    seat.playing = False
            game, faults = self._play()
            if cancellation.is_requested():
                return
            if faults and not experiment.limits.forfeit:
                self.stopped_by = faults
                return
            yield Finished(game, faults)

    def _play(self) -> tuple[Game, list[Fault]]:
        """One game, and the faults that settled it."""
        game, self._faults = self._deal(), []
        for seat in SEATS:
            why = self._absent[seat]
            if why is None and self.overruns[seat] >= MOST_OVERRUNS:
                why = OUT
            if why:
                self._faults.append(Fault(seat, self._number + 1, "before turn 1", *why))
        out = [fault.seat for fault in self._faults]
        if any(self._absent) or len(out) == len(SEATS):
            return self._forfeited(game)
        # The opponent of a bot that is out must still make a first move to win.
        for seat, bot in enumerate(self._seats):
            if not bot.playing and seat not in out:
                seed = stream(self._experiment.seed, "bot", seat, self._number)
                self._call(seat, "before turn 1", bot.begin, seed.getrandbits(SEED_BITS))
        failed_to_begin = len(self._faults) > len(out)
        outcome = self._forfeited(game) if failed_to_begin else self._play_out(game, out)
        overran = {*out, *(fault.seat for fault in self._faults if fault.kind in OVERRUNS)}
        self.overruns = [
            min(self.overruns[seat] + 1, MOST_OVERRUNS) if seat in overran else 0 for seat in SEATS
        ]
        return outcome

    def _play_out(self, game: Game, out: Sequence[int]) -> tuple[Game, list[Fault]]:
        settled = None
        while game.result is None and not cancellation.is_requested():
            when = f"turn {len(game.turns) + 1}"
            first, second = (
                self._call(seat, when, self._seats[seat].choose, view)
                if view.legal and seat not in out
                else None
                for seat, view in enumerate(game.views())
            )
            if self._faults:
                settled = self._forfeited(game)
            else:
                game.step(first, second)
        for seat, bot in enumerate(self._seats):
            if bot.playing and game.result:
                self._call(seat, f"after turn {len(game.turns)}", bot.game_over, game.view(seat))
        if settled:
            return settled
        if not self._faults:
            return game, []
        # A fault in `game_over` loses too, so the exchange that ended the game is taken back.
        again = self._deal()
        for turn in game.turns[:-1]:
            again.step(*turn.played)
        return self._forfeited(again)

    def _deal(self) -> Game:
        first, second = map(Player, self._experiment.names)
        chance = RandomChance(stream(self._experiment.seed, "deal", self._number))
        return Game(self._rules, (first, second), chance)

    def _forfeited(self, game: Game) -> tuple[Game, list[Fault]]:
        game.resign(self._faults[0].seat if len(self._faults) == 1 else None)
        return game, self._faults.copy()

    def _call(self, seat: int, when: str, call: Callable[..., T], given: object) -> T | None:
        try:
            return call(given)
        except CallError as error:
            self._faults.append(Fault(seat, self._number + 1, when, *error.failure))
            if error.failure.kind == "halted":
                self.stuck.append(f"bot {self._experiment.players[seat]} {error.failure.text}")
            return None
