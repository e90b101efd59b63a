import pickle

import numpy as np
import pytest
from helpers import card, doc_example, random_set_rules
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test, state_test

from littlegames.card_tables.card_sets import shipped_sets
from littlegames.mindreader import CARDS, Rules
from littlegames.toolkits.pettingzoo import env, parallel_env

# PettingZoo's suite lists its own masked environments as the only ones that may use a dict.
pytestmark = pytest.mark.filterwarnings("ignore:Observation")


@pytest.mark.parametrize("rules", [{}, {"tie_effects": True, "lives": 100, "hand": 0}])
def test_pettingzoo_suites(rules):
    parallel_api_test(parallel_env(**rules), num_cycles=300)
    parallel_seed_test(lambda: parallel_env(**rules))
    api_test(env(**rules), num_cycles=300)
    seed_test(lambda: env(**rules))
    state_test(env(**rules), parallel_env(**rules))


def test_the_state_is_both_observations():
    table = parallel_env(cards=["classic", "brawler"])
    seen, _ = table.reset(seed=1)
    seen, *_ = table.step({agent: seen[agent]["action_mask"].argmax() for agent in seen})
    assert table.state() in table.state_space
    assert list(table.state()) == [n for agent in seen for n in seen[agent]["observation"]]


def test_the_mask_is_the_legal_cards_and_rewards_follow_the_result():
    table, rng = parallel_env(), np.random.default_rng(1)
    for seed in range(30):
        seen, infos = table.reset(seed=seed)
        while table.agents:
            legal = {agent: np.flatnonzero(seen[agent]["action_mask"]) for agent in table.agents}
            for agent, actions in legal.items():
                assert set(actions) == (
                    {CARDS.index(c) for c in infos[agent]["view"].legal} or {12}
                )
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
    exec(doc_example("docs/toolkits.md", index=2), {})
    assert "player_0" in capsys.readouterr().out


def counts(pile, kinds):
    return [pile.count(kind) for kind in kinds]


def more_numbers(view, kinds):
    """The end of an observation for cards in words, as docs/toolkits.md lays it out."""
    me, them, results, types = view.me, view.opponent, [3, 3], [3, 3]
    if view.history:
        last = view.history[-1]
        results = {"won": [0, 2], "tied": [1, 1], "lost": [2, 0]}[last.outcome]
        types = [["attack", "block", "throw"].index(c.type) if c else 3 for c in last[:2]]
    return [
        *(me.shield, me.power, me.poison, them.shield, them.power, them.poison),
        *(*results, *types, len(me.discards), len(them.discards)),
        *(*counts(me.discards, kinds), *counts(them.discards, kinds)),
    ]


@pytest.mark.parametrize("seed", range(12))
def test_any_set_is_laid_out_as_the_classic_one(seed):
    rules, rng = random_set_rules(seed), np.random.default_rng(seed)
    table = parallel_env(cards=rules.cards, hand=rules.hand, tie_effects=True, max_turns=30)
    kinds = sorted({*rules.sets[0].deck, *rules.sets[1].deck})
    parallel_api_test(table, num_cycles=30)
    seen, infos = table.reset(seed=seed)
    while table.agents:
        for agent in table.agents:
            view, numbers = infos[agent]["view"], seen[agent]["observation"].tolist()
            piles = view.hand, view.deck, view.me.known, view.opponent.known, view.opponent.unseen
            end = 5 * len(kinds)
            assert numbers[:end] == [count for pile in piles for count in counts(pile, kinds)]
            assert numbers[end : end + 2] == [view.me.life, view.opponent.life]
            assert numbers[end + 8 :] == (more_numbers(view, kinds) if rules.needs_text else [])
            mask = [*(kind in view.legal for kind in kinds), not view.legal]
            assert seen[agent]["action_mask"].tolist() == mask
        actions = {agent: rng.choice(np.flatnonzero(seen[agent]["action_mask"])) for agent in seen}
        seen, _, _, _, infos = table.step(actions)
        assert all(seen[agent] in table.observation_space(agent) for agent in seen)


