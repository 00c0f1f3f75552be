"""Turns what adb and the phone say into a cause and a remedy."""

import re

from balda_vision.errors import ToolError

_QUOTE_LENGTH = 200


class NotReadyError(ToolError):
    """The phone is being connected, and will probably answer in a moment."""


class SeveralDevicesError(ToolError):
    """adb needs to be told which device to use, so no amount of waiting will help."""


def explain(complaint: str) -> ToolError:
    """Return the error for what a failed adb wrote to standard error."""
    if "no devices" in complaint:
        return ToolError(
            "No phone is connected. Plug it in and turn on USB debugging in its developer "
            "options, or connect it over Wi-Fi with `adb pair` and `adb connect`."
        )
    if missing := re.search(r"device '(.*)' not found", complaint):
        return ToolError(
            "The device {serial} is not connected. Plug it in, or take the right serial for "
            "--serial or ANDROID_SERIAL from `adb devices`.",
            serial=quote(missing[1]),
        )
    if "unauthorized" in complaint:
        return ToolError(
            "The phone is unauthorized. Unlock it and tap Allow in the USB debugging prompt; "
            "if there is no prompt, plug the cable in again."
        )
    if "still authorizing" in complaint:
        return NotReadyError(
            "The phone is still authorizing this computer. Tap Allow on its screen and try again."
        )
    if "still connecting" in complaint:
        return NotReadyError("The phone is still connecting. Wait a few seconds and try again.")
    if "offline" in complaint:
        return ToolError(
            "The phone is offline. Plug the cable in again, or run `adb reconnect offline`."
        )
    if "permissions" in complaint:
        return ToolError(
            "This user may not open the phone's USB port. Install the udev rules (Debian: "
            "android-sdk-platform-tools-common), join the group plugdev and log in again."
        )
    if "daemon" in complaint and "started successfully" not in complaint:
        return ToolError(
            "The adb server cannot be reached. Run `adb kill-server` and `adb start-server`, "
            "and check ADB_SERVER_SOCKET if you have set it."
        )
    return ToolError(
        "adb failed: {complaint}. Plug the phone in again and check that `adb devices` lists it.",
        complaint=quote(complaint),
    )


def several_devices(serials: list[str]) -> SeveralDevicesError:
    """Return the error for more than one device, which names those to choose from."""
    return SeveralDevicesError(
        "Several devices are connected ({serials}). Choose one with --serial or ANDROID_SERIAL.",
        serials=quote(", ".join(serials)) or "`adb devices`",
    )


def quote(text: str) -> str:
    """Make foreign text fit into a message: one short line, with no control characters."""
    printable = "".join(char if char.isprintable() else " " for char in text[: 4 * _QUOTE_LENGTH])
    return " ".join(printable.split())[:_QUOTE_LENGTH].rstrip(".")
