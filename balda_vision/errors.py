"""The failures of the picture side, each with its exit code."""

from solver.errors import BaldaError


class NoBoardError(BaldaError):
    """The file is fine but holds no readable board."""

    exit_code = 3


class ToolError(BaldaError):
    """An outside program or the device failed."""

    exit_code = 4
