"""The `kenken` command."""

import signal
import sys

from kenken import _engine


def main() -> None:
    # Python's own handler would wait for the program to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_engine.run_program(sys.argv))


if __name__ == "__main__":
    main()
