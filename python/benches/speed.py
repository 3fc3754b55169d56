"""Times the package against the program: python speed.py PROGRAM SUDOKU_LINES"""

import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import kenken
import numpy as np

COUNT = 1_000_000
ROUNDS = 9


def compare(runs: dict[str, Callable[[], object]]) -> None:
    """The runs take turns, so that a noisy moment is no one's alone."""
    times: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(ROUNDS):
        for name, run in runs.items():
            started = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - started)
    first = statistics.median(next(iter(times.values())))
    for name, seconds in times.items():
        median = statistics.median(seconds)
        print(f"{name:16} {median:7.3f} s {median / first:5.2f}×")


def main(program: str, path: str) -> None:
    sample = [puzzle.to_text("line").strip() for puzzle in kenken.Puzzle.read(path)]
    lines = (sample * (COUNT // len(sample) + 1))[:COUNT]
    digits = np.frombuffer("".join(lines).replace(".", "0").encode(), np.uint8) - ord("0")
    cells = digits.reshape(COUNT, 81)
    wide = cells.astype(np.int64)
    with tempfile.TemporaryDirectory() as folder:
        million = Path(folder, "million.txt")
        million.write_text("\n".join(lines) + "\n")
        compare(
            {
                "the program": lambda: subprocess.run(
                    [program, million], stdout=subprocess.DEVNULL, check=True
                ),
                "uint8 array": lambda: kenken.solve_batch(cells),
                "int64 array": lambda: kenken.solve_batch(wide),
                "strings": lambda: kenken.solve_batch(lines),
            }
        )

    # A grid of one cell leaves little but the call. The 9×9 adds its search and its 81 values.
    for name, puzzle in ("1×1", kenken.Puzzle([[0]])), ("9×9", kenken.Puzzle.parse(lines[0])):
        seconds = min(timeit.repeat(puzzle.solve, number=10_000, repeat=ROUNDS)) / 10_000
        print(f"solve() of a {name}: {seconds * 1e6:.2f} µs")


if __name__ == "__main__":
    main(*sys.argv[1:])
