"""Counts the kernel's work, which unlike time is the same on every machine and in every run."""

from collections.abc import Callable

from solver.kernel.constants import carry_on

CHECK_INTERVAL = 5000  # Some 0.2 ms when compiled, and 5 ms when interpreted.


class Meter:
    """A unit of work is one step in a trie. Other jobs are charged by what they take beside it."""

    def __init__(self) -> None:
        self.work = 0
        self.next_check = CHECK_INTERVAL
        self.checkpoint: Callable[[int], None] = carry_on

    def charge(self, work: int) -> None:
        """Count `work`. Now and then tell `checkpoint` the total; it raises to stop the kernel."""
        self.work += work
        if self.work >= self.next_check:
            self.next_check = self.work + CHECK_INTERVAL
            self.checkpoint(self.work)
