"""What stays in sight on a small terminal."""

import io
import json
import re
import sys
from pathlib import Path

import pytest
from helpers import RECORDS, ROOT, FirstCard, card, position, step
from rich.cells import cell_len

from littlegames.bots.coach.hints import hint
from littlegames.console.sitting import Console
from littlegames.mindreader import CardSet
from littlegames.mindreader.cards import TYPES
from littlegames.records import read_record
from littlegames.records.mindreader import replay

BIG_HAND = ROOT / "tests/cases/big-hand.json"


@pytest.fixture
def terminal(monkeypatch, capsys):
    def resize(columns):
        monkeypatch.setenv("COLUMNS", str(columns))
        monkeypatch.setenv("LINES", "24")
        monkeypatch.setattr(type(sys.stdout), "isatty", lambda self: True)

    return resize


class Idle:
    def choose(self, view):
        return view.legal[0]


def big_hand():
    return replay(read_record(BIG_HAND), bots=(None, Idle()), then=FirstCard())


def longest_hand(stem="The Longest Name of All"):
    """24 kinds with every effect, after a tie in which both hands were shown."""
    figures = {"damage": 2, "heal": 20, "draw": 5, "disarm": True, "probe": True}
    kinds = [
        card(stem + letter, TYPES[place % 3], ban="block", **figures)
        for place, letter in enumerate("abcdefghijklmnopqrstuvwx")
    ]
    hand = " ".join(each.id for each in kinds * 3)
    rules = {"cards": CardSet(dict.fromkeys(kinds, 10)), "tie_effects": True}
    game = position([hand] * 2, [hand] * 2, **rules)
    game.players[1].bot = Idle()
    step(game, kinds[0].id, kinds[3].id)
    return game


def last_screen(game, typed, monkeypatch, capsys):
    """The lines printed up to the prompt that follows what is typed."""
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    Console(hint).run(game)
    out = re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out)
    return out[: out.rindex("help):")].splitlines()


@pytest.mark.parametrize("typed", ["", "hint\n", "hint\ninfo 1\noops\nhint\n"])
@pytest.mark.parametrize("deal", [big_hand, longest_hand, lambda: longest_hand("李" * 23)])
def test_the_exchange_lives_and_choices_stay_in_sight(terminal, monkeypatch, capsys, deal, typed):
    terminal(80)
    view = (game := deal()).view(0)
    lines = last_screen(game, typed, monkeypatch, capsys)[-24:]
    seen = " ".join(lines)
    assert max(map(cell_len, lines)) <= 80
    assert re.search(rf"{game.players[0].name} plays? ", seen)
    assert re.findall(r"lives +(\d+)", seen) == [str(view.opponent.life), str(view.me.life)]
    assert all(f" {number} " in seen for number in range(1, len(set(view.legal)) + 1))
    assert ("% to win" in seen) == bool(typed)


@pytest.mark.parametrize("deal", [big_hand, longest_hand])
def test_play_wraps_at_40_columns_and_loses_no_word(terminal, monkeypatch, capsys, deal):
    terminal(40)
    game, typed = deal(), "help\ncards\nrules\nhint\ndiscards\nhand\n"
    lines = last_screen(game, typed, monkeypatch, capsys)
    assert max(map(cell_len, lines)) <= 40
    seen = " ".join(" ".join(lines).split())
    assert all(each.name in seen and each.text in seen for each in game.view(0).hand)


@pytest.mark.parametrize("command", [["replay"], ["review"], ["review", "--turns"]])
def test_a_record_wraps_at_40_columns(terminal, cli, command):
    Path("game.json").write_text(json.dumps(RECORDS[0]))
    wide = cli(*command, "game.json").out
    terminal(40)
    narrow = re.sub(r"\x1b\[[\d;]*m", "", cli(*command, "game.json", typed="\n" * 3).out)
    assert max(map(cell_len, narrow.splitlines())) <= 40
    words = r"[\w%]+"  # A narrow grid is a list, which has a few words more.
    assert set(re.findall(words, wide)) <= set(re.findall(words, narrow))
