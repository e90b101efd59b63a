"""One Mind Reading table: two seats, their secret choices, and a run of games."""

from __future__ import annotations

import secrets
import time
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any

from littlegames.bots.levels import LEVELS
from littlegames.bots.levels.computer import Computer
from littlegames.bots.levels.psychic import Psychic
from littlegames.history.mind import REMEMBERED, Guess, guess
from littlegames.mindreader import Card, Exchange, Game, Player, RandomChance, Rules
from littlegames.mindreader.card_set import CLASSIC
from littlegames.records import Record
from littlegames.records.listed_cards import list_cards, sets_in
from littlegames.records.mindreader import (
    RULES_WITH_CARDS,
    house_rules_of,
    record_of,
    replay,
    turn_entry,
)

from .limits import RefusedError
from .texts import GrowingList

FRIEND, HUMAN = "friend", "human"
SEATS = HOST, GUEST = (0, 1)  # The computer sits as the guest.
CHANCE = RandomChance(SystemRandom())  # There is no seed to leak or to work out.


@dataclass
class Sitting:
    """All that is stored about a table, besides its games and cards."""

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
    watching: bool = False  # whether psychic shows its guesses
    done: list[str] = field(default_factory=list)  # the ids of the latest actions
    opened: float | None = None
    dealt: float = 0  # when the game was for which psychic last started afresh
    changed: float | None = None


