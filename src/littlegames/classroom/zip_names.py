"""The names of a zip's members, in whichever way the program that packed it wrote them."""

import struct
import unicodedata
import zlib
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZipInfo

UTF8_FLAG = 0x800
UNICODE_PATH = 0x7075  # the tag of the extra field that holds a name in UTF-8
FIELD_HEADER = struct.Struct("<HH")  # an extra field's tag and size


class MemberName(NamedTuple):
    parts: tuple[str, ...]
    is_folder: bool
    is_legacy: bool  # It is in a code page that the zip does not name, so it may read wrongly.


def name_of(member: ZipInfo) -> MemberName:
    """Read a name as UTF-8 where it is that, since a Mac writes UTF-8 without saying so."""
    stored = member.orig_filename.encode("utf-8" if member.flag_bits & UTF8_FLAG else "cp437")
    try:
        name, is_legacy = (_unicode_path(member.extra, stored) or stored).decode(), False
    except UnicodeError:
        name, is_legacy = member.orig_filename, True
    name = unicodedata.normalize("NFC", name).partition("\0")[0].replace("\\", "/")
    return MemberName(PurePosixPath(name.lstrip("/")).parts, name.endswith("/"), is_legacy)


def _unicode_path(extra: bytes, stored: bytes) -> bytes | None:
    """The name in the Unicode Path field, which `zipfile` reads only from Python 3.12."""
    # The field is version 1, and has the stored name's checksum, to show that it is up to date.
    valid_start = struct.pack("<BL", 1, zlib.crc32(stored))
    while len(extra) >= FIELD_HEADER.size:
        tag, size = FIELD_HEADER.unpack_from(extra)
        rest = extra[FIELD_HEADER.size :]
        field, extra = rest[:size], rest[size:]
        if tag == UNICODE_PATH and field.startswith(valid_start):
            return field.removeprefix(valid_start)
    return None
