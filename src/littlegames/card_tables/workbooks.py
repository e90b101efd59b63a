"""The card table in an .xlsx, .xls or .ods file.

A small workbook can take any amount of memory or time to read. So it is read in another process,
`workbook_process`, which is stopped if it passes the limits.
"""

import json
import subprocess
import sys
import time
from contextlib import suppress
from tempfile import TemporaryFile

import psutil

from .sheets import SheetChoiceError

MOST_MEMORY = 300_000_000  # bytes
MOST_SECONDS = 20
CURE = "export the table's sheet as CSV UTF-8"
TOO_LARGE = f"the workbook takes too much memory or time to read; {CURE}"
UNREADABLE = f"it is damaged, or it is not an .xlsx, .xls or .ods workbook; {CURE}"


def table_in(workbook: bytes, sheet: str | None = None) -> tuple[str, str]:
    """The name of the sheet that was read, and its cells as CSV. Raises `ValueError`.

    Unless `sheet` is given, exactly one visible sheet must look like a card table.
    """
    with TemporaryFile() as given, TemporaryFile() as answer:
        given.write(json.dumps(sheet).encode() + b"\n" + workbook)
        given.seek(0)
        command = [sys.executable, "-P", "-m", f"{__package__}.workbook_process"]
        reader = psutil.Popen(command, stdin=given, stdout=answer, stderr=subprocess.DEVNULL)
        _wait_within_limits(reader)
        if status := reader.wait():
            # Python exits with 1 after an exception. Any other status means that it was killed.
            raise ValueError(UNREADABLE if status == 1 else TOO_LARGE)
        answer.seek(0)
        found = json.load(answer)
    if "text" in found:
        return found["sheet"], found["text"]
    if found["sheets"]:
        raise SheetChoiceError(found["problem"], found["sheets"])
    raise ValueError(found["problem"])


def _wait_within_limits(reader: psutil.Popen) -> None:
    deadline = time.monotonic() + MOST_SECONDS
    with suppress(psutil.NoSuchProcess):
        while reader.poll() is None:
            # On Windows, a virtual environment's Python starts the real one.
            family = [*reader.children(), reader] if psutil.WINDOWS else [reader]
            used = sum(each.memory_info().rss for each in family)
            if used > MOST_MEMORY or time.monotonic() > deadline:
                for each in family:
                    each.kill()
            time.sleep(0.02)
