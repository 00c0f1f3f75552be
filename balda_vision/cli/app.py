"""Picks the command, runs it, and turns every failure into a message and an exit code."""

import contextlib
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn, cast

import typer
from typer.core import TyperCommand

from balda_vision import __version__
from balda_vision.cli.failures import explained
from balda_vision.cli.terminal.console import Console
from balda_vision.cli.usage import COMMANDS, help_page, operand_places, parse
from balda_vision.i18n import Language, system_language
from solver.errors import BaldaError, InputError

PROGRAM = "balda-vision"
DEFAULT_COMMAND = "pictures"
INTERRUPTED = 130

_HELP_OPTIONS = frozenset({"-h", "--help"})


def main() -> NoReturn:
    """The `balda-vision` program."""
    _tune_process()
    _prepare_output()
    try:
        code = run(_arguments())
        sys.stdout.flush()
    except OSError as error:  # Standard output is gone, and must not be flushed again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A closed pipe means that its reader, such as `head`, has all that it wants.
        code = 0 if isinstance(error, BrokenPipeError) else InputError.exit_code
    except KeyboardInterrupt:
        code = INTERRUPTED
    gc.freeze()  # Skips the last garbage collection, which is slow after OpenCV and NumPy.
    sys.exit(code)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit code."""
    if "--version" in arguments:
        print(f"{PROGRAM} {__version__}")
        return 0
    console = _console_for(arguments)
    name, rest = _split_command(list(arguments))
    try:
        with explained(debug=any(argument.startswith("--debug") for argument in rest)):
            return _invoke(name, rest, console.language)
    except BaldaError as error:
        return console.fail(error)


def load_command(name: str) -> TyperCommand:
    """Import one command, so that it does not wait for the libraries of the others."""
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command()(import_module(f"balda_vision.cli.commands.{name}").command)
    return cast(TyperCommand, typer.main.get_command(app))


def _invoke(name: str, arguments: list[str], language: Language) -> int:
    command = load_command(name)
    program = PROGRAM if name == DEFAULT_COMMAND else f"{PROGRAM} {name}"
    if _HELP_OPTIONS & set(arguments):
        print(help_page(command, program, language), flush=True)
        return 0
    with parse(command, program, arguments) as context:
        return int(command.invoke(context) or 0)


def _split_command(arguments: list[str]) -> tuple[str, list[str]]:
    """The command's name, which is the first operand, and the arguments before and after it."""
    if arguments[:1] in ([], ["help"]):
        arguments = [*arguments[1:], "--help"]
    places = [place for place, argument in enumerate(arguments) if argument in COMMANDS][:1]
    if places and places != [0]:  # It may be a value, as in `-o check`.
        places = operand_places(arguments, load_command(DEFAULT_COMMAND))
    if places and (name := arguments[places[0]]) in COMMANDS and "--" not in arguments[: places[0]]:
        return name, arguments[: places[0]] + arguments[places[0] + 1 :]
    return DEFAULT_COMMAND, arguments


def _console_for(arguments: Sequence[str]) -> Console:
    """A console for failures, which must honour `--json` and `--lang` even if parsing fails."""
    language = system_language()
    for previous, argument in zip(("", *arguments), arguments, strict=False):
        for candidate in Language:
            if f"--lang={candidate}" in (argument, f"{previous}={argument}"):
                language = candidate
    return Console(language, json="--json" in arguments)


def _arguments() -> list[str]:
    """The command line, with `~` and `*.png` expanded where the shell leaves that to us."""
    if sys.platform != "win32":
        return sys.argv[1:]
    from glob import glob

    patterns = map(os.path.expanduser, sys.argv[1:])
    return [match for pattern in patterns for match in sorted(glob(pattern)) or [pattern]]  # noqa: PTH207


def _prepare_output() -> None:
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # Or the classic console prints colour codes as text.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(OSError, ValueError):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _tune_process() -> None:
    """Our matrices are tiny: starting BLAS threads would cost more than they could save."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # Imports make many objects and next to no garbage.
