"""How students' Mind Reading programs differ from ours: fair readings, and the usual mistakes.

Most are simply other cards. The rest change one step of `Game`.
"""

from littlegames.mindreader import Card, Game, Turn
from littlegames.mindreader.cards import Action

from .variations import Variation

Played = tuple[Card | None, Card | None]
ALL_IN_COST = "win, lose or tie, discard your hand"
UNBANNED = {
    "suplex": "2 damage; draw a card",
    "armlock": "1 damage; gain 2 lives",
    "mind-probe": "1 damage; see opponent's hand",
}
UNDRAWN = {"flurry": "2 damage", "suplex": "2 damage; opponent may not block next turn"}
WITHOUT_BASE_DAMAGE = {
    "flurry": "1 damage; draw a card",
    "haymaker": "2 damage",
    "all-in": f"+1 per 2 cards discarded; {ALL_IN_COST}",
    "suplex": "1 damage; draw a card; opponent may not block next turn",
    "armlock": "gain 2 lives; opponent may not attack next turn",
    "mind-probe": "see opponent's hand; opponent may not throw next turn",
}
SPECIAL_BLOCKS_SPENT = {
    "second-wind": "gain 2 lives; does not return",
    "disarm": "opponent discards a random card; does not return",
    "pickpocket": "the blocked attack joins your hand; does not return",
}


class Amended(Game):
    """A game that goes by the rules, and then changes what each exchange did to each seat."""

    def _amend(self, turn: Turn, seat: int) -> None:
        """A subclass makes its change and then calls this, so that several can be combined."""

    def _exchange(self, played: Played) -> Turn:
        turn = super()._exchange(played)
        for seat in (0, 1):
            self._amend(turn, seat)
        return turn._replace(life=(self.players[0].life, self.players[1].life))

    def _keep_block(self, turn: Turn, seat: int) -> None:
        """If the seat played a block that did not return, put it back in the hand."""
        card = turn.played[seat]
        returned = any(event.kind == "returned" and event.seat == seat for event in turn.events)
        if card and card.type == "block" and not returned and card in self.players[seat].discards:
            self.players[seat].recover(card)


class LivesStopAtZero(Amended):
    def _amend(self, turn: Turn, seat: int) -> None:
        self.players[seat].life = max(self.players[seat].life, 0)
        super()._amend(turn, seat)


class WinningBlocksAlwaysReturn(Amended):
    def _amend(self, turn: Turn, seat: int) -> None:
        if any(event.kind == "spent" and event.seat == seat for event in turn.events):
            self._keep_block(turn, seat)
        super()._amend(turn, seat)


class TiedBlocksReturn(Amended):
    def _amend(self, turn: Turn, seat: int) -> None:
        if turn.winner is None:
            self._keep_block(turn, seat)
        super()._amend(turn, seat)


class LosingBlocksReturn(Amended):
    def _amend(self, turn: Turn, seat: int) -> None:
        if turn.winner == 1 - seat:
            self._keep_block(turn, seat)
        super()._amend(turn, seat)


class AllInCountsTheHand(Amended):
    """Adds All-In's bonus damage, for a variation whose All-In discards nothing."""

    def _exchange(self, played: Played) -> Turn:
        self._other_cards = [len(player.hand) - 1 for player in self.players]
        return super()._exchange(played)

    def _amend(self, turn: Turn, seat: int) -> None:
        card = turn.played[1 - seat]
        if card and card.id == "all-in" and _is_hit(turn, seat):
            self.players[seat].life -= self._other_cards[1 - seat] // 2
        super()._amend(turn, seat)


class AllInRoundsUp(Amended):
    def _amend(self, turn: Turn, seat: int) -> None:
        if _is_hit(turn, seat) and len(_staked_hand(turn, 1 - seat)) % 2 == 1:
            self.players[seat].life -= 1
        super()._amend(turn, seat)


class LivesAreCapped(Amended):
    def _amend(self, turn: Turn, seat: int) -> None:
        self.players[seat].life = min(self.players[seat].life, self.rules.lives)
        super()._amend(turn, seat)


class BlocksActAgainstNoCard(Amended):
    def _amend(self, turn: Turn, seat: int) -> None:
        card, opponent = turn.played[seat], self.players[1 - seat]
        if card and card.type == "block" and turn.played[1 - seat] is None:
            for clause in card.clauses:
                if clause.action == Action.HEAL:
                    self.players[seat].life += clause.amount
                elif clause.action == Action.DISARM and opponent.hand:
                    opponent.discard(self._chance.disarm(1 - seat, opponent.hand))
        super()._amend(turn, seat)


class BansNeverLapse(Game):
    def _exchange(self, played: Played) -> Turn:
        bans = [player.banned for player in self.players]
        turn = super()._exchange(played)
        for player, ban in zip(self.players, bans, strict=True):
            player.banned = player.banned or ban
        return turn


class BansTheWrongPlayer(Game):
    def _exchange(self, played: Played) -> Turn:
        turn = super()._exchange(played)
        first, second = self.players
        first.banned, second.banned = second.banned, first.banned
        return turn


class DrawnCardsStayInTheDeck(Game):
    def _both_draw(self) -> None:
        self._refill_decks()
        super()._both_draw()
        self._refill_decks()

    def _refill_decks(self) -> None:
        for player, card_set in zip(self.players, self.rules.sets, strict=True):
            player.deck = list(card_set.deck)


class GoesOnAtZeroLives(Game):
    def _end(self, reason: str) -> None:
        if min(player.life for player in self.players) != 0:
            super()._end(reason)
        elif reason == "knockout":
            self._begin_turn()
        else:  # The manual's lines call any game that ends at 0 lives a knockout.
            super()._end("knockout")


