"""One Mind Reading table: two seats, their secret choices, and a run of games."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any

from littlegames.bots.levels import LEVELS
from littlegames.bots.levels.computer import Computer
from littlegames.mindreader import Game, Player, RandomChance, Rules
from littlegames.mindreader.card_set import CLASSIC
from littlegames.records import Record
from littlegames.records.listed_cards import list_cards, sets_in
from littlegames.records.mindreader import (
    RULES_WITH_CARDS,
    house_rules_of,
    record_of,
    replay,
    views_in,
)

from .limits import RefusedError

FRIEND, HUMAN = "friend", "human"
SEATS = (0, 1)
CHANCE = RandomChance(SystemRandom())  # There is no seed to leak or to work out.


@dataclass
class Sitting:
    """All that is stored about a table, besides its games."""

    id: str
    opponent: str  # FRIEND or a level
    rules: dict[str, Any]
    names: list[str]  # one, until the friend comes
    invite: str | None = None
    games: int = 0
    winners: list[int | None] = field(default_factory=list)
    choices: dict[str, str | None] = field(default_factory=dict)  # by seat, while secret
    rematch: int | None = None  # the seat that has offered one
    declined: int | None = None  # the seat that has turned one down
    closed: str | None = None  # "left" or "idle"
    left: int | None = None
    # Unless classic: `sets` and `cards` as in a record, since a shipped set may change.
    decks: Record | None = None


class Table:
    """Methods check everything first, so one that raises has changed nothing."""

    def __init__(self, sitting: Sitting, records: Sequence[Record] = ()) -> None:
        self.sitting = sitting
        cards = sets_in(sitting.decks) if sitting.decks else CLASSIC
        self.rules = Rules(**sitting.rules, cards=cards)
        self._kinds = {card.id: card for card in self.rules.kinds}
        self.game: Game | None = replay(records[-1], then=CHANCE) if records else None
        self.bot: Computer | None = None
        if level := LEVELS.get(sitting.opponent):  # Never a file, whatever the database says.
            self.bot = level.make(Random())
            for record in records if level.learns else ():
                self.bot.recall(views_in(record)[1])

    @classmethod
    def new(cls, name: str, opponent: str, rules: Rules) -> Table:
        if opponent not in (FRIEND, *LEVELS):
            raise RefusedError(f"the opponent must be one of {', '.join((*LEVELS, FRIEND))}")
        sitting = Sitting(secrets.token_urlsafe(9), opponent, house_rules_of(rules), [name])
        if rules.cards != CLASSIC:
            sitting.rules = {rule: sitting.rules[rule] for rule in RULES_WITH_CARDS}
            sitting.decks = {"sets": [each.name for each in rules.sets], "cards": list_cards(rules)}
        table = cls(sitting)
        if opponent == FRIEND:
            table.sitting.invite = secrets.token_urlsafe(16)
        else:
            table.join(LEVELS[opponent].title)
        return table

    def record(self) -> Record | None:
        seats = [HUMAN, self.sitting.opponent if self.bot else HUMAN]
        return record_of(self.game) | {"seats": seats} if self.game else None

    def join(self, name: str) -> None:
        self.sitting.names.append(name)
        self.sitting.invite = None
        self._deal()

    def move(self, seat: int, number: int, turn: int, card_id: str | None) -> None:
        """Take a seat's choice. One that was taken before is accepted again, to no effect."""
        game, choices = self._game(number), self.sitting.choices
        if card_id is not None and card_id not in self._kinds:
            raise RefusedError(f"there is no card {card_id[:24]!r}")
        card, now = self._kinds.get(card_id or ""), len(game.turns) + 1
        if 1 <= turn < now and game.turns[turn - 1].played[seat] == card:
            return
        if turn != now:
            raise RefusedError(f"that move is for turn {turn!s:.20}, but this is turn {now}")
        if choices.get(str(seat), card_id) != card_id:
            raise RefusedError("you have already chosen for this turn")
        game.check(seat, card)
        if self.bot:
            view = game.view(1)
            choices["1"] = self.bot.choose(view).id if view.legal else None
        choices[str(seat)] = card_id
        if len(choices) == len(SEATS):
            game.step(*(self._kinds.get(choices.pop(str(each)) or "") for each in SEATS))
            self._settle(game)

    def resign(self, seat: int, number: int) -> None:
        if not (game := self._game(number)).result:
            game.resign(seat)
            self._settle(game)

    def offer_rematch(self, seat: int, number: int) -> None:
        if number == self.sitting.games - 1:  # A repeat of the offer that began this game.
            return
        if not self._game(number).result:
            raise RefusedError("this game is not over yet")
        if self.bot or self.sitting.rematch == 1 - seat:
            self._deal()
        else:
            self.sitting.rematch, self.sitting.declined = seat, None

    def decline_rematch(self, seat: int, number: int) -> None:
        """Turn the other seat's offer down, or take one's own back."""
        self._game(number)
        if self.sitting.rematch == 1 - seat:
            self.sitting.declined = seat
        self.sitting.rematch = None

    def leave(self, seat: int) -> None:
        if not self.sitting.closed:
            if self.game:
                self.resign(seat, self.sitting.games)
            self.close("left")
            self.sitting.left = seat

    def close(self, why: str) -> None:
        self.sitting.closed, self.sitting.invite, self.sitting.rematch = why, None, None

    def _game(self, number: int) -> Game:
        if self.sitting.closed:
            raise RefusedError("this table is closed")
        if self.game is None:
            raise RefusedError("your friend has not sat down yet")
        if number != self.sitting.games:
            raise RefusedError(
                f"that is for game {number!s:.20}, but this is game {self.sitting.games}"
            )
        return self.game

    def _deal(self) -> None:
        first, second = map(Player, self.sitting.names)
        self.game = Game(self.rules, (first, second), CHANCE)
        self.sitting.games += 1
        self.sitting.rematch = self.sitting.declined = None

    def _settle(self, game: Game) -> None:
        if game.result:
            self.sitting.winners.append(game.result.winner)
            self.sitting.choices.clear()
            if self.bot:
                self.bot.game_over(game.view(1))
