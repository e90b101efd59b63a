"""What happens, in plain words that any screen can use.

`names` is in seat order, and the name "You" takes the second person.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby

from littlegames.support.names import YOU

from .cards import BEATS, Action, Card, Clause, Trigger
from .cards.clauses import RETURNS
from .cards.resolve import MOST_OF_A_COUNTER
from .cards.text import NO_EFFECT
from .events import Event, Result, Turn
from .rules import Rules
from .view import Side, View

SEATS = ("the first player", "the second player")
RING = [f"{winner} beats {BEATS[winner]}" for winner in ("attack", "throw", "block")]
ENDINGS = {
    "knockout": "by knockout",
    "no-plays": "with no legal card left to either side",
    "turn-limit": "at the turn limit",
    "resigned": "by resignation",
}


def count(number: int, one: str, many: str = "") -> str:
    """Text such as "1 life" or "2 cards"."""
    plural = many or f"{one}s"
    return f"{number} {one if number == 1 else plural}"


def listed(words: Sequence[str], last_link: str = "and") -> str:
    """Text such as "Jab, Guard and Trip"."""
    *first, last = words
    return f"{', '.join(first)} {last_link} {last}" if first else last


def one(card_type: str) -> str:
    """Text such as "an attack" or "a block"."""
    return "an attack" if card_type == "attack" else f"a {card_type}"


def list_cards(cards: Iterable[Card]) -> str:
    """Text such as "Jab x2, Guard", or "none"."""
    copies = [(card.label, len(list(same))) for card, same in groupby(sorted(cards))]
    return ", ".join(name + (f" x{n}" if n > 1 else "") for name, n in copies) or "none"


def tell_hand(view: View, name: str) -> str:
    """What somebody chose from, for once the game is over."""
    ban = f" ({view.me.banned}s banned)" if view.me.banned else ""
    return f"{name} held {list_cards(view.hand) if view.hand else 'nothing'}{ban}."


def ban_reason(view: View, side: Side) -> str:
    """Text such as "Suplex bans blocks this turn", for `view.me` or `view.opponent`."""
    played = [last.theirs if side is view.me else last.mine for last in view.history[-1:]]
    suspects = played or [card for card in view.rules.kinds if card.figures.ban == side.banned]
    cause = next((card.label for card in suspects if card), "Their last card")
    return f"{cause} bans {side.banned}s this turn"


def tell_reveal(turn: Turn, names: Sequence[str]) -> str:
    return " ".join(
        f"{_does(name, 'play')} {card.label} ({card.type})."
        if card
        else f"{name} had no legal card."
        for name, card in zip(names, turn.played, strict=True)
    )


def tell_verdict(turn: Turn, names: Sequence[str]) -> str:
    """Who won an exchange, and why."""
    seat = turn.winner or 0
    card, other = turn.played[seat], turn.played[1 - seat]
    assert card is not None  # Somebody played, and a missing card never wins.
    if turn.winner is None:
        if all(each and each.text == NO_EFFECT for each in turn.played):
            return f"Two {card.type}s tie, and neither has an effect."
        return f"Two {card.type}s tie, and {'both land' if turn.tie_landed else 'neither lands'}."
    if other is None:
        why = "Any card beats no card"
    elif other.type == card.type and not card.has_own_code:
        why = f"{card.label} is faster than {other.label}"
    else:
        why = f"{card.type.capitalize()} beats {other.type}"
    return f"{why}. {_does(names[seat], 'win')} the exchange."


def tell_effects(turn: Turn, names: Sequence[str], result: Result | None = None) -> list[str]:
    """A sentence for each effect, in order. Give the `result` if the game ended after this turn."""
    # Once the game is over a ban is not worth telling, unless it may be why nobody could play.
    bans_bind = result is None or result.reason == "no-plays"
    events = [event for event in turn.events if bans_bind or event.kind != "banned"]
    return [_tell_event(event, names[event.seat], names[1 - event.seat]) for event in events]


def tell_result(result: Result, life: Sequence[int], names: Sequence[str]) -> str:
    how = ENDINGS[result.reason]
    if result == (None, "resigned"):
        return "The game is drawn: both players resigned."
    if result.winner is None:
        return f"The game is drawn {how}, at {count(life[0], 'life', 'lives')} each."
    wins = f"{_does(names[result.winner], 'win')} the game {how}"
    if result.reason == "resigned":
        return wins + "."
    return f"{wins}, {count(life[result.winner], 'life', 'lives')} to {life[1 - result.winner]}."


def tell_rules(rules: Rules, names: Sequence[str] = SEATS) -> list[str]:
    """A few short paragraphs. The names appear only if the decks differ in size."""
    # The rules mention only the exceptions that these decks have. All-In needs none.
    worded = [card for card in rules.kinds if not card.fits_columns]
    clauses = {clause for card in worded for clause in card.clauses}
    return [
        f"{_tell_start(rules, names)} Each turn both draw a card, choose one in secret, and show "
        "them together.",
        f"{RING[0].capitalize()}, {RING[1]}, and {RING[2]}. The winning card does what it says. "
        f"{_tell_ties(rules.tie_effects, clauses)}",
        _tell_played_cards(worded),
        "The game ends when someone has no lives left, when neither can play, or after turn "
        f"{rules.max_turns}. Whoever has more lives wins.",
    ]


def _tell_ties(tie_effects: bool, clauses: set[Clause]) -> str:
    has_triggers = any(clause.trigger != Trigger.LANDS for clause in clauses)
    if tie_effects:
        blocks = "neither of two blocks lands" if has_triggers else "two blocks do nothing"
        ties = f"two attacks or two throws both land; {blocks}."
    else:
        ties = "two cards of one type tie, and neither lands."
    if any(clause.action in (Action.FAST, Action.SLOW) for clause in clauses):
        told = f"Of two attacks or two throws, the faster one wins. Otherwise, {ties}"
    else:
        told = ties.capitalize()
    if has_triggers:
        told += " A card that loses or ties still does whatever its text says for that case."
    return told


def _tell_played_cards(worded: Sequence[Card]) -> str:
    """`worded` is the cards that say more than a table's columns can."""
    if any(map(_changes_what_returns, worded)):
        return (
            "Unless a card says otherwise, played cards are discarded face up, but a block that "
            "wins returns to its hand. A player with no legal card loses the exchange; a block "
            'then only returns, if it would, and does what it says after "win, lose or tie". '
            "No card returns if that player has no cards at all."
        )
    return (
        "Played cards are discarded face up, but a block that wins returns to its hand. A player "
        "with no legal card loses the exchange; a block then returns with no other effect, or is "
        "discarded if that player has no cards at all."
    )


