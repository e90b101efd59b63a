"""A network's forward pass. About half of each layer's inputs are zero, and skipping those pays."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy import uint64

from littlegames.bots.networks.layers import Layers

from .jit import Array, kernel

STRIP, TILE = 32, 64  # outputs and samples taken together, so that their weights stay in cache


class Network:
    """Layers, laid out as [strip, input, column] with the biases in front of the inputs."""

    def __init__(self, layers: Layers) -> None:
        self._outputs = len(layers[-1][1])
        self._layers = []
        for weights, biases in layers:
            rows = np.pad(np.vstack([biases, weights]), ((0, 0), (0, -len(biases) % STRIP)))
            self._layers.append(_aligned(np.stack(np.hsplit(rows, rows.shape[1] // STRIP))))

    def __call__(self, inputs: Array) -> Array:
        for depth, strips in enumerate(self._layers):
            outputs = np.empty((len(inputs), len(strips) * STRIP), np.float32)
            live = np.empty((TILE, strips.shape[1]), np.uint16)
            _layer(inputs, strips, np.float32(0 if depth else -np.inf), live, outputs)
            inputs = outputs
        return np.ascontiguousarray(inputs[:, : self._outputs])


def _aligned(floats: Array) -> Array:
    """A copy that starts on a cache line."""
    room = np.empty(floats.size + 16, np.float32)
    copy = room[-room.ctypes.data % 64 // 4 :][: floats.size].reshape(floats.shape)
    copy[:] = floats
    return copy


def _weighted_sum(_: Any, out: Any, strip: Any, values: Any, rows: Any, count: Any) -> Any:
    """out[:STRIP] = strip[0] + sum(values[r] * strip[r + 1] for r in rows[:count])"""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        out, strip, values, rows = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(signature.args[:4], args[:4], strict=True)
        )
        vector, word = ir.VectorType(ir.FloatType(), STRIP), ir.IntType(64)
        zeros, everywhere = ir.Constant(vector, None), ir.VectorType(ir.IntType(32), STRIP)(0)
        biases = builder.bitcast(strip, vector.as_pointer())
        weights = builder.gep(biases, [word(1)])
        total = cgutils.alloca_once_value(builder, builder.load(biases, align=4))
        with cgutils.for_range(builder, args[4]) as loop:
            row = builder.zext(builder.load(builder.gep(rows, [loop.index])), word)
            value = builder.insert_element(zeros, builder.load(builder.gep(values, [row])), word(0))
            factors = builder.shuffle_vector(value, value, everywhere)
            line = builder.load(builder.gep(weights, [row]), align=4)
            term = builder.fmul(factors, line, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        builder.store(builder.load(total), builder.bitcast(out, vector.as_pointer()), 4)

    return types.none(out, strip, values, rows, types.intp), generate


weighted_sum: Any = intrinsic(_weighted_sum)


@kernel
def _layer(inputs: Array, strips: Array, floor: Array, live: Array, outputs: Array) -> None:
    """Inputs below `floor` count as zero, which is the ReLU of the layer before.

    `live` lists each sample's other inputs, and counts them in its last column.
    """
    for first in range(0, len(inputs), len(live)):
        samples = min(len(live), len(inputs) - first)
        for sample in range(samples):
            count, values, rows = uint64(0), inputs[first + sample], live[sample]
            for row in range(len(rows) - 1):
                rows[count], value = row, values[uint64(row)]
                count += uint64((value > floor) & (value != 0))
            rows[-1] = count
        for strip in range(len(strips)):
            for sample in range(samples):
                out, rows = outputs[first + sample, strip * STRIP :], live[sample]
                weighted_sum(out, strips[strip], inputs[first + sample], rows, rows[-1])
