"""The failures of pictures, outside programs and requests."""

from typing import ClassVar

from solver.errors import BaldaError, InputError


class NoBoardError(BaldaError):
    """The file is fine but holds no readable board."""

    exit_code = 3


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
