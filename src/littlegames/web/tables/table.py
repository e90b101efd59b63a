"""One Mind Reading table: two seats, their secret choices, and a run of games."""

from __future__ import annotations

import secrets
import time
from random import Random, SystemRandom

from littlegames.bots.levels import HUMAN, LEVELS
from littlegames.bots.levels.computer import Computer
from littlegames.bots.levels.psychic import Psychic
from littlegames.history.psychic_guesses import Guess, guess
from littlegames.history.psychic_memory import REMEMBERED
from littlegames.mindreader import Card, Game, Player, RandomChance, Rules
from littlegames.mindreader.card_set import CLASSIC
from littlegames.records import Record
from littlegames.records.listed_cards import list_cards, sets_in
from littlegames.records.mindreader import (
    arguments_of,
    house_rules_in,
    reads_in,
    record_of,
    replay,
)
from littlegames.records.reading import FORMAT_WITH_TEXT
from littlegames.web.limits import RefusedError
from littlegames.web.storage.store import FRIEND, TableState

CHOSEN = "you had already chosen in another tab or on another device, so that card was not played"
SEATS = HOST, GUEST = (0, 1)  # The computer sits as the guest.
CHANCE = RandomChance(SystemRandom())  # There is no seed to leak or to work out.
TURNS_WITH_SAME_PSYCHIC = 2_000  # at most: ten games to the usual turn limit


