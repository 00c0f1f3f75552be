"""The routes, as the page uses them and with bad input."""

import base64
import io
import json
import re
import subprocess
import sys
from dataclasses import replace
from urllib.parse import quote

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from balda_vision.advice import advise_board
from dictionaries import saved_words
from solver.board import Board
from tests.web.serving import AFTER_KASKA, MIDGAME, QUICK, SCREEN, encoded, scene, screenshot

FIELDS = [
    "board",
    "used",
    "doubtful",
    "suspects",
    "through",
    "corners",
    "move",
    "words",
    "diagonal",
    "yo",
    "size",
    "lists",
    "warnings",
    "names",
    "shown_score",
    "corrections",
]
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 10) | st.floats() | st.text("АБВ./<x\ud800"),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["cell", "word", "alternatives"]), inner)
    ),
    max_leaves=8,
)


def words_of(reply):
    return [move["word"] for move in reply.json["moves"]]


def shares(corners):
    return (corners / SCREEN).tolist()


def test_the_advice_is_the_commands(site):
    expected = advise_board(Board.parse(MIDGAME), replace(QUICK, used=("КАСКА", "ФАКС"))).to_json()
    answer = site.advise(board=MIDGAME, used=["каска", "ФАКС"]).json
    assert answer["moves"] == expected["moves"]
    assert answer["used"] == expected["used"]


def test_a_doubt_under_the_best_move_brings_a_warning_and_a_safe_move(site):
    cell = [3, 1]  # The first letter of КАСКАД, which no other place offers.
    answer = site.advise(board=MIDGAME, doubtful=[{"cell": cell, "alternatives": ["Ж"]}]).json
    assert cell not in answer["safe"]["path"]
    assert answer["safe"]["word"] in answer["warning"]


def test_candidates_pass_through_the_cell_and_are_unplayed(site):
    assert site.advise(board=AFTER_KASKA, through=[3, 1]).json["candidates"][0] == "КАСКА"
    others = site.advise(board=AFTER_KASKA, through=[3, 1], used=["КАСКА"]).json["candidates"]
    assert not {"КАСКА", "МАСКА"} & set(others)


def test_rarer_words_are_pointed_to_where_no_other_is_left(site):
    answer = site.advise(board="ЪЪЪЪ/.ЫЩА/ЪЪЪЪ/ЪЪЪЪ").json
    assert answer["moves"] == []
    assert "ТЫЩА" in answer["no_move"]
    assert "“Rare too”" in answer["no_move"]


def test_a_full_board_says_that_the_game_is_over(site):
    answer = site.advise(board="ДОМ/КОТ/СОН").json
    assert (answer["moves"], answer["no_move"]) == ([], "The board is full: the game is over.")


def test_a_refused_word_joins_the_saved_list_until_it_is_taken_back(site):
    best = words_of(site.advise(board=MIDGAME))[0]
    site.ask("PUT", f"/api/refused/{quote(best)}")
    assert saved_words.load().banned == (best,)
    assert best not in words_of(site.advise(board=MIDGAME))
    site.ask("DELETE", f"/api/refused/{quote(best)}")
    assert saved_words.load().banned == ()
    assert words_of(site.advise(board=MIDGAME))[0] == best


def test_only_a_word_can_be_refused(site):
    assert site.ask("PUT", "/api/refused/%3Cb%3E%0A1").status == 400
    assert saved_words.load().banned == ()


@pytest.mark.parametrize("body", [b"", b"[]", b"{", b"\xff\xfe\xfd", b"[" * 100_000, b"{}"])
def test_a_bad_body_gets_a_message(site, body):
    reply = site.ask("POST", "/api/advice", body)
    assert (reply.status, reply.json["exit"]) == (400, 2)


@settings(max_examples=120)
@given(field=st.sampled_from(FIELDS), value=ANY_JSON)
def test_no_value_of_a_field_breaks_the_server(site, field, value):
    reply = site.advise(**{"board": "ДОМ/КОТ/СО.", field: value})
    assert ("moves" if reply.status == 200 else "error") in reply.json


@pytest.mark.parametrize(
    "corners",
    [[[0.5, 0.5]] * 4, [[0, 0], [1, 1], [1, 0], [0, 1]], [[0, 0], [1, 0], [2, 0], [0, 1]]],
)
def test_corners_that_frame_no_board_are_refused(site, corners):
    reply = site.hint(screenshot(), board=MIDGAME, corners=corners)
    assert (reply.status, "corners" in reply.json["error"]) == (400, True)


