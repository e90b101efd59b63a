import numpy as np
import pytest
from helpers import doc_example
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

from littlegames.toolkits.pettingzoo import env, parallel_env

# PettingZoo's suite lists its own masked environments as the only ones that may use a dict.
pytestmark = pytest.mark.filterwarnings("ignore:Observation")


@pytest.mark.parametrize("rules", [{}, {"tie_effects": True, "lives": 100, "hand": 0}])
def test_pettingzoo_suites(rules):
    parallel_api_test(parallel_env(**rules), num_cycles=300)
    parallel_seed_test(lambda: parallel_env(**rules))
    api_test(env(**rules), num_cycles=300)
    seed_test(lambda: env(**rules))


def test_the_mask_is_the_legal_cards_and_rewards_follow_the_result():
    table, rng = parallel_env(), np.random.default_rng(1)
    for seed in range(30):
        seen, infos = table.reset(seed=seed)
        while table.agents:
            legal = {agent: np.flatnonzero(seen[agent]["action_mask"]) for agent in table.agents}
            for agent, actions in legal.items():
                assert set(actions) == ({c.order for c in infos[agent]["view"].legal} or {12})
            seen, rewards, _, _, infos = table.step({a: rng.choice(legal[a]) for a in legal})
        for agent, reward in rewards.items():
            assert reward == {"won": 1, "lost": -1, "drawn": 0}[infos[agent]["view"].result]


@pytest.mark.parametrize("illegal", [12, -1, 99])
def test_an_illegal_action_loses(illegal):
    table = parallel_env()
    seen, _ = table.reset(seed=1)
    legal = seen["player_1"]["action_mask"].argmax()
    _, rewards, ended, _, _ = table.step({"player_0": illegal, "player_1": legal})
    assert rewards == {"player_0": -1, "player_1": 1}
    assert all(ended.values())


def test_the_documented_episode_runs(capsys):
    exec(doc_example("docs/toolkits.md"), {})
    assert "player_0" in capsys.readouterr().out
