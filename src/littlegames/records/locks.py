"""Taking turns with other consoles that save in the same folder."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

TRIES, PAUSE = 100, 0.02


@contextmanager
def one_writer_in(folder: Path) -> Iterator[None]:
    """Keep other consoles from saving between our look at a file and our own save.

    The folder is locked, since each save replaces the file. Where it cannot be, as on Windows or
    while a stopped process holds it, the save goes ahead.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
                stack.callback(os.close, descriptor)
                for _ in range(TRIES):
                    try:
                        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        break
                    except BlockingIOError:
                        time.sleep(PAUSE)
        yield
