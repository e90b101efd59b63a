"""The lessons of strategy say what was measured, and the doc says the same."""

import io
import sys
from itertools import pairwise

import pytest
from helpers import ROOT

from littlegames.bots.coach import strategy
from littlegames.console.sitting import Console
from littlegames.mindreader import Game


def test_the_doc_is_made_from_the_lessons():
    assert (ROOT / "docs/strategy.md").read_text("utf-8") == strategy.as_markdown()


@pytest.mark.parametrize(
    "worst_first",
    [
        "at_random saving_all_in using_bans specials_first",
        "ahead_but_ten_cards_short ahead_but_five_cards_short ahead_with_equal_cards",
        "habit_against_psychic habit_against_hard",
        "habit_against_psychic no_habit_against_psychic",
    ],
)
def test_each_difference_that_a_lesson_teaches_is_more_than_luck(worst_first):
    figures = strategy.figures()
    for worse, better in pairwise(worst_first.split()):
        assert figures[worse].high < figures[better].low


def test_a_card_is_worth_about_two_lives_and_a_draw_much_less():
    worth = {name: abs(figure.score - 0.5) for name, figure in strategy.figures().items()}
    assert round(2 * worth["one_card_lost"] / worth["two_lives_fewer"]) == 2
    assert worth["one_card_drawn"] < worth["one_card_lost"] / 2


def test_the_console_teaches_every_lesson_and_its_rules_say_how_to_ask(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("rules\nRules  strategy\n"))
    Console().run(Game())
    shown = " ".join(capsys.readouterr().out.split())
    assert "Type rules strategy" in shown
    for lesson in strategy.lessons():
        assert lesson.title in shown
        assert lesson.text in shown
