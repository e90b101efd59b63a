"""Reading, checking and writing game records and deck files."""

from .reading import Record, read_record
from .replaying import record_of, replay

__all__ = ["Record", "read_record", "record_of", "replay"]
