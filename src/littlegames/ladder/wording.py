"""What both screens say about a rival, a result and a tell.

In a function's name, `tell_` means "put into words", as it does in the other `wording` modules.
"""

from collections.abc import Sequence
from itertools import groupby

from littlegames.bots.rivals.roster import Rung
from littlegames.mindreader.card_set import CLASSIC
from littlegames.mindreader.wording import listed

from .climb import RUNG_OF, Climb, Ending, next_rung
from .evidence import Call


def tell_how_often(rung: Rung) -> str | None:
    if not rung.tells:
        return None
    if rung.follows == 1:
        return "It follows its tell whenever it has a card to do so."
    return f"It follows its tell about {rung.follows * 10:.0f} times in 10, if it has the card."


def tell_progress(climb: Climb, ending: Ending) -> list[str]:
    """What the result did for the climb."""
    rung, upcoming = RUNG_OF[ending["rival"]], next_rung(climb)
    if ending["result"] == "lost":
        return [f"{rung.name} wins this one."]
    if ending["result"] == "drawn":
        return [f"You drew with {rung.name}. Only a win takes you up."]
    if not ending["first_win"]:
        return [f"You beat {rung.name} again."]
    lines = [f"You beat {rung.name}!"]
    if rung.deck != CLASSIC:
        lines.append(f"Its {rung.deck} deck is yours to take up the ladder.")
    lines.append(f"Next is {upcoming.name}." if upcoming else "You are at the top of the ladder.")
    return lines


def tell_verdict(climb: Climb, ending: Ending) -> str | None:
    """What is at stake in the guess, how it went, or why there is none."""
    rival, has_won = ending["rival"], ending["result"] == "won"
    name = RUNG_OF[rival].name
    if not ending["was_secret"]:
        return None
    if ending["waiting"]:
        prize = (
            "You have its star already."
            if rival in climb["stars"]
            else "A right guess earns a star."
        )
        if has_won:
            return f"What was {name}'s tell? {prize}"
        return (
            f"What is {name}'s tell? {prize} Any guess reveals the tell; "
            "pass, and it stays secret for your next try."
        )
    if ending["guessed"] == climb["tells"][rival]:
        return f"Right! {name}'s star is yours."
    if ending["guessed"]:
        return "That was not it."
    why = (
        "You made no guess."
        if ending["guesses"]
        else "This game showed too little for a fair guess."
    )
    if not has_won:
        return f"{why} {name} keeps its secret for your next try."
    if rival in climb["stars"]:
        return why
    return f"{why} For the star, play {name} again: it will have a new tell."


def tell_calls(rung: Rung, calls: Sequence[Call]) -> list[str]:
    """On which turns the tell applied, and what the rival did about it."""
    if not calls:
        return ["It never applied in this game."]
    followed = [call for call in calls if call["followed"]]
    unable = [call for call in calls if not call["could"]]
    ignored = [call for call in calls if call["could"] and not call["followed"]]
    sentences = (
        (followed, f"{rung.name} played as its tell says"),
        (unable, "It had no card of that type to play"),
        (ignored, "It chose another type"),
    )
    return [f"{words} on {_turns(turns)}." for turns, words in sentences if turns]


def _turns(calls: Sequence[Call]) -> str:
    """Text such as "turn 4" or "turns 2-5, 7 and 8"."""
    parts = []
    # Along a run of turns, each one's number is the same distance from its place in the list.
    for _, run in groupby(enumerate(calls), lambda placed: placed[1]["turn"] - placed[0]):
        turns = [str(call["turn"]) for _, call in run]
        parts += [f"{turns[0]}-{turns[-1]}"] if len(turns) > 2 else turns
    return f"{'turn' if len(calls) == 1 else 'turns'} {listed(parts)}"
