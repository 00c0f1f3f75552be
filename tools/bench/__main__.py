"""Runs the benchmarks, the quickest first: `python -m tools.bench [--shared FOLDER] [PART ...]`."""

import argparse
import subprocess
import sys

PARTS = (
    "command",
    "lists",
    "watch",
    "window",
    "site",
    "serve",
    "engine",
    "ablation",
    "levels",
    "matches",
    "apps",
)
_TAKE_SHARED = ("engine", "ablation", "matches", "apps")


def main() -> int:
    """Run each part in a process of its own, so that none inherits another's memory or caches."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--shared", help="a folder with words.txt, reference.py, lists/, pictures/")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    failed = False
    for part in options.parts or PARTS:
        print(f"\n== {part} ==", flush=True)
        shared = [options.shared] if options.shared and part in _TAKE_SHARED else []
        done = subprocess.run([sys.executable, "-m", f"tools.bench.{part}", *shared], check=False)
        failed |= done.returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