def first_game_with_same_psychic(number: int, rules: Rules) -> int:
    """The first game of the run of games in which game `number` is played by one psychic.

    Recalling games is slow, so a table makes a fresh psychic only once in several games. After a
    restart, the games since then are recalled too. So the higher the turn limit, the shorter the
    run.
    """
    games = min(REMEMBERED, TURNS_WITH_SAME_PSYCHIC // rules.max_turns)
    return number - (number - 1) % games


def blank_table(name: str, opponent: str, rules: Rules) -> tuple[TableState, Record | None]:
    """The state of a table that has only its host, and its decks unless they are classic."""
    settings = house_rules_in(arguments_of(rules))
    state = TableState(secrets.token_urlsafe(9), opponent, settings, [name], opened=time.time())
    if rules.cards == CLASSIC:
        return state, None
    return state, {"sets": [each.name for each in rules.sets], "cards": list_cards(rules)}


class Table:
    """One table. Its methods check everything first, so one that refuses has changed nothing."""

    def __init__(self, state: TableState, decks: Record | None, record: Record | None) -> None:
        """`decks` has `sets` and `cards` as in a record, since a shipped set may change."""
        self.state, self.decks = state, decks
        # The decks are stored without a format, and the newest one reads any of them.
        cards = sets_in(decks | {"format": FORMAT_WITH_TEXT}) if decks else CLASSIC
        self.rules = Rules(**state.rules, cards=cards)
        self._kinds = {card.id: card for card in self.rules.kinds}
        self.game: Game | None = replay(record, then=CHANCE) if record else None
        self._game_changed = False
        self._reads = reads_in(record or {})
        self.unrecorded: set[int] = set()  # seats
        self.level = LEVELS.get(state.opponent)  # Never a file, whatever the database says.
        self.learns = bool(self.level and self.level.learns)
        # For a level that learns, these take long to make, and `PsychicWorker` fills them in.
        self.bot: Computer | None = None
        self.guesses: list[Guess] = []
        self.read: list[str] = []
        if self.level and not self.learns:
            self.bot = self.level.make(Random())

    @classmethod
    def new(cls, name: str, opponent: str, rules: Rules) -> Table:
        if opponent not in (FRIEND, *LEVELS):
            raise RefusedError(f"the opponent must be one of {', '.join((*LEVELS, FRIEND))}")
        table = cls(*blank_table(name, opponent, rules), None)
        if table.level:
            table.join(table.level.title)
        else:
            table.invite_again()
        return table

    def take_new_record(self) -> Record | None:
        """The game's record without its cards, if it has changed since it was last taken."""
        if not (self.game and self._game_changed):
            return None
        self._game_changed = False
        record = record_of(self.game)
        record["seats"] = [HUMAN, self.state.opponent if self.level else HUMAN]
        if self._reads:
            record["psychic_reads"] = self._reads
        return {key: value for key, value in record.items() if key not in (self.decks or ())}

    @property
    def ready(self) -> bool:
        """Whether its computer has done the long work that playing or showing it needs."""
        if not (self.learns and self.game):
            return True
        return self.bot is not None and bool(self.read or not self.game.result)

    def join(self, name: str) -> None:
        self.state.names.append(name)
        self.state.invite = None
        self._deal()

    def may_invite_again(self, *, guest_is_here: bool) -> bool:
        """Whether the host may replace the guest.

        A guest who has chosen a card keeps the seat, so that no host can end a game this way.
        """
        state, game = self.state, self.game
        begun = (game and game.turns) or state.winners or str(GUEST) in state.choices
        return not (self.level or state.closed or begun or guest_is_here)

    def invite_again(self) -> None:
        """Wait for a friend with a new invite. They will get a new deal."""
        state, self.game = self.state, None
        state.names, state.games, state.choices = state.names[:1], 0, {}
        state.invite = secrets.token_urlsafe(16)
        state.invite_number += 1
        self.unrecorded.discard(GUEST)

    def check_invite_number(self, number: int | None) -> None:
        """Refuse an action that was chosen before the latest invite, when game 1 was another."""
        if number not in (None, self.state.invite_number):
            raise RefusedError(
                "that came too late: a new link has been made since, so the table began again"
            )

    def move(self, seat: int, number: int, turn: int, card_id: str | None) -> None:
        """Take a seat's choice. One that was taken before is accepted again, to no effect."""
        game, choices = self._game(number), self.state.choices
        if card_id is not None and card_id not in self._kinds:
            raise RefusedError(f"there is no card {card_id[:24]!r}")
        card, now = self._kinds.get(card_id or ""), len(game.turns) + 1
        if not 1 <= turn <= now:
            raise RefusedError("that turn has not been reached")
        if turn < now:
            if game.turns[turn - 1].played[seat] == card:
                return
            raise RefusedError(CHOSEN)
        if choices.get(str(seat), card_id) != card_id:
            raise RefusedError(CHOSEN)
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
        if number == self.state.games - 1:  # A repeat of the offer that began this game.
            return
        if not self._game(number).result:
            raise RefusedError("this game is not over yet")
        if self.level or self.state.rematch == 1 - seat:
            self._deal()
        else:
            self.state.rematch, self.state.declined = seat, None

    def decline_rematch(self, seat: int, number: int, offerer: int | None = None) -> None:
        """Turn the other seat's offer down, or take one's own back.

        With an `offerer`, nothing happens unless the offer that stands is that seat's.
        """
        self._game(number)
        if offerer not in (None, self.state.rematch):
            return
        if self.state.rematch == 1 - seat:
            self.state.declined = seat
        self.state.rematch = None

    def guess_tell(self, choice: int | None) -> None:
        raise RefusedError("only a rival of the ladder has a tell to guess")

    def watch(self, on: bool) -> None:
        if not self.learns:
            raise RefusedError("only Psychic makes guesses to watch")
        if on and not self.state.watching:
            self.bot = None  # It is made again, and then says what it expected of earlier turns.
        self.state.watching = on

    def leave(self, seat: int, number: int | None = None) -> None:
        """With a `number`, only if the table is still at that game; it is 0 while waiting."""
        state = self.state
        if state.closed:
            return
        if number is not None and number != state.games:
            why = "another game has begun" if number else "your opponent has sat down"
            raise RefusedError(f"{why}, so the table stays open")
        if self.game:
            self.resign(seat, state.games)
        self.close("left")
        state.left = seat

    def close(self, why: str) -> None:
        self.state.closed, self.state.invite, self.state.rematch = why, None, None

    def _game(self, number: int) -> Game:
        if self.state.closed:
            raise RefusedError("this table is closed")
        if self.game is None:
            raise RefusedError("your friend has not sat down yet")
        if not 1 <= number <= self.state.games:
            raise RefusedError("that game has not been dealt")
        if number < self.state.games:
            raise RefusedError("that came too late: the game had ended, and a new one has begun")
        return self.game

    def _computers_choice(self, game: Game) -> Card | None:
        """The computer's card. Both it and any guess come from the game before the host chose."""
        if (bot := self.bot) is None:
            raise RefusedError("the computer is not ready yet; try again", 503, retry=True)
        if self.state.watching and isinstance(bot, Psychic):
            made = guess(bot, game.views(), HOST)
            if made:
                self.guesses.append(made)
        view = game.view(GUEST)
        if view.legal and isinstance(bot, Psychic):
            return bot.choose_and_note(view, self._reads)
        return bot.choose(view) if view.legal else None

    def _deal(self) -> None:
        if self.learns:
            self._carry_on_learning()
        first, second = map(Player, self.state.names)
        self.game = Game(self.rules, (first, second), CHANCE)
        self._game_changed = True
        self.state.games += 1
        self.state.rematch = self.state.declined = None

    def _carry_on_learning(self) -> None:
        self.guesses, self.read, self._reads = [], [], []
        number = self.state.games + 1
        if number == first_game_with_same_psychic(number, self.rules):
            self.bot, self.state.dealt = None, time.time()
        elif self.bot and self.game:
            self.bot.game_over(self.game.view(GUEST))

    def _settle(self, game: Game) -> None:
        self._game_changed = True
        if game.result:
            self.state.winners.append(game.result.winner)
            self.state.choices.clear()
