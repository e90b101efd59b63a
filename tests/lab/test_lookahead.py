"""The critic that trains `hard`, against pairs of cards played out one by one."""

from itertools import product

import numpy as np
from helpers import any_rules, seeds
from hypothesis import given, settings

from littlegames.bots import facts as f
from littlegames.bots.mixes import mix_of
from littlegames.bots.networks import threats
from littlegames.lab.kernels.batch import Duels
from littlegames.lab.training import lookahead

LANE = np.arange(1)


def by_share_of_lives(facts):
    return np.tanh(lookahead.encoded(facts)[:, lookahead.LIVES + threats.SHARE_OF_LIVES])


def worth_of(rules, seed, turns):
    """Deal the game again and play those turns. What `by_share_of_lives` should make of it."""
    duels = Duels([rules], 1, seed)
    duels.reset(LANE, LANE)
    ended = [duels.step(LANE, np.array(cards)[:, None])[0] for cards in turns][-1]
    life, their_life = duels.observe(LANE)[0, 0, [f.MY_LIFE, f.THEIR_LIFE]].tolist()
    lead = life - their_life
    return np.sign(lead) if ended else np.tanh(2 * lead / (life + their_life))


@settings(max_examples=10)
@given(any_rules, seeds)
def test_a_cards_value_is_the_mean_of_what_follows_it_and_looking_changes_no_game(rules, seed):
    duels, turns, ended = Duels([rules], 1, seed), [], False
    duels.reset(LANE, LANE)
    while not ended and len(turns) < 4:
        facts = duels.observe(LANE)[:, 0]
        mixes = mix_of(facts, np.zeros((2, f.SLOTS)))
        prospects = lookahead.look_ahead(by_share_of_lives, duels, mixes[:, None])

        first, second = (
            {c: mix[c] for c in np.flatnonzero(mix)} or {f.NO_CARD: 1} for mix in mixes
        )
        expected, position = np.zeros((2, f.SLOTS + 1)), 0
        for mine, theirs in product(first, second):
            worth = worth_of(rules, seed, [*turns, (mine, theirs)])
            expected[0, mine] += second[theirs] * worth
            expected[1, theirs] -= first[mine] * worth
            position += first[mine] * second[theirs] * worth
        np.testing.assert_allclose(prospects.values[:, 0], expected[:, : f.SLOTS], atol=1e-5)
        np.testing.assert_allclose(prospects.position, position, atol=1e-5)

        cards = duels.choose(LANE, mixes[:, None])
        turns.append(cards[:, 0])
        ended = duels.step(LANE, cards)[0]


def test_sampling_a_mix_leaves_few_cards_and_favours_none():
    mix = np.array([0.02, 0, 0.55, 0.1, 0.1, 0.1, 0.13, 0], np.float32)
    tried = lookahead.sampled(np.tile(mix, (20_000, 1)), np.random.default_rng(1))
    assert (tried.sum(axis=1) == 1).all()
    assert np.count_nonzero(tried, axis=1).max() <= lookahead.SAMPLES
    assert not tried[:, mix == 0].any()
    np.testing.assert_allclose(tried.mean(axis=0), mix, atol=0.003)
