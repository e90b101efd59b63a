"""The rungs of the ladder, lowest first. benchmarks/tells.py measures every tell on its rung."""

from typing import Literal, NamedTuple

from littlegames.records import Record


class Rung(NamedTuple):
    id: str
    name: str
    character: str  # It may hint at the kind of tell, but never at which one.
    deck: str
    lives: int  # of both players
    level: Literal["normal", "hard", "psychic"]  # how it plays when it does not follow its tell
    tells: tuple[str, ...]  # It has one of these at a time.
    follows: float = 1.0  # its chance of following the tell, when it has a card to do so


RUNGS = (
    Rung(
        "mouse", "Mouse", "Small, eager, and unable to keep a secret.",
        "classic", 6, "normal", ("throw-block", "block-throw"),
    ),
    Rung(
        "parrot", "Parrot", "Talks all through the game, and watches your every move.",
        "classic", 5, "normal", ("copies", "beats-yours"),
    ),
    Rung(
        "crab", "Crab", "Set in its ways, and proud of it.",
        "classic", 5, "normal",
        ("attack-throw", "block-attack", "throw-throw-attack", "block-block-attack"),
    ),
    Rung(
        "ram", "Ram", "Hits first, and does not think later.",
        "brawler", 7, "normal", ("cycles-up", "cycles-down"),
    ),
    Rung(
        "tortoise", "Tortoise", "In no hurry. It has outlasted better players than you.",
        "fortress", 4, "hard", ("blocks-behind", "throws-behind"), 0.9,
    ),
    Rung(
        "raccoon", "Raccoon", "Friendly, charming, and already holding your watch.",
        "trickster", 6, "hard", ("copies-winner", "copies-loser", "beats-winner"), 0.9,
    ),
    Rung(
        "owl", "Owl", "Says little, and forgets nothing.",
        "wildlife", 8, "hard", ("echoes", "beats-echo", "echoes-itself"), 0.8,
    ),
    Rung(
        "toad", "Toad", "Sits very still, and gives itself away only now and then.",
        "alchemist", 8, "hard", ("repeats-wins", "avenges-losses", "copies-losses"),
    ),
    Rung(
        "fox", "Fox", "Hard to fool, and harder to fool for long.",
        "classic", 8, "hard", ("copies-then-beats", "beats-then-copies", "cycles-then-reverses"),
        0.8,
    ),
    Rung(
        "psychic", "Psychic", "Has no tell. It has watched your whole climb, looking for yours.",
        "classic", 10, "psychic", (),
    ),
)  # fmt: skip
RIVALS = {rung.id: rung for rung in RUNGS if rung.tells}  # `psychic` is a level already.


def has_rival(record: Record) -> bool:
    """Whether a rival with a tell played in this game."""
    seats = record.get("seats")
    return isinstance(seats, list) and any(str(seat) in RIVALS for seat in seats)
