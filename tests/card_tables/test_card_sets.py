import csv
import io
import pickle
import re
import subprocess
import sys
from random import Random

import pytest
from helpers import ROOT, card, doc_example, random_set, seeds
from hypothesis import given
from hypothesis import strategies as st

from littlegames.card_tables import card_sets
from littlegames.card_tables.card_sets import (
    describe_shipped,
    find_set,
    parse_rows,
    parse_set,
    read_table,
    set_from,
    shipped_sets,
    table_of,
)
from littlegames.mindreader import CARDS, Attack, CardSet, Game, Rules
from littlegames.mindreader.cards import BY_ID, find_card
from littlegames.records import read_record, record_of, replay
from littlegames.support.cells import as_cell, from_cell

TABLE = "name,type,copies,damage,ban,disarm\nHaymaker,,2\nCoup de Grâce,throw,12,3,attack,yes\n"
COUP = card("Coup de Grâce", "throw", damage=3, ban="attack", disarm=True)
MEANT = CardSet({BY_ID["haymaker"]: 2, COUP: 12})
FORMS = {
    "semicolons": TABLE.replace(",", ";"),
    "tabs": TABLE.replace(",", "\t"),
    "markdown": TABLE.replace(",", " | ").replace("\n", "\n---|---\n", 1),
    "fence": f"```csv\n{TABLE}```\n",
    "spaces": TABLE.replace(",", " ,\u00a0"),
    "windows": "\ufeff" + TABLE.replace("\n", "\r\n"),
    "old-mac": TABLE.replace("\n", "\r"),
    "case": TABLE.upper().replace("COUP DE GRÂCE", "Coup de Grâce"),
    "title": f"My deck: name, type; and so on\n\nDraft,2\n{TABLE}",
    "classic-title": f"All In,,,\n{TABLE}",
    "sep": "sep=:\n" + TABLE.replace(",", ":"),
    "empty-rows": TABLE.replace("\n", "\n,,,,\n\n"),
    "margin": "," + TABLE.replace("\n", ",,\n,"),
    "unticked": TABLE + ",,,,,FALSE\n",
    "decimals": TABLE.replace("12,3", '1.2E+01,"3,0"').replace(",,2", ",,2.0"),
    "true": TABLE.replace("yes", "TRUE"),
    "x": TABLE.replace("yes", "x"),
    "one": TABLE.replace("yes", "1.0"),
    "decomposed": TABLE.replace("â", "a\u0302"),
    "comments": "#Jab,,3\n// name,type,copies,damage,ban,disarm,draw\n"
    + TABLE
    + "#Trip\n,// Guard",
    "qty": TABLE.replace("copies", "Qty"),
    "no-copies": TABLE + "Jab,,0\n",
    "order": "disarm,ban,damage,copies,type,name\ny,attack,3,12,throw,Coup de Grâce\n"
    ",,,2,,Haymaker",
}
FAULTS = {
    "": "the table is empty",
    "name,copies\nJab,0": "has no cards",
    "Jab,3\nTrip,3": "there is no header",
    "type,copies\nattack,3": "row 1: the header has no column name",
    "name,dmg\nJab,2": "row 1, column B: there is no column 'dmg'; the nearest is damage",
    "name,cost\nJab,2": "there is no column 'cost'. The columns are",
    "name,image\nJab,2": "there is no column 'image'. The columns are",
    "name,count,quantity\nJab": "the column copies is there twice",
    "copies,name\n3,#Jab": "row 2, column name: to leave '#Jab' out, begin its row with //",
    "name\nJab+": "'Jab+' is not a classic card",
    "4x Jab\n\n3 Kick": "line 3: '3 Kick' is not a number and a classic card",
    "4xJab\n3 Trip": "line 1: '4xJab' is not a number and",
    "Mine\nTrip\n4x Jab": "line 2: 'Trip' is not a number and",
    "4x Jab\nTrip": "line 2: 'Trip' is not a number and",
    "4x Jab\n2 jab": "Jab is already in row 1",
    'name,notes\nJab,"so\nTrip,\nGuard,"a" b': "row 2: a quote is left open",
    'name\nJab\n"# so\nTrip': "row 3: a quote is left open",
    "name,flavor\nJab,\x1b[2J": "column flavor: flavor text cannot hold control",
    "name,flavor\nJab," + "a" * 201: "at most 200 characters",
    "name,notes\nJab," + "a" * 2001: "at most 2,000 characters",
    "nmae,copies\nJab,2": "the nearest is name",
    "name,all in,All-In\nJab": "column C: the column all_in is there twice",
    "name\nJab,2": "row 2, column B: '2' has no heading",
    "Title\n\nname,damage\n,\nJab,21": "row 5, column damage: it must be a whole number",
    'sep=,\n"Two\nlines"\nname,draw\nJab,6': "row 3, column draw",
    "name,copies\nJab,2.5": "row 2, column copies",
    "name,copies\nJab,-1": "row 2, column copies",
    'name,copies\nJab,"1,000"': "row 2, column copies",
    "name,all_in\nJab,yes": "row 2, column all_in: it must be a whole number from 0 to 9",
    "name,steal\nJab,2": "row 2, column steal: it must be yes or no, not '2'",
    "name,ban\nJab,yes": "row 2, column ban",
    "name,type\nKick,kick": "row 2, column type: it must be",
    "name\nKick": "row 2, column type: 'Kick' is not a classic card",
    "name,copies\n,2": "row 2, column name",
    "name,type\n#REF!,attack": "a spreadsheet's error",
    "name,type\n!!,attack": "row 2, column name: the name '!!' needs a letter",
    "name,type\n12,attack": "needs a letter",
    "name,type\nQuit,attack": "players type that word as a command",
    "name,type\nA\x1b[2J,attack": "control characters",
    f"name,type\n{'a' * 25},attack": "1 to 24 characters",
    "name,type\nBig Hit,attack\nbighit,throw": "row 3, column name: bighit is already in row 2",
    'name\n"Jab\nTrip\nGuard': "row 2, column name: the cell runs over several lines",
    "Jab,2\nname,copies\nTrip,2": "row 1: this card is above the header",
    "name,type\n" + "".join(f"Hit {n},attack\n" for n in range(25)): "the limit is 24",
    "name,type,copies\n" + "".join(f"Hit {n},attack,20\n" for n in range(13)): "limit is 240",
    "name\n" + "Jab\n" * 2000: "the limit is 2,000 rows",
    "name\n" + "\u0301\u0316" * 60_000: "row 2, column name: the cell is too long",
    "name\n" + "\ufdfa" * 1_000_000: "row 2: a cell is too long",
    "name\nJab" + " " * 2_000_000: "too large",
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert parse_set(text) == MEANT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_in_any_usual_encoding_is_named_after_its_stem(tmp_path, encoding):
    (path := tmp_path / "My Deck.csv").write_text(TABLE, encoding)
    assert (find_set(str(path)), find_set(str(path)).name) == (MEANT, "My Deck")


@pytest.mark.parametrize(("text", "cause"), FAULTS.items(), ids=FAULTS.values())
def test_a_fault_is_named(text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        parse_set(text)


@pytest.mark.parametrize(("name", "encoding"), [("Удар", "cp1251"), ("Café", "cp1252")])
def test_a_legacy_encoding_is_refused(tmp_path, name, encoding):
    (path := tmp_path / "mine.csv").write_text(f"name,type\n{name},attack\n", encoding)
    with pytest.raises(ValueError, match=r"line 2 is not Unicode text; save it as CSV UTF-8"):
        find_set(str(path))


def test_a_classic_name_starts_from_that_card_unless_its_type_differs():
    table = (
        "name,type,damage,draw,ban\nsecond wind\nSUPLEX,throw,5,0,none\nFlurry,throw\nArmlock,,4"
    )
    assert parse_set(table).copies == {
        BY_ID["second-wind"]: 3,
        card("Suplex", "throw", damage=5): 3,
        card("Flurry", "throw"): 3,
        card("Armlock", "throw", damage=4, heal=2, ban="attack"): 3,
    }


def test_the_documented_table_means_what_the_page_says():
    assert parse_set(doc_example("docs/card-tables.md", "csv")).copies == {
        BY_ID["haymaker"]: 2,
        card("Suplex", "throw", damage=3, draw=1): 3,
        card("Body Slam", "throw", damage=3, ban="attack", disarm=True): 2,
        card("Riposte", "block", damage=1): 4,
    }


@given(seeds, st.integers(1, 24))
def test_any_set_reads_back_from_its_table(seed, kinds):
    card_set = random_set(Random(seed), kinds)
    assert parse_set(table_of(card_set)) == card_set


def test_classic_cards_read_back_with_their_figures_kept_or_cleared():
    for card_set in CardSet(CARDS), CardSet(card(each.name, each.type) for each in CARDS):
        assert parse_set(table_of(card_set)) == card_set


@pytest.mark.parametrize(
    "name",
    ["=A1", "+A1", "-A1", "@A1", "'=A1", "'Tis", "a;=A1", "a,=A1", "#A", "'#A", "//A", "#1 A"],
)
def test_a_name_is_no_formula_and_reads_back(name):
    table = table_of(CardSet([card(name, "attack")]))
    for separator in ",;":
        cells = [
            cell for row in csv.reader(io.StringIO(table), delimiter=separator) for cell in row
        ]
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    assert parse_set(table).deck[0].name == name


@given(st.text("'=+-@ \ta", max_size=4))
def test_the_formula_guard_can_be_undone(text):
    assert from_cell(as_cell(text)) == text
    assert not as_cell(text).lstrip().startswith(tuple("=+-@"))


def test_excel_is_told_of_utf_8():
    assert table_of(MEANT).startswith("\ufeffname,")


def test_what_a_table_cannot_say_is_refused():
    class Odd(Attack):
        name = "Odd"

        def play_card(self, play):
            pass

    with pytest.raises(ValueError, match="code of its own"):
        table_of(CardSet([Odd()]))
    with pytest.raises(ValueError, match="JAB would read back"):
        table_of(CardSet([card("JAB", "attack")]))


def test_a_deck_list_needs_no_header():
    listed = parse_set("// Notes\r\n4x Jab\r\n\r\n3\tguard \r\n# 2 Suplex\r\n2 X second wind")
    assert listed.copies == {BY_ID["jab"]: 4, BY_ID["guard"]: 3, BY_ID["second-wind"]: 2}


def test_a_deck_list_may_have_a_title():
    table = read_table(b"My first deck\n\n4x Jab\n3 Guard")
    assert (set_from(table.rows).copies, table.left_out) == (
        {BY_ID["jab"]: 4, BY_ID["guard"]: 3},
        [],
    )


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        (
            "name,type,copies,damage\nJab\n#One Fan,attack,3,5\nTrip,,0\n# Blocks\n// Total,,3",
            ["row 3: '#One Fan' is read as a comment", "row 4: Trip has no copies"],
        ),
        (",name\n//,Guard\n,Jab", ["row 2: '//' is read as a comment"]),
        ("Trip\nname\nJab", ["row 1: 'Trip' is read as the title"]),
        ("Trip x2\n4x Jab", ["row 1: 'Trip x2' is read as the title"]),
        (
            "4x Jab\n// 2 Trip\n// Blocks\n0 Guard",
            ["row 2: '// 2 Trip' is read as a comment", "row 4: Guard has no copies"],
        ),
    ],
)
def test_the_rows_that_deal_nothing_are_named(text, reasons):
    table = read_table(text.encode())
    assert table.left_out == [f"{reason}, so it is not in the deck" for reason in reasons]
    assert [each.name for each in set_from(table.rows).copies] == ["Jab"]


