"""The compiled kernel and its source agree, and the source runs whenever it must."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from solver import kernel

ROOT = Path(__file__).parents[3]
WHICH_KERNEL = "from solver.kernel import is_compiled; print(is_compiled())"
ANALYSES = """
from random import Random
from solver.search import plan
from solver.search.analysis import analyse, perft
from tests.solver import oracle

plan.INTERPRETED_SLOWDOWN, plan.DEFAULT_WORK, plan.EXHAUSTIVE_WORK = 1, 60_000, 60_000
for size, empty_count, diagonal in (3, 5, True), (5, 14, False), (5, 4, False), (9, 60, True):
    random = Random(size)
    words = oracle.random_words(random, 80)
    dictionary = oracle.dictionary_of(words[5:]).amended(add=words[:5])
    board = oracle.random_board(random, size, empty_count)
    print(analyse(board, dictionary, diagonal=diagonal, top=0, avoid=[(1, 1)]))
    unsure = oracle.unsure_dictionary({oracle.EVERYDAY: words[::4], oracle.RARE: words[1::4]})
    print(analyse(board, unsure, diagonal=diagonal))
    print(perft(board, 2 if size < 9 else 1, dictionary, diagonal=diagonal))
"""

needs_build = pytest.mark.skipif(not kernel.is_compiled(), reason="the kernel is not compiled")


def python(*arguments, folder=ROOT, **variables):
    command, environment = (
        [sys.executable, *arguments],
        os.environ | {"PYTHONUTF8": "1"} | variables,
    )
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().strip()


@needs_build
def test_compiled_and_interpreted_kernels_do_the_same_work_and_give_the_same_answers():
    compiled = python("-c", WHICH_KERNEL + ANALYSES).splitlines()
    interpreted = python("-c", WHICH_KERNEL + ANALYSES, BALDA_VISION_INTERPRET="1").splitlines()
    assert (compiled[0], interpreted[0]) == ("True", "False")
    assert compiled[1:] == interpreted[1:]
    assert "reply='" in compiled[4]


@needs_build
@pytest.mark.parametrize("edited", ["search.py", "grid.pxd"])
def test_a_stale_build_is_not_used(tmp_path, edited):
    shutil.copytree(ROOT / "solver", tmp_path / "solver")
    assert python("-c", WHICH_KERNEL, folder=tmp_path) == "True"
    with (tmp_path / "solver" / "kernel" / edited).open("a") as source:
        source.write("# An edit.\n")
    assert python("-c", WHICH_KERNEL, folder=tmp_path) == "False"


@needs_build
def test_a_partial_build_is_not_used(tmp_path):
    shutil.copytree(ROOT / "solver", tmp_path / "solver")
    for module in tmp_path.glob("solver/kernel/native_*/grid.*"):
        module.unlink()
    assert python("-c", WHICH_KERNEL, folder=tmp_path) == "False"


@pytest.mark.skipif(sys.platform == "win32", reason="CC does not choose the compiler there")
def test_the_build_survives_having_no_compiler(tmp_path):
    shutil.copytree(ROOT / "solver", tmp_path / "solver", ignore=shutil.ignore_patterns("native_*"))
    shutil.copy(ROOT / "setup.py", tmp_path)
    for types in set(tmp_path.glob("solver/kernel/*.pxd")) - set(tmp_path.glob("**/meter.pxd")):
        types.unlink()  # One module shows as much as all, in a tenth of the time.
    python("setup.py", "build_ext", "--inplace", folder=tmp_path, CC="no-such-compiler")
    assert (
        python("-c", "import solver.search.analysis; " + WHICH_KERNEL, folder=tmp_path) == "False"
    )
