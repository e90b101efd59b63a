"""`littlegames replay --all`: one file's failures, or a mark for each student of a class."""

import argparse
import json
import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from littlegames.classroom.labels import labels_of
from littlegames.classroom.unpacking import holds_files
from littlegames.lab.reports.page import csv_of, html_of
from littlegames.marking import findings, handback, report
from littlegames.marking.checking import Check, FileCheck
from littlegames.marking.class_rules import ClassRules
from littlegames.marking.students import Mark, is_stray, marks_for
from littlegames.support.errors import BadInputError, blame
from littlegames.support.files import Output, write_file
from littlegames.support.progress import progress_bar
from littlegames.support.signals import keeping_work
from littlegames.support.streams import printable, warn

from . import options, outputs


def run(args: argparse.Namespace) -> None:
    """Check one file, or mark a class: several files, a folder, a zip, or any request for marks."""
    path = args.files[0]
    if len(args.files) > 1 or holds_files(path) or args.csv or args.handbacks:
        _mark_class(args)
    else:
        _check_file(path, _class_rules(args) if args.rule or args.cards else None, args.json)


def _class_rules(args: argparse.Namespace) -> ClassRules:
    """The class's rules. --rule applies to each game that accepts all of its settings."""
    rules, errors = ClassRules(), {}
    try:
        rules = rules._replace(silly=options.house_rules("silly", args.rule))
    except BadInputError as error:
        errors["Silly"] = error
    try:
        rules = rules._replace(
            mindreader=options.mindreader_rules(args),
            extra_credit="tie_effects" not in options.rules_given("mindreader", args.rule),
        )
    except BadInputError as error:
        if args.cards:
            raise
        errors["Mind Reading"] = error
    if len(errors) == 2:
        causes = (f"for {game}, {error}" for game, error in errors.items())
        raise BadInputError("\n  ".join(["neither game can be played by those rules:", *causes]))
    return rules


def _check_file(path: Path, rules: ClassRules | None, as_json: bool) -> None:
    """List the records that fail, and sum up even if stopped early."""
    check, file = Check(rules), FileCheck(path.name)
    with keeping_work() as stop:
        with stop.put_off(), blame(path), progress_bar(None) as advance:
            check.read(path, file, advance)
            check.conclude()
        if check.games and as_json:
            print(json.dumps(report.summary_of(check)))
        elif check.games:
            print(printable("\n".join(findings.tell_file(check))))
            if check.other_rules and not rules:
                differences = printable(", ".join(check.other_rules))
                warn(f"These are not the assignment's rules: the records have {differences}.")
        if check.passed < check.games:
            raise BadInputError(f"{path}: not every record passes")


def _mark_class(args: argparse.Namespace) -> None:
    """Give every student a row, even if the run is stopped before it reaches them."""
    rules = _class_rules(args)
    # A mistyped download must not pass for one student, and replace the class's marks.
    if not any(map(os.path.lexists, args.files)):
        raise BadInputError(f"{args.files[0]}: there is no such file or folder")
    with keeping_work() as stop, ExitStack() as stack:
        scratch = stack.enter_context(TemporaryDirectory(prefix="littlegames-"))
        everyone = marks_for(args.files, rules, Path(scratch))
        pages = _check_outputs(args, everyone)
        csv = stack.enter_context(Output(args.csv)) if args.csv else None
        with stop.put_off(), progress_bar(None) as advance:
            for mark in everyone:
                mark.work_out(advance)
        cut_short = stop.early
        strays = [mark for mark in everyone if is_stray(mark, everyone)]
        marks = [mark for mark in everyone if mark not in strays]
        # Files come before the table, whose reader may close the pipe.
        if csv:
            with stop.put_off():
                csv.write(csv_of(report.rows_of(marks)))
                csv.finish(whole=not cut_short)
        if args.handbacks:
            with stop.put_off():
                _hand_back({mark: pages[mark] for mark in marks if mark.check.done}, args.handbacks)
        if args.json:
            print(json.dumps(report.class_summary_of(marks, strays)))
        else:
            report.show(marks, strays)
        if not marks:
            raise BadInputError("no student's work was found")
        if not all(mark.check.all_pass for mark in marks):
            raise BadInputError("not every student passes")


def _check_outputs(args: argparse.Namespace, marks: Sequence[Mark]) -> dict[Mark, Path]:
    """Refuse a bad place to write before any waiting, and return where each page goes."""
    outputs.check_ending(args.csv, ".csv")
    pages = {}
    if folder := args.handbacks:
        outputs.check_handbacks(folder, args.files)
        labels = labels_of([mark.student for mark in marks])
        pages = {mark: folder / f"{label}.html" for mark, label in zip(marks, labels, strict=True)}
    handed_in = [file.data for mark in marks for file in mark.student.files]
    outputs.check(args.csv, *pages.values(), files=[*args.files, *handed_in], sets=args.cards)
    return pages


def _hand_back(pages: dict[Mark, Path], folder: Path) -> None:
    with blame(f"cannot write {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
    for mark, path in pages.items():
        write_file(path, html_of(handback.page_of(mark)))
    warn(f"The students' pages are in {folder}.")
