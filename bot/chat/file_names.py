"""Names for attached files. A card can refer to a file only by an ASCII name."""

import re
import unicodedata

# Unicode does not split these Latin letters into a plain letter and an accent.
_SPELLED = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"}
)


def slug(text: str) -> str:
    """'Büro 2' as 'buro-2'. Letters that are not Latin are left out."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_SPELLED)
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "-".join(re.findall("[a-z0-9]+", unaccented))
