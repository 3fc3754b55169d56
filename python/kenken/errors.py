"""The exceptions. All are in `kenken` too."""


class Error(Exception):
    """The base of all the others."""


class PuzzleError(Error, ValueError):
    """Rows or rules that make no puzzle. A well-formed puzzle with no solution is no error."""


class ParseError(PuzzleError):
    """Text that cannot be read. Its `line` and `column` count from 1."""

    def __init__(self, message: str, line: int, column: int, source_line: str) -> None:
        super().__init__(message, line, column, source_line)
        self.message = message
        self.line = line
        self.column = column
        self.source_line = source_line

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.message}"


class FormatError(Error, ValueError):
    """The format cannot hold the puzzle."""


class GenerateError(Error, ValueError):
    """No puzzle can be made with these options."""


class NoSolutionError(Error):
    """The question needs a puzzle with a solution."""


class NotUniqueError(Error):
    """The question needs a puzzle with only one solution."""


class TimeLimitError(Error, TimeoutError):
    """The timeout passed."""


class InternalError(Error, RuntimeError):
    """A fault in the engine. Please report it, with the puzzle."""
