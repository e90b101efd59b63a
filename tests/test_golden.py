"""Whole transcripts. `./check --update-golden` rewrites them; read the diff before committing."""

import pytest
from helpers import DECKS, RECORDS, ROOT, ids

from littlegames.records.mindreader import replay


@pytest.fixture
def golden(request):
    def compare(name, text):
        path = ROOT / "tests/golden" / name
        if request.config.getoption("--update-golden"):
            path.write_text(text, "utf-8")
        assert text == path.read_text("utf-8")

    return compare


def test_silly(cli, golden, tmp_path):
    (tmp_path / "deck").write_text(str(DECKS["quick"]["deck"]))
    golden("silly.txt", cli("silly", "--deck", "deck", typed="Ann\n\n\n\na\nn\n").out)


def test_mindreader(cli, golden):
    typed = "help\nrules\ncards\n" + "1\n" * 6 + "discards\n" + "2\n1\n" * 14
    argv = ("mindreader", "--level", "easy", "--seed", 2, "--rule", "tie_effects=true")
    golden("mindreader.txt", cli(*argv, typed=typed).out)


def test_what_each_seat_sees(golden):
    def write_views(game):
        for seat in (0, 1):
            view = game.view(seat)
            them = view.opponent
            lines.append(
                f"turn {view.turn} seat {seat} | {view.me.life}-{them.life} | {ids(view.legal)} "
                f"| they hold {them.hand_size}, known: {ids(them.known)} | ban {them.banned}\n"
            )

    lines = []
    replay(RECORDS[0], watch=write_views)
    golden("views.txt", "".join(lines))
