import unicodedata

import pytest
from helpers import DECKS, ROOT

from littlegames.records.decks import read_deck, read_decks
from littlegames.records.silly import DEFAULT_RULES

DECK = DECKS["quick"]["deck"]
WORDS = [{1: "a", 11: "J", 12: "q", 13: "King"}.get(card, str(card)) for card in DECK]


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "deck").write_bytes(text.encode(encoding))
    return read_deck(tmp_path / "deck", DEFAULT_RULES)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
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


RANKS = [{1: "A", 11: "J", 12: "Q", 13: "K"}.get(card, str(card)) for card in DECK]
PLAIN = " ".join(RANKS)
LISTED = ", ".join(map(str, DECK))
AS_TYPED = {
    "suit-after": " ".join(rank + "HSDC"[at % 4] for at, rank in enumerate(RANKS)),
    "suit-before": ",".join(f"h{rank}" for rank in RANKS),
    "suit-apart": ", ".join(f"{rank} H" for rank in RANKS),
    "symbols": " ".join(f"{rank}\u2665\ufe0f" for rank in RANKS).replace("10", "T"),
    "spelt-out": "; ".join(f"{word} of Spades" for word in WORDS),
    "python": f"deck: list[int] = [{LISTED}]",
    "tuple": f"({LISTED})",
    "java": f"int[] deck = new int[] {{{LISTED}}}; // mine",
    "call": f"var deck = List.of({LISTED});",
    "json": f'{{"deck": [{LISTED}]}}',
    "label": f"Deck 1: {PLAIN}",
    "numbered": f"1: {PLAIN}",
    "hash-label": f"Deck #1: {PLAIN}",
    "first-column": f"Deck 1,{LISTED}",
    "comment": f"{PLAIN}#mine: 3 of 4",
    "full-width": "".join(chr(ord(c) + 0xFEE0) for c in LISTED.replace(" ", "")),
}
HEADER = ";".join(f"c{place}" for place in range(1, 53))
HEADINGS = ["", f"sep=;\nMy decks\nSeed: 7\n{HEADER}\n", "Saved at 12:30\n\nDeck 7 of 9\n"]


def read_many(tmp_path, text):
    (tmp_path / "decks").write_text(text, "utf-8")
    return list(read_decks(tmp_path / "decks", DEFAULT_RULES))


@pytest.mark.parametrize("above", HEADINGS, ids=range(3))
@pytest.mark.parametrize("line", AS_TYPED.values(), ids=AS_TYPED)
def test_decks_as_people_type_them(tmp_path, line, above):
    assert read(tmp_path, above + line) == DECK
    assert read_many(tmp_path, f"{above}{line}\n{PLAIN}\n{line}") == [DECK] * 3


def test_a_labelled_deck_may_go_on_over_many_lines(tmp_path):
    assert read(tmp_path, "Mine\nDeck 1: " + "\n".join(RANKS)) == DECK
    assert read(tmp_path, "rank,suit\n" + "".join(f"{rank},hearts\n" for rank in RANKS)) == DECK


@pytest.mark.parametrize(
    "first",
    [
        "Deck 1: 6 2",
        "6H 2S",
        f"{PLAIN} oops",
        PLAIN.replace("K", "X"),
        "6z 2z 4z",
        "#REF!,#REF!",
        "6 2 4 5:",
    ],
)
def test_a_line_that_looks_like_cards_is_never_a_title(tmp_path, first):
    with pytest.raises(ValueError, match="line 1: "):
        read_many(tmp_path, f"{first}\n{PLAIN}")


def test_one_deck_is_not_picked_out_of_two(tmp_path):
    with pytest.raises(ValueError, match="extra: 1 "):
        read(tmp_path, f"Deck 1: {PLAIN}\n{PLAIN}")


def test_a_record_given_as_a_deck_is_called_one():
    with pytest.raises(ValueError, match="a game's record, not a deck"):
        read_deck(ROOT / "tests/formats/record-1-silly.json", DEFAULT_RULES)


def test_long_text_is_never_normalised(tmp_path, monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    with pytest.raises(ValueError, match="is not a card"):
        read(tmp_path, "777 1" + "\u0301" * 40_000 + "\u0316" * 40_000)
    assert 0 < max(lengths) < 100
