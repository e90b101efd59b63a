import copy
import json
import signal
from pathlib import Path

import pytest
from helpers import DECKS, RECORDS, ROOT, Terminal

from littlegames.records import read_record, record_of, replay

PLAY = ("mindreader", "--level", "easy", "--seed", 3)


def saved(record, name="g.json"):
    Path(name).write_text(json.dumps(record))
    return name


def changed(path, value):
    record = place = copy.deepcopy(RECORDS[0])
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return record


@pytest.mark.parametrize("record", RECORDS)
def test_cases_replay_and_are_written_back_the_same(cli, record):
    assert record_of(replay(record)) == record
    assert json.loads(cli("replay", saved(record), "--json").out) == record["result"]


@pytest.mark.parametrize("case", DECKS.values(), ids=DECKS)
def test_silly_cases_are_recorded_and_replayed(cli, case):
    cli("silly", "--auto", "--deck", saved(case["deck"], "deck.txt"), "--record", "g.json")
    result = {key: case[key] for key in ("winner", "reason", "turns")}
    assert json.loads(cli("replay", "g.json", "--json").out) == result


@pytest.mark.parametrize(
    "sample", sorted((ROOT / "tests/formats").glob("record-*.json")), ids=lambda p: p.name
)
def test_every_released_format_still_opens(sample):
    record = read_record(sample)
    assert record_of(replay(record))["result"] == record["result"]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (
            ("turns", 2, "life"),
            [8, 7],
            'turn 3: "life" is given as [8, 7], but the rules give [8, 8]',
        ),
        (("turns", 0, "played", 0), "jab", "turn 1: the first player: Jab is not in the hand"),
        (
            ("turns", 1, "played", 1),
            "mind-probe",
            "turn 2: the second player: Mind Probe is banned",
        ),
        (
            ("turns", 0, "played", 0),
            None,
            "turn 1: the first player: a player who has a legal card",
        ),
        (("turns", 0, "played", 0), "kick", "turn 1: there is no card 'kick'"),
        (("turns", 0, "disarmed", 0), "trip", 'turn 1: "disarmed" lists a card'),
        (("turns", 3), 7, "turn 4: a turn must be an object"),
        (("turns",), RECORDS[0]["turns"] * 2, "the game had already ended"),
        (("draws", 0), ["jab"] * 4, "the first player draws jab, but its deck has none left"),
        (("draws", 1), [], "draws have run out"),
        (("draws", 1), [*RECORDS[0]["draws"][1], "jab"], "1 more draws"),
        (("result",), {"winner": 0, "reason": "resigned"}, "the result is given as"),
        (("result",), None, "the result is given as null"),
        (("rules", "lives"), True, "lives must be a whole number"),
        (("players",), ["a"], "two entries"),
        (("players", 0), "\x1b[2J", "control characters"),
        (("format",), 4, "format 4 is unknown"),
        (("format",), 2, '"cards" must be a list'),
        (("game",), "snap", "'snap'"),
    ],
)
def test_a_broken_record_is_refused_with_its_first_fault(cli, path, value, cause):
    run = cli("replay", saved(changed(path, value)), "--json")
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("{]", "bad JSON at line 1"),
        ('{"name": "my-app", "version": 1}', "JSON, but not a game's record"),
        ("6 2 9\n4 K", "a deck, not a record"),
        ("[6, 2, 9]", "a deck, not a record"),
        ("Deck 1: 6H, 2S, 10D", "a deck, not a record"),
        ("{},\n{},", "--game N"),
        ("```\n{}\n```\nand\n```json\n{}\n```", "--game N"),
        ("[]", "empty"),
        ("true", "not a record: line 1 reads 'true'"),
        ("6\n2\n9\nK", "a deck, not a record"),
        ("{}\nThanks!", "line 2 has text after"),
        ('\n\n{\n\n  "a": 1\n  "b": 2\n}', "bad JSON at line 6, column 3"),
        ("{\n" + f"{1:>999},\n" * 2001, "over 2,000,000 characters"),
        ('{"a":' + "[" * 100_000, "nested too deeply"),
        (" " * 2_000_001, "too large"),
        ('{"a":' + "[" * 32 + "]" * 32 + "}", "nested too deeply"),
        ('{"a":' + "9" * 5000 + "}", "number that is too long"),
        ("{}\n{}", "--game N"),
        ("PK\3\4\0\0x", "not plain text"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_a_file_that_is_no_record_is_refused(cli, text, cause):
    Path("g.json").write_text(text)
    run = cli("replay", "g.json")
    assert run.status == 2
    assert cause in run.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_encodings_and_unknown_keys(cli, encoding):
    record = changed(("players", 0), "Zoë") | {"comment": [1]}
    Path("g.json").write_text(
        json.dumps(record, ensure_ascii=False, indent=1), encoding, newline="\r\n"
    )
    assert "Zoë plays Mind Probe" in cli("replay", "g.json").out


def test_one_game_of_many(cli):
    run = cli("replay", ROOT / "tests/cases/mindreader-records.jsonl", "--game", 17, "--json")
    assert json.loads(run.out) == RECORDS[16]["result"]


def test_resuming_goes_on_in_the_same_file_and_keeps_what_it_held(cli):
    cli(*PLAY, "--record", "g.json", typed="1\n1\nquit\n")
    before = read_record("g.json") | {"note": "mine"}
    assert cli("mindreader", "--resume", saved(before), typed="1\n" * 200).status == 0
    after = read_record("g.json")
    assert (after["turns"][:2], after["note"]) == (before["turns"], "mine")
    assert after["seats"] == ["human", "easy"]
    assert replay(after).result
    assert "that game is over" in cli("mindreader", "--resume", "g.json").err


def test_a_record_may_stop_before_its_next_draw_but_no_sooner():
    draws = [cards[:4] for cards in RECORDS[0]["draws"]]
    record = RECORDS[0] | {"draws": draws, "turns": RECORDS[0]["turns"][:1], "result": None}
    assert replay(record).view(0).turn == 2
    with pytest.raises(ValueError, match="run out"):
        replay(record | {"draws": [cards[:2] for cards in draws], "turns": []})


def test_a_record_never_loads_a_bot_file(cli):
    cli(*PLAY, "--record", "g.json")
    Path("bot.py").write_text("open('ran', 'w')")
    run = cli(
        "mindreader", "--resume", saved(read_record("g.json") | {"seats": ["human", "bot.py:X"]})
    )
    assert (run.status, Path("ran").exists()) == (2, False)


def test_no_earlier_file_is_lost(cli):
    for name in ("g.json", "g-2.json"):
        Path(name).write_text(name)
    cli(*PLAY, "--record", "g.json", typed="resign\ny\n")
    assert (Path("g.json.bak").read_text(), Path("g-2.json").read_text()) == ("g.json", "g-2.json")
    assert (read_record("g.json")["result"]["reason"], read_record("g-3.json")["result"]) == (
        "resigned",
        None,
    )


def test_a_record_that_cannot_be_written_is_refused_before_play(cli):
    run = cli(*PLAY, "--record", "nowhere/g.json", typed="1\n")
    assert (run.status, "Turn 1" in run.out) == (2, False)
    assert "cannot write nowhere/g.json" in run.err


def test_a_kill_loses_no_finished_turn(tmp_path):
    terminal = Terminal(*PLAY, "--record", tmp_path / "g.json")
    for _ in range(3):
        terminal.answer("help): ", "1")
    terminal.child.expect_exact("Turn 4")
    terminal.child.kill(signal.SIGKILL)
    terminal.finish()
    assert len(replay(read_record(tmp_path / "g.json")).turns) == 3


def test_resuming_a_fenced_record_keeps_the_notes_around_it(cli):
    cli(*PLAY, "--record", "g.md", typed="1\n")
    Path("g.md").write_text(notes := f"My notes\n```\n{Path('g.md').read_text()}```\n")
    assert cli("mindreader", "--resume", "g.md", typed="resign\nn\n").status == 0
    assert Path("g.md.bak").read_text() == notes
    assert read_record("g.md")["result"]


def test_all_records_are_checked_and_the_failures_listed(cli):
    unfinished = read_record(ROOT / "tests/formats/record-1-unfinished.json")
    silly = read_record(ROOT / "tests/formats/record-1-silly.json")
    good, bad, *rest = map(json.dumps, [RECORDS[1], changed(("turns", 3), 7), silly, unfinished])
    Path("all").write_text("\n".join([good, bad, "", good[:-9], *rest]))
    run = cli("replay", "all", "--all")
    second, third, summary = run.out.splitlines()
    assert run.status == 2
    assert second.startswith("Game 2: turn 4: a turn must be an object")
    assert third.startswith("Game 3 (line 4): it is cut off")
    assert summary == "Checked: 5. Passed: 3 (1 unfinished). Failed: 2."
    found = json.loads(cli("replay", "all", "--all", "--json").out)
    assert [(each["game"], each["line"]) for each in found.pop("failures")] == [(2, 2), (3, 4)]
    counts = {"games": 5, "passed": 3, "unfinished": 1, "distinct": 4}
    assert found == counts | {"diagnosis": None, "suspects": [], "readings": []}
    assert "cut off" in cli("replay", "all", "--game", 3).err


@pytest.mark.parametrize(
    ("text", "out"),
    [("\n", ""), (f"{json.dumps(RECORDS[0])}\n1\0x", "so far: 1.")],
    ids=["empty", "binary"],
)
def test_a_file_that_cannot_be_read_through_does_not_pass(cli, text, out):
    Path("all").write_text(text)
    run = cli("replay", "all", "--all")
    assert (run.status, out in run.out) == (2, True)


def test_a_long_deal_shows_progress_apart_from_its_result(cli, monkeypatch):
    case = DECKS["long"]
    result = {key: case[key] for key in ("winner", "reason", "turns")}
    saved(
        {
            "format": 1,
            "game": "silly",
            "players": ["A", "B"],
            "deck": case["deck"],
            "result": result,
        }
    )
    assert cli("replay", "g.json", "--json").err == ""
    monkeypatch.setattr("littlegames.support.progress.QUIET_SECONDS", 0)
    assert cli("replay", "g.json", "--json") == (0, f"{json.dumps(result)}\n", "1,000 turns\n")
