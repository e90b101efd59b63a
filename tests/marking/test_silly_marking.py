"""`replay --all` on one student's Silly records."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from helpers import DECKS, RECORDS, ROOT, doc_example
from student_programs import PAGE, SHORT, checked, play_silly, saved
from student_programs import silly_record as record
from student_programs import silly_records as records

from littlegames.records import replay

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


@pytest.mark.parametrize("early", [False, True], ids=["by our ruling", "with the other reading"])
@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ({"turn": "shuffled"}, "It shuffles the discards"),
        ({"order": -1}, "backwards"),
        ({"turn": "if short"}, "too early"),
        ({"turn": "drops one"}, "too early"),
        ({"turn": "late"}, "too late"),
        ({"deal": 5}, "hands of 5"),
        ({"takes": (2, 1, 0)}, "2 for a higher"),
    ],
    ids=str,
)
def test_a_mistake_is_named_under_either_reading(cli, mistake, words, early):
    found = checked(cli, records(early=early, **mistake))
    assert words in found["diagnosis"]
    assert bool(found["readings"]) == early


def test_shuffled_discards_are_not_blamed_for_a_card_that_was_never_among_them(cli):
    games = records(turn="shuffled")
    longest = max(games, key=lambda game: len(game["plays"]))
    longest["plays"][-1] = 14  # It still wins, so that nothing else changes.
    assert checked(cli, games)["suspects"] == []
    assert checked(cli, [game | {"plays": None} for game in games])["suspects"] == []


@pytest.mark.parametrize("turn", ["", "when empty"])
def test_a_right_engine_passes_and_gets_no_diagnosis(cli, turn):
    found = checked(cli, records(60, turn=turn))
    assert (found["passed"], found["suspects"], found["readings"]) == (60, [], [])


def test_winning_before_the_penalty_is_a_fair_reading(cli):
    run = cli("replay", saved(records(early=True)), "--all")
    assert run.status == 0
    assert "Passes, reading this differently: A last card wins before" in run.out
    one = cli("replay", saved([record(SHORT_DECKS[3], SHORT, early=True)]))
    assert "With --all it passes, reading this differently" in one.err


@pytest.mark.parametrize("deck", [sorted([*range(1, 14)] * 4), records(1)[0]["deck"]])
def test_a_file_that_repeats_one_deal_has_not_passed(cli, deck):
    found = checked(cli, [record(deck)] * 20)
    assert (found["passed"], found["distinct"]) == (1, 1)
    assert "does not shuffle" in found["diagnosis"]
    assert found["failures"][0] == {"game": 2, "line": 2, "error": "it has the same deal as game 1"}
    assert cli("replay", "g.jsonl", "--all").status == 2


def test_a_tiny_deck_may_repeat_a_deal_by_luck(cli):
    rng, tiny = Random(1), {"ranks": 3, "copies": 2, "hand": 1}
    found = checked(cli, [record(rng.sample([1, 2, 3] * 2, 6), tiny) for _ in range(60)])
    assert found["distinct"] < found["passed"] == 60


@pytest.mark.parametrize(
    "games",
    [
        records(deal="blocks", order=-1),
        records(early=True)[:6] + records()[6:],
        records(takes=(0, 4, 1)),
    ],
    ids=["two mistakes", "some records are against it", "an unlisted one"],
)
def test_no_mistake_is_named_unless_it_explains_every_record(cli, games):
    found = checked(cli, games)
    assert found["failures"]
    assert (found["diagnosis"], found["suspects"]) == (None, [])
    assert "None of the usual mistakes" in cli("replay", "g.jsonl", "--all").out


def test_mistakes_that_fit_equally_are_all_told(cli):
    game = record(SHORT_DECKS[1], SHORT, takes=(0, 0, 2))
    found = checked(cli, [game])
    assert found["diagnosis"] is None
    assert any("0 for an equal card (not 1)." in each for each in found["suspects"])
    for where in ("g.jsonl", "."):
        out = cli(
            "replay", where, "--all", "--rule=ranks=6", "--rule=copies=2", "--rule=hand=3"
        ).out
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
        ([*play_silly(SHORT_DECKS[0], 3)[0], 1], "turn 6: .* already won"),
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
    # Deck 4 shows how the last card is read, so that the mistake cannot pass for the other reading.
    assert checked(cli, games[: max(number, 4)])["failures"][0]["game"] <= number
