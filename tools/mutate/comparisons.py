"""Mutants of the rules' comparisons.

The copy of each module is rewritten once, so that `a < b` becomes `SWITCHES[7](a, b)` and `min` becomes
`SWITCHES[8]`. A switch acts as the original until a mutant throws it, and meanwhile notes each call
that a mutant would have answered otherwise. Only the tests that make such a call can kill that mutant.
"""

import ast
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from textwrap import shorten
from typing import Any

from barnsite.core.facts import all_of, any_of
from tools.mutate.mutant import Mutant, touched

_RIVALS = {
    "<": ("<=", ">="),
    "<=": ("<", ">"),
    ">": (">=", "<="),
    ">=": (">", "<"),
    "==": ("!=",),
    "!=": ("==",),
    "min": ("max",),
    "max": ("min",),
    "all_of": ("any_of",),
    "any_of": ("all_of",),
}
_SIGNS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}
_OPERATORS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{sign: getattr(operator, name) for name, sign in _SIGNS.items()},
    **{function.__name__: function for function in (min, max, all_of, any_of)},
}


@dataclass(eq=False)
class Switch:
    original: str
    thrown: str | None = None

    def __call__(self, *operands: Any, **keywords: Any) -> Any:
        operands = tuple(list(operand) if isinstance(operand, Iterator) else operand for operand in operands)
        answer = _FUNCTIONS[self.thrown or self.original](*operands, **keywords)
        for rival in _RIVALS[self.original]:
            if _FUNCTIONS[rival](*operands, **keywords) != answer:
                touched.add((self, rival))
        return answer


SWITCHES: list[Switch] = []


def comparison_mutants(path: Path) -> list[Mutant]:
    """Rewrites a module with switches, and gives the mutants that throw them."""
    wiring = _Wiring(path)
    module = wiring.visit(ast.parse(path.read_bytes()))
    module.body.insert(1, ast.ImportFrom(__name__, [ast.alias("SWITCHES")], 0))
    path.write_text(ast.unparse(module), "utf-8")
    return wiring.mutants


class _Wiring(ast.NodeTransformer):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.function = ""
        self.mutants: list[Mutant] = []

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer, self.function = self.function, node.name
        self.generic_visit(node)
        self.function = outer
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """A chain is split into pairs. That evaluates its middle twice, which is safe as rules have no effects."""
        if not all(type(op) in _OPERATORS for op in node.ops):
            return self.generic_visit(node)
        operands = [node.left, *node.comparators]
        texts = [ast.unparse(operand) for operand in operands]
        operands = [self.visit(operand) for operand in operands]
        pairs: list[ast.expr] = []
        for at, sign in enumerate(_OPERATORS[type(op)] for op in node.ops):
            switch = self._switch(node, sign, f"{texts[at]} {sign} {texts[at + 1]}")
            pairs.append(ast.Call(switch, operands[at : at + 2], []))
        return ast.BoolOp(ast.And(), pairs)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        sign = _SIGNS.get(node.attr.strip("_"))
        return self._switch(node, sign, ast.unparse(node)) if sign else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(node.func, ast.Name) and node.func.id in _RIVALS:
            node.func = self._switch(node, node.func.id, shorten(ast.unparse(node), 70, placeholder=" ...)"))
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self._switch(node, node.id, node.id) if node.id in _RIVALS else node

    def _switch(self, node: ast.expr, original: str, text: str) -> ast.expr:
        SWITCHES.append(switch := Switch(original))
        for rival in _RIVALS[original]:
            change, throw = f"{self.function}: {text} to {rival}", partial(setattr, switch, "thrown", rival)
            self.mutants.append(Mutant(self.path.as_posix(), node.lineno, change, throw, ((switch, rival),)))
        return ast.Subscript(ast.Name("SWITCHES"), ast.Constant(len(SWITCHES) - 1))
