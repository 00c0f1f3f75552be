"""What the kernel calls every so often while it works.

This module is never compiled, on purpose: it is on entering interpreted code that Python raises
a pending KeyboardInterrupt and lets other threads run.
"""

import time
from dataclasses import dataclass
from math import inf

clock = time.monotonic


class BudgetSpentError(Exception):
    """Unwinds a search that has used up its work or its time."""


def carry_on(work: int) -> None:
    """The checkpoint of a job without limits."""


def deadline_in(seconds: float) -> float:
    """What the clock will read so many seconds from now."""
    return clock() + seconds


@dataclass(frozen=True)
class Limit:
    """The checkpoint of a job that ends at a total of `work`, or at a `deadline` by the `clock`."""

    work: float = inf
    deadline: float = inf

    def __call__(self, work: int) -> None:
        if work >= self.work or clock() >= self.deadline:
            raise BudgetSpentError
