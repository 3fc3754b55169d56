"""A puzzle, and all that can be asked of one."""

import json
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Self, TypeAlias

from kenken import _engine
from kenken._arguments import thread_count, whole_or_none
from kenken._building import Grid, Rule, attempt_text, build
from kenken._results import Grade, Hint, Review, Step

Rows: TypeAlias = list[list[int]]


class Puzzle:
    """A Latin square with rules on it. It never changes, so threads may share it.

    A `timeout` is in seconds, and raises `TimeLimitError` when it passes. An `answer` or an
    `attempt` is rows, their JSON, or text as the `kenken` command takes it. In rows, None is a
    blank, and so is 0 unless it is one of the values. Puzzles are equal if they have the same
    values and state the same rules in the same way, in any order; `id` looks further.
    """

    __slots__ = ("_inner", "_key")
    _inner: _engine.Puzzle
    _key: frozenset[str] | None

    def __init__(
        self,
        rows: Grid,
        rules: Iterable[Rule] = (),
        *,
        boxes: tuple[int, int] | None = None,
        values: Iterable[int] | None = None,
        title: str | None = None,
    ) -> None:
        """Builds a puzzle from rows of givens. None is a blank, and so is 0 unless it is a value.

        A Sudoku needs its `boxes`, as rows by columns. Each rule is a line of a cage grid, or an
        object of the JSON format. The `values` are 1 to N unless they are given.

        >>> rows = [[0, 0, 0], [0, 0, 0], [2, 0, 0]]
        >>> Puzzle(rows, ["thermo r1c1 r1c2 r1c3"]).solve()
        [[1, 2, 3], [3, 1, 2], [2, 3, 1]]
        """
        self._inner, self._key = build(rows, rules, boxes, values, title), None

    @classmethod
    def parse(
        cls, text: str | bytes, *, format: str | None = None, symbols: str | None = None
    ) -> Self:
        """Reads the one puzzle in a text or a link, of any format. Raises `ParseError`.

        A link that may hide a rule gives a `UserWarning`. The `symbols` are a Sudoku's alphabet.
        """
        return cls._read(text, format, symbols, is_many=False)[0]

    @classmethod
    def parse_all(
        cls, text: str | bytes, *, format: str | None = None, symbols: str | None = None
    ) -> list[Self]:
        """As `parse`, for a text with any number of puzzles."""
        return cls._read(text, format, symbols, is_many=True)

    @classmethod
    def read(
        cls, path: str | os.PathLike[str], *, format: str | None = None, symbols: str | None = None
    ) -> list[Self]:
        """All the puzzles in a file, of any format and usual encoding."""
        return cls._read(Path(path).read_bytes(), format, symbols, is_many=True)

    @classmethod
    def _read(
        cls, text: str | bytes, format: str | None, symbols: str | None, *, is_many: bool
    ) -> list[Self]:
        if not isinstance(text, str | bytes):
            raise TypeError(f"expected text, not {type(text).__name__}; Puzzle.read takes a path")
        data = text.encode() if isinstance(text, str) else text
        puzzles = _engine.read(data, format, symbols, is_many)
        for puzzle in puzzles:
            for warning in puzzle.warnings():
                warnings.warn(warning, stacklevel=3)
        return [cls._wrap(puzzle) for puzzle in puzzles]

    @classmethod
    def _wrap(cls, inner: _engine.Puzzle) -> Self:
        puzzle = cls.__new__(cls)
        puzzle._inner, puzzle._key = inner, None
        return puzzle

    @property
    def size(self) -> int:
        """The number of rows, of columns and of values."""
        return len(self._inner.values())

    @property
    def values(self) -> list[int]:
        """What each row and column holds, smallest first."""
        return self._inner.values()

    @property
    def symbols(self) -> list[str]:
        """How the puzzle writes each of its values."""
        return self._inner.symbols()

    @property
    def title(self) -> str | None:
        """Its title, if it has one."""
        return self._inner.title()

    @property
    def givens(self) -> list[list[int | None]]:
        """The rows as they are printed, with None for a blank."""
        return self._inner.givens()

    @property
    def instructions(self) -> list[str]:
        """Its rules in words."""
        return self._inner.instructions()

    @property
    def id(self) -> str:
        """32 hex digits that it shares with its disguises, such as its mirror image."""
        return self._inner.id()

    def solve(self, *, timeout: float | None = None) -> Rows | None:
        """The rows of the first solution, or None if there is none."""
        return self._inner.solve(timeout)

    def count(
        self, limit: int | None = None, *, threads: int | None = 1, timeout: float | None = None
    ) -> int:
        """The number of solutions, up to `limit`. With `threads=None` it uses every core."""
        return self._inner.count(whole_or_none("limit", limit), thread_count(threads), timeout)

    def solutions(self, *, timeout: float | None = None) -> Iterator[Rows]:
        """Each solution, found when it is asked for. The timeout runs from this call."""
        return self._inner.solutions(timeout)

    def candidates(self, *, timeout: float | None = None) -> list[list[list[int]]]:
        """Rows of cells, each with the values that it has in some solution."""
        return self._inner.candidates(timeout)

    def check(self, answer: str | Grid, *, timeout: float | None = None) -> Review:
        """What is wrong in a full or partial answer, which need not repeat the givens.

        Raises `NoSolutionError`.
        """
        return Review._from_json(
            json.loads(self._inner.review(attempt_text(answer, self._inner), timeout))
        )

    def grade(self, *, timeout: float | None = None) -> Grade:
        """How hard it is for a person. Raises `NoSolutionError` or `NotUniqueError`."""
        fields = json.loads(self._inner.grade(timeout))
        return Grade(fields["score"], fields["level"], fields["technique"])

    def explain(
        self, attempt: str | Grid | None = None, *, timeout: float | None = None
    ) -> list[Step]:
        """The deductions that solve it, from the right entries of an attempt. Raises as `grade`."""
        return list(
            map(Step._from_json, json.loads(self._inner.explain(self._text(attempt), timeout)))
        )

    def hint(self, attempt: str | Grid | None = None, *, timeout: float | None = None) -> Hint:
        """The next thing to see, which is a mistake if the attempt has one. Raises as `grade`."""
        return Hint._from_json(json.loads(self._inner.hint(self._text(attempt), timeout)))

    def to_text(self, format: str = "dat") -> str:
        """The puzzle in a format such as `json`, `line` or `sudokupad`. Raises `FormatError`."""
        return self._inner.to_text(format)

    def draw(self, attempt: str | Grid | None = None) -> str:
        """A picture for a terminal, with any attempt or solution written in."""
        return self._inner.draw(self._text(attempt))

    def to_svg(self, attempt: str | Grid | None = None) -> str:
        """As `draw`, in SVG."""
        return self._inner.to_svg(self._text(attempt))

    def to_pdf(self, attempt: str | Grid | None = None) -> bytes:
        """As `draw`, in PDF."""
        return self._inner.to_pdf(self._text(attempt))

    def _text(self, attempt: str | Grid | None) -> str | None:
        return None if attempt is None else attempt_text(attempt, self._inner)

    def _statements(self) -> frozenset[str]:
        if self._key is None:
            rules = json.loads(self.to_text("json"))["rules"]
            for rule in rules:
                if rule["type"] == "cage":
                    rule["cells"].sort()
            self._key = frozenset(map(json.dumps, [self.values, self.symbols, *rules]))
        return self._key

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self._statements() == other._statements()

    def __hash__(self) -> int:
        return hash(self._statements())

    def __reduce__(self) -> tuple[Callable[[str], Self], tuple[str]]:
        # Every later version reads this JSON.
        return type(self).parse, (self.to_text("json"),)

    def __repr__(self) -> str:
        return f"Puzzle.parse({self.to_text()!r})"

    def __str__(self) -> str:
        return self.draw()

    def _repr_svg_(self) -> str:
        return self.to_svg()
