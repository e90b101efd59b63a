"""Many independent generators from one seed."""

from random import Random


def stream(seed: int, *purpose: object) -> Random:
    """A generator for one purpose. Text seeds are hashed, so none tells of another."""
    return Random(" ".join(map(str, (seed, *purpose))))
