import csv
import html
import json
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest
from helpers import card, random_text_card

from littlegames.card_tables.card_sets import find_set, parse_rows, shipped_sets
from littlegames.lab.balance import evening, study
from littlegames.lab.balance.changes import changes_to, resizings_of
from littlegames.mindreader.cards import Action

PLAIN = """name,type,copies,damage,flavor,notes
Hit,attack,4,{},Take that,mine
Poke,attack,4,1
Guard,block,8
Toss,throw,8,2
Spare,throw,0,9,,for later
"""
IN_WORDS = """name,type,copies,text,icon,flavor,notes
Hit,attack,4,"2 damage; if it loses, {} damage; fast",🔥,Take that,mine
Poke,attack,4,1 damage
Guard,block,8
Toss,throw,8,2 damage
"""
QUICK = "--players easy easy --workers 1 --json"
EVENING = f"balance --cards mine.csv --against plain.csv --games 40000 --seed 1 {QUICK}"


@pytest.fixture
def even(cli):
    Path("plain.csv").write_text(PLAIN.format(2))

    def run(table, words="", status=0):
        Path("mine.csv").write_text(table, "utf-8")
        result = cli(*EVENING.split(), "--out", "even.csv", *words.split())
        assert result.status == status, result.err
        return json.loads(result.out)

    return run


def cells(figures):
    return [(edit["card"], edit["column"], edit["from"], edit["to"]) for edit in figures["edits"]]


def test_the_odd_card_is_put_right(even):
    figures = even(PLAIN.format(20), "--csv edits.csv --report edits.html")
    assert (figures["before"]["verdict"], figures["after"]["verdict"]) == ("too strong", "even")
    assert cells(figures) == [("hit", "damage", 20, 2)]
    assert parse_rows(Path("even.csv").read_text()) == parse_rows(PLAIN.format(2))
    (row,) = csv.DictReader(Path("edits.csv").read_text().splitlines())
    assert (row["name"], row["to"], float(row["after"])) == ("Hit", "2", figures["after"]["score"])
    assert row["words"] == '"20 damage" becomes "2 damage"'
    assert row["words"] in html.unescape(Path("edits.html").read_text("utf-8"))


def test_a_number_in_a_clause_is_put_right_and_the_rest_of_the_row_is_kept(even):
    Path("plain.csv").write_text(IN_WORDS.format(1), "utf-8")
    figures = even(IN_WORDS.format(3))
    assert cells(figures) == [("hit", "text", "if it loses, 3 damage", "if it loses, 1 damage")]
    assert parse_rows(Path("even.csv").read_text("utf-8-sig")) == parse_rows(IN_WORDS.format(1))


def test_an_evened_shipped_deck_keeps_its_icons_and_flavor(even, monkeypatch):
    monkeypatch.setattr("littlegames.lab.balance.report.verdict_of", lambda score: "even")
    assert even("name\nJab", "--cards wildlife --games 3000")["edits"]
    evened, shipped = find_set("even.csv"), find_set("wildlife")
    assert (evened.icons, evened.flavors) == (shipped.icons, shipped.flavors)


def test_kept_cards_and_their_copies_are_left_alone(even):
    figures = even(PLAIN.format(3), "--keep HIT --keep guard")
    assert figures["kept"] == ["hit", "guard"]
    assert figures["edits"]
    assert {edit["card"] for edit in figures["edits"]} <= {"poke", "toss"}


@pytest.mark.parametrize("twin", ["Twin,attack,1,2", "Twin,attack,0,2"])
def test_no_edit_makes_two_cards_alike(even, twin):
    """The obvious edit is to give Hit 2 damage, which Twin has."""
    Path("plain.csv").write_text(PLAIN.format(2) + twin)
    edits = cells(even(PLAIN.format(4) + twin, "--keep Poke --keep Guard --keep Toss"))
    assert edits
    damage = {"hit": 4, "poke": 1, "twin": 2}
    damage |= {card_id: new for card_id, column, _, new in edits if column == "damage"}
    assert len(set(damage.values())) == 3


def test_a_weak_deck_keeps_its_size_and_simulate_finds_it_even(even, cli):
    Path("plain.csv").write_text("name,copies\nJab,6\nGuard,6\nTrip,6\n")
    figures = even("name,copies\nJab,2\nGuard,14\nTrip,2\n")
    assert (figures["before"]["verdict"], figures["after"]["verdict"]) == ("too weak", "even")
    assert len(find_set("even.csv").deck) == 18
    words = f"simulate mindreader --cards even.csv plain.csv --games 20000 --seed 2 {QUICK}"
    assert json.loads(cli(*words.split()).out)["score"] == pytest.approx(0.5, abs=0.02)


