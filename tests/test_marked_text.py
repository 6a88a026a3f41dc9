"""What is marked for translation can be extracted, and filled in again in any word order."""

import ast
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir

import bot

SOURCE = Path(bot.__file__).parent
# Each marker, and how many of its arguments are text.
MARKERS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}


def marked(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            yield from call.args[: MARKERS.get(call.func.id, 0)]


def can_be_translated(text):
    if isinstance(text, ast.Constant):
        names = (name for _, name, _, _ in Formatter().parse(text.value) if name is not None)
        return all(name.isidentifier() for name in names)
    # A variable holds text that `N_` marked elsewhere. Text written in place must be one literal.
    branches = isinstance(text, ast.IfExp) and ast.Constant in (type(text.body), type(text.orelse))
    return not (branches or isinstance(text, ast.JoinedStr | ast.BinOp))


@pytest.fixture(scope="module")
def texts():
    return [text for file in SOURCE.rglob("*.py") for text in marked(file.read_text("utf-8"))]


def test_extraction_finds_all_marked_text(texts):
    """Babel misses a mark inside an f-string, and a plural with a mark deep in its arguments."""
    found = set()
    for _file, _line, message, _comments, context in extract_from_dir(SOURCE):
        found |= {context, *([message] if isinstance(message, str) else message)}
    assert "This server keeps public cards to {channels}." in found
    assert not {text.value for text in texts if isinstance(text, ast.Constant)} - found


def test_marked_text_is_literal_with_named_placeholders(texts):
    assert not [ast.unparse(text) for text in texts if not can_be_translated(text)]


@pytest.mark.parametrize(
    "call",
    [
        '_(f"{a} won")',
        'N_("{} won")',
        'ngettext("one", "{0}", 2)',
        '_("a" + b)',
        '_("a" if b else c)',
    ],
)
def test_text_that_cannot_be_translated_is_noticed(call):
    assert not all(map(can_be_translated, marked(call)))
