"""Asking one person for a card."""

from collections.abc import Callable, Sequence

from littlegames.bots.coach import strategy
from littlegames.bots.coach.grid import Grid
from littlegames.mindreader import wording
from littlegames.mindreader.cards import BEATEN_BY, BEATS, Card, find_card
from littlegames.mindreader.keywords import keywords_of
from littlegames.mindreader.view import View
from littlegames.support.streams import printable

from .drawing import marked_text, numbered
from .screen import Screen

Hint = Callable[[View], Grid | list[str]]  # A program may bring hints of its own, as lines.

QUESTION, SHORT_QUESTION = "Your card (number or name, ? for help):", "Your card (? for help):"
ROOMY = 60  # columns enough for the longer question and a card's name
COMMANDS = {
    "CARD": "play a card, by its number or its name",
    "info CARD": "what a card does, by number or name",
    "cards": "every card in this game",
    "discards": "both discard piles, and the cards still unseen",
    "hand": "show the table again, in full",
    "hint": "what each card would do, and its chance of winning",
    "rules": "how the game goes",
    "rules strategy": "lessons in playing the classic cards well",
    "resign": "give this game up",
    "quit": "leave",
}
SHORT = {"?": "help", "h": "help", "q": "quit", "exit": "quit", "d": "discards", "r": "rules"}
SHORT |= {"i": "info", "details": "info", "card": "info", "c": "cards", "discard": "discards"}


class QuitError(Exception):
    """The player wants to leave."""


class ResignError(Exception):
    """The player gives the game up instead of choosing a card."""


class Prompt:
    """One turn's conversation with one person."""

    def __init__(
        self, screen: Screen, seat: int, view: View, names: Sequence[str], hint: Hint | None
    ) -> None:
        self._screen = screen
        self._seat = seat
        self._view = view
        self._names = names
        self._hint = hint

    def ask(self) -> Card:
        """Ask until a legal card is chosen. Raises `ResignError`, `QuitError` or `EOFError`."""
        card = None
        while card is None:
            answer = self._screen.ask(QUESTION if self._screen.width >= ROOMY else SHORT_QUESTION)
            # A card's name is tried first, since it may begin with a command, as "Hand Grenade"
            # does.
            if find_card(answer, self._view.rules.kinds) or not self._obey(answer):
                card = self._legal_card(answer)
        return card

    def _obey(self, answer: str) -> bool:
        """Carry out a command. False if the answer is not one."""
        word, _, subject = answer.casefold().partition(" ")
        command = SHORT.get(word, word)
        if command == "quit" and not subject:
            raise QuitError
        if command == "resign" and not subject:
            raise ResignError
        return self._inform(command, subject.strip())

    def _inform(self, command: str, subject: str) -> bool:
        """Answer a request for information. False if `command` is not one."""
        screen, seat, view, names = self._screen, self._seat, self._view, self._names
        match command:
            case "info" | "help" | "cards" if subject:
                self._describe(subject)
            case "info" | "cards":
                screen.cards(view.rules.kinds, view.rules.flavors, view.rules.icons)
            case "help":
                offered = [typed for typed in COMMANDS if typed != "hint" or self._hint]
                screen.glossary({typed: COMMANDS[typed] for typed in offered})
            case "discards":
                for name, side in ((names[seat], view.me), (names[1 - seat], view.opponent)):
                    screen.say(f"Discarded by {name}: {wording.list_cards(side.discards)}")
                theirs, mine = map(wording.list_cards, (view.opponent.unseen, view.deck))
                screen.say(f"Their deck and hidden hand: {theirs}\nYour deck: {mine}")
            case "hand":
                screen.position(seat, view, names, in_full=True)
            case "rules" if subject == "strategy":
                self._teach_strategy()
            case "rules":
                screen.say("\n\n".join(wording.tell_rules(view.rules, names)))
                if keywords := keywords_of(view.rules.kinds):
                    screen.heading("Keywords")
                    screen.glossary(keywords)
                screen.say("\nType rules strategy for lessons in playing the classic cards well.")
            case "hint":
                self._give_hint()
            case _:
                return False
        return True

    def _teach_strategy(self) -> None:
        self._screen.say(strategy.INTRODUCTION, "dim")
        for number, lesson in enumerate(strategy.lessons(), 1):
            self._screen.heading(f"{number}. {lesson.title}")
            self._screen.say(lesson.text)

    def _give_hint(self) -> None:
        hint = self._hint(self._view) if self._hint else ["No hints in this game."]
        if isinstance(hint, Grid):
            self._screen.reply_with_grid(hint)
        else:
            self._screen.reply("\n".join(hint))

    def _describe(self, subject: str) -> None:
        if card := self._find(subject):
            beats, loses_to = BEATS[card.type], BEATEN_BY[card.type]
            # A condition speaks of "you", so it is marked only on a card that you could play.
            text = marked_text(card, self._view) if card in self._view.hand else card.text
            lines = [
                f"{card.name} ({card.type}): {text}.",
                f"It beats {beats}s and loses to {loses_to}s.",
                *(f"{word.capitalize()}: {told}" for word, told in keywords_of([card]).items()),
            ]
            if flavor := self._view.rules.flavors.get(card.id):
                lines.append(flavor)
            self._screen.reply("\n".join(lines))

    def _legal_card(self, answer: str) -> Card | None:
        """Read an answer as a move, and say why if it is not one."""
        card = self._find(answer)
        if card is None or card in self._view.legal:
            return card
        if card in self._view.hand:
            reason = wording.ban_reason(self._view, self._view.me)
            self._screen.reply(f"{card.label} is banned: {reason}.", "yellow")
        else:
            self._screen.reply(f"{card.label} is not in your hand.", "yellow")
        return None

    def _find(self, words: str) -> Card | None:
        """Read a card's number or name, and say why if it is neither."""
        choices = {str(number): card for number, card in enumerate(numbered(self._view), 1)}
        card = choices.get(words.rstrip(".").lstrip("0")) or find_card(
            words, self._view.rules.kinds
        )
        if card is None:
            cause = f'There is no card "{printable(words[:24])}". ' if words else ""
            numbers = f"a number from 1 to {len(choices)}" if len(choices) > 1 else "1"
            self._screen.reply(f"{cause}Type {numbers}, a card's name, or help.", "yellow")
        return card
