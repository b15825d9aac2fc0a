"""Compile rules, with the stages in `passes`.

Each rule is typed and lowered once, with a short pipeline and no optimisation. Only an entry or a
kernel, which links in every rule that it reaches, is optimised and turned into machine code.
"""

from __future__ import annotations

import inspect
from enum import EnumMeta, IntEnum
from functools import cache
from types import CellType, FunctionType, ModuleType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba.core import cgutils, compiler, types
from numba.core.registry import cpu_target
from numba.extending import intrinsic

from . import vector_lowering  # noqa: F401
from .fingerprint import LIBRARIES, fingerprint, is_named_tuple_class, used_names
from .lowering import INTRINSICS
from .passes import RuleCompiler, RuleLibrary, remembering_context
from .record_types import WORD, RecordType, fits, type_of
from .records import kind_of
from .rules import Primitive, Rule, Switch

_BUILTINS = {name: INTRINSICS[name] for name in ("min", "max", "sum")}
_being_lowered: list[Rule] = []


def _numba_type(hint: Any) -> Any:
    if hint is type(None):
        return types.none
    if get_origin(hint) is tuple:
        return types.Tuple([_numba_type(part) for part in get_args(hint)])
    if is_named_tuple_class(hint):
        fields = get_type_hints(hint, include_extras=True)
        return types.BaseTuple.from_types([_numba_type(part) for part in fields.values()], hint)
    if get_origin(hint) is Annotated and isinstance(get_args(hint)[-1], np.dtype):
        _, dimensions, dtype = get_args(hint)
        return types.Array(numba.from_dtype(dtype), dimensions, "C")
    if hint is int or isinstance(hint, EnumMeta):
        return types.int64
    return type_of(kind_of(hint))


@cache
def signature_of(rule: Rule) -> Any:
    hints = get_type_hints(rule.function, include_extras=True)
    names = [*inspect.signature(rule.function).parameters, "return"]
    if missing := [name for name in names if name not in hints]:
        raise TypeError(f"rule {rule.function.__qualname__} needs annotations for {missing}")
    *arguments, result = (_numba_type(hints[name]) for name in names)
    return numba.core.typing.signature(result, *arguments)


def for_numba(function: FunctionType, name: str) -> FunctionType:
    """A copy of the function that sees what Numba understands in place of our objects."""

    def translate(value: Any) -> Any:
        if isinstance(value, Rule):
            return _rule_intrinsic(value)
        if isinstance(value, Switch):
            return _switch_intrinsic(value)
        if isinstance(value, Primitive):
            return INTRINSICS[value.function.__name__]
        if isinstance(value, IntEnum):
            return int(value)
        if type(value) is tuple:
            return tuple(translate(item) for item in value)
        if isinstance(value, EnumMeta):
            return namespace(value.__name__, dict(value.__members__))
        if isinstance(value, ModuleType) and value.__name__ not in LIBRARIES:
            used = used_names(vars(value), function).items()
            return namespace(value.__name__, {k: v for k, v in used if type(v) is not ModuleType})
        return value

    def namespace(title: str, members: dict[str, Any]) -> ModuleType:
        module = ModuleType(title)
        vars(module).update({key: translate(member) for key, member in members.items()})
        return module

    # Numba imports a function's module to load its code, and the rule's own module may have moved.
    scope = vars(namespace(__name__, used_names(function.__globals__, function)))
    cells = tuple(CellType(translate(cell.cell_contents)) for cell in function.__closure__ or ())
    copy = FunctionType(function.__code__, {**_BUILTINS, **scope}, name, None, cells)
    copy.__qualname__ = name
    return copy


@cache
def _lowered(rule: Rule) -> Any:
    """The rule as unoptimised LLVM code, made once for all of its callers."""
    name = rule.function.__name__
    if rule in _being_lowered:
        chain = " > ".join(caller.function.__name__ for caller in [*_being_lowered, rule])
        raise RecursionError(f"rules cannot recurse ({chain}): push a step instead")
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False
    flags.boundscheck = bool(numba.config.BOUNDSCHECK)
    typing, target, sig = remembering_context(), cpu_target.target_context, signature_of(rule)
    # A call would copy every array of a NamedTuple to the stack, which costs more than most rules.
    flags.forceinline = any(isinstance(argument, types.BaseNamedTuple) for argument in sig.args)
    # The hash keeps two games' rules of one name apart when both are loaded from the cache.
    function = for_numba(rule.function, f"{name}_{fingerprint(rule)}")
    _being_lowered.append(rule)
    try:
        library = RuleLibrary(target.codegen(), name)
        result = compiler.compile_extra(
            typing, target, function, sig.args, sig.return_type, flags, {}, library, RuleCompiler
        )
        library.finalize()
    except numba.core.errors.NumbaError as error:
        # Not a Numba error, so that each caller does not retry it and wrap the message again.
        raise TypeError(f"rule {name} does not compile: {error}") from None
    finally:
        _being_lowered.pop()
    return result


