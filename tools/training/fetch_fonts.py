"""Download the training fonts: `python -m tools.training.fetch_fonts`. Needs npm and apt-get."""

import re
import shutil
import subprocess
import tarfile
import tempfile
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import ImageFont

from samples.generator.fonts import FONT_FOLDER, LATIN_SUFFIX
from solver.alphabet import ALPHABET

PACKAGES = Path(__file__).with_name("font-packages.toml")
_WEB_FACE = re.compile(r"-cyrillic-((?:300|400|500|700|900)-normal|(?:400|700)-italic)\.woff$")
_NOT_LETTERS = re.compile(r"symbol|d050000l|initials|keyboard|math", re.IGNORECASE)


def fetch_fontsource(name: str) -> None:
    """Save a family's faces. Its Cyrillic files hold no digits, so each gets its Latin twin."""
    with tempfile.TemporaryDirectory() as scratch:
        _run(scratch, "npm", "pack", "--silent", f"@fontsource/{name}")
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            wanted = (m for m in archive if re.search(r"-(cyrillic|latin)-\d.*\.woff$", m.name))
            archive.extractall(scratch, wanted, filter="data")
        for path in Path(scratch).rglob("*.woff"):
            face = _WEB_FACE.search(path.name)
            if face and _has_russian(path):
                _save(TTFont(path), name, f"{face[1]}.ttf")
                latin = path.with_name(path.name.replace("-cyrillic-", "-latin-"))
                _save(TTFont(latin), name, face[1] + LATIN_SUFFIX)


def fetch_debian(package: str) -> None:
    """Save the Cyrillic faces of a package under their own family names."""
    with tempfile.TemporaryDirectory() as scratch:
        _run(scratch, "apt-get", "download", "-qq", package)
        _run(scratch, "dpkg-deb", "--extract", str(next(Path(scratch).glob("*.deb"))), ".")
        for path in _font_files(Path(scratch)):
            name = TTFont(path, lazy=True)["name"].getBestFamilyName()
            family = re.sub(r"\W+", "-", name.lower(), flags=re.ASCII)
            if _has_russian(path) and not _NOT_LETTERS.search(family):
                (FONT_FOLDER / family).mkdir(parents=True, exist_ok=True)
                shutil.copy(path, FONT_FOLDER / family / f"{path.stem}.ttf")


def _font_files(folder: Path) -> Iterator[Path]:
    return (p for p in sorted(folder.rglob("*.[ot]tf")) if p.is_file() and not p.is_symlink())


def _has_russian(path: Path) -> bool:
    """Whether every letter is there and leaves ink: some fonts list letters that are blank."""
    listed, font = TTFont(path, lazy=True).getBestCmap() or (), ImageFont.truetype(path, 40)
    letters = ALPHABET + ALPHABET.lower() + "Ёё"
    return all(ord(letter) in listed and font.getmask(letter).getbbox() for letter in letters)


def _save(font: TTFont, family: str, name: str) -> None:
    (FONT_FOLDER / family).mkdir(parents=True, exist_ok=True)
    font.flavor = None
    font.save(FONT_FOLDER / family / name)


def _run(folder: str, *command: str) -> None:
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def main() -> None:
    packages = tomllib.loads(PACKAGES.read_text(encoding="utf-8"))
    with ThreadPoolExecutor(4) as pool:
        jobs = [pool.submit(fetch_fontsource, name) for name in packages["fontsource"].split()]
        jobs += [pool.submit(fetch_debian, name) for name in packages["debian"].split()]
    for job in jobs:
        job.result()
    print(f"{len(list(FONT_FOLDER.iterdir()))} families in {FONT_FOLDER}")


if __name__ == "__main__":
    main()
