"""Saving a sitting's games as they are played, and recalling earlier ones. It never stops play.

What needs NumPy is imported when it is first used, which is after the first prompt.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from littlegames.records import Record
from littlegames.support.errors import BadInputError
from littlegames.support.program import PROGRAM

from .saved import OFF, TOLD, SavedGames, people_in
from .stored import Damaged, sound_records

if TYPE_CHECKING:
    from .summaries import Summary

NOTICE = f"""Your games are saved on this machine, and Psychic learns from them.
`{PROGRAM} history` shows them; add --export FILE to take them with you, or --forget to erase \
them. `{PROGRAM} mindreader --unrecorded` plays without saving or remembering.
"""


class Autosave:
    """Saves a sitting's games. A failure is reported once, and retried each turn and at the end."""

    def __init__(
        self, warn: Callable[[str], None], resumed: Record | None, *, saving: bool, fresh: bool
    ) -> None:
        """A `fresh` sitting recalls no games but its own."""
        self._warn, self._warned = warn, False
        self._damaged: set[int] = set()  # the damaged games that the player has been told of
        self._saved: SavedGames | None = None
        self._stored = resumed  # what is on disk for the first game in `_waiting`, if anything
        self._waiting: list[Record] = []
        self._finished: list[Record] = []
        self._summaries: list[Summary] = []  # of `_finished`, as far as they were asked for
        with self._warning_on_failure():
            if saving and not (saved := SavedGames()).marked(OFF):
                self._saved = saved
        self._recalled = None if fresh else self._saved

    def notice(self) -> str | None:
        """What the player must be told, the first time that games are to be saved."""
        with self._warning_on_failure():
            if self._saved and not self._saved.marked(TOLD):
                self._saved.set_mark(TOLD)
                return NOTICE
        return None

    def save(self, record: Record) -> None:
        """Store a game's latest state. The record after a finished one is a new game."""
        if record["result"]:
            self._finished.append(record)
        if self._saved and (record["turns"] or record["result"]):  # A mere deal is no game.
            self._waiting = [*self._waiting_finished(), record]
            self._flush()
            # Judge each game as it ends, so that `history` never has thousands to judge at once.
            if record["result"]:
                for seat in people_in(record):
                    self._saved_summaries(self._saved, record["players"][seat], 1)

    def close(self) -> None:
        self._flush()

    def records(self, player: str, seat: int) -> list[tuple[Record, int]]:
        """What `psychic` starts from, for the person who is in that seat at this sitting."""
        from .psychic_memory import REMEMBERED, remembered

        games, own = [], self._finished
        if self._recalled:
            with self._warning_on_failure():
                stored = self._recalled.games_of(player, REMEMBERED, finished=True)
                games = remembered(sound_records(reversed(stored), self._name_damaged))
                own = self._waiting_finished()
        return games + [(record, seat) for record in own]

    def summaries(self, player: str, seat: int) -> list[Summary]:
        """The summaries of that person's recent games, from which their habits are read."""
        from .habits import RECENT
        from .summaries import summarise

        saved = self._saved_summaries(self._recalled, player, RECENT) if self._recalled else None
        unsaved = len(self._finished if saved is None else self._waiting_finished())
        if unsaved:
            unjudged = self._finished[len(self._summaries) :]
            self._summaries += [summarise(record, seat) for record in unjudged]
        return [*(saved or []), *self._summaries[len(self._finished) - unsaved :]]

    def _flush(self) -> None:
        with self._warning_on_failure():
            while self._saved and self._waiting:
                record = self._waiting[0]
                self._saved.save(record, self._stored)
                self._stored = None if record["result"] else record
                del self._waiting[0]

    def _saved_summaries(self, saved: SavedGames, player: str, most: int) -> list[Summary] | None:
        from .sources import from_saved

        with self._warning_on_failure():
            games = from_saved(
                saved, saved.games_of(player, most, finished=True), self._name_damaged
            )
            return [game.summary for game in games]
        return None

    def _name_damaged(self, damaged: Damaged) -> None:
        if damaged.game.number not in self._damaged:
            self._damaged.add(damaged.game.number)
            self._warn(f"{damaged}\n")

    def _waiting_finished(self) -> list[Record]:
        return [record for record in self._waiting if record["result"]]

    @contextmanager
    def _warning_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BadInputError as error:
            if not self._warned:
                self._warn(f"Warning: games cannot be saved for now, but play goes on. {error}\n")
            self._warned = True
