"""The plainest of boards, for tests that are about something other than the reader."""

import io

from PIL import Image, ImageDraw, ImageFont

_CELL = 80


def plain_screen(rows):
    """A 480×800 PNG of a 5×5 board: black capitals in a ruled grid."""
    image = Image.new("RGB", (480, 800), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.truetype("DejaVuSans.ttf", 50)
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            x, y = 40 + column * _CELL, 200 + row * _CELL
            draw.rectangle((x, y, x + _CELL, y + _CELL), outline="grey", width=2)
            draw.text((x + _CELL / 2, y + _CELL / 2), letter.strip("."), "black", font, "mm")
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
