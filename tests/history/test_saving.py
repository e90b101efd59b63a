"""The console's memory, through the command."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from helpers import COMMAND, ROOT, Terminal, doc_example
from history.sittings import HABITS, records_of

from littlegames.history import saved, summaries
from littlegames.history.saved import SavedGames

# With no specials nobody is banned, so that each answer is one turn.
PLAY = ("mindreader", "--rule", "specials=0", "--rule", "basics=12")
SHORT = "1\n1\n1\nresign\n"
ONE_CARD = "1\nresign\n"  # In two SHORT games, luck can make the first card a proven habit.


@pytest.fixture
def history(cli):
    return lambda *argv: json.loads(cli("history", "--json", *argv).out)


@pytest.fixture(scope="module")
def blocking():
    return records_of(HABITS["blocking"], 3)


@pytest.fixture
def known_blocker(blocking):
    for record in blocking:
        SavedGames().save(record)


def exported(cli):
    cli("history", "--export", "all.jsonl")
    return [json.loads(line) for line in Path("all.jsonl").read_text().splitlines()]


def read_in(out):
    return " ".join(
        re.search(r"(I have been watching|I cannot read you).*(?=Score)", out, re.S)[0].split()
    )


def test_an_export_of_several_players_is_credited_to_none_of_them(cli, history):
    for name in ("Ann", "Zed", "ann"):
        cli(*PLAY, "--level", "easy", "--names", name, typed=ONE_CARD)
    exported(cli)
    shown = cli("history", "all.jsonl").out
    assert ("Games of several players" in shown, "one of: ann, Zed." in shown) == (True, True)
    assert history("all.jsonl")["player"] is None
    assert history("all.jsonl", "--player", "Ann")["player"] == "ann"


def test_every_game_is_saved_and_the_player_is_told_once(cli, history):
    first = cli(*PLAY, "--record", "game.json", typed=SHORT + "y\nresign\ny\n")
    second = cli(*PLAY, "--level", "easy", typed="1\n")
    assert ["games are saved" in run.out + run.err for run in (first, second)] == [True, False]
    shown = history()
    assert [(game["opponent"], game["result"], game["turns"]) for game in shown["played"]] == [
        ("psychic", "lost", 3),
        ("psychic", "lost", 0),
        ("easy", None, 1),
    ]
    assert (shown["games"], shown["scores"]) == (3, {"psychic": {"won": 0, "lost": 2, "drawn": 0}})
    assert exported(cli)[0].items() > json.loads(Path("game.json").read_text()).items()
    assert history("all.jsonl")["costs"] == shown["costs"]


def test_a_game_resigned_at_once_has_no_cards_to_count(cli):
    assert "In your last game you played no cards." in cli(*PLAY, typed="resign\n").out


def test_looking_and_unrecorded_play_leave_nothing_behind(cli, data_folder):
    assert "No games yet" in cli("history").out
    assert "no finished game is saved" in cli("review").err
    assert "no unfinished game is saved" in cli("mindreader", "--resume").err
    assert "you played 3 cards" in cli(*PLAY, "--unrecorded", typed=SHORT).out
    assert not data_folder.exists()


def test_saving_can_be_switched_off_and_on(cli, history):
    for switch, games in (("off", 0), ("on", 1)):
        cli("history", "--saving", switch)
        cli(*PLAY, typed=SHORT)
        assert history()["games"] == games


def test_each_way_to_a_review_shows_the_same(cli):
    out = cli(*PLAY, "--record", "game.json", typed=SHORT + "review\nturns\ny\n1\n").out
    review = cli("review", "game.json").out
    assert review.startswith("Review")
    assert review.replace("Add --turns", "Type turns").replace("--try", "try") in out
    assert cli("review", "game.json", "--turns").out in out
    step = re.search("To review one: littlegames (.*)", cli("history").out)[1]
    assert cli("review").out == cli(*step.split()).out == review
    assert "--resume --game 2" in cli("review", "--game", 2).err
    assert "there is none" in cli("review", "--game", 3).err


@pytest.mark.parametrize("how", [[], ["mindreader", "--resume"], ["mindreader", "--resume", "g"]])
def test_an_unfinished_game_goes_on_as_the_same_game(cli, history, how):
    cli(*PLAY, "--names", "Ann", "--record", "g", typed="1\n1\n")
    assert "unfinished game: Ann against Computer, 2 turns in" in cli().out
    from_menu = "" if how else "10\n"
    assert "Resuming after turn 2" in cli(*how, typed=f"{from_menu}1\nresign\n").out
    assert [(game["turns"], game["result"]) for game in history()["played"]] == [(3, "lost")]
    assert "unfinished" not in cli().out


def test_psychic_starts_from_the_past_and_says_what_history_says(cli, history, known_blocker):
    out = cli(*PLAY, "--rule", "hand=12", "--watch", typed="1\nresign\n").out
    assert "I expected a block" in out
    assert read_in(out) == " ".join(history()["read"])
    assert "your last 4 games you gave this away: You blocked" in read_in(out)


@pytest.mark.parametrize("argv", [["--names", "Ann"], ["--unrecorded"], ["--seed", 1]])
def test_another_name_a_guest_or_a_seed_starts_fresh(cli, known_blocker, argv):
    assert "In your last game you played 3 cards" in cli(*PLAY, *argv, typed=SHORT).out


def test_a_seed_repeats_whatever_is_saved(cli, blocking):
    argv, typed = (*PLAY, "--seed", 1, "--watch"), SHORT + "y\n" + SHORT
    first = cli(*argv, typed=typed).out
    SavedGames().save(blocking[0])
    assert cli(*argv, typed=typed).out == first
    assert "In your last 2 games you played 6 cards" in first


def test_a_game_belongs_to_the_people_who_played_it(cli, history):
    cli(*PLAY, "--two-players", typed="\n1\n\n1\n\nresign\n")
    cli(*PLAY, "--two-players", "--names", "Bob", "Ann", typed="\nresign\n")
    cli(*PLAY, "--level", "easy", "--names", "ANN", "You", typed="resign\n")
    assert history("--player", "You")["games"] == 0
    assert [game["result"] for game in history("--player", "ann")["played"]] == ["won", "lost"]
    cli(*PLAY, typed=SHORT)
    assert (history()["player"], history()["games"]) == ("You", 1)
    assert "the games of: ann, bob, player 1, player 2." in cli("history").out


def test_a_forgotten_player_leaves_no_trace(cli, history, data_folder):
    for name in ("Zebedee", "You"):
        cli(*PLAY, "--names", name, typed=SHORT)
    assert cli("history", "--forget", "--player", "zebedee").out == "Erased 1 game.\n"
    assert not any(b"ebedee" in path.read_bytes() for path in data_folder.iterdir())
    assert history()["games"] == 1
    terminal = Terminal("history", "--forget")
    terminal.answer("(y/n): ", "")
    assert (terminal.finish(), history()["games"]) == (0, 1)
    cli("history", "--forget")
    assert not any(path.read_bytes() for path in data_folder.iterdir())


def test_erasing_leaves_no_stale_copy_in_a_page_that_others_share(data_folder):
    """Rows are moved between pages, and `secure_delete` misses what they leave."""
    saved, rng = SavedGames(), Random(1)
    saved.save({"result": None})
    with closing(sqlite3.connect(saved.path)) as db, db:
        db.execute("PRAGMA secure_delete = ON")
        for n in range(2, 900):
            name = rng.choice(["ann", "ann", "zebedee"])
            db.execute("INSERT INTO games VALUES (?, 0, 1, ?)", (n, name))
            db.execute("INSERT INTO people VALUES (?, ?, 0, NULL)", (n, name))
        for n in rng.sample(range(900), 900):
            summary = "x" * rng.randrange(900)
            db.execute("UPDATE people SET summary = ? WHERE game = ?", (summary, n))
    assert saved.forget("Zebedee") > 200
    assert not any(b"zebedee" in path.read_bytes() for path in data_folder.iterdir())


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_only_the_owner_can_read_the_games_in_a_folder_that_exists(data_folder):
    data_folder.mkdir(0o755, exist_ok=True)
    (saved := SavedGames()).save({"result": None})
    assert saved.path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("fault", ["no folder", "damaged", "newer"])
def test_a_bad_home_is_told_once_and_never_stops_play(cli, data_folder, fault):
    path = data_folder if fault == "no folder" else SavedGames().path
    path.parent.mkdir(exist_ok=True)
    path.write_text("" if fault == "newer" else "not a database" * 99)
    if fault == "newer":
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    status, out, err = cli(typed="3\n" + ONE_CARD + "y\n" + ONE_CARD + "review\n")
    assert (status, err.count("Warning"), path.read_bytes()) == (0, 1, before)
    assert "In your last 2 games you played 2 cards" in out
    assert "Review" in out


@pytest.mark.parametrize(
    "damage",
    [
        "record = substr(record, 1, 99)",
        "record = replace(record, 'You', 'Y' || x'ff')",
        "record = x'ff7b'",
        "record = '[]'",
        "saved = 1e300",
    ],
)
def test_one_damaged_game_is_named_and_spoils_no_other(cli, history, known_blocker, damage):
    history()  # Its cached summary must not hide the damage.
    with closing(sqlite3.connect(SavedGames().path)) as db, db:
        db.execute(f"UPDATE games SET {damage} WHERE number = 2")
    named = "Saved game 2 is damaged"
    assert named in cli("history").out
    assert (history()["games"], history()["damaged"]) == (2, [2])
    assert named in cli("history", "--export", "all.jsonl").err
    assert history("all.jsonl")["games"] == 2
    played = cli(*PLAY, typed=ONE_CARD)
    assert "your last 3 games" in played.out
    assert played.err.count(named) == 1


@pytest.mark.parametrize(
    "damage",
    [
        "'[1'",
        "replace(summary, 'You', 'Y' || x'ff')",
        "replace(summary, 'taken', 'tbken')",
        "replace(summary, 'normal', 'nurmal')",
        "json_set(summary, '$.cost', 'x')",
        "json_set(summary, '$.choices[0].taken.block', 0)",
    ],
)
def test_a_damaged_summary_is_made_again(history, known_blocker, damage):
    before = history()
    with closing(sqlite3.connect(SavedGames().path)) as db, db:
        db.execute(f"UPDATE people SET summary = {damage} WHERE game = 3")
    assert history() == before


def test_a_records_own_seat_is_the_side_shown(cli, history, blocking):
    record = blocking[0] | {"players": ["Host", "Guest"], "seats": ["human", "human"], "seat": 1}
    Path("guest.json").write_text(json.dumps(record))
    assert history("guest.json") == history("guest.json", "--player", "Guest")
    assert history("guest.json", "--seat", "0")["player"] == "Host"
    assert cli("review", "guest.json").out.startswith("Review: Guest against Host")
    Path("guest.json").write_text(json.dumps(record | {"seat": 2}))
    assert '"seat" must be' in cli("history", "guest.json").err


@pytest.mark.parametrize(("first", "kind"), [("easy", "easy"), ("mine.py", "bot")])
def test_simulated_games_are_totalled_by_level(cli, history, first, kind):
    Path("mine.py").write_text(doc_example("docs/bots.md"))
    cli(
        "simulate", "mindreader", "--players", first, "normal", "--games", 2, "--records", "r.jsonl"
    )
    assert list(history("r.jsonl")["scores"]) == ["normal"]
    assert list(history("r.jsonl", "--seat", "1")["scores"]) == [kind]


def test_a_game_that_could_not_be_saved_at_first_is_saved_later(cli, history, monkeypatch):
    cli(*PLAY, typed="1\n")
    monkeypatch.setattr(saved, "PATIENCE", 0)
    answers = iter(["1\n", "resign\n", "y\n", "1\n", "quit\n"])
    with closing(sqlite3.connect(SavedGames().path)) as other:
        other.execute("BEGIN IMMEDIATE")

        def answer(prompt):
            if (text := next(answers).strip()) == "quit":
                other.rollback()
            return text

        monkeypatch.setattr("littlegames.console.screen.read_line", answer)
        assert "locked" in cli("mindreader", "--resume").err
    assert [(each["turns"], each["result"]) for each in history()["played"]] == [
        (2, "lost"),
        (1, None),
    ]


def test_consoles_at_once_lose_nothing(history):
    argv = [*COMMAND, *PLAY, "--level", "easy"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    consoles = [subprocess.Popen(argv, **pipes) for _ in range(2)]
    for console in consoles:
        console.stdin.write(b"1\n1\nresign\ny\n" * 8)
        console.stdin.close()
    assert [console.wait() for console in consoles] == [0, 0]
    assert [(each["turns"], each["result"]) for each in history()["played"]] == [(2, "lost")] * 16


def test_two_consoles_that_go_on_with_one_game_each_keep_theirs(cli, history):
    cli(*PLAY, "--record", "game.json", typed="1\n")
    cli("mindreader", "--resume", typed="1\n")
    cli("mindreader", "--resume", "game.json", typed="1\n1\n")
    assert [game["turns"] for game in history()["played"]] == [2, 3]


def test_the_first_prompt_waits_for_neither_the_past_nor_numpy(known_blocker):
    argv = [sys.executable, "-X", "importtime", *COMMAND[1:]]
    done = subprocess.run(argv, input="3\n", capture_output=True, text=True, check=True)
    assert "Your card" in done.stdout
    assert "numpy" not in done.stderr


def test_a_game_is_judged_only_once(cli, history, monkeypatch):
    cli(*PLAY, "--level", "easy", typed=SHORT)
    monkeypatch.delattr(summaries, "summarise")
    assert history()["played"][0]["cost"] is not None


def test_old_games_shed_their_choices_and_keep_their_cost(history, known_blocker, monkeypatch):
    whole = history()
    with monkeypatch.context() as patch:
        patch.setattr(summaries, "JUDGED", 1)
        assert history()["costs"] == whole["costs"]
    kept = [json.loads(game.summary) for game in SavedGames().games_of("You")]
    assert [bool(summary["choices"]) for summary in kept] == [False, False, True]
    assert history() == whole


def test_the_first_format_still_opens(cli, history, data_folder):
    data_folder.mkdir()
    with closing(sqlite3.connect(SavedGames().path)) as db:
        db.executescript((ROOT / "tests/formats/history-1.sql").read_text("utf-8"))
    assert [(game["opponent"], game["result"], game["turns"]) for game in history()["played"]] == [
        ("psychic", "lost", 3),
        ("easy", None, 1),
    ]
    first, second = history()["played"]  # The summaries in the file know of neither.
    assert (first["gain"] is None, second["decks"]) == (False, ["sluggers", "sluggers"])
    assert history("--player", "Bob")["played"][0]["result"] == "won"
    assert cli("review", "--game", 1).status == 0
    assert "Resuming after turn 1" in cli(typed="10\n").out


def test_a_file_of_records_is_read_for_one_seat(cli, history, blocking):
    Path("many").write_text("\r\n\r\n".join(map(json.dumps, blocking)), "utf-16")
    Path("one").write_text(json.dumps(blocking[0], indent=2), "utf-8-sig")
    assert "You blocked on all" in history("many")["habits"][0]["text"]
    assert (
        history("many", "--seat", 1) == history("many", "--player", "computer") != history("many")
    )
    assert history("one")["played"] == history("many")["played"][:1]
    assert "no such game" in cli("history", "many", "--player", "Nobody").out
    for name in ("one", "many"):
        step = re.search("To review one: littlegames (.*)", cli("history", name).out)[1]
        assert cli(*step.split()).status == 0


@pytest.mark.parametrize("indent", [None, 2])
def test_a_fenced_record_reads_as_a_bare_one(history, blocking, indent):
    Path("bare").write_text(text := json.dumps(blocking[0], indent=indent))
    Path("fenced").write_text(f"```json\n{text}\n```\n")
    assert history("fenced") == history("bare")
    assert history("fenced")["games"] == 1


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("history missing", "missing: No such file"),
        ("history bad", "bad: line 2: "),
        (f"history {ROOT}/tests/formats/record-1-silly.json", "Silly"),
        ("history bad --forget", "all the saved games"),
        (f"history --export {os.devnull}/all", "cannot write"),
        ("mindreader --watch --level hard", "needs that level"),
        ("mindreader --game 1", "goes with --resume"),
        ("mindreader --names A B C", "one or two names"),
    ],
)
def test_bad_input_is_named(cli, blocking, argv, cause):
    Path("bad").write_text(f"{json.dumps(blocking[0])}\n{json.dumps(blocking[0] | {'turns': []})}")
    status, _, err = cli(*argv.split())
    assert status == 2
    assert cause in err
