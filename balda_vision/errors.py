"""The failures of pictures, outside programs and requests."""

from typing import ClassVar

from solver.errors import BaldaError, InputError, Message


class NoBoardError(BaldaError):
    """The file is fine but holds no readable board. The `code` tells a program why."""

    exit_code = 3

    def __init__(self, message: str | Message, /, code: str = "no-board", **values: object) -> None:
        super().__init__(message, **values)
        self.code = code


class ToolError(BaldaError):
    """An outside program or the device failed."""

    exit_code = 4


class TooLargePictureError(InputError):
    """A picture past a limit, refused before any of it is decoded."""


class RequestError(BaldaError):
    """A request to a route that is turned away. It has a `code` if the page reacts to it."""

    status: ClassVar[int] = 400
    code: ClassVar[str | None] = None


class TooLargeError(RequestError):
    status = 413
