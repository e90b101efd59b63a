"""Taking the teacher's folders and classmates' names out of text that will be passed on."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from littlegames.bots.plugins.loading import parts_of, path_of
from littlegames.classroom.entries import Entry

SOMEONE = "[a classmate]"
FOLDERS = re.compile(r"""(?<![\w.:/\\])(?:[A-Za-z]:|~)?(?:[/\\]+[^/\\\s'"]+)+[/\\]+""")


def own_name(entry: Entry) -> str:
    """What the student is called, less any folder that tells two entries apart."""
    return entry.student.name if entry.student else Path(entry.name).name


def without_paths(text: str, entry: Entry) -> str:
    """A text about an entry, less the folders of this machine."""
    folders = [Path.cwd(), Path.home(), Path(sys.prefix)]
    if entry.bot:
        bot = path_of(entry.player)
        text = text.replace(f"{bot.parent}{os.sep}", "")
        text = text.replace(parts_of(entry.player)[0], bot.name)
        folders.append(bot.parent)
    for folder in sorted(map(str, folders), key=len, reverse=True):
        # FOLDERS stops at a space, so known folders are replaced by name first.
        if len(Path(folder).parts) > 1:
            text = text.replace(folder, "/folder").replace(repr(folder)[1:-1], "/folder")
    return FOLDERS.sub(".../", text).replace("/folder", "(a folder)")


def private(text: str, entry: Entry, everyone: Sequence[Entry]) -> str:
    """A text about an entry, without this machine's folders or any classmate's name or id."""
    text = without_paths(text, entry)
    others = [each for each in everyone if each is not entry and each.label]
    ids = [each.student.id for each in others if each.student and each.student.id]
    names = {own_name(each).casefold() for each in others}
    own = own_name(entry).casefold()
    for secret in sorted([*(name for name in names if name not in own), *ids], key=len)[::-1]:
        if len(secret) > 2:  # A shorter one would match ordinary words and numbers.
            pattern = r"[\W_]?".join(map(re.escape, secret.split()))
            alone = rf"(?<![^\W_])(?<!line )(?<!java:){pattern}(?![^\W_])"
            text = re.sub(alone, SOMEONE, text, flags=re.IGNORECASE)
    return text
