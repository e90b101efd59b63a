"""Many independent generators from one seed."""

from random import Random


def stream(seed: int, *purpose: object) -> Random:
    """A generator for one purpose. `Random` hashes a text seed, so the streams are unrelated."""
    return Random(" ".join(map(str, (seed, *purpose))))
