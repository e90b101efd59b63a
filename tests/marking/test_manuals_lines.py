"""The manual's lines of Java and Python, run as a student would run them."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import doc_example
from student_programs import PAGE, mindreader_records, silly_records

SILLY, MIND_READING = silly_records(3), mindreader_records(3)


def passed(cli):
    [student] = json.loads(cli("replay", "games.jsonl", "--all", "--json", "--csv=m.csv").out)[
        "students"
    ]
    return student["verdict"], student["passed"]


def test_the_python_lines_write_records_that_pass(cli):
    exec(doc_example(PAGE) + doc_example(PAGE, index=2), lines := {})
    for game in SILLY:
        lines["save"](lines["record"](game["deck"], game["plays"], game["result"]["winner"]))
    for game in MIND_READING:  # The manual's class has written these.
        lines["save"](json.dumps(game))
    assert passed(cli) == ("passes", 6)


def java_calls():
    """What a program would call in the course of those games."""

    def arguments(*values):
        return json.dumps(values)[1:-1]

    for game in SILLY:
        deck, plays = (f"List.of({arguments(*game[key])})" for key in ("deck", "plays"))
        yield f"save(record({deck}, {plays}, {game['result']['winner']}));"
    for game in MIND_READING:
        yield "game = new GameRecord();"
        for seat, cards in enumerate(game["draws"]):
            yield from (f"game.drew({arguments(seat, card)});" for card in cards)
        for turn in game["turns"]:
            yield f"game.turn({arguments(*turn['played'], *turn['disarmed'], *turn['life'])});"
        yield f"save(game.record({arguments(game['result']['winner'])}));"


@pytest.mark.skipif(not shutil.which("javac") and not os.environ.get("CI"), reason="needs a JDK")
def test_the_java_lines_write_records_that_pass(cli):
    record, game_record, save = (doc_example(PAGE, "java", index) for index in range(3))
    imports, game_record = game_record.split("\n", 1)
    calls = "\n".join(java_calls())
    main = (
        f"public static void main(String[] words) throws Exception {{ GameRecord game; {calls} }}"
    )
    source = f"{imports} class Main {{ {record} {save} {main} }} {game_record}"
    Path("Main.java").write_text(source.replace('"Spy"', r'"\"Spy\" \\ \u00e9"'))
    subprocess.run(["java", "Main.java"], check=True)
    assert passed(cli) == ("passes", 6)
