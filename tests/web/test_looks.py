"""The layout at each size, the two themes, and what the page loads."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

LARGEST = "/".join(["." * 9] * 3 + ["...ОС....", "ТЕЛЕВИЗОР"] + ["." * 9] * 4)
SCREENS = {
    "phone": (360, 640),
    "narrow phone": (320, 560),
    "phone on its side": (740, 360),
    "desktop": (1366, 768),
}
TEXT_ON_GROUND = [
    ("ink", "page"),
    ("muted", "page"),
    ("muted", "well"),
    ("muted", "new-wash"),
    ("path", "page"),
    ("path-ink", "path-tile"),
    ("new-ink", "card"),
    ("doubt-ink", "doubt-wash"),
    ("bad-ink", "bad-wash"),
]


def luminance(player, name):
    colour = player.page.evaluate(
        "name => getComputedStyle(document.body).getPropertyValue(`--${name}`)", name
    )
    channels = np.array(Image.new("RGB", (1, 1), colour).getpixel((0, 0))) / 255
    linear = np.where(channels > 0.04045, ((channels + 0.055) / 1.055) ** 2.4, channels / 12.92)
    return linear @ [0.2126, 0.7152, 0.0722]


def test_the_move_and_the_whole_board_need_no_scrolling(visit):
    player = visit(locale="ru-RU")
    player.type_game(LARGEST)
    for screen, (width, height) in SCREENS.items():
        player.page.set_viewport_size({"width": width, "height": height})
        for part in ("#headline-word", "#play", "#refuse", "#board", "#undo"):
            assert player.sees(part), (screen, part)
        assert player.page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_the_theme_follows_the_system_and_is_legible(player, scheme):
    player.page.emulate_media(color_scheme=scheme)
    brightness = np.array(Image.open(io.BytesIO(player.page.screenshot())).convert("L")).mean()
    assert (brightness > 128) == (scheme == "light")
    for pair in TEXT_ON_GROUND:
        darker, lighter = sorted(luminance(player, name) + 0.05 for name in pair)
        assert lighter / darker >= 4.5, pair


def test_every_control_has_a_name_and_everything_comes_from_the_server(player, site):
    player.type_game(LARGEST)
    player.tap("Play it")
    for role in ("button", "textbox", "radio", "gridcell"):
        named = player.page.get_by_role(role, name=re.compile(r"\S"))
        expect(player.page.get_by_role(role)).to_have_count(named.count())
    loaded = player.page.evaluate("performance.getEntriesByType('resource').map(r => r.name)")
    assert any(url.endswith(".woff2") for url in loaded)
    assert all(url.startswith(site.url) for url in loaded)
