"""Mind Reading Card Game: `python -m littlegames.mindreader` starts here."""

from .game import Game
from .streams import quiet_exit


def main() -> None:
    """Build a game and run it."""
    Game().run()


if __name__ == "__main__":
    with quiet_exit():
        main()
