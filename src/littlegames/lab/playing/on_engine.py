"""Playing a chunk on the ordinary engine, as plug-in bots need."""

import sys
from contextlib import redirect_stdout

import numpy as np

from littlegames.bots.facts import NO_CARD, places_in
from littlegames.bots.plugins.loading import short_name
from littlegames.bots.plugins.refereed import Refereed, stream
from littlegames.lab.statistics.tally import DRAWN, ENDINGS, Tally, new_pairs
from littlegames.mindreader import Game, Player, RandomChance, Rules
from littlegames.records.mindreader import record_of

from .experiment import Chunk, Experiment, Played, json_lines


def chunk_size(experiment: Experiment) -> int:
    return 50


def play(chunk: Chunk) -> Played:
    experiment, last = chunk.experiment, chunk.first + chunk.games
    rules, seed = Rules(**experiment.rules), experiment.seed
    first, second = (Player(short_name(player)) for player in experiment.players)
    outcomes, records, pairs = [], [], new_pairs().tolist()
    with redirect_stdout(sys.stderr):  # A bot's prints must not get into --json.
        for start in range(chunk.first, last, experiment.match):
            bots = [
                Refereed(player, stream(seed, "bot", seat, start), start + 1)
                for seat, player in enumerate(experiment.players)
            ]
            chance = RandomChance(stream(seed, "deal", start))
            for _ in range(min(experiment.match, last - start)):
                game = Game(rules, (first, second), chance)
                outcomes.append(_play_out(game, bots, pairs))
                if experiment.keep_records:
                    records.append(record_of(game))
    tally = Tally.of("mindreader", np.array(outcomes, np.int64), experiment.match)
    tally.pairs += pairs
    return Played(tally, json_lines(records))


def _play_out(game: Game, bots: list[Refereed], pairs: list[list[list[int]]]) -> list[int]:
    lead, places = 0, places_in(game.rules)
    while game.result is None:
        views = game.views()
        first = bots[0].choose(views[0]) if views[0].legal else None
        second = bots[1].choose(views[1]) if views[1].legal else None
        life = game.step(first, second).life
        pair = pairs[places[first.id] if first else NO_CARD][
            places[second.id] if second else NO_CARD
        ]
        pair[:] = pair[0] + 1, pair[1] + life[0] - life[1] - lead
        lead = life[0] - life[1]
    for seat, bot in enumerate(bots):
        bot.game_over(game.view(seat))
    winner, reason = game.result
    return [
        DRAWN if winner is None else winner,
        ENDINGS["mindreader"].index(reason),
        len(game.turns),
        0,
    ]
