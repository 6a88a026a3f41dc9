"""Python and JSON: lists, NumPy arrays and a Nashpy game. The code is parsed, and never run."""

import ast
import re
import textwrap
import warnings
from dataclasses import dataclass, field, replace
from fractions import Fraction

from bot.core.games.reading.cleaning import check_nesting
from bot.core.games.reading.draft import Draft, Row, check_widths, titled
from bot.core.games.reading.lines import MAX_PIECES, too_large
from bot.core.games.reading.numbers import payoffs_in
from bot.core.games.reading.result import Kind, Reading
from bot.core.games.reading.strict.surroundings import arithmetic
from bot.core.games.reading.strict.two_tables import Table, read_tables

_PROMPT = re.compile(r"(?m)^ *(?:>>>|\.\.\.:?|In \[\d+\]:|Out\[\d+\]:) ?")
_TYPED = re.compile(r" *(?:>>>|In \[)")
_ARRAYS = {"array", "asarray", "matrix", "Matrix", "tensor"}
_MOST_STATEMENTS = 50


@dataclass(frozen=True)
class _Value:
    line: int = field(compare=False)
    items: "tuple[_Value, ...]" = ()
    number: Fraction | None = None

    @property
    def depth(self) -> int:
        return 1 + self.items[0].depth if self.items else 0

    def times(self, factor: Fraction) -> "_Value":
        if self.number is not None:
            return replace(self, number=self.number * factor)
        return replace(self, items=tuple(item.times(factor) for item in self.items))


class _UnknownError(Exception):
    """Raised with the expression that is not one of those that tables are made of."""


def read(text: str) -> list[Reading]:
    if not re.search(r"[(\[]\s*[(\[]", text):
        return []
    check_nesting(text)
    source = textwrap.dedent(_PROMPT.sub("", text)).replace("−", "-")
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    if len(statements) > _MOST_STATEMENTS:
        return []
    program = _Program(source)
    try:
        program.follow_all(statements, text.split("\n"))
    except _UnknownError as unknown:
        # [[3 -1], [0 -1]] is Python by accident, and is left to the other readers.
        if not re.search(r"array\(|\bimport\b|>>>", text) and not program.tables:
            return []
        [node] = unknown.args
        raise arithmetic(node.lineno, program.text_of(node)) from None
    except RecursionError:
        return []
    return program.readings()


