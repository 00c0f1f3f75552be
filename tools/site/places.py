"""Where the build finds its inputs, and where it keeps what takes long to make."""

import hashlib
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
BROWSER = ROOT / "browser"
NODE_MODULES = ROOT / "node_modules"
SITE = ROOT / "site"
CACHE = ROOT / ".cache" / "site"


def digest(parts: Iterable[bytes]) -> str:
    """A short name for this content."""
    return hashlib.sha256(b"".join(hashlib.sha256(p).digest() for p in parts)).hexdigest()[:12]


def cached_folder(name: str, inputs: Iterable[bytes], fill: Callable[[Path], object]) -> Path:
    """The folder that `fill` made from these inputs. It is made again only when they change."""
    folder = CACHE / f"{name}-{digest(inputs)}"
    finished = folder.with_suffix(".done")
    if not finished.exists():
        print(f"Preparing {name}…", flush=True)
        for outdated in CACHE.glob(f"{name}-*"):
            shutil.rmtree(outdated) if outdated.is_dir() else outdated.unlink()
        folder.mkdir(parents=True)
        fill(folder)
        finished.touch()
    return folder


def files_in(folder: Path, pattern: str = "*") -> dict[str, bytes]:
    """The content of each matching file below `folder`, by its relative path."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob(pattern))
        if path.is_file() and "__pycache__" not in path.parts
    }


def write_files(files: dict[str, bytes], folder: Path) -> None:
    """The reverse of `files_in`."""
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
