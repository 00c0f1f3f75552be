"""Peak memory, which each system reports in its own unit."""

import resource
import sys


def peak_megabytes(usage: resource.struct_rusage | None = None) -> float:
    """The peak in `usage`, or that of this process so far."""
    peak = (usage or resource.getrusage(resource.RUSAGE_SELF)).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
