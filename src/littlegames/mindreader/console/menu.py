"""Mind Reading Card Game: the opening menu, which leads to both extra credits."""

from typing import NamedTuple

from .prompt import QuitError
from .screen import Screen


class Mode(NamedTuple):
    """One way to play."""

    text: str
    two_players: bool
    tie_effects: bool


MODES = {
    "1": Mode("Play the computer", two_players=False, tie_effects=False),
    "2": Mode("Two players at this keyboard", two_players=True, tie_effects=False),
    "3": Mode("Play the computer, with tie effects", two_players=False, tie_effects=True),
    "4": Mode("Two players, with tie effects", two_players=True, tie_effects=True),
}


def ask_mode(screen: Screen) -> Mode:
    """Offer the ways to play until one is chosen.

    Args:
        screen: Where to list them.

    Returns:
        The one chosen.

    Raises:
        QuitError: If the player quits.
        EOFError: If input ends.
    """
    screen.say()
    for number, mode in MODES.items():
        screen.say(f"{number}  {mode.text}", indent=1)
    screen.say()
    while (answer := screen.ask("Your choice (Enter for 1, q to quit):") or "1") not in MODES:
        if answer.casefold() in ("q", "quit"):
            raise QuitError
        screen.say(f"Please type a number from 1 to {len(MODES)}.", "yellow")
    return MODES[answer]
