"""This file starts silly_card_game.py when the whole folder is run."""

from pathlib import Path
from runpy import run_path

if __name__ == "__main__":
    game = Path(__file__).with_name("silly_card_game.py")
    run_path(str(game), run_name="__main__")