def _changes_what_returns(card: Card) -> bool:
    """Whether the usual words about played cards, and blocks against no card, are untrue of it."""
    returns = [each for each in card.clauses if each.action in (Action.RETURN, Action.NO_RETURN)]
    if card.type != "block":
        return bool(returns)
    return returns != [RETURNS] or any(each.trigger == Trigger.ALWAYS for each in card.clauses)


def _tell_start(rules: Rules, names: Sequence[str]) -> str:
    lives = f"Each player has {count(rules.lives, 'life', 'lives')}"
    hand = f"a starting hand of {rules.hand}"
    first, second = (count(len(each.deck), "card") for each in rules.sets)
    if first == second:
        return f"{lives}, a deck of {first} and {hand}."
    one, other = ("you" if name == YOU else name for name in names)
    return f"{lives} and {hand}. The deck is {first} for {one} and {second} for {other}."


def _does(name: str, verb: str) -> str:
    """Text such as "You win" or "Computer wins"."""
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def _random_cards(event: Event) -> str:
    return "a random card" if len(event.cards) == 1 else f"{len(event.cards)} random cards"


def _tell_event(event: Event, name: str, other: str) -> str:
    """`name` is whom it happened to, and `other` is their opponent."""
    cards, lives = list_cards(event.cards), count(event.amount, "life", "lives")
    their = "your" if name == YOU else "their"
    whose = "Your" if name == YOU else f"{name}'s"
    match event.kind:
        case "applied":
            return f'{whose} {cards} says "{event.words}".'
        case "spent-power":
            return f"{_does(name, 'spend')} {event.amount} power on the blow."
        case "shielded":
            return f"{whose} shield stops {event.amount} damage."
        case "paid":
            return f"{_does(name, 'lose')} {lives} to {their} own card."
        case "poisoned":
            return f"{_does(name, 'lose')} {lives} to poison."
        case "gained" if event.amount:
            return f"{_does(name, 'gain')} {event.amount} {event.words}."
        case "gained":
            return f"{whose} {event.words} stays at {MOST_OF_A_COUNTER}, which is the limit."
        case "hurt" if not event.amount:
            return f"{_does(name, 'lose')} no lives."
        case "hurt":
            return f"{_does(name, 'lose')} {lives}."
        case "healed":
            return f"{_does(name, 'gain')} {lives}."
        case "drew" if event.amount:
            return f"{_does(name, 'draw')} {count(event.amount, 'card')}."
        case "drew":
            return f"{name} cannot draw: {their} deck is empty."
        case "banned":
            # This is still on screen during the banned turn, when "next turn" would mislead.
            return f"{name} may not {event.banned} for one turn."
        case "returned":
            return f"{_does(name, 'take')} {cards} back."
        case "spent" if event.cards[0].type == "block":
            return f"{_does(name, 'discard')} the block: nothing is left for it to stop."
        case "spent":
            return f"{cards} does not return: nothing is left for it to beat."
        case "stole":
            return f"{_does(name, 'steal')} the {cards}."
        case "disarmed" if event.cards:
            return f"{_does(name, 'drop')} {_random_cards(event)}: {cards}."
        case "disarmed":
            return f"{name} had no card to drop."
        case "discarded-hand" if event.cards:
            return f"{_does(name, 'discard')} {their} whole hand: {cards}."
        case "discarded-hand":
            return f"{name} had no other card to discard."
        case "discarded" if event.cards:
            return f"{_does(name, 'discard')} {_random_cards(event)}: {cards}."
        case "discarded":
            return f"{name} had no other card to discard."
        case "recovered" if event.cards:
            return f"{_does(name, 'take')} {cards} from {their} discards."
        case "recovered":
            return f"{name} had no discards to take."
        case "burned" if event.cards:
            return f"{_does(name, 'discard')} {cards} from {their} deck."
        case "burned":
            return f"{name} had no deck to discard from."
        case "robbed" if event.cards:
            hand = "your hand" if name == YOU else f"{name}'s hand"
            return f"{_does(other, 'take')} {cards} from {hand}."
        case "robbed":
            return f"{name} had no card to be taken."
        case "probed":
            return f"{_does(name, 'show')} {their} hand: {cards if event.cards else 'it is empty'}."
