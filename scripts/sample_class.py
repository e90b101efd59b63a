"""Writes the sample download of the teacher's quick start, with file names as Canvas gives them.

Run it with the environment that ./check makes: .venv/bin/python scripts/sample_class.py
"""

import json
import sys
import zipfile
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from student_programs import silly_record  # noqa: E402

SAMPLE = ROOT / "docs/start/submissions.zip"
GAMES = 20
PROGRAM = "// A student's program would be here. Marking never runs it.\n"
# How each student's program differs from the rules. None stands for handing in no games.
SLIPS = {"ann": {}, "bo": {"early": True}, "cy": {"deal": "blocks"}, "dee": None}


def games_of(name, slips):
    rng = Random(name)
    decks = (rng.sample([*range(1, 14)] * 4, 52) for _ in range(GAMES))
    return "".join(json.dumps(silly_record(deck, **slips)) + "\n" for deck in decks)


def main():
    files = {}
    for number, (name, slips) in enumerate(SLIPS.items(), 1):
        files[f"{name}_10{number}_90{number}1_SillyCardGame.java"] = PROGRAM
        if slips is not None:
            files[f"{name}_10{number}_90{number}2_games.jsonl"] = games_of(name, slips)
    with zipfile.ZipFile(SAMPLE, "w") as download:
        for name, text in files.items():
            # A bare ZipInfo has a fixed date, so every run writes the same bytes.
            download.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main()
