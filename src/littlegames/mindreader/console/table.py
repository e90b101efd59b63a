"""Mind Reading Card Game: a sitting at the console, from welcome to goodbye."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from .. import wording
from ..cards import Card
from ..events import Result, Turn
from ..player import Player
from ..rules import Rules
from ..view import View
from .collecting import Collecting
from .menu import Mode, ask_mode
from .prompt import Hint, Prompt, QuitError
from .screen import Screen

AGAIN = {"y": True, "yes": True, "n": False, "no": False, "q": False, "quit": False}
REVIEW = ("r", "review")


class Console(Collecting):
    """Shows games to one or two people, and gathers everyone's choices."""

    def __init__(
        self,
        hint: Hint | None = None,
        debrief: Callable[[], list[str]] | None = None,
        *,
        screen: Screen | None = None,
        comment: Callable[[], list[str]] | None = None,
        review: Callable[[], None] | None = None,
    ) -> None:
        """Prepare a console.

        Args:
            hint: Gives lines of advice for a view.
            debrief: Gives lines to show after each game.
            screen: How it all looks; None for plain text.
            comment: Gives lines to show after each reveal.
            review: Goes over the game that has just ended, when asked to.
        """
        self._screen = screen or Screen()
        self._hint = hint
        self._debrief = debrief
        self._comment = comment
        self._review = review
        self._players: Sequence[Player] = ()
        self._names: list[str] = []
        self._shared = False
        self._last_turn: Turn | None = None
        self._wins: Counter[int | None] = Counter()

    @contextmanager
    def sitting(self, players: Sequence[Player]) -> Iterator[None]:
        """Say welcome, and goodbye however the play inside ends.

        Args:
            players: Who sits down.
        """
        self._screen.say("Welcome to the Mind Reading Card Game!", "bold")
        self._screen.say(", ".join(wording.RING).capitalize() + ".")
        self.seat_players(players)
        try:
            yield
        except (QuitError, EOFError):
            pass
        finally:
            self._screen.say("\nThanks for playing. Goodbye!")

    def seat_players(self, players: Sequence[Player]) -> None:
        """Learn who plays, and warn two people if their hands cannot be hidden.

        Args:
            players: Who sits down.
        """
        self._players = players
        self._names = [player.name for player in players]
        self._shared = all(player.bot is None for player in players)
        if self._shared and not self._screen.can_hide:
            self._screen.say("This output cannot be wiped, so both hands will stay in view.")

    def ask_mode(self) -> Mode:
        """Show the opening menu.

        Returns:
            The way to play that is chosen.

        Raises:
            QuitError: If the player quits.
            EOFError: If input ends.
        """
        return ask_mode(self._screen)

    def show_start(self, rules: Rules, turns: Sequence[Turn]) -> None:
        """Introduce a game.

        Args:
            rules: Its house rules.
            turns: Those already played, if it is being resumed.
        """
        self._last_turn = turns[-1] if turns else None
        if rules.tie_effects:
            self._screen.say("Tie effects are on: two attacks or two throws both land.")
        if turns:
            self._screen.say(f"Resuming after turn {len(turns)}, which went like this:")
            self.show_turn(turns[-1])

    def choose_cards(self, views: Sequence[View]) -> list[Card | None]:
        """Get both choices for a turn.

        Args:
            views: What each seat sees.

        Returns:
            Each seat's card or None.

        Raises:
            ResignError: If a player resigns.
            QuitError: If a player quits.
            EOFError: If input ends.
        """
        self._screen.heading(f"Turn {views[0].turn}")
        choices: list[Card | None] = []
        for seat, (player, view) in enumerate(zip(self._players, views, strict=True)):
            if player.bot is not None:
                card = player.bot.choose(view) if view.legal else None
            elif self._shared:
                card = self._ask_in_private(seat, view)
            else:
                card = self._ask(seat, view)
            choices.append(card)
        return choices

    def show_turn(self, turn: Turn) -> None:
        """Turn both cards over.

        Args:
            turn: The exchange.
        """
        self._last_turn = turn
        self._screen.say()
        self._screen.turn(turn, self._names)
        for line in self._comment() if self._comment else ():
            self._screen.say(line, "cyan")

    def show_result(self, result: Result, views: Sequence[View]) -> None:
        """Announce the end of a game and the running score.

        Args:
            result: How it ended.
            views: What each seat sees.
        """
        self._wins[result.winner] += 1
        self._screen.heading("Game over")
        life = [view.me.life for view in views]
        self._screen.say(wording.tell_result(result, life, self._names), "bold")
        for line in self._debrief() if self._debrief else ():
            self._screen.say(line, "cyan")
        self._show_score()

    def _show_score(self) -> None:
        """Show how many games each player has won."""
        score = ", ".join(f"{name} {self._wins[seat]}" for seat, name in enumerate(self._names))
        drawn = f", drawn {self._wins[None]}" if self._wins[None] else ""
        self._screen.say(f"Score: {score}{drawn}\n")

    def play_again(self) -> bool:
        """Offer another game, and a review of the last if there is one to give.

        Returns:
            True if it is wanted.

        Raises:
            EOFError: If input ends.
        """
        if self._review:
            self._screen.say("Type review to go over this game.")
        while (answer := self._screen.ask("Play again? (y/n):").casefold()) not in AGAIN:
            if self._review and answer in REVIEW:
                self._review()
                self._screen.say()
            else:
                self._screen.say("Please type y or n.", "yellow")
        return AGAIN[answer]

    def _ask(self, seat: int, view: View) -> Card | None:
        """Show a person their position and ask for a card.

        Args:
            seat: Whose turn to choose.
            view: What they see.

        Returns:
            Their card, or None if they have no legal one.

        Raises:
            ResignError: If they resign.
            QuitError: If they quit.
            EOFError: If input ends.
        """
        self._screen.position(view, self._names[seat], self._names[1 - seat])
        if not view.legal:
            self._screen.say("You have no legal card, so you play nothing.", "yellow")
            return None
        self._screen.say()
        return Prompt(self._screen, seat, view, self._names, self._hint).ask()

    def _ask_in_private(self, seat: int, view: View) -> Card | None:
        """Hand the keyboard over, and ask on a screen that is wiped afterwards.

        Args:
            seat: Whose turn to choose.
            view: What they see.

        Returns:
            Their card, or None if they have no legal one.

        Raises:
            ResignError: If they resign.
            QuitError: If they quit.
            EOFError: If input ends.
        """
        self._screen.say(f"{self._names[seat]} to choose. {self._names[1 - seat]}, look away.")
        answer = self._screen.ask("Press Enter to see your hand (q to quit):")
        if answer.casefold() in {"q", "quit"}:
            raise QuitError
        with self._screen.private():
            if self._last_turn:
                self._screen.turn(self._last_turn, self._names)
            self._screen.heading(f"Turn {view.turn}: {self._names[seat]}")
            card = self._ask(seat, view)
            if not view.legal:
                self._screen.ask("Press Enter to go on:")
            return card
