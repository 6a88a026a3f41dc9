"""People's names in pictures."""

import pytest

from bot.screens.pictures.names import drawn_name


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë", "Zoë"),
        ("Zoe\N{COMBINING DIAERESIS}", "Zoë"),
        ("Наташа", "Наташа"),
        ("\N{MATHEMATICAL BOLD SCRIPT CAPITAL B}ob", "Bob"),
        ("🦊 fox 🦊", "fox"),
        ("a\N{RIGHT-TO-LEFT OVERRIDE}b", "ab"),
        ("W" * 32, "WWWWWW…"),
        *((name, "#3") for name in (None, "", "🦊", "...", "小明", "Li 明", "שרה")),
    ],
)
def test_a_name_is_drawn_if_the_font_has_its_letters(name, drawn):
    assert drawn_name(name, "#3") == drawn
