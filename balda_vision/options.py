"""The choices that the picture side offers. Light enough for `--help` to import."""

from enum import StrEnum


class Ocr(StrEnum):
    """Who reads the letters."""

    BOTH = "both"
    TESSERACT = "tesseract"
    BUILTIN = "builtin"
