"""The `gridway` command, as `python -m gridway` and an editable install run it."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # Python would hold Ctrl-C back until the command had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["gridway", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
