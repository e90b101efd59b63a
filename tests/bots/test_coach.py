import json
import re
from itertools import islice
from pathlib import Path

import pytest
from helpers import RECORDS, ROOT, FirstCard, any_rules, cards, position, random_play, seeds, step
from hypothesis import given, settings

from littlegames.bots.coach.hints import reason_for
from littlegames.bots.coach.judging import appraise, cost_of
from littlegames.bots.coach.prose import hint, tell_mistakes
from littlegames.bots.coach.review import review
from littlegames.bots.outlook import Outlook
from littlegames.mindreader import Game, Rules
from littlegames.records import read_record
from littlegames.records.mindreader import replay


def test_a_hint_gives_a_mix_of_legal_cards_and_a_true_reason():
    game = position(["haymaker guard trip", "jab suplex"], banned=("throw", "block"))
    mix, _ = hint(game.view(0))
    assert mix.startswith("Recommended mix: ")
    assert "Trip" not in mix
    assert reason(game, haymaker=100) == (
        "They may not block, so nothing beats Haymaker. Haymaker deals 3 damage against a throw."
    )


def reason(game, **mix):
    shares = {cards(name.replace("_", "-"))[0]: percent for name, percent in mix.items()}
    return reason_for(Outlook(game.view(0)), shares)


def test_a_card_that_nothing_beats_is_not_called_safe_when_a_tie_can_kill():
    game = position(["suplex guard", "suplex guard"], banned=(None, "attack"), tie_effects=True)
    game.players[0].life = 2
    assert reason(game, suplex=100) == (
        "They may not attack, so nothing beats Suplex, but a tied throw lands too, for up to "
        "2 damage. Suplex deals 2 damage, draws 1 card and bans their blocks against a block. "
        "Beware: Suplex loses the game against their Suplex."
    )


def test_a_block_promises_nothing_when_attacks_are_banned():
    game = position(["second-wind jab", "trip guard"], banned=(None, "attack"))
    assert reason(game, second_wind=100).startswith("They may not attack, so Second Wind")


def test_cards_of_one_type_keep_nobody_guessing():
    game = position(["haymaker flurry guard", "jab guard trip"], ["trip", "jab guard trip"])
    assert "guessing" not in reason(game, haymaker=74, flurry=26)
    assert "guessing" in reason(game, haymaker=74, guard=26)


def test_a_known_card_leads_the_reason_even_when_it_tells_against_the_mix():
    game = position(["haymaker guard", "jab trip"], ["trip", "jab guard trip"])
    game.players[1].pick_up(*cards("second-wind"))
    assert reason(game, haymaker=95, guard=5).startswith(
        "They hold Second Wind, which beats Haymaker. You hold no throw to punish that."
    )


def test_a_hint_does_not_warn_of_a_card_that_it_does_not_recommend():
    assert "All-In" not in " ".join(hint(deep_hand().view(0)))


def deep_hand():
    deck = " ".join(card.id for card in Rules().deck()[::-1] if card.id != "all-in")
    hands = ["all-in haymaker second-wind pickpocket armlock", "jab guard trip suplex"]
    return position(hands, [deck] * 2)


def test_a_sure_win_is_hinted_and_putting_it_off_costs_nothing_if_it_cannot_get_away():
    game = replay(read_record(ROOT / "tests/cases/win-on-the-spot.json"), then=FirstCard())
    before = game.view(0)
    mix, why = hint(before)
    blocks = [card for card in before.legal if card.type == "block"]
    assert "wins the game now, whatever they do" in why
    assert not [card for card in blocks if card.name in mix]
    chance, after, shares = appraise(before)
    assert (chance, cost_of(blocks[0], after, shares)) == (1, 0)


def test_passing_up_a_sure_win_costs_all_that_is_short_of_certainty():
    game = position(["haymaker guard", "trip guard"], banned=(None, "block"))
    game.players[0].life = game.players[1].life = 3
    (guard,), (chance, after, shares) = cards("guard"), appraise(game.view(0))
    assert chance == 1
    assert cost_of(guard, after, shares) == pytest.approx(1 - after[guard])
    assert after[guard] < 0.9


def test_the_race_to_run_out_is_played_a_turn_ahead():
    """Armlock now would only tie with their last card. Kept, it lands unopposed and wins 4 to 3."""
    game = position(["pickpocket armlock", "trip"], ["", ""])
    game.players[0].life, game.players[1].life = 3, 4
    after = {card.id: chance for card, chance in appraise(game.view(0)).after.items()}
    assert after == {"pickpocket": 1, "armlock": pytest.approx(0, abs=0.1)}


def test_a_long_hand_is_not_played_ahead(monkeypatch):
    """Each card would take a copy of the game, and a review of a huge deck some minutes."""
    game = position([" ".join(["jab", "guard", "trip"] * 6), "trip jab"], ["", ""])
    monkeypatch.delattr(Game, "from_view")
    assert len(appraise(game.view(0)).after) == 3


