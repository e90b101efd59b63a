"""A table for one game of the ladder. Its end, and the guess after it, move the climb on."""

from __future__ import annotations

from littlegames.bots.levels import Level
from littlegames.ladder import climb as steps
from littlegames.ladder.climb import RUNG_OF, Climb
from littlegames.ladder.games import SeededRival, record_keys, rules_for, rung_in_play
from littlegames.mindreader import Game
from littlegames.records import Record
from littlegames.records.mindreader import record_of
from littlegames.web.limits import RefusedError, refusing
from littlegames.web.storage.store import TableState

from .table import Table, blank_table


class LadderTable(Table):
    def __init__(
        self, state: TableState, decks: Record | None, record: Record | None, climb: Climb | None
    ) -> None:
        """There is no `climb` once it has gone on to another table, or has been replaced."""
        # Such a table is usually closed already. But if its climb was replaced for being damaged,
        # the table could not be loaded then, so it is closed here.
        if not climb:
            state.closed = state.closed or "left"
        super().__init__(state, decks, record)
        self.rung, self.climb = RUNG_OF[state.opponent], climb
        self._stored_climb = climb
        if self.rung.tells:  # The last rung is a level, and is seated as at any table.
            self.level = Level(self.rung.name, self.rung.character)
            self.bot = SeededRival(climb) if climb and climb["playing"] else None

    @classmethod
    def for_climb(cls, name: str, climb: Climb) -> LadderTable:
        """The table of the game that the climb has just started."""
        rung = rung_in_play(climb)
        state, decks = blank_table(name, rung.id, rules_for(climb))
        state.ladder = record_keys(climb)
        table = cls(state, decks, None, climb)
        table.join(rung.name)
        return table

    @property
    def is_unfinished(self) -> bool:
        """Whether its game, or the guess after it, is still waiting for the player."""
        if not self.climb:
            return False
        ending = self.climb["ending"]
        return bool(self.climb["playing"] or (ending and ending["waiting"]))

    def take_new_record(self) -> Record | None:
        record = super().take_new_record()
        return record | (self.state.ladder or {}) if record else None

    def take_new_climb(self) -> Climb | None:
        """The climb, if it has changed since it was last taken."""
        if self.climb is self._stored_climb:
            return None
        self._stored_climb = self.climb
        return self.climb

    def guess_tell(self, choice: int | None) -> None:
        """Guess the tell with this index among those on offer, or pass with None."""
        ending = self.climb["ending"] if self.climb else None
        if not (self.climb and ending and ending["waiting"]):
            raise RefusedError("there is no tell to guess now")
        with refusing():
            climb = self.climb
            self.climb = steps.pass_guess(climb) if choice is None else steps.guess(climb, choice)

    def offer_rematch(self, seat: int, number: int) -> None:
        raise RefusedError("each game of the ladder has a table of its own; ask for the next game")

    def close(self, why: str) -> None:
        super().close(why)
        if self.climb:
            self.climb = steps.abandon_game(self.climb)

    def _settle(self, game: Game) -> None:
        super()._settle(game)
        if game.result and self.climb:
            self.climb = steps.finish_game(self.climb, record_of(game))
