"""Silly Card Game: everything that is printed or read from the keyboard."""

from __future__ import annotations

import errno
import io
import re
import sys
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

if not __package__:
    # Run as a file, this module stands in for the package. The import below
    # then finds our queue.py, and never the standard library's.
    __package__ = __name__
    __path__ = [str(Path(__file__).resolve().parent)]

from .game_model import GameModel

WIDTH = 80
LONGEST_NAME = 40
LONGEST_LINE = 100_000
NAMES = ("Player 1", "Player 2")
FACES = {1: "A", 11: "J", 12: "Q", 13: "K"}
EXIT_INTERRUPTED = 130
NOBODY_READS = (errno.EPIPE, errno.EINVAL)  # A closed pipe: Unix, Windows.
WELCOME = (
    "Welcome to the Silly Card Game!\n\n"
    "On your turn, the front card of your queue goes on the discard stack. "
    "If it is higher than the card it covers you take nothing; if equal, one "
    "card; if lower, two. The first to empty their queue wins.\n"
)
GOODBYE = "\nThanks for playing the Silly Card Game. Goodbye!"
# Control codes, line breaks, changes of direction and broken characters.
CONTROLS = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
# These count as letters or signs, but draw nothing.
FILLERS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"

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
        self._on_dealt = on_dealt or (lambda model, names: None)
        self._on_finished = on_finished or (lambda model, names: None)
        self._wins: Counter[int | None] = Counter()

    @staticmethod
    def main() -> int:
        """Start the game.

        Returns:
            The exit status: 0; 130 after Ctrl-C; 1 if the output fails.
        """
        try:
            SillyCardGame().run()
        except KeyboardInterrupt:
            return EXIT_INTERRUPTED
        except OSError as error:
            with suppress(OSError):  # Left open, it would fail again at exit.
                sys.stdout.close()
            if error.errno not in NOBODY_READS:
                print(f"Cannot go on: {error.strerror}", file=sys.stderr)
                return 1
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
        if re.search(CONTROLS, name):
            raise ValueError("a name cannot hold control characters")
        return name

    def run(self) -> None:
        """Welcome the players, play until they stop, and say goodbye.

        Raises:
            KeyboardInterrupt: On Ctrl-C, after the goodbye.
        """
        self._tolerate_any_text()
        self._say(WELCOME)
        try:
            if self._ask_for_names:
                self._names = [self._ask_name(name) for name in NAMES]
            self._play_games()
        except EOFError:
            print()
        finally:
            print(GOODBYE, flush=True)

    def _play_games(self) -> None:
        """Play one game after another, until the players have had enough.

        Raises:
            EOFError: If input ends.
        """
        deck = self._deck
        again = True
        while again:
            model = GameModel(deck, rng=self._rng, **self._rules)
            self._play_game(model)
            deck = None  # Every game after the first is shuffled.
            again = model.over and not self._auto and self._ask_again()

    def _play_game(self, model: GameModel) -> None:
        """Lead the players through one game, to its end or until they quit.

        Args:
            model: A game that has just been dealt.

        Raises:
            EOFError: If input ends.
        """
        self._on_dealt(model, self._names)
        self._show_deal(model)
        self._play_turns(model)
        if model.over:
            self._on_finished(model, self._names)
            self._wins[model.winner] += 1
            self._show_result(model)
            if not self._auto:
                self._show_score()

    def _play_turns(self, model: GameModel) -> None:
        """Step through the turns at the pace that the players ask for.

        Args:
            model: A game that is not over.

        Raises:
            EOFError: If input ends.
        """
        pace = "all" if self._auto else self._ask_pace()
        while pace != "quit" and not model.over:
            self._show_position(model)
            card, verdict, taken = model.play_turn()
            self._field("Plays", f"{self._cards([card])}, which is {verdict}")
            self._show_penalty(model, taken)
            if pace == "next" and not model.over:
                pace = self._ask_pace()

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

    def _show_position(self, model: GameModel) -> None:
        """Show whose turn it is, and the cards before them.

        Args:
            model: A game that is not over.
        """
        self._say(f"Turn {model.turns + 1}: {self._names[model.seat]}")
        self._field("Queue", self._cards(model.hand(model.seat)))
        self._field("Discard", self._cards([model.discard_top]))

    def _show_penalty(self, model: GameModel, taken: Sequence[int]) -> None:
        """Show what the turn just played has cost.

        Args:
            model: The game, after that turn.
            taken: The cards that the player took.
        """
        if model.turned_over:
            self._say("The deal stack ran out: the discards turn over.", "  ")
        self._field("Takes", self._cards(taken) or "nothing")
        if model.short_draw:
            self._say("A short draw: no other card is left to take.", "  ")
        print()

    def _show_result(self, model: GameModel) -> None:
        """Announce how the game ended.

        Args:
            model: A game that is over.
        """
        if model.winner is None:
            self._say(
                "This position has come up before, so the deal is endless. "
                "It is a draw."
            )
        else:
            turns = "1 turn" if model.turns == 1 else f"{model.turns} turns"
            self._say(f"{self._names[model.winner]} wins after {turns}!")

    def _show_score(self) -> None:
        """Show how many games each player has won."""
        first = f"{self._names[0]} {self._wins[0]}"
        second = f"{self._names[1]} {self._wins[1]}"
        self._say(f"Games won: {first}, {second}\n")

    def _ask_name(self, default: str) -> str:
        """Ask for one player's name until it is fit to print.

        Args:
            default: The name used if nothing is typed.

        Returns:
            The name.

        Raises:
            EOFError: If input ends.
        """
        name = ""
        while not name:
            answer = self._read(f"Name for {default} (Enter to skip): ")
            if answer and all(map(self._looks_blank, answer)):
                self._say("Sorry, that name looks blank.")
                continue
            try:
                name = self.check_name(answer or default)
            except ValueError as error:
                self._say(f"Sorry, {error}.")
        return name

    @staticmethod
    def _looks_blank(letter: str) -> bool:
        """Tell whether a character shows nothing by itself.

        Args:
            letter: One character.

        Returns:
            True for a space, a filler or an accent.
        """
        kind = unicodedata.category(letter)
        return letter in FILLERS or kind in ("Cf", "Zs", "Mn", "Me")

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
        answer = self._read(prompt).lower()
        while answer not in words and answer not in words.values():
            self._say(advice)
            answer = self._read(prompt).lower()
        return words.get(answer, answer)

    @staticmethod
    def _read(prompt: str) -> str:
        """Read an answer on the prompt's own line.

        Args:
            prompt: The question.

        Returns:
            The answer without spaces around it.

        Raises:
            EOFError: If input ends, or a line is too long to be an answer.
        """
        print(prompt, end="", flush=True)
        line = sys.stdin.readline(LONGEST_LINE + 1) if sys.stdin else ""
        if not line:
            raise EOFError
        if len(line.rstrip("\n")) > LONGEST_LINE:
            print(f"\nStopping: a line is over {LONGEST_LINE:,} characters.")
            raise EOFError
        if not (sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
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

    @staticmethod
    def _say(text: str, margin: str = "") -> None:
        """Print text, breaking lines between words to fit the screen.

        Args:
            text: One or more paragraphs.
            margin: What stands before the first line; others line up.
        """
        # A wide character, such as a Chinese one, takes a second column.
        kinds = map(unicodedata.east_asian_width, text)
        wide = sum(kind in ("W", "F") for kind in kinds)
        wrapper = textwrap.TextWrapper(
            width=max(WIDTH - wide, WIDTH // 2),
            initial_indent=margin,
            subsequent_indent=" " * len(margin),
            break_on_hyphens=False,
        )
        for paragraph in text.split("\n"):
            print(wrapper.fill(paragraph))

    @staticmethod
    def _tolerate_any_text() -> None:
        """Show "?" for a character that the console cannot handle."""
        for stream in (sys.stdin, sys.stdout):
            if (
                isinstance(stream, io.TextIOWrapper)
                and stream.errors != "replace"
            ):
                stream.reconfigure(errors="replace")


if __name__ == "__main__":
    raise SystemExit(SillyCardGame.main())
