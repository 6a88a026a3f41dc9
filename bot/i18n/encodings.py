"""Decodes a file that someone saved: Unicode, or the Windows code page of their language."""

import re

import chardet

_UNICODE = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
)
_WINDOWS_CODE_PAGES = {
    **dict.fromkeys(("bs", "cs", "hr", "hu", "pl", "ro", "sk", "sl", "sq"), "cp1250"),
    **dict.fromkeys(("be", "bg", "mk", "ru", "sr", "uk"), "cp1251"),
    "el": "cp1253",
    **dict.fromkeys(("az", "tr"), "cp1254"),
    "he": "cp1255",
    **dict.fromkeys(("ar", "fa", "ur"), "cp1256"),
    **dict.fromkeys(("et", "lt", "lv"), "cp1257"),
    "vi": "cp1258",
    "th": "cp874",
    "ja": "cp932",
    "ko": "cp949",
    "zh": "gb18030",
    **dict.fromkeys(("zh-hk", "zh-mo", "zh-tw"), "big5hkscs"),
}


def code_page(language: str) -> str:
    """The code page that Windows uses for a locale such as "pt-BR" or "de_DE.UTF-8"."""
    tags = re.split(r"[-_.@]", language.lower())
    return _WINDOWS_CODE_PAGES.get("-".join(tags[:2])) or _WINDOWS_CODE_PAGES.get(tags[0], "cp1252")


def decode(data: bytes, page: str) -> str:
    """Read Unicode in any form, or the code page `page`. Raises `UnicodeError` if it is not text.

    Only one code page is tried, because a short file has too few bytes to tell them apart.
    """
    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=(*_UNICODE, page),
        no_match_encoding=page,
    )["encoding"]
    if encoding is None:
        raise UnicodeError("That is not text.")
    return data.decode(encoding, errors="replace")
