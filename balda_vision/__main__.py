"""`python -m balda_vision`: the same as the `balda-vision` command."""

from balda_vision.cli import main

if __name__ == "__main__":
    main()
