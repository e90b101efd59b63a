"""A player's climb at the console: kept beside their games, with the latest game's record."""

import json
from collections.abc import Callable
from random import Random

from littlegames.bots.levels.psychic import Psychic
from littlegames.ladder.climb import PLAYER, Climb, new_climb, read_climb
from littlegames.ladder.games import is_of_climb, psychic_after
from littlegames.records import Record
from littlegames.support.errors import BadInputError, blame
from littlegames.support.program import PROGRAM

from .autosave import Autosave
from .opponent import RememberingPsychic
from .saved import LADDER, OFF, SavedGames
from .stored import checked, parse_stored, unless_damaged

MOVED_ON = (
    "your ladder was played or erased elsewhere meanwhile, so this move was not saved; "
    f"`{PROGRAM} ladder` goes on from where it now stands"
)


class Progress:
    """A failure to save is told once, and never stops play."""

    def __init__(self, player: str, seed: int, warn: Callable[[str], None]) -> None:
        """A player with no climb yet gets one from `seed`."""
        self.player, self._warn, self._warned = player, warn, False
        self._saved = SavedGames()
        self.is_kept = not self._saved.marked(OFF)
        self._stored = self._saved.ladder(player)
        self._unkept: list[Record] = []  # this sitting's finished games, while saving is off
        self.climb = new_climb(seed)
        self.record: Record | None = None  # of the game in play, or else of the last one
        if self._stored is not None:
            with blame(self._saved.file_of(player, LADDER)):
                self.climb, self.record = _read(self._stored)

    @property
    def is_stored(self) -> bool:
        return self._stored is not None

    def update(self, climb: Climb, record: Record | None) -> None:
        if self._saved.ladder(self.player) != self._stored:
            raise BadInputError(MOVED_ON)
        is_new_result = self.climb["playing"] and record and record["result"]
        self.climb, self.record = climb, record
        if self.is_kept:
            self._save()
        elif record and is_new_result:
            self._unkept.append(record)

    @property
    def is_saved(self) -> bool:
        """Whether the next sitting will find the climb as it stands."""
        return self._saved.ladder(self.player) == self._as_stored()

    def games(self) -> list[Record]:
        """The finished games of this climb, oldest first."""
        records = []
        for game in self._saved.games_of(self.player, finished=True):
            with unless_damaged(game, lambda damaged: self._warn(f"{damaged}\n")):
                if is_of_climb(record := game.read(), self.climb):
                    records.append(checked(record))
        return records + [record for record in self._unkept if is_of_climb(record, self.climb)]

    def _as_stored(self) -> bytes:
        return json.dumps({"climb": self.climb, "record": self.record}).encode()

    def _save(self) -> None:
        stored = self._as_stored()
        try:
            self._saved.save_ladder(self.player, stored)
            self._stored = stored
        except BadInputError as error:
            if not self._warned:
                self._warn(f"Warning: the climb cannot be saved for now, but goes on. {error}\n")
            self._warned = True


class LastRival(RememberingPsychic):
    """`psychic` at the top of the ladder, who starts from every game of the climb."""

    def __init__(self, progress: Progress, autosave: Autosave, rng: Random) -> None:
        super().__init__(autosave, PLAYER, rng, progress.record, watched=False)
        self._progress = progress

    def _from_memory(self) -> Psychic:
        try:
            games = self._progress.games()
        except BadInputError:  # `Autosave` warns that the saved games cannot be opened.
            games = []
        return psychic_after(games, self._rng)


def _read(stored: bytes) -> tuple[Climb, Record | None]:
    try:
        progress = parse_stored(stored.decode(errors="replace"))
        climb, record = read_climb(json.dumps(progress.get("climb"))), progress.get("record")
        return climb, None if record is None else checked(parse_stored(json.dumps(record)))
    except ValueError as error:
        raise ValueError(f"{error}; move this file away to start a new climb") from None
