"""A name that was pasted from a chat or a contact brings invisible marks with it."""

import json
from pathlib import Path

import pytest

from littlegames.support.names import check_typed_name


@pytest.mark.parametrize(
    "pasted", ["\u202aAnn\u202c", "\u2068Ann\u2069 ", "\u200f Ann\u200e", "A\u202enn"]
)
def test_direction_marks_are_dropped(pasted):
    assert check_typed_name(pasted) == "Ann"


def test_marks_alone_are_no_name():
    with pytest.raises(ValueError, match="a name must"):
        check_typed_name("\u202a\u202c")


def test_the_silly_game_drops_them_at_its_prompt(cli):
    cli("silly", "--record", "game.json", typed="\u202aAnn\u202c\nBob\n")
    assert json.loads(Path("game.json").read_text())["players"] == ["Ann", "Bob"]
