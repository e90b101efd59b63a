"""Two card games to play and study: `silly` and `mindreader`."""

__all__ = ["__version__"]
__version__ = "2.0.0"
