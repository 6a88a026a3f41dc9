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


def faults(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            for text in call.args[: MARKERS.get(call.func.id, 0)]:
                if not can_be_translated(text):
                    yield ast.unparse(text)


def can_be_translated(text):
    if isinstance(text, ast.Constant):
        names = (name for _, name, _, _ in Formatter().parse(text.value) if name is not None)
        return all(name.isidentifier() for name in names)
    # A variable holds text that `N_` marked elsewhere. Text written in place must be one literal.
    branches = isinstance(text, ast.IfExp) and ast.Constant in (type(text.body), type(text.orelse))
    return not (branches or isinstance(text, ast.JoinedStr | ast.BinOp))


def test_extraction_finds_sentences_plurals_and_descriptions():
    found = [message for _, _, message, _, _ in extract_from_dir(SOURCE / "chat")]
    assert "This server keeps public cards to {channels}." in found
    assert "Rock-paper-scissors against a learning opponent" in found
    assert any(isinstance(each, tuple) and "{count} seconds" in each[1] for each in found)


def test_marked_text_is_literal_with_named_placeholders():
    found = {str(file): [*faults(file.read_text("utf-8"))] for file in SOURCE.rglob("*.py")}
    assert not {file: texts for file, texts in found.items() if texts}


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
    assert [*faults(call)]
