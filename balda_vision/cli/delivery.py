"""The step that ends every reading: print the advice, and save its hint picture."""

from pathlib import Path
from typing import TYPE_CHECKING

from balda_vision.advice import Advice
from balda_vision.cli.hint_files import save_hint
from balda_vision.cli.terminal.console import Console
from balda_vision.cli.terminal.report import report
from balda_vision.cli.viewer import open_in_viewer
from solver.errors import BaldaError, Message

if TYPE_CHECKING:
    from balda_vision.picture import Picture


def deliver(
    advice: Advice,
    picture: "Picture",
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
    record = advice.to_json(source, str(target) if target else None)
    if failure:
        console.note(failure.message)
        record |= {"error": console.text(failure.message), "exit": failure.exit_code}
    console.emit(record)
    if target:
        console.say(Message("Hint picture: {path}", path=target))
        if show and (problem := open_in_viewer(target)):
            console.note(problem)
    return failure.exit_code if failure else 0
