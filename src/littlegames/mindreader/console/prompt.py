"""Mind Reading Card Game: asking one person for a card."""

from collections.abc import Callable

from .. import wording
from ..cards import BEATEN_BY, BEATS, Card, find_card
from ..streams import printable, read_line
from ..view import View
from .screen import Screen, numbered

Hint = Callable[[View], list[str]]

COMMANDS = {
    "2, jab": "play a card, by its number or its name",
    "info CARD": "what a card does, by number or name",
    "cards": "all twelve cards",
    "discards": "both discard piles",
    "hand": "show the table again",
    "hint": "what the computer would play in your place",
    "rules": "how the game goes",
    "resign": "give this game up",
    "quit": "leave",
}
SHORT = {"?": "help", "h": "help", "q": "quit", "exit": "quit", "d": "discards", "r": "rules"}
SHORT |= {"i": "info", "details": "info", "card": "info", "c": "cards", "discard": "discards"}


class QuitError(Exception):
    """The player wants to leave."""


class Prompt:
    """One turn's conversation with one person."""

    def __init__(self, screen: Screen, view: View, names: tuple[str, str], hint: Hint | None):
        """Begin the conversation.

        Args:
            screen: Where to answer.
            view: What the person may see.
            names: Theirs, then the opponent's.
            hint: What gives advice, if anything does.
        """
        self._screen, self._view, self._names, self._hint = screen, view, names, hint

    def ask(self) -> Card | None:
        """Ask until a legal card is chosen, answering questions on the way.

        Returns:
            The card, or None if the person resigns.

        Raises:
            QuitError: If they quit.
            EOFError: If input ends.
        """
        while True:
            answer = read_line("Your card (number or name, ? for help): ")
            word, _, rest = answer.casefold().partition(" ")
            word = SHORT.get(word, word)
            if word == "quit" and not rest:
                raise QuitError
            if word == "resign" and not rest:
                return None
            if not self._inform(word, rest.strip()) and (card := self._legal_card(answer)):
                return card

    def _inform(self, command: str, subject: str) -> bool:
        """Answer a request for information.

        Args:
            command: The first word typed.
            subject: The rest.

        Returns:
            False if the word is not such a request.
        """
        screen, view = self._screen, self._view
        match command:
            case "info" | "help" | "cards" if subject:
                self._describe(subject)
            case "info" | "cards":
                screen.cards(view.rules.kinds)
            case "help":
                for typed, meaning in COMMANDS.items():
                    if typed != "hint" or self._hint:
                        screen.say(f"  {typed:<12}{meaning}")
            case "discards":
                for name, side in zip(self._names, (view.me, view.opponent), strict=True):
                    screen.say(f"Discarded by {name}: {wording.list_cards(side.discards)}")
            case "hand":
                screen.position(view, *self._names)
            case "rules":
                screen.say("\n\n".join(wording.tell_rules(view.rules)))
            case "hint":
                screen.say("\n".join(self._hint(view)) if self._hint else "No hints in this game.")
            case _:
                return False
        return True

    def _describe(self, subject: str) -> None:
        """Give one card's details.

        Args:
            subject: Its number or name.
        """
        if card := self._find(subject):
            loses_to = BEATEN_BY[card.type]
            self._screen.say(f"{card}.")
            self._screen.say(f"It beats {BEATS[card.type]}s and loses to {loses_to}s.")

    def _legal_card(self, answer: str) -> Card | None:
        """Read an answer as a move, and say why if it is not one.

        Args:
            answer: What was typed.

        Returns:
            The card, if it may be played.
        """
        card = self._find(answer)
        if card is None or card in self._view.legal:
            return card
        if card in self._view.hand:
            reason = wording.ban_reason(self._view, self._view.me)
            self._screen.say(f"{card.name} is banned: {reason}.", "yellow")
        else:
            self._screen.say(f"{card.name} is not in your hand.", "yellow")
        return None

    def _find(self, words: str) -> Card | None:
        """Read a card's number or name, and say why if it is neither.

        Args:
            words: What was typed.

        Returns:
            The card meant, if any.
        """
        choices = {str(number): card for number, card in enumerate(numbered(self._view), 1)}
        card = choices.get(words.rstrip(".").lstrip("0")) or find_card(
            words, self._view.rules.kinds
        )
        if card is None:
            cause = f'There is no card "{printable(words[:24])}". ' if words else ""
            numbers = f"a number from 1 to {len(choices)}" if len(choices) > 1 else "1"
            self._screen.say(f"{cause}Type {numbers}, a card's name, or help.", "yellow")
        return card
