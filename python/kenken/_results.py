"""What a puzzle's questions return, from the JSON that the engine gives."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self, TypeAlias

Json: TypeAlias = dict[str, Any]
Level: TypeAlias = Literal["easy", "medium", "hard", "expert", "extreme"]


class Cell(NamedTuple):
    """A place in the rows of a grid, from 0. It prints as sentences name it, from 1: `r1c1`."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"r{self.row + 1}c{self.column + 1}"


class Entry(NamedTuple):
    """A value in a cell."""

    cell: Cell
    value: int


def _cell(name: str) -> Cell:
    row, column = name[1:].split("c")
    return Cell(int(row) - 1, int(column) - 1)


def _entry(json: Json) -> Entry:
    return Entry(_cell(json["cell"]), json["value"])


@dataclass(frozen=True)
class Grade:
    """A score from 1 to about 12, its level, and the hardest technique that the puzzle needs."""

    score: float
    level: Level
    technique: str


@dataclass(frozen=True)
class Mistake:
    """Something wrong in an answer. If it breaks no rule, it leads to no solution."""

    message: str
    cells: tuple[Cell, ...]
    breaks_rule: bool


@dataclass(frozen=True)
class Review:
    """How an answer stands. It is true only if it is a solution; `correct` is right so far."""

    status: Literal["solved", "correct", "wrong"]
    empty: int
    mistakes: tuple[Mistake, ...]

    def __bool__(self) -> bool:
        return self.status == "solved"

    @classmethod
    def _from_json(cls, json: Json) -> Self:
        mistakes = (
            Mistake(each["message"], tuple(map(_cell, each["cells"])), each["breaks_rule"])
            for each in json["mistakes"]
        )
        return cls(json["status"], json["empty"], tuple(mistakes))


@dataclass(frozen=True)
class Step:
    """One deduction. It prints as its sentence, and its `cells` are the evidence."""

    sentence: str
    technique: str
    name: str
    level: Level
    cells: tuple[Cell, ...]
    placed: Entry | None
    removed: tuple[Entry, ...]

    def __str__(self) -> str:
        return self.sentence

    @classmethod
    def _from_json(cls, json: Json) -> Self:
        return cls(
            json["sentence"],
            json["technique"],
            json["name"],
            json["level"],
            tuple(map(_cell, json["cells"])),
            json["placed"] and _entry(json["placed"]),
            tuple(map(_entry, json["removed"])),
        )


@dataclass(frozen=True)
class Hint:
    """Help for a player. The stages say where to look, why, and the result, or else a mistake."""

    status: Literal["hint", "mistake", "solved"]
    stages: tuple[str, ...]
    cells: tuple[Cell, ...]
    steps: tuple[Step, ...]

    def __str__(self) -> str:
        return "\n".join(self.stages)

    @classmethod
    def _from_json(cls, json: Json) -> Self:
        cells, steps = map(_cell, json["cells"]), map(Step._from_json, json["steps"])
        return cls(json["status"], tuple(json["stages"]), tuple(cells), tuple(steps))
