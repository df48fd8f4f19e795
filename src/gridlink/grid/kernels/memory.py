"""Views: the arrays that kernels work on, cut from the memory that a wrapper passes in.

A view is two words where a NumPy array is seven, which keeps compiling quick and WebAssembly small. It can
be indexed from 0 up, and has a `len`. Whole numbers read as 64 bits, whatever their width in memory. With
NUMBA_BOUNDSCHECK=1, every index is checked.
"""

import operator
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from gridlink.grid.kernels.jit import CHECKED, inlined

Item = TypeVar("Item", bound=np.generic)
Words = NDArray[np.int64]
Numbers = NDArray[np.int32]
Shorts = NDArray[np.int16]
Bytes = NDArray[np.int8]
Floats = NDArray[np.float64]

IR_WORD = ir.IntType(64)


class View(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.read_as = types.int64 if dtype in types.signed_domain else dtype
        super().__init__(f"View({dtype})")


@register_model(View)
class _ViewModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: View) -> None:
        super().__init__(manager, kind, [("data", types.CPointer(kind.dtype)), ("nitems", types.int64)])


def make_view(context: Any, builder: Any, kind: View, data: Any, size: Any) -> Any:
    made = context.make_helper(builder, kind)
    made.data, made.nitems = builder.bitcast(data, context.get_data_type(kind.dtype).as_pointer()), size
    return made._getvalue()


def mark(access: Any, name: str) -> Any:
    """Tell LLVM that this load or store overlaps only those of the same name.

    It can then keep a struct's fields in registers while a loop writes to arrays.
    """
    node = access.module.add_metadata
    kind = node([name, node(["gridlink"]), IR_WORD(0)])
    access.set_metadata("tbaa", node([kind, kind, IR_WORD(0)]))
    return access


def _check(context: Any, builder: Any, index: Any, comparison: str, size: Any) -> None:
    if CHECKED:
        with cgutils.if_unlikely(builder, builder.not_(builder.icmp_unsigned(comparison, index, size))):
            context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))


def _item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    items = context.make_helper(builder, signature.args[0], arguments[0])
    _check(context, builder, arguments[1], "<", items.nitems)
    return builder.gep(items.data, [arguments[1]], inbounds=True)


def _operation(function: Any, signature: Any, *others: Any) -> Any:
    def typer(items: Any, index: Any = None, value: Any = None) -> Any:
        return signature(items) if isinstance(items, View) else None

    type_callable(function)(lambda _: typer)
    return lower_builtin(function, View, *others)


def _get(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    item = mark(builder.load(_item(context, builder, signature, arguments)), "item")
    return context.cast(builder, item, signature.args[0].dtype, signature.return_type)


def _set(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    mark(builder.store(arguments[2], _item(context, builder, signature, arguments)), "item")
    return context.get_dummy_value()


def _length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return context.make_helper(builder, signature.args[0], arguments[0]).nitems


_operation(operator.getitem, lambda items: items.read_as(items, types.int64), types.int64)(_get)
_operation(
    operator.setitem, lambda items: types.none(items, types.int64, items.dtype), types.int64, types.Any
)(_set)
_operation(len, lambda items: types.int64(items))(_length)


def _type_whole(_: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        items = context.make_helper(builder, array, arguments[0])
        return make_view(context, builder, signature.return_type, items.data, items.nitems)

    return View(array.dtype)(array), generate


def _type_view(_: Any, array: Any, start: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        items = context.make_helper(builder, array, arguments[0])
        _check(context, builder, arguments[1], "<=", items.nitems)
        room = builder.sub(items.nitems, arguments[1])
        size = builder.select(builder.icmp_signed("<", room, arguments[2]), room, arguments[2])
        data = builder.gep(items.data, [arguments[1]], inbounds=True)
        return make_view(context, builder, signature.return_type, data, size if CHECKED else arguments[2])

    return View(array.dtype)(array, types.int64, types.int64), generate


def _type_recast(_: Any, words: Any, number: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_helper(builder, words, arguments[0]).data
        return make_view(context, builder, signature.return_type, data, arguments[2])

    return View(number.instance_type)(words, number, types.int64), generate


if TYPE_CHECKING:

    def whole(array: NDArray[Item]) -> NDArray[Item]:
        """All of a contiguous array, taken as flat."""

    def view(array: NDArray[Item], start: int, size: int) -> NDArray[Item]:
        """A part of that."""

    def recast(words: Words | bytes, item: type[Item], size: int) -> NDArray[Item]:
        """The same memory as items of another type."""

else:
    whole, view, recast = map(intrinsic, (_type_whole, _type_view, _type_recast))


@inlined
def fill(items: NDArray[Any], value: int) -> None:
    for index in range(len(items)):
        items[index] = value


@inlined
def copy_items(source: NDArray[Item], target: NDArray[Item]) -> None:
    for index in range(len(source)):
        target[index] = source[index]
