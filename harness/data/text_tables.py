"""Tables of text as people save them: any usual separator, a title on top, decimal commas."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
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
            dtype={index: float},
            skipinitialspace=True,
            encoding="utf-8-sig",
            chunksize=BLOCK_ROWS,
        ) as blocks:
            for block in blocks:
                yield block.dropna(how="all")[index].to_numpy()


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
    if len(header) == 1 or any(row[0] == "-0" or re.match(r"0\d", row[1]) for row in pairs):
        return True
    if len(header) == 2:
        return False
    raise ValueError(
        f"'{','.join(pairs[0])}' may be one number with a decimal comma, or two columns; "
        "add a header row that names the columns"
    )


class _Layout(NamedTuple):
    header: list[str]
    first_line: int
    rows: list[list[str]]
    numeric: list[int]  # The columns that hold numbers.


def _layout(lines: dict[int, str], separator: str) -> _Layout:
    """The last line shows what a row looks like, and the lines unlike it above are headings."""
    rows = {number: cells_of(line, separator) for number, line in lines.items()}
    model = rows[max(rows)]
    numeric = [index for index, cell in enumerate(model) if NUMBER.fullmatch(cell)]
    if not numeric:
        raise ValueError(f"line {max(rows) + 1} holds no number")

    def is_data(row: list[str]) -> bool:
        cells = [cell for index, cell in enumerate(row) if cell and index in numeric]
        fits = len(row) == len(model) or separator == ","
        return fits and bool(cells) and all(map(NUMBER.fullmatch, cells))

    last_heading = max((number for number, row in rows.items() if not is_data(row)), default=-1)
    # A title may hold a few numbers of its own, but not a run of them.
    if sum(is_data(row) for number, row in rows.items() if number < last_heading) > 5:
        raise ValueError(f"line {last_heading + 1} is not a row of numbers like the others")
    data = {number: row for number, row in rows.items() if number > last_heading}
    return _Layout(rows.get(last_heading, []), min(data), list(data.values()), numeric)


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
    if separator == "," and _is_one_decimal_column(layout.rows, layout.header):
        separator, layout = ";", _layout(lines, ";")

    width = len(layout.rows[-1])
    header = layout.header if len(layout.header) == width else [""] * width
    columns = {i: [row[i] for row in layout.rows if any(row[i : i + 1])] for i in layout.numeric}
    return NumberTable(
        path,
        separator,
        "," if any("," in cell for cells in columns.values() for cell in cells) else ".",
        layout.first_line,
        [name or str(index + 1) for index, name in enumerate(header)],
        {i: [float(cell.replace(",", ".")) for cell in cells] for i, cells in columns.items()},
    )
