"""New puzzles."""

import json
import secrets
from collections.abc import Iterable
from typing import TypedDict

from kenken import _engine
from kenken._arguments import thread_count, whole, whole_or_none
from kenken._puzzle import Puzzle


class Record(TypedDict):
    """A row of a data set, as `kenken generate --to records` writes it."""

    id: str
    kind: str
    size: int
    level: str
    score: float
    seed: int
    index: int
    puzzle: str
    solution: str


def generate(
    kind: str,
    size: int | None = None,
    difficulty: str = "easy",
    count: int = 1,
    seed: int | None = None,
    start: int = 0,
    *,
    rules: Iterable[str] = (),
    threads: int | None = None,
    timeout: float | None = None,
) -> list[Puzzle]:
    """Makes `count` puzzles with one solution each, from number `start` of a seed's series.

    The kind is kenken, sudoku, killer, jigsaw, futoshiki or towers, and the difficulty is easy,
    medium, hard, expert or extreme. The `rules` are variants, such as thermo. A seed gives the
    puzzles that the `kenken` command makes of it, on any machine and any number of threads.
    The `timeout` is for each puzzle. Raises `GenerateError` if there is no such puzzle.

    >>> [puzzle] = generate("kenken", size=5, difficulty="medium", seed=1)
    >>> puzzle.grade().level
    'medium'
    """
    series = _series(kind, size, difficulty, seed, rules, threads, timeout)
    return list(map(Puzzle._wrap, series.puzzles(whole("start", start), whole("count", count))))


def generate_records(
    kind: str,
    size: int | None = None,
    difficulty: str = "easy",
    count: int = 1,
    seed: int | None = None,
    start: int = 0,
    *,
    rules: Iterable[str] = (),
    threads: int | None = None,
    timeout: float | None = None,
) -> list[Record]:
    """As `generate`, with each puzzle's id, grade and solution, in a dict."""
    series = _series(kind, size, difficulty, seed, rules, threads, timeout)
    return list(map(json.loads, series.records(whole("start", start), whole("count", count))))


def _series(
    kind: str,
    size: int | None,
    difficulty: str,
    seed: int | None,
    rules: Iterable[str],
    threads: int | None,
    timeout: float | None,
) -> _engine.Series:
    names = rules.split(",") if isinstance(rules, str) else list(rules)
    seed = secrets.randbits(32) if seed is None else whole("seed", seed)
    size, threads = whole_or_none("size", size), thread_count(threads)
    return _engine.Series(kind, size, difficulty, names, seed, threads, timeout)
