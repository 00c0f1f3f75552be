"""Shows a picture in the system's viewer."""

import os
import subprocess
import sys
from pathlib import Path

from solver.errors import Message

_PATIENCE_SECONDS = 0.5  # A launcher that finds no viewer says so at once; one that does may stay.


def open_in_viewer(path: Path) -> Message | None:
    """Start the viewer and leave it running. Returns what went wrong, if anything did."""
    try:
        if _launch(path.resolve()):
            return None
    except OSError:
        pass
    return Message("Could not start a picture viewer. Open {path} yourself.", path=path)


def _launch(path: Path) -> bool:
    if sys.platform == "win32":
        os.startfile(path)
        return True
    launcher = subprocess.Popen(
        ["open" if sys.platform == "darwin" else "xdg-open", str(path)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        return launcher.wait(_PATIENCE_SECONDS) == 0
    except subprocess.TimeoutExpired:
        return True
