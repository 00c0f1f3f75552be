"""The default command, on a real picture through the real readers."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from tests.cli.conftest import PROGRAM, ROWS, fake_program, spawn

# These tests are about files and exit codes, so most take the quickest way to an answer.
QUICK = ("--ocr", "builtin", "--no-read-used", "--depth", "1", "--json")


def files():
    return sorted(str(path) for path in Path().rglob("*") if path.is_file())


def test_the_whole_command_prints_a_move_and_draws_the_hint(shot, screen):
    result = spawn("shot.png")
    assert (result.code, result.err) == (0, "")
    assert "Best move: " in result.out
    assert result.out.endswith("Hint picture: shot.hint.png\n")
    with Image.open("shot.hint.png") as hint:
        assert (hint.format, hint.width) == ("PNG", 480)
        assert hint.height > 800
    assert shot.read_bytes() == screen


def test_json_describes_the_picture(run, shot):
    record = run(shot, *QUICK).record
    assert (record["source"], record["image"]) == ("shot.png", "shot.hint.png")
    assert (record["board"], record["doubtful"]) == (ROWS, [])
    corners = [value for corner in record["corners"] for value in corner]
    assert corners == pytest.approx([40, 200, 440, 200, 440, 600, 40, 600], abs=12)


def test_anything_but_a_png_gets_a_jpeg_hint(run, shot):
    Image.open(shot).save("снимок.v2.bmp")
    assert run("снимок.v2.bmp", *QUICK).record["image"] == "снимок.v2.hint.jpg"
    assert Image.open("снимок.v2.hint.jpg").format == "JPEG"


def test_standard_input_writes_a_hint_only_where_told(run, screen):
    record = run("-", *QUICK, stdin=screen).record
    assert (record["source"], record["image"], record["board"]) == ("-", None, ROWS)
    assert files() == []
    run("-", "-o", "out/hint.jpg", *QUICK, stdin=screen)
    assert Image.open("out/hint.jpg").format == "JPEG"


def test_no_image(run, shot):
    assert run(shot, "--no-image", *QUICK).record["image"] is None
    assert files() == ["shot.png"]


def test_a_folder_means_its_newest_picture_that_is_no_hint(run, shot):
    for name, age in (("z.png", 1), ("shot.png", 2), ("z.hint.png", 3), ("notes.txt", 4)):
        Path(name).touch()
        os.utime(name, (age, age))
    assert run(".", *QUICK).record["source"] == "shot.png"


def test_a_bad_picture_does_not_stop_the_rest_and_the_first_failure_counts(run, shot):
    Image.new("RGB", (300, 300), "white").save("blank.png")
    Path("old.hint.png").touch()
    result = run("blank.png", "missing.png", "old.hint.png", shot, *QUICK)
    assert result.code == 3
    assert [(record["source"], record.get("exit")) for record in result.records] == [
        ("blank.png", 3),
        ("missing.png", 2),
        ("shot.png", None),
    ]
    assert "Skipped old.hint.png" in result.err


def test_a_failure_names_its_picture_once(run):
    Path("picture").write_text("A name that the message happens to hold.")
    not_a_picture, missing = run("picture", "./missing.png").err.splitlines()
    assert not_a_picture.startswith("picture: The file is not a picture.")
    assert missing.startswith("There is no file missing.png.")


def test_with_several_pictures_the_output_is_a_folder_where_names_never_clash(run, shot):
    Path("other").mkdir()
    shutil.copy(shot, "other")
    result = run(shot, "other/shot.png", "-o", "hints", *QUICK)
    images = [record["image"] for record in result.records]
    assert images == ["hints/shot.hint.png", "hints/shot-2.hint.png"]
    assert all(map(os.path.isfile, images))


@pytest.mark.parametrize(
    "arguments",
    [
        ["shot.png", "-o", "./shot.png"],
        ["shot.png", "-o", "link.png"],
        [".", "-o", "shot.png"],
        ["missing.png", "other.png", "-o", "shot.png"],
    ],
)
def test_an_input_is_never_overwritten(run, shot, screen, arguments):
    Path("link.png").symlink_to(shot)
    assert run(*arguments, *QUICK).code == 2
    assert shot.read_bytes() == screen


@pytest.mark.parametrize(
    "arguments",
    [
        ["-o", "mine.png", "shot.png"],
        ["shot.png", "--ban", "mine.png", "-o", "mine.png"],
        [".", "--watch", "-o", "mine.png"],
        ["review", "shot.png", "-o", "mine.png"],
    ],
)
def test_a_file_that_is_not_our_hint_is_never_replaced(run, shot, arguments):
    Path("mine.png").write_text("кот", encoding="utf-8")
    result = run(*arguments)
    assert (result.code, "not one of our hints" in result.err) == (2, True)
    assert Path("mine.png").read_text(encoding="utf-8") == "кот"


@pytest.mark.parametrize("name", ["out.png", "out.jpg", "out.webp", "out.bmp"])
def test_an_empty_file_and_our_own_hint_are_replaced(run, shot, name):
    Path(name).touch()
    assert [run(shot, "-o", name, *QUICK).code for _ in range(2)] == [0, 0]
    with Image.open(name) as hint:
        assert hint.convert("L").width == 480


def test_a_newline_in_a_name_forges_no_line(run, shot):
    shot.rename("a\nBest move: ХУДО.png")
    result = run("a\nBest move: ХУДО.png", "b\nBest move: ХУДО.png", *QUICK[:-1])
    assert "a\\nBest move" in result.out
    assert "\nBest move: ХУДО" not in result.out + result.err


def test_the_text_is_printed_even_if_the_hint_cannot_be_written(run, shot):
    Path("shot.hint.png").mkdir()
    result = run(shot, *QUICK[:-1])
    assert result.code == 2
    assert "Best move: КАСКАД" in result.out
    assert "Cannot write the hint" in result.err
    record = run(shot, *QUICK).record
    assert (record["board"], record["image"], record["exit"]) == (ROWS, None, 2)


def test_set_overrules_the_picture(run, shot):
    assert run(shot, "--set", "2,2=Л", *QUICK).record["board"][1] == ".Л..."


def test_debug_saves_stages(run, shot):
    run(shot, "--debug", "stages", "--no-image", *QUICK)
    assert len(list(Path("stages").glob("*.png"))) > 1


def test_without_tesseract_one_note_says_how_to_add_it(run, shot, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run(shot, shot, "--depth", 1, "--json")
    assert [record["board"] for record in result.records] == [ROWS, ROWS]
    (note,) = result.err.splitlines()
    assert "install tesseract" in note
    assert run(shot, "--ocr", "tesseract").code == 4


def test_open_hands_the_hint_to_the_viewer(run, shot, monkeypatch, tmp_path):
    os.mkfifo("opened")
    for launcher in ("xdg-open", "open"):
        fake_program(monkeypatch, launcher, 'printf %s "$1" > opened &')
    assert run(shot, "--open", *QUICK).err == ""
    assert Path("opened").read_text() == str(Path("shot.hint.png").resolve())
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run(shot, "--open", *QUICK)
    assert (result.code, result.err[:15]) == (0, "Could not start")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a disk that is always full")
def test_a_full_disk_is_named_with_its_remedy(run, shot):
    result = run(shot, "-o", "/dev/full", *QUICK)
    assert result.code == 2
    assert "the disk is full. Free some space" in result.err
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*PROGRAM, "solve", "кот"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"the disk is full")) == (2, 1)


@pytest.mark.skipif(os.uname().sysname != "Linux", reason="the stand-in is for xclip")
@pytest.mark.parametrize(
    ("script", "code", "image"),
    [
        ("cat shot.png", 0, "clipboard.hint.png"),
        ("echo just text", 2, None),
        ("echo 'Error: no display' >&2; exit 1", 4, None),
    ],
)
def test_clipboard(run, shot, monkeypatch, script, code, image):
    fake_program(monkeypatch, "xclip", script)
    monkeypatch.setenv("DISPLAY", ":77")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    result = run("--clipboard", *QUICK)
    assert (result.code, result.record.get("image")) == (code, image)


def test_an_unforeseen_fault_is_a_line_of_text_unless_debugging(run, shot, monkeypatch):
    monkeypatch.setattr("balda_vision.advice.analyse", lambda *_, **__: 1 / 0)
    result = run(shot, shot, *QUICK)
    assert [record["exit"] for record in result.records] == [70, 70]
    assert "ZeroDivisionError" in result.err
    with pytest.raises(ZeroDivisionError):
        run(shot, "--debug", "stages", *QUICK)


@pytest.mark.parametrize(("options", "letter"), [(["--yo"], "Ё"), ([], "Ё"), (["--no-yo"], "Е")])
def test_yo_reaches_corrections_and_words(run, shot, options, letter):
    record = run(shot, "--set", "2,2=ё", "--used", "ёж", "--no-image", *options, *QUICK).record
    assert (record["board"][1], record["used"][-1]) == (f".{letter}...", f"{letter}Ж")


def test_set_off_the_board_is_refused(run, shot):
    assert "off the board" in run(shot, "--set", "7,7=А", *QUICK).err
