"""The fonts that pictures are drawn with, and their split into training and held-out families."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from random import Random

from PIL import ImageFont

FONT_FOLDER = Path(__file__).parents[2] / ".cache" / "fonts"
LATIN_SUFFIX = ".latin"

# Families that copy another's letter shapes must fall on the same side of the split.
_CLONES = {
    "arimo": "liberation",
    "tinos": "liberation",
    "cousine": "liberation",
    "carlito": "lato",
    "freesans": "nimbus",
    "monoisome": "monoid",
}
_SCRIPT = re.compile(
    r"amatic|bad-script|caveat|dkg|great-vibes|isabella|lobster|marck|pacifico|triod|z003|chancery"
)


@dataclass(frozen=True)
class Face:
    """One weight and slant of a family."""

    family: str
    path: Path

    @cached_property
    def is_script(self) -> bool:
        """Whether it imitates handwriting or calligraphy."""
        return bool(_SCRIPT.search(self.family))

    @cached_property
    def is_slanted(self) -> bool:
        return bool(re.search(r"ital|obli|slant|I$", self.path.stem, re.IGNORECASE))

    def font(self, size: float, text: str) -> ImageFont.FreeTypeFont:
        """The font that draws `text` with capitals about `size` pixels high."""
        latin = self.path.with_suffix(LATIN_SUFFIX)
        path = latin if text.isascii() and latin.exists() else self.path
        return _open(path, max(4, round(size / _cap_height(self.path))))


Family = Sequence[Face]

# Pillow finds these in the system's font folders. Tests need no others.
SYSTEM_FAMILIES: Sequence[Family] = [
    [Face(name, Path(f"{name}{weight}.ttf")) for weight in ("", "-Bold")]
    for name in ("DejaVuSans", "DejaVuSerif", "DejaVuSansMono")
]


def downloaded_families(*, held_out: bool) -> list[Family]:
    """The families that the reader is trained on, or the one in seven kept out of training."""
    if not FONT_FOLDER.is_dir():
        raise SystemExit("The fonts are not downloaded yet: run `make fonts`.")
    return [
        [Face(folder.name, path) for path in sorted(folder.glob("*.ttf"))]
        for folder in sorted(FONT_FOLDER.iterdir())
        if _is_held_out(folder.name) == held_out
    ]


def pick_face(families: Sequence[Family], random: Random) -> Face:
    """A random face, upright more often than not, as in real apps."""
    faces = random.choice(families)
    return random.choices(faces, [0.35 if face.is_slanted else 1 for face in faces])[0]


def _is_held_out(family: str) -> bool:
    """Split by the name's first word, so that Roboto Mono goes wherever Roboto does."""
    root = family.split("-")[0]
    return zlib.crc32(_CLONES.get(root, root).encode()) % 7 == 0


@lru_cache(maxsize=64)
def _open(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _cap_height(path: Path) -> float:
    _, top, _, bottom = _open(path, 100).getbbox("Н", anchor="ls")
    return (bottom - top) / 100
