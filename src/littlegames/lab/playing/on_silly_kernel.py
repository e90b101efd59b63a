"""Playing a chunk of Silly deals on the kernel."""

import numpy as np

from littlegames.lab.kernels import silly
from littlegames.lab.statistics.tally import DRAWN, OUTCOME, TURNS, Tally
from littlegames.records import silly as records

from .experiment import Chunk, Experiment, Played, json_lines


def chunk_size(experiment: Experiment) -> int:
    """About a hundredth of a second's work: a game's length grows with the square of the deck."""
    cards: int = experiment.rules["ranks"] * experiment.rules["copies"]
    most = 5_000 if experiment.keep_records or experiment.decks else 50_000
    return max(1, min(most, 200_000_000 // cards**2))


def play(chunk: Chunk) -> Played:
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
    if not experiment.keep_records:
        return Played(tally, "")
    results = (
        records.result_of(None if winner == DRAWN else winner, turns)
        for winner, _, turns, _ in outcomes.tolist()
    )
    games = zip(decks.tolist(), results, strict=True)
    return Played(
        tally, json_lines(records.build(rules, experiment.players, *game) for game in games)
    )
