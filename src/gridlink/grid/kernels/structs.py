"""Structs: named fields in a block of 8-byte words, laid out once for kernels, Python and JavaScript.

    class Tally(Struct):
        games: int
        scores: Numbers

`Tally(memory)`, or `Tally(memory, start)`, is the struct that lies there, in a kernel and in Python. A field
is an int, a bool, a float, another struct, or an array. An array field keeps its length and its distance from
the struct, so a whole block may be copied to another address. An `Arena` hands out the room for arrays,
except for one of a fixed length, `Annotated[Numbers, 8]`, which lies in the struct itself.
"""

import inspect
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple, Self, get_args

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)
from numpy import frombuffer

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import IR_WORD, Floats, Numbers, View, Words, make_view, mark, recast

_SCALARS = {int: types.int64, bool: types.boolean, float: types.float64}
_BYTES = ir.IntType(8).as_pointer()


class Field(NamedTuple):
    word: int
    kind: Any  # int, bool, float, a Struct's class, or the dtype of an array's items
    fixed_length: int = 0

    def accessor(self) -> property:
        """The field as Python reads it. It can write numbers too."""
        word, kind, length = self
        readers: dict[Any, Callable[[Struct], Any]] = {
            int: lambda at: at._memory.item(at._start + word),
            bool: lambda at: at._memory.item(at._start + word) != 0,
            float: lambda at: at._memory.view(np.float64).item(at._start + word),
        }

        def read_struct(at: Struct) -> Any:
            return kind(at._memory, at._start + word)

        def read_array(at: Struct) -> Any:
            memory, place = at._memory, at._start + word
            if length:
                return frombuffer(memory, kind, length, 8 * place)
            return frombuffer(memory, kind, memory.item(place + 1), 8 * at._start + memory.item(place))

        def write(at: Struct, value: float) -> None:
            (at._memory.view(np.float64) if kind is float else at._memory)[at._start + word] = value

        return property(read_array if isinstance(kind, np.dtype) else readers.get(kind, read_struct), write)


class Struct:
    FIELDS: ClassVar[dict[str, Field]]
    WORDS: ClassVar[int]
    BY_NAME: ClassVar[dict[str, type["Struct"]]] = {}

    def __init__(self, memory: Words, start: int = 0) -> None:
        self._memory, self._start = memory, start

    @classmethod
    def packed(cls, **values: float) -> Words:
        """New memory that holds one of these, for Python to pass to a kernel. Other fields are 0."""
        memory = np.zeros(cls.WORDS, np.int64)
        struct = cls(memory)
        for name, value in values.items():
            setattr(struct, name, value)
        return memory

    def __init_subclass__(cls) -> None:
        cls.FIELDS, cls.WORDS = {}, 0
        for name, kind in inspect.get_annotations(cls).items():
            kind, length = get_args(kind) if hasattr(kind, "__metadata__") else (kind, 0)
            if items := get_args(kind):
                # NDArray[x] has the arguments (x,) in newer NumPy, and (shape, dtype[x]) in older.
                kind = np.dtype((get_args(items[-1]) or items)[0])
                size = (length * kind.itemsize + 7) // 8 or 2
            else:
                size = 1 if kind in _SCALARS else kind.WORDS
            cls.FIELDS[name] = Field(cls.WORDS, kind, length)
            setattr(cls, name, cls.FIELDS[name].accessor())
            cls.WORDS += size
        if Struct.BY_NAME.setdefault(cls.__name__, cls) is not cls:
            raise TypeError(f"two structs are called {cls.__name__}")
        cls._let_kernels_open()

    @classmethod
    def _let_kernels_open(cls: type[Self]) -> None:
        type_callable(cls)(lambda _: lambda memory, start=None: _Pointer(cls))
        lower_builtin(cls, types.VarArg(types.Any))(_open)


class _Pointer(types.Type):  # type: ignore[misc]
    """In a kernel, a struct is its address."""

    def __init__(self, struct: type[Struct]) -> None:
        self.struct = struct
        super().__init__(struct.__name__)


@register_model(_Pointer)
class _PointerModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Pointer) -> None:
        super().__init__(manager, kind, IR_WORD.as_pointer())


