"""From a player's name on the command line to a bot."""

import os
import sys
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from types import ModuleType

from littlegames.bots.levels import BUILT_IN
from littlegames.mindreader import Bot
from littlegames.text.errors import BadInputError
from littlegames.text.names import LONGEST_NAME

BotClass = Callable[[Random], Bot]


def make_bot(player: str, rng: Random) -> Bot:
    """Make a bot from "random", a level, or "path/to/file.py:ClassName", which runs that file."""
    return bot_class(player)(rng)


def bot_class(player: str) -> BotClass:
    """Find a player's class. Raises `BadInputError` if it cannot be loaded."""
    if player in BUILT_IN:
        return BUILT_IN[player].make
    file, _, name = player.rpartition(":")
    if not file or not name.isidentifier():
        raise BadInputError(
            f"unknown player {player!r}: use {', '.join(BUILT_IN)} or path/to/file.py:ClassName"
        )
    module = _run_file(Path(os.path.expanduser(file)).absolute())  # noqa: PTH111 (never raises)
    found = getattr(module, name, None)
    if not callable(found):
        others = [key for key, value in vars(module).items() if hasattr(value, "choose")]
        advice = f"; it has {', '.join(others)}" if others else ""
        raise BadInputError(f"bot {player}: {file} has no class {name}{advice}")
    if isinstance(found, type) and not callable(getattr(found, "choose", None)):
        raise BadInputError(f"bot {player}: {name} has no choose(view) method")
    plug_in: BotClass = found
    return plug_in


def short_name(player: str) -> str:
    """What to call a player in records and tables."""
    return player.rpartition(":")[2][:LONGEST_NAME]


def describe(error: BaseException) -> str:
    """One line for an exception in a bot's code, with the place where it was raised."""
    text = f"{type(error).__name__}: {error}"
    package = str(Path(__file__).parents[2])
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith((package, "<"))]
    return f"{text} ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else text


@cache
def _run_file(path: Path) -> ModuleType:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise BadInputError(f"cannot read the bot file {path}: {error.strerror}") from None
    # Its own name could hide a real module: a bot may well be called random.py.
    module = ModuleType(f"littlegames_bot_{len(sys.modules)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    sys.path.append(str(path.resolve().parent))  # It may import its neighbours.
    try:
        utf16 = source.startswith((b"\xff\xfe", b"\xfe\xff"))  # as PowerShell's > saves it
        exec(compile(source.decode("utf-16") if utf16 else source, str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise BadInputError(f"the bot file {path} failed to load: {describe(error)}") from None
    return module
