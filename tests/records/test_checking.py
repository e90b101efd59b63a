"""`replay --all` on students' engines, which are written here without the product's model."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest
from helpers import DECKS, RECORDS, ROOT, doc_example

from littlegames.records import checking, replay

PAGE = "docs/checking.md"
USUAL = {"ranks": 13, "copies": 4, "hand": 7}
SHORT = {"ranks": 6, "copies": 2, "hand": 3}


def engine(deck, hand=7, *, deal="", takes=(0, 1, 2), early=False, order=1, top="", then=""):
    """Give the plays and the winner, who is None if it gave up. Each keyword is a mistake."""
    deck = deck[::-1] if deal == "end" else deck[:]
    hands = [deck[0 : 2 * hand : 2], deck[1 : 2 * hand : 2]]
    if deal == "blocks":
        hands = [deck[:hand], deck[hand : 2 * hand]]
    pile, stock, plays = [deck[2 * hand]], deck[2 * hand + 1 :], []
    while len(plays) < 1000:
        seat = len(plays) % 2
        under = pile[-1] if pile else plays[-1] if then == "old" else 0
        plays.append(card := hands[seat].pop(0))
        pile.append(card)
        if early and not hands[seat]:
            return plays, seat
        for _ in range(takes[0 if card > under else 1 if card == under else 2]):
            if not stock and pile:
                stock = pile[:] if top == "buried" else pile[:-1][::order]
                pile = [] if top else pile[-1:]
                if then == "new" and stock:
                    pile = [stock.pop(0)]
            if stock:
                hands[seat].append(stock.pop(0))
        if not hands[seat]:
            return plays, seat
    return plays, None


def record(deck, rules=USUAL, **mistake):
    plays, winner = engine(deck, rules["hand"], **mistake)
    result = {"winner": winner, "reason": "out-of-cards", "turns": len(plays)}
    head = {"format": 1, "game": "silly", "players": ["A", "B"], "rules": rules}
    return head | {"deck": deck, "plays": plays, "result": None if winner is None else result}


def records(count=12, **mistake):
    return [record(Random(n).sample([*range(1, 14)] * 4, 52), **mistake) for n in range(count)]


def saved(games, name="g.jsonl"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("".join(f"{json.dumps(game)}\n" for game in games))
    return name


def checked(cli, games):
    return json.loads(cli("replay", saved(games), "--all", "--json").out)


# A mistake, words that only its sentence has, and the short deck that is meant to catch it.
MISTAKES = [
    ({"deal": "blocks"}, "in blocks", 1),
    ({"deal": "end"}, "from the end", 1),
    ({"takes": (2, 1, 0)}, r"2 for a higher card \(not 0\) and 0 for a lower", 1),
    ({"takes": (0, 0, 2)}, r"takes 0 for an equal card \(not 1\)\.", 2),
    ({"takes": (0, 2, 2)}, r"takes 2 for an equal card \(not 1\)\.", 2),
    ({"takes": (0, 2, 1)}, r"takes 2 for an equal card \(not 1\) and 1 for a lower", 2),
    ({"takes": (0, 1, 1)}, r"takes 1 for a lower card \(not 2\)\.", 3),
    ({"takes": (0, 1, 3)}, r"takes 3 for a lower card \(not 2\)\.", 3),
    ({"early": True}, "win before its penalty", 4),
    ({"order": -1}, "backwards", 5),
    ({"top": "lost", "then": "new"}, "loses.*from the deal stack", 6),
    ({"top": "lost", "then": "old"}, "loses.*still compares", 6),
    ({"top": "lost"}, "loses.*as higher", 6),
    ({"top": "buried", "then": "new"}, "buries.*from the deal stack", 6),
    ({"top": "buried", "then": "old"}, "buries.*still compares", 7),
    ({"top": "buried"}, "buries.*as higher", 6),
]
each_mistake = pytest.mark.parametrize(("mistake", "words", "number"), MISTAKES, ids=str)
TRANSCRIPTS = re.findall(r"```text\nDeck: (.*?)\n.*?\n(.*?)```", (ROOT / PAGE).read_text(), re.S)
SHORT_DECKS = [list(map(int, cards.split())) for cards, _ in TRANSCRIPTS]


@each_mistake
def test_a_mistake_is_named_with_plays_or_without(cli, mistake, words, number):
    games = [*records(**mistake), record(SHORT_DECKS[-1], SHORT, **mistake)]
    for each in (games, [game | {"plays": None} for game in games]):
        assert re.search(words, checked(cli, each)["diagnosis"])


def test_a_right_engine_passes_and_gets_no_diagnosis(cli):
    found = checked(cli, records(30))
    assert (found["passed"], found["diagnosis"], found["suspects"]) == (30, None, [])


@pytest.mark.parametrize(
    "games",
    [records(deal="blocks", early=True), records(early=True) + records(), records(takes=(0, 4, 1))],
    ids=["two mistakes", "some records are against it", "an unlisted one"],
)
def test_no_mistake_is_named_unless_it_explains_every_record(cli, games):
    found = checked(cli, games)
    assert found["failures"]
    assert (found["diagnosis"], found["suspects"]) == (None, [])
    assert "No one usual mistake" in cli("replay", "g.jsonl", "--all").out


def test_mistakes_that_fit_equally_are_all_told(cli):
    game = record(SHORT_DECKS[3], SHORT, early=True)
    found = checked(cli, [game])
    assert found["diagnosis"] is None
    assert any("win before" in each for each in found["suspects"])
    for where in ("g.jsonl", "."):
        out = cli("replay", where, "--all").out
        assert f"{len(found['suspects'])} mistakes fit equally" in out
        assert all(each in out for each in found["suspects"])


def test_a_file_that_is_not_read_through_gets_no_diagnosis(cli):
    with Path(saved(records(deal="blocks"))).open("a") as file:
        file.write("1\0x")
    found = json.loads(cli("replay", "g.jsonl", "--all", "--json").out)
    assert (found["games"], found["diagnosis"]) == (12, None)


def test_the_first_wrong_turn_is_named_with_its_position(cli):
    game = record([1, 4, 5, 2, 3, 3, 1, 5, 4, 2, 6, 6], SHORT)
    game["plays"][2] = 4
    assert cli("replay", saved([game])).err.splitlines() == [
        "littlegames: g.jsonl: turn 3: the first player must play 5, not 4",
        "  By the rules, the position before it is:",
        "  First player, front first:  5 3 5",
        "  Second player, front first: 2 3",
        "  Discards, top first:        4 1 1",
        "  Deal stack, top first:      4 2 6 6",
    ]
    assert cli("replay", saved([game, game]), "--all").out.count("Deal stack") == 1


@pytest.mark.parametrize(
    ("plays", "fault"),
    [
        ([2, 3, 4], "turn 4: the record's plays have ended"),
        ([*engine(SHORT_DECKS[0], 3)[0], 1], "turn 6: .* already won"),
        ("3 3", '"plays" must be a list'),
        ([True], "must be a whole number"),
    ],
)
def test_plays_must_be_the_whole_game(plays, fault):
    with pytest.raises(ValueError, match=fault):
        replay(record(SHORT_DECKS[0], SHORT) | {"plays": plays})


@pytest.mark.parametrize("length", [3, 1000])
def test_an_endless_game_may_stop_its_plays_anywhere(length):
    game = record(DECKS["endless"]["deck"])
    result = {"winner": None, "reason": "endless", "turns": None}
    assert replay(game | {"plays": game["plays"][:length], "result": result}).over


def test_a_record_with_no_result_passes_only_on_what_else_it_holds(cli):
    right, wrong = (each[0] | {"result": None} for each in (records(1), records(1, deal="end")))
    dealt = RECORDS[0] | {"turns": [], "result": None}
    dealt["draws"] = [cards[:4] for cards in dealt["draws"]]
    blank = dealt | {"draws": [[], []], "rules": {"hand": 0}}
    games = [right | {"plays": right["plays"][:9]}, dealt, wrong]
    found = checked(cli, [*games, right | {"plays": None}, right | {"plays": []}, blank])
    assert (found["passed"], found["unfinished"]) == (2, 2)
    errors = [each["error"] for each in found["failures"]]
    assert ["nothing to check" in error for error in errors] == [False, True, True, True]


@pytest.fixture
def submissions(cli):
    saved(records(3), "class/ann.jsonl")
    saved(records(deal="blocks"), "class/[bob]/deep/out.txt")
    saved(records(2, deal="blocks", takes=(0, 1, 1)), "class/cy.jsonl")
    Path("class/dee").mkdir()
    Path("class/Main.java").write_text("class Main {\n  int turns;\n}\n")
    Path("class/eve\x1b.pdf").write_bytes(b"%PDF\xff\xfe")
    Path("class/.DS_Store").write_bytes(b"\0")
    saved([], "class/__MACOSX/._ann.jsonl")
    os.mkfifo("class/pipe")


def test_a_class_gets_one_table_with_every_file_in_it(cli, submissions):
    status, out, _ = cli("replay", "class", "class/ann.jsonl", "class/gone", "--all")
    rows = [re.split(r"\s\s+", line.strip()) for line in out.splitlines()[2:-2]]
    assert [(name, passed, finding[:18]) for name, passed, finding in rows] == [
        ("Main.java", "-", "Unreadable: it is "),
        ("[bob]/deep/out.txt", "0 of 12", "It deals in blocks"),
        ("ann.jsonl", "3 of 3", "Passes"),
        ("cy.jsonl", "0 of 2", "Game 1: turn 2: th"),
        ("dee", "-", "Unreadable: the fo"),
        ("eve\\x1b.pdf", "-", "Unreadable: line 1"),
        ("pipe", "-", "Unreadable: it is "),
        ("gone", "-", "Unreadable: No suc"),
    ]
    assert status == 2
    assert out.endswith("Files: 8. Passed whole: 1. Unreadable: 5.\n")
    assert "--all" in cli("replay", "class").err


def test_a_zip_gets_the_rows_of_the_folder_that_it_holds(cli, submissions):
    Path("class/pipe").unlink()
    Path("class/torn.zip").write_text("PK")
    shutil.make_archive("class/fay", "zip", "class/[bob]")
    shutil.make_archive("class", "zip", "class")
    loose, packed = (cli("replay", each, "--all", "--json").out for each in ("class", "class.zip"))
    loose, packed = (
        {row.pop("file").partition(os.sep)[2]: row for row in json.loads(each)["files"]}
        for each in (loose, packed)
    )
    assert packed == loose
    assert "in blocks" in packed[str(Path("fay.zip/deep/out.txt"))]["diagnosis"]
    assert (len(packed), packed["torn.zip"]["unreadable"][:13]) == (8, "it is damaged")


def test_each_file_of_a_class_has_the_json_that_it_has_alone(cli, submissions):
    names = ["class/ann.jsonl", "class/[bob]/deep/out.txt"]
    found = json.loads(cli("replay", *names, "--all", "--json").out)
    assert (found["games"], found["passed"]) == (15, 3)
    for name, row in zip(names, found["files"], strict=True):
        alone = json.loads(cli("replay", name, "--all", "--json").out)
        assert row == alone | {"file": name, "unreadable": None, "done": True}
    assert cli("replay", names[0], saved(records(1)), "--all").status == 0


def test_a_class_that_is_stopped_still_gets_its_table(cli, monkeypatch):
    def replay_until_stopped(record, advance):
        if record.get("stop"):
            raise KeyboardInterrupt
        return replay(record)

    monkeypatch.setattr(checking, "replay", replay_until_stopped)
    games = records(3, deal="blocks")
    files = saved([*games, games[0] | {"stop": True}], "a"), saved(games, "b")
    status, out, _ = cli("replay", *files, "--all")
    assert status == 130
    assert re.search(r"a +0 of 3 +Stopped before its end *\nb +- +Not checked", out)


@pytest.mark.parametrize(("cards", "transcript"), TRANSCRIPTS, ids=range(1, 8))
def test_a_short_deck_plays_as_its_transcript_says(cli, cards, transcript):
    Path("deck.txt").write_text(cards)
    out = cli(*doc_example(PAGE, "sh", 1).split()[1:]).out
    turn = r"Turn (\d+): Player (\d)\n +Queue: (.*)\n +Discard: (.*)\n +Plays: +(\d).*\n"
    turns = re.findall(turn + r"(.*turn over.\n)? +Takes: (.*)", out)
    told = [
        " ".join([*words, takes, "(turns over)" if over else ""]) for *words, over, takes in turns
    ]
    told += re.findall(r"Player . wins.*", out)
    assert [line.split() for line in transcript.splitlines()] == [line.split() for line in told]


@each_mistake
def test_a_short_deck_catches_its_mistake(cli, mistake, words, number):
    games = [record(deck, SHORT, **mistake) for deck in SHORT_DECKS]
    assert checked(cli, games[: min(number - 1, 4)] or records(1))["failures"] == []
    assert games[number - 1]["result"] != record(SHORT_DECKS[number - 1], SHORT)["result"]
    assert checked(cli, [games[number - 1]])["passed"] == 0


def test_the_python_lines_write_a_record():
    exec(doc_example(PAGE), names := {})
    [game] = records(1)
    assert json.loads(names["record"](game["deck"], *engine(game["deck"]))) == game


@pytest.mark.skipif(not shutil.which("javac") and not os.environ.get("CI"), reason="needs a JDK")
def test_the_java_lines_write_a_record(tmp_path):
    [game] = records(1)
    deck, plays = (f"java.util.List.of({str(game[key])[1:-1]})" for key in ("deck", "plays"))
    call = f"System.out.println(record({deck}, {plays}, {game['result']['winner']}));"
    main = f"public static void main(String[] words) {{ {call} }}"
    (tmp_path / "Main.java").write_text(f"class Main {{ {doc_example(PAGE, 'java')} {main} }}")
    assert json.loads(subprocess.check_output(["java", "Main.java"], cwd=tmp_path)) == game
