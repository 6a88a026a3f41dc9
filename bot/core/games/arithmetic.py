"""Arithmetic as students type it, worked out exactly. It is parsed with `ast`, and never run."""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Any

from bot.core.errors import N_, UserError

NAME = r"[^\W\d]\w*+"
LONGEST, HIGHEST_POWER, _MOST_BITS = 200, 100, 500

_SIGNS = str.maketrans(
    dict(zip("×·⋅∙÷−–₀₁₂₃₄₅₆₇₈₉", "****/--0123456789", strict=True))
    | {"≤": "<=", "≥": ">=", "≠": "!=", "…": "..."}
)
_TOKEN = re.compile(rf"\d+(?:\.\d+)?%?|\.\d+|{NAME}|\*\*|[<>=!]=|\S")
_FUNCTIONS: dict[str, Callable[..., Fraction]] = {"min": min, "max": max, "abs": abs}
_WORDS = {"if", "else", "then", "and", "or", *_FUNCTIONS}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


def plain_signs(text: str) -> str:
    """`text` with keyboard signs in place of typeset ones, and q1 for q_1 or q₁."""
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda power: "^" + unicodedata.normalize("NFKC", power[0]), text)
    text = re.sub(r"(?<!\d)(\d*+)½", lambda half: f"({half[1] or 0}+1/2)", text)
    return re.sub(r"(?<=\w)_\{?(\d)\}?", r"\1", text.translate(_SIGNS))


def names_in(text: str, known: Collection[str] = ()) -> list[str]:
    """The names that `text` uses. Two `known` ones that are run together count separately."""
    return [each for each in _tokens(text, known) if re.match(NAME, each) and each not in _WORDS]


def no_value(name: str) -> UserError:
    return UserError(N_("{name} has no value. Add a line such as {name} = 4."), name=name[:24])


class Formula:
    """An expression in numbers and `known` names. Any fault raises `UserError`."""

    def __init__(self, text: str, known: Collection[str]) -> None:
        self._cited = f"“{text if len(text) <= 60 else text[:59] + '…'}”"
        if len(text) > LONGEST:
            message = N_("{formula} is too long: the limit is {most} characters.")
            raise UserError(message, formula=self._cited, most=LONGEST)
        self.names = names_in(text, known)
        self._numbers: dict[str, Fraction] = {}
        for _branch in range(text.count("then")):
            text = re.sub(
                r"\bif\b((?:(?!\bif\b).)+?)\bthen\b(.+?)\belse\b", r"(\2) if \1 else ", text
            )
        try:
            self._tree = ast.parse(self._python(_tokens(text, known)), mode="eval").body
        except (SyntaxError, ValueError) as error:
            raise error if isinstance(error, UserError) else self._unreadable() from None
        if unknown := [name for name in self.names if name not in known]:
            raise no_value(unknown[0])

    def at(self, values: Mapping[str, Fraction]) -> Fraction:
        try:
            return self._value(self._tree, {**self._numbers, **values})
        except ZeroDivisionError:
            message = N_("{formula} divides by zero. Cover that case with if and else.")
            raise UserError(message, formula=self._cited) from None

    def _python(self, tokens: list[str]) -> str:
        """Python for the same expression. Names and numbers are quoted, so that 0.1 stays exact."""
        source, previous = [], "("
        signs = [""]  # The last operator inside each open bracket.
        for token in tokens:
            number = re.fullmatch(r"(0|[1-9]\d*|\d*\.\d+)(%?)", token)
            operand = bool(number) or token in self.names
            after_operand = previous == ")" or previous in self.names or previous in self._numbers
            if after_operand and (operand or token == "(" or token in _FUNCTIONS):
                if signs[-1] in ("/", "^", "**") or (number and previous != ")"):
                    message = N_("{formula} could mean two things. Add brackets or a * sign.")
                    raise UserError(message, formula=self._cited)
                source.append("*")
            if number:
                self._numbers[token] = Fraction(number[1]) / (100 if number[2] else 1)
            elif token == "(":
                signs.append("")
            elif token == ")":
                signs = signs[:-1] or [""]
            elif not operand and not re.fullmatch(r"[-+*/^,<>=]|.=|\*\*|[a-z]+", token):
                raise self._unreadable()
            elif not operand and after_operand:
                signs[-1] = token
            source.append(repr(token) if operand else {"^": "**", "=": "=="}.get(token, token))
            previous = token
        return " ".join(source)

    def _value(self, node: ast.expr, values: Mapping[str, Fraction]) -> Fraction:
        match node:
            case ast.Constant(str(token)):
                return values[token]
            case ast.UnaryOp(op, operand):
                return Fraction(_OPERATORS[type(op)](self._value(operand, values)))
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return self._combined(self._value(left, values), op, self._value(right, values))
            case ast.IfExp(test, body, otherwise):
                return self._value(body if self._value(test, values) else otherwise, values)
            case ast.BoolOp(op, parts):
                truths = (self._value(part, values) for part in parts)
                return Fraction(all(truths) if isinstance(op, ast.And) else any(truths))
            case ast.Compare(left, ops, rights):
                terms = [self._value(term, values) for term in (left, *rights)]
                tests = zip(ops, terms, terms[1:], strict=False)
                return Fraction(all(_OPERATORS[type(op)](a, b) for op, a, b in tests))
            case ast.Call(ast.Name(name), args, []) if (
                name in _FUNCTIONS and args and (name == "abs") == (len(args) == 1)
            ):
                return _FUNCTIONS[name](*(self._value(arg, values) for arg in args))
        raise self._unreadable()

    def _combined(self, left: Fraction, op: ast.operator, right: Fraction) -> Fraction:
        if isinstance(op, ast.Pow) and (right.denominator > 1 or abs(right) > HIGHEST_POWER):
            message = N_("In {formula}, a power must be a whole number from −{most} to {most}.")
            raise UserError(message, formula=self._cited, most=HIGHEST_POWER)
        value: Fraction = _OPERATORS[type(op)](left, right)
        if max(value.numerator.bit_length(), value.denominator.bit_length()) > _MOST_BITS:
            raise UserError(N_("{formula} gives a number that is too long."), formula=self._cited)
        return value

    def _unreadable(self) -> UserError:
        return UserError(
            N_(
                "I can't read {formula}. A formula can have + − * / ^, brackets, min, max and "
                "abs, or be like this: x if x < y else 0. Write decimals with a point."
            ),
            formula=self._cited,
        )


def _tokens(text: str, known: Collection[str]) -> list[str]:
    tokens = []
    for token in _TOKEN.findall(text):
        # bq1 is b × q1, if no other two known names make that word.
        cuts = [
            at for at in range(min(len(token), 20)) if token[:at] in known and token[at:] in known
        ]
        whole = token in known or token in _WORDS or len(cuts) != 1
        tokens += [token] if whole else [token[: cuts[0]], token[cuts[0] :]]
    return [each.lower() if each.lower() in _FUNCTIONS else each for each in tokens]