class _Program:
    def __init__(self, source: str) -> None:
        self._source = source
        self._lines = [line.encode() for line in source.split("\n")]
        self._names: dict[str, _Value] = {}
        self._steps = 0
        self.tables: dict[str, _Value] = {}
        """By variable, or by a key that starts with # for a table that has none."""

    def text_of(self, node: ast.expr | ast.stmt) -> str:
        end = node.end_col_offset if node.end_lineno == node.lineno else None
        return self._lines[node.lineno - 1][node.col_offset : end].decode()

    def follow_all(self, statements: list[ast.stmt], lines: list[str]) -> None:
        """A variable typed at a prompt is answered by its value, which may be all that gives it."""
        asked = ""
        for statement in statements:
            typed, name = _TYPED.match(lines[statement.lineno - 1]), ""
            match statement:
                case ast.Expr(ast.Name(name)) if typed:
                    pass
                case ast.Expr(value) if asked and not typed:
                    if asked not in self._names:
                        self._keep(asked, self._value(value))
                case _:
                    self._follow(statement)
            asked = name if typed else ""

    def _follow(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Import() | ast.ImportFrom():
                pass
            case ast.Assign(value=ast.Call() as call) | ast.Expr(ast.Call() as call) if (
                _called(call) == "Game"
            ):
                self.tables = dict(zip("ABC", map(self._value, call.args), strict=False))
            case ast.Assign(value=ast.Dict() as both) | ast.Expr(ast.Dict() as both):
                for key, value in zip(both.keys, both.values, strict=True):
                    if not isinstance(key, ast.Constant):
                        raise _UnknownError(both)
                    self._keep(str(key.value), self._value(value))
            case ast.Assign([ast.Tuple(names)], ast.Tuple(values)) if len(names) == len(values):
                for name, found in zip(names, [self._value(each) for each in values], strict=True):
                    self._keep(self.text_of(name), found)
            case ast.Assign() | ast.Expr() | ast.For() if self.tables and self._is_aside(statement):
                pass
            case ast.Assign([ast.Name(variable)], value):
                self._keep(variable, self._value(value))
                match value:
                    case ast.Call(_, [ast.Name(old)]) if (
                        _called(value) in _ARRAYS and old != variable
                    ):
                        self.tables.pop(old, None)  # The same table, made an array.
            case ast.Expr(value):
                # It may be what printing a variable gave.
                if (found := self._value(value)) not in self._names.values():
                    self.tables[f"#{len(self.tables)}"] = found
            case _:
                raise _UnknownError(statement)

    def _is_aside(self, statement: ast.stmt) -> bool:
        """Whether it only prints or solves, and so can neither make nor change a table."""
        match statement:
            case ast.Expr(ast.Name()):
                return True
            case ast.Expr(ast.Call(ast.Name("print"))):
                return not any(isinstance(node, ast.List) for node in ast.walk(statement))
            case ast.For(body=body):
                return all(map(self._is_aside, body))
            case ast.Expr(ast.Call()) | ast.Assign(value=ast.Call()):
                return not any(
                    (isinstance(node, ast.Name) and node.id in self._names)
                    or (isinstance(node, ast.Constant) and not isinstance(node.value, str))
                    for node in ast.walk(statement)
                )
        return False

    def _keep(self, name: str, value: _Value) -> None:
        self._names[name] = value
        if value.items:
            self.tables[name] = value

    def _value(self, node: ast.expr) -> _Value:
        value = self._worked_out(node)
        # Variables let a short text describe a huge table or number, so all work is counted.
        pending = [value]
        while pending:
            each = pending.pop()
            pending += each.items
            self._steps += 1 + (len(str(each.number)) // 100 * MAX_PIECES if each.number else 0)
            if self._steps > 10 * MAX_PIECES:
                raise too_large()
        return value

    def _worked_out(self, node: ast.expr) -> _Value:
        line = node.lineno
        match node:
            case ast.Constant(int() | float()) if not isinstance(node.value, bool):
                [number] = payoffs_in(self.text_of(node).replace("_", ""), line)
                return _Value(line, number=number)
            case ast.List(items) | ast.Tuple(items) if items:
                return _Value(line, tuple(map(self._value, items)))
            case ast.Name(name) if name in self._names:
                return self._names[name]
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return self._value(operand).times(Fraction(-1 if isinstance(sign, ast.USub) else 1))
            case ast.BinOp(left, ast.Div(), right) | ast.Call(ast.Name("Fraction"), [left, right]):
                if divisor := self._value(right).number:
                    return self._value(left).times(1 / divisor)
            case ast.BinOp(left, ast.Mult(), right) if "array" in self._source:
                one, other = self._value(left), self._value(right)
                for factor, rest, source in ((one, other, right), (other, one, left)):
                    if factor.number is not None and not isinstance(source, ast.List):
                        return rest.times(factor.number)
            case ast.Attribute(inner, "T") | ast.Call(ast.Attribute(inner, "transpose"), []):
                return self._turned(inner)
            case ast.Call(_, [inner], keywords) if all(each.arg == "dtype" for each in keywords):
                if _called(node) == "transpose":
                    return self._turned(inner)
                if _called(node) in _ARRAYS:
                    return self._value(inner)
        raise _UnknownError(node)

    def _turned(self, node: ast.expr) -> _Value:
        table = self._value(node)
        if table.depth != 2 or len({len(row.items) for row in table.items}) > 1:
            raise _UnknownError(node)
        columns = zip(*(row.items for row in table.items), strict=True)
        return _Value(table.line, tuple(_Value(table.line, column) for column in columns))

    def readings(self) -> list[Reading]:
        tables = [(name.partition("#")[0], value) for name, value in self.tables.items()]
        if not tables or any(value.depth not in (2, 3) for _, value in tables):
            return []
        [(_, first), *others] = tables
        bare = not any(name for name, _ in tables) and not re.search(r"array|Game", self._source)
        if others and bare:
            return []  # They may be rows of pairs, each on its line.
        if first.depth == 3 and len(first.items) == 2 and not others:
            apart = len(first.items[0].items[0].items) != 2 or self._source.count("array") > 1
            if apart and not re.search(r"\[\s*\(", self._source):
                tables = [("", each) for each in first.items]
        found = read_tables([_table(*table) for table in tables])
        notes = [comment.strip("# ") for comment in re.findall(r"#.*", self._source)]
        title = notes.pop(0) if self._source.lstrip().startswith("#") else ""
        # Four tuples in a flat list are more often a square table's cells than its rows.
        flat = first.depth == 2 and not others and found[0].game.shape in ((4, 2), (9, 2))
        sure = not (flat and re.search(r"\),\s*\(", self._source))
        return [
            replace(
                each,
                game=titled(each.game, title, each.game.sides),
                notes=tuple(notes),
                sure=each.sure and sure,
            )
            for each in found
        ]


def _called(call: ast.Call) -> str:
    match call.func:
        case ast.Name(name) | ast.Attribute(_, name):
            return name
    return ""


def _table(label: str, value: _Value) -> Table:
    rows = [Row(row.line, "", tuple(map(_cell, row.items))) for row in value.items]
    check_widths(rows)
    kind = Kind.PAIRS if value.depth == 3 else Kind.PLAIN
    return Table(value.line, label, [Draft(rows, kind=kind).reading()])


def _cell(value: _Value) -> str:
    return f"({', '.join(map(_cell, value.items))})" if value.items else str(value.number)
