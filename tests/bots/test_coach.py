import json
import re
from itertools import islice
from pathlib import Path
from unittest.mock import Mock

import pytest
from helpers import RECORDS, ROOT, FirstCard, any_rules, cards, position, random_play, seeds, step
from hypothesis import given, settings

from littlegames.bots.coach import judging
from littlegames.bots.coach.endgame import solving
from littlegames.bots.coach.hints import hint
from littlegames.bots.coach.judging import appraise
from littlegames.bots.coach.review import review
from littlegames.bots.coach.story import tell_mistakes
from littlegames.bots.coach.verdict import verdict_on
from littlegames.mindreader import Game, Rules
from littlegames.records import read_record
from littlegames.records.mindreader import replay


def test_a_hint_has_a_row_for_each_legal_card_and_names_both_bans():
    grid = hint(position(["haymaker guard trip", "jab suplex"], banned=("throw", "block")).view(0))
    assert {row.card.id for row in grid.rows} == {"haymaker", "guard"}
    assert sum(row.tenths for row in grid.rows) == 10
    assert grid.sentence == "They may not block this turn, and you may not throw."
    assert "Banned for you: Trip." in grid.notes()


def test_a_card_that_nothing_beats_is_not_called_safe_when_a_tie_can_kill():
    game = position(["suplex", "suplex guard"], banned=(None, "attack"), tie_effects=True)
    game.players[0].life = 2
    grid = hint(game.view(0))
    assert grid.sentence == "Suplex can lose you the game this turn."
    assert grid.tell_cells(grid.rows[0])[-1].startswith("If they throw: GAME LOST against Suplex")


def deep_hand():
    deck = " ".join(card.id for card in Rules().deck()[::-1] if card.id != "all-in")
    hands = ["all-in haymaker second-wind pickpocket armlock", "jab guard trip suplex"]
    return position(hands, [deck] * 2)


def test_a_sure_win_is_hinted_and_putting_it_off_costs_nothing_if_it_cannot_get_away():
    game = replay(read_record(ROOT / "tests/cases/win-on-the-spot.json"), then=FirstCard())
    before = game.view(0)
    grid = hint(before)
    blocks = [card for card in before.legal if card.type == "block"]
    assert "wins the game now, whatever they play" in grid.sentence
    assert not [row for row in grid.rows if row.tenths and row.card in blocks]
    verdict = verdict_on(before)
    assert (verdict.chance, verdict.cost(blocks[0])) == (1, 0)


def test_passing_up_a_sure_win_costs_all_that_is_short_of_certainty():
    game = position(["haymaker guard", "trip guard"], banned=(None, "block"))
    game.players[0].life = game.players[1].life = 3
    (guard,), verdict = cards("guard"), verdict_on(game.view(0))
    assert verdict.chance == 1
    assert verdict.cost(guard) == pytest.approx(1 - verdict.chances[guard], abs=1e-6)
    assert verdict.chances[guard] < 0.9


def test_the_race_to_run_out_is_played_a_turn_ahead_if_it_is_too_large_to_solve(monkeypatch):
    """Armlock now would only tie with their last card. Kept, it lands unopposed and wins 4 to 3."""
    monkeypatch.setattr(solving, "MOST_CARDS", 2)
    game = position(["pickpocket armlock", "trip"], ["", ""])
    game.players[0].life, game.players[1].life = 3, 4
    after = {card.id: chance for card, chance in appraise(game.view(0)).after.items()}
    assert after == {"pickpocket": 1, "armlock": pytest.approx(0, abs=0.1)}


def test_a_long_hand_is_not_played_ahead(monkeypatch):
    """Each card would be judged against each reply, and make a huge deck's review slow."""
    game = position([" ".join(["jab", "guard", "trip"] * 6), "trip jab"], ["", ""])
    monkeypatch.setattr(judging, "values_of", network := Mock(wraps=judging.values_of))
    assert len(appraise(game.view(0)).after) == 3
    assert network.call_count == 1


def test_a_costly_choice_shows_the_position_the_reason_and_one_better_card():
    game = position(["haymaker guard trip", "trip"], banned=("throw", "block"), max_turns=1)
    game.players[1].show_hand()
    before = game.view(0)
    step(game, "guard", "trip")
    reviewed = review([before, game.view(0)])
    assert (reviewed["start"], reviewed["mistakes"], reviewed["resigned"]) == (1, [1], None)
    assert tell_mistakes(reviewed, game.view(0)) == [
        "Turn 1: your chance was 0% with Guard, but 100% with Haymaker."
    ]
    (costly,) = reviewed["costly"]
    assert costly["reason"] == "Haymaker wins the game now, whatever they play."
    assert costly["better"] == {"haymaker": 1}
    assert [row["marks"] for row in costly["grid"]["rows"]] == [["best"], ["played"]]


@given(any_rules, seeds)
@settings(max_examples=25)
def test_each_mistake_has_its_own_position_and_a_better_play(rules, seed):
    views = [game.view(0) for game in islice(random_play(rules, seed), 25)]
    reviewed = json.loads(json.dumps(review(views)))
    told = tell_mistakes(reviewed, views[-1])
    assert len(told) == max(len(reviewed["mistakes"]), 1)
    for number, costly, words in zip(reviewed["mistakes"], reviewed["costly"], told, strict=False):
        view = views[number - 1]
        after = {card.id: chance for card, chance in appraise(view).after.items()}
        named = re.fullmatch(rf"Turn {number}: .*?(\d+)% with (.+), but (\d+)% with (.+)\.", words)
        played, best = views[number].history[-1].mine, verdict_on(view).best
        assert (named[2], named[4]) == (played.label, best.label)
        assert [int(named[1]), int(named[3])] == pytest.approx(
            [100 * after[played.id], 100 * after[best.id]], abs=1
        )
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
        assert "with All-In, but" in tell_mistakes(reviewed, game.view(0))[0]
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
    assert "% to win" in out
    reviewed = json.loads(cli("review", "game.json", "--json").out)
    assert reviewed["result"] == "lost"
    assert 0.3 < reviewed["start"] < 0.7  # The deal was not to blame.
    assert reviewed["resigned"] == 1
    assert reviewed["split"]["mine"] == -reviewed["start"]  # Nor was luck.
    cost = re.search(r"Turn 1: resigning cost about (\d+) points", cli("review", "game.json").out)
    assert int(cost[1]) == round(100 * reviewed["start"])
    for seat in (0, 1):  # It was the reader, whichever side is reviewed.
        command = "review", "game.json", "--seat", seat
        assert re.search(r"Your choices .* counting the resignation on\s+turn 1", cli(*command).out)
        assert "Turn 1: You resigned." in cli(*command, "--turns").out


@pytest.mark.parametrize("cards", ["classic", "trickster"])
def test_the_chance_is_what_hards_mix_makes_of_the_cards(cards):
    chance, after, mix, *_ = appraise(Game(Rules(cards=cards), chance=FirstCard()).view(0))
    assert chance == pytest.approx(sum(share * after[card] for card, share in mix.items()))
