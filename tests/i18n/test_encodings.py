# ruff: noqa: RUF001
import pytest

from bot.i18n.encodings import code_page, decode


def decoded(data, language):
    return decode(data, code_page(language))


@pytest.mark.parametrize("text", ["", "1 2\n3 4", "A=1", "Café,1,−2\r\n紙,3,4"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("language", ["en-US", "ja", "ru_RU"])
def test_unicode_is_read_in_any_language(text, encoding, language):
    assert decoded(text.encode(encoding), language) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_needs_no_byte_order_mark(encoding):
    assert decoded("Café,1,2\nThé,3,4".encode(encoding), "fr") == "Café,1,2\nThé,3,4"


@pytest.mark.parametrize(
    ("word", "page", "language"),
    [
        ("Größe", "cp1252", "de_DE.UTF-8"),
        ("Café", "cp1252", "C"),
        ("Café", "cp1252", ""),
        ("€5 –1", "cp1252", "en-GB"),
        ("Nożyce", "cp1250", "pl"),
        ("Камень", "cp1251", "ru_RU"),
        ("Kağıt", "cp1254", "tr"),
        ("グー", "cp932", "ja"),
        ("바위", "cp949", "ko"),
        ("剪刀", "cp936", "zh-CN"),
        ("石頭", "cp950", "zh_TW.Big5"),
    ],
)
def test_a_code_page_is_read_in_its_language(word, page, language):
    for text in (f"{word},1,2\r\nB,3,4", f"A=1\nB={word}"):
        assert decoded(text.encode(page), language) == text


def test_a_picture_is_not_text():
    with pytest.raises(UnicodeError):
        decoded(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "en")
