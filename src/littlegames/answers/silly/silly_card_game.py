"""This file starts the game, and does all of its printing and reading."""

import sys
import textwrap
from pathlib import Path

if not __package__:
    # Run as a file, this module must stand in for its package. The imports
    # then find the queue.py in this folder, and never Python's own.
    # Nothing about the game depends on how, so a reader can skip this.
    __package__ = __name__
    __path__ = [str(Path(__file__).resolve().parent)]

from .game_model import EQUAL, HIGHER, LOWER, GameModel

WIDTH = 80  # No line of output is longer than this.
LONGEST_NAME = 15  # Two such names fit on the line that shows the score.
DEFAULT_NAMES = ("Player 1", "Player 2")  # For those who give no name.

# The players set the pace: one turn, all the rest, or no more.
NEXT, ALL, QUIT = "next", "all", "quit"
# These give the meaning of each answer that a question accepts.
PACES = {"": NEXT, "a": ALL, "q": QUIT, NEXT: NEXT, ALL: ALL, QUIT: QUIT}
YES, NO = ("y", "yes"), ("n", "no", "q", "quit")

# These are the words for each of the model's verdicts.
COMPARISONS = {HIGHER: "higher than", EQUAL: "equal to", LOWER: "lower than"}
# These are the first and the last things that the players read.
WELCOME = (
    "Welcome to the Silly Card Game!\n\n"
    "On your turn, the front card of your queue goes on the discard stack. "
    "If it is higher than the card it covers you take nothing; if equal, one "
    "card; if lower, two. The first to empty their queue wins.\n"
)
GOODBYE = "\nThanks for playing the Silly Card Game. Goodbye!"