@cache
def _linked_with_callees(rule: Rule) -> RuleLibrary:
    """A rule with private copies of all that it calls, which LLVM is then free to reshape."""
    result = _lowered(rule)
    library = RuleLibrary(result.library.codegen, result.library.name)
    for part in result.library.with_callees():
        library._final_module.link_in(part._final_module, preserve=True)
    for function in library._final_module.functions:
        if not function.is_declaration and function.name != result.fndesc.llvm_func_name:
            # LLVM may drop a private copy's arguments. Under the rule's own name, the loader would
            # hand that copy to a later kernel that calls the rule with all of them.
            function.linkage, function.name = "internal", f"private_{function.name}"
    library.finalize()
    return library


def _emit_call(context: Any, builder: Any, rule: Rule, values: Any) -> Any:
    result = _lowered(rule)
    caller = context.active_code_library
    if isinstance(caller, RuleLibrary):
        # Linking here would copy a callee again at every level above it.
        caller.callees[result.library] = None
    else:
        context.add_linking_libs([_linked_with_callees(rule)])
    return context.call_internal(builder, result.fndesc, signature_of(rule), values)


def _check_arguments(rule: Rule, given: dict[str, Any]) -> None:
    names = inspect.signature(rule.function).parameters
    for name, wanted in zip(names, signature_of(rule).args, strict=True):
        if name in given and not fits(given[name], wanted):
            raise numba.TypingError(
                f"{rule.function.__name__} takes {wanted} as '{name}', not {given[name]}"
            )


@cache
def _rule_intrinsic(rule: Rule) -> Any:
    """What a caller sees in place of the rule: a checked call to its one signature."""
    shape = inspect.signature(rule.function)

    def typer(typing: Any, *args: Any, **keywords: Any) -> Any:
        try:
            given = shape.bind(*args, **keywords).arguments
        except TypeError as error:
            raise numba.TypingError(f"{rule.function.__name__}: {error}") from None
        _check_arguments(rule, given)
        _lowered(rule)
        return signature_of(rule), lambda c, b, s, values: _emit_call(c, b, rule, values)

    first = inspect.Parameter("_typing", inspect.Parameter.POSITIONAL_ONLY)
    typer.__signature__ = shape.replace(parameters=[first, *shape.parameters.values()])  # type: ignore[attr-defined]
    typer.__name__ = rule.function.__name__
    return intrinsic(typer)


@cache
def _switch_intrinsic(switch: Switch) -> Any:
    """A jump table, since Numba would index a tuple of functions through Python objects."""

    def typer(typing: Any, key: Any, *args: Any) -> Any:
        results = {signature_of(case).return_type for case in switch.cases.values()} or {types.none}
        if len(results) > 1:
            raise numba.TypingError("the rules of a Switch must have one result type")
        for case in switch.cases.values():
            names = inspect.signature(case.function).parameters
            if len(names) != len(args):
                raise numba.TypingError(f"{case.function.__name__} must take {len(args)} arguments")
            _check_arguments(case, dict(zip(names, args, strict=True)))
            _lowered(case)
        packed = types.StarArgTuple.from_types([types.unliteral(arg) for arg in args])
        return numba.core.typing.signature(results.pop(), types.int64, packed), emit

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        values = list(zip(cgutils.unpack_tuple(builder, args[1]), sig.args[1], strict=True))
        result = cgutils.alloca_once(builder, context.get_value_type(sig.return_type))
        unknown, end = builder.append_basic_block(), builder.append_basic_block()
        jump, blocks = builder.switch(args[0], unknown), {}
        for key, case in switch.cases.items():
            if case not in blocks:
                blocks[case] = builder.append_basic_block()
                builder.position_at_end(blocks[case])
                pairs = zip(values, signature_of(case).args, strict=True)
                cast = [context.cast(builder, value, had, wanted) for (value, had), wanted in pairs]
                builder.store(_emit_call(context, builder, case, cast), result)
                builder.branch(end)
            jump.add_case(WORD(key), blocks[case])
        builder.position_at_end(unknown)
        context.call_conv.return_user_exc(builder, KeyError, ("a Switch has no rule for a key",))
        builder.position_at_end(end)
        return builder.load(result)

    return intrinsic(typer)


# The body of every entry. `entry_function` supplies the global `entry`.
def _trampoline(state, cards, out, number):  # type: ignore[no-untyped-def]
    return entry(state, cards, out, number)  # type: ignore[name-defined]  # noqa: F821


def entry_function(rule: Rule, name: str) -> FunctionType:
    """A function of raw pointers that calls `rule`, so that kernels need not know its records."""

    @intrinsic
    def entry(typing: Any, state: Any, cards: Any, out: Any, number: Any) -> Any:
        assert all(type(record) is RecordType for record in signature_of(rule).args[:3])
        _lowered(rule)
        sig = types.int64(state, cards, out, number)
        return sig, lambda context, builder, s, values: _emit_call(context, builder, rule, values)

    function = FunctionType(_trampoline.__code__, {"entry": entry, "__name__": __name__}, name)
    function.__qualname__ = name
    return function