def test_a_costly_choice_shows_the_position_the_reason_and_one_better_card():
    game = position(["haymaker guard trip", "trip"], banned=("throw", "block"), max_turns=1)
    game.players[1].show_hand()
    before = game.view(0)
    step(game, "guard", "trip")
    reviewed = review([before, game.view(0)])
    assert (reviewed["start"], reviewed["mistakes"], reviewed["resigned"]) == (1, [1], None)
    assert tell_mistakes(reviewed) == [
        "Turn 1: Guard cost about 100 points of winning chance. Lives 10:10. "
        "Hand: Haymaker, Guard, Trip. You may not throw. They may not block. "
        "Haymaker wins the game now, whatever they do. Better: Haymaker."
    ]


@given(any_rules, seeds)
@settings(max_examples=25)
def test_each_mistake_has_its_own_position_and_a_better_play(rules, seed):
    views = [game.view(0) for game in islice(random_play(rules, seed), 25)]
    reviewed = json.loads(json.dumps(review(views)))
    told = tell_mistakes(reviewed, rules.kinds)
    assert len(told) == max(len(reviewed["mistakes"]), 1)
    for number, costly, words in zip(reviewed["mistakes"], reviewed["costly"], told, strict=False):
        view = views[number - 1]
        after = {card.id: chance for card, chance in appraise(view).after.items()}
        assert words.startswith(f"Turn {number}: {views[number].history[-1].mine.name} cost")
        assert costly["hand"] == [card.id for card in view.hand]
        assert costly["banned"] == [view.me.banned, view.opponent.banned]
        assert sum(costly["better"].values()) == pytest.approx(1)
        assert min(after[card] for card in costly["better"]) > after[costly["played"]]


def test_the_coach_knows_who_is_ahead():
    game = Game(chance=FirstCard())
    game.players[1].life = 2
    assert appraise(game.view(0)).chance > 0.8 > 0.2 > appraise(game.view(1)).chance


def test_a_choice_is_judged_on_what_was_known_and_not_on_how_it_fell_out():
    costs = []
    for answer in ("trip", "guard"):
        game = deep_hand()
        before = game.view(0)
        step(game, "all-in", answer)
        game.resign(0)
        costs.append((reviewed := review([before, game.view(0)]))["turns"][0]["cost"])
        assert tell_mistakes(reviewed)[0].startswith("Turn 1: All-In cost about")
    assert costs[0] == costs[1]


@pytest.mark.parametrize("record", RECORDS[:: len(RECORDS) // 8])
@pytest.mark.parametrize("seat", [0, 1])
def test_review_covers_every_turn_and_ends_on_the_result(cli, record, seat):
    Path("game.json").write_text(json.dumps(record))
    turns = json.loads(cli("review", "game.json", "--seat", seat, "--json").out)["turns"]
    assert [turn["played"] for turn in turns] == [turn["played"][seat] for turn in record["turns"]]
    assert turns[-1]["chance"] == {seat: 1, None: 0.5}.get(record["result"]["winner"], 0)
    assert max(map(len, cli("review", "game.json").out.splitlines())) <= 80


@pytest.mark.parametrize(("sample", "cause"), [("unfinished", "not over"), ("silly", "no choices")])
def test_review_says_why_it_cannot(cli, sample, cause):
    status, _, err = cli("review", ROOT / f"tests/formats/record-1-{sample}.json")
    assert status == 2
    assert cause in err


def test_a_game_resigned_at_once_has_a_review(cli):
    out = cli("mindreader", "--record", "game.json", typed="hint\nresign\n").out
    assert "Recommended mix" in out
    reviewed = json.loads(cli("review", "game.json", "--json").out)
    assert reviewed["result"] == "lost"
    assert 0.3 < reviewed["start"] < 0.7  # The deal was not to blame.
    assert reviewed["resigned"] == 1
    assert reviewed["split"]["mine"] == -reviewed["start"]  # Nor was luck.
    cost = re.search(r"Turn 1: resigning cost about (\d+) points", cli("review", "game.json").out)
    assert int(cost[1]) == round(100 * reviewed["start"])
    for seat in (0, 1):  # It was the reader, whichever side is reviewed.
        command = "review", "game.json", "--seat", seat
        assert "your choices, counting the resignation on turn 1" in cli(*command).out
        assert "Turn 1: You resigned." in cli(*command, "--turns").out


@pytest.mark.parametrize("cards", ["classic", "trickster"])
def test_the_chance_is_what_hards_mix_makes_of_the_cards(cards):
    chance, after, mix = appraise(Game(Rules(cards=cards), chance=FirstCard()).view(0))
    assert chance == pytest.approx(sum(share * after[card] for card, share in mix.items()))
