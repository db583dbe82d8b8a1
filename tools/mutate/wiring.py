"""Rewrites the copy of a module once, with a switch at each place that has rivals.

The switches lie inside the functions, so a mutant takes effect whichever registry or decorator holds them.
"""

import ast
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from tools.mutate.mutant import Mutant, Name
from tools.mutate.operators import but, rivals
from tools.mutate.switches import SWITCHES, Switch

_IMPORTS = "from barnsite.core.facts import all_of, any_of\nfrom tools.mutate.switches import SWITCHES"
_NOT_RUN = ("annotation", "returns", "pattern")
_EAGER_FUNCTIONS = ("all_of", "any_of", "not_", "min", "max")


def code_mutants(path: Path) -> list[Mutant]:
    """Wires a module, and gives the mutants that throw its switches."""
    wiring = _Wiring(path.as_posix())
    module = wiring.wired(_Unchaining().visit(ast.parse(path.read_bytes())))
    if wiring.mutants:
        start = next(at for at, statement in enumerate(module.body) if not _must_come_first(statement))
        module.body[start:start] = ast.parse(_IMPORTS).body
        path.write_text(ast.unparse(ast.fix_missing_locations(module)), "utf-8")
    return list(_told_apart(wiring.mutants))


class _Unchaining(ast.NodeTransformer):
    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """`a < b < c` becomes `a < b and b < c`. That works out `b` twice, which is safe as rules have no effects."""
        self.generic_visit(node)
        links = zip(node.ops, pairwise([node.left, *node.comparators]), strict=True)
        pairs = [but(node, left=deepcopy(left), ops=[sign], comparators=[right]) for sign, (left, right) in links]
        return ast.copy_location(ast.BoolOp(ast.And(), pairs), node) if len(pairs) > 1 else node


class _Wiring:
    """Builds a new tree and leaves the old one whole, so that the rivals made from it hold no switches."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.scopes: list[str] = []
        self.mutants: list[Mutant] = []

    def wired(self, node: Any) -> Any:
        if isinstance(node, list):
            return [self.wired(item) for item in node]
        if not isinstance(node, ast.AST):
            return node
        others = list(rivals(node))
        if not others:
            return self._wired_within(node)
        switch = self._switch(node, others)
        if isinstance(node, ast.Attribute):
            return _call(switch, "function", ast.Tuple([node, *others]))
        if isinstance(node, ast.AugAssign):
            return self._assignment(switch, node, *others)
        if operands := _eager_operands(node):
            return _call(switch, "apply", _forms([node, *others], operands), *self.wired(operands))
        return self._written_out(switch, node, others)

    def _wired_within(self, node: ast.AST) -> Any:
        scope = [node.name] if isinstance(node, ast.FunctionDef | ast.ClassDef) else []
        outer, self.scopes = self.scopes, self.scopes + scope
        fields = {
            field: self.wired(value)
            for field, value in ast.iter_fields(node)
            if field not in _NOT_RUN and not (field == "func" and isinstance(value, ast.Name))
        }
        self.scopes = outer
        return but(node, **fields)

    def _assignment(self, switch: int, node: ast.AugAssign, rival: ast.AugAssign) -> ast.AST:
        forms = _forms(
            [ast.BinOp(node.target, each.op, node.value) for each in (node, rival)], [node.target, node.value]
        )
        original = but(node, value=_call(switch, "assigning", forms, node.target, self.wired(node.value)))
        return ast.If(_call(switch, "is_thrown", 1, True), [rival], [original])

    def _written_out(self, switch: int, node: ast.expr, others: list[ast.AST]) -> ast.AST:
        wired, noted = self._wired_within(node), set()
        for at, operand in enumerate(node.values if isinstance(node, ast.BoolOp) else ()):
            for number, rival in enumerate(others, 1):
                if operand not in ast.walk(rival):
                    idle, last = isinstance(node.op, ast.And), operand is node.values[-1]
                    wired.values[at] = _call(switch, "operand", number, idle, last, wired.values[at])
                    noted.add(number)
        for number, rival in enumerate(others, 1):
            wired = ast.IfExp(_call(switch, "is_thrown", number, number in noted), rival, wired)
        return wired

    def _switch(self, node: ast.AST, others: list[ast.AST]) -> int:
        SWITCHES.append(switch := Switch(self.file))
        for number, rival in enumerate(others, 1):
            mutant = Mutant(
                Name(self.file, ".".join(self.scopes) or "the module", ast.unparse(node), ast.unparse(rival)),
                node.lineno,
                apply=partial(setattr, switch, "thrown", number),
                clues=((switch, number),),
                faint_clues=(switch,),
                ill_typed=partial(switch.is_ill_typed, number),
            )
            self.mutants.append(mutant)
        return len(SWITCHES) - 1


def _eager_operands(node: ast.AST) -> list[ast.expr]:
    """The operands, if the operator always works out all of them."""
    match node:
        case ast.Compare(left, _, [right]) | ast.BinOp(left, _, right):
            return [left, right]
        case ast.UnaryOp(_, operand):
            return [operand]
        case ast.Call(ast.Name(function), arguments, keywords) if function in _EAGER_FUNCTIONS:
            return [
                each.value if isinstance(each, ast.Starred | ast.keyword) else each for each in arguments + keywords
            ]
    return []


def _forms(expressions: list[ast.AST], operands: list[ast.expr]) -> ast.expr:
    """`feet < limit` and `feet <= limit` as `(lambda _0, _1: _0 < _1, lambda _0, _1: _0 <= _1)`."""
    names = [f"_{at}" for at in range(len(operands))]
    stand_ins = {id(operand): ast.Name(name) for operand, name in zip(operands, names, strict=True)}
    parameters = ast.arguments([], [ast.arg(name) for name in names], None, [], [], None, [])
    return ast.Tuple([ast.Lambda(parameters, deepcopy(expression, dict(stand_ins))) for expression in expressions])


def _call(switch: int, method: str, *arguments: ast.AST | int) -> ast.expr:
    function = ast.parse(f"SWITCHES[{switch}].{method}", mode="eval").body
    return ast.Call(function, [each if isinstance(each, ast.AST) else ast.Constant(each) for each in arguments], [])


def _must_come_first(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Constant()) | ast.ImportFrom("__future__"):
            return True
    return False


def _told_apart(mutants: list[Mutant]) -> Iterator[Mutant]:
    """Twins in one function are numbered. A new twin renames them all, so none inherits another's listing."""
    twins, seen = Counter(mutant.name for mutant in mutants), Counter[Name]()
    for mutant in mutants:
        name = mutant.name
        seen[name] += 1
        within = f"{name.within} ({seen[name]} of {twins[name]})" if twins[name] > 1 else name.within
        yield replace(mutant, name=name._replace(within=within))
