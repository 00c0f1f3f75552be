"""Installs the last commit from a git URL into a new environment, and runs it outside the checkout.

pip builds a wheel on the way, so this also proves that the wheel holds every data file.
Usage: python -m tools.package_test SAMPLE, where SAMPLE is a picture with its label beside it.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from balda_vision.evaluation import load_case

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("balda_vision", "dictionaries", "solver")


def main() -> None:
    """Exit with a message at the first thing that is amiss."""
    sample = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "env", with_pip=True)
        programs = folder / "env" / "bin"
        _run(folder, programs / "pip", "install", "--quiet", f"git+{ROOT.as_uri()}")

        installed = next(folder.glob("env/lib/*/site-packages"))
        tracked = _run(ROOT, "git", "ls-tree", "-r", "--name-only", "HEAD", *PACKAGES).splitlines()
        if missing := [path for path in tracked if not (installed / path).exists()]:
            sys.exit(f"The wheel lacks: {', '.join(missing)}")

        shutil.copy(sample, folder)
        print(_run(folder, programs / "balda-vision", "doctor"))
        answer = json.loads(_run(folder, programs / "balda-vision", sample.name, "--json"))
        label = load_case(sample).board
        if (
            not label
            or answer["board"] != list(label.rows)
            or not (folder / answer["image"]).exists()
        ):
            sys.exit(f"The installed command misread {sample.name} or drew no hint: {answer}")
    print("Installed from a git URL, the command runs outside the checkout.")


def _run(folder: Path, *command: str | Path) -> str:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {
        "BALDA_VISION_CACHE": str(folder / "cache"),
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    }
    return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")


if __name__ == "__main__":
    main()
