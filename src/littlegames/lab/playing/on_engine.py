"""Playing a chunk on the ordinary engine, as bots from files and cards with code need."""

from contextlib import ExitStack

import numpy as np

from littlegames.arena.faults import Failure
from littlegames.arena.seat import Seat
from littlegames.bots.facts import NO_CARD, places_in
from littlegames.bots.players import NAMED_PLAYERS
from littlegames.lab.experiment import Chunk, Experiment
from littlegames.lab.statistics.tally import DRAWN, ENDINGS, OUTCOME, RESIGNED, Tally
from littlegames.mindreader import Game, Rules
from littlegames.records import Record
from littlegames.records.mindreader import record_of

from .backend import Played, json_lines
from .referee import Finished, LevelSeat, Referee

GAMES_IN_A_CHUNK = 100
ENDING_NUMBERS = {name: number for number, name in enumerate(ENDINGS["mindreader"])}


class Engine:
    compiled = False

    def chunk_size(self, experiment: Experiment) -> int:
        return max(GAMES_IN_A_CHUNK, experiment.match)

    def play(self, chunk: Chunk) -> Played:
        experiment, rules = chunk.experiment, Rules(**chunk.experiment.rules)
        outcomes, exchanges, faults, records, void = [], [], [], [], []
        with ExitStack() as table:
            seats = [_seat(experiment, seat, rules, table) for seat in (0, 1)]
            referee = Referee(chunk, rules, seats)
            for finished in referee.games():
                outcomes.append(_outcome_of(finished.game))
                exchanges += _exchanges_in(finished.game)
                faults += finished.faults
                void.append(finished.is_void)
                if experiment.keep_records:
                    records.append(_record_of(finished, experiment))
        rows = np.array(outcomes, np.int64).reshape(-1, OUTCOME)
        numbers = chunk.first + np.arange(len(rows))
        tally = Tally.of("mindreader", rows, experiment.match, numbers, void)
        tally.count_faults(faults)
        first, second, swings = np.array(exchanges, np.int64).reshape(-1, 3).T
        np.add.at(tally.pairs, (first, second), np.column_stack([np.ones_like(swings), swings]))
        overruns = referee.overruns[0], referee.overruns[1]
        return Played(tally, json_lines(records), overruns, referee.stopped_by, referee.stuck)


def _seat(
    experiment: Experiment, seat: int, rules: Rules, table: ExitStack
) -> Seat | LevelSeat | Failure:
    if (player := experiment.players[seat]) in NAMED_PLAYERS:
        return LevelSeat(player)
    if isinstance(program := experiment.programs[player], Failure):
        return program
    return table.enter_context(Seat(experiment.names[seat], program, rules, experiment.limits))


def _outcome_of(game: Game) -> tuple[int, int, int, int]:
    assert game.result
    winner, reason = game.result
    ending = ENDING_NUMBERS.get(reason, RESIGNED)
    return DRAWN if winner is None else winner, ending, len(game.turns), 0


def _exchanges_in(game: Game) -> list[tuple[int, int, int]]:
    """Each seat's card, and how far seat 0's lead grew."""
    places, exchanges, lead = places_in(game.rules), [], 0
    for turn in game.turns:
        (first, second), (life, other_life) = turn.played, turn.life
        swing, lead = life - other_life - lead, life - other_life
        one = places[first.id] if first else NO_CARD
        other = places[second.id] if second else NO_CARD
        exchanges.append((one, other, swing))
    return exchanges


def _record_of(finished: Finished, experiment: Experiment) -> Record:
    record = record_of(finished.game) | {"seats": experiment.seats}
    told = [f"{experiment.names[f.seat]}, {f.when}: it {f.text}" for f in finished.faults]
    return record | {"fault": "; ".join(told)} if told else record
