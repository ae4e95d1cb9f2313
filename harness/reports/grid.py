"""A table of text, and its forms for LaTeX, Markdown and the terminal. Text always stays text."""

import html
import re
import textwrap
from dataclasses import dataclass
from typing import NamedTuple


class Text(NamedTuple):
    text: str
    bold: bool = False


class Section(NamedTuple):
    heading: str | None
    rows: list[list[Text]]


@dataclass(frozen=True)
class Grid:
    title: str
    header: list[str]
    sections: list[Section]
    notes: list[str]


def one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        "`": r"\textasciigrave{}",
        "→": r"$\rightarrow$",
        "±": r"$\pm$",
        "†": r"\dag{}",
        "‡": r"\ddag{}",
    }
)


def _latex_text(text: str) -> str:
    return re.sub("-(?=-)", "-{}", one_line(text).translate(_LATEX))


def latex(grid: Grid) -> str:
    def line(cells: list[Text]) -> str:
        texts = [
            rf"\textbf{{{_latex_text(c.text)}}}" if c.bold else _latex_text(c.text) for c in cells
        ]
        return "    " + " & ".join(texts) + r" \\"

    body = [line([Text(name) for name in grid.header])]
    for heading, rows in grid.sections:
        body.append(r"    \midrule")
        if heading:
            span = rf"\multicolumn{{{len(grid.header)}}}{{l}}"
            body.append(rf"    {span}{{\emph{{{_latex_text(heading)}}}}} \\")
        body += map(line, rows)
    title = _latex_text(grid.title.rstrip("."))
    return "\n".join(
        [
            r"% Needs \usepackage{booktabs} and \usepackage{graphicx}.",
            r"\begin{table}",
            r"  \centering",
            rf"  \caption[{title}]{{{title}.",
            *(f"    {_latex_text(note)}" for note in grid.notes),
            "  }",
            r"  \resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"  \begin{{tabular}}{{l{'r' * (len(grid.header) - 1)}}}",
            r"    \toprule",
            *body,
            r"    \bottomrule",
            r"  \end{tabular}}",
            r"\end{table}",
            "",
        ]
    )


def _markdown_text(text: str) -> str:
    return html.escape(re.sub(r"([\\`*_\[\]|$~#])", r"\\\1", one_line(text)), quote=False)


def markdown(grid: Grid) -> str:
    def line(cells: list[str]) -> str:
        return f"| {' | '.join(cells)} |"

    lines = [f"**{_markdown_text(grid.title)}**", "", line([*map(_markdown_text, grid.header)])]
    lines.append(line([":--", *["--:"] * (len(grid.header) - 1)]))
    for heading, rows in grid.sections:
        if heading:
            lines.append(line([f"*{_markdown_text(heading)}*", *[""] * (len(grid.header) - 1)]))
        for row in rows:
            lines.append(
                line(["{0}{1}{0}".format("**" * c.bold, _markdown_text(c.text)) for c in row])
            )
    return "\n".join([*lines, "", *(f"- {_markdown_text(note)}" for note in grid.notes), ""])


def _plain_text(text: str) -> str:
    return one_line(text).replace("→", "->")  # Windows cannot print an arrow to a file.


def plain(grid: Grid) -> str:
    everything = [grid.header, *([c.text for c in row] for s in grid.sections for row in s.rows)]
    widths = [
        max(len(_plain_text(text)) for text in column) for column in zip(*everything, strict=True)
    ]

    def line(texts: list[str]) -> str:
        first, *rest = (_plain_text(text) for text in texts)
        return "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()

    lines = [_plain_text(grid.title), "", line(grid.header)]
    for heading, rows in grid.sections:
        lines += [
            "-" * (sum(widths) + 2 * len(widths) - 2),
            *([_plain_text(heading)] if heading else []),
        ]
        lines += [line([cell.text for cell in row]) for row in rows]
    notes = textwrap.fill(_plain_text(" ".join(grid.notes)), 100, break_on_hyphens=False)
    return "\n".join([*lines, "", notes, ""])
