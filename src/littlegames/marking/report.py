"""A class's marks for the teacher: as a table, as rows of a CSV file and as JSON."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rich import box
from rich.table import Column, Table

from littlegames.console.screen import Output
from littlegames.records import Record
from littlegames.support.names import isolated
from littlegames.support.streams import printable

from . import findings
from .checking import Check, FileCheck
from .students import IS_SOURCE, Mark

UNWRAPPED = 10_000  # columns, so that no sentence is broken in a file or a pipe
SCORE_PLACES, MOST_LISTED = 3, 3
SAME_DEALS = "These have the same deals, as from a group's work, a copy or a shared seed"


def tell_finding(mark: Mark) -> list[str]:
    """The lines that go with a student's verdict."""
    check = mark.check
    if not check.done:
        return [f"Stopped after {check.games:,} of the records."] if check.games else []
    if not check.files:
        return _tell_why_no_records(mark)
    lines = [f"{file.name}: {file.unreadable}." for file in check.files if file.unreadable]
    lines += findings.tell_mistakes(check)
    explained = check.diagnosis.suspects or check.diagnosis.names_unknown
    if not lines or (check.breaks_rules and not explained):
        lines += _tell_first_failure(check)
    if readings := findings.readings_of(check):
        lines += readings if check.all_pass else [f"{findings.NOT_WRONG}: {' '.join(readings)}"]
    if check.unfinished:
        lines.append(f"Unfinished games among those that pass: {check.unfinished:,}.")
    if check.all_pass and check.distinct == 1:
        lines.append("One deal cannot show that it shuffles.")
    return lines


def _tell_why_no_records(mark: Mark) -> list[str]:
    causes = [f"{name}: {why}." for name, why in mark.passed_over.items() if why != IS_SOURCE]
    if len(causes) > MOST_LISTED:
        return [*causes[:MOST_LISTED], f"{len(causes) - MOST_LISTED:,} more files hold none."]
    if causes:
        return causes
    return ["Only a program was handed in." if mark.passed_over else "There are no files."]


def _tell_first_failure(check: Check) -> list[str]:
    for file in check.files:
        if file.failed:
            where = f"{file.name}: " if len(check.files) > 1 else ""
            return [f"{where}{findings.tell_failure(file.failures[0])}."]
    return []


def show(marks: Sequence[Mark], strays: Sequence[Mark]) -> None:
    """Print a row for each student, and the totals."""
    table = Table(
        Column("Student", overflow="fold"),
        Column("Passed", justify="right", no_wrap=True),
        Column("Finding", overflow="fold"),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
    )
    names = _names_of(marks)
    for mark in marks:
        check = mark.check
        passed = f"{check.passed:,} of {check.games:,}" if check.games else "-"
        verdict, lines = findings.verdict_of(check).capitalize(), tell_finding(mark)
        finding = f"{verdict}: " + "\n".join(lines) if lines else verdict
        table.add_row(isolated(printable(names[mark])), passed, printable(finding))
    width = None if sys.stdout.isatty() else UNWRAPPED
    Output(markup=False, emoji=False, highlight=False, width=width).print(table)
    verdicts = Counter(findings.verdict_of(mark.check) for mark in marks)
    counts = [f"{verdict.capitalize()}: {count:,}." for verdict, count in verdicts.items()]
    print(f"\nStudents: {len(marks):,}.", *sorted(counts, reverse=True))
    for group in _groups_with_same_deals(marks):
        print(printable(f"{SAME_DEALS}: {', '.join(isolated(names[each]) for each in group)}."))
    if count := sum(len(mark.passed_over) for mark in marks):
        unchecked = f"Files that were not checked, such as source code: {count:,}."
        print(unchecked, "The --csv file names them.")
    if strays:
        files = [name for each in strays for name in each.passed_over or [each.student.name]]
        print(printable(f"Not taken for a student's work: {', '.join(files)}."))


