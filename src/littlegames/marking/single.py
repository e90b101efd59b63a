"""One record by itself, as a student looks into a failure."""

from littlegames.mindreader import Game
from littlegames.records import Record, replay
from littlegames.silly import GameModel

from . import findings
from .checking import recorded_game
from .diagnosis import diagnose
from .mindreader_game import MindReadingGame
from .recorded import Advance


def replay_alone(record: Record, advance: Advance) -> tuple[Game | GameModel, Record]:
    """Give the game, and the record with our ids in place of any other names for the cards.

    Raises `ValueError` with the first wrong turn and the position there.
    """
    game = recorded_game(record)
    with_ids = game.record_with_ids if isinstance(game, MindReadingGame) else record
    try:
        return replay(with_ids, advance), with_ids
    except ValueError as error:
        # A Silly error has its position already, and its game may be long to play again.
        fault = game.fault() if isinstance(game, MindReadingGame) else None
        lines = [fault.text if fault else str(error)]
    diagnosis = diagnose([game])
    if diagnosis.names or diagnosis.names_unknown:
        lines.append(findings.LIST_NAMES)
    elif diagnosis.explains_all and not diagnosis.suspects:
        readings = " ".join(each.sentence for each in diagnosis.readings)
        lines.append(f"With --all it {findings.READS_DIFFERENTLY}: {readings}")
    raise ValueError("\n".join(lines))
