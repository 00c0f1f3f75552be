"""The root of the project's exceptions, and the translatable text that they carry."""

import errno
from typing import ClassVar


class Message:
    """An English template with its values, kept apart so that a front end can translate it."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


class BaldaError(Exception):
    """A failure that the user can mend. Its text gives the cause and the remedy."""

    exit_code: ClassVar[int] = 2

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.message = Message(template, **values)

    def __str__(self) -> str:
        return str(self.message)


class InputError(BaldaError):
    """Wrong usage, or a file that cannot be read or written."""


_CAUSES = {
    errno.ENOENT: Message("no such file or folder"),
    errno.EACCES: Message("permission denied"),
    errno.EPERM: Message("permission denied"),
    errno.EISDIR: Message("it is a folder"),
    errno.EEXIST: Message("a file stands where a folder is needed"),
    errno.ENOTDIR: Message("a file stands where a folder is needed"),
    errno.ENOSPC: Message("the disk is full"),
    errno.EROFS: Message("the disk is read-only"),
    errno.ENAMETOOLONG: Message("the name is too long"),
}


def cause_of(error: OSError) -> Message | str:
    """Why the system refused. The usual causes can be translated, which its own words cannot."""
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)