@settings(max_examples=60)
@given(
    size=st.tuples(st.integers(1, 200), st.integers(1, 200)),
    centre=st.tuples(st.floats(-0.5, 1.5), st.floats(-0.5, 1.5)),
    reaches=st.lists(st.sampled_from([0, 0.004, 0.01, 0.3, 1.4]), min_size=4, max_size=4),
    way=st.sampled_from([1, -1]),
)
def test_no_corners_on_any_picture_break_the_server(site, size, centre, reaches, way):
    corners = centre + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * np.c_[reaches]
    picture = encoded(Image.new("RGB", size))
    reply = site.hint(picture, board=".../КОТ/...", corners=corners[::way].tolist())
    assert reply.status in (200, 400)


@settings(max_examples=60)
@given(
    path=st.sampled_from(["/api/read", "/api/hint", "/api/advice"]),
    start=st.sampled_from([b"", b"\n", b'{"board": "', '{"board": "кот"}\n'.encode()]),
    kept=st.integers(0, 200),
    noise=st.binary(max_size=40),
)
def test_no_body_breaks_the_server(site, path, start, kept, noise):
    reply = site.ask("POST", path, start + screenshot()[:kept] + noise)
    assert reply.status == 200 or (reply.status, reply.json["exit"]) == (400, 2)


def test_a_picture_is_read_with_corners_as_shares(site):
    reading = site.ask("POST", "/api/read", screenshot()).json
    assert "/".join(reading["board"]) == MIDGAME
    assert np.allclose(reading["corners"], shares(scene().corners), atol=0.03)


def test_a_correction_reaches_the_lists_and_leaves_the_cell_as_it_was_read(site):
    misprinted = "...../...../МАСКА/.Ж.../....."
    picture = screenshot(misprinted, ("КАСКА",))
    rules = quote(json.dumps({"corrections": [{"cell": [3, 1], "letter": "к"}]}))
    reading = site.ask("POST", f"/api/read?rules={rules}", picture).json
    assert ("/".join(reading["board"]), reading["used"]) == (misprinted, ["КАСКА"])


def test_a_typed_game_needs_no_library_that_a_browser_lacks():
    script = """
import sys
from balda_vision.i18n import Language
from balda_vision.settings import Settings
from balda_vision.web.service import respond
request = '{"events": [{"type": "started", "text": "кот"}]}'
assert respond("game", request, Settings(depth=1), Language.RU).status == 200
assert not {"numpy", "cv2", "PIL", "starlette"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_preview_is_upright_and_small(site):
    exif = Image.Exif()
    exif[0x0112] = 6
    sideways = scene().image.resize((1440, 2560)).transpose(Image.Transpose.ROTATE_90)
    reading = site.ask("POST", "/api/read", encoded(sideways, "JPEG", exif=exif)).json
    preview = Image.open(io.BytesIO(base64.b64decode(reading["preview"]["url"].split(",")[1])))
    assert (
        preview.size == (reading["preview"]["width"], reading["preview"]["height"]) == (900, 1600)
    )
    assert np.allclose(reading["corners"], shares(scene().corners), atol=0.03)


@pytest.mark.parametrize(
    ("make", "status", "exit_code"),
    [
        (lambda: b"", 400, 2),
        (lambda: b"not a picture", 400, 2),
        (lambda: screenshot()[:2000], 400, 2),
        (lambda: encoded(Image.new("RGB", (400, 400), "white")), 422, 3),
    ],
)
def test_a_bad_picture_gets_a_message_in_the_users_language(site, make, status, exit_code):
    reply = site.ask("POST", "/api/read", make(), accept_language="ru")
    assert (reply.status, reply.json["exit"]) == (status, exit_code)
    assert "А" <= reply.json["error"][0] <= "Я"
    assert not re.search(" --|balda-vision ", reply.json["error"])


def test_the_hint_shows_the_chosen_move_in_its_cell(site):
    moves = site.advise(board=MIDGAME).json["moves"]
    move = next(move for move in moves if move["cell"] != moves[0]["cell"])
    reply = site.hint(screenshot(), board=MIDGAME, corners=shares(scene().corners), move=move)
    assert reply.headers["Content-Type"] == "image/png"
    hint, original = Image.open(io.BytesIO(reply.body)), scene().image.convert("RGB")
    top_left, _, bottom_right, _ = scene().corners
    side = (bottom_right - top_left) / 5

    def change_in(cell):
        start = top_left + side * (np.array(cell[::-1]) + 0.25)
        box = tuple(map(round, (*start, *(start + side / 2))))
        return np.abs(np.array(hint.crop(box), int) - np.array(original.crop(box))).mean()

    assert change_in(move["cell"]) > 20
    assert change_in(moves[0]["cell"]) < 2
