import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from balda_vision.errors import ToolError
from balda_vision.sources.android import adb, device
from balda_vision.sources.android.device import CaptureTimes, Device
from tests.picture.pictures import difference, encode, noise, patches
from tests.sources.fake_adb import Phone

SCREEN = encode(patches())
OTHER_SCREEN = encode(noise())
BLACK = encode(Image.new("RGBA", (90, 200), "black"))
UNAUTHORIZED = (
    "device unauthorized.\nThis adb server's $ADB_VENDOR_KEYS is not set\n"
    "Try 'adb kill-server' if that seems wrong.\n"
    "Otherwise check for a confirmation dialog on your device."
)


def protected_app():
    screen = Image.new("RGB", (90, 200))
    screen.paste("white", (0, 0, 90, 8))  # The status bar.
    return encode(screen)


FAILURES = {
    "no device": ([], "USB debugging"),
    "several": ([Phone(serial="A1"), Phone(serial="B2")], r"\(A1, B2\).*--serial"),
    "unauthorized": ([Phone(error=UNAUTHORIZED)], "Unlock it and tap Allow"),
    "offline": ([Phone(error="device offline")], "adb reconnect"),
    "authorizing": ([Phone(error="device still authorizing")], "still authorizing"),
    "connecting": ([Phone(error="device still connecting")], "still connecting"),
    "no permissions": ([Phone(error="insufficient permissions for device")], "udev"),
    "unknown": ([Phone(error="odd \x1b[2Jfault")], r"odd \[2Jfault.*adb devices"),
    "zero bytes": ([Phone(b"")], "forbids screenshots"),
    "black": ([Phone(BLACK)], "black.*forbids screenshots"),
    "black under the bars": ([Phone(protected_app())], "black"),
    "all displays black": ([Phone(displays={"1": BLACK, "2": BLACK})], "black"),
    "screencap fails": ([Phone(b"Capturing failed.\n")], "Capturing failed.*--latest"),
    "cut off": ([Phone(SCREEN[:100])], "cut off"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_each_failure_has_its_remedy(connect, monkeypatch, failure):
    monkeypatch.setattr(device, "_RETRY_PAUSES", (0,))
    phones, remedy = FAILURES[failure]
    connect(*phones)
    with pytest.raises(ToolError, match=remedy) as caught:
        Device().capture()
    assert str(caught.value).isprintable()


def test_hang_ends_in_a_remedy(connect):
    connect(Phone(hangs=True))
    with pytest.raises(ToolError, match=r"did not answer in 0\.2 s"):
        Device(timeout=0.2).capture()


def test_close_abandons_a_hanging_capture(connect):
    fake = connect(Phone(hangs=True))
    phone = Device(timeout=600)
    with ThreadPoolExecutor() as pool:
        capture = pool.submit(phone.capture)
        assert fake.hanging.wait(30)
        phone.close()
        assert isinstance(capture.exception(30), ToolError)


def test_phone_that_is_still_connecting_gets_a_moment(connect, monkeypatch):
    fake = connect(Phone(SCREEN, error="device still connecting"))
    with monkeypatch.context() as patch:
        patch.setattr(device, "sleep", lambda _: setattr(fake.phone, "error", None))
        assert Device().capture().data == SCREEN


def test_adb_is_sought_in_the_sdk_and_else_its_install_is_named(monkeypatch, tmp_path):
    program = shutil.which("adb")
    for variable in ("PATH", "HOME", "ANDROID_HOME", "ANDROID_SDK_ROOT"):
        monkeypatch.setenv(variable, str(tmp_path))
    with pytest.raises(ToolError, match="apt install adb"):
        Device()
    (tmp_path / "platform-tools").mkdir()
    (tmp_path / "platform-tools/adb").symlink_to(program)
    assert adb.find_program() == str(tmp_path / "platform-tools/adb")


def test_serial_overrides_the_environment(connect, monkeypatch):
    connect(Phone(SCREEN, serial="A1"), Phone(OTHER_SCREEN, serial="B2"))
    monkeypatch.setenv("ANDROID_SERIAL", "B2")
    assert Device().capture().data == OTHER_SCREEN
    assert Device("A1").capture().data == SCREEN
    with pytest.raises(ToolError, match="C3 is not connected"):
        Device("C3").capture()


WIRELESS = {"serial": "adb-R5CT-x1Yz._adb-tls-connect._tcp", "serialno": "R5CT"}
STALE = {"serial": "192.0.2.7:40001", "error": "device offline"}


@pytest.mark.parametrize(
    "others",
    [[WIRELESS], [STALE], [STALE, WIRELESS, STALE | {"serial": "192.0.2.7:40002"}]],
    ids=["twice", "beside a stale entry", "both"],
)
def test_one_phone_under_several_entries_is_one_phone(connect, others):
    phones = [Phone(SCREEN, **other) for other in others]
    connect(*phones, Phone(SCREEN, serial="192.0.2.7:41234", serialno="R5CT"))
    assert Device().capture().data == SCREEN


def test_the_cable_is_preferred_and_the_phone_is_found_again_without_it(connect):
    fake = connect(Phone(OTHER_SCREEN, **WIRELESS), Phone(**STALE), Phone(SCREEN, serial="R5CT"))
    phone = Device()
    assert phone.capture().data == SCREEN
    fake.phones.pop()
    with pytest.raises(ToolError, match="not connected"):
        phone.capture()
    assert phone.capture().data == OTHER_SCREEN


@pytest.mark.parametrize(
    ("entries", "remedy"),
    [
        ([STALE, STALE | {"serial": "192.0.2.7:40002"}], "is offline"),
        ([{"serial": f"emulator-{port}", "serialno": "EMU34"} for port in (5554, 5556)], "Several"),
        ([{"serial": name, "serialno": ""} for name in "AB"], "Several"),
        ([WIRELESS, STALE, {"serial": "B2", "error": UNAUTHORIZED}], r"_tcp, B2\)"),
    ],
)
def test_entries_that_are_not_one_phone(connect, entries, remedy):
    connect(*(Phone(SCREEN, **entry) for entry in entries))
    with pytest.raises(ToolError, match=remedy):
        Device().capture()


def test_an_emulators_own_adb_takes_over_from_another_version(connect, monkeypatch, tmp_path):
    """Ours is a script here: the real client would answer a mismatch by starting a real server."""
    connect(Phone(SCREEN))
    theirs, ours = tmp_path / "Nox/bin/nox_adb.exe", tmp_path / "adb"
    theirs.parent.mkdir(parents=True)
    theirs.symlink_to(shutil.which("adb"))
    complaint = "adb server version (36) doesn't match this client (41); killing..."
    ours.write_text(f'#!/bin/sh\necho "{complaint}" >&2; exit 1')
    ours.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolError, match=r"emulator's own.*--adb"):
        Device().capture()
    assert Device(program=str(theirs)).capture().data == SCREEN
    monkeypatch.setenv("ProgramFiles", str(tmp_path))
    assert Device().capture().data == SCREEN
    monkeypatch.setenv("ADB", str(ours))
    with pytest.raises(ToolError, match="--adb"):
        Device().capture()


@pytest.mark.parametrize(
    ("raw", "png", "raw_share"), [(0.7, 2.1, 1), (1.5, 2.1, 1), (4, 2.1, 0), (2, 0.5, 0)]
)
def test_the_quicker_kind_of_capture_is_chosen(raw, png, raw_share):
    times, choices = CaptureTimes(), []
    for number in range(1000):
        choices.append(times.prefers_raw)
        delay = 2 * (number == 100)
        times.record((raw if choices[-1] else png) + delay, raw=choices[-1])
    assert sum(choices[:50]) / 50 == pytest.approx(raw_share, abs=0.1)
    assert sum(choices) / 1000 == pytest.approx(raw_share, abs=0.1)


@pytest.mark.parametrize(("android", "raw_format", "raws"), [(14, 1, 3), (7, 1, 3), (14, 43, 1)])
def test_watching_takes_raw_frames_unless_they_cannot_be_read(
    connect, monkeypatch, android, raw_format, raws
):
    monkeypatch.setattr(device, "monotonic", lambda: 0)  # A slow capture would tip it to PNG.
    fake = connect(Phone(SCREEN, android=android, raw_format=raw_format))
    phone = Device()
    assert [difference(phone.next_shot().picture, patches()) for _ in range(3)] == [0] * 3
    assert fake.phone.raw_captures == raws


def test_unchanged_screen_is_not_decoded_again(connect):
    connect(Phone(SCREEN))
    phone = Device()
    assert phone.capture().picture is phone.capture().picture


def test_foldable_warning_is_left_out_of_the_shot(connect):
    connect(Phone(displays={"11": SCREEN, "22": BLACK}))
    assert Device().capture().data == SCREEN


def test_lit_display_is_found_remembered_and_followed(connect):
    fake = connect(Phone(displays={"11": BLACK, "22": SCREEN}))
    phone = Device()
    assert phone.capture().data == SCREEN
    captures = fake.phone.captures
    phone.capture()
    assert fake.phone.captures == captures + 1
    fake.phone.displays = {"11": OTHER_SCREEN, "22": BLACK}
    assert phone.capture().data == OTHER_SCREEN


def sdcard_with(folder, files):
    """Write the files, each newer than the one before."""
    for age, (name, data) in enumerate(files.items()):
        path = folder / "sdcard" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        os.utime(path, (age, age))
    return folder / "sdcard"


@pytest.mark.parametrize(
    "name",
    [
        "DCIM/Screenshots/a.png",
        "Pictures/Screenshot/Снимок экрана 1.PNG",
        "DCIM/Screenshots/it's $(true); `a` *.jpg",
        "Pictures/Screenshots/two\nlines.png",
        "Pictures/Screenshots/\udcd1\udced.png",
    ],
    ids=ascii,
)
def test_latest_is_the_newest_picture_in_any_folder(connect, tmp_path, name):
    files = {
        "Pictures/Screenshots/z.png": OTHER_SCREEN,
        "DCIM/Screenshots/0.png": OTHER_SCREEN,
        name: SCREEN,
        "DCIM/Screenshots/recording.mp4": b"film",
    }
    connect(Phone(sdcard=sdcard_with(tmp_path, files)))
    assert Device().latest().data == SCREEN


@pytest.mark.parametrize(
    ("files", "remedy"),
    [({}, "no saved screenshots"), ({"DCIM/Screenshots/a.png": SCREEN[:99]}, "cut off")],
)
def test_latest_without_a_usable_screenshot(connect, tmp_path, files, remedy):
    connect(Phone(sdcard=sdcard_with(tmp_path, files)))
    with pytest.raises(ToolError, match=remedy):
        Device().latest()
