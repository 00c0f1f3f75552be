"""The second stage: what each cell holds."""
