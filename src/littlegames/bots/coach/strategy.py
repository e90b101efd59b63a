"""Lessons of strategy for the classic cards, for the console, the page and docs/strategy.md alike.

The words are here. benchmarks/strategy.py measures the figures, and with `--write` it saves them in
strategy.json and remakes the doc. Run that after changing a lesson: a test compares the two.
"""

import json
import textwrap
from pathlib import Path
from string import Formatter
from typing import NamedTuple

FIGURES = Path(__file__).with_name("strategy.json")


class Lesson(NamedTuple):
    """One piece of advice, and the evidence for it."""

    title: str
    text: str


class Figure(NamedTuple):
    """A measured share of games won, and the ends of its 95% interval."""

    score: float
    low: float
    high: float
    games: int


INTRODUCTION = (
    "These lessons are for the classic cards and the usual rules. Every figure comes from "
    "simulated games, and counts a draw as half a win."
)
# Each name in braces stands for one of the measured figures.
LESSONS = (
    Lesson(
        "Keep All-In until you have nothing else to play",
        "It discards the rest of your hand, even when it loses. Someone who picks cards at random "
        "wins {at_random} of games against the computer's Hard level. This one change makes that "
        "{saving_all_in}.",
    ),
    Lesson(
        "After a ban, play the type that cannot lose",
        "If they may not attack, throw. If they may not block, attack. If they may not throw, "
        "block. Adding this to the first lesson wins {using_bans} of games.",
    ),
    Lesson(
        "Play your special cards first",
        "Jab, Guard and Trip do the least when they win, so keep them for later. With all three "
        "lessons, and no guessing at all, you win {specials_first} of games against Hard.",
    ),
    Lesson(
        "A card in your hand is worth about two lives",
        "Between two strong players, one who loses a card from the first hand wins {one_card_lost} "
        "of games, and one who starts two lives down wins {two_lives_fewer}. An extra draw is "
        "worth much less ({one_card_drawn}, where 50% is even): that card was already yours.",
    ),
    Lesson(
        "Count cards as well as lives",
        "Once you run out of cards, every attack and throw of theirs lands. That is why 13 lives "
        "to 8 can be a lost game. Add up each player's hand and deck. A strong player who is five "
        "lives ahead wins {ahead_with_equal_cards} of games with as many cards as the opponent. "
        "That falls to {ahead_but_five_cards_short} when five cards short, and to "
        "{ahead_but_ten_cards_short} when ten or more short.",
    ),
    Lesson(
        "Do not fall into a pattern",
        "It is tempting to play whatever beats their last card. With that habit, someone who "
        "follows the first three lessons still wins {habit_against_hard} of games against Hard, "
        "which never notices. Psychic does, and lets them win only {habit_against_psychic}. "
        "Without the habit they win {no_habit_against_psychic} against Psychic.",
    ),
)
METHOD = """\
## How they were measured

`python benchmarks/strategy.py --write` plays the games and makes this page, from the words in
`bots/coach/strategy.py`. The lessons were chosen on one seed and measured on another.

- In lessons 1 to 3 and 6, the player follows the advice in order and picks at random among the
  cards that are left. The habit of lesson 6 comes after bans and before special cards. Games are
  in matches of 10, so Psychic has time to learn.
- In lessons 4 and 5 both players are Hard. Lesson 4 changes one player's lives or hand just
  before the first choice. Later in a game, a card may be worth more or less.
- Lesson 5 changes nothing. It counts each game in which the first player was ever exactly five
  lives ahead with such a difference in cards.

| Lesson | Figure | Games won | 95% interval | Games |
| --- | --- | --- | --- | --- |
"""


def figures() -> dict[str, Figure]:
    """The measured figures, by the names that the lessons use."""
    saved = json.loads(FIGURES.read_text("utf-8"))
    return {name: Figure(**figure) for name, figure in saved.items()}


def lessons() -> list[Lesson]:
    """The lessons as a player reads them, with their figures filled in."""
    scores = {name: f"{figure.score:.0%}" for name, figure in figures().items()}
    return [Lesson(title, text.format_map(scores)) for title, text in LESSONS]


def as_markdown() -> str:
    """The whole of docs/strategy.md."""
    parts = ["# Strategy", textwrap.fill(INTRODUCTION, 100)]
    for number, (title, text) in enumerate(lessons(), 1):
        parts += [f"## {number}. {title}", textwrap.fill(text, 100, break_on_hyphens=False)]
    measured, rows = figures(), ""
    for number, lesson in enumerate(LESSONS, 1):
        for name in [name for _, name, _, _ in Formatter().parse(lesson.text) if name]:
            score, low, high, games = measured[name]
            label = name.replace("_", " ")
            rows += f"| {number} | {label} | {score:.1%} | {low:.1%} to {high:.1%} | {games:,} |\n"
    return "\n\n".join([*parts, METHOD + rows])
