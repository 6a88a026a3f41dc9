"""Characters that draw nothing, and so can hide text or turn a whole line backwards."""

import re

# Controls other than white space, Unicode's "default ignorable" characters, and other blanks.
_HIDDEN = (
    r"\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    r"\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0"
    r"\ufff0-\ufffb\U00013430-\U0001343f\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    r"\U000e0000-\U000e0fff"
)
_REGIONAL_FLAG = r"\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f"
_KEYCAP = r"[#*0-9]\ufe0f\u20e3"
# Emoji, Persian, Hindi and others are spelt with a selector or a joiner after a character.
_JOINED = rf"[^\x00-\x7f\s{_HIDDEN}][\u180b-\u180f\ufe00-\ufe0f]?[\u200c\u200d]?"
_NEEDED_OR_HIDDEN = re.compile(rf"({_REGIONAL_FLAG}|{_KEYCAP}|{_JOINED})|[{_HIDDEN}]")


def without_invisible(text: str) -> str:
    """Keeps only those that an emoji or a script needs to be drawn properly."""
    return _NEEDED_OR_HIDDEN.sub(r"\1", text)


def single_spaced(text: str) -> str:
    """`text` on one line, without invisible characters or spare spaces."""
    return " ".join(without_invisible(text).split())
