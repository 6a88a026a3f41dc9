import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.app import FEATURES
from bot.chat.actions import Buttons
from bot.chat.cards import plain
from bot.core.errors import UserError
from bot.features.play.cards.round import MOVE

BUTTONS = Buttons(*(feature.buttons for feature in FEATURES))
fields = st.lists(st.text(max_size=8) | st.integers(-(2**70), 2**70).map(str), max_size=6)


@given(st.integers(0, 2**63 - 1), st.integers(1, 20), st.integers(0, 2))
def test_an_id_reads_back_as_it_was_written(match_id, number, move):
    assert BUTTONS.parse(MOVE(match_id, number, move))[1] == [match_id, number, move]


@settings(max_examples=400)
@given(st.sampled_from(sorted(BUTTONS.routes)) | st.text(max_size=5), fields)
def test_any_id_gives_typed_arguments_or_a_clear_refusal(name, fields):
    try:
        _handler, arguments = BUTTONS.parse(":".join([name, *fields]))
    except UserError:
        return
    assert [type(argument) for argument in arguments] == BUTTONS.routes[name.partition(":")[0]][1]
    assert all(abs(argument) < 2**63 for argument in arguments if isinstance(argument, int))


@pytest.mark.parametrize("custom_id", ["gone:1", "throw:1:2", "throw:1:2:x", f"mind:{2**63}"])
async def test_an_unknown_button_gets_a_private_answer(world, custom_id):
    note = await world.ann.press(await world.ann.run("rps play", charts=False), custom_id)
    assert note.private
    assert "don't recognise that button" in note.text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**bold**\n# big", r"\*\*bold\*\* \# big"),
        ("<t:1:R> [a](http://b)", r"\<t\:1\:R\> \[a\](http\://b)"),
        ("@everyone", "@\N{ZERO WIDTH SPACE}everyone"),
        ("x" * 99, "x" * 39 + "…"),
    ],
)
def test_peoples_words_stay_text(typed, shown):
    assert plain(typed) == shown
