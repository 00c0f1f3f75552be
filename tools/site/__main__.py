"""Writes `site/`: `python -m tools.site`."""

from tools.site import build
from tools.site.places import SITE

files = build.site(build.workers_files())
build.write(files, SITE)
megabytes = sum(map(build.gzipped_bytes, files.values())) / 1e6
print(f"Wrote {SITE.name}/: {len(files)} files, {megabytes:.1f} MB gzipped.")