class SillyCardGame:
    """The console shows the model's games, and asks the players how to go on.

    The end of input raises EOFError, and Ctrl-C raises KeyboardInterrupt, in
    whichever method is waiting. Both pass up to run, which handles them.
    """

    def __init__(self) -> None:
        """Prepare a model, and two players who have not given names yet."""
        self._model = GameModel()
        self._names = list(DEFAULT_NAMES)

    @staticmethod
    def main() -> None:
        """Start the program."""
        SillyCardGame().run()

    def run(self) -> None:
        """Welcome the players, play until they stop, and say goodbye."""
        self._say(WELCOME)
        try:
            self._ask_names()
            self._play_games()
        except (EOFError, KeyboardInterrupt):
            print()  # The cursor was left in the middle of a line.
        self._say(GOODBYE)

    def _play_games(self) -> None:
        """Play one game, and then as many more as the players want."""
        self._play_game()
        # If a game is not over by now, the players have quit it.
        while self._model.over and self._ask_again():
            self._model.new_game()
            self._play_game()

    def _play_game(self) -> None:
        """Go through one game, from the deal to the result if it has one."""
        self._show_deal()
        self._play_turns()
        if self._model.over:
            self._show_result()
            self._show_score()

    def _play_turns(self) -> None:
        """Play at the players' pace, until the game is over or they quit."""
        pace = self._ask_pace()
        while pace != QUIT and not self._model.over:
            self._play_turn()
            if pace == NEXT and not self._model.over:
                pace = self._ask_pace()

    def _play_turn(self) -> None:
        """Have the model play one turn, and show it."""
        discard = self._model.discard_top
        self._show_position()
        card, verdict, taken = self._model.play_turn()
        self._show_play(card, verdict, discard)
        self._show_penalty(taken)

    def _show_deal(self) -> None:
        """Show both hands and the first discard."""
        self._say("\nThe deal, front of each queue first:")
        for seat, name in enumerate(self._names):
            cards = self._cards_text(*self._model.hand(seat))
            self._say(f"{name}: {cards}", "  ")
        self._say(self._cards_text(self._model.discard_top), "  Discard: ")
        print()

    def _show_position(self) -> None:
        """Show whose turn it is, their queue and the top discard."""
        seat = self._model.seat
        self._say(f"Turn {self._model.turns + 1}: {self._names[seat]}")
        self._say(self._cards_text(*self._model.hand(seat)), "  Queue:   ")
        self._say(self._cards_text(self._model.discard_top), "  Discard: ")

    def _show_play(self, card: int, verdict: str, discard: int) -> None:
        """Show the card played, and how it compares with the discard.

        Args:
            card: The card played.
            verdict: The model's verdict on it.
            discard: The card that it covered.
        """
        played = self._cards_text(card)
        comparison = f"{COMPARISONS[verdict]} {self._cards_text(discard)}"
        self._say(f"{played}, which is {comparison}", "  Plays:   ")

    def _show_penalty(self, taken: list[int]) -> None:
        """Show what the last turn cost its player.

        Args:
            taken: The cards that the player took.
        """
        if self._model.turned_over:
            self._say("The deal stack ran out: the discards turn over.", "  ")
        self._say(self._cards_text(*taken) or "nothing", "  Takes:   ")
        if self._model.short_draw:
            self._say("A short draw: no other card is left to take.", "  ")
        print()

    def _show_result(self) -> None:
        """Announce the winner of the game, or a draw."""
        winner = self._model.winner
        if winner is None:
            self._say(
                "This position has come up before, so the deal is endless. "
                "It is a draw."
            )
        else:
            name = self._names[winner]
            self._say(f"{name} wins on turn {self._model.turns}!")

    def _show_score(self) -> None:
        """Show how many games each player has won."""
        scores = [
            f"{name} {self._model.wins(seat)}"
            for seat, name in enumerate(self._names)
        ]
        self._say(f"Games won: {', '.join(scores)}\n")

    def _ask_names(self) -> None:
        """Ask both players for their names."""
        first = self._ask_name(DEFAULT_NAMES[0], taken="")
        second = self._ask_name(DEFAULT_NAMES[1], taken=first)
        self._names = [first, second]

    def _ask_name(self, default: str, taken: str) -> str:
        """Ask for one player's name until it can be used.

        Args:
            default: The name to use if nothing is typed.
            taken: The other player's name, or "" if they have none yet.

        Returns:
            The player's name.
        """
        prompt = f"Name for {default} (Enter to skip): "
        name = self._read(prompt) or default
        while problem := self._name_problem(name, taken):
            self._say(f"Sorry, {problem}.")
            name = self._read(prompt) or default
        return name

    @staticmethod
    def _name_problem(name: str, taken: str) -> str:
        """Find what is wrong with a name, if anything is.

        Args:
            name: The name that a player wants.
            taken: The other player's name.

        Returns:
            The reason to refuse the name, or "" if it can be used.
        """
        if len(name) > LONGEST_NAME or not name.isprintable():
            return f"a name must be 1 to {LONGEST_NAME} printable characters"
        if name.lower() == taken.lower():
            return "the other player has that name"
        return ""

    def _ask_pace(self) -> str:
        """Ask how to go on, until the answer is understood.

        Returns:
            The pace chosen: NEXT, ALL or QUIT.
        """
        prompt = "Enter = next turn, a = all the rest, q = quit: "
        answer = self._read(prompt).lower()
        while answer not in PACES:
            self._say("Please press Enter, or type a or q.")
            answer = self._read(prompt).lower()
        return PACES[answer]

    def _ask_again(self) -> bool:
        """Offer another game, until the answer is understood.

        Returns:
            True if the players want one.
        """
        prompt = "Play again? (y/n): "
        answer = self._read(prompt).lower()
        while answer not in YES + NO:
            self._say("Please type y or n.")
            answer = self._read(prompt).lower()
        return answer in YES

    @staticmethod
    def _read(prompt: str) -> str:
        """Ask a question, and read the answer on the same line.

        Args:
            prompt: The question.

        Returns:
            The answer, without spaces around it.

        Raises:
            EOFError: If the input has ended.
        """
        while True:
            try:
                answer = input(prompt)
            except UnicodeDecodeError:  # Backspace can leave half an accent.
                print("Sorry, that could not be read.")
            else:
                if not sys.stdin.isatty():
                    print()  # A file has no Enter key to end the line.
                return answer.strip()

    @staticmethod
    def _cards_text(*cards: int) -> str:
        """Write some cards as text.

        Args:
            cards: The cards, in the order in which to show them.

        Returns:
            Their numbers, with spaces between them.
        """
        return " ".join(str(card) for card in cards)

    @staticmethod
    def _say(text: str, margin: str = "") -> None:
        """Print text, starting a new line before any would be too long.

        Args:
            text: One or more lines.
            margin: A label or indent that the text lines up behind.
        """
        wrapper = textwrap.TextWrapper(
            WIDTH, initial_indent=margin, subsequent_indent=" " * len(margin)
        )
        for line in text.split("\n"):
            print(wrapper.fill(line))


if __name__ == "__main__":
    SillyCardGame.main()
