"""The ``gridwend`` command: the same Rust code as the standalone program."""

import signal
import sys

from gridwend._native import run_command


def main() -> int:
    """Runs the command on this process's arguments, and returns its exit status."""
    # Python's handler would only take note of Ctrl-C until the command returned.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["gridwend", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
