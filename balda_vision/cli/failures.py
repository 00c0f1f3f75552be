"""Makes sure that whatever goes wrong reaches the user as a line of text, not as a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

from solver.errors import BaldaError, InputError, Message, cause_of


class InternalError(BaldaError):
    """A fault of this program. The code is EX_SOFTWARE of sysexits.h."""

    exit_code = 70


@contextmanager
def explained(*, debug: bool) -> Iterator[None]:
    """Turn an unforeseen exception into a `BaldaError`, unless `debug` asks for its traceback."""
    try:
        yield
    except (BaldaError, BrokenPipeError):
        raise
    except OSError as error:
        cause = cause_of(error)
        if error.filename:
            cause = Message("{path}: {cause}", path=error.filename, cause=cause)
        raise InputError(
            "The system refused: {cause}. Check the permissions and the free space.", cause=cause
        ) from error
    except Exception as error:
        if debug:
            raise
        raise InternalError(
            "balda-vision failed ({cause}). Try `balda-vision doctor`; "
            "if all is well there, report this with the output of --debug FOLDER.",
            cause=" ".join(repr(error).split())[:200],
        ) from error