class Table:
    """Methods check everything first, so one that refuses has changed nothing."""

    def __init__(self, sitting: Sitting, decks: Record | None, record: Record | None) -> None:
        """`decks` has `sets` and `cards` as in a record, since a shipped set may change."""
        self.sitting, self.decks = sitting, decks
        self.rules = Rules(**sitting.rules, cards=sets_in(decks) if decks else CLASSIC)
        self._kinds = {card.id: card for card in self.rules.kinds}
        self.game: Game | None = replay(record, then=CHANCE) if record else None
        self._start_texts()
        self._new_record = False
        self.pictured: dict[int, str] = {}  # each seat's position, until the game moves on
        self.unrecorded: set[int] = set()  # seats
        self.level = LEVELS.get(sitting.opponent)  # Never a file, whatever the database says.
        self.learns = bool(self.level and self.level.learns)
        # For a level that learns, these take long to make, and `Minds` fills them in.
        self.bot: Computer | None = None
        self.guesses: list[Guess] = []
        self.read: list[str] = []
        if self.level and not self.learns:
            self.bot = self.level.make(Random())

    @classmethod
    def new(cls, name: str, opponent: str, rules: Rules) -> Table:
        if opponent not in (FRIEND, *LEVELS):
            raise RefusedError(f"the opponent must be one of {', '.join((*LEVELS, FRIEND))}")
        sitting = Sitting(secrets.token_urlsafe(9), opponent, house_rules_of(rules), [name])
        sitting.opened, decks = time.time(), None
        if rules.cards != CLASSIC:
            sitting.rules = {rule: sitting.rules[rule] for rule in RULES_WITH_CARDS}
            decks = {"sets": [each.name for each in rules.sets], "cards": list_cards(rules)}
        table = cls(sitting, decks, None)
        if table.level:
            table.join(table.level.title)
        else:
            table.invite_again()
        return table

    def take_new_record(self) -> Record | None:
        """The game's record without its cards, if it has changed since it was last taken."""
        if not ((game := self.game) and self._new_record):
            return None
        self._new_record = False
        if not (record := self._record):
            record |= record_of(game)
            record["seats"] = [HUMAN, self.sitting.opponent if self.level else HUMAN]
            for key in self.decks or ():
                record.pop(key, None)
        # Adding to it costs far less than making it again.
        record["turns"] = self._turns.of(game.turns)
        for draws, player in zip(record["draws"], game.players, strict=True):
            draws += [card.id for card in player.drawn[len(draws) :]]
        record["result"] = game.result and game.result._asdict()
        return record

    def join(self, name: str) -> None:
        self.sitting.names.append(name)
        self.sitting.invite = None
        self._deal()

    def may_invite_again(self, *, guest_is_here: bool) -> bool:
        """A guest who has chosen a card keeps the seat, so that no host can end a game this way."""
        sitting, game = self.sitting, self.game
        begun = (game and game.turns) or sitting.winners or str(GUEST) in sitting.choices
        return not (self.level or sitting.closed or begun or guest_is_here)

    def invite_again(self) -> None:
        """Wait for a friend with a new invite. They will get a new deal."""
        sitting, self.game = self.sitting, None
        sitting.names, sitting.games, sitting.choices = sitting.names[:1], 0, {}
        sitting.invite = secrets.token_urlsafe(16)
        self.unrecorded.discard(GUEST)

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
        if self.level:
            answer = self._computers_choice(game)
            choices[str(GUEST)] = answer.id if answer else None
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
        if self.level or self.sitting.rematch == 1 - seat:
            self._deal()
        else:
            self.sitting.rematch, self.sitting.declined = seat, None

    def decline_rematch(self, seat: int, number: int) -> None:
        """Turn the other seat's offer down, or take one's own back."""
        self._game(number)
        if self.sitting.rematch == 1 - seat:
            self.sitting.declined = seat
        self.sitting.rematch = None

    def watch(self, on: bool) -> None:
        if not self.learns:
            raise RefusedError("only Psychic makes guesses to watch")
        if on and not self.sitting.watching:
            self.bot = None  # It is made again, and then says what it expected of earlier turns.
        self.sitting.watching = on

    def leave(self, seat: int, number: int | None = None) -> None:
        """With a `number`, only if the table is still at that game; it is 0 while waiting."""
        sitting = self.sitting
        if sitting.closed:
            return
        if number is not None and number != sitting.games:
            why = "another game has begun" if number else "your opponent has sat down"
            raise RefusedError(f"{why}, so the table stays open")
        if self.game:
            self.resign(seat, sitting.games)
        self.close("left")
        sitting.left = seat

    def close(self, why: str) -> None:
        self.sitting.closed, self.sitting.invite, self.sitting.rematch = why, None, None
        self.pictured = {}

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

    def _computers_choice(self, game: Game) -> Card | None:
        """It is made from the game as it was before the host chose, and so is the guess."""
        if (bot := self.bot) is None:
            raise RefusedError("the computer is not ready yet; try again", 503, retry=True)
        if self.sitting.watching and isinstance(bot, Psychic):
            self.guesses += filter(None, [guess(bot, game.views(), HOST)])
        view = game.view(GUEST)
        return bot.choose(view) if view.legal else None

    def _deal(self) -> None:
        if self.learns:
            self._carry_on_learning()
        first, second = map(Player, self.sitting.names)
        self.game = Game(self.rules, (first, second), CHANCE)
        self._start_texts()
        self._moved_on()
        self.sitting.games += 1
        self.sitting.rematch = self.sitting.declined = None

    def _carry_on_learning(self) -> None:
        """Recalling games takes long, so one psychic serves for REMEMBERED of them."""
        self.guesses, self.read = [], []
        if self.sitting.games % REMEMBERED == 0:
            self.bot, self.sitting.dealt = None, time.time()
        elif self.bot and self.game:
            self.bot.game_over(self.game.view(GUEST))

    def _start_texts(self) -> None:
        self._record: Record = {}
        self._turns = GrowingList(turn_entry)
        self.histories = [GrowingList(_exchange_entry) for _ in SEATS]

    def _moved_on(self) -> None:
        self._new_record, self.pictured = True, {}

    def _settle(self, game: Game) -> None:
        self._moved_on()
        if game.result:
            self.sitting.winners.append(game.result.winner)
            self.sitting.choices.clear()


def _exchange_entry(exchange: Exchange) -> tuple[object, ...]:
    mine, theirs, outcome, life = exchange
    return mine and mine.id, theirs and theirs.id, outcome, *life
