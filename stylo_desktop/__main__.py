"""`python -m stylo_desktop` is the `stylo` command."""

import sys

from stylo_desktop.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
