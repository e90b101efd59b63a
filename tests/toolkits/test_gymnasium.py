import copy
import subprocess
import sys
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import card, doc_example, random_set_rules

from littlegames.bots import LEVELS
from littlegames.mindreader import CARDS, Attack, IllegalMoveError
from littlegames.toolkits import observe
from littlegames.toolkits.gymnasium import ID

pytestmark = pytest.mark.filterwarnings("error")


def episode(env, seed=None):
    """Play at random. Returns every observation, and the last reward."""
    rng, ended = Random(1), False
    shown = [env.reset(seed=seed)[0]]
    while not ended:
        assert (env.action_masks() == shown[-1]["action_mask"]).all()
        seen, reward, ended, cut_short, _ = env.step(rng.choice(np.flatnonzero(env.action_masks())))
        assert seen in env.observation_space
        assert not cut_short
        shown.append(seen)
    return [seen["observation"].tolist() for seen in shown], reward


@pytest.mark.parametrize("opponent", LEVELS)
def test_gymnasiums_checker_passes(opponent, capsys):
    env = gymnasium.make("littlegames/MindReader-v0", opponent=opponent)
    check_env(env)
    assert (env.action_space.n, env.observation_space["observation"].shape) == (13, (68,))
    assert "agent: 10 lives" in capsys.readouterr().out


@pytest.mark.parametrize("seed", range(6))
def test_any_set_passes_the_checker(seed):
    rules = random_set_rules(seed)
    env = gymnasium.make(ID, opponent="normal", cards=rules.cards, hand=rules.hand)
    check_env(env, skip_render_check=True)
    shown, _ = episode(env, seed)
    kinds = len(rules.kinds)
    assert len(shown[0]) == (7 * kinds + 20 if rules.needs_text else 5 * kinds + 8)


def test_a_card_with_code_of_its_own_keeps_the_short_observation():
    class Coded(Attack):
        name = "Coded"

        def play_card(self, play):
            play.hurt(2)

    shown, _ = episode(gymnasium.make(ID, cards=[*CARDS, Coded()]), 1)
    assert len(shown[0]) == 5 * 13 + 8


def test_counters_are_rendered():
    hex_card = card(
        "Hex", "attack", "if it ties, gain 2 shield; if it ties, opponent gains 3 poison"
    )
    env = gymnasium.make(ID, render_mode="ansi", cards=[hex_card] * 9)
    env.reset(seed=1)
    assert env.render() == "agent: 10 lives, opponent: 10 lives"
    env.step(0)
    assert env.render().endswith(", opponent: 10 lives (2 shield, 3 poison)")


def test_a_bot_sees_its_own_side_and_the_result():
    views, results = [], []

    class Watcher:
        def __init__(self, rng):
            pass

        def choose(self, view):
            views.append(view)
            return view.legal[0]

        def game_over(self, view):
            results.append(view.result)

    env = gymnasium.make(ID, opponent=Watcher, lives=3)
    for seed in range(20):
        views.clear()
        shown, reward = episode(env, seed)
        assert results.pop() == {1: "lost", -1: "won", 0: "drawn"}[reward]
        for view in views:
            mine, theirs = shown[view.turn - 1][60:62]
            assert observe(view)["observation"][60:62].tolist() == [theirs, mine]


def test_the_opponent_may_be_a_file_and_may_not_cheat(tmp_path):
    (bot := tmp_path / "bot.py").write_text(doc_example("docs/bots.md"))
    assert episode(gymnasium.make(ID, opponent=f"{bot}:Thrifty"), 1)[1] in (-1, 0, 1)
    (cheat := tmp_path / "cheat.py").write_text(bot.read_text().replace("return self.rng", "#"))
    with pytest.raises(IllegalMoveError):
        episode(gymnasium.make(ID, opponent=f"{cheat}:Thrifty"), 1)
    with pytest.raises(ValueError, match="unknown player 'hrad'"):
        gymnasium.make(ID, opponent="hrad")


def test_a_seed_repeats_a_run_against_a_level_that_learns():
    env = gymnasium.make(ID, opponent="psychic")
    first, second = ([episode(env, seed) for seed in (1, None, None)] for _ in range(2))
    assert first == second


def test_unseeded_copies_deal_different_games():
    env = gymnasium.make(ID)
    assert episode(copy.deepcopy(env)) != episode(copy.deepcopy(env))


@pytest.mark.parametrize("illegal", [12, -1, 99])
def test_an_illegal_action_loses_and_a_game_must_be_in_play(illegal):
    env = gymnasium.make(ID)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    assert env.step(illegal)[1:3] == (-1, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_only_the_vector_form_needs_numba():
    script = f"""
import sys
sys.modules.update(numba=None, scipy=None)
import gymnasium, littlegames.toolkits.gymnasium
env = gymnasium.make({ID!r}, opponent="psychic")
env.step(env.reset()[0]["action_mask"].argmax())
print("played")
gymnasium.make_vec({ID!r})
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout == "played\n"
    assert "needs the lab extra" in run.stderr


def test_the_documented_episode_runs(capsys):
    exec(doc_example("docs/toolkits.md", index=0), {})
    assert float(capsys.readouterr().out) in (-1, 0, 1)
