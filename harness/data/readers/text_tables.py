"""Tables of text as people save them: any usual separator, a title on top, decimal commas."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from numpy.typing import NDArray

SEPARATORS = ("\t", ";", "|", ",", " ")
SAMPLE_LINES = 400
MAX_LINE = 2**16
BLOCK_ROWS = 2**18
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|[-+]?(nan|inf)", re.IGNORECASE)


def cells_of(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator), [])]


@dataclass(frozen=True)
class NumberTable:
    path: Path
    separator: str
    decimal: str
    first_line: int  # Of the numbers, from 0.
    names: list[str]
    sample: dict[int, list[float]]  # The first values of each column that holds numbers.

    def column(self, index: int) -> Iterator[NDArray[Any]]:
        import pandas as pd

        with pd.read_csv(
            self.path,
            sep=r"\s+" if self.separator == " " else self.separator,
            decimal=self.decimal,
            skiprows=self.first_line,
            header=None,
            names=range(len(self.names)),
            keep_default_na=False,  # So that a NaN is never mistaken for an empty row.
            na_values=[""],
            skipinitialspace=True,
            encoding="utf-8-sig",
            chunksize=BLOCK_ROWS,
            low_memory=False,
        ) as blocks:
            for block in blocks:
                values = (block if len(self.names) == 1 else block.dropna(how="all"))[index]
                if not pd.api.types.is_numeric_dtype(values):
                    texts = values.dropna().astype(str).str.strip()
                    odd = texts[
                        pd.to_numeric(texts.str.replace(self.decimal, "."), "coerce").isna()
                    ]
                    raise ValueError(
                        f"a value is NaN or not a number: {next(iter(odd), '')[:30]!r}"
                    )
                yield values.to_numpy(float)


def _separator(lines: list[str]) -> str:
    """The one that the last of the lines use; a title above them may use any."""
    last = lines[-20:]
    for separator in SEPARATORS:
        # "1,5 2,5" has decimal commas between its spaces.
        if separator == "," and all(
            re.fullmatch(r"(\s*[-+]?\d+,\d+\S*(?<!,)\s+)+\S+\s*", line) for line in last
        ):
            continue
        if all(separator in line.strip(" \r\n") for line in last):
            return separator
    return ";"  # One column: any separator that a number cannot hold will do.


def _is_one_decimal_column(rows: list[list[str]], header: list[str]) -> bool:
    """Whether "0,25" is one number or two, where every row could be either."""
    pairs = [row for row in rows if len(row) == 2]
    if not pairs or not all(
        re.fullmatch(r"[-+]?\d+(,\d+)?([eE][-+]?\d+)?", ",".join(row)) for row in rows
    ):
        return False
    if any(row[0] == "-0" or re.match(r"0\d", row[1]) for row in pairs):
        return True
    if len(header) == 2 or all(int(a[0]) < int(b[0]) for a, b in pairwise(pairs)):
        return False
    raise ValueError(
        f"'{','.join(pairs[0])}' may be one number with a decimal comma, or two columns; "
        "name two columns in a header, or use decimal points"
    )


class _Layout(NamedTuple):
    headings: list[list[str]]  # The lines just above the numbers: names, and perhaps units.
    first_line: int
    rows: list[list[str]]
    numeric: list[int]  # The columns that hold numbers.


def _layout(lines: dict[int, str], separator: str) -> _Layout:
    """The later lines show what a row looks like, and the lines unlike them above are headings."""
    rows = {number: cells_of(line, separator) for number, line in lines.items()}
    later = list(rows.values())[len(rows) // 2 :]
    width = max(map(len, later))
    numeric = [
        index
        for index in range(width)
        if 2 * sum(bool(NUMBER.fullmatch(row[index])) for row in later if len(row) > index)
        > len(later)
    ]
    if not numeric:
        raise ValueError(
            f"it holds no plain numbers; line {max(rows) + 1} is {lines[max(rows)][:40]!r}"
        )

    def is_data(row: list[str]) -> bool:
        cells = [cell for index, cell in enumerate(row) if cell and index in numeric]
        fits = len(row) > numeric[-1] or separator == ","
        return fits and bool(cells) and all(map(NUMBER.fullmatch, cells))

    headings = [number for number, row in rows.items() if not is_data(row)]
    if rows[min(rows)] == [*map(str, range(width))]:  # The header that pandas writes.
        headings.insert(0, min(rows))
    last = max(headings, default=-1)
    above = [number for number in rows if number < last]
    is_spoiled_row = above and any(
        NUMBER.fullmatch(c) for i, c in enumerate(rows[last]) if i in numeric
    )
    if above and (above[-1] not in headings or (is_spoiled_row and above[-1] == last - 1)):
        raise ValueError(f"line {last + 1} is text among numbers: {lines[last].strip()[:40]!r}")
    data = {number: row for number, row in rows.items() if number > last}
    near = [rows[number] for number in headings[-2:] if number >= last - 1]
    return _Layout(near, min(data, default=0), list(data.values()), numeric)


def open_number_table(path: Path) -> NumberTable:
    with path.open(encoding="utf-8-sig") as file:
        start = list(islice(iter(lambda: file.readline(MAX_LINE), ""), SAMPLE_LINES))
    if any(len(line) == MAX_LINE for line in start):
        raise ValueError("a line is too long; a signal needs a row for each point")
    lines = {number: line for number, line in enumerate(start) if line.strip(' \t\r\n;,|"')}
    if len(lines) < 2:
        raise ValueError("it is empty, or one line long; a signal needs a row for each point")
    separator = _separator(list(lines.values()))
    layout = _layout(lines, separator)
    if separator == "," and _is_one_decimal_column(layout.rows, [[], *layout.headings][-1]):
        separator, layout = ";", _layout(lines, ";")

    width = max(map(len, layout.rows))
    headings = [row for row in layout.headings if layout.numeric[-1] < len(row) <= width + 1]
    header = [" / ".join(row[i] for row in headings if any(row[i : i + 1])) for i in range(width)]
    columns = {i: [row[i] for row in layout.rows if any(row[i : i + 1])] for i in layout.numeric}
    return NumberTable(
        path,
        separator,
        "," if any("," in cell for cells in columns.values() for cell in cells) else ".",
        layout.first_line,
        [name or str(index + 1) for index, name in enumerate(header)],
        {i: [float(cell.replace(",", ".")) for cell in cells] for i, cells in columns.items()},
    )
