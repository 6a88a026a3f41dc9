"""An .xlsx or .ods file, as the text that copying its cells would give.

calamine holds a sheet as one full rectangle, and a small file can describe a vast one. So the XML
is measured first, and calamine is given only what was measured.
"""

import csv
import io
import re
import zipfile
import zlib
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from bot.core.errors import N_, UserError

MAX_UNZIPPED_BYTES = 1024 * 1024
MAX_PARTS = 200
MAX_DEPTH = 40
MAX_ROWS = 200
MAX_COLUMNS = 100
MAX_CELLS = 5000
MAX_CELL_CHARACTERS = 1000
MAX_SHEETS = 20

_DAMAGE = (
    CalamineError,
    expat.ExpatError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    ValueError,
)


def workbook_text(data: bytes) -> str:
    try:
        book = CalamineWorkbook.from_filelike(_measured(data))
        shown = [
            each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible
        ]
        if len(shown) > MAX_SHEETS:
            raise _too_large()
        sheets = {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in shown
        }
    except UserError:
        raise
    except _DAMAGE:
        raise UserError(
            N_("I can't open that as an .xlsx or .ods file. Save it as CSV, or paste its cells.")
        ) from None
    filled = {name: rows for name, rows in sheets.items() if rows}
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for name, rows in filled.items():
        if len(filled) > 1:
            writer.writerow([f"# Sheet: {name}"])
        # A spreadsheet shows 15 digits, so that 0.1 + 0.2 is 0.3.
        writer.writerows([f"{c:.15g}" if isinstance(c, float) else c for c in row] for row in rows)
    return text.getvalue()


def _measured(data: bytes) -> io.BytesIO:
    """The archive again, with only its XML, which has been found to be within the limits."""
    copy, room, gauge = io.BytesIO(), MAX_UNZIPPED_BYTES, _Gauge()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as kept:
        if len(archive.infolist()) > MAX_PARTS:
            raise _too_large()
        for name in dict.fromkeys(archive.namelist()):
            if name != "mimetype" and not name.endswith((".xml", ".rels")):
                continue
            if archive.getinfo(name).compress_type not in (
                zipfile.ZIP_STORED,
                zipfile.ZIP_DEFLATED,
            ):
                raise zipfile.BadZipFile
            with archive.open(name) as part:
                content = part.read(room + 1)
            room -= len(content)
            if room < 0:
                raise UserError(
                    N_("That workbook is too large: the limit is {most} MB once it is unzipped."),
                    most=MAX_UNZIPPED_BYTES // 1024**2,
                )
            if content and (
                name != "mimetype" or not content.startswith(b"application/") or b"<" in content
            ):
                gauge.measure(content)
            kept.writestr(name, content)
    copy.seek(0)
    return copy


class _Gauge:
    """Follows the rows and cells of either format, and refuses any past the limits."""

    def __init__(self) -> None:
        self._open: list[str] = []
        self._row = self._column = self._cells = self._characters = 0
        self._height = self._width = 1
        self._formula = self._stored = False

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.Parse(xml, True)

    def _start(self, name: str, given: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        facts = {key.rpartition(":")[2]: value for key, value in given.items()}
        self._open.append(tag)
        if len(self._open) > MAX_DEPTH:
            raise UserError(N_("That workbook is nested more than {most} deep."), most=MAX_DEPTH)
        if tag in ("sheetData", "table"):
            self._row = 0
        elif tag in ("row", "table-row"):
            self._height = _count(facts, "number-rows-repeated")
            self._row = _count(facts, "r") if "r" in facts else self._row + self._height
            self._column = 0
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self._cell(facts)
        elif tag in ("v", "is", "f") and "c" in self._open:
            self._fill(tag != "f")
            self._formula |= tag == "f"
        elif tag == "si":
            self._characters = 0
        elif tag == "s":
            self._lengthen(_count(facts, "c"))
        elif tag == "sst" and _count(facts, "uniqueCount") > MAX_UNZIPPED_BYTES:
            raise _too_large()

    def _end(self, _name: str) -> None:
        if self._open.pop() in ("c", "table-cell") and self._formula and not self._stored:
            raise UserError(
                N_(
                    "Row {row} of the sheet has a formula with no saved result. Open the file in a "
                    "spreadsheet program, and save it again."
                ),
                row=self._row,
            )

    def _text(self, text: str) -> None:
        self._stored |= self._open[-1] != "f" and bool(text.strip())
        self._lengthen(len(text))

    def _cell(self, facts: dict[str, str]) -> None:
        self._formula = "formula" in facts
        self._stored = facts.get("t") == "str" or any("value" in key for key in facts)
        self._width = _count(facts, "number-columns-repeated")
        self._column += self._width
        self._characters = 0
        if "r" in facts:
            place = re.fullmatch(r"([A-Z]{1,3})([0-9]{1,7})", facts["r"])
            if not place:
                raise ValueError("No such cell")
            letters = enumerate(reversed(place[1]))
            self._column = sum((ord(letter) - ord("A") + 1) * 26**at for at, letter in letters)
            self._row = int(place[2])
        # calamine would give these as empty cells, and a whole column could go unnoticed.
        if facts.get("t") == "e" or facts.get("value-type") == "error":
            raise UserError(
                N_("Row {row} of the sheet has a formula with an error."), row=self._row
            )
        if any("value" in key or key == "formula" for key in facts):
            self._lengthen(len(facts.get("string-value", "")))
            self._fill(True)

    def _fill(self, counted: bool) -> None:
        self._cells += self._height * self._width * counted
        if self._row > MAX_ROWS or self._column > MAX_COLUMNS or self._cells > MAX_CELLS:
            raise _too_large()

    def _lengthen(self, characters: int) -> None:
        if not {"si", "c", "table-cell", "covered-table-cell"}.isdisjoint(self._open):
            self._characters += characters
            if self._characters > MAX_CELL_CHARACTERS:
                raise UserError(
                    N_("That workbook has a cell of more than {most:,} characters."),
                    most=MAX_CELL_CHARACTERS,
                )

    @staticmethod
    def _refuse_entities(_name: str, _system: object, _public: object, internal: bool) -> None:
        if internal:
            raise ValueError("Entities can multiply the text")


def _count(facts: dict[str, str], key: str) -> int:
    return abs(int(facts.get(key, 1)))


def _too_large() -> UserError:
    return UserError(
        N_(
            "That workbook holds too much. Copy the table to a new one, within its first {rows} "
            "rows and {columns} columns."
        ),
        rows=MAX_ROWS,
        columns=MAX_COLUMNS,
    )