def test_the_answer_is_confirmed_in_games_that_nothing_else_played(even, monkeypatch):
    seeds, score_of = [], study.score_of
    monkeypatch.setattr(
        study,
        "score_of",
        lambda survey, *more: seeds.append(survey.seed) or score_of(survey, *more),
    )
    assert even(PLAIN.format(4))["after"]["games"] == 10_000
    assert seeds[-1] not in seeds[:-1]


def test_any_workers_find_the_same_edits(even):
    assert even(PLAIN.format(4)) == even(PLAIN.format(4), "--workers 3")


def test_an_even_deck_is_left_as_it_is(even):
    figures = even(PLAIN.format(2))
    assert (figures["edits"], figures["games"]) == ([], figures["before"]["games"])
    assert find_set("even.csv") == find_set("mine.csv")


def test_a_hopeless_deck_is_told_so_and_no_table_passes_for_even(even, cli):
    assert even("name,copies\nGuard,12\nDisarm,12\n")["after"]["verdict"] == "too weak"
    assert not list(Path().glob("even*"))
    assert "with up to 8 edits" in cli(*EVENING.replace("--json", "").split()).out


def test_ctrl_c_gives_the_best_so_far_under_another_name(even, monkeypatch):
    # The search announces each round. Ctrl-C comes as it announces the second.
    monkeypatch.setattr(evening, "warn", Mock(side_effect=[None, KeyboardInterrupt]))
    Path("even.csv").write_text("a whole run")
    figures = even(PLAIN.format(20), status=130)
    assert (figures["interrupted"], cells(figures)) == (True, [("hit", "damage", 20, 4)])
    assert Path("even.csv").read_text() == "a whole run"
    assert parse_rows(Path("even.partial.csv").read_text()) == parse_rows(PLAIN.format(4))


@pytest.mark.parametrize(
    ("text", "stronger", "weaker"),
    [
        ("gain {} shield", [4, 5], [2, 1]),
        ("if it ties, lose {} lives", [2, 1], [4, 5]),
        ("discard {} random cards", [2, 1], [4, 5]),
        ("+1 per {} cards discarded", [2, 1], [4, 5]),
        ("if you have {} lives or fewer, see opponent's hand", [4, 5], [2, 1]),
        ("if opponent has {} lives or fewer, discard your hand", [2, 1], [4, 5]),
    ],
)
def test_resizing_knows_which_way_is_stronger(text, stronger, weaker):
    for is_stronger, numbers in ((True, stronger), (False, weaker)):
        changes = resizings_of(card("Odd", "throw", text.format(3)), stronger=is_stronger)
        expected = [card("Odd", "throw", text.format(number)) for number in numbers]
        assert [change.changed_card for change in changes] == expected


def test_no_change_loses_a_clause_and_evening_adds_none():
    def without_numbers(card):
        return [(each.action, each.trigger, each.condition) for each in card.clauses]

    rng, seen = Random(1), set()
    for _ in range(200):
        old, stronger = random_text_card(rng, "Odd"), rng.random() < 0.5
        seen |= {clause.action for clause in old.clauses}
        for change in resizings_of(old, stronger=stronger):
            assert without_numbers(change.changed_card) == without_numbers(old)
        for change in changes_to(old, stronger=stronger):
            assert all(
                each in without_numbers(change.changed_card) for each in without_numbers(old)
            )
    assert seen == set(Action) - {Action.NOTHING}


def test_plain_balance_says_that_a_set_is_too_strong(cli):
    Path("mine.csv").write_text("name,copies,damage\nJab,12,9\nGuard,12\nTrip,12,9\n")
    words = ["balance", "--cards", "mine.csv", "--games", 1200, "--no-trials", *QUICK.split()]
    scores = json.loads(cli(*words).out)["scores"]
    assert list(scores) == list(shipped_sets())
    assert {score["verdict"] for score in scores.values()} == {"too strong"}
    assert cli(*words[:-1]).out.count("too strong") == len(scores)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--out new.csv", "give --against"),
        ("--against plain.csv --out plain.csv", "overwritten"),
        ("--against plain.csv --out no/folder.csv", "cannot write"),
        ("--against plain.csv --out new.pdf", ".csv"),
        ("--keep Jab", "give --against"),
        ("--against plain.csv --keep Jab --keep Jib", "no card 'Jib'; its cards are Jab, Flurry"),
        ("--against clasic", "no deck"),
    ],
)
def test_bad_arguments_are_named_before_any_game(even, cli, words, cause):
    status, out, err = cli("balance", "--games", 40, *words.split())
    assert (status, out) == (2, "")
    assert cause in err
