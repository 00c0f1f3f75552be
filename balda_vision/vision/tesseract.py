"""The Tesseract program: where it is, whether it works, and one call to it."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pytesseract
from numpy.typing import NDArray
from PIL import Image

from balda_vision.errors import ToolError
from solver.errors import Message, Remedy, cause_of

LANGUAGE = "rus"
TIMEOUT_SECONDS = 30
# Tesseract's own word lists only slow its start and pull odd strings towards common words.
_NO_WORD_LISTS = " ".join(f"-c load_{name}_dawg=0" for name in ("system", "punc", "number"))


@dataclass(frozen=True)
class Word:
    """A run of characters with its box in pixels and its confidence from 0 to 100."""

    text: str
    left: int
    top: int
    width: int
    height: int
    confidence: float


def find_program() -> str | None:
    """The program on PATH, or in the folders where its installers leave it off PATH."""
    folders = [
        str(Path(os.environ[variable], *parts, "Tesseract-OCR"))
        for variable, *parts in (
            ("PROGRAMFILES",),
            ("PROGRAMFILES(X86)",),
            ("LOCALAPPDATA", "Programs"),
        )
        if variable in os.environ
    ]
    return shutil.which("tesseract") or shutil.which("tesseract", path=os.pathsep.join(folders))


def problem() -> Message | None:
    """Why Tesseract cannot be used, with the remedy; None when it can."""
    program = find_program()
    if program is None:
        return Message("Tesseract is not installed. {remedy}", remedy=_how_to_install())
    if not _has_russian(program, os.environ.get("TESSDATA_PREFIX")):
        return Message("Tesseract has no Russian data. {remedy}", remedy=_how_to_install())
    return None


def read_words(grey_image: NDArray[np.uint8], psm: int) -> list[Word]:
    """Read dark text on a light ground in one call, in the given page segmentation mode."""
    pytesseract.pytesseract.tesseract_cmd = find_program() or "tesseract"
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its threads cost more than they gain here
    image = Image.fromarray(grey_image)
    image.format = "BMP"  # what pytesseract saves it as: much quicker than PNG
    config = f"--psm {psm} -c tessedit_create_tsv=1 --dpi 300 -c tessedit_do_invert=0"
    try:
        return _words(
            pytesseract.run_and_get_output(
                image, "tsv", LANGUAGE, f"{config} {_NO_WORD_LISTS}", 0, TIMEOUT_SECONDS
            )
        )
    except (OSError, RuntimeError, ValueError) as error:  # the last: garbage, or not UTF-8
        cause = problem() or Message(
            "Tesseract failed. {remedy}",
            remedy=Remedy(
                "Its error: {error}. Reinstall it, or pass --ocr builtin.", error=_why(error)
            ),
        )
        raise ToolError(cause) from error


def _why(error: Exception) -> Message | str:
    """What Tesseract said, or what the system did, such as that the disk is full."""
    if isinstance(error, pytesseract.TesseractError) and error.message:
        return " ".join(str(error.message).split())[:200]
    if isinstance(error, OSError) and not isinstance(error, FileNotFoundError):
        return cause_of(error)
    return Message("it gave no answer that could be read")


def _words(table: str) -> list[Word]:
    """The words in Tesseract's table. Raises ValueError if it is no such table."""
    header, *rows = (line.split("\t") for line in table.splitlines())
    boxes = [header.index(name) for name in ("left", "top", "width", "height")]
    words = []
    for row in rows:
        fields = dict(zip(header, row, strict=True))
        left, top, width, height = (int(row[column]) for column in boxes)
        if text := fields.get("text", "").strip():
            words.append(Word(text, left, top, width, height, float(row[header.index("conf")])))
    return words


@cache
def _has_russian(program: str, data_folder: str | None) -> bool:
    """Ask the program, once for each place that its data may come from."""
    try:
        answer = subprocess.run(
            [program, "--list-langs"], capture_output=True, timeout=TIMEOUT_SECONDS, check=False
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return LANGUAGE.encode() in answer.stdout.split()


def _how_to_install() -> Remedy:
    how = {
        "darwin": "brew install tesseract tesseract-lang",
        "win32": Message(
            "run the installer from github.com/UB-Mannheim/tesseract and tick Russian"
        ),
    }.get(sys.platform, "sudo apt install tesseract-ocr tesseract-ocr-rus")
    return Remedy("To add it: {how}", how=how)
