"""How Canvas and Moodle name the files of a download.

Canvas writes NAME[_LATE]_ID_UPLOAD_FILE, as in leeann_LATE_101_9001_bot.py. It numbers uploads in
the order that they arrive, and sends only those of a student's latest submission. The source of
this is lib/content_zipper.rb in Canvas.

Moodle writes NAME_ID_assignsubmission_file, as a folder or at the start of a file's name. The
source of this is mod/assign/classes/downloader.php in Moodle.
"""

import re
from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

AFTER_CANVAS_NAME = (
    r"(?P<late>LATE_|late_)?(?P<id>\d+|anon_[^\W_]+)_"
    r"(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
CANVAS = re.compile(rf"(?P<name>.*?)(?:^|_){AFTER_CANVAS_NAME}")
CANVAS_NUMBERED_NAME = re.compile(rf"(?P<name>(?:.*?_)??\d+)_{AFTER_CANVAS_NAME}")
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
# Canvas makes bot-1.py, and from the eighth time adds a UUID. A browser makes bot (1).py.
UPLOADED_AGAIN = re.compile(r"(?<=.)-(\d{1,2}|[\da-f]{8}-[\da-f-]{27})(?=(\.\w+)*$)")
DOWNLOADED_AGAIN = re.compile(r"(?<=.) ?\(\d+\)(?=(\.\w+)*$)")
MOST_GROUPS = 99


class Upload(NamedTuple):
    """What a site's name for a file or a folder tells."""

    name: str  # the student's or the group's
    id: str
    file: str  # what the student called it; empty for Moodle's folder
    late: bool | None = None  # Only Canvas tells.
    number: int = 0  # Only Canvas has one, and it is higher for a later upload.

    @property
    def plain_file(self) -> str:
        """The file's name, less a number that Canvas or a browser may have added to it."""
        name = UPLOADED_AGAIN.sub("", self.file, 1) if self.number else self.file
        return DOWNLOADED_AGAIN.sub("", name, 1)


def moodle_upload(name: str) -> Upload | None:
    """Read one name, if it is Moodle's."""
    match = MOODLE.fullmatch(name)
    return Upload(match["name"], match["id"] or "", match["file"].lstrip(".")) if match else None


def canvas_uploads(names: Iterable[str]) -> dict[str, Upload]:
    """Read those of a folder's names that have Canvas's form.

    A name with three numbers can be read in two ways: team_1_4501_9001_bot.py is from the group
    team_1, but lee_101_9001_2_bot.py is a file called 2_bot.py. One assignment's uploads have
    numbers that are close together, so the reading that fits the other uploads is taken.
    """
    readings = {name: found for name in names if (found := _readings_of(name))}
    known = [found[0].number for found in readings.values() if len(found) == 1 and found[0].number]
    usual = median(known) if known else None

    def likelier(short: Upload, long: Upload) -> Upload:
        if usual is None:
            return long if int(short.id) <= MOST_GROUPS else short
        return min(short, long, key=lambda upload: abs(upload.number - usual))

    return {
        name: likelier(*found) if len(found) > 1 else found[0] for name, found in readings.items()
    }


def _readings_of(name: str) -> list[Upload]:
    """The ways to read a Canvas name: none, one or two.

    The first has the shortest student's name that fits. The second takes the first number as part
    of that name.
    """
    if not (short := CANVAS.fullmatch(name)):
        return []
    long = CANVAS_NUMBERED_NAME.fullmatch(name)
    if not long or short["late"] or long.end("name") != short.end("id"):
        return [_upload_of(short)]
    if not long["upload"]:  # It is text typed into the site, or a link.
        return [_upload_of(long)]
    return [_upload_of(short), _upload_of(long)]


def _upload_of(match: re.Match[str]) -> Upload:
    file = match["file"].lstrip(".")
    return Upload(match["name"], match["id"], file, bool(match["late"]), int(match["upload"] or 0))
