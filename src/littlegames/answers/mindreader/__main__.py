"""Mind Reading Card Game: Python runs this file when given the folder.

The files import each other as a package, so this one imports game.py
under the folder's name, and calls its main.
"""

import importlib
import sys
from pathlib import Path

if __name__ == "__main__":
    folder = Path(__file__).resolve().parent
    sys.path[0] = str(folder.parent)
    importlib.import_module(f"{folder.name}.game").main()
