"""Several numbers at once, for numba.

Left to itself, the compiler does not vectorize loops as short as 25 topics, nor a running sum
at all. These few operations are plain LLVM vectors, which it maps onto whatever the processor
has (AVX-512, AVX2, SSE or NEON). Arrays are indexed flat, and nothing checks bounds: each row
must be padded to a whole number of vectors.
"""
# mypy: disallow-untyped-defs=False, disallow-untyped-calls=False, disallow-untyped-decorators=False
# mypy: disallow-subclassing-any=False, disallow-incomplete-defs=False

import operator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

LANES = 8  # topics at once: one register on a laptop, within which shuffles are quick
TYPE_LANES = 16  # types at once: the usual ten take one pass
intrinsic: Any = extending.intrinsic  # numba's hints would count its own first argument
_INT = ir.IntType(32)


class Lanes(types.Type):
    def __init__(self, count, wide=False):
        self.count = count
        self.vector = ir.VectorType(ir.DoubleType() if wide else ir.FloatType(), count)
        super().__init__(name=f"Lanes({count} x {'float64' if wide else 'float32'})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager, lanes):
        super().__init__(manager, lanes, lanes.vector)


def _address(context, builder, array_type, array, index, vector):
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), vector.as_pointer())


def _sources(count):
    """The two operations that make vectors of so many lanes. The others take any size."""
    lanes, whole = Lanes(count), ir.VectorType(_INT, count)

    @intrinsic
    def load(_, array, index):
        """From an array of int32 or float32, as float32."""

        def build(context, builder, signature, args):
            held = whole if array.dtype == types.int32 else lanes.vector
            address = _address(context, builder, array, args[0], args[1], held)
            value = builder.load(address, align=4)
            return builder.sitofp(value, lanes.vector) if held is whole else value

        return lanes(array, types.intp), build

    @intrinsic
    def splat(_, value):
        """One number in every lane."""

        def build(context, builder, signature, args):
            first = builder.insert_element(ir.Constant(lanes.vector, None), args[0], _INT(0))
            return builder.shuffle_vector(first, first, ir.Constant(whole, None))

        return lanes(types.float32), build

    return load, splat


load, splat = _sources(LANES)
load_types, splat_types = _sources(TYPE_LANES)


@intrinsic
def store(_, array, index, lanes):
    """Into an array of the lanes' own precision."""

    def build(context, builder, signature, args):
        address = _address(context, builder, array, args[0], args[1], lanes.vector)
        builder.store(args[2], address, align=4)

    return types.void(array, types.intp, lanes), build


@intrinsic
def copy(_, source, source_index, target, target_index, chunks):
    """A row of int32, which has a vector for each item of the tuple `chunks`."""

    def build(context, builder, signature, args):
        row = ir.VectorType(_INT, LANES * len(chunks))
        held = builder.load(_address(context, builder, source, args[0], args[1], row), align=4)
        builder.store(held, _address(context, builder, target, args[2], args[3], row), align=4)

    return types.void(source, types.intp, target, types.intp, chunks), build


@intrinsic
def prefetch(_, array, index):
    def build(context, builder, signature, args):
        address = _address(context, builder, array, args[0], args[1], ir.IntType(8))
        shape = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(function, [address, _INT(1), _INT(3), _INT(1)])

    return types.void(array, types.intp), build


@intrinsic
def widen(_, lanes):
    wide = Lanes(lanes.count, wide=True)
    return wide(lanes), lambda c, builder, s, args: builder.fpext(args[0], wide.vector)


@intrinsic
def running_sum(_, lanes):
    def build(context, builder, signature, args):
        total, zeros, count = args[0], ir.Constant(lanes.vector, None), lanes.count
        for shift in (2**power for power in range(count.bit_length() - 1)):
            places = list(range(count - shift, 2 * count - shift))
            order = ir.Constant(ir.VectorType(_INT, count), places)
            total = builder.fadd(total, builder.shuffle_vector(zeros, total, order))
        return total

    return lanes(lanes), build


@intrinsic
def last(_, lanes):
    def build(context, builder, signature, args):
        return builder.extract_element(args[0], _INT(lanes.count - 1))

    return types.float32(lanes), build


@intrinsic
def count_below(_, lanes, limits):
    def build(context, builder, signature, args):
        bits = builder.bitcast(builder.fcmp_ordered("<", *args), ir.IntType(lanes.count))
        return builder.ctpop(builder.zext(bits, context.get_value_type(types.intp)))

    return types.intp(lanes, lanes), build


def _define(operation, instruction):
    @intrinsic
    def apply(_, left, right):
        def build(context, builder, signature, args):
            return getattr(builder, instruction)(*args, flags=["contract"])  # may fuse * and +

        return left(left, left), build

    @overload(operation)
    def choose(left, right):
        if isinstance(left, Lanes) and left == right:
            return lambda left, right: apply(left, right)
        return None


_define(operator.add, "fadd")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
