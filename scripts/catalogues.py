"""Brings every catalogue up to date with the code: `python -m scripts.catalogues`.

Name a language, such as `it` or `pt_PT`, to start its catalogue.
"""

import io
import sys
from contextlib import redirect_stderr
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import bot.i18n

FOLDER = Path(bot.i18n.__file__).parent
_CREDIT = (
    "# Model-made, and not checked by a native speaker. docs/languages.md says how to correct it."
)


def template() -> Catalog:
    """Every marked message, in the order of the source."""
    found = Catalog(project="rpsbot", charset="utf-8")
    # Babel complains of an f-string even where it only fills a placeholder.
    with redirect_stderr(io.StringIO()):
        for file, _line, message, comments, context in extract_from_dir(
            FOLDER.parent, comment_tags=["Translators:"], strip_comment_tags=True
        ):
            found.add(message, None, [(file, 0)], auto_comments=comments, context=context)
    return found


def read(code: str) -> Catalog:
    file = FOLDER / f"{code}.po"
    if not file.exists():
        return Catalog(code, project="rpsbot", header_comment=_CREDIT, fuzzy=False)
    with file.open("rb") as text:
        return read_po(text, code)


def write(catalogue: Catalog) -> None:
    """Files are named without line numbers, which would change with every edit."""
    with (FOLDER / f"{catalogue.locale}.po").open("wb") as file:
        write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)


if __name__ == "__main__":
    marked = template()
    for code in sys.argv[1:] or [file.stem for file in FOLDER.glob("*.po")]:
        catalogue = read(code)
        catalogue.update(marked, update_creation_date=False)
        write(catalogue)
        left = sum(each.fuzzy or not all(each.string or [""]) for each in catalogue if each.id)
        print(f"{code}.po: {left} to translate")
