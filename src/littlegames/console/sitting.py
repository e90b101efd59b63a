"""A sitting of Mind Reading, from welcome to goodbye."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from littlegames.mindreader import Card, Game, Result, Rules, Turn, View, wording
from littlegames.mindreader.draws import just_drawn
from littlegames.mindreader.keywords import keywords_of
from littlegames.support.errors import BadInputError
from littlegames.support.names import isolated

from .prompt import Hint, Prompt, QuitError, ResignError
from .screen import Panel, Screen

AGAIN = {"y": True, "yes": True, "n": False, "no": False, "q": False, "quit": False}
REVIEW = {"r": False, "review": False, "t": True, "turns": True}  # whether turn by turn


class Console:
    """Shows games to one or two people, and gathers everyone's choices.

    `comment` gives lines to show after each reveal, and `debrief` after each game.
    `review` goes over the game that has just ended, in brief or turn by turn, if a player asks,
    and `try_again` lets them play on from one of its turns. `panel` adds lines to the table.
    """

    def __init__(
        self,
        hint: Hint | None = None,
        debrief: Callable[[], list[str]] | None = None,
        *,
        comment: Callable[[], list[str]] | None = None,
        review: Callable[[bool], None] | None = None,
        try_again: Callable[[int], None] | None = None,
        panel: Panel | None = None,
    ) -> None:
        self._screen = Screen(panel)
        self._hint = hint
        self._debrief = debrief
        self._comment = comment
        self._review = review
        self._try_again = try_again
        self._names: Sequence[str] = ()
        self._wins: Counter[int | None] = Counter()

    def run(self, game: Game, on_change: Callable[[Game], None] = lambda game: None) -> None:
        """Play the game on from where it stands, and deal it again until the players stop.

        `on_change` hears of each deal, turn and resignation before it is shown.
        """
        self._names = [isolated(player.name) for player in game.players]
        self._screen.say("Welcome to the Mind Reading Card Game!", "bold")
        self._screen.say(", ".join(wording.RING).capitalize() + ".")
        if _two_people(game) and not self._screen.can_hide:
            self._screen.say("This output cannot be wiped, so both hands will stay in view.")
        try:
            self._play_out(game, on_change)
            while self._play_again():
                game.deal()
                self._play_out(game, on_change)
        except (QuitError, EOFError):
            pass
        finally:
            self._screen.say("\nThanks for playing. Goodbye!")

    def practise(self, game: Game) -> None:
        """Play one game on from where it stands, with no score. Quitting ends only that."""
        with suppress(QuitError, EOFError):
            self.play(game, lambda game: None)

    def play(self, game: Game, on_change: Callable[[Game], None]) -> None:
        """Play one game on to its end, with no welcome. Raises `QuitError` or `EOFError`."""
        self._names = [isolated(player.name) for player in game.players]
        self._play_out(game, on_change)

    def look_back(self, answer: str) -> bool:
        """Review the last game, or try one of its turns again. False if that was not asked for."""
        if self._review and answer in REVIEW:
            self._review(REVIEW[answer])
            self._screen.say()
        elif self._try_again and answer.startswith("try"):
            turn = answer.removeprefix("try").strip()
            try:
                self._try_again(int(turn) if turn.isdecimal() else 0)
            except BadInputError as error:
                self._screen.say(f"Type try and a turn's number: {error}.", "yellow")
        else:
            return False
        return True

    def _play_out(self, game: Game, on_change: Callable[[Game], None]) -> None:
        on_change(game)
        self._show_start(game)
        while game.result is None:
            self._play_turn(game, on_change)
        for player, view in zip(game.players, game.views(), strict=True):
            if game_over := getattr(player.bot, "game_over", None):
                game_over(view)
        self._show_result(game.result, [player.life for player in game.players])

    def _play_turn(self, game: Game, on_change: Callable[[Game], None]) -> None:
        self._screen.heading(f"Turn {len(game.turns) + 1}")
        chosen: list[Card | None] = []
        for seat in (0, 1):
            try:
                chosen.append(self._choose(game, seat))
            except ResignError:
                game.resign(seat)
                on_change(game)
                return
        turn = game.step(*chosen)
        on_change(game)
        self._show_turn(turn, game.result)

    def _choose(self, game: Game, seat: int) -> Card | None:
        view, bot = game.view(seat), game.players[seat].bot
        if bot is not None:
            return bot.choose(view) if view.legal else None
        self._screen.drawn = just_drawn(game, seat)
        if _two_people(game):
            return self._ask_in_private(seat, view, game.turns[-1] if game.turns else None)
        return self._ask(seat, view)

    def _show_start(self, game: Game) -> None:
        for line in tell_special_rules(game.rules):
            self._screen.say(line)
        if game.turns:
            self._screen.say(f"Resuming after turn {len(game.turns)}, which went like this:")
            self._show_turn(game.turns[-1])

    def _show_turn(self, turn: Turn, result: Result | None = None) -> None:
        self._screen.say()
        self._screen.turn(turn, self._names, result)
        if self._comment:
            for line in self._comment():
                self._screen.say(line, "cyan")

    def _show_result(self, result: Result, life: Sequence[int]) -> None:
        self._wins[result.winner] += 1
        self._screen.heading("Game over")
        self._screen.say(wording.tell_result(result, life, self._names), "bold")
        if self._debrief:
            for line in self._debrief():
                self._screen.say(line, "cyan")

    def _show_score(self) -> None:
        score = ", ".join(f"{name} {self._wins[seat]}" for seat, name in enumerate(self._names))
        drawn = f", drawn {self._wins[None]}" if self._wins[None] else ""
        self._screen.say(f"Score: {score}{drawn}\n")

    def _play_again(self) -> bool:
        self._show_score()
        if self._review:
            self._screen.say("Type review to go over this game.")
        while (answer := self._screen.ask("Play again? (y/n):").casefold()) not in AGAIN:
            if not self.look_back(answer):
                self._screen.say("Please type y or n.", "yellow")
        return AGAIN[answer]

    def _ask(self, seat: int, view: View) -> Card | None:
        self._screen.position(seat, view, self._names)
        if not view.legal:
            self._screen.say("You have no legal card, so you play nothing.", "yellow")
            return None
        self._screen.say()
        return Prompt(self._screen, seat, view, self._names, self._hint).ask()

    def _ask_in_private(self, seat: int, view: View, last_turn: Turn | None) -> Card | None:
        """Hand the keyboard over, and ask on a screen that is wiped afterwards."""
        self._screen.say(f"{self._names[seat]} to choose. {self._names[1 - seat]}, look away.")
        answer = self._screen.ask("Press Enter to see your hand (q to quit):")
        if answer.casefold() in {"q", "quit"}:
            raise QuitError
        with self._screen.private():
            if last_turn:
                self._screen.turn(last_turn, self._names)
            self._screen.heading(f"Turn {view.turn}: {self._names[seat]}")
            card = self._ask(seat, view)
            if not view.legal:
                self._screen.ask("Press Enter to go on:")
            return card


def tell_special_rules(rules: Rules) -> list[str]:
    """What a player who knows only the classic game must hear before the first turn."""
    lines, keywords = [], keywords_of(rules.kinds)
    if rules.tie_effects:
        unless = ", unless one is faster" if keywords.keys() & {"fast", "slow"} else ""
        lines.append(f"Tie effects are on: two attacks or two throws both land{unless}.")
    if keywords:
        lines.append("These cards have keywords. Type rules to see what they mean.")
    return lines


def _two_people(game: Game) -> bool:
    return all(player.bot is None for player in game.players)
