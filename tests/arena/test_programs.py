"""Bots in any language, and the processes that all bots run in."""

import json
import os
import pickle
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from helpers import BOT, COMMAND, ROOT, card, doc_example

from littlegames.arena import lines
from littlegames.lab.experiment import Experiment
from littlegames.lab.playing.running import run
from littlegames.mindreader import Attack, Rules
from littlegames.mindreader.cards import Action, Condition, Trigger
from littlegames.mindreader.cards.clauses import ACTIONS, CONDITIONS, TRIGGERS
from littlegames.records.mindreader import replay

needs_java = pytest.mark.skipif(
    not (shutil.which("javac") or os.environ.get("CI")), reason="needs a JDK"
)
THRIFTY = doc_example("docs/bots.md", "java")
ANSWER = "List<String> keepsMyHand"  # on line 18
CARD_TABLE = "name,type,copies,damage,ban\nدفعة قوية,attack,9,2,throw\n投げ,throw,9,3,\n"
TEXT_TABLE = """name,type,copies,text
Scorch,attack,6,"2 damage; if it loses, if you have 4 lives or fewer, 1 damage"
Barricade,block,6,"win, lose or tie, gain 3 shield; take a random card from your discards"
Venom,throw,6,"fast; opponent gains 2 poison; win, lose or tie, gain 1 power"
"""
PROGRAM = f"""#!{sys.executable}
import sys
for line in sys.stdin:
    word, *values = line.split()
    {{}}
    if word == "legal":
        print(values[0], flush=True)
"""


def write(name, text):
    (path := Path(name)).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    path.chmod(0o755)


@pytest.fixture
def simulate(cli):
    def play(player, more="", games=2):
        words = f"simulate mindreader --seed 1 --workers 1 --json --records out.jsonl {more}"
        return cli(*words.split(), "--games", games, "--players", player, "easy")

    return play


def records():
    return [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]


@needs_java
def test_the_documented_java_bot_plays_here_and_at_the_console(cli):
    write("Thrifty.java", THRIFTY)
    words = doc_example("docs/bots.md", "sh", 1).replace("1000", "20").split()[1:]
    status, out, _ = cli(*words, "--json")
    assert (status, json.loads(out)["games"]) == (0, 20)
    words = "mindreader --bot Thrifty.java --seed 1 --unrecorded"
    status, out, err = cli(*words.split(), typed="1\n1\n")
    assert (status, err, "Turn 3" in out, "Thrifty" in out) == (0, "", True, True)
    assert os.listdir() == ["Thrifty.java"]  # noqa: PTH208


@needs_java
def test_java_of_several_renamed_files_in_a_package_plays_cards_in_any_script(simulate):
    bot = THRIFTY.replace("rng.nextInt(cards.size())", "Last.of(cards)")
    write("ann/ann_12_Thrifty-1.java", f"\ufeffpackage cs.hw; // class Old\n{bot}")
    write("ann/ann_13_Last.java", "package cs.hw; class Last extends Sizes {}")
    sizes = "public class Sizes { static int of(java.util.List<?> l) { return l.size() - 1; } }"
    write("ann/ann_14_Sizes.java", f"package cs.hw; {sizes}")
    write("ann/ThriftyTest.java", "import org.junit.Test; class ThriftyTest { Thrifty bot; }")
    write("cards.csv", CARD_TABLE)
    status, _, err = simulate("ann/ann_12_Thrifty-1.java", "--cards cards.csv")
    assert status == 0, err
    assert "投げ" in {turn["played"][0] for record in records() for turn in record["turns"]}


@needs_java
def test_a_java_project_finds_its_other_packages_and_its_resources(simulate):
    bot = THRIFTY.replace("rng.nextInt(cards.size())", "util.deep.First.of(new Sizes())")
    write("src/main/java/Game/Thrifty.java", f"package Game; import Aids.*; {bot}")
    write("src/main/java/Aids/Sizes.java", "package Aids; public class Sizes {}")
    size = 'First.class.getResource("/a").getPort() * First.class.getResource("b").getPort()'
    first = f"public class First {{ public static int of(Object o) {{ return 0 * {size}; }} }}"
    write("src/main/java/util/deep/First.java", f"package util.deep; {first}")
    write("src/main/java/util/deep/b", "")
    write("src/main/resources/a", "")
    status, _, err = simulate("src/main/java/Game/Thrifty.java")
    assert status == 0, err


@needs_java
def test_what_keeps_java_from_starting_is_named(simulate):
    write("Thrifty.java", THRIFTY.replace("String[] args", "String args"))
    assert "'Error: Main method not found" in simulate("Thrifty.java").err
    write("Thrifty.java", THRIFTY.replace("Scanner in", "Aid aid; Scanner in"))
    write("Aid.java", "class Aid {")
    assert "Aid.java has a compile error" in simulate("Thrifty.java").err


