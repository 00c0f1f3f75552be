"""Each command is the function `command` of a module in this package."""