@pytest.mark.parametrize("start", [b"\x89PNG\r\n\x1a\n\0\0\0\r", b"\xff\xd8\xff\xe0\0\x10JFIF"])
def test_a_picture_is_not_told_to_save_itself_as_text(start):
    with pytest.raises(ValueError, match=r"^it is not plain text, but a picture") as refusal:
        read_table(start)
    assert "UTF-8" not in str(refusal.value)


def test_each_plus_at_the_end_makes_another_card():
    deck = parse_set("name,type\nJab\nJab+,attack\nJab + +,attack\n+A+B,attack").copies
    assert [each.id for each in deck] == ["jab", "a-b", "jab-plus", "jab-plus-plus"]


def test_texts_and_spare_cards_outlive_an_edit():
    rows = parse_rows('name,copies,flavor,notes\nJab,2,=Snap;=Pop,"-a\nb"\nTrip,0,Oops,later')
    edited = CardSet({card("Jab", "attack", damage=2): 5})
    assert parse_rows(table_of(edited, rows)) == [
        (edited.deck[0], 5, "=Snap;=Pop", "-a\nb", ""),
        (BY_ID["trip"], 0, "Oops", "later", ""),
    ]
    assert b"later" not in pickle.dumps(set_from(rows))  # as a bot may be sent it


