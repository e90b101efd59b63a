"""`littlegames replay --all`: one file's failures, or one table for a class."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from rich import box
from rich.table import Column, Table

from littlegames.classroom.unpacking import Unpacker, holds_files
from littlegames.console.screen import Output
from littlegames.records import Record
from littlegames.records.checking import FileCheck
from littlegames.support.errors import BadInputError, blame, cause_of
from littlegames.support.progress import progress_bar
from littlegames.support.stopping import keeping_work
from littlegames.support.streams import printable

COUNTS = ("games", "passed", "unfinished")
NO_FILES = "the folder has no files"
UNWRAPPED = 10_000  # columns, so that no sentence is broken in a file or a pipe


def check_file(path: Path, *, as_json: bool) -> None:
    """List the records that fail as they are found, and sum up even if stopped early."""
    check, position_shown = FileCheck(path), False
    with keeping_work() as stop:
        with stop.put_off(), blame(path), progress_bar(None) as advance:
            for failure in check.run(advance, keep_all=as_json):
                if not as_json:
                    print(printable(_tell_failure(failure, position=not position_shown)))
                    position_shown |= "\n" in failure["error"]
        if check.games and as_json:
            print(json.dumps(_summary(check)))
        elif check.games:
            checked = "Checked so far" if stop.early else "Checked"
            of_those = f" ({check.unfinished:,} unfinished)" if check.unfinished else ""
            passed, failed = f"{check.passed:,}{of_those}", check.games - check.passed
            print(f"{checked}: {check.games:,}. Passed: {passed}. Failed: {failed:,}.")
            if check.done and check.silly_failed:
                print(f"Diagnosis: {_tell_suspects(check)}")
        if check.passed < check.games:
            raise BadInputError(f"{path}: not every record passes")


def check_class(paths: list[Path], *, as_json: bool) -> None:
    """Give every file a row, even if it cannot be read or the run is stopped before it."""
    with keeping_work() as stop, TemporaryDirectory(prefix="littlegames-") as scratch:
        checks: dict[Path, FileCheck] = {}
        unpacker = Unpacker(Path(scratch))
        for path in paths:
            checks |= _checks_in(path, unpacker) if holds_files(path) else {path: FileCheck(path)}
        with stop.put_off(), progress_bar(None) as advance:
            for name, check in checks.items():
                try:
                    if not check.unreadable:
                        _read_through(check, advance, keep_all=as_json)
                except (OSError, ValueError) as error:
                    check.unreadable = cause_of(error)
                    if not check.has_records:  # The lines of an essay are not failed games.
                        checks[name] = FileCheck(name, unreadable=check.unreadable)
        if as_json:
            rows = [
                {"file": str(name), "unreadable": each.unreadable, "done": each.done}
                | _summary(each)
                for name, each in checks.items()
            ]
            totals = {key: sum(getattr(each, key) for each in checks.values()) for key in COUNTS}
            print(json.dumps({**totals, "files": rows}))
        else:
            _print_table(checks)
        if not all(check.all_pass for check in checks.values()):
            raise BadInputError("not every file passes")


def _checks_in(path: Path, unpacker: Unpacker) -> dict[Path, FileCheck]:
    """At any depth. A folder that gives no file stands for itself, so that it gets a row."""
    try:
        members = sorted(unpacker.files_in(path), key=lambda each: each.path)
    except (OSError, ValueError) as error:
        return {path: FileCheck(path, unreadable=cause_of(error))}
    folders = {folder for member in members for folder in member.path.parents}
    return {
        path.joinpath(*within.parts[1:]): FileCheck(
            data or path, unreadable=None if data else refused or NO_FILES
        )
        for within, data, refused in members
        if within not in folders
    } or {path: FileCheck(path, unreadable=NO_FILES)}


def _read_through(check: FileCheck, advance: Callable[[int], None], *, keep_all: bool) -> None:
    for _ in check.run(advance, keep_all=keep_all):
        pass
    if not check.has_records:
        raise ValueError(check.failures[0]["error"])


def _summary(check: FileCheck) -> Record:
    return {key: getattr(check, key) for key in COUNTS} | {
        "failures": check.failures,
        "diagnosis": check.suspects[0] if len(check.suspects) == 1 else None,
        "suspects": check.suspects,
    }


def _print_table(checks: dict[Path, FileCheck]) -> None:
    folder = Path(os.path.commonpath([path.absolute().parent for path in checks]))
    table = Table(
        Column("File", overflow="fold"),
        Column("Passed", justify="right", no_wrap=True),
        Column("Finding", overflow="fold"),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
    )
    for path, check in checks.items():
        name = str(path.absolute().relative_to(folder))
        passed = f"{check.passed:,} of {check.games:,}" if check.games else "-"
        table.add_row(printable(name), passed, printable(_finding(check)))
    width = None if sys.stdout.isatty() else UNWRAPPED
    Output(markup=False, emoji=False, highlight=False, width=width).print(table)
    whole = sum(check.all_pass for check in checks.values())
    unreadable = sum(bool(check.unreadable) for check in checks.values())
    print(f"\nFiles: {len(checks):,}. Passed whole: {whole:,}. Unreadable: {unreadable:,}.")


def _finding(check: FileCheck) -> str:
    if check.unreadable:
        return f"Unreadable: {check.unreadable}"
    if not check.done:
        return "Stopped before its end" if check.games else "Not checked"
    if check.suspects:
        return _tell_suspects(check)
    if check.failures:
        return _tell_failure(check.failures[0], position=False)
    return f"Passes ({check.unfinished:,} unfinished)" if check.unfinished else "Passes"


def _tell_suspects(check: FileCheck) -> str:
    if not check.suspects:
        return "No one usual mistake explains all the Silly records."
    if len(check.suspects) == 1:
        return check.suspects[0]
    tie = f"{len(check.suspects)} mistakes fit equally; more records may tell them apart."
    return "\n- ".join([tie, *check.suspects])


def _tell_failure(failure: Record, *, position: bool) -> str:
    line = f" (line {failure['line']})" if failure["line"] != failure["game"] else ""
    error = failure["error"] if position else failure["error"].partition("\n")[0]
    return f"Game {failure['game']}{line}: {error}"
