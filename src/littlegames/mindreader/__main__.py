"""`python -m littlegames.mindreader`: a game against `normal`, which saves nothing."""

from littlegames.support.errors import BadInputError
from littlegames.support.streams import quiet_exit

from .game import Game

if __name__ == "__main__":
    try:
        with quiet_exit():
            Game().run()
    except BadInputError as error:
        raise SystemExit(f"littlegames: {error}") from None
