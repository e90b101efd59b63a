"""Silly Card Game: everything that is printed or read from the keyboard."""

from __future__ import annotations

import io
import os
import sys
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from random import Random

from .game_model import PENALTIES, GameModel

WIDTH = 80
LONGEST_NAME = 40
NAMES = ("Player 1", "Player 2")
FACES = {1: "A", 11: "J", 12: "Q", 13: "K"}
EXIT_INTERRUPTED = 130
# Unicode's controls and direction overrides would rearrange the screen.
UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

Listener = Callable[[GameModel, Sequence[str]], None]


class SillyCardGame:
    """The console: shows games that GameModel plays, for as long as wanted."""

    def __init__(
        self,
        *,
        deck: Sequence[int] | None = None,
        names: Sequence[str] | None = None,
        rules: Mapping[str, int] | None = None,
        rng: Random | None = None,
        auto: bool = False,
        faces: bool = False,
        on_dealt: Listener | None = None,
        on_finished: Listener | None = None,
    ) -> None:
        """Prepare a sitting.

        Args:
            deck: The first game's deal stack, top first; None shuffles.
            names: The two players; None asks for them.
            rules: House rules, as GameModel takes them.
            rng: Where shuffles get their chance.
            auto: Play one game through without reading the keyboard.
            faces: Show 1, 11, 12 and 13 as A, J, Q and K.
            on_dealt: Called with the model and names after each deal.
            on_finished: Called with the same when a game is over.

        Raises:
            ValueError: If a name cannot be shown.
        """
        self._deck = deck
        self._names = [self.check_name(name) for name in names or NAMES]
        self._ask_for_names = names is None and not auto
        self._rules = dict(rules or {})
        self._rng = rng
        self._auto = auto
        self._faces = FACES if faces else {}
        self._on_dealt = on_dealt
        self._on_finished = on_finished
        self._wins = [0, 0]

    @staticmethod
    def main() -> int:
        """Start the game.

        Returns:
            The exit status: 0, or 130 after Ctrl-C.
        """
        try:
            SillyCardGame().run()
        except KeyboardInterrupt:
            return EXIT_INTERRUPTED
        except BrokenPipeError:
            # Nobody is reading; stop Python's last flush from complaining.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0

    @staticmethod
    def check_name(name: str) -> str:
        """Make sure that a player's name is fit to print.

        Args:
            name: The name as typed.

        Returns:
            The name without spaces around it.

        Raises:
            ValueError: If it is blank, too long or holds control codes.
        """
        name = name.strip()
        if not 1 <= len(name) <= LONGEST_NAME:
            raise ValueError(f"a name must be 1 to {LONGEST_NAME} characters")
        if all(unicodedata.category(each) in ("Cf", "Zs") for each in name):
            raise ValueError("a name must have a character that can be seen")
        for letter in name:
            if (
                unicodedata.category(letter) in UNPRINTABLE
                or unicodedata.bidirectional(letter) in OVERRIDES
            ):
                raise ValueError("a name cannot hold control characters")
        return name

    def run(self) -> None:
        """Welcome the players, play until they stop, and say goodbye.

        Raises:
            KeyboardInterrupt: On Ctrl-C, after the goodbye.
        """
        self._tolerate_any_text()
        self._welcome()
        try:
            if self._ask_for_names:
                self._names = [self._ask_name(name) for name in NAMES]
            while self._play_game() and not self._auto and self._ask_again():
                self._deck = None
        except EOFError:
            print()
        finally:
            self._say("\nThanks for playing the Silly Card Game. Goodbye!")

    def _welcome(self) -> None:
        """Greet the players and explain the game."""
        self._say(
            "Welcome to the Silly Card Game!\n\n"
            "On your turn, the front card of your queue goes on the discard "
            "stack. If it is higher than the card it covers you take "
            "nothing; if equal, one card; if lower, two. The first to empty "
            "their queue wins.\n"
        )

    def _play_game(self) -> bool:
        """Deal one game and show it turn by turn.

        Returns:
            False if the players quit before the end.
        """
        model = GameModel(self._deck, rng=self._rng, **self._rules)
        if self._on_dealt:
            self._on_dealt(model, self._names)
        self._show_deal(model)
        answer = "all" if self._auto else "next"
        while not model.over:
            if answer == "next":
                answer = self._ask_pace()
            if answer == "quit":
                return False
            self._show_turn(model)
        if self._on_finished:
            self._on_finished(model, self._names)
        self._show_result(model)
        return True

    def _show_deal(self, model: GameModel) -> None:
        """Show the opening position.

        Args:
            model: A game that has just been dealt.
        """
        self._say("\nThe deal, front of each queue first:")
        for seat, name in enumerate(self._names):
            self._say(f"{name}: {self._cards(model.hand(seat))}", "  ")
        self._field("Discard", self._cards([model.discard_top]))
        print()

    def _show_turn(self, model: GameModel) -> None:
        """Have the model play a turn, and show what happened.

        Args:
            model: A game that is not over.
        """
        self._say(f"Turn {model.turns + 1}: {self._names[model.seat]}")
        self._field("Queue", self._cards(model.hand(model.seat)))
        self._field("Discard", self._cards([model.discard_top]))
        card, verdict, taken = model.play_turn()
        self._field("Plays", f"{self._cards([card])}, which is {verdict}")
        if model.turned_over:
            self._say("The deal stack ran out: the discards turn over.", "  ")
        self._field("Takes", self._cards(taken) or "nothing")
        if len(taken) < PENALTIES[verdict]:
            self._say("A short draw: no other card is left to take.", "  ")
        print()

    def _show_result(self, model: GameModel) -> None:
        """Announce how the game ended, and the running score.

        Args:
            model: A game that is over.
        """
        if model.winner is None:
            self._say(
                "This position has come up before, so the deal is endless. "
                "It is a draw."
            )
        else:
            self._wins[model.winner] += 1
            turns = "1 turn" if model.turns == 1 else f"{model.turns} turns"
            self._say(f"{self._names[model.winner]} wins after {turns}!")
        if not self._auto:
            (first, second), wins = self._names, self._wins
            self._say(f"Games won: {first} {wins[0]}, {second} {wins[1]}\n")

    def _ask_name(self, default: str) -> str:
        """Ask for one player's name until it is fit to print.

        Args:
            default: The name used if nothing is typed.

        Returns:
            The name.

        Raises:
            EOFError: If input ends.
        """
        while True:
            answer = self._read(f"Name for {default} (Enter to skip): ")
            try:
                return self.check_name(answer or default)
            except ValueError as error:
                self._say(f"Sorry, {error}.")

    def _ask_pace(self) -> str:
        """Ask how to go on.

        Returns:
            "next", "all" or "quit".

        Raises:
            EOFError: If input ends.
        """
        return self._choose(
            "Enter = next turn, a = all the rest, q = quit: ",
            {"": "next", "a": "all", "q": "quit"},
            "Please press Enter, or type a or q.",
        )

    def _ask_again(self) -> bool:
        """Offer another game.

        Returns:
            True if the players want one.

        Raises:
            EOFError: If input ends.
        """
        answers = {"y": "yes", "n": "no", "q": "quit"}
        advice = "Please type y or n."
        return self._choose("Play again? (y/n): ", answers, advice) == "yes"

    def _choose(self, prompt: str, words: dict[str, str], advice: str) -> str:
        """Ask until the answer is one of a few words, or its key.

        Args:
            prompt: The question.
            words: The word that each key stands for.
            advice: What to say after any other answer.

        Returns:
            The word chosen.

        Raises:
            EOFError: If input ends.
        """
        while True:
            answer = self._read(prompt).lower()
            word = words.get(answer, answer)
            if word in words.values():
                return word
            self._say(advice)

    @staticmethod
    def _read(prompt: str) -> str:
        """Read an answer on the prompt's own line.

        Args:
            prompt: The question.

        Returns:
            The answer without spaces around it.

        Raises:
            EOFError: If input ends.
        """
        print(prompt, end="", flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            raise EOFError
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            print()  # No terminal has echoed the Enter key.
        return line.strip()

    def _cards(self, cards: Sequence[int]) -> str:
        """Word some cards.

        Args:
            cards: Their numbers.

        Returns:
            The numbers or faces, separated by spaces.
        """
        return " ".join(self._faces.get(card, str(card)) for card in cards)

    def _field(self, label: str, text: str) -> None:
        """Print one labelled row of a turn.

        Args:
            label: What the row is about.
            text: What it says.
        """
        self._say(text, f"  {label + ':':<9}")

    def _say(self, text: str, margin: str = "") -> None:
        """Print text, breaking lines between words to fit the screen.

        Args:
            text: One or more paragraphs.
            margin: What stands before the first line; others line up.
        """
        for paragraph in text.split("\n"):
            first, *words = paragraph.split(" ")
            line = margin + self._fit(first, WIDTH - len(margin))
            for word in words:
                if self._width(f"{line} {word}") <= WIDTH:
                    line += " " + word
                else:
                    print(line)
                    line = " " * len(margin)
                    line += self._fit(word, WIDTH - len(margin))
            print(line)

    def _fit(self, word: str, room: int) -> str:
        """Shorten a word that would not fit even on a line of its own.

        Args:
            word: The word, which may be a name in wide characters.
            room: How many columns it may take.

        Returns:
            The word, or its beginning and "...".
        """
        while self._width(word) > room:
            word = word[:-4] + "..."
        return word

    @staticmethod
    def _width(text: str) -> int:
        """Measure text as a terminal shows it.

        Args:
            text: One line.

        Returns:
            Its columns; East Asian characters take two.
        """
        if text.isascii():
            return len(text)
        kinds = map(unicodedata.east_asian_width, text)
        return sum(2 if kind in {"W", "F"} else 1 for kind in kinds)

    @staticmethod
    def _tolerate_any_text() -> None:
        """Show "?" for a character that the console cannot handle."""
        for stream in (sys.stdin, sys.stdout):
            if (
                isinstance(stream, io.TextIOWrapper)
                and stream.errors != "replace"
            ):
                stream.reconfigure(errors="replace")
