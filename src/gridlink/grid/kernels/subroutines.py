"""Functions that only compiled code calls.

Numba's own `register_jitable` optimises and assembles each one, with everything that it calls, and then
again in each caller, which trebles the wait on a first run. Here a function is only translated, once for
each set of argument types, and the kernel that links it optimises the whole.
"""

from collections.abc import Callable
from functools import cache, partial, wraps
from typing import Any

from numba import types
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def translate(function: Callable[..., Any], arguments: tuple[Any, ...], **options: Any) -> Any:
    """Numba's result of compiling `function` for these types, as far as LLVM's input."""
    flags = compiler.Flags()
    cpu_target.options.parse_as_flags(flags, {"nopython": True, "no_cpython_wrapper": True, **options})
    flags.no_compile = True
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _LinkOnlyLibrary(target.codegen(), function.__qualname__)
    return compiler.compile_extra(typing, target, function, arguments, None, flags, {}, library)


def register_subroutine(function: Callable[..., Any], **options: Any) -> None:
    """Let kernels call `function`, with positional arguments. Python can still call it as it is."""
    translated = cache(partial(translate, function, **options))

    @wraps(function)
    def typer(*arguments: Any) -> Any:
        return translated(tuple(map(types.unliteral, arguments))).signature

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        callee = translated(signature.args)
        context.add_linking_libs([callee.library])
        return context.call_internal(builder, callee.fndesc, signature, arguments)

    type_callable(function)(lambda _: typer)
    lower_builtin(function, types.VarArg(types.Any))(call)
