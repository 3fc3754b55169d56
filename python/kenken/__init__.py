"""A fast engine for KenKen, Sudoku of any size and other Latin-square puzzles.

>>> puzzle = Puzzle.parse("1.....2..3.....4")
>>> puzzle.solve()
[[1, 2, 4, 3], [3, 4, 2, 1], [4, 3, 1, 2], [2, 1, 3, 4]]
>>> puzzle.count(2)
1
"""

from kenken import _engine
from kenken._batch import Batch, Status, solve_batch
from kenken._generate import Record, generate, generate_records
from kenken._puzzle import Puzzle, Rows
from kenken._results import Cell, Entry, Grade, Hint, Mistake, Review, Step
from kenken.errors import (
    Error,
    FormatError,
    GenerateError,
    InternalError,
    NoSolutionError,
    NotUniqueError,
    ParseError,
    PuzzleError,
    TimeLimitError,
)

__version__: str = _engine.VERSION

__all__ = [
    "Batch",
    "Cell",
    "Entry",
    "Error",
    "FormatError",
    "GenerateError",
    "Grade",
    "Hint",
    "InternalError",
    "Mistake",
    "NoSolutionError",
    "NotUniqueError",
    "ParseError",
    "Puzzle",
    "PuzzleError",
    "Record",
    "Review",
    "Rows",
    "Status",
    "Step",
    "TimeLimitError",
    "generate",
    "generate_records",
    "solve_batch",
]

# A pickle names a class by its module, and must outlive any move of the private ones.
for _class in (Batch, Cell, Entry, Grade, Hint, Mistake, Puzzle, Review, Status, Step):
    _class.__module__ = __name__
