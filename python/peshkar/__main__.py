"""The `peshkar` command."""

import signal
import sys

from . import _native


def main() -> None:
    """Runs the command line and exits with its status."""
    # Python's own handler only sets a flag, which the Rust command never looks at.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.command(["peshkar", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
