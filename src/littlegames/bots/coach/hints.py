"""A hint: the grid for the choice that a player has now."""

from littlegames.mindreader import View

from .grid import Grid, grid_for
from .verdict import verdict_on


def hint(view: View) -> Grid:
    """Judge the position and explain it. The view must have a legal card."""
    return grid_for(view, verdict_on(view))