@pytest.mark.parametrize(
    ("start", "told"),
    [
        ("#!/bin/sh\r\n", "Windows line endings"),
        ("#!/usr/bin/env sh\r\n", "Windows line endings"),
        ("#!/no/ruby -w\n", "#!/no/ruby, which is not on this machine"),
    ],
)
def test_so_is_what_keeps_a_script_from_starting(simulate, start, told):
    write("bot", f"{start}echo jab")
    assert told in simulate("bot").err


@needs_java
@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("lost = 1;", "compile error: cannot find symbol: variable lost (Bot-1.java, line 18)"),
        ('System.out.println("hm");', "wrote 'hm' on standard output"),
        ("legal.get(99);", "IndexOutOfBoundsException"),
        ("while (++calls > 1) calls = 2;", "overran its time of 0.5 s (Bot-1.java, line 18)"),
        ("if (++calls > 1) args = new String[1 << 28];", "heap space (Bot-1.java, line 18)"),
    ],
)
def test_a_java_fault_is_called_what_it_is(simulate, code, told):
    source = THRIFTY.replace(ANSWER, f"{code} {ANSWER}")
    write("Bot-1.java", source.replace("Scanner in", "int calls = 0; Scanner in"))
    status, _, err = simulate("Bot-1.java", "--move-time 0.5 --memory 200")
    assert (status, told in err.replace(f"{Path.cwd()}{os.sep}", "")) == (2, True), err


def test_a_missing_jdk_is_named(simulate, monkeypatch):
    write("Thrifty.java", THRIFTY)
    monkeypatch.setenv("PATH", "")
    assert "needs a JDK" in simulate("Thrifty.java").err


def views_in(record):
    views = []
    replay(record, watch=lambda game: views.append(game.view(0)))
    return [view for view in views if view.legal or view.result]


def counters_seen(views):
    """The sides and counters that were ever above 0."""
    sides = [(who, getattr(view, who)) for view in views for who in ("me", "opponent")]
    return {(who, place) for who, side in sides for place, n in enumerate(side.counters) if n}


CLASSIC_OPENING = {
    "rule tie_effects 0",
    "card suplex throw 2 0 1 block 0 0 0 0",
    "name all-in All-In",
    "clause guard lands - 0 return 0",
    "clause all-in always - 0 discard-hand 0",
    "counters opponent 0 0 0",
}
TEXT_OPENING = {
    "card scorch attack 2 0 0 - 0 0 0 0",
    "clause scorch lands - 0 damage 2",
    "clause scorch loses low-lives 4 damage 1",
    "clause venom lands - 0 fast 0",
}


@pytest.mark.parametrize(
    ("cards", "opening"), [("classic", CLASSIC_OPENING), ("text.csv", TEXT_OPENING)]
)
def test_the_lines_tell_a_program_its_views_and_no_more(simulate, cards, opening):
    write("text.csv", TEXT_TABLE)
    write("bots/log", PROGRAM.format("print(line, end='', file=open('heard', 'a'))"))
    assert simulate("bots/log", f"--cards {cards}", games=1).status == 0
    heard, said, history = [], {}, []
    views = views_in(records()[0])
    rules = views[0].rules
    kinds = {card.id: card for card in rules.kinds}
    for line in Path("bots/heard").read_text().rpartition("\ngame\n")[2].splitlines():
        word, said[word] = lines.split(line)
        if word == "exchange":
            history.append(lines.exchange_in(said.pop(word), kinds))
        elif word in ("choose", "over"):
            heard.append(lines.view_in(said, rules, kinds, history))
            assert len(said) == 14 + (word == "choose")
            said = {}
    assert opening <= set(Path("bots/heard").read_text().splitlines())
    assert heard == views
    assert bool(counters_seen(views)) == rules.needs_text


def test_a_python_bot_in_its_own_process_gets_the_views_that_the_engine_makes(simulate):
    write("text.csv", TEXT_TABLE)
    save = "print(__import__('pickle').dumps(view).hex(), file=open('seen', 'a'))"
    write("bot.py", BOT.format(save))
    assert simulate("bot.py", "--cards text.csv", games=4).status == 0
    seen = [pickle.loads(bytes.fromhex(line)) for line in Path("seen").read_text().split()]
    expected = []
    for record in records():
        seat = [each != "easy" for each in record["players"]].index(True)
        replay(record, watch=lambda game, seat=seat: expected.append(game.view(seat)))
    assert seen == [view for view in expected if view.legal]
    assert len(counters_seen(seen)) == 6
    assert [card.clauses for card in seen[0].deck] == [card.clauses for card in expected[0].deck]


def test_the_documented_bot_that_reads_clauses_plays_its_hardest_blow(simulate):
    write("text.csv", TEXT_TABLE)
    write("bruiser.py", doc_example("docs/bots.md", index=1))
    assert simulate("bruiser.py", "--cards text.csv", games=1).status == 0
    views = views_in(records()[0])
    played = [each.mine.id for each in views[-1].history if each.mine]
    could = ["scorch" in [card.id for card in view.legal] for view in views if view.legal]
    assert any(could)
    assert [each == "scorch" for each in played] == could


