"""Makes the README's picture from the command's own hints: `python -m tools.poster`."""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from dictionaries.files import write_atomically

ROOT = Path(__file__).parent.parent
PICTURES = ("demo.png", "photo-08.jpg", "notebook-09.jpg")
HEIGHT, GAP, RADIUS = 900, 28, 26


def main() -> None:
    """Set the hints side by side at one height, with rounded corners, on no background."""
    hints = [_hint(ROOT / "samples" / name) for name in PICTURES]
    poster = Image.new("RGBA", (sum(hint.width + GAP for hint in hints) - GAP, HEIGHT))
    left = 0
    for hint in hints:
        mask = Image.new("L", (hint.width * 4, HEIGHT * 4))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), RADIUS * 4, 255)
        hint.putalpha(mask.reduce(4))
        poster.paste(hint, (left, 0))
        left += hint.width + GAP
    buffer = io.BytesIO()
    poster.save(buffer, "WEBP", quality=88)
    write_atomically(ROOT / "docs" / "hints.webp", buffer.getvalue())


def _hint(picture: Path) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder) / "hint.png"
        command = [sys.executable, "-m", "balda_vision", str(picture), "--lang", "en"]
        subprocess.run([*command, "-o", str(target)], check=True, stdout=subprocess.DEVNULL)
        hint = Image.open(target).convert("RGB")
    return hint.resize((hint.width * HEIGHT // hint.height, HEIGHT), Image.Resampling.LANCZOS)


if __name__ == "__main__":
    main()
