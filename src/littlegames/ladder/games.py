"""The game that a climb has in play: its rules, its rival, and what its record says of it."""

from collections.abc import Iterable
from random import Random

from littlegames.bots.levels import HUMAN
from littlegames.bots.levels.computer import Computer
from littlegames.bots.levels.psychic import Psychic
from littlegames.bots.rivals.rival import Rival
from littlegames.bots.rivals.roster import Rung
from littlegames.mindreader import Card, Rules, View
from littlegames.records import Record
from littlegames.records.mindreader import views_in
from littlegames.support.seeds import stream

from .climb import RIVAL, RUNG_OF, Climb

HAND = 5  # With more cards than usual, a rival can follow its tell, and the player can answer it.


def rung_in_play(climb: Climb) -> Rung:
    if climb["playing"] is None:
        raise ValueError("no game of the ladder is in play")
    return RUNG_OF[climb["playing"]]


def rules_at(rung: Rung, deck: str) -> Rules:
    """The rules of a game on this rung. The player, with `deck`, is in seat 0."""
    return Rules(lives=rung.lives, hand=HAND, cards=[deck, rung.deck])


def rules_for(climb: Climb) -> Rules:
    return rules_at(rung_in_play(climb), climb["deck"])


def climb_id(climb: Climb) -> str:
    """An id that tells one climb's records from another's, without giving the seed away."""
    return stream(climb["seed"], "id").randbytes(6).hex()


def record_keys(climb: Climb) -> Record:
    """What to add to the record of the game in play. None of it is secret."""
    return {
        "seats": [HUMAN, rung_in_play(climb).id],
        "ladder": {"climb": climb_id(climb), "game": climb["games"]},
    }


def is_of_climb(record: Record, climb: Climb) -> bool:
    note = record.get("ladder")
    return isinstance(note, dict) and note.get("climb") == climb_id(climb)


class SeededRival(Computer):
    """The rival of the game in play, on any rung but the last.

    Its move follows from the climb and its view alone, so it can be made again at any turn.
    """

    def __init__(self, climb: Climb) -> None:
        self._climb, self._rung = climb, rung_in_play(climb)

    def choose(self, view: View) -> Card:
        rng = stream(self._climb["seed"], "move", self._climb["games"], view.turn)
        return Rival(self._rung, rng, self._climb["tells"][self._rung.id]).choose(view)


def psychic_after(records: Iterable[Record], rng: Random) -> Psychic:
    """The last rival, having watched these finished games from the rival's seat, oldest first."""
    psychic = Psychic(rng)
    for record in records:
        psychic.recall(views_in(record)[RIVAL])
    return psychic
