"""What a player may see of a climb, as JSON. It is built from what is known, and has no secret."""

from typing import Any

from littlegames.bots.rivals.roster import RIVALS, RUNGS, Rung
from littlegames.bots.rivals.tells import TELLS

from .climb import RUNG_OF, TUTORIAL, Climb, Ending, decks, new_climb, next_rung, open_rungs
from .wording import tell_calls, tell_how_often, tell_progress, tell_verdict


def summary_of(climb: Climb) -> dict[str, Any]:
    upcoming, ending = next_rung(climb), climb["ending"]
    return {
        "climb": climb["number"],
        "beaten": len(climb["beaten"]),
        "rungs": len(RUNGS),
        "stars": len(climb["stars"]),
        "most_stars": len(RIVALS.keys() - {TUTORIAL.id}),
        "games": climb["games"],
        "next": upcoming.id if upcoming else None,
        "can_skip": upcoming == TUTORIAL,
        "playing": climb["playing"],
        "deck": climb["deck"],
        "decks": decks(climb),
        "rivals": [_rival(climb, rung) for rung in RUNGS],
        "ending": _ending(climb, ending) if ending else None,
    }


def summary_before_climbing() -> dict[str, Any]:
    """For a player with no climb. No tell is drawn yet, so not even the tutorial's is shown."""
    return summary_of({**new_climb(seed=0), "known": []})


def known_tell(climb: Climb, rival: str) -> str | None:
    return TELLS[climb["tells"][rival]].text if rival in climb["known"] else None


def _rival(climb: Climb, rung: Rung) -> dict[str, Any]:
    return {
        "id": rung.id,
        "name": rung.name,
        "character": rung.character,
        "deck": rung.deck,
        "lives": rung.lives,
        "open": rung in open_rungs(climb),
        "beaten": rung.id in climb["beaten"],
        "offers_star": rung.id in RIVALS and rung != TUTORIAL,
        "star": rung.id in climb["stars"],
        "how_often": tell_how_often(rung),
        "tell": known_tell(climb, rung.id),
    }


def _ending(climb: Climb, ending: Ending) -> dict[str, Any]:
    rung, guessed = RUNG_OF[ending["rival"]], ending["guessed"]
    shown = {
        "rival": rung.id,
        "result": ending["result"],
        "progress": tell_progress(climb, ending),
        "waiting": ending["waiting"],
        "guesses": [TELLS[tell].text for tell in ending["guesses"]],
        "guessed": ending["guesses"].index(guessed) if guessed else None,
        "right": guessed == climb["tells"][rung.id] if guessed else None,
        "verdict": tell_verdict(climb, ending),
        "reveal": None,
    }
    if tell := known_tell(climb, rung.id):
        calls = ending["calls"]
        shown["reveal"] = {"tell": tell, "calls": calls, "lines": tell_calls(rung, calls)}
    return shown
