import io
import random
import zipfile
from contextlib import suppress

import pytest

from bot.core.errors import UserError
from bot.core.games import parse
from bot.core.games.reading import workbooks
from bot.core.games.reading.result import Kind
from bot.core.games.reading.table import readings
from bot.features.solve.uploads import MAX_BYTES, decoded

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ROWS = [["Us \\ Them", "Go left", "Côté"], ["Up", 0.1 + 0.2, -1], ["Down", 1e6, "2/3"]]


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def xlsx(*sheets, **others):
    numbers = range(1, len(sheets) + 1)
    listed = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{OFFICE}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n in numbers
    )
    main = f'<Relationship Id="r" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{main}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        }
        | {
            f"xl/worksheets/sheet{n}.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
            for n, rows in zip(numbers, sheets, strict=True)
        }
        | {f"xl/{name}.xml": content for name, content in others.items()}
    )


def xlsx_rows(rows):
    def cell(value):
        text = f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return text if isinstance(value, str) else f"<c><v>{value}</v></c>"

    return "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)


def ods(rows):
    table = f'<table:table table:name="S">{rows}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{table}</office:document-content>",
        }
    )


def ods_row(values, rows=1, columns=1):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        start = f'table:table-cell table:number-columns-repeated="{columns}"'
        filled = f"<{start} office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"
        return f"<{start}/>" if value is None else filled

    cells = "".join(map(cell, values))
    return f'<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>'


# LibreOffice fills out a sheet with empty cells like these.
BOOKS = [xlsx(xlsx_rows(ROWS)), ods("".join(map(ods_row, ROWS)) + ods_row([None], 1048573, 1024))]


@pytest.mark.parametrize("book", BOOKS, ids=["xlsx", "ods"])
def test_a_workbook_is_the_table_that_it_shows(book):
    typed = "Us \\ Them | Go left | Côté\nUp | 0.3 | -1\nDown | 1000000 | 2/3"
    assert parse(decoded(book)) == parse(typed)


def test_two_sheets_are_asked_about():
    book = xlsx(xlsx_rows([[1, 2], [3, 4]]), "", xlsx_rows([[5, 6], [7, 8]]))
    kinds = [each.kind for each in readings(decoded(book))]
    assert kinds[:4] == [Kind.TWO_TABLES, Kind.FIRST_TABLE, Kind.SECOND_TABLE, Kind.PLAIN]


def test_a_formula_is_its_saved_result():
    book = xlsx("<row><c><v>1</v></c><c><f>A1*2</f><v>2</v></c></row>" + xlsx_rows([[3, 4]]))
    assert parse(decoded(book)) == parse("1 2 / 3 4")


def test_the_furthest_cell_allowed():
    assert parse(decoded(xlsx('<row r="200"><c r="CV200"><v>7</v></c></row>'))).row_payoffs == (
        (7,),
    )


ONE = xlsx_rows([[1]])
REFUSED = {
    "large": (b"1" * (MAX_BYTES + 1), "256 KB"),
    "large unzipped": (xlsx(" " * workbooks.MAX_UNZIPPED_BYTES), "1 MB"),
    "deep": (xlsx("<a>" * workbooks.MAX_DEPTH + "</a>" * workbooks.MAX_DEPTH + ONE), "nested"),
    "far row": (xlsx(ONE + '<row><c r="A201"><v>1</v></c></row>'), "first 200 rows"),
    "far column": (xlsx(ONE + '<row><c r="CW2"><v>1</v></c></row>'), "100 columns"),
    "far corner": (xlsx(ONE + '<row><c r="XFD1048576"><v>1</v></c></row>'), "too much"),
    "many cells": (xlsx(xlsx_rows([[1] * 100] * 51)), "too much"),
    "many sheets": (xlsx(*[ONE] * 21), "too much"),
    "many parts": (xlsx(ONE, **{f"part{n}": "<a/>" for n in range(200)}), "too much"),
    "many strings": (xlsx(ONE, sharedStrings='<sst uniqueCount="99999999999"/>'), "too much"),
    "long string": (xlsx(ONE, sharedStrings=f"<sst><si><t>{'a' * 1001}</t></si></sst>"), "1,000"),
    "repeated": (ods(ods_row([1], 10**6, 10**4)), "too much"),
    "far after blanks": (ods(ods_row([1]) + ods_row([None], 10**6) + ods_row([1])), "too much"),
    "many spaces": (ods(ods_row(['<text:s text:c="999999999"/>'])), "1,000 characters"),
    "entities": (xlsx(ONE, styles='<!DOCTYPE a [<!ENTITY b "c">]><a/>'), "can't open"),
    "formula error": (xlsx(ONE + '<row><c t="e"><v>#DIV/0!</v></c></row>'), "Row 2 .* error"),
    "no result": (xlsx(ONE + "<row><c><f>A1*2</f><v/></c></row>"), "Row 2 .* no saved result"),
    "no result in ods": (
        ods('<table:table-row><table:table-cell table:formula="of:=1"/></table:table-row>'),
        "Row 1 .* no saved result",
    ),
    "no workbook": (zipped({"word/document.xml": "<a/>"}), "can't open"),
    "cut short": (BOOKS[0][:200], "can't open"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_limits(case):
    data, message = REFUSED[case]
    with pytest.raises(UserError, match=message):
        decoded(data)


@pytest.mark.parametrize("book", BOOKS, ids=["xlsx", "ods"])
def test_a_damaged_workbook_is_read_or_refused(book):
    rng = random.Random(0)
    for _ in range(100):
        data = bytearray(book)
        data[rng.randrange(4, len(data))] = rng.randrange(256)
        with suppress(UserError):
            assert parse(decoded(bytes(data))) == parse(decoded(book))
