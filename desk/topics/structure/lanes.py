"""Sixteen numbers at once, for numba.

Left to itself, the compiler does not vectorize loops as short as 25 topics, nor a running sum
at all. These few operations are plain LLVM vectors, which it maps onto whatever the processor
has (AVX-512, AVX2, SSE or NEON). Arrays are indexed flat, and nothing checks bounds: each row
must be padded to a multiple of LANES.
"""
# mypy: disallow-untyped-defs=False, disallow-untyped-calls=False, disallow-untyped-decorators=False
# mypy: disallow-subclassing-any=False, disallow-incomplete-defs=False

import operator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

LANES = 16
intrinsic: Any = extending.intrinsic  # numba's hints would count its own first argument
_INT = ir.IntType(32)
_INTS = ir.VectorType(_INT, LANES)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_DOUBLES = ir.VectorType(ir.DoubleType(), LANES)


class Lanes(types.Type):
    def __init__(self, wide):
        self.wide = wide
        super().__init__(name=f"Lanes({'float64' if wide else 'float32'})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager, lanes):
        super().__init__(manager, lanes, _DOUBLES if lanes.wide else _FLOATS)


_SINGLE, _DOUBLE = Lanes(False), Lanes(True)


def _address(context, builder, array_type, array, index, vector):
    if isinstance(array_type, types.Array):
        array = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(array, [index]), vector.as_pointer())


def _repeated(builder, value, vector):
    first = builder.insert_element(ir.Constant(vector, None), value, _INT(0))
    return builder.shuffle_vector(first, first, ir.Constant(_INTS, None))


@intrinsic
def scratch(_, chunks):
    """Two vectors of zeros for each item of a tuple, on the stack or else in registers."""

    def build(context, builder, signature, args):
        room = cgutils.alloca_once(builder, ir.ArrayType(_FLOATS, 2 * len(chunks)), zfill=True)
        return builder.bitcast(room, ir.FloatType().as_pointer())

    return types.CPointer(types.float32)(chunks), build


@intrinsic
def load(_, array, index):
    """From an array of int32 or float32, as float32."""

    def build(context, builder, signature, args):
        whole = array.dtype == types.int32
        address = _address(context, builder, array, args[0], args[1], _INTS if whole else _FLOATS)
        value = builder.load(address, align=4)
        return builder.sitofp(value, _FLOATS) if whole else value

    return _SINGLE(array, types.intp), build


@intrinsic
def store(_, array, index, lanes):
    """Into an array of the lanes' own precision."""

    def build(context, builder, signature, args):
        address = _address(context, builder, array, args[0], args[1], args[2].type)
        builder.store(args[2], address, align=4)

    return types.void(array, types.intp, lanes), build


@intrinsic
def bump(_, counts, index, lane, change):
    """Adds to `counts[index + lane]`, if `lane` is one of the sixteen, and returns them.

    It writes all sixteen, because a wide read just after a narrow write stalls the processor.
    """

    def build(context, builder, signature, args):
        address = _address(context, builder, counts, args[0], args[1], _INTS)
        numbered = ir.Constant(_INTS, list(range(LANES)))
        hit = builder.icmp_signed("==", numbered, _repeated(builder, args[2], _INTS))
        before = builder.load(address, align=4)
        after = builder.add(before, _repeated(builder, args[3], _INTS))
        after = builder.select(hit, after, before)
        builder.store(after, address, align=4)
        return builder.sitofp(after, _FLOATS)

    return _SINGLE(counts, types.intp, types.int32, types.int32), build


@intrinsic
def prefetch(_, array, index):
    def build(context, builder, signature, args):
        address = _address(context, builder, array, args[0], args[1], ir.IntType(8))
        shape = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(function, [address, _INT(1), _INT(3), _INT(1)])

    return types.void(array, types.intp), build


@intrinsic
def splat(_, value):
    """One number in every lane."""
    return _SINGLE(types.float32), lambda c, builder, s, args: _repeated(builder, args[0], _FLOATS)


@intrinsic
def widen(_, lanes):
    return _DOUBLE(_SINGLE), lambda c, builder, s, args: builder.fpext(args[0], _DOUBLES)


@intrinsic
def running_sum(_, lanes, zeros):
    """Given zeros that it cannot see to be zeros, the compiler picks quicker shuffles."""

    def build(context, builder, signature, args):
        total, zeros = args
        for shift in (1, 2, 4, 8):
            order = ir.Constant(_INTS, list(range(LANES - shift, 2 * LANES - shift)))
            total = builder.fadd(total, builder.shuffle_vector(zeros, total, order))
        return total

    return _SINGLE(_SINGLE, _SINGLE), build


@intrinsic
def last(_, lanes):
    def build(context, builder, signature, args):
        return builder.extract_element(args[0], _INT(LANES - 1))

    return types.float32(_SINGLE), build


@intrinsic
def count_below(_, lanes, limits):
    def build(context, builder, signature, args):
        bits = builder.bitcast(builder.fcmp_ordered("<", *args), ir.IntType(LANES))
        return builder.ctpop(builder.zext(bits, context.get_value_type(types.intp)))

    return types.intp(_SINGLE, _SINGLE), build


@intrinsic
def below(_, lanes, limits):
    """One in each lane that is below its limit, and zero in the others."""

    def build(context, builder, signature, args):
        return builder.uitofp(builder.fcmp_ordered("<", *args), _FLOATS)

    return _SINGLE(_SINGLE, _SINGLE), build


def _define(operation, instruction):
    @intrinsic
    def apply(_, left, right):
        return left(left, left), lambda c, builder, s, args: getattr(builder, instruction)(*args)

    @overload(operation)
    def choose(left, right):
        if isinstance(left, Lanes) and left == right:
            return lambda left, right: apply(left, right)
        return None


_define(operator.add, "fadd")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
