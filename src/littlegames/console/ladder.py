"""What the console shows of the ladder: its rungs, a rival, the table's panel and an ending."""

from collections.abc import Sequence
from typing import Any

from littlegames.ladder.climb import Climb
from littlegames.ladder.evidence import Call
from littlegames.ladder.games import rung_in_play
from littlegames.ladder.strip import strip_of
from littlegames.ladder.summary import known_tell
from littlegames.ladder.tutorial import tutorial_prompts
from littlegames.mindreader import View
from littlegames.mindreader.wording import count

from .drawing import Line, grid, paragraph
from .screen import Screen
from .strip import draw_strip, turns_across

Summary = dict[str, Any]  # as `summary_of` makes it, or a part of that
RUNG_COLUMNS = (2, 8, 9)  # for a rung's number, rival and deck


def show_rungs(screen: Screen, summary: Summary) -> None:
    title = "The ladder" if summary["climb"] == 1 else f"The ladder, climb {summary['climb']}"
    screen.heading(title)
    rows = []
    for number, rival in enumerate(summary["rivals"], 1):
        is_next = rival["id"] == summary["next"]
        if is_next:
            state, style = "next", "bold"
        else:
            state, style = _state_of(rival), "" if rival["open"] else "dim"
        if rival["star"]:
            state += ", a star"
        cells = f"{number:>2}", rival["name"], rival["deck"], state
        rows.append([(cell, style) for cell in cells])
    screen.lines(grid(rows[::-1], RUNG_COLUMNS, screen.width))
    screen.say(
        f"Beaten: {summary['beaten']} of {summary['rungs']}. "
        f"Stars: {summary['stars']} of {summary['most_stars']}."
    )


def _state_of(rival: Summary) -> str:
    """The word beside a rung that is not the next one."""
    if rival["beaten"]:
        return "beaten"
    return "skipped" if rival["open"] else ""


def introduce(screen: Screen, rival: Summary, summary: Summary) -> None:
    screen.heading(f"Rung {summary['rivals'].index(rival) + 1}: {rival['name']}")
    screen.say(rival["character"], "italic")
    decks = f"It plays the {rival['deck']} deck, and you the {summary['deck']} deck"
    if rival["deck"] == summary["deck"]:
        decks = f"You both play the {rival['deck']} deck"
    screen.say(f"{decks}, with {count(rival['lives'], 'life', 'lives')} each.")
    if rival["tell"]:
        screen.say(f"You know its tell. {rival['tell']}", "cyan")
    if rival["how_often"]:
        screen.say(rival["how_often"], "cyan")


def panel(climb: Climb, view: View, width: int) -> list[list[Line]]:
    """The lines above the table, in full and in brief."""
    rung, columns = rung_in_play(climb), strip_of(view)[-turns_across(width) :]
    told = tutorial_prompts(climb, view)
    prompts = paragraph("\n".join(told), width, "bold cyan") if told else []
    tell = known_tell(climb, rung.id)
    reminder = paragraph(f"Its tell: {tell}", width, "cyan") if tell else []
    full, brief = (
        draw_strip(columns, rung.name, lives=lives) if columns else [] for lives in (True, False)
    )
    return [[*full, *reminder, *prompts], [*brief, *(prompts or reminder)]]


def show_strip(screen: Screen, view: View, rival: str, calls: Sequence[Call] | None = None) -> None:
    """A whole game's types. Given a tell's `calls`, it marks what came of each."""
    marks = None if calls is None else {call["turn"]: _mark(call) for call in calls}
    columns, across = strip_of(view), turns_across(screen.width)
    for start in range(0, len(columns), across):
        screen.say()
        screen.lines(draw_strip(columns[start : start + across], rival, lives=True, marks=marks))


def _mark(call: Call) -> str:
    if call["followed"]:
        return "kept"
    return "ignored" if call["could"] else "unable"
