"""Builds `site/`: the helper as plain files that run in a browser. See docs/site.md."""
