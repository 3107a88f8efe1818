"""The commands inarow and pbrain-inarow."""

import os
import signal
import sys

from inarow import _native


def run(name: str) -> int:
    # Python's own handler would only note a Ctrl-C, for Python code that never runs.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Unlike -m, a path cannot be taken for a file of the same name in an engine's folder.
    return 0 if _native.run([name, *sys.argv[1:]], sys.executable, [os.path.abspath(__file__)]) else 1


def main() -> int:
    return run("inarow")


def brain() -> int:
    return run("pbrain-inarow")


if __name__ == "__main__":
    sys.exit(main())
