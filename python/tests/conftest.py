import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def puzzles():
    return ROOT / "puzzles"


@pytest.fixture(scope="session")
def program():
    """Runs the program that Cargo built, and returns what it prints."""
    path = os.environ.get("KENKEN", ROOT / "target/debug/kenken")

    def run(*words, text=None):
        done = subprocess.run(
            [path, *map(str, words)], input=text, capture_output=True, encoding="utf-8"
        )
        assert done.returncode in (0, 1), done.stderr
        return done.stdout

    return run
