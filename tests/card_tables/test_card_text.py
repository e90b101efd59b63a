"""The `text` and `icon` columns of a card table."""

import csv
import io
from random import Random

import openpyxl
import pytest
from helpers import ROOT, card, doc_example, random_set, random_text_card, seeds
from hypothesis import given

from littlegames.card_tables.card_sets import find_set, parse_set, read_table, table_of
from littlegames.mindreader import CARDS, CardSet, Game, Rules
from littlegames.mindreader.cards.clauses import ACTIONS, CONDITIONS, TRIGGERS
from littlegames.records import record_of, replay

SCORCH = card("Scorch", "attack", "2 damage; if it loses, 1 damage")
LONG_CLAUSE = "win, lose or tie, if opponent has 20 lives or fewer, draw 5 cards"


def only_card(row, header="name,type,text"):
    return parse_set(f"{header}\n{row}").deck[0]


def test_text_is_added_to_the_other_columns_and_to_a_classic_card():
    assert only_card('Scorch,attack,2,"if it loses, 1 damage"', "name,type,damage,text") == SCORCH
    assert only_card("Jab,,fast") == card("Jab", "attack", "1 damage; fast")
    assert only_card("Jab,0,fast", "name,damage,text") == card("Jab", "attack", "fast")


def test_a_workbooks_cell_may_have_ten_long_clauses_on_a_line_each():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Name", "Type", "Text", "Icon"])
    book.active.append(["Tome", "throw", "\n".join([LONG_CLAUSE] * 10), "📖"])
    book.save(data)
    (row,) = read_table(data.getvalue()).rows
    assert (row.card.text, row.icon) == ("; ".join([LONG_CLAUSE] * 10), "📖")


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ("Mend,block,1 damage; heal 2", "row 2, column text: 'heal 2' .* \"gain 2 lives\""),
        ("Wall,block,fast", "row 2, column text: .*only for attacks and throws"),
        ("Hook,attack,#NAME?", "row 2, column text: .*spreadsheet's error"),
        ("Hook,attack,,fire", "row 2, column icon: an icon must be one emoji"),
        ("Hook,attack,,🔥🔥", "row 2, column icon: an icon must be one emoji"),
        ("Hook,attack,win, lose or tie, 1 damage", "row 2, column E: .*double quotes"),
    ],
)
def test_a_wrong_cell_is_named(row, error):
    with pytest.raises(ValueError, match=error):
        only_card(row, "name,type,text,icon")


def test_a_commented_card_with_a_long_text_is_named_as_left_out():
    table = f'name,type,text\nJab\n//Tome,throw,"{"; ".join([LONG_CLAUSE] * 10)}"'
    assert "row 3" in read_table(table.encode()).left_out[0]


@given(seeds)
def test_any_set_in_words_reads_back_and_holds_no_formula(seed):
    rng = Random(seed)
    namesakes = CardSet(random_text_card(rng, each.name) for each in CARDS)
    for card_set in random_set(rng, 12, in_words=True), namesakes:
        table = table_of(card_set)
        assert parse_set(table) == card_set
        for separator in ",;":
            rows = csv.reader(io.StringIO(table), delimiter=separator)
            assert not any(cell.strip().startswith(tuple("=+-@")) for row in rows for cell in row)


def test_text_that_begins_with_a_plus_is_read_with_or_without_its_apostrophe():
    meant = card("Bet", "attack", "1 damage per 2 cards discarded")
    for guard in ("", "'"):
        assert only_card(f"Bet,attack,{guard}+1 per 2 cards discarded") == meant


@pytest.mark.parametrize(
    ("typed", "kept"), [("🔥", "🔥"), ("🧙🏽‍♀️", "🧙🏽‍♀️"), ("🇳🇴", "🇳🇴"), ("\u2604", "\u2604\ufe0f")]
)
def test_an_icon_reaches_tables_records_and_a_renamed_card(typed, kept):
    mine = parse_set(f"name,damage,copies,icon\nJab,2,9,{typed}")
    assert parse_set(table_of(mine)).icons == {"jab": kept}
    record = record_of(Game(Rules(cards=["classic", mine])))
    assert (record["format"], replay(record).rules.icons) == (3, {"jab-b": kept})


def test_a_record_keeps_the_icons_of_classic_cards():
    decorated = CardSet(CARDS * 3, "classic", icons={"jab": "👊"})
    assert replay(record_of(Game(Rules(cards=decorated)))).rules.icons == {"jab": "👊"}


def test_the_sample_table_opens():
    fire = find_set(str(ROOT / "tests/formats/card-table-2.csv"))
    assert (len(fire.deck), fire.copies[SCORCH], fire.icons["spark"]) == (36, 3, "⚡")


def test_the_manual_lists_every_wording():
    manual = (ROOT / "docs/cards.md").read_text("utf-8")
    wordings = [*TRIGGERS.values(), *CONDITIONS.values(), *ACTIONS.values()]
    assert [each.words for each in wordings if f"`{each.words}`" not in manual] == []


def test_the_manuals_first_deck_is_what_it_says():
    deck = parse_set(doc_example("docs/cards.md", "csv"))
    assert (len(deck.deck), deck.copies[SCORCH], deck.icons["scorch"]) == (12, 3, "🔥")
