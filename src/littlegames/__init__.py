"""Two card games to play and study: `silly` and `mindreader`."""

__all__ = ["__version__"]
__version__ = "3.0.0"
