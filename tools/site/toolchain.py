"""Emscripten, and a Python of Pyodide's version for its headers and its bytecode compiler.

Both come from conda-forge. The `py-rattler` library installs them, so no conda program is needed.
"""

import asyncio
from functools import cache
from pathlib import Path

import rattler

from tools.site.places import cached_folder

PYTHON = "3.14"
"""Pyodide's Python. Bytecode and headers are the same within such a version."""

PLATFORM = "pyemscripten_2026_0_wasm32"
"""The tag of the wheels that this Pyodide loads."""

_PACKAGES = ("emscripten ==4.0.9", "clang ==21.1.8", f"python =={PYTHON}.8")


@cache
def toolchain() -> Path:
    """The folder with `bin/emcc`, `bin/python` and `include/`. The first call downloads 0.5 GB."""
    inputs = [package.encode() for package in _PACKAGES]
    return cached_folder("toolchain", inputs, lambda folder: asyncio.run(_install(folder)))


async def _install(folder: Path) -> None:
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], _PACKAGES, virtual_packages=machine)
    # Emscripten's own script runs `npm install` when it is linked, for features not used here.
    await rattler.install(records, folder, execute_link_scripts=False, show_progress=False)
