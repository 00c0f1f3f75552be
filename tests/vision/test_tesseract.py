"""Life without Tesseract, and what `--debug` keeps."""

import pytest

from balda_vision.errors import ToolError
from balda_vision.settings import Ocr
from balda_vision.vision import tesseract
from balda_vision.vision.networks import MODEL_FOLDER
from tests.vision.helpers import BOARD, draw, read


@pytest.mark.parametrize(
    ("variable", "cause"), [("PATH", "not installed"), ("TESSDATA_PREFIX", "no Russian")]
)
def test_the_model_reads_alone_and_says_why(variable, cause, monkeypatch, tmp_path):
    monkeypatch.setenv(variable, str(tmp_path))
    reading = read(draw().image, read_used=True)
    assert reading.board == BOARD
    assert [cause in str(note) for note in reading.notes] == [True]
    assert read(draw().image, ocr=Ocr.BUILTIN).notes == ()
    with pytest.raises(ToolError, match=cause):
        read(draw().image, ocr=Ocr.TESSERACT)


@pytest.mark.parametrize(
    "behaviour",
    [
        "echo broken >&2; exit 1",
        "printf '\\316\\370\\350\\341\\352\\340' >&2; exit 1",
        'echo garbage > "$2.tsv"',
        ': > "$2.tsv"',
        "printf '\\316\\370\\377' > \"$2.tsv\"",
        "printf 'left\\ttop\\twidth\\theight\\tconf\\ttext\\na\\tb\\n' > \"$2.tsv\"",
        "kill -SEGV $$",
        "exit 0",
    ],
    ids=["fails", "CP1251", "garbage", "empty", "bytes", "bad row", "crashes", "no file"],
)
def test_a_fake_tesseract_that_misbehaves(behaviour, monkeypatch, tmp_path):
    program = tmp_path / "tesseract"
    program.write_text(f"#!/bin/sh\n{behaviour}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    reading = read(draw().image, read_used=True)
    assert reading.board == BOARD
    assert ["Tesseract failed" in str(note) for note in reading.notes] == [True]
    with pytest.raises(ToolError, match="--ocr builtin") as failure:
        read(draw().image, ocr=Ocr.TESSERACT)
    assert failure.value.exit_code == 4


def test_a_tesseract_that_hangs_is_waited_for_once(monkeypatch, tmp_path):
    program = tmp_path / "tesseract"
    program.write_text(f"#!/bin/sh\necho >> {tmp_path}/calls\nexec /bin/sleep 60\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tesseract, "TIMEOUT_SECONDS", 0.5)
    for _ in range(2):
        (note,) = read(draw().image).notes
        assert "did not answer" in str(note)
    assert (tmp_path / "calls").read_text() == "\n"


def test_the_windows_folder_is_searched(monkeypatch, tmp_path):
    program = tmp_path / "Tesseract-OCR" / "tesseract"
    program.parent.mkdir()
    program.touch(0o755)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    assert tesseract.find_program() == str(program)


def test_debug_saves_each_stage(tmp_path):
    read(draw().image, debug=tmp_path / "стадии")
    stages = ["1-overview", "2-grid", "3-cells", "4-letters", "5-tesseract", "6-scores"]
    assert sorted(path.stem for path in (tmp_path / "стадии").iterdir()) == stages


def test_the_models_stay_under_three_megabytes():
    assert 0 < sum(path.stat().st_size for path in MODEL_FOLDER.glob("*.onnx")) < 3_000_000
