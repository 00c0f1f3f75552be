"""The flaws of everyday pictures change no letter, and leave an empty cell empty with no doubt."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from balda_vision.settings import Ocr
from samples.generator.camera import photograph, scanner_filter, striped_shadow
from samples.generator.fonts import SYSTEM_FAMILIES
from samples.generator.handwriting import font_hand, traced
from samples.generator.overlays import with_pointer, with_ring
from samples.generator.paper import Layout, draw_paper
from tests.vision.helpers import BOARD, FLAT, HAIRLINES, draw, read, skin_of

PAGE = Layout(squares=1, inner_lines=False, margins=(3, 3, 3, 2), line=1, bold_ruling=True)
HANDS = [traced(font_hand(SYSTEM_FAMILIES[0][0]))]
ROOT = Path(__file__).parents[2]


def page(random, **flaws):
    return draw_paper(BOARD.rows, ["КАСКА", "ФАКС"], random, HANDS, replace(PAGE, **flaws), 70)


def photo(scene, random):
    return photograph(scene, random, of_screen=False, frame=(900, 1100), tilt=20)


def assert_read_without_doubt(scene):
    reading = read(scene.image, ocr=Ocr.BUILTIN)
    assert (reading.board, reading.doubtful, reading.warnings) == (BOARD, (), ())


FLAWS = {
    "show-through": lambda random: photo(page(random, show_through=0.2), random),
    "erased pencil": lambda random: photo(page(random, erased=0.4), random),
    "a scanner's filter": lambda random: scanner_filter(photo(page(random), random), random),
    "a ring": lambda random: photo(with_ring(page(random), 5, random, on_paper=True), random),
    "a striped shadow": lambda random: photo(striped_shadow(page(random), random), random),
    "a pointer": lambda random: with_pointer(with_pointer(draw(), 5, random), 5, random),
}


@pytest.mark.parametrize("flaw", FLAWS)
def test_a_flaw_changes_no_cell_and_seldom_puts_one_in_doubt(flaw):
    readings = [read(FLAWS[flaw](Random(seed)).image, ocr=Ocr.BUILTIN) for seed in range(3)]
    assert {(reading.board, reading.warnings) for reading in readings} == {(BOARD, ())}
    assert sum(len(reading.doubtful) for reading in readings) <= len(readings)


@pytest.mark.parametrize("corner", [(0, 0), (1, 0), (1, 1)])
def test_a_number_in_the_corner_of_a_tile_is_no_letter(corner):
    assert_read_without_doubt(draw(skin=skin_of(corner_digits=corner, digits_when_empty=True)))


@pytest.mark.parametrize("inset", [0, 4, 8])
@pytest.mark.parametrize(
    "skin", [skin_of(), skin_of(FLAT, lines=HAIRLINES)], ids=["tiles", "lines"]
)
def test_a_board_cropped_tight_is_whole(skin, inset):
    assert_read_without_doubt(draw(skin=skin).cropped((150 + inset,) * 2 + (600 - inset,) * 2))


def test_the_reading_is_the_same_without_vector_instructions():
    script = """
import sys
from balda_vision import read_board
for path in sys.argv[1:]:
    reading = read_board(path)
    print(ascii((reading.board.rows, reading.doubtful, reading.warnings, reading.used)))
"""
    pictures = sorted(ROOT.glob("samples/*-0[89].*g"))
    features = " ".join(np.show_config("dicts")["SIMD Extensions"].get("found", []))
    plain = {
        "NPY_DISABLE_CPU_FEATURES": features,
        "OPENCV_CPU_DISABLE": "AVX2,FMA3,AVX512-SKX",
        "OPENCV_IPP": "disabled",
    }
    usual, without = (
        subprocess.run(
            [sys.executable, "-c", script, *pictures],
            env=os.environ | changes,
            capture_output=True,
            check=True,
        ).stdout.splitlines()
        for changes in ({}, plain)
    )
    assert len(usual) == len(pictures) > 0
    assert usual == without
