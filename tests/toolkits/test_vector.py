"""The compiled environment, against the engine and against Gymnasium's conventions."""

from dataclasses import fields
from functools import partial
from random import Random

import gymnasium
import numpy as np
import pytest
from helpers import any_rules, card, doc_example, seeds
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from littlegames.bots import make_bot
from littlegames.bots.levels.hard import hard_mix
from littlegames.bots.outlook import Outlook
from littlegames.lab.kernels.episodes import Episodes
from littlegames.lab.playing import batched_levels
from littlegames.lab.playing.on_kernels import record_of
from littlegames.mindreader import CARDS, Attack, Rules
from littlegames.records.mindreader import replay
from littlegames.toolkits import observe, vector
from littlegames.toolkits.gymnasium import ID
from littlegames.toolkits.moves import action_of, payoffs

pytestmark = pytest.mark.filterwarnings("error")


def any_legal(seen, rng):
    return (seen["action_mask"] * rng.random(seen["action_mask"].shape)).argmax(axis=1)


def logged_envs(num_envs, opponent, rules):
    """Environments whose kernel keeps logs, and a function that replays a lane's finished game."""
    house_rules = {field.name: getattr(rules, field.name) for field in fields(rules)}
    made = []

    def logged_episodes(*given, **named):
        made.append(Episodes(*given, **named, logged=True))
        return made[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(vector, "Episodes", logged_episodes)
        envs = gymnasium.make_vec(ID, num_envs=num_envs, opponent=opponent, **house_rules)
    return envs, partial(replay_lane, *made, rules)


def replay_lane(episodes, rules, lane):
    """The lane's finished game on the engine, with both seats' views on each turn."""
    record, views = record_of(episodes.logs[lane], episodes.outcomes[lane], rules, "AB"), []
    return replay(record, watch=lambda game: views.append(game.views())), views


def finished_games(envs, count, seed=1):
    """Play at random. Yields a lane as its game ends, with each step's action, view and reward."""
    rng, steps = np.random.default_rng(seed), [[] for _ in range(envs.num_envs)]
    seen, _ = envs.reset(seed=seed)
    actions = rewards = ended = np.zeros(envs.num_envs, int)
    while count > 0:
        assert seen in envs.observation_space
        for lane, game in enumerate(steps):
            shown = {name: rows[lane].tolist() for name, rows in seen.items()}
            game.append((actions[lane], shown, rewards[lane]))
            if ended[lane]:
                yield lane, game
                steps[lane], count = [], count - 1
        seen, rewards, ended, cut_short, _ = envs.step(actions := any_legal(seen, rng))
        assert not cut_short.any()


EVERY_MOVEMENT = [
    card("Raid", "attack", "take 2 random cards from opponent's hand; gain 2 power; 1 damage"),
    card("Dig", "block", "win, lose or tie, take a random card from your discards; gain 1 shield"),
    card("Rot", "throw", "opponent gains 2 poison; opponent discards 2 cards from their deck"),
    card("Hurl", "throw", "fast; discard 2 random cards; +1 per card discarded"),
]


@settings(max_examples=30, phases=[Phase.generate])  # A seed does not shrink.
@example(Rules(cards=EVERY_MOVEMENT * 6), 1, "random")
@given(any_rules, seeds, st.sampled_from(["random", "random", "normal"]))
def test_every_step_is_the_engines(rules, seed, opponent):
    envs, replayed = logged_envs(2, opponent, rules)
    for lane, steps in finished_games(envs, 4, seed):
        actions, shown, rewards = map(list, zip(*steps, strict=True))
        game, views = replayed(lane)
        assert actions[1:] == [action_of(game.rules, turn.played[0]) for turn in game.turns]
        assert shown == [{k: v.tolist() for k, v in observe(mine).items()} for mine, _ in views]
        assert rewards == [0] * len(game.turns) + [payoffs(game)[0]]


@pytest.mark.parametrize("opponent", ["random", "hard"])
def test_the_opponent_plays_each_card_as_often_as_its_level_would(opponent):
    envs, replayed = logged_envs(20, opponent, Rules())
    played, expected = np.zeros(12), np.zeros(12)
    for lane, _ in finished_games(envs, 80):
        game, views = replayed(lane)
        for turn, (_, view) in zip(game.turns, views, strict=False):
            if view.legal:
                copies = [view.legal.count(card) / len(view.legal) for card in CARDS]
                expected += hard_mix(Outlook(view).facts)[:12] if opponent == "hard" else copies
                played[CARDS.index(turn.played[1])] += 1
    assert ((played - expected) ** 2 / expected).sum() < 31  # chi-squared, 11 degrees, p = 0.001


class WatchedPsychic(batched_levels.Psychic):
    """Keeps the mixes that it plays by in each lane, on the turns when it has a card to play."""

    def __init__(self, lanes):
        super().__init__(lanes)
        self.mixes = [[] for _ in range(lanes)]

    def mix(self, lanes, facts):
        mixes = super().mix(lanes, facts)
        for lane, mix in zip(lanes, mixes, strict=True):
            if mix.any():
                self.mixes[lane].append(mix.copy())
        return mixes


@pytest.mark.parametrize("rules", [Rules(), Rules(cards=EVERY_MOVEMENT * 6)])
def test_psychic_learns_in_a_lane_what_it_would_on_the_engine(monkeypatch, rules):
    psychic = WatchedPsychic(2)
    monkeypatch.setitem(batched_levels.BATCHED, "psychic", lambda lanes: psychic)
    envs, replayed = logged_envs(2, "psychic", rules)
    twins = [make_bot("psychic", Random()) for _ in range(2)]
    for lane, _ in finished_games(envs, 6):
        *views, last = [theirs for _, theirs in replayed(lane)[1]]
        expected = [twins[lane].mix(view) for view in views if view.legal]
        twins[lane].game_over(last)
        assert np.array(psychic.mixes[lane]) == pytest.approx(np.array(expected), abs=1e-4)
        psychic.mixes[lane].clear()
    assert psychic.readers.memories.any(axis=1).tolist() == [True, True]
    envs.reset(seed=[1, None])
    assert psychic.readers.memories.any(axis=1).tolist() == [False, True]
    envs.reset(seed=1)
    assert not psychic.readers.memories.any()


@pytest.mark.parametrize("opponent", ["random", "psychic"])
def test_an_illegal_action_loses_and_the_next_step_deals_again(opponent):
    envs = gymnasium.make_vec(ID, num_envs=5, opponent=opponent)
    assert envs.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.NEXT_STEP
    first, _ = envs.reset(seed=1)
    assert (envs.action_masks() == first["action_mask"]).all()
    actions = [first["action_mask"][0].argmin(), 12, 24, -1, 2**40]
    last, lost, ended, _, _ = envs.step(actions)
    dealt, rewards, ended_again, _, _ = envs.step(actions)
    assert (lost.tolist(), ended.all()) == ([-1] * 5, True)  # and the next step left them alone
    assert (last["observation"] == first["observation"]).all()
    assert (rewards.any(), ended_again.any()) == (False, False)
    assert (dealt["observation"][:, 66] == 200).all()
    assert (dealt["observation"] != first["observation"]).any(axis=1).all()


def test_seeds_count_upwards_and_a_mask_resets_some():
    def deal(envs, **how):
        return envs.reset(**how)[0]["observation"].tolist()

    envs = gymnasium.make_vec(ID, num_envs=3)
    first, following = deal(envs, seed=5), deal(envs)
    assert deal(envs, seed=[7, 6, 5]) == first[::-1] != first
    assert (deal(envs, seed=5), deal(envs)) == (first, following)
    again = deal(envs, seed=5, options={"reset_mask": np.array([False, True, False])})
    assert again == [following[0], first[1], following[2]]
    assert deal(gymnasium.make_vec(ID, num_envs=3)) != deal(gymnasium.make_vec(ID, num_envs=3))


@pytest.mark.parametrize("mode", ["sync", "vector_entry_point"])
def test_a_seed_in_a_list_fixes_its_own_environment_and_none_goes_on(mode):
    def deals(seed):
        return [envs.reset(seed=each)[0]["observation"].tolist() for each in (seed, None)]

    envs = gymnasium.make_vec(ID, num_envs=2, hand=12, vectorization_mode=mode)
    for once, again in zip(deals([1, None]), deals([1, None]), strict=True):
        assert (once[0] == again[0], once[1] == again[1]) == (True, False)
    assert deals([None, None]) != deals([None, None])
    with pytest.raises(ValueError, match="2"):
        envs.reset(seed=[1, 2, 3])


@pytest.mark.parametrize("mode", ["sync", "vector_entry_point"])
@pytest.mark.parametrize("opponent", ["random", "psychic"])
def test_max_episode_steps_truncates_and_the_next_step_deals(mode, opponent):
    envs = gymnasium.make_vec(ID, 2, mode, opponent=opponent, lives=100, max_episode_steps=3)
    seen, _ = envs.reset(seed=1)
    for turns in [1, 2, 3, 0, 1, 2, 3, 0, 1]:
        seen, rewards, ended, cut_short, _ = envs.step(seen["action_mask"].argmax(axis=1))
        assert seen["observation"][:, 66].tolist() == [200 - turns] * 2
        assert (cut_short.tolist(), ended.any(), rewards.any()) == ([turns == 3] * 2, False, False)
    with pytest.raises(ValueError, match="max_episode_steps"):
        gymnasium.make_vec(ID, 2, mode, max_episode_steps=0)


def test_its_spaces_are_those_of_gymnasiums_own_vector_and_its_wrappers_fit():
    envs = gymnasium.make_vec(ID, num_envs=3, lives=2)
    usual = gymnasium.make_vec(ID, num_envs=3, lives=2, vectorization_mode="sync")
    assert envs.observation_space == usual.observation_space
    assert envs.action_space == usual.action_space
    counted = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    lengths = [len(steps) - 1 for _, steps in finished_games(counted, 10)]
    assert list(counted.length_queue)[:10] == lengths[:10]


@pytest.mark.parametrize("actions", [[0], [0, 0, 0], [[0], [0]], [0.5, 1], 0, None])
def test_actions_of_the_wrong_shape_or_kind_are_refused(actions):
    envs = gymnasium.make_vec(ID, num_envs=2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset()
    with pytest.raises(ValueError, match="one for each environment"):
        envs.step(actions)


class Coded(Attack):
    name = "Coded"

    def play_card(self, play):
        play.hurt(2)


@pytest.mark.parametrize(
    "asked", [{"opponent": "bot.py:Bot"}, {"cards": [*CARDS, Coded()]}, {"render_mode": "ansi"}]
)
def test_what_the_kernel_cannot_do_is_sent_to_the_engine(asked):
    with pytest.raises(ValueError, match='vectorization_mode="sync"'):
        gymnasium.make_vec(ID, num_envs=2, **asked)


def test_the_documented_loop_runs():
    exec(doc_example("docs/toolkits.md", index=1), names := {})
    assert names["rewards"].shape == (1024,)
