"""Hint pictures as files: where they go, and writing them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from balda_vision.advice import Advice
from balda_vision.cli.terminal.console import Console
from dictionaries.files import write_atomically
from solver.errors import InputError, cause_of

if TYPE_CHECKING:
    from balda_vision.picture import Picture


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


def is_hint(path: Path) -> bool:
    """Whether the file is named `*.hint.*`, as our own output is."""
    return ".hint." in path.name.lower()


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


def save_hint(advice: Advice, picture: "Picture", console: Console, target: Path) -> None:
    """Draw the hint and replace `target` with it, in the format that its name asks for."""
    from balda_vision.hint.drawing.compose import draw_hint, encode  # Typed boards need no OpenCV.

    data = encode(draw_hint(picture, advice, console.language), target.suffix)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, data)
    except OSError as error:
        raise InputError(
            "Cannot write the hint to {path}: {cause}. Choose another place with -o.",
            path=target,
            cause=cause_of(error),
        ) from error
