"""`python -m pencilgames`."""

import sys

from pencilgames.cli import main

if __name__ == "__main__":
    sys.exit(main())
