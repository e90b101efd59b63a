"""What `psychic` has read, in words and from the real counts."""

from math import log

from littlegames.bots.facts import Row
from littlegames.mindreader.wording import count

from . import situations as s
from .tallies import CELL, COUNT, EVIDENCE, OBSERVED

# How much likelier the plays must be with a habit than with the hand alone. A likelihood ratio may
# be looked at again and again, and benchmarks/honesty.py counts the false claims over all patterns.
PROOF = log(1_500)
MOST_HABITS = 3

PLAYED = ("attacked", "blocked", "threw")
A_TYPE = ("an attack", "a block", "a throw")
PIVOTS = {
    s.THEIR_LAST: "your last card",
    s.MY_LAST: "my last card",
    s.THEIR_EARLIER: "your card before last",
    s.MY_EARLIER: "my card before last",
    s.THEIR_EARLIEST: "your card three turns back",
    s.MY_EARLIEST: "my card three turns back",
    s.THEIR_MOST_HELD: "what you seemed to hold most of",
    s.MY_USUAL: "my most played type",
}
FROM_PIVOT = ("matched the type of {}", "played what beats {}", "played what loses to {}")
WHEN = {
    s.ALWAYS: ("",),
    s.OUTCOME: ("after a tie", "after winning an exchange", "after losing an exchange"),
    s.THEIR_LAST: tuple(f"after you {verb}" for verb in PLAYED),
    s.MY_LAST: tuple(f"after I {verb}" for verb in PLAYED),
    s.THEIR_EARLIER: tuple(f"two turns after you {verb}" for verb in PLAYED),
    s.MY_EARLIER: tuple(f"two turns after I {verb}" for verb in PLAYED),
    s.LEAD: ("when level on lives", "when ahead on lives", "when behind on lives"),
    s.DANGER: tuple(
        f"when {who} down to {s.LOW_LIFE} lives"
        for who in ("neither of us was", "only you were", "only I was", "we were both")
    ),
    s.MY_BAN: (*(f"when I could not play {kind}" for kind in A_TYPE), "when I was under no ban"),
    s.THEIR_LIVES: (
        *(f"on {count(lives, 'life', 'lives')}" for lives in range(1, s.CELLS)),
        f"on {s.CELLS} lives or more",
    ),
    s.THEIR_HAND: (
        *(f"with {count(cards, 'card')} in hand" for cards in range(s.CELLS - 1)),
        f"with {s.CELLS - 1} cards or more in hand",
    ),
    s.MY_SHOWN: ("when you knew of no block in my hand", "when you knew that I held a block"),
    **{
        s.EVERY_2 + period - 2: tuple(
            f"on turns {first}, {first + period}, {first + 2 * period} and so on"
            for first in range(1, period + 1)
        )
        for period in range(2, 7)
    },
}


def strongest_habits(memory: Row) -> list[tuple[int, int]]:
    """The proven (cell, type) pairs of one pattern, since others mostly echo the same habit."""
    best: list[tuple[float, int, int]] = []
    for pattern in range(len(s.PATTERNS)):
        proven = []
        for cell in range(s.CELLS * pattern, s.CELLS * (pattern + 1)):
            evidence, kind = max((memory[CELL * cell + EVIDENCE + kind], kind) for kind in range(3))
            if evidence >= PROOF:
                proven.append((evidence, cell, kind))
        # Each further cell must earn its keep, or a simple habit would be told in pieces.
        best = max(best, proven, key=lambda cells: sum(cell[0] - 2 for cell in cells))
    return [(cell, kind) for _, cell, kind in sorted(best, reverse=True)[:MOST_HABITS]]


def tell_habits(memory: Row) -> list[str]:
    if not memory[OBSERVED]:
        return ["I have found no habit, having seen nothing of your play so far."]
    watched = count(int(memory[OBSERVED]), "play")
    if habits := strongest_habits(memory):
        return [
            f"What I read in your {watched} so far:",
            *(_tell(memory, *habit) for habit in habits),
        ]
    return [f"I found no habit in your {watched} so far, beyond what your cards would explain."]


def _tell(memory: Row, cell: int, kind: int) -> str:
    pattern, place = divmod(cell, s.CELLS)
    first, second, pivot = s.PATTERNS[pattern]
    when = (
        WHEN[first][place]
        if second == s.ALWAYS
        else f"{WHEN[first][place % 3]} and {WHEN[second][place // 3]}"
    )
    did = PLAYED[kind] if pivot == s.ALWAYS else FROM_PIVOT[kind].format(PIVOTS[pivot])
    counts = [int(memory[CELL * cell + COUNT + other]) for other in range(3)]
    sentence = f"{when} you {did} {counts[kind]} times out of {sum(counts)}.".strip()
    return sentence[0].upper() + sentence[1:]
