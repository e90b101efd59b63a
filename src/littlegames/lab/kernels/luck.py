"""Random numbers for kernels, by SplitMix64.

Each game has a stream of its own, so the results do not depend on how the games are shared out.
"""

from numpy import uint64
from numpy.typing import NDArray

from .jit import inline

Luck = NDArray[uint64]  # One number, in an array so that a kernel can change it.

STEP = uint64(0x9E3779B97F4A7C15)
HALF = uint64(32)
LOW_HALF = uint64(0xFFFFFFFF)


@inline
def scramble(bits: uint64) -> uint64:
    bits = (bits ^ (bits >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)
    return bits ^ (bits >> uint64(31))


@inline
def start(key: uint64, game: int) -> uint64:
    """The first state of a numbered game's stream."""
    return scramble(uint64(key) + uint64(game) * STEP)


@inline
def roll(luck: Luck) -> tuple[uint64, uint64]:
    """Advance the stream in `luck[0]`, and return two 32-bit rolls."""
    luck[0] += STEP
    bits = scramble(luck[0])
    return bits >> HALF, bits & LOW_HALF


@inline
def below(rolled: uint64, count: int) -> uint64:
    """A number from 0 to count - 1, with a bias under count / 2**32; 0 if count is 0."""
    return (rolled * uint64(count)) >> HALF
