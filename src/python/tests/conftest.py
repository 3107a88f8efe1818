import json
import signal
import subprocess
import sysconfig
from pathlib import Path

import pytest

# A shell's background job ignores Ctrl-C, and so would the programs that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def root():
    return Path(__file__).parents[3]


@pytest.fixture
def scripts():
    return Path(sysconfig.get_path("scripts"))


@pytest.fixture
def command(scripts, tmp_path):
    """What the installed inarow prints as JSON."""

    def run(*arguments):
        done = subprocess.run([scripts / "inarow", *arguments], cwd=tmp_path, capture_output=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
