import json
from pathlib import Path

import pytest
from helpers import RECORDS, ROOT, FirstCard, position, step

from littlegames.bots.coach.judging import appraise, review
from littlegames.bots.coach.prose import hint, tell_mistakes
from littlegames.mindreader import Game, Rules


def test_a_hint_gives_a_mix_of_legal_cards_and_a_true_reason():
    game = position(["haymaker guard trip", "jab suplex"], banned=("throw", "block"))
    game.players[1].life = 3
    mix, why = hint(game.view(0))
    assert mix.startswith("Recommended mix: Haymaker")
    assert "Trip" not in mix
    assert why == "Haymaker cannot lose this exchange: they may not block."


def test_the_coach_knows_who_is_ahead():
    game = Game(chance=FirstCard())
    game.players[1].life = 2
    assert appraise(game.view(0)).chance > 0.8 > 0.2 > appraise(game.view(1)).chance


def test_a_choice_is_judged_on_what_was_known_and_not_on_how_it_fell_out():
    costs = []
    for answer in ("trip", "guard"):
        deck = " ".join(card.id for card in Rules().deck()[::-1] if card.id != "all-in")
        game = position(
            ["all-in haymaker second-wind pickpocket armlock", "jab guard trip suplex"], [deck] * 2
        )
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
    assert "resigned here" in cli("review", "game.json").out
