"""Mind Reading Card Game: the game starts here."""

from pathlib import Path

if not __package__:
    # Run as a file, this module stands in for the package, so that the imports below work.
    __package__, __spec__ = __name__, None
    __path__ = [str(Path(__file__).resolve().parent)]

from .game import Game
from .streams import quiet_exit


def main() -> None:
    """Build a game and run it."""
    Game().run(menu=True)


if __name__ == "__main__":
    with quiet_exit():
        main()
