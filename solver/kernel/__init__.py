"""Move generation and search: plain Python that Cython compiles with the types in the `.pxd` files.

The kernel knows numbers only. A *cell* is a place in reading order, a *letter* a place in the
alphabet, a *word* a number in the dictionary, and a *move* all three packed in one integer.

C integers overflow where Python's do not, so the code keeps every value within its declared type.
Kernel objects share no state: each thread makes its own.

`setup.py` puts the compiled modules in a folder named after a checksum of these sources. After an
edit that folder is no longer found and the sources run, so a stale build can never hide a change.
"""

import os
import zlib
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

INTERPRET_VARIABLE = "BALDA_VISION_INTERPRET"

_FOLDER = Path(__file__).parent


def module_names() -> list[str]:
    """The modules that are compiled: those with a `.pxd` file."""
    return sorted(path.stem for path in _FOLDER.glob("*.pxd"))


def native_folder() -> Path:
    """Where the modules compiled from the sources, as they are now, belong."""
    paths = (_FOLDER / (name + suffix) for name in module_names() for suffix in (".py", ".pxd"))
    return _FOLDER / f"native_{zlib.crc32(b''.join(map(Path.read_bytes, paths))):08x}"


def is_compiled() -> bool:
    """Whether the kernel runs as native code, and not in the interpreter."""
    return _compiled


def _is_built(folder: Path) -> bool:
    """Compiled modules call each other directly, so it must be all of them or none."""
    names = module_names()
    return bool(names) and all((folder / (name + EXTENSION_SUFFIXES[0])).exists() for name in names)


_native = native_folder()
_compiled = not os.environ.get(INTERPRET_VARIABLE) and _is_built(_native)
if _compiled:
    __path__.insert(0, str(_native))