class EndsWhenOneCannotPlay(Game):
    def _begin_turn(self) -> None:
        super()._begin_turn()
        if not all(player.legal for player in self.players):
            self._end("no-plays")


class EndsWhenADeckRunsOut(Game):
    def _begin_turn(self) -> None:
        if all(player.deck for player in self.players):
            super()._begin_turn()
        else:
            self._end("no-plays")


def _is_hit(turn: Turn, seat: int) -> bool:
    """Whether the opponent's card landed."""
    return turn.winner == 1 - seat or turn.tie_landed


def _staked_hand(turn: Turn, seat: int) -> list[Card]:
    """The cards that the seat's All-In discarded, if it played one."""
    events = [event for event in turn.events if event.kind == "discarded-hand"]
    return [card for event in events if event.seat == seat for card in event.cards]


EXTRA_CREDIT = Variation(
    "Two attacks or two throws both take effect, which is the extra credit.",
    rules={"tie_effects": True},
)
READINGS = (
    Variation("Lives stop at 0, and never go below it.", LivesStopAtZero),
    Variation(
        "A winning block always returns, even against a player who has no cards left.",
        WinningBlocksAlwaysReturn,
    ),
    Variation("When two blocks tie, both players keep them.", TiedBlocksReturn),
    Variation("Haymaker deals 2 damage in all, and not 3.", cards={"haymaker": "2 damage"}),
    EXTRA_CREDIT,
)

KEEPS_THE_HAND = "All-In keeps the hand. It must discard the hand whether it wins, loses or ties."
MISTAKES = (
    # All-In.
    Variation(KEEPS_THE_HAND, AllInCountsTheHand, cards={"all-in": "1 damage"}),
    Variation(KEEPS_THE_HAND, cards={"all-in": "1 damage"}),
    Variation(
        "All-In keeps the hand unless it wins. It must discard the hand on a loss or a tie too.",
        cards={"all-in": "1 damage; discard your hand; +1 per 2 cards discarded"},
    ),
    Variation(
        "All-In deals 1 too much when it discards an odd number of cards. "
        "It must round down, and must not count itself.",
        AllInRoundsUp,
    ),
    Variation(
        "All-In deals no extra damage for the cards that it discards.",
        cards={"all-in": f"1 damage; {ALL_IN_COST}"},
    ),
    Variation(
        "All-In deals 1 extra damage for every card that it discards, and not for every two.",
        cards={"all-in": f"1 damage; +1 per 1 card discarded; {ALL_IN_COST}"},
    ),
    Variation(
        "All-In deals only its extra damage, without the 1 that every attack deals.",
        cards={"all-in": WITHOUT_BASE_DAMAGE["all-in"]},
    ),
    Variation(
        "Haymaker discards the hand, which only All-In should do.",
        cards={"haymaker": f"3 damage; {ALL_IN_COST}"},
    ),
    # Damage, lives and draws.
    Variation(
        "Special cards deal only their extra damage, without the 1 that every attack and throw "
        "deals.",
        cards=WITHOUT_BASE_DAMAGE,
    ),
    Variation("Lives never rise above their starting number.", LivesAreCapped),
    Variation("Second Wind gains no lives.", cards={"second-wind": "returns"}),
    Variation(
        "Armlock gains no lives.", cards={"armlock": "1 damage; opponent may not attack next turn"}
    ),
    Variation("Flurry draws no card.", cards={"flurry": UNDRAWN["flurry"]}),
    Variation("Suplex draws no card.", cards={"suplex": UNDRAWN["suplex"]}),
    Variation("Neither Flurry nor Suplex draws a card.", cards=UNDRAWN),
    Variation("A card that is drawn is not taken out of the deck.", DrawnCardsStayInTheDeck),
    *(
        Variation(
            f"Each player holds {hand + 1} cards when the first one is chosen. "
            "Check the starting hand, and the one draw that begins the first turn.",
            rules={"hand": hand},
        )
        for hand in (2, 4, 5)
    ),
    # Blocks.
    Variation(
        "A winning block is discarded. It must return to the hand.",
        cards={"guard": "does not return", **SPECIAL_BLOCKS_SPENT},
    ),
    Variation(
        "The special blocks are discarded when they win. They must return, as Guard does.",
        cards=SPECIAL_BLOCKS_SPENT,
    ),
    Variation("A block returns to the hand even when it loses to a throw.", LosingBlocksReturn),
    Variation("Disarm does not make the opponent discard.", cards={"disarm": "returns"}),
    Variation("Pickpocket does not take the blocked attack.", cards={"pickpocket": "returns"}),
    Variation(
        "A special block takes effect when the opponent plays no card. It needs a blocked attack.",
        BlocksActAgainstNoCard,
    ),
    # Bans.
    Variation("No special throw stops the opponent from playing a type.", cards=UNBANNED),
    Variation("Suplex does not stop the opponent's blocks.", cards={"suplex": UNBANNED["suplex"]}),
    Variation(
        "Armlock does not stop the opponent's attacks.", cards={"armlock": UNBANNED["armlock"]}
    ),
    Variation(
        "Mind Probe does not stop the opponent's throws.",
        cards={"mind-probe": UNBANNED["mind-probe"]},
    ),
    Variation("A ban lasts until the next ban. It must last for one turn.", BansNeverLapse),
    Variation("A special throw bans its own player, and not the opponent.", BansTheWrongPlayer),
    # The end.
    Variation("The game goes on when a player has exactly 0 lives.", GoesOnAtZeroLives),
    Variation(
        "The game ends as soon as one player cannot play. It must go on until neither can.",
        EndsWhenOneCannotPlay,
    ),
    Variation(
        "The game ends when a deck runs out. The players must play out their hands.",
        EndsWhenADeckRunsOut,
    ),
)