def test_a_set_may_be_a_name_or_a_file_and_one_for_each_seat(tmp_path):
    (path := tmp_path / "mine.csv").write_text("name,damage\nJab,4\nTrip,\n")
    sizes = [(name, len(each.copies)) for name, each in shipped_sets().items()]
    for cards, kinds in [*sizes, (path, 2), (str(path), 2), (["classic", path], 13)]:
        size = 7 * kinds + 20 if Rules(cards=cards).needs_text else 5 * kinds + 8
        table = parallel_env(cards=cards)
        assert table.action_space("player_1").n == kinds + 1
        assert table.reset()[0]["player_1"]["observation"].shape == (size,)


def test_endless_healing_stays_in_the_observation_space():
    healers = {card("Mend", "block", heal=20, steal=True): 20}
    thieves = {card("Snatch", "attack", heal=20, steal=True): 20}
    table = parallel_env(cards=[healers | thieves], tie_effects=True, max_turns=300)
    seen, _ = table.reset(seed=1)
    while table.agents:
        seen, *_ = table.step({agent: seen[agent]["action_mask"].argmax() for agent in seen})
    assert seen["player_0"]["observation"].max() > 5_000
    assert seen["player_0"] in table.observation_space("player_0")


def test_healing_on_a_tie_stays_in_the_observation_space():
    mend = card("Mend", "block", "if it ties, returns" + "; if it ties, gain 20 lives" * 8)
    table = parallel_env(cards=[mend] * 9, max_turns=30)
    table.reset(seed=1)
    while table.agents:
        seen, *_ = table.step(dict.fromkeys(table.agents, 0))
    assert seen["player_0"]["observation"].max() == 10 + 30 * 160
    assert seen["player_0"] in table.observation_space("player_0")


def test_the_hardest_blow_stays_in_the_observation_space():
    """One seat takes nearly all the cards of both decks, and then spends them on one blow."""
    taking = "; win, lose or tie, take 5 random cards from opponent's hand"
    hoard = "if it ties, returns" + "; if it ties, draw 5 cards" * 4 + taking * 5
    nova = card("Nova", "throw", "discard your hand" + "; +1 per card discarded" * 9)
    mine = {card(f"Hoard {letter}", "block", hoard): 20 for letter in "abcdefghijk"} | {nova: 20}
    feed = "if it ties, returns; if it ties, draw 5 cards; if it ties, draw 5 cards"
    theirs = {card(f"Feed {letter}", "block", feed): 20 for letter in "abcdefghijkl"}
    table = parallel_env(cards=[mine, theirs], hand=20, lives=1)
    seen, infos = table.reset(seed=1)
    while table.agents:
        view = infos["player_0"]["view"]
        chosen = (
            nova
            if view.opponent.deck_size == 0
            else min(view.legal, key=lambda c: "Hoard" not in c.name)
        )
        reply = seen["player_1"]["action_mask"].argmax()
        seen, *_, infos = table.step(
            {"player_0": view.rules.kinds.index(chosen), "player_1": reply}
        )
    assert seen["player_1"]["observation"].min() < -4_096
    assert seen["player_1"] in table.observation_space("player_1")


def test_pickled_copies_deal_alike_only_once_seeded():
    def deals():
        """SuperSuit makes its copies in this way."""
        copies = [pickle.loads(pickle.dumps(table)) for _ in range(8)]
        return {tuple(info["view"].hand for info in each.reset()[1].values()) for each in copies}

    table = parallel_env(hand=10)
    assert len(deals()) == 8
    table.reset()
    assert len(deals()) == 8
    table.reset(seed=1)
    assert len(deals()) == 1


def test_the_views_can_be_left_out():
    table = parallel_env(views=False)
    seen, infos = table.reset(seed=1)
    *_, later_infos = table.step({agent: seen[agent]["action_mask"].argmax() for agent in seen})
    assert infos == later_infos == {"player_0": {}, "player_1": {}}
    api_test(env(views=False), num_cycles=30)
