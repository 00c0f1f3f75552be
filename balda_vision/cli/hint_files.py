"""Hint pictures as files: where they go, writing them after the text, and showing them."""

import errno
import os
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from balda_vision.advice import Advice
from balda_vision.cli.terminal.console import Console
from balda_vision.cli.terminal.report import report
from balda_vision.picture import Picture
from balda_vision.sources.files import is_hint
from dictionaries.files import write_atomically
from solver.errors import BaldaError, InputError, Message, cause_of

_MARK = b"balda-vision hint"
_MARK_WITHIN = 64  # Bytes from the end of the file.


@dataclass(frozen=True)
class HintFiles:
    """What `--output`, `--no-image` and `--open` ask for."""

    output: Path | None = None
    is_folder: bool = False
    enabled: bool = True
    show: bool = False

    def into_folder(self) -> "HintFiles":
        """The same for several pictures, when `output` can only be a folder."""
        if self.output and os.path.isfile(self.output):
            raise InputError(
                "With several pictures -o names a folder, but {path} is a file.", path=self.output
            )
        return replace(self, is_folder=True)

    def path_for(self, source: Path | None, picture_format: str) -> Path | None:
        """Where the hint of `source` goes; None for no hint. Standard input has no `source`."""
        if not self.enabled:
            return None
        if self.output and not (self.is_folder or os.path.isdir(self.output)):
            return self.output
        suffix = "png" if picture_format == "PNG" else "jpg"
        name = f"{source.stem if source else 'stdin'}.hint.{suffix}"
        if self.output:
            return self.output / name
        return source.with_name(name) if source else None


def refuse_overwriting(target: Path, inputs: Iterable[Path]) -> None:
    """Raise if `target` is one of `inputs`, under any name."""
    for path in inputs:
        try:
            same = target.samefile(path) and path.is_file()
        except OSError:
            continue
        if same:
            raise InputError(
                "The hint would overwrite the input {path}. Give -o another path.", path=path
            )


def refuse_foreign_file(target: Path) -> None:
    """Raise if `target` holds anything but a hint of ours, known by its name or by its mark."""
    if is_hint(target) or not os.path.isfile(target) or not (size := target.stat().st_size):
        return
    with target.open("rb") as file:
        file.seek(max(0, size - _MARK_WITHIN))
        if _MARK not in file.read():
            raise InputError(
                "{path} is not one of our hints, so it is left alone. "
                "Give -o a new name, or delete that file first.",
                path=target,
            )


def _marked(picture: bytes) -> bytes:
    """The picture file with our mark at its end, as a comment where the format has those."""
    if picture.startswith(b"\x89PNG"):
        chunk = b"tEXtSoftware\0" + _MARK
        comment = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
        return picture[:-12] + comment + picture[-12:]
    if picture.startswith(b"\xff\xd8"):
        return picture[:-2] + b"\xff\xfe" + (len(_MARK) + 2).to_bytes(2) + _MARK + picture[-2:]
    return picture + _MARK


def deliver(
    advice: Advice,
    picture: Picture,
    console: Console,
    *,
    source: str,
    target: Path | None,
    show: bool = False,
) -> int:
    """Print the advice, save its hint picture to `target` and, if `show`, open it.

    Returns the exit code: where the picture cannot be written, the text is still printed.
    """
    report(advice, console)
    failure = None
    if target:
        try:
            save_hint(advice, picture, console, target)
        except BaldaError as error:
            failure, target = error, None
    record = advice.to_json(source, str(target) if target else None, console.language)
    if failure:
        console.note(failure.message)
        record |= {"error": console.text(failure.message), "exit": failure.exit_code}
    console.emit(record)
    if target:
        console.say(Message("Hint picture: {path}", path=target))
        if show:
            open_in_viewer(target, console)
    return failure.exit_code if failure else 0


def save_hint(advice: Advice, picture: Picture, console: Console, target: Path) -> None:
    """Draw the hint and replace `target` with it, in the format that its name asks for."""
    from balda_vision.hint.drawing.compose import draw_hint, encode  # Typed boards need no OpenCV.

    pixels = draw_hint(picture, advice, console.language)
    write_picture(target, encode(pixels, target.suffix, in_place=True))


def write_picture(target: Path, data: bytes) -> None:
    """Replace `target` in one step, making its folder if need be."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        refuse_foreign_file(target)
        write_atomically(target, _marked(data))
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        raise InputError(
            "Cannot write the hint to {path}: {cause}. {remedy}",
            path=target,
            cause=cause_of(error),
            remedy=Message("Free some space, or choose another disk with -o.")
            if is_full
            else Message("Choose another place with -o."),
        ) from error


def open_in_viewer(path: Path, console: Console) -> None:
    """Start the system's viewer and leave it running."""
    import click  # typer's own `launch` cannot open a file on Windows.

    if click.launch(str(path.resolve())):
        console.note(Message("Could not start a picture viewer. Open {path} yourself.", path=path))
