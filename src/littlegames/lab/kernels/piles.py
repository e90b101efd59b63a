"""A pile of Mind Reading cards as one machine vector, handled without a branch.

A pile is 16 int16 running totals: entry i counts the cards up to the i-th of the twelve, and the
last four repeat the size. Finding or moving a card is then one vector comparison. NO_CARD comes out
of an empty pile and moves as nothing. Numba cannot express vectors, so these three are LLVM.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from littlegames.bots.facts import KINDS

WIDTH = 16
SIZE = KINDS - 1
SHORT = ir.IntType(16)
VECTOR = ir.VectorType(SHORT, WIDTH)
ORDER = ir.Constant(VECTOR, [min(lane, KINDS - 1) for lane in range(WIDTH)])


def _operands(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    """The pile's address and contents, then each number spread across a vector."""
    table = context.make_array(signature.args[0])(context, builder, args[0])
    offset = context.cast(builder, args[1], signature.args[1], types.intp)
    address = builder.bitcast(builder.gep(table.data, [offset]), VECTOR.as_pointer())
    operands = [address, builder.load(address, align=2, typ=VECTOR)]
    everywhere = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), 0)
    for value, kind in zip(args[2:], signature.args[2:], strict=True):
        short = context.cast(builder, value, kind, types.int16)
        first = builder.insert_element(ir.Constant(VECTOR, None), short, ir.IntType(32)(0))
        operands.append(builder.shuffle_vector(first, first, everywhere))
    return operands


def _nth(_: Any, table: Any, pile: Any, place: Any) -> Any:
    """nth(table, pile, place): the card at that place in sorted order, or NO_CARD."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        _, totals, place = _operands(context, builder, signature, args)
        passed = builder.bitcast(builder.icmp_signed("<=", totals, place), SHORT)
        passed = builder.and_(builder.zext(passed, ir.IntType(64)), ir.IntType(64)(2**KINDS - 1))
        return builder.ctpop(passed)

    return types.uint64(table, pile, place), generate


def _add(_: Any, table: Any, pile: Any, card: Any, copies: Any) -> Any:
    """add(table, pile, card, copies): put copies in, or take them out if negative."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address, totals, card, copies = _operands(context, builder, signature, args)
        reached = builder.icmp_signed(">=", ORDER, card)
        builder.store(builder.select(reached, builder.add(totals, copies), totals), address, 2)

    return types.none(table, pile, card, copies), generate


def _mask(_: Any, table: Any, pile: Any, bits: Any) -> Any:
    """mask(table, pile, bits): empty the pile if bits is 0; leave it if bits is -1."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address, totals, bits = _operands(context, builder, signature, args)
        builder.store(builder.and_(totals, bits), address, 2)

    return types.none(table, pile, bits), generate


nth: Any = intrinsic(_nth)
add: Any = intrinsic(_add)
mask: Any = intrinsic(_mask)
