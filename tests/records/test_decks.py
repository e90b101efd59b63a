import pytest
from helpers import DECKS

from littlegames.records.decks import read_deck
from littlegames.records.silly import DEFAULT_RULES

DECK = DECKS["quick"]["deck"]
WORDS = [{1: "a", 11: "J", 12: "q", 13: "King"}.get(card, str(card)) for card in DECK]


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "deck").write_bytes(text.encode(encoding))
    return read_deck(tmp_path / "deck", DEFAULT_RULES)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("title", ["", "Zoë's deck\r\n\r\n", "A deck 7\n", "Deck 1 2 3 4\n"])
@pytest.mark.parametrize("gap", [",", "; ", " ", "\t", "\r\n", "\r", "\n\n", "\xa0"])
def test_a_deck_reads_the_same_however_it_was_saved(tmp_path, gap, title, encoding):
    assert read(tmp_path, title + gap.join(WORDS) + gap, encoding) == DECK


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (WORDS[1:], "missing: 9$"),
        (["14", "3", "3", *WORDS[1:]], r"missing: 9; extra: 3 \(x2\), 14"),
        (["1O", *WORDS[1:13], "\n", *WORDS[13:]], "line 1: '1O' is not a card"),
        (["-9", *WORDS[1:]], "'-9' is not a card"),
        (["9", "#REF!", *WORDS[2:]], "'#REF!' is not a card"),
        (["9.5", *WORDS[1:]], "'9.5' is not a card"),
        ([], "no cards"),
    ],
)
def test_a_wrong_deck_is_told_what_is_wrong(tmp_path, words, cause):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, " ".join(words))


def test_numbers_as_spreadsheets_write_them(tmp_path):
    assert read(tmp_path, "# mine\n" + ",".join(f"{card:.2E}" for card in DECK) + " # end") == DECK
