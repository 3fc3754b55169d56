"""Many puzzles at once."""

from __future__ import annotations

import enum
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, overload

from kenken import _engine
from kenken._arguments import thread_count
from kenken._puzzle import Puzzle, Rows

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Integer = TypeVar("Integer", bound=np.integer)

Solutions = TypeVar("Solutions")
Statuses = TypeVar("Statuses")


class Status(enum.IntEnum):
    """What became of one puzzle in a batch."""

    SOLVED = 0
    NO_SOLUTION = 1
    NOT_UNIQUE = 2
    """It has a second solution. Only `unique=True` looks for one."""
    TIMEOUT = 3
    ERROR = 4
    """It is no puzzle. For a string, `Puzzle.parse` says why."""


class Batch(NamedTuple, Generic[Solutions, Statuses]):
    """A solution and a status for each puzzle, in their order."""

    solutions: Solutions
    statuses: Statuses


@overload
def solve_batch(
    puzzles: NDArray[Integer],
    *,
    unique: bool = ...,
    threads: int | None = ...,
    timeout: float | None = ...,
) -> Batch[NDArray[Integer], NDArray[np.uint8]]: ...
@overload
def solve_batch(
    puzzles: Iterable[str],
    *,
    unique: bool = ...,
    threads: int | None = ...,
    timeout: float | None = ...,
) -> Batch[list[str | None], list[Status]]: ...
@overload
def solve_batch(
    puzzles: Iterable[Puzzle],
    *,
    unique: bool = ...,
    threads: int | None = ...,
    timeout: float | None = ...,
) -> Batch[list[Rows | None], list[Status]]: ...
def solve_batch(
    puzzles: Iterable[Any],
    *,
    unique: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
) -> Batch[Any, Any]:
    """Solves many puzzles, on every core unless `threads` says otherwise.

    Strings get their answers as the `kenken` command writes them, and puzzles get rows; one
    with no answer gets None. A NumPy array of Sudokus, of shape (n, 81) or (n, 9, 9) and with
    0 for a blank, gets an array of the same shape and type, with zeros for no answer.
    With `unique`, a second solution is looked for. The `timeout` is for each puzzle.

    >>> solutions, statuses = solve_batch(["1.....2..3.....4", "11.............."])
    >>> solutions
    ['1243342143122134', None]
    >>> statuses
    [<Status.SOLVED: 0>, <Status.NO_SOLUTION: 1>]
    """
    options = (bool(unique), thread_count(threads), None if timeout is None else float(timeout))
    # Whoever has an array has imported NumPy, which others need not have.
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(puzzles, numpy.ndarray) and puzzles.dtype.kind not in "OUT":
        return _solve_array(puzzles, options)
    if isinstance(puzzles, str):
        raise TypeError("solve_batch takes a list; for the lines of a text, use its splitlines()")
    # Either would give its keys.
    if isinstance(puzzles, Mapping) or hasattr(puzzles, "columns"):
        raise TypeError("solve_batch takes a list; give it one column, or the values")
    items = list(puzzles)
    kinds = set(map(type, items))
    answers: tuple[list[Any], bytes]
    if all(issubclass(kind, str) for kind in kinds):
        answers = _engine.solve_texts(items, options)
    elif all(issubclass(kind, Puzzle) for kind in kinds):
        answers = _engine.solve_puzzles([item._inner for item in items], options)
    else:
        names = " and ".join(sorted(kind.__name__ for kind in kinds))
        raise TypeError(f"solve_batch takes all strings, all puzzles or an array, not {names}")
    statuses = list(Status)
    return Batch(answers[0], [statuses[number] for number in answers[1]])


def _solve_array(
    puzzles: NDArray[Any], options: tuple[bool, int | None, float | None]
) -> Batch[Any, Any]:
    import numpy as np

    if puzzles.dtype.kind not in "iu":
        raise TypeError(f"expected an array of integers, not of {puzzles.dtype}")
    if puzzles.shape[1:] not in ((81,), (9, 9)):
        raise ValueError(f"expected an array of shape (n, 81) or (n, 9, 9), not {puzzles.shape}")
    # Either cast leaves a value that is out of range so.
    dtype: type[np.integer] = np.uint8 if puzzles.itemsize == 1 else np.int64
    cells = np.require(puzzles, dtype, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"]).ravel()
    solutions, statuses = np.zeros(cells.shape, dtype), np.zeros(len(puzzles), np.uint8)
    _engine.solve_array((cells, solutions), statuses, options)
    return Batch(solutions.astype(puzzles.dtype, copy=False).reshape(puzzles.shape), statuses)
