"""Silly Card Game: starts the game when the package is run with -m."""

from .silly_card_game import SillyCardGame

if __name__ == "__main__":
    raise SystemExit(SillyCardGame.main())
