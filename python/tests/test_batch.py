import kenken
import numpy as np
import pytest
from kenken import Puzzle, Status, solve_batch

CLASH, EMPTY = "11" + "0" * 79, "0" * 81


@pytest.fixture(scope="module")
def lines():
    """Sudokus with one solution, several and none, in enough shares for each thread."""
    made = [
        record["puzzle"].replace(".", "0")
        for record in kenken.generate_records("sudoku", count=40, seed=1)
    ]
    return [*made, CLASH, EMPTY, made[0][:40] + "0" * 41] * 20


def array_of(lines, dtype):
    return np.array([list(map(int, line)) for line in lines], dtype)


def test_strings_get_the_answers_of_the_program(lines, program):
    solutions, statuses = solve_batch(lines)
    assert [solution or "no solution" for solution in solutions] == program(
        "-", text="\n".join(lines)
    ).splitlines()
    assert statuses[39:43] == [Status.SOLVED, Status.NO_SOLUTION, Status.SOLVED, Status.SOLVED]
    assert solve_batch(iter(lines), threads=1) == (solutions, statuses)


@pytest.mark.parametrize("dtype", ["uint8", "int8", "int32", "int64", "uint64", ">i2"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_an_array_gets_its_like(lines, dtype, shape):
    puzzles = array_of(lines, dtype).reshape(shape)
    expected = solve_batch(lines, unique=True)
    solutions, statuses = solve_batch(puzzles, unique=True)
    assert (solutions.dtype, solutions.shape) == (puzzles.dtype, puzzles.shape)
    assert list(statuses) == expected.statuses and Status.NOT_UNIQUE in expected.statuses
    assert (
        solutions.reshape(-1, 81) == array_of([line or EMPTY for line in expected.solutions], dtype)
    ).all()


def test_a_view_of_an_array_is_read_as_it_shows(lines):
    puzzles = array_of(lines[:40], "uint8").reshape(-1, 9, 9)
    turned = solve_batch(puzzles.transpose(0, 2, 1)[::2]).solutions
    assert (turned == solve_batch(puzzles).solutions.transpose(0, 2, 1)[::2]).all()


@pytest.mark.parametrize(
    ("dtype", "value"), [("uint8", 10), ("int8", -1), ("int32", 257), ("uint64", 2**63 + 1)]
)
def test_a_value_out_of_range_is_no_blank(lines, dtype, value):
    puzzles = array_of(lines[:3], dtype)
    puzzles[1, 5] = value
    solutions, statuses = solve_batch(puzzles)
    assert list(statuses) == [Status.SOLVED, Status.ERROR, Status.SOLVED]
    assert not solutions[1].any() and solutions[2].all()


def test_puzzles_of_any_kind_keep_their_places(lines, puzzles):
    texts = [lines[0], (puzzles / "kenken4.dat").read_text(), CLASH, "nonsense", lines[1]]
    solutions, statuses = solve_batch(texts)
    assert solutions[1:4] == ["4 3 1 2\n1 2 4 3\n3 4 2 1\n2 1 3 4", None, None]
    assert statuses == [
        Status.SOLVED,
        Status.SOLVED,
        Status.NO_SOLUTION,
        Status.ERROR,
        Status.SOLVED,
    ]
    parsed = [Puzzle.parse(text) for text in texts if text != "nonsense"]
    assert solve_batch(parsed).solutions == [puzzle.solve() for puzzle in parsed]


def test_nothing_is_a_batch_too():
    assert solve_batch([]) == ([], [])
    assert solve_batch(np.zeros((0, 81), int)).solutions.shape == (0, 81)


@pytest.mark.parametrize(
    "puzzles",
    [
        EMPTY,
        {"puzzle": [EMPTY]},
        np.array([EMPTY], "S"),
        [EMPTY, Puzzle([[1]])],
        [[0] * 81],
        np.zeros((2, 81)),
        np.zeros(81, int),
    ],
)
def test_other_things_are_refused(puzzles):
    with pytest.raises((TypeError, ValueError), match=r"solve_batch takes|expected an array"):
        solve_batch(puzzles)


def test_an_array_need_not_be_aligned(lines):
    puzzles = array_of(lines[:2], "int64")
    shifted = np.frombuffer(b"0" + puzzles.tobytes(), "int64", offset=1).reshape(2, 81)
    assert (solve_batch(shifted).solutions == solve_batch(puzzles).solutions).all()


def test_a_bad_option_is_named():
    with pytest.raises(ValueError, match="threads"):
        solve_batch([EMPTY], threads=-1)
    with pytest.raises(ValueError, match="seed"):
        kenken.generate("sudoku", seed=-1)
