"""Which bots a folder holds, and what to call players so that no two share a name."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from littlegames.bots.levels import BUILT_IN
from littlegames.support.names import LONGEST_NAME
from littlegames.support.streams import printable

from .loading import parts_of, path_of
from .source import imports_in, text_in

DEEPEST = 3  # An unpacked zip may wrap a student's files in a folder or two.
CHOOSES = re.compile(r"^[ \t]+(async\s+)?def\s+choose\b", re.MULTILINE)


def bots_in(folder: Path) -> list[Path]:
    """Each file that is not just a helper of the others, and the bots of each folder within."""
    texts = _sources_in(folder)
    helpers = _imported(texts)
    files = [path for path, text in texts.items() if CHOOSES.search(text) or path not in helpers]
    return sorted([*files, *(bot for inner in _folders_in(folder) for bot in _one_students(inner))])


def names_of(players: Sequence[str], least: Sequence[int] = ()) -> list[str]:
    """Each player's class or bare file, with as much of its path as tells it from the others.

    `least` is how many parts of each path to show in any case.
    """
    ladders = [_longer_and_longer(player) for player in players]
    steps = [parts - 1 for parts in least] or [0] * len(players)
    for _ in range(max(map(len, ladders))):
        names = [
            ladder[min(step, len(ladder) - 1)] for ladder, step in zip(ladders, steps, strict=True)
        ]
        sharing = Counter(name for name, _ in set(zip(names, map(tuple, ladders), strict=True)))
        steps = [step + (sharing[name] > 1) for step, name in zip(steps, names, strict=True)]
    unique: list[str] = []
    for name in names:
        fit = printable(name).replace("\n", " ").strip() or "bot"
        numbered = (f"{fit[: LONGEST_NAME - 4]} {number}" for number in range(2, len(names) + 2))
        unique.append(next(each for each in (fit[:LONGEST_NAME], *numbered) if each not in unique))
    return unique


def _longer_and_longer(player: str) -> list[str]:
    if player in BUILT_IN:
        return [player]
    name, parts = parts_of(player)[1], path_of(player).with_suffix("").parts[1:]
    paths = ["/".join(parts[-count:]) for count in range(1, len(parts) + 1)]
    return [name, *(f"{path}:{name}" for path in paths)] if name else paths


def _one_students(folder: Path, depth: int = 1) -> list[Path]:
    """A student's scripts and tests are not entries, but a broken bot is."""
    texts = _sources_in(folder)
    if not texts:
        inner = _folders_in(folder) if depth < DEEPEST else []
        return [bot for each in inner for bot in _one_students(each, depth + 1)]
    bots = {path: text for path, text in texts.items() if CHOOSES.search(text)}
    if not bots:
        return [min(texts, key=lambda path: (path in _imported(texts), path.stem != "bot"))]
    return [path for path in bots if path not in _imported(bots)] or list(bots)


def _sources_in(folder: Path) -> dict[Path, str]:
    files = [path for path in _listed(folder) if path.suffix.lower() == ".py" and path.is_file()]
    return {path: text_in(path) for path in files}


def _folders_in(folder: Path) -> list[Path]:
    return [
        path for path in _listed(folder) if path.is_dir() and not (path / "pyvenv.cfg").exists()
    ]


def _listed(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))


def _imported(texts: dict[Path, str]) -> set[Path]:
    """The files that another of them imports."""
    imports = {path: imports_in(text) - {path.stem} for path, text in texts.items()}
    return {path for path in texts if any(path.stem in names for names in imports.values())}
