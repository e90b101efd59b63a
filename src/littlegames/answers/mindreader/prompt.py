"""Mind Reading Card Game: what a person is shown, and what they are asked.

Any question can raise QuitError or EOFError. Game.run handles both.
"""

from __future__ import annotations

from typing import NamedTuple

from .card import Card
from .deck import one_of_each
from .player import Player
from .screen import ask, count_lives, list_names, say

RULES = """\
Each turn you both draw a card, choose one in secret, and reveal together.
Attack beats throw, throw beats block, and block beats attack.
The winning card lands, and does what it says. With no legal card, you lose \
the exchange. Bring your opponent to 0 lives, or have more lives when neither \
of you can play or 200 turns are up."""

COMMANDS = """\
Type a card's number or name to play it, or:
  info CARD   what that card does, as in "info 1" or "info suplex"
  cards       what every card does
  discards    both discard piles
  help        the rules and this list
  resign      give up this game, and go back to the menu
  q           quit the program"""


class Mode(NamedTuple):
    """A line of the menu.

    Attributes:
        title: How the menu describes it.
        two_people: Whether a second person takes the computer's seat.
        tie_effects: Whether two attacks, or two throws, both land.
    """

    title: str
    two_people: bool = False
    tie_effects: bool = False


# The menu, by what is typed to choose each line. 2 to 4 are extra credit.
MODES = {
    "1": Mode("Play the computer"),
    "2": Mode("Play a friend", two_people=True),
    "3": Mode("Play the computer, with effects on ties", tie_effects=True),
    "4": Mode(
        "Play a friend, with effects on ties", two_people=True, tie_effects=True
    ),
}


class ResignError(Exception):
    """A person gave up instead of choosing. The message tells the result."""


def welcome() -> None:
    """Greet the user and explain the game."""
    say(f"Welcome to the Mind Reading Card Game!\n\n{RULES}")


def ask_mode() -> Mode:
    """Show the menu, and ask until the answer is on it.

    Returns:
        The kind of game to play.
    """
    say()
    for key, mode in MODES.items():
        say(f"  {key}. {mode.title}")
    while True:
        answer = ask("Choose a game (1 to 4, or q to quit): ")
        if answer in MODES:
            return MODES[answer]
        say("That is not on the menu.")


def show_table(first: Player, second: Player) -> None:
    """Show what both players may know.

    Args:
        first: The player to list first.
        second: The other player.
    """
    for player in (first, second):
        line = (
            f"{player.name}: {count_lives(player.lives)}, "
            f"{len(player.hand)} in hand, {len(player.deck)} in deck"
        )
        if player.banned is not None:
            line += f", may not {player.banned.type_name}"
        say(line)


def ask_card(player: Player, opponent: Player) -> Card:
    """Show a person their hand, and ask until they choose a legal card.

    Args:
        player: Who chooses. They hold at least one legal card.
        opponent: The other player.

    Returns:
        The card, which is still in the hand.

    Raises:
        ResignError: If they give up instead.
    """
    _show_hand(player)
    while True:
        answer = ask("Your card (q to quit, or help): ")
        if answer == "resign":
            raise ResignError(
                f"{player.name} resigns. {opponent.name} wins the game!"
            )
        card = _find_card(answer, player.hand)
        if card is None:
            _run_command(answer, player, opponent)
        elif card in player.legal_cards():
            return card
        else:
            say(f"You may not {card.type_name} this turn.")


def _show_hand(player: Player) -> None:
    """List a hand, with a number for each card and what it does.

    Args:
        player: Whose hand it is.
    """
    say("\nYour hand:")
    for number, card in enumerate(player.hand, start=1):
        note = "" if card in player.legal_cards() else "(banned) "
        say(note + card.text, f"{number:4}. {card.name:12} {card.type_name:8}")


def _run_command(answer: str, player: Player, opponent: Player) -> None:
    """Respond to an answer that is not a card in the hand.

    Args:
        answer: What was typed.
        player: Who typed it.
        opponent: The other player.
    """
    command, _, rest = answer.partition(" ")
    if command == "info":
        card = _find_card(rest, player.hand) or _find_name(rest, one_of_each())
        say(str(card) if card else 'Name a card, as in "info 1" or "info jab".')
    elif answer == "cards":
        for card in one_of_each():
            say(str(card))
    elif answer == "discards":
        for owner in (player, opponent):
            say(f"{owner.name}'s discards: {list_names(owner.discards)}.")
    elif answer == "help":
        say(f"{RULES}\n\n{COMMANDS}")
    else:
        say('That is not a card in your hand. Type its number, or "help".')


def _find_card(answer: str, hand: list[Card]) -> Card | None:
    """Look a card up by its number or its name.

    Args:
        answer: What was typed.
        hand: The cards, in the order in which they were numbered.

    Returns:
        The card, or None if there is no such card.
    """
    for number, card in enumerate(hand, start=1):
        if answer == str(number):
            return card
    return _find_name(answer, hand)


def _find_name(answer: str, cards: list[Card]) -> Card | None:
    """Look a card up by its name, with or without its hyphen.

    Args:
        answer: What was typed.
        cards: Where to look.

    Returns:
        The card, or None if there is no such card.
    """
    for card in cards:
        if answer.replace("-", " ") == card.name.lower().replace("-", " "):
            return card
    return None
