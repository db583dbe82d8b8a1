"""The rivals of a piece of Python: the same piece with one thing wrong. A rival shares its original's operands."""

import ast
import copy
import re
from collections.abc import Iterator
from functools import singledispatch
from typing import Any

_COMPARISONS = {
    ast.Lt: (ast.LtE, ast.GtE),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.LtE),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
}
_OPERATORS = {
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.BitXor: ast.BitOr,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
}
_PAIRS = (("all_of", "any_of"), ("all", "any"), ("min", "max"), ("minimum", "maximum"), ("argmin", "argmax"))
_OPPOSITES = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
_FUNCTIONS = ("all_of", "any_of", "all", "any", "min", "max")
_NAMED_OPERATORS = {
    "lt": ("le", "ge"),
    "le": ("lt", "gt"),
    "gt": ("ge", "le"),
    "ge": ("gt", "lt"),
    "eq": ("ne",),
    "ne": ("eq",),
    "and": ("or",),
    "or": ("and",),
    "add": ("sub",),
    "sub": ("add",),
    "mul": ("truediv",),
    "truediv": ("mul",),
}
_TYPE = re.compile(r"(None|bool|int|float|str|list|tuple|dict|set|date|_?[A-Z]+[a-z]\w*)(\[.*\])?")


@singledispatch
def rivals(node: ast.AST) -> Iterator[ast.AST]:
    return iter(())


@rivals.register
def _of_comparison(node: ast.Compare) -> Iterator[ast.AST]:
    (sign,) = node.ops
    return (but(node, ops=[rival()]) for rival in _COMPARISONS[type(sign)])


@rivals.register
def _of_and_or(node: ast.BoolOp) -> Iterator[ast.AST]:
    yield but(node, op=_OPERATORS[type(node.op)]())
    for rest in _less_one(node.values):
        yield but(node, values=rest) if len(rest) > 1 else rest[0]


@rivals.register
def _of_binary(node: ast.BinOp) -> Iterator[ast.AST]:
    if type(node.op) in _OPERATORS and not _is_union_of_types(node):
        yield but(node, op=_OPERATORS[type(node.op)]())
        if isinstance(node.op, ast.BitAnd | ast.BitOr):
            yield from (kept for (kept,) in _less_one([node.left, node.right]))


@rivals.register
def _of_assignment(node: ast.AugAssign) -> Iterator[ast.AST]:
    if type(node.op) in _OPERATORS:
        yield but(node, op=_OPERATORS[type(node.op)]())


@rivals.register
def _of_negation(node: ast.UnaryOp) -> Iterator[ast.AST]:
    if isinstance(node.op, ast.Not):
        yield ast.Call(ast.Name("bool"), [node.operand], [])
    elif isinstance(node.op, ast.Invert | ast.USub) and not isinstance(node.operand, ast.Constant):
        yield node.operand


@rivals.register
def _of_call(node: ast.Call) -> Iterator[ast.AST]:
    match node.func:
        case ast.Name("not_"):
            yield node.args[0]
        case ast.Attribute(attr=method) if method in _OPPOSITES:
            yield but(node, func=but(node.func, attr=_OPPOSITES[method]))
        case ast.Name(function) if function in _FUNCTIONS:
            yield but(node, func=ast.Name(_OPPOSITES[function]))
            for rest in _less_one(node.args):
                alone = len(rest) == 1 and not isinstance(rest[0], ast.Starred)
                yield rest[0] if alone else but(node, args=rest)


@rivals.register
def _of_function_passed_on(node: ast.Name) -> Iterator[ast.AST]:
    if node.id in _FUNCTIONS and isinstance(node.ctx, ast.Load):
        yield ast.Name(_OPPOSITES[node.id])


@rivals.register
def _of_operator_passed_on(node: ast.Attribute) -> Iterator[ast.AST]:
    """Such as `operator.or_` and `Decimal.__le__`."""
    if node.attr.startswith("__") or ast.unparse(node.value) == "operator":
        word = node.attr.strip("_")
        yield from (but(node, attr=node.attr.replace(word, rival)) for rival in _NAMED_OPERATORS.get(word, ()))


def but(node: ast.AST, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _less_one(operands: list[ast.expr]) -> Iterator[list[ast.expr]]:
    """An operand that binds a name is never dropped, since any test at all would trip over the missing name."""
    for dropped in operands if len(operands) > 1 else ():
        if not any(isinstance(part, ast.NamedExpr) for part in ast.walk(dropped)):
            yield [operand for operand in operands if operand is not dropped]


def _is_union_of_types(node: ast.expr) -> bool:
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr)):
        return False
    return any(_TYPE.fullmatch(ast.unparse(side)) or _is_union_of_types(side) for side in (node.left, node.right))
