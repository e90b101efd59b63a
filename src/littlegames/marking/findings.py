"""What a check has found, in words for the teacher and the student."""

import re

from littlegames.mindreader.cards import BY_ID, CARDS

from .card_names import Names
from .checking import MOST_DIAGNOSED, Check, Failure

PASSES, READS_DIFFERENTLY, FAILS = "passes", "passes, reading this differently", "fails"
NO_RECORDS, NOT_CHECKED = "no records", "not checked"
REPEATS = (
    "It deals the same cards more than once. Perhaps it does not shuffle, or always uses the "
    "same seed, or the same records were saved twice."
)
LIST_NAMES = 'List your names for the cards in each record, as in "card_names": {"jab": "Punch"}.'
NAMES_UNKNOWN = f"It has cards that could not be matched with the assignment's. {LIST_NAMES}"
OTHER_TEXT = "Some lines are not records. Keep other output, such as a greeting, out of the file."
NOT_WRONG = "Not counted as wrong"
NO_DIAGNOSIS = "None of the usual mistakes explains all the records. There may be more than one."
TOO_MANY = f"There are too many records for a diagnosis. Check up to {MOST_DIAGNOSED:,} of them."


def verdict_of(check: Check) -> str:
    """One of the five verdicts above."""
    if not check.done:
        return NOT_CHECKED
    if not check.files:
        return NO_RECORDS
    if not check.all_pass:
        return FAILS
    return READS_DIFFERENTLY if check.diagnosis.readings else PASSES


def readings_of(check: Check) -> list[str]:
    """A sentence for each place where the program reads the assignment differently."""
    return [_with_own_names(each.sentence, check) for each in check.diagnosis.readings]


def tell_mistakes(check: Check) -> list[str]:
    """What is known to be wrong with the program as a whole."""
    lines, suspects = [], [_with_own_names(each, check) for each in check.diagnosis.suspects]
    if any(file.has_other_text for file in check.files):
        lines.append(OTHER_TEXT)
    if check.class_rules and check.other_rules:
        lines.append(f"It does not use the class's rules: it has {', '.join(check.other_rules)}.")
    if check.repeats:
        lines.append(REPEATS)
    if check.diagnosis.names_unknown:
        lines.append(NAMES_UNKNOWN)
    if len(suspects) > 1:
        lines.append(f"{len(suspects)} mistakes fit equally; more records may tell them apart.")
        return [*lines, *(f"- {each}" for each in suspects)]
    return [*lines, *suspects]


def tell_diagnosis(check: Check) -> list[str]:
    """As `tell_mistakes`, and also why there is no diagnosis, if one is wanted."""
    lines = tell_mistakes(check)
    if check.breaks_rules and not (check.diagnosis.suspects or check.diagnosis.names_unknown):
        lines.append(TOO_MANY if check.too_many_to_diagnose else NO_DIAGNOSIS)
    return lines


def _with_own_names(sentence: str, check: Check) -> str:
    """Add the student's name for each card, as in "All-In (Berserk) keeps the hand"."""
    own = {
        BY_ID[card_id].name: name for card_id, name in check.card_names.items() if card_id in BY_ID
    }

    def with_own_name(ours: re.Match[str]) -> str:
        name = own.get(ours[0], ours[0])
        return ours[0] if name == ours[0] else f"{ours[0]} ({name:.40})"

    return re.sub("|".join(card.name for card in CARDS), with_own_name, sentence)


def tell_names(names: Names) -> str:
    """What the student's names for the cards were worked out to mean."""
    meanings = ", ".join(f"{name} is {BY_ID[card_id].name}" for card_id, name in names.items())
    return f"From the way that the cards were played, {meanings}."


def tell_failure(failure: Failure, *, position: bool = False) -> str:
    """Which record it is and its fault, with the position if there is one and it is asked for."""
    line = f" (line {failure.line})" if failure.line != failure.game else ""
    error = failure.error if position else failure.error.partition("\n")[0]
    return f"Game {failure.game}{line}: {error}"


def tell_file(check: Check) -> list[str]:
    """All that is to be said of a file checked alone. Only its first position is shown."""
    failures = check.files[0].failures
    with_position = next((each for each in failures if "\n" in each.error), None)
    lines = [tell_failure(each, position=each is with_position) for each in failures]
    checked = "Checked" if check.done else "Checked so far"
    unfinished = f" ({check.unfinished:,} unfinished)" if check.unfinished else ""
    passed = f"{check.passed:,}{unfinished}"
    lines.append(f"{checked}: {check.games:,}. Passed: {passed}. Failed: {len(failures):,}.")
    if check.diagnosis.names:
        lines.append(tell_names(check.diagnosis.names))
    if readings := readings_of(check):
        heading = READS_DIFFERENTLY.capitalize() if check.all_pass else NOT_WRONG
        lines.append(f"{heading}: {' '.join(readings)}")
    if diagnosis := tell_diagnosis(check):
        lines.append("Diagnosis: " + "\n".join(diagnosis))
    return lines
