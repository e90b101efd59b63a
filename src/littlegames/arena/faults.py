"""How a bot can go wrong."""

from typing import NamedTuple

NOT_LOADED = "did not load: "  # begins the text of such a failure


class Failure(NamedTuple):
    kind: str  # "load", "raised", "illegal", "exit", "memory" or "timeout"
    text: str  # goes on from "it", and ends with "(FILE, line N)" where that is known