def _names_of(marks: Sequence[Mark]) -> dict[Mark, str]:
    """Each student's name, with their id if a classmate has that name too."""
    namesakes = Counter(mark.student.name for mark in marks)
    names = {}
    for mark in marks:
        student = mark.student
        shows_id = student.id and namesakes[student.name] > 1
        names[mark] = f"{student.name} ({student.id})" if shows_id else student.name
    return names


def _groups_with_same_deals(marks: Sequence[Mark]) -> list[list[Mark]]:
    """Programs that really shuffle never deal alike, so the teacher will want to know."""
    groups = defaultdict(list)
    for mark in marks:
        groups[mark.check.deals].append(mark)
    return [group for deals, group in groups.items() if deals and len(group) > 1]


def rows_of(marks: Sequence[Mark]) -> Iterator[dict[str, object]]:
    """A CSV file's row for each student. Files go by the names that their students gave them."""
    names = _names_of(marks)
    groups = {mark: group for group in _groups_with_same_deals(marks) for mark in group}
    for mark in marks:
        student, check = mark.student, mark.check
        alike = [names[other] for other in groups.get(mark, []) if other is not mark]
        yield {
            "name": student.name,
            "id": student.id,
            "late": student.late,
            "verdict": findings.verdict_of(check),
            "score": round(mark.score or 0.0, SCORE_PLACES) if check.done else None,
            "passed": check.passed,
            "games": check.games,
            "distinct": check.distinct,
            "finding": " ".join(tell_finding(mark)),
            "files": ", ".join(file.name for file in check.files),
            "passed_over": ", ".join(mark.passed_over),
            "same_deals_as": " | ".join(alike),
        }


def summary_of(check: Check, file: FileCheck | None = None) -> Record:
    """The JSON for a program's records, or for those in just one of its files."""
    files = [file] if file else check.files
    failures = [failure._asdict() for each in files for failure in each.failures]
    suspects = list(check.diagnosis.suspects) if failures else []
    if failures and check.repeats and not check.breaks_rules:
        suspects = [findings.REPEATS]
    return {
        "games": (file or check).games,
        "passed": (file or check).passed,
        "unfinished": (file or check).unfinished,
        "distinct": len(file.deals) if file else check.distinct,
        "failures": failures,
        "diagnosis": suspects[0] if len(suspects) == 1 else None,
        "suspects": suspects,
        "readings": [each.sentence for each in check.diagnosis.readings],
    }


def class_summary_of(marks: Sequence[Mark], strays: Sequence[Mark]) -> Record:
    """The JSON for a class."""
    counts = "games", "passed", "unfinished", "distinct"
    students = [_student_summary(mark) for mark in marks]
    return {
        **{key: sum(student[key] for student in students) for key in counts},
        "students": students,
        "files": [row for mark in [*marks, *strays] for row in _file_summaries(mark)],
    }


def _student_summary(mark: Mark) -> Record:
    student, check = mark.student, mark.check
    causes = [file.unreadable for file in check.files if file.unreadable]
    if check.done and not check.files:
        causes = _tell_why_no_records(mark)
    failures = [f._asdict() | {"file": file.name} for file in check.files for f in file.failures]
    return {
        "name": student.name,
        "id": student.id,
        "late": student.late,
        "verdict": findings.verdict_of(check),
        "file": ", ".join(file.name for file in check.files) or None,
        "unreadable": " ".join(causes) or None,
        "done": check.done and not causes,
        **summary_of(check),
        "failures": failures,
        "passed_over": mark.passed_over,
    }


def _file_summaries(mark: Mark) -> Iterator[Record]:
    """A row for each file but source code. One with no record may have been meant to hold some."""
    passed_over = [FileCheck(name, unreadable=why) for name, why in mark.passed_over.items()]
    for file in [*mark.check.files, *passed_over]:
        if file.unreadable != IS_SOURCE:
            state = {"file": mark.path_of(file.name), "unreadable": file.unreadable}
            yield state | {"done": file.done} | summary_of(mark.check, file)
