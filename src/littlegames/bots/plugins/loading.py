"""From a player's name on the command line to a bot."""

import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import Random
from types import ModuleType

from littlegames.bots.levels import BUILT_IN
from littlegames.bots.players import NAMED_PLAYERS
from littlegames.mindreader import Bot
from littlegames.support.errors import BadInputError
from littlegames.support.names import LONGEST_NAME

from .source import LIBRARIES, BotFile, Modules, forget

BotClass = Callable[[Random], Bot]
PLAYERS = (
    f"{', '.join(BUILT_IN)}, a rival of the ladder such as parrot, "
    "file.py, file.py:ClassName, File.java, file.jar or an executable"
)
USUAL_CLASS = "Bot"  # Of several in a file, the one with this name plays, in any letter case.
LONGEST_ERROR = 300
NOT_UTF8 = re.compile(r"source code .*null bytes|'utf-8' codec can't decode")

_loaded: list[tuple[BotFile, Modules]] = []


def make_bot(player: str, rng: Random) -> Bot:
    """Make one of the computer's levels, or load a Python bot from its file.

    The file runs in this process. Raises `ValueError` if the player cannot be loaded.

    Args:
        player: A level such as "hard", or "random", or "path/to/file.py:ClassName".
            A file that holds one bot class needs no ":ClassName".
        rng: The bot's own source of random numbers.
    """
    return bot_class(player)(rng)


def bot_class(player: str) -> BotClass:
    """Find a player's class. Raises `BadInputError` if it cannot be loaded."""
    if player in NAMED_PLAYERS:
        return NAMED_PLAYERS[player]
    if not is_python(player):
        raise BadInputError(f"{player} is not Python, so only the commands can play it")
    return class_in(_run_here(path_of(player)), player)


def parts_of(player: str) -> tuple[str, str]:
    """A player's file and class; the class is empty for a bare file."""
    file, _, name = player.rpartition(":")
    if file and name.isidentifier():
        return file, name
    if player.lower().endswith((".py", ".java", ".jar")) or os.path.isfile(_absolute(player)):  # noqa: PTH113 (never raises)
        return player, ""
    raise BadInputError(f"unknown player {player!r}, and no file has that name: use {PLAYERS}")


def is_python(player: str) -> bool:
    """Whether a player is a Python class. Any other file is a program that speaks lines."""
    file, name = parts_of(player)
    return file.lower().endswith(".py") or (bool(name) and not file.lower().endswith(".java"))


def path_of(player: str) -> Path:
    return _absolute(parts_of(player)[0])


def short_name(player: str) -> str:
    """A player's class name, or else its file's stem. Two players may have the same one."""
    name = player.rpartition(":")[2]
    return (name if name.isidentifier() else Path(player).stem)[:LONGEST_NAME]


def class_in(module: ModuleType, player: str) -> BotClass:
    file, name = parts_of(player)
    name = name or _only_bot(module, file)
    found = getattr(module, name, None)
    if not callable(found):
        others = [key for key, value in vars(module).items() if hasattr(value, "choose")]
        advice = f"; it has {', '.join(others)}" if others else ""
        raise BadInputError(f"bot {player}: {file} has no class {name}{advice}")
    if isinstance(found, type) and not _is_bot(found):
        raise BadInputError(f"bot {player}: {name} has no choose(view) method")
    plug_in: BotClass = found
    return plug_in


def open_file(path: Path) -> BotFile:
    try:
        return BotFile(path)
    except OSError as error:
        raise BadInputError(f"cannot read the bot file {path}: {error.strerror}") from None


@contextmanager
def loading(file: BotFile) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        fault = describe(error)
        if isinstance(error, SyntaxError | ValueError) and NOT_UTF8.search(fault):
            fault += "; save it as UTF-8"
        raise BadInputError(f"the bot file {file.path} failed to load: {fault}") from None


def describe(error: BaseException) -> str:
    """One line for an exception in a bot's code, with the place where it was raised."""
    text = " ".join(f"{type(error).__name__}: {error}".split())[:LONGEST_ERROR]
    frames = traceback.extract_tb(error.__traceback__)
    place = place_among([(frame.filename, frame.lineno or 0) for frame in reversed(frames)])
    return f"{text} ({place})" if place else text


def place_among(frames: list[tuple[str, int]]) -> str:
    """The first of these files and lines that the bot's author wrote."""
    for file, line in frames:
        if not file.startswith((*LIBRARIES, "<")) and "site-packages" not in file:
            return f"{file}, line {line}"
    return ""


def _absolute(file: str) -> Path:
    return Path(os.path.expanduser(file)).absolute()  # noqa: PTH111 (never raises)


def _is_bot(value: object) -> bool:
    return isinstance(value, type) and callable(getattr(value, "choose", None))


def _only_bot(module: ModuleType, file: str) -> str:
    """The name of a module's only bot class or, if it has several, of the one called Bot.

    Imported classes count only if the module defines none itself.
    """
    names = {value: name for name, value in vars(module).items() if _is_bot(value)}
    names = {
        bot: name for bot, name in names.items() if not bot.__module__.startswith("littlegames.")
    }
    own = [bot for bot in names if bot.__module__ == module.__name__] or list(names)
    bots = [names[bot] for bot in own]
    bots = [name for name in bots if name.casefold() == USUAL_CLASS.casefold()] or bots
    if not bots:
        raise BadInputError(f"{file} has no class with a choose(view) method")
    if len(bots) > 1:
        raise BadInputError(
            f"{file} holds {', '.join(bots)}; call one of them {USUAL_CLASS}, "
            f"or name it as {file}:{bots[0]}"
        )
    return bots[0]


@cache
def _run_here(path: Path) -> ModuleType:
    """Run a bot's file in this process.

    Bots in different folders may each have a helper module of the same name. Those of earlier bots
    are removed from `sys.modules` first, so that this bot imports its own.
    """
    file = open_file(path)
    for other, modules in _loaded:
        if other.folder != file.folder:
            ours = {entry.stem for entry in file.folder.glob("*")}
            forget({name: each for name, each in modules.items() if name.split(".")[0] in ours})
    theirs = [folder for other, _ in _loaded for folder in other.search_path()]
    libraries = [folder for folder in sys.path if folder not in theirs]
    sys.path[:] = dict.fromkeys([*libraries, *file.search_path(), *theirs])
    with loading(file):
        modules = file.run()
    _loaded.append((file, modules))
    return modules[file.name]
