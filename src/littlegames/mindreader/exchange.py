"""One exchange, step by step: applying what both cards come to, and reporting it as events."""

from __future__ import annotations

from collections.abc import Sequence

from .cards import Card
from .cards import resolve as r
from .cards.clauses import TYPES, Action, Clause, Trigger
from .chance import Chance
from .events import TELLING_ORDER, Event, Turn
from .play import Play
from .player import Player
from .view import Exchange, stats_of


def winner_of(first: Card | None, second: Card | None) -> int | None:
    """The winning seat, or None for a tie."""
    if first is not None and first.beats(second):
        return 0
    if second is not None and second.beats(first):
        return 1
    return None


def play_exchange(
    players: tuple[Player, Player],
    played: tuple[Card | None, Card | None],
    histories: Sequence[Sequence[Exchange]],
    tie_effects: bool,
    chance: Chance,
) -> Turn:
    """Play two legal cards. Both seats take each step together, so neither gains by being first."""
    seats = [_Seat(seat, players[seat], played[seat], histories[seat], chance) for seat in (0, 1)]
    pairs = (seats[0], seats[1]), (seats[1], seats[0])
    winner = winner_of(*played)
    for me, opponent in pairs:
        me.settle(opponent, winner, tie_effects)
    for step in STEPS:
        for me, opponent in pairs:
            step(me, opponent)
    told = [(TELLING_ORDER[event.kind], me.seat, event) for me in seats for event in me.events]
    told.sort(key=lambda each: (each[0].stage, each[1], each[0].place))
    events = tuple(event for _, _, event in told)
    tie_landed = winner is None and any(me.meeting == r.TIES_AND_LANDS for me in seats)
    return Turn(played, winner, events, (players[0].life, players[1].life), tie_landed)


