import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from balda_vision.errors import ToolError
from balda_vision.sources.android import adb, device
from balda_vision.sources.android.device import Device
from tests.picture.pictures import encode, noise, patches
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


def test_check_takes_no_screenshot(connect):
    with pytest.raises(ToolError, match="No phone"):
        Device().check()
    fake = connect(Phone(SCREEN))
    Device().check()
    assert fake.phone.captures == 0


def test_unchanged_screen_is_not_decoded_again(connect):
    connect(Phone(SCREEN))
    phone = Device()
    assert phone.capture() is phone.capture()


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


@pytest.mark.parametrize("name", ["a.png", "Снимок экрана 1.PNG", "it's $(true); `a` *.jpg"])
def test_latest_is_the_newest_picture_in_any_folder(connect, tmp_path, name):
    files = {
        "Pictures/Screenshots/z.png": OTHER_SCREEN,
        f"DCIM/Screenshots/{name}": SCREEN,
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
