"""What a player is told after answering a puzzle."""

from typing import NamedTuple

from littlegames.mindreader import Card
from littlegames.mindreader.wording import listed

from .grid import BEST, PLAYED, YOUR_CARD, Grid, grid_for
from .puzzles import Puzzle


class Answer(NamedTuple):
    """Whether a card was right, and the grid that shows why."""

    title: str  # such as "Right" or "Not Guard"
    words: list[str]
    grid: Grid

    @property
    def headline(self) -> str:
        """The title and the words, run together."""
        return f"{self.title}: {' '.join(self.words)}"


def answers_to(puzzle: Puzzle) -> dict[Card | None, Answer]:
    """What to say for each legal card, and under None for giving up."""
    # A puzzle asks for one card, so its grid does not say how often to play each.
    grid = grid_for(puzzle.view, puzzle.verdict._replace(mix={}))
    labels = listed([card.label for card in puzzle.right])
    words = [f"{labels} {'are about equally good' if len(puzzle.right) > 1 else 'is best'}."]
    if puzzle.played:
        words.append(f"In the game you played {puzzle.played.label}.")
    answers = {}
    for card in (*puzzle.chances, None):
        if card is None:
            title = "The answer"
        else:
            title = "Right" if card in puzzle.right else f"Not {card.label}"
        marked = grid.marked({BEST: puzzle.right, YOUR_CARD: [card], PLAYED: [puzzle.played]})
        answers[card] = Answer(title, words, marked)
    return answers
