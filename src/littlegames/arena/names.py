"""What to call players, so that no two share a name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count

from littlegames.bots.players import NAMED_PLAYERS
from littlegames.bots.plugins.loading import parts_of, path_of
from littlegames.support.names import LONGEST_NAME
from littlegames.support.streams import printable


def names_of(players: Sequence[str]) -> list[str]:
    """Each player's class or bare file, with as much of its path as tells it from the others."""
    ladders = [_longer_and_longer(player) for player in players]
    steps = [0] * len(players)
    names: list[str] = []
    for _ in range(max(map(len, ladders), default=0)):
        names = [
            ladder[min(step, len(ladder) - 1)] for ladder, step in zip(ladders, steps, strict=True)
        ]
        # Count the different players with each name. One that is given twice counts once.
        sharing = Counter(name for name, _ in set(zip(names, map(tuple, ladders), strict=True)))
        for player, name in enumerate(names):
            if sharing[name] > 1:
                steps[player] += 1
    return numbered(names)


def numbered(names: Iterable[str], longest: int = LONGEST_NAME) -> list[str]:
    """Names fit to print, with a number after each that repeats an earlier one in any case."""
    unique: dict[str, str] = {}
    for name in names:
        fit = printable(name).replace("\n", " ").strip() or "bot"
        shown, numbers = fit[:longest].strip(), count(2)
        while shown.casefold() in unique:
            shown = f"{fit[: longest - 4]} {next(numbers)}"
        unique[shown.casefold()] = shown
    return list(unique.values())


def _longer_and_longer(player: str) -> list[str]:
    """Possible names for a player, each with one more folder of its path than the last."""
    if player in NAMED_PLAYERS:
        return [player]
    name, parts = parts_of(player)[1], path_of(player).with_suffix("").parts[1:]
    paths = ["/".join(parts[-length:]) for length in range(1, len(parts) + 1)]
    return [name, *(f"{path}:{name}" for path in paths)] if name else paths
