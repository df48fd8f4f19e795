"""From Python kernels to a WebAssembly object, with the LLVM that Numba installs."""

import inspect
from collections.abc import Collection
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import types
from numba.core.registry import cpu_target

from gridlink.grid.kernels.jit import OPTIONS
from gridlink.grid.kernels.memory import IR_WORD, Numbers, View, Words, make_view
from gridlink.grid.kernels.subroutines import translate
from scripts.engine.interface import Kernel

_TRIPLE = "wasm32-unknown-unknown"
# Safari has had these since 15.0. SIMD came only with 16.4.
_FEATURES = "+sign-ext,+nontrapping-fptoint,+bulk-memory,+bulk-memory-opt,+mutable-globals"
_NUMBER, _DOUBLE = ir.IntType(32), ir.DoubleType()
_TYPES = {
    int: types.int64,
    bool: types.boolean,
    float: types.float64,
    Words: View(types.int64),
    Numbers: View(types.int32),
    bytes: View(types.int8),
}


def compiled_objects(kernels: dict[str, Kernel], *choices: Collection[str]) -> list[bytes]:
    """For each choice of the kernels' names, an object that exports those alone."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        cpu="mvp", features=_FEATURES, opt=3, reloc="static", codemodel="default"
    )
    cpu_target.typing_context.refresh()
    cpu_target.target_context.refresh()
    module = llvm.parse_assembly("")
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    for name, kernel in kernels.items():
        for part in _modules(name, kernel):
            part.triple, part.data_layout = module.triple, module.data_layout
            module.link_in(part)
    return [_optimised(module.clone(), machine, exported) for exported in choices]


def _optimised(module: Any, machine: Any, exported: Collection[str]) -> bytes:
    for symbol in [*module.functions, *module.global_variables]:
        if not symbol.is_declaration and symbol.name not in exported:
            symbol.linkage = "internal"
    for function in module.functions:
        if not function.is_declaration:
            # A fifteenth smaller and no slower, since what hot loops call is inlined by hand.
            function.add_function_attribute("optsize")
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _modules(name: str, kernel: Kernel) -> tuple[Any, Any]:
    """An entry that takes only what JavaScript's numbers can hold, and the kernel with all that it calls."""
    kinds = tuple(_TYPES[parameter.annotation] for parameter in inspect.signature(kernel).parameters.values())
    compiled, context = translate(kernel, kinds, **OPTIONS), cpu_target.target_context
    returned = compiled.signature.return_type
    parameters = [
        part for kind in kinds for part in ([_NUMBER] * 2 if isinstance(kind, View) else [_plain(kind)])
    ]
    module = context.create_module(name)
    entry = ir.Function(module, ir.FunctionType(_plain(returned), parameters), name)
    set.add(entry.attributes, f'"wasm-export-name"="{name}"')  # llvmlite knows no attributes with values
    builder, given = ir.IRBuilder(entry.append_basic_block()), iter(entry.args)

    def argument(kind: Any) -> Any:
        if isinstance(kind, View):
            address = builder.inttoptr(next(given), IR_WORD.as_pointer())
            return make_view(context, builder, kind, address, builder.zext(next(given), IR_WORD))
        if kind == types.boolean:
            return builder.icmp_signed("!=", next(given), _NUMBER(0))
        return next(given) if kind == types.float64 else context.cast(builder, next(given), types.int32, kind)

    callee = context.declare_function(module, compiled.fndesc)
    _, result = context.call_conv.call_function(builder, callee, returned, kinds, [*map(argument, kinds)])
    if returned == types.none:
        result = _NUMBER(0)
    elif returned != types.float64:
        result = context.cast(builder, result, returned, types.int32)
    builder.ret(result)
    return llvm.parse_assembly(str(module)), compiled.library._get_module_for_linking().clone()


def _plain(kind: Any) -> Any:
    return _DOUBLE if kind == types.float64 else _NUMBER