def test_flavor_makes_no_new_kind_and_follows_a_renamed_card():
    first = parse_set("name,flavor\nJab,One\nGuard\nTrip,Three")
    second = parse_set("name,damage,flavor\nJab,,Uno\nGuard,,Dos\nTrip,2,Tres")
    rules = Rules(cards=[first, second])
    flavors = {"jab": "One", "guard": "Dos", "trip": "Three", "trip-b": "Tres"}
    assert ([each.id for each in rules.kinds], rules.flavors) == (list(flavors), flavors)
    assert replay(record_of(Game(rules))).rules.flavors == flavors


def test_a_record_keeps_the_flavor_of_classic_cards():
    flavored = CardSet(CARDS * 3, "classic", {"jab": "Snap"})
    assert replay(record_of(Game(Rules(cards=flavored)))).rules.flavors == {"jab": "Snap"}


def test_a_released_table_opens_and_its_record_keeps_its_ids():
    table = find_set(str(ROOT / "tests/formats/card-table-1.csv"))
    assert table.copies == {card("Hook+", "attack", damage=2): 6, BY_ID["guard"]: 3, COUP: 2}
    record = read_record(ROOT / "tests/formats/record-2-plus.json")
    game = replay(record)
    assert (table.deck[0].id, game.rules.kinds[0].id) == ("hook-plus", "hook")
    assert find_card("hook+", game.rules.kinds) == game.rules.kinds[0]
    assert record_of(game).items() <= record.items()


