"""Numba's compiler, cut down to what rules need. This file subclasses its private classes."""

from __future__ import annotations

import operator
from functools import cache
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import compiler, lowering
from numba.core import typed_passes as typed
from numba.core import untyped_passes as untyped
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.registry import cpu_target


class _RememberingContext:
    """Numba's typing context, which would try dozens of templates at every `+` and `==` again."""

    def __init__(self) -> None:
        self._signatures: dict[Any, Any] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(cpu_target.typing_context, name)

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        key = function, tuple(arguments), tuple(dict(keywords).items())
        if key not in self._signatures:
            resolve = cpu_target.typing_context.resolve_function_type
            self._signatures[key] = resolve(function, arguments, keywords)
        return self._signatures[key]


remembering_context = cache(_RememberingContext)


class _RuleLower(lowering.Lower):
    def lower_binop(self, result_type: Any, expression: Any, operation: Any) -> Any:
        """Numba first looks for code that suits a constant operand, which only a power has."""
        if operation in (operator.pow, operator.ipow):
            return super().lower_binop(result_type, expression, operation)
        typing, context = remembering_context(), self.context
        function, wanted = typing.resolve_value_type(operation), self.fndesc.calltypes[expression]
        operands = [
            context.cast(self.builder, self.loadvar(side.name), self.typeof(side.name), kind)
            for side, kind in zip((expression.lhs, expression.rhs), wanted.args, strict=True)
        ]
        signature = typing.resolve_function_type(function, wanted.args, {})
        result = context.get_function(function, signature)(self.builder, operands)
        return context.cast(self.builder, result, wanted.return_type, result_type)


@register_pass(mutates_CFG=True, analysis_only=False)
class _RuleLowering(typed.BaseNativeLowering):
    _name = "tablezoo_rule_lowering"
    lowering_class = _RuleLower


class RuleLibrary(JITCodeLibrary):
    """One rule's LLVM code, left unoptimised and without the rules that it calls."""

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.callees: dict[RuleLibrary, None] = {}

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def with_callees(self) -> list[RuleLibrary]:
        """Callers come first, because the linker drops a definition that nothing uses yet."""
        finished: dict[RuleLibrary, None] = {}

        def visit(library: RuleLibrary) -> None:
            if library not in finished:
                for callee in library.callees:
                    visit(callee)
                finished[library] = None

        visit(self)
        return list(reversed(finished))


class RuleCompiler(compiler.CompilerBase):
    """Only the passes that a rule needs. Nothing is counted, so no variable is ever deleted."""

    def define_pipelines(self) -> list[Any]:
        manager = PassManager("rule")
        for stage in (
            untyped.TranslateByteCode,
            untyped.FixupArgs,
            untyped.GenericRewrites,
            untyped.ReconstructSSA,
            typed.NopythonTypeInference,
            typed.PreLowerStripPhis,
            _RuleLowering,
            typed.NoPythonBackend,
        ):
            manager.add_pass(stage)
        manager.finalize()
        return [manager]


class _QuickLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        """One round of the optimiser, which neither unrolls loops nor vectorises them."""
        options = llvm.create_pipeline_tuning_options(speed_level=min(numba.config.OPT, 2))
        options.loop_unrolling = options.loop_interleaving = False
        options.loop_vectorization = options.slp_vectorization = False
        builder = llvm.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class QuickCompiler(RuleCompiler):
    """For code that mostly branches, as a move does. It then runs as fast as after Numba's own."""

    def define_pipelines(self) -> list[Any]:
        self.state.library = _QuickLibrary(self.state.targetctx.codegen(), "quick")
        self.state.library.enable_object_caching()
        return super().define_pipelines()
