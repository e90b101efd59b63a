"""The backends that play on compiled kernels."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil

import numpy as np

from littlegames.bots.arrays import Ints
from littlegames.bots.levels import BUILT_IN
from littlegames.lab.experiment import Chunk, Experiment
from littlegames.lab.kernels import logs, random_duels, silly
from littlegames.lab.kernels.batch import Duels
from littlegames.lab.kernels.rule_arrays import as_arrays
from littlegames.lab.kernels.state import new_state
from littlegames.lab.statistics.tally import DRAWN, ENDINGS, OUTCOME, TURNS, Tally, new_pairs
from littlegames.mindreader import Rules
from littlegames.records import Record
from littlegames.records import mindreader as duel_records
from littlegames.records import silly as silly_records
from littlegames.support import cancellation

from .backend import Played, json_lines
from .batched_levels import BATCHED, Batched

LANES = 1_000
MOST_GAMES = 20_000


class SillyDeals:
    compiled = True

    def chunk_size(self, experiment: Experiment) -> int:
        """About a hundredth of a second's work: a game's length grows with the deck's square."""
        cards: int = experiment.rules["ranks"] * experiment.rules["copies"]
        most = 5_000 if experiment.keep_records or experiment.decks else 50_000
        return max(1, min(most, 200_000_000 // cards**2))

    def play(self, chunk: Chunk) -> Played:
        experiment, rules = chunk.experiment, chunk.experiment.rules
        ordered = np.repeat(np.arange(1, rules["ranks"] + 1, dtype=np.uint8), rules["copies"])
        if chunk.decks:
            decks = np.array(chunk.decks, np.uint8)
        else:
            decks, luck = np.zeros((chunk.games, len(ordered)), np.uint8), np.zeros(1, np.uint64)
            silly.shuffle_decks(ordered, np.uint64(experiment.key), chunk.first, luck, decks)
        outcomes = np.empty((chunk.games, OUTCOME), np.int64)
        silly.play_decks(decks, rules["hand"], silly.new_lines(len(ordered)), outcomes, None)
        tally = Tally.of("silly", outcomes)
        if tally.lengths:
            tally.longest_deck = decks[outcomes[:, TURNS].argmax()].tolist()
        records = []
        if experiment.keep_records:
            for deck, (winner, _, turns, _) in zip(decks.tolist(), outcomes.tolist(), strict=True):
                result = silly_records.result_of(None if winner == DRAWN else winner, turns)
                records.append(silly_records.build(rules, experiment.players, deck, result))
        return Played(tally, json_lines(records))


class RandomDuels:
    """Random against random, where a whole game stays inside the kernel."""

    compiled = True

    def chunk_size(self, experiment: Experiment) -> int:
        return 500 if experiment.keep_records else 50_000

    def play(self, chunk: Chunk) -> Played:
        experiment, rules = chunk.experiment, Rules(**chunk.experiment.rules)
        arrays, key = as_arrays([rules]), np.uint64(experiment.key)
        state = new_state(arrays, logs.new_logs(1, [rules], kept=experiment.keep_records))
        outcomes, pairs = np.zeros((chunk.games, OUTCOME), np.int64), new_pairs()
        records = []
        if experiment.keep_records:
            (log,) = state.logs
            for game in range(chunk.games):
                one = outcomes[game : game + 1]
                random_duels.play(state, arrays, key, chunk.first + game, one, pairs)
                records.append(record_of(log, outcomes[game], rules, experiment.players))
        else:
            random_duels.play(state, arrays, key, chunk.first, outcomes, pairs)
        tally = Tally.of("mindreader", outcomes, experiment.match)
        tally.pairs = pairs
        return Played(tally, json_lines(records))


class LevelDuels:
    """Built-in levels, many games abreast."""

    compiled = True

    def chunk_size(self, experiment: Experiment) -> int:
        return min(LANES * _games_per_lane(experiment), MOST_GAMES)

    def play(self, chunk: Chunk) -> Played:
        experiment, rules = chunk.experiment, Rules(**chunk.experiment.rules)
        per_lane = _games_per_lane(experiment)
        lane_count = ceil(chunk.games / per_lane)
        duels = Duels([rules], lane_count, experiment.key, logged=experiment.keep_records)
        players = [BATCHED[name](len(duels.lanes)) for name in experiment.players]
        outcomes, lines = np.zeros((chunk.games, OUTCOME), np.int64), {}
        finished = np.zeros(chunk.games, bool)
        for lanes, games in play_matches(duels, players, chunk.games, per_lane, chunk.first):
            outcomes[games], finished[games] = duels.outcomes[lanes], True
            if experiment.keep_records:
                for lane, game in zip(lanes, games, strict=True):
                    record = record_of(duels.logs[lane], outcomes[game], rules, experiment.players)
                    lines[game] = json_lines([record])
        numbers = np.flatnonzero(finished)
        tally = Tally.of("mindreader", outcomes[numbers], experiment.match, numbers)
        tally.pairs = duels.pairs
        return Played(tally, "".join(lines[game] for game in sorted(lines)))


def play_matches(
    duels: Duels,
    players: Sequence[Batched],
    games: int,
    per_lane: int,
    first: int = 0,
    watch: Callable[[Ints, Ints], None] = lambda games, facts: None,
) -> Iterator[tuple[Ints, Ints]]:
    """Play `per_lane` games in a row in each lane. As games end, yield their lanes and numbers.

    `watch` is given the games in play and their facts before each turn. If the run is cancelled,
    those games are played out and no more are begun.
    """
    lanes = duels.lanes
    playing = lanes * per_lane
    stop = np.minimum(playing + per_lane, games)
    duels.reset(lanes, first + playing)
    while len(lanes):
        facts = duels.observe(lanes)
        watch(playing[lanes], facts)
        mixes = np.stack([player.mix(lanes, facts[seat]) for seat, player in enumerate(players)])
        cards = duels.choose(lanes, mixes)
        ended = duels.step(lanes, cards)
        for seat, player in enumerate(players):
            player.see(lanes, facts[seat], cards[seat], cards[1 - seat], ended)
        if len(done := lanes[ended]):
            yield done, playing[done]
            playing[done] = stop[done] if cancellation.is_requested() else playing[done] + 1
            duels.reset(done, first + playing[done])
            lanes = lanes[playing[lanes] < stop[lanes]]


def _games_per_lane(experiment: Experiment) -> int:
    """A whole match if a player learns, since it needs the games in order. Otherwise 1."""
    return experiment.match if any(BUILT_IN[name].learns for name in experiment.players) else 1


def record_of(log: Ints, outcome: Ints, rules: Rules, levels: Sequence[str]) -> Record:
    """Turn a kernel's log of a duel into an ordinary record."""
    winner, ending, _, _ = outcome.tolist()
    ids = {place: card.id for place, card in enumerate(rules.kinds)}
    draws: list[list[str]] = [[], []]
    turns: list[duel_records.TurnNotes] = []
    for what, seat, value in logs.entries_in(log):
        if (what, seat) == (logs.PLAYED, 0):  # Each turn's entries begin with this one.
            turns.append(duel_records.TurnNotes(played=[], moved=[[], []], life=[]))
        if what == logs.DREW:
            draws[seat].append(ids[value])
        elif what == logs.PLAYED:
            turns[-1].played.append(ids.get(value))
        elif what == logs.MOVED:
            turns[-1].moved[seat].append(ids[value])
        else:
            turns[-1].life.append(value)
    result = {
        "winner": None if winner == DRAWN else winner,
        "reason": ENDINGS["mindreader"][ending],
    }
    return duel_records.build(rules, levels, draws, turns, result) | {"seats": list(levels)}
