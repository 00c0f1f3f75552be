"""What only the static site needs. It is not part of the wheel. See docs/site.md."""
