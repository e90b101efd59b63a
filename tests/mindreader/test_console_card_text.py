"""Cards that are written as text, at the console."""

import io
import json
import sys
from random import Random

import pytest
from helpers import ROOT, Terminal, card, position, step
from rich.cells import cell_len

from littlegames.console.review import show_review
from littlegames.console.sitting import Console
from littlegames.mindreader import CARDS, CardSet, Game, Player, RandomChance, Rules
from littlegames.mindreader.keywords import MEANINGS, keywords_of
from littlegames.records import record_of

WORDY = ROOT / "tests/cases/wordy.csv"
HAND = "kitchen-sink kitchen-sink last-ember barricade meteor"
PROMPT = "? for help): "


class Always:
    def __init__(self, card_id):
        self.card_id = card_id

    def choose(self, view):
        return next(each for each in view.legal if each.id == self.card_id)


@pytest.fixture
def sit(monkeypatch, capsys):
    def run(game, typed, opponent_plays):
        game.players[1].bot = Always(opponent_plays)
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        Console().run(game)
        return capsys.readouterr().out

    return run


def wordy_game():
    return position([HAND, "meteor meteor"], ["barricade barricade"] * 2, cards=WORDY, lives=5)


def in_one_line(text):
    return " ".join(text.split())


def test_counters_and_conditions_follow_the_game(sit):
    first, second = sit(wordy_game(), "kitchen sink\n", "meteor").split("Turn 2")
    assert "🔥 2 damage; if you have 4 lives or fewer (not met), 2 damage" in in_one_line(first)
    assert "if you have 4 lives or fewer (met), 2 damage" in in_one_line(second)
    before, after = (
        [line for line in out.splitlines() if " lives  " in line] for out in (first, second)
    )
    assert [line.endswith("deck 2") for line in before] == [True, True]
    assert after[0].endswith("poison 10")
    assert after[1].endswith("shield 12, power 11")


def test_rules_and_info_explain_the_keywords_in_play_within_80_columns(sit):
    out = sit(wordy_game(), "rules\ninfo barricade\ncards\nkitchen sink\n", "meteor")
    _, rules, info, *_ = map(in_one_line, out.split(PROMPT))
    assert MEANINGS["fast"] in rules
    assert MEANINGS["slow"] not in rules
    assert [word for word, meaning in MEANINGS.items() if meaning in info] == ["shield"]
    assert max(map(cell_len, out.replace(PROMPT, "\n").splitlines())) <= 80


def test_the_classic_cards_have_no_keywords():
    assert keywords_of(CARDS) == {}


def test_a_review_gives_the_counters_after_each_turn(capsys):
    game = Game(Rules(cards=WORDY, hand=9), (Player("Ann"), Player("Bob")), RandomChance(Random(1)))
    step(game, "kitchen-sink", "meteor")
    game.resign(0)
    show_review(record_of(game), 0, turns=True)
    out = capsys.readouterr().out
    assert "then had shield 12, power 11." in out
    assert "They then had poison 10." in out


def test_a_game_is_resumed_with_its_counters_on_a_small_terminal(tmp_path):
    record = tmp_path / "game.json"
    rules = ("--rule", "hand=9", "--rule", "lives=50")
    play = Terminal("mindreader", "--level", "easy", "--cards", WORDY, *rules, "--record", record)
    play.answer(PROMPT, "kitchen sink")
    play.answer(PROMPT, "quit")
    assert (play.finish(), json.loads(record.read_text("utf-8"))["format"]) == (0, 3)
    resumed = Terminal("mindreader", "--resume", record)
    resumed.child.expect_exact(PROMPT)
    in_sight = in_one_line("\n".join(resumed.screen.display))
    assert "shield 12, power 11" in in_sight
    assert "conditions met)" in in_sight
    resumed.child.sendline("quit")
    assert resumed.finish() == 0


@pytest.mark.parametrize(
    "movement",
    [
        "discard a random card",
        "take a random card from your discards",
        "opponent discards a random card",
        "opponent discards a card from their deck",
        "take a random card from opponent's hand",
    ],
)
def test_a_movement_shows_nothing_of_a_card_that_it_leaves_hidden(sit, movement):
    deck = {
        card("Pawn", "attack", f"win, lose or tie, {movement}"): 20,
        card("Red", "throw", "if you have more lives, 1 damage"): 1,
        card("Blue", "block", "gain 1 shield"): 1,
    }

    def shown_with(held, in_deck):
        # Chance always picks the first card, and Pawns sort first.
        pawns = "pawn " * 9
        game = position([pawns, pawns + held], [pawns, pawns + in_deck], cards=CardSet(deck))
        out = sit(game, "pawn\nhand\npawn\ndiscards\n", "pawn")
        assert (len(game.turns), game.players[1].hand[-1].id) == (2, held)
        return out

    assert shown_with("red", "blue") == shown_with("blue", "red")