def test_a_released_table_keeps_the_cards_whose_names_now_begin_a_comment():
    text = (ROOT / "tests/formats/card-table-1-hashes.csv").read_text()
    names = ["Jab", "#Foo", "#Trip", "#x,y", "Guard", "'#Quay", "#a;b", "//Bar"]
    assert [row.card.name for row in parse_rows(text)] == names
    # Release 1 never wrote a classic card so, nor rows in another order.
    for edited in (text.replace("Jab", "#Jab"), text + "Hook,attack,3,1,,,,,,,\n"):
        assert not {"#Foo", "//Bar"} & {row.card.name for row in parse_rows(edited)}


def test_shipped_sets_are_found_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(card_sets, "SHIPPED", tmp_path)
    (tmp_path / "sample.csv").write_text(f"Slow, then sudden\n{TABLE}", "utf-8")
    assert list(shipped_sets()) == ["classic", "sample"]
    assert describe_shipped("sample") == "Slow, then sudden"
    assert Rules(cards="SAMPLE").sets == (MEANT, MEANT)
    assert Rules(cards="Classic") == Rules()
    with pytest.raises(ValueError, match="a shipped deck: classic, sample"):
        find_set("simple")


def test_a_changed_copy_does_not_pass_for_the_shipped_set(tmp_path):
    (tmp_path / "classic.csv").write_text(TABLE, "utf-8")
    assert Rules(cards=tmp_path / "classic.csv").sets[0].name == "my classic"


def test_rules_take_a_file_in_a_program_that_imports_only_the_game(tmp_path):
    (tmp_path / "deck.csv").write_text(TABLE, "utf-8")
    program = "from littlegames.mindreader import Rules; print(len(Rules(cards='deck.csv').deck()))"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path).split() == [b"14"]


def test_the_documented_subclass_joins_a_set():
    exec(doc_example("docs/cards.md"), names := {"__name__": "example"})
    assert [len(each.deck) for each in names["rules"].sets] == [38, 36]
