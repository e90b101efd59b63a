"""Names for a student's folder and page, and for a few files in a sentence."""

import re
from collections.abc import Iterable, Sequence

from littlegames.arena.names import numbered

from .students import Student

LONGEST_WHOLE_NAME, LONGEST_LABEL, MOST_LISTED = 255, 60, 6


def labels_of(students: Iterable[Student]) -> list[str]:
    """A different label for each student, such as Student-A_101."""
    return numbered((label_of(each.name, each.id) for each in students), LONGEST_WHOLE_NAME)


def label_of(*words: str) -> str:
    """The words as a file name, without any character that some system forbids in one."""
    parts = (re.sub(r'[\x00-\x1f\s<>:"/\\|?*.]+', "-", word).strip("-") for word in words)
    return "_".join(part[:LONGEST_LABEL] for part in parts if part) or "student"


def listed(names: Sequence[str]) -> str:
    """The first few names, and how many more there are."""
    shown, more = ", ".join(names[:MOST_LISTED]), len(names) - MOST_LISTED
    return f"{shown} and {more:,} more" if more > 0 else shown
