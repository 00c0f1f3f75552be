"""Where pictures come from: files, a folder's newest, standard input and the clipboard."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from balda_vision.errors import ToolError
from balda_vision.picture import Picture, load_picture, read_file, read_stream
from solver.errors import InputError, cause_of

if TYPE_CHECKING:
    from PIL.Image import Image

STANDARD_INPUT = "-"
ADB_SOURCE = "adb"
"""The `source` in JSON of a phone's picture that was not saved to a file."""
PICTURE_SUFFIXES = (
    ".png", ".jpg", ".jpeg", ".webp", ".avif", ".bmp", ".heic", ".heif", ".gif", ".tif", ".tiff"
)  # fmt: skip


@dataclass(frozen=True)
class Source:
    """One picture to read. Its hint is named after `path`, which standard input lacks."""

    name: str
    path: Path | None
    fetch: Callable[[], "Path | bytes | Image"]

    def load(self) -> Picture:
        """Fetch the picture, and decode it while NumPy, OpenCV and the reader are imported."""
        content = self.fetch()
        if isinstance(content, Path):  # A pipe may keep us waiting: only this thread hears Ctrl-C.
            content = read_file(content)
        with ThreadPoolExecutor(1) as pool:
            decoding = pool.submit(load_picture, content)
            import_module("balda_vision.vision.pipeline")
            return decoding.result()


def source_for(argument: str) -> Source:
    """The picture that a command-line argument stands for."""
    if argument == STANDARD_INPUT:
        return Source(argument, None, read_standard_input)
    if not argument:
        raise InputError("A picture's name is empty. Name a file, a folder or -.")
    if os.path.isdir(argument):
        argument = str(_newest_picture(Path(argument)))
    path = Path(argument)
    # A pipe such as /dev/fd/63 has no folder that a hint could go to.
    is_stream = os.path.exists(path) and not path.is_file()
    return Source(argument, None if is_stream else path, lambda: path)


def clipboard_source() -> Source:
    """The clipboard's picture, whose hint goes to the current folder."""
    return Source("clipboard", Path("clipboard"), _grab_clipboard)


def is_hint(path: Path | os.DirEntry[str]) -> bool:
    """Whether the file is named `*.hint.*`, as our own output is."""
    return ".hint." in path.name.lower()


def pictures_in(folder: Path) -> list[Path]:
    """The pictures directly in `folder`, by name, without hidden files and our own hints."""
    return sorted(Path(entry) for entry in picture_entries(folder) if os.path.isfile(entry))


def picture_entries(folder: Path) -> list[os.DirEntry[str]]:
    """The entries of `folder` that are named as pictures. Much quicker than making paths."""
    try:
        with os.scandir(folder) as entries:
            return [
                entry
                for entry in entries
                if entry.name.lower().endswith(PICTURE_SUFFIXES)
                and not (entry.name.startswith(".") or is_hint(entry))
            ]
    except OSError as error:
        raise InputError(
            "Cannot list the folder {path}: {cause}. Check its name and permissions.",
            path=folder,
            cause=cause_of(error),
        ) from error


def read_standard_input() -> bytes:
    """A picture's bytes from a pipe. A terminal would only wait for ever."""
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("Nothing is piped in. Try: adb exec-out screencap -p | balda-vision -")
    return read_stream(sys.stdin.buffer)


def _newest_picture(folder: Path) -> Path:
    pictures = pictures_in(folder)
    if not pictures:
        raise InputError("There is no picture in {path}. Name another folder.", path=folder)
    return max(pictures, key=lambda path: (path.stat().st_mtime_ns, path.name))


def _grab_clipboard() -> "Path | bytes | Image":
    from PIL import ImageGrab

    try:
        content = ImageGrab.grabclipboard()
    except NotImplementedError as error:
        raise ToolError(
            "Reading the clipboard needs a desktop with wl-paste or xclip. "
            "To add them: sudo apt install wl-clipboard xclip"
        ) from error
    except ChildProcessError as error:
        raise ToolError(
            "Cannot read the clipboard ({cause}). Save the picture and name its file.",
            cause=" ".join(str(error).split()),
        ) from error
    except OSError:  # Pillow's word for content that is no picture.
        content = None
    if not content:
        raise InputError("The clipboard holds no picture. Copy a screenshot first.")
    return Path(content[0]) if isinstance(content, list) else content
