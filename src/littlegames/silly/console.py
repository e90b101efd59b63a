"""The answer's console, with a chosen deck, house rules, faces and names in any script."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from random import Random
from unicodedata import east_asian_width

from littlegames.answers.silly import silly_card_game as answer
from littlegames.support.errors import BadInputError
from littlegames.support.names import (
    NAMES,
    check_name,
    check_typed_name,
    isolated,
    without_direction_marks,
)
from littlegames.support.streams import quiet_exit, read_line

from .game_model import GameModel

FACES = {1: "A", 11: "J", 12: "Q", 13: "K"}

Listener = Callable[[GameModel, Sequence[str]], None]


class SillyCardGame(answer.SillyCardGame):
    """The Silly Card Game at the console. `SillyCardGame().run()` plays it.

    Args:
        deck: The first game's deal stack, top card first. By default it is shuffled.
        names: The two players' names. By default they are asked for.
        rules: House rules by name, as `GameModel` takes them.
        rng: What shuffles the deck. Give a seeded one to repeat a game.
        auto: Whether to play one game through without the keyboard.
        faces: Whether to show 1, 11, 12 and 13 as A, J, Q and K.
    """

    _model: GameModel

    def __init__(
        self,
        *,
        deck: Sequence[int] | None = None,
        names: Sequence[str] | None = None,
        rules: Mapping[str, int] | None = None,
        rng: Random | None = None,
        auto: bool = False,
        faces: bool = False,
        on_dealt: Listener = lambda model, names: None,
        on_finished: Listener = lambda model, names: None,
    ) -> None:
        self._model = GameModel(deck, rng=rng, **(rules or {}))
        self._names = [check_name(name) for name in names or NAMES]
        self._named = auto or names is not None
        self._auto = auto
        self._faces = FACES if faces else {}
        self._on_dealt, self._on_finished = on_dealt, on_finished

    @staticmethod
    def main() -> None:
        try:
            with quiet_exit():
                SillyCardGame().run()
        except BadInputError as error:
            raise SystemExit(str(error)) from None

    def run(self) -> None:
        """Play games until the players stop. Ctrl-C gets a goodbye, and is raised again."""
        self._say(answer.WELCOME)
        try:
            if not self._named:
                self._ask_names()
            self._typed_names, self._names = self._names, list(map(isolated, self._names))
            self._play_games()
        except EOFError:
            pass
        finally:
            print(answer.GOODBYE, flush=True)

    def _show_deal(self) -> None:
        self._on_dealt(self._model, self._typed_names)
        super()._show_deal()

    def _show_result(self) -> None:
        self._on_finished(self._model, self._typed_names)
        super()._show_result()

    def _show_score(self) -> None:
        if not self._auto:
            super()._show_score()

    def _ask_pace(self) -> str:
        return answer.ALL if self._auto else super()._ask_pace()

    def _ask_again(self) -> bool:
        return not self._auto and super()._ask_again()

    @staticmethod
    def _name_problem(name: str, taken: str) -> str:
        try:
            check_typed_name(name)
        except ValueError as error:
            return str(error)
        return "the other player has that name" if name.casefold() == taken.casefold() else ""

    @staticmethod
    def _read(prompt: str) -> str:
        return without_direction_marks(read_line(prompt))

    def _cards_text(self, *cards: int) -> str:  # type: ignore[override]
        return " ".join(self._faces.get(card, str(card)) for card in cards)

    @staticmethod
    def _say(text: str, margin: str = "") -> None:
        # A wide character, such as a Chinese one, takes a second column.
        wide = sum(east_asian_width(letter) in ("W", "F") for letter in text)
        wrapper = textwrap.TextWrapper(
            width=max(answer.WIDTH - wide, answer.WIDTH // 2),
            initial_indent=margin,
            subsequent_indent=" " * len(margin),
            break_on_hyphens=False,
        )
        for line in text.split("\n"):
            print(wrapper.fill(line))
