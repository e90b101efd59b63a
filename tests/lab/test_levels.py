"""The batched levels against the ones that play from a view."""

import subprocess
import sys
from random import Random

import numpy as np
from helpers import any_rules, seeds
from hypothesis import given, settings

from littlegames.bots.arrays import filled
from littlegames.bots.facts import SLOTS
from littlegames.bots.levels.hard import hard_mix
from littlegames.bots.levels.normal import normal_mix
from littlegames.bots.levels.psychic import Psychic
from littlegames.bots.networks.layers import SHIPPED
from littlegames.bots.outlook import Outlook
from littlegames.lab.kernels.batch import Duels
from littlegames.lab.playing import batched_levels
from littlegames.lab.playing.on_kernels import play_matches, record_of
from littlegames.records.mindreader import views_in


@settings(max_examples=25)
@given(any_rules, seeds)
def test_kernel_and_view_give_the_levels_the_same_mixes(rules, seed):
    duels, seen = Duels([rules], 1, seed, logged=True), []
    players = batched_levels.Psychic(1), batched_levels.Hard(1)

    def watch(games, facts):
        lane = np.arange(1)
        seen.append([each.mix(lane, facts[0])[0] for each in (*players, batched_levels.Normal(1))])

    psychic = Psychic(Random())
    for _ in play_matches(duels, players, 3, 3, watch=watch):
        *views, last = views_in(record_of(duels.logs[0], duels.outcomes[0], rules, "AB"))[0]
        for view, (reading, sound, simple) in zip(views, seen, strict=True):
            facts = Outlook(view).facts
            np.testing.assert_allclose(filled(facts, normal_mix, SLOTS), simple, atol=1e-3)
            np.testing.assert_allclose(hard_mix(facts), sound, atol=1e-3)
            if view.legal:
                np.testing.assert_allclose(psychic.mix(view), reading, atol=1e-3)
        psychic.game_over(last)
        seen.clear()


def test_play_needs_neither_numba_nor_jax_and_the_weights_are_small():
    script = "import sys, littlegames.cli as c; c.main(['mindreader']); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], input="hint\n1\n", text=True, capture_output=True
    )
    assert "Turn 2" in done.stdout
    assert not {"numba", "jax", "fastapi"} & set(done.stdout.split())
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 1_000_000
