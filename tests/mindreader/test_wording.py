"""Names and bans in what the console and the reports say."""

import json
from random import Random

import pytest
from helpers import card

from littlegames.console.review import show_review
from littlegames.console.sitting import Console
from littlegames.lab.reports.page import Grid, Page, Section, html_of
from littlegames.mindreader import Game, Player, RandomChance, Rules
from littlegames.records import record_of
from littlegames.silly import SillyCardGame

SARAH, BLOW = "\u05e9\u05e8\u05d4 2!", "\u05de\u05db\u05d4 3!"


class FirstLegal:
    def choose(self, view):
        return view.legal[0]


def play(names, monkeypatch, **rules):
    """Every turn is a tie in which both cards land, and ban."""
    cards = [card(BLOW, "throw", damage=1, ban="block")] * 9
    players = tuple(Player(name, FirstLegal()) for name in names)
    game = Game(Rules(cards=cards, tie_effects=True, **rules), players, RandomChance(Random(1)))
    monkeypatch.setattr("sys.stdin", None)
    Console().run(game)
    return game


def is_isolated(name, text):
    return text.count(name) == text.count(f"\u2068{name}\u2069") > 0


@pytest.mark.parametrize("ending", [{"lives": 2}, {"max_turns": 2}])
def test_the_last_turn_announces_no_ban(ending, monkeypatch, capsys):
    play(["Ann", "Bob"], monkeypatch, **ending)
    first, last = capsys.readouterr().out.split("Turn 2")
    assert "Bob may not block for one turn." in first
    assert "Bob loses 1 life." in last
    assert "may not" not in last


def test_right_to_left_names_are_isolated_when_shown_but_not_when_stored(monkeypatch, capsys):
    record = record_of(play([SARAH, "Bob"], monkeypatch, lives=2))
    show_review(record, 0, turns=True)
    shown, stored = capsys.readouterr().out, [record]
    assert is_isolated(SARAH, shown)
    assert is_isolated(BLOW, shown)
    silly = {"auto": True, "rng": Random(1), "on_finished": lambda _, names: stored.append(names)}
    SillyCardGame(names=[SARAH, "Bob"], **silly).run()
    assert is_isolated(SARAH, capsys.readouterr().out)
    assert "\\u2068" not in json.dumps(stored)
    assert is_isolated(BLOW, html_of(Page("", [], [Section(grid=Grid(["Card"], [[BLOW]]))])))


def test_a_review_says_which_of_two_namesakes_is_you(monkeypatch, capsys):
    show_review(record_of(play(["Sam", "Sam"], monkeypatch, lives=2)), 1)
    assert "Review: Sam (you) against Sam (player 1)" in capsys.readouterr().out
