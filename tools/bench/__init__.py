"""Benchmarks. `make bench` runs them all; `make bench PARTS=command` only those named."""
