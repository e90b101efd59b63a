"""A pile of Mind Reading cards as one machine vector, handled without a branch.

A pile is 64 running totals: lane i counts the cards before the i-th kind, and from lane 48 on all
hold its size. Finding or moving a card is then one vector comparison. NO_CARD comes out of an empty
pile and moves as nothing. Totals are bytes where no hand can pass 255 cards, and otherwise twice as
wide. Numba cannot express vectors, so these are LLVM.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from littlegames.bots.facts import SLOTS

WIDTH = 64
SIZE = SLOTS
WORD = ir.IntType(32)
BIT_A_LANE = ir.IntType(WIDTH)


class _Piles:
    """The code that an intrinsic writes. Its first argument is the array of piles."""

    def __init__(self, context: Any, builder: Any, signature: Any, args: Any) -> None:
        self.builder = builder
        self._context, self._args, self._types = context, args, signature.args
        self._data = context.make_array(signature.args[0])(context, builder, args[0]).data
        self._lane = signature.args[0].dtype
        self.vector = ir.VectorType(context.get_value_type(self._lane), WIDTH)

    def _cast(self, argument: int, to: Any) -> Any:
        return self._context.cast(self.builder, self._args[argument], self._types[argument], to)

    def address(self, argument: int) -> Any:
        start = self.builder.gep(self._data, [self._cast(argument, types.intp)])
        return self.builder.bitcast(start, self.vector.as_pointer())

    def load(self, argument: int) -> Any:
        return self.builder.load(self.address(argument), align=1, typ=self.vector)

    def store(self, argument: int, totals: Any) -> None:
        self.builder.store(totals, self.address(argument), align=1)

    def spread(self, argument: int) -> Any:
        """A number in every lane."""
        value = self._cast(argument, self._lane)
        first = self.builder.insert_element(ir.Constant(self.vector, None), value, WORD(0))
        return self.builder.shuffle_vector(first, first, ir.VectorType(WORD, WIDTH)(0))

    def card_at(self, past: Any) -> Any:
        """The card before the first of the lanes that are `past` it, or NO_CARD."""
        builder = self.builder
        lanes = builder.or_(builder.bitcast(past, BIT_A_LANE), BIT_A_LANE(2 << SLOTS))
        return builder.sub(builder.cttz(lanes, ir.IntType(1)(1)), BIT_A_LANE(1))


def _writes(code: Callable[[_Piles], Any]) -> Callable[..., Any]:
    return lambda *compiling: code(_Piles(*compiling))


def _nth(_: Any, piles: Any, pile: Any, place: Any) -> Any:
    """nth(piles, pile, place): the card at that place in sorted order, or NO_CARD."""

    def code(at: _Piles) -> Any:
        return at.card_at(at.builder.icmp_unsigned(">", at.load(PILE), at.spread(NUMBER)))

    return types.uint64(piles, pile, place), _writes(code)


def _move_nth(_: Any, piles: Any, pile: Any, place: Any, target: Any) -> Any:
    """move_nth(piles, pile, place, target): move that card to another pile, and return it."""

    def code(at: _Piles) -> Any:
        past = at.builder.icmp_unsigned(">", at.load(PILE), at.spread(NUMBER))
        one_fewer = at.builder.sext(past, at.vector)
        at.store(PILE, at.builder.add(at.load(PILE), one_fewer))
        at.store(LAST, at.builder.sub(at.load(LAST), one_fewer))
        return at.card_at(past)

    return types.uint64(piles, pile, place, target), _writes(code)


def _add(_: Any, piles: Any, pile: Any, card: Any, copies: Any) -> Any:
    """add(piles, pile, card, copies): put copies in, or take them out if negative."""

    def code(at: _Piles) -> None:
        kinds = ir.Constant(at.vector, [min(lane, SLOTS) for lane in range(WIDTH)])
        past = at.builder.sext(at.builder.icmp_signed(">", kinds, at.spread(NUMBER)), at.vector)
        at.store(PILE, at.builder.add(at.load(PILE), at.builder.and_(past, at.spread(LAST))))

    return types.none(piles, pile, card, copies), _writes(code)


def _mask(_: Any, piles: Any, pile: Any, bits: Any) -> Any:
    """mask(piles, pile, bits): empty the pile if bits is 0; leave it if bits is -1."""

    def code(at: _Piles) -> None:
        at.store(PILE, at.builder.and_(at.load(PILE), at.spread(NUMBER)))

    return types.none(piles, pile, bits), _writes(code)


PILE, NUMBER, LAST = 1, 2, 3  # the places of those arguments
nth: Any = intrinsic(_nth)
move_nth: Any = intrinsic(_move_nth)
add: Any = intrinsic(_add)
mask: Any = intrinsic(_mask)
