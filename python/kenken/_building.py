"""Turns Python's rows and rules into what the engine reads."""

import json
import operator
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex, TypeAlias, cast

from kenken import _engine
from kenken.errors import ParseError, PuzzleError

Grid: TypeAlias = Iterable[Iterable[SupportsIndex | None]]
Rule: TypeAlias = str | Mapping[str, Any]

MAX_SIZE = 64


def _checked(
    rows: Sequence[Iterable[SupportsIndex | None]], values: Sequence[int]
) -> list[list[int | None]]:
    """The rows with None for each blank. A 0 is one too, unless it is a value."""

    def checked(item: SupportsIndex | None, row: int, column: int) -> int | None:
        value = None if item is None else operator.index(item)
        if value in values:
            return value
        if not value:
            return None
        raise PuzzleError(f"row {row}, column {column}: {value} is not one of the puzzle's values")

    if len(rows) != len(values):
        raise PuzzleError(f"expected {len(values)} rows, not {len(rows)}")
    grid = [
        [checked(item, row, column) for column, item in enumerate(items, 1)]
        for row, items in enumerate(rows, 1)
    ]
    for row, cells in enumerate(grid, 1):
        if len(cells) != len(values):
            raise PuzzleError(f"row {row}: expected {len(values)} cells, not {len(cells)}")
    return grid


def attempt_text(attempt: str | Grid, puzzle: _engine.Puzzle) -> str:
    if isinstance(attempt, str):
        if not re.match(r"\s*\[\s*\[", attempt):
            return attempt
        try:
            attempt = json.loads(attempt)
        except json.JSONDecodeError as error:
            source_line = error.doc.split("\n")[error.lineno - 1]
            raise ParseError(error.msg, error.lineno, error.colno, source_line) from None
    symbols: dict[int | None, str] = dict(zip(puzzle.values(), puzzle.symbols(), strict=True))
    rows = _checked(list(cast(Grid, attempt)), puzzle.values())
    return "".join(" ".join(symbols.get(value, ".") for value in row) + "\n" for row in rows)


def build(
    grid: Grid,
    rules: Iterable[Rule],
    boxes: tuple[int, int] | None,
    values: Iterable[int] | None,
    title: str | None,
) -> _engine.Puzzle:
    if isinstance(grid, str | bytes):
        raise TypeError("Puzzle takes rows; use Puzzle.parse for text")
    rows = list(grid)
    if not 1 <= len(rows) <= MAX_SIZE:
        raise PuzzleError(f"the size must be from 1 to {MAX_SIZE}, not {len(rows)}")
    values = [
        operator.index(value) for value in (range(1, len(rows) + 1) if values is None else values)
    ]
    rules = [rules] if isinstance(rules, str | Mapping) else list(rules)
    objects: list[Mapping[str, Any]] = [
        {"type": "given", "cell": f"r{row}c{column}", "value": value}
        for row, cells in enumerate(_checked(rows, values), 1)
        for column, value in enumerate(cells, 1)
        if value is not None
    ]
    if boxes is not None:
        height, width = boxes
        objects.append({"type": "boxes", "rows": height, "columns": width})
    # The caller's own come first, so that an error counts them as the caller does.
    objects[:0] = [dict(rule) for rule in rules if not isinstance(rule, str)]
    document = {"version": 1, "title": title, "size": len(rows), "values": values, "rules": objects}
    lines = [rule for rule in rules if isinstance(rule, str)]
    try:
        [puzzle] = _engine.read(
            json.dumps(document, default=operator.index).encode(), "json", None, False
        )
    except ParseError as error:
        # Its place is in a text that the caller never saw.
        raise PuzzleError(error.message) from None
    return _with_lines(puzzle, "\n".join(lines)) if lines else puzzle


def _with_lines(puzzle: _engine.Puzzle, lines: str) -> _engine.Puzzle:
    text = puzzle.to_text("dat")
    try:
        return _engine.read((text + lines).encode(), "dat", None, False)[0]
    except ParseError as error:
        line = error.line - text.count("\n")
        if line < 1:
            raise PuzzleError(error.message) from None
        raise ParseError(error.message, line, error.column, error.source_line) from None