class _Seat:
    """One player's side of the exchange. Each step is a method that is given the other side."""

    def __init__(
        self,
        seat: int,
        player: Player,
        card: Card | None,
        history: Sequence[Exchange],
        chance: Chance,
    ) -> None:
        self.seat, self.player, self.card, self._chance = seat, player, card, chance
        self.on_table = card  # It is None once a clause has moved the card.
        self.events: list[Event] = []  # what this seat's card, or its poison, has done
        self.meeting, self.outcome = r.LOSES, r.NOTHING
        self._last_exchange = history[-1] if history else None
        self._robbed: tuple[Card, ...] = ()
        player.banned = None
        if card is not None:
            player.lay_down(card)
        self.stats = stats_of(player.life, len(player.hand), player.counters, self._last_exchange)

    def settle(self, opponent: _Seat, winner: int | None, tie_effects: bool) -> None:
        """Work out what the card comes to, before anything changes."""
        if (card := self.card) is None:
            return
        if winner is None:
            self.meeting = r.TIES_AND_LANDS if card.lands(opponent.card, tie_effects) else r.TIES
        elif winner == self.seat:
            self.meeting = r.UNOPPOSED if opponent.card is None else r.WINS
        clauses, script = card.clauses, card.script
        if card.has_own_code:
            clauses = self._ask_own_code(card, opponent)
            script = r.script_of(card.type, clauses)
        self.outcome = r.resolve(script, 0, self.meeting, self.stats, opponent.stats)
        if not card.fits_columns:
            for clause in clauses:
                if self._should_quote(card, clause, opponent):
                    self.events.append(
                        Event("applied", self.seat, cards=(card,), words=str(clause))
                    )

    def _ask_own_code(self, card: Card, opponent: _Seat) -> tuple[Clause, ...]:
        play = Play(self.stats.life, opponent.stats.life, opponent.card, self._last_exchange)
        if r.lands(self.meeting):
            card.play_card(play)
        return *play.clauses, *(each for each in card.clauses if each.trigger != Trigger.LANDS)

    def _should_quote(self, card: Card, clause: Clause, opponent: _Seat) -> bool:
        """Whether the story should quote a clause, because who won does not explain its acting."""
        lands = r.lands(self.meeting)
        if clause.action == Action.NO_RETURN:
            return lands and not self.outcome.returns
        is_plain = clause.trigger in (Trigger.LANDS, Trigger.ALWAYS) and not clause.condition
        if lands and is_plain:
            return False
        return r.is_triggered(
            clause.trigger, clause.action, r.type_number(card.type), self.meeting
        ) and r.holds(clause.condition, clause.threshold, self.stats, opponent.stats)

    def pay_discards(self, opponent: _Seat) -> None:
        player, outcome = self.player, self.outcome
        if outcome.discards_hand:
            cards = tuple(player.hand)
            for card in cards:
                player.discard(card)
            self.events.append(Event("discarded-hand", self.seat, cards=cards))
        elif outcome.discards_owed:
            cards = self._pick(player.hand, outcome.discards)
            for card in cards:
                player.discard(card)
            self.events.append(Event("discarded", self.seat, cards=cards))

    def change_lives_and_counters(self, opponent: _Seat) -> None:
        mine, theirs = self.outcome, opponent.outcome
        self.player.life = r.life_after(self.stats, mine, theirs)
        self.player.counters = r.counters_after(self.stats, mine, theirs)
        if poison := r.poison_cost(self.stats):
            self.events.append(Event("poisoned", self.seat, poison))
        if mine.acted:
            self._report_lives(opponent)
            self._report_counters(opponent)
        if mine.ban != r.NO_TYPE:
            opponent.player.banned = TYPES[mine.ban]
            self.events.append(Event("banned", opponent.seat, banned=TYPES[mine.ban]))

    def _report_lives(self, opponent: _Seat) -> None:
        outcome = self.outcome
        if outcome.power_spent:
            self.events.append(Event("spent-power", self.seat, outcome.power_spent))
        if outcome.absorbed:
            self.events.append(Event("shielded", opponent.seat, outcome.absorbed))
        if outcome.strikes:
            self.events.append(Event("hurt", opponent.seat, outcome.damage))
        if outcome.heal:
            self.events.append(Event("healed", self.seat, outcome.heal))
        if outcome.lives_lost:
            self.events.append(Event("paid", self.seat, outcome.lives_lost))

    def _report_counters(self, opponent: _Seat) -> None:
        """Report what each counter really gained, which is less when it reaches its limit."""
        mine = self.outcome
        without_gains = mine._replace(shield=0, power=0, poison=0)
        for place, counter in enumerate(r.COUNTERS):
            if getattr(mine, counter):
                if counter == "poison":
                    owner = opponent
                    after = r.counters_after(owner.stats, opponent.outcome, mine)
                    before = r.counters_after(owner.stats, opponent.outcome, without_gains)
                else:
                    owner = self
                    after = r.counters_after(owner.stats, mine, opponent.outcome)
                    before = r.counters_after(owner.stats, without_gains, opponent.outcome)
                gain = after[place] - before[place]
                self.events.append(Event("gained", owner.seat, gain, words=counter))

    def steal(self, opponent: _Seat) -> None:
        if self.outcome.steals and (stolen := opponent.on_table) is not None:
            opponent.on_table = None
            self.player.pick_up(stolen)
            self.events.append(Event("stole", self.seat, cards=(stolen,)))

    def fill_hand(self, opponent: _Seat) -> None:
        """The card returns, then come draws, and then cards from the discards."""
        player, outcome = self.player, self.outcome
        if outcome.returns and (card := self.on_table) is not None:
            if opponent.card is not None or opponent.player.hand or opponent.player.deck:
                self.on_table = None
                player.pick_up(card)
                self.events.append(Event("returned", self.seat, cards=(card,)))
            else:  # Against a player who is out of cards, it could be played for ever.
                self.events.append(Event("spent", self.seat, cards=(card,)))
        if outcome.draws:
            count = min(outcome.draws, len(player.deck))
            for _ in range(count):
                player.draw(self._chance.draw(self.seat, player.deck))
            self.events.append(Event("drew", self.seat, count))
        if outcome.recovers:
            cards = self._pick(sorted(player.discards), outcome.recovers)
            for card in cards:
                player.recover(card)
            self.events.append(Event("recovered", self.seat, cards=cards))

    def take_from_opponent(self, opponent: _Seat) -> None:
        victim, outcome = opponent.player, self.outcome
        if outcome.burns:
            cards = opponent._pick(victim.deck, outcome.burns)
            for card in cards:
                victim.burn(card)
            self.events.append(Event("burned", opponent.seat, cards=cards))
        if outcome.disarms:
            lost = []
            for _ in range(min(outcome.disarms, len(victim.hand))):
                lost.append(self._chance.disarm(opponent.seat, victim.hand))
                victim.discard(lost[-1])
            self.events.append(Event("disarmed", opponent.seat, cards=tuple(lost)))
        if outcome.robs:
            self._robbed = opponent._pick(victim.hand, outcome.robs)
            for card in self._robbed:
                victim.lay_down(card)
            self.events.append(Event("robbed", opponent.seat, cards=self._robbed))

    def keep_robbed_cards(self, opponent: _Seat) -> None:
        """Robbed cards join the hand only now, so the opponent cannot take them straight back."""
        for card in self._robbed:
            self.player.pick_up(card)

    def look_and_clear_table(self, opponent: _Seat) -> None:
        if self.outcome.probes:
            opponent.player.show_hand()
            self.events.append(Event("probed", opponent.seat, cards=tuple(opponent.player.hand)))
        if self.on_table is not None:
            self.player.discards.append(self.on_table)

    def _pick(self, pile: Sequence[Card], count: int) -> tuple[Card, ...]:
        """Let chance pick `count` cards from one of this seat's sorted piles, or all if fewer."""
        left, picked = list(pile), []
        for _ in range(min(count, len(left))):
            picked.append(self._chance.pick(self.seat, left))
            left.remove(picked[-1])
        return tuple(picked)


STEPS = (
    _Seat.pay_discards,
    _Seat.change_lives_and_counters,
    _Seat.steal,
    _Seat.fill_hand,
    _Seat.take_from_opponent,
    _Seat.keep_robbed_cards,
    _Seat.look_and_clear_table,
)
