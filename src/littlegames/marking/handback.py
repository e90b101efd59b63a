"""A student's own page. It is made from their files alone, so it tells nothing of anybody else."""

from collections.abc import Iterator

from littlegames.lab.reports.page import Grid, Page, Section
from littlegames.support.names import isolated

from . import findings
from .checking import Check
from .students import IS_SOURCE, Mark

MOST_LISTED = 10  # failures of one file
VERDICTS = {
    findings.PASSES: "Your program passes.",
    findings.READS_DIFFERENTLY: "Your program passes, reading the assignment differently.",
    findings.FAILS: "Your program does not pass yet.",
    findings.NO_RECORDS: "No records were found, so your program could not be checked.",
}
ADD_RECORDS = "Hand in the file of records that your program writes, with one game on each line."
FAIR = "The assignment can fairly be read in this way, so it is not counted as wrong."
EARLIER = "The slip itself may be earlier, for example when a card was dealt, drawn or discarded."


def page_of(mark: Mark) -> Page:
    """The verdict, what is wrong and where, and what became of each file."""
    check = mark.check
    lines = [
        VERDICTS[findings.verdict_of(check)],
        _tell_counts(check) if check.files else ADD_RECORDS,
    ]
    if check.diagnosis.names:
        lines.append(findings.tell_names(check.diagnosis.names))
    sections = [*_causes(check), *_failures(check), _files(mark)]
    return Page(f"Your card game, checked: {isolated(mark.student.name)}", lines, sections)


def _tell_counts(check: Check) -> str:
    unfinished = f" ({check.unfinished:,} unfinished)" if check.unfinished else ""
    return (
        f"Records that pass: {check.passed:,} of {check.games:,}{unfinished}. "
        f"Different deals: {check.distinct:,}."
    )


def _causes(check: Check) -> Iterator[Section]:
    if lines := findings.tell_diagnosis(check):
        yield Section("What your program does wrong", commands=[(line, None) for line in lines])
    if readings := findings.readings_of(check):
        heading = "Where you read the assignment differently"
        yield Section(heading, commands=[(line, None) for line in [*readings, FAIR]])


def _failures(check: Check) -> Iterator[Section]:
    failures = [(file.name, failure) for file in check.files for failure in file.failures]
    for name, failure in failures:
        if "\n" in failure.error:
            fault, *position = findings.tell_failure(failure, position=True).split("\n  ")
            text = f"In {isolated(name)}. {fault}."
            shown = [(position[0], "\n".join(position[1:])), (EARLIER, None)]
            yield Section("The first wrong turn", text, commands=shown)
            break
    for file in (each for each in check.files if each.failed):
        lines = [findings.tell_failure(failure) for failure in file.failures[:MOST_LISTED]]
        more = len(file.failed) - len(lines)
        listing = "\n".join([*lines, f"and {more:,} more"] if more else lines)
        yield Section(f"Records that fail in {isolated(file.name)}", commands=[("", listing)])


def _files(mark: Mark) -> Section:
    rows = []
    for file in mark.check.files:
        stopped = f" It could be read no further: {file.unreadable}." if file.unreadable else ""
        rows.append([file.name, f"Records that pass: {file.passed:,} of {file.games:,}.{stopped}"])
    others = {name: why for name, why in mark.passed_over.items() if why != IS_SOURCE}
    rows += [[name, f"Passed over: {why}."] for name, why in others.items()]
    if source := [name for name in mark.passed_over if name not in others]:
        rows.append([", ".join(source), "Passed over: programs are not read or run."])
    if not rows:
        return Section("Your files", "There were none.")
    return Section("Your files", grid=Grid(("File", "What became of it"), rows, "notes"))