def test_the_docs_give_every_name_that_a_clause_line_can_hold():
    """Bots rely on these names, so renaming a trigger, a condition or an action must fail here."""
    row = r"^\| (Trigger|Condition|Action) \| (.*) \| (.*) \|$"
    documented = {}
    for part, names, wordings in re.findall(row, (ROOT / "docs/bots.md").read_text("utf-8"), re.M):
        for name, words in zip(names.split(", "), wordings.split("; "), strict=True):
            documented[part, name.strip("`").upper().replace("-", "_")] = words
    expected = {("Trigger", "LANDS"): "none: when the card lands"}
    for kind, table in ((Trigger, TRIGGERS), (Condition, CONDITIONS), (Action, ACTIONS)):
        expected |= {(kind.__name__, part.name): each.words for part, each in table.items()}
    del expected["Action", "NOTHING"]  # "No effect" makes no clause.
    assert documented == expected
    assert "clause" not in lines.of_rules(Rules(cards=[card("Dud", "attack", "no effect")] * 9))


def test_a_stray_line_loses_one_game_and_is_not_taken_for_the_next_answer(simulate):
    write("chatty", PROGRAM.format("if line == 'turn 2\\n': print(1)"))
    assert simulate("chatty", "--forfeit", games=3).status == 0
    assert [len(record["turns"]) for record in records()] == [1] * 3
    assert all("turn 2: it wrote '1' on standard output" in each["fault"] for each in records())


def test_a_program_that_dies_at_once_is_found_before_any_game(simulate):
    write("dies", PROGRAM.format("sys.exit('no weights')"))
    assert (
        "dies ended its process, with status 1, after saying 'no weights'" in simulate("dies").err
    )


class Doom(Attack):
    name = "Doom"

    def play_card(self, play):
        play.hurt(50)


def test_a_python_bot_holds_a_card_with_code_of_its_own(cli):
    write("bot.py", BOT.format("assert type(view.legal[0]).__name__ == 'Doom'"))
    rules = {"cards": [Doom()] * 9, "tie_effects": True}
    tally = run(Experiment("mindreader", rules, 2, 1, ("bot.py", "random")))
    assert tally.lengths == {1: 2}


def test_a_bot_runs_in_its_folder_with_no_cache_from_an_earlier_match(simulate):
    write("ann/weights.json", "[]")
    top = "import functools, json\nmade = functools.cache(lambda: json.load(open('weights.json')))"
    move = "made().append(self); assert set(made()) == {self}"
    write("ann/bot.py", top + BOT.format(move))
    assert simulate("ann/bot.py", "--match 1", games=3).status == 0


POOLED = """
import multiprocessing, os, time

def hog(megabytes):
    held = b"x" * megabytes * 2**20
    open("child", "w").write(str(os.getpid()))
    time.sleep(99)

class Bot:
    def __init__(self, rng): ...

    def choose(self, view):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            pool.apply(hog, [{}])
"""


def test_a_spawned_child_counts_towards_memory(simulate):
    write("pooled.py", POOLED.format(200))
    assert "ran out of memory: the limit is 200 MB" in simulate("pooled.py", "--memory 200").err


FORKING = """
import multiprocessing, time

TABLE = b"x" * 80 * 2**20

def think(megabytes):
    own = b"x" * megabytes * 2**20
    time.sleep(99 if megabytes else 1)

class Bot:
    thought = False

    def __init__(self, rng): ...

    def choose(self, view):
        if not Bot.thought:
            fork = multiprocessing.get_context("fork").Process
            children = [fork(target=think, args=[{}]) for _ in range(4)]
            for child in children:
                child.start()
            for child in children:
                child.join()
            Bot.thought = True
        return view.legal[0]
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells what is shared")
def test_memory_that_forked_children_share_counts_once_and_their_own_adds_up(simulate):
    write("sharing.py", FORKING.format(0))
    status, _, err = simulate("sharing.py", "--memory 200")
    assert status == 0, err
    write("greedy.py", FORKING.format(40))  # No one process is over the limit.
    assert "the limit is 200 MB" in simulate("greedy.py", "--memory 200 --move-time 20").err


def test_a_bot_and_its_children_end_when_the_referee_is_killed(cli):
    write("pooled.py", POOLED.format(0))
    with subprocess.Popen(
        [*COMMAND, "mindreader", "--bot", "pooled.py"], stdin=subprocess.PIPE
    ) as referee:
        referee.stdin.write(b"1\n")
        referee.stdin.flush()
        while not Path("child").exists() and referee.poll() is None:
            time.sleep(0.05)
        family = psutil.Process(referee.pid).children(recursive=True)
        referee.kill()
    assert len(family) >= 3
    deadline = time.monotonic() + 10
    while any(map(is_running, family)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