def _open(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_helper(builder, signature.args[0], arguments[0]).data
    return builder.gep(data, arguments[1:] or [IR_WORD(0)], inbounds=True)


def _type_of(field: Field) -> Any:
    if isinstance(field.kind, np.dtype):
        return View(numba.from_dtype(field.kind))
    return _SCALARS.get(field.kind) or _Pointer(field.kind)


@infer_getattr
class _FieldTyping(AttributeTemplate):  # type: ignore[misc]
    key = _Pointer

    def generic_resolve(self, pointer: _Pointer, name: str) -> Any:
        field = pointer.struct.FIELDS.get(name)
        return field and _type_of(field)


@lower_getattr_generic(_Pointer)  # type: ignore[untyped-decorator]
def _get_field(context: Any, builder: Any, pointer: _Pointer, struct: Any, name: str) -> Any:
    field = pointer.struct.FIELDS[name]
    kind = _type_of(field)
    if isinstance(kind, _Pointer):
        return builder.gep(struct, [IR_WORD(field.word)], inbounds=True)
    if field.fixed_length:
        data = builder.gep(struct, [IR_WORD(field.word)], inbounds=True)
        return make_view(context, builder, kind, data, IR_WORD(field.fixed_length))

    def load(word: int) -> Any:
        return mark(builder.load(builder.gep(struct, [IR_WORD(word)], inbounds=True)), f"{pointer}.{name}")

    value = load(field.word)
    if isinstance(kind, View):
        data = builder.gep(builder.bitcast(struct, _BYTES), [value], inbounds=True)
        return make_view(context, builder, kind, data, load(field.word + 1))
    if field.kind is float:
        return builder.bitcast(value, ir.DoubleType())
    return context.cast(builder, value, types.int64, kind)


@lower_setattr_generic(_Pointer)  # type: ignore[untyped-decorator]
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    """Assigning a struct copies it, which is right only for one with no array outside it."""
    (pointer, given), (struct, value) = signature.args, arguments
    field = pointer.struct.FIELDS[name]
    kind = _type_of(field)
    value = context.cast(builder, value, given, kind)
    if isinstance(kind, _Pointer):
        for word in range(field.kind.WORDS):
            target = builder.gep(struct, [IR_WORD(field.word + word)])
            builder.store(builder.load(builder.gep(value, [IR_WORD(word)])), target)
        return
    if isinstance(kind, View):
        items = context.make_helper(builder, kind, value)
        words = [
            builder.sub(builder.ptrtoint(items.data, IR_WORD), builder.ptrtoint(struct, IR_WORD)),
            items.nitems,
        ]
    elif field.kind is float:
        words = [builder.bitcast(value, IR_WORD)]
    else:
        words = [context.cast(builder, value, kind, types.int64)]
    for word, content in enumerate(words, field.word):
        mark(builder.store(content, builder.gep(struct, [IR_WORD(word)], inbounds=True)), f"{pointer}.{name}")


def _type_words_after(_: Any, pointer: _Pointer, start: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = builder.gep(arguments[0], [arguments[1]])
        return make_view(context, builder, signature.return_type, data, arguments[2])

    return View(types.int64)(pointer, types.int64, types.int64), generate


def _type_clear(_: Any, pointer: _Pointer) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        for word in range(pointer.struct.WORDS):
            builder.store(IR_WORD(0), builder.gep(arguments[0], [IR_WORD(word)]))
        return context.get_dummy_value()

    return types.none(pointer), generate


def _type_place(_: Any, arena: _Pointer, pointer: _Pointer) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first, second = (builder.ptrtoint(address, IR_WORD) for address in arguments)
        return builder.ashr(builder.sub(second, first), IR_WORD(3))

    return types.int64(arena, pointer), generate


# clear(struct): make every number 0 and every array empty.
clear: Any = intrinsic(_type_clear)
# place_in(arena, struct): the word of the block at which a struct starts.
place_in: Any = intrinsic(_type_place)
_words_after: Any = intrinsic(_type_words_after)


class Arena(Struct):
    """The first thing in a block. Taking only counts: nothing taken may be touched while it `is_short`."""

    size: int
    used: int


@inlined
def is_short(arena: Arena) -> bool:
    return arena.used > arena.size


@inner
def take_words(arena: Arena, count: int) -> Words:
    arena.used += count
    return _words_after(arena, arena.used - count, count)  # type: ignore[no-any-return]


@inner
def take_numbers(arena: Arena, count: int) -> Numbers:
    return recast(take_words(arena, (count + 1) >> 1), np.int32, count)


@inlined
def take_floats(arena: Arena, count: int) -> Floats:
    return recast(take_words(arena, count), np.float64, count)
