"""The few looks that text takes on a terminal, and plain aligned tables."""

from collections.abc import Sequence
from enum import Enum


class Style(Enum):
    """A look, by its role. The values are ANSI codes that suit light and dark terminals alike."""

    PLAIN = ""
    STRONG = "1"
    FAINT = "2"
    PATH = "1;36"
    NEW = "1;7;32"
    GOOD = "1;32"
    DOUBT = "1;33"
    BAD = "1;31"


def paint(text: str, style: Style, colour: bool) -> str:
    """`text` in `style` if there is `colour`, and unchanged otherwise."""
    return f"\x1b[{style.value}m{text}\x1b[0m" if colour and style.value else text


def table(rows: Sequence[Sequence[str]], alignments: str) -> list[str]:
    """The rows as lines of aligned columns; `alignments` has a `<` or `>` for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            f"{text:{alignment}{width}}"
            for text, alignment, width in zip(row, alignments, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
