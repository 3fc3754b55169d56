import copy
import doctest
import pickle
import xml.dom.minidom

import kenken
import numpy as np
import pytest
from kenken import Cell, Entry, Puzzle

SUDOKU = "1.....2..3.....4"
SOLVED = [[1, 2, 4, 3], [3, 4, 2, 1], [4, 3, 1, 2], [2, 1, 3, 4]]
GIVENS = [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]
LINK = (
    "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~6x6.~R2C3_5~R2C4_1~R3C1_6~R4C2_2"
    ".AntiKnight.Arrow~R5C4~R5C5~R5C6.BlackDot~R2C5~R1C5"
)


def test_the_first_example_and_a_variant_link_are_solved(puzzles, program):
    answer = (puzzles / "puzzle.answer").read_text()
    [puzzle] = Puzzle.read(puzzles / "puzzle.dat")
    assert puzzle.solve() == [list(map(int, row.split())) for row in answer.splitlines()]
    rows = Puzzle.parse(LINK).solve()
    assert [str(value) for row in rows for value in row] == program(LINK).split()


def test_the_examples_in_the_docstrings_and_the_manual_hold(puzzles, monkeypatch):
    monkeypatch.chdir(puzzles.parent)
    names = {"Puzzle": Puzzle, "solve_batch": kenken.solve_batch, "generate": kenken.generate}
    runner = doctest.DocTestRunner()
    for owner in (kenken, Puzzle.__init__, kenken.solve_batch, kenken.generate):
        [test] = [test for test in doctest.DocTestFinder(recurse=False).find(owner, globs=names)]
        assert runner.run(test).attempted > 0
    assert runner.failures == 0
    manual = doctest.testfile("docs/python.md", module_relative=False, encoding="utf-8")
    assert manual.attempted > 0 and manual.failed == 0


def test_rows_and_rules_build_a_puzzle():
    assert (
        Puzzle(GIVENS, boxes=(2, 2))
        == Puzzle.parse(SUDOKU)
        == Puzzle(np.array(GIVENS), boxes=(2, 2))
    )
    empty = [[None] * 3] * 3
    thermo = {"type": "thermo", "cells": ["r1c1", "r1c2"]}
    assert Puzzle(empty, [thermo, "odd r1c2"]).count() == 4
    assert Puzzle(empty, ["or", "given r1c1 1", "given r1c1 2", "end"], title="A or B").count() == 8
    assert Puzzle([[0, None], [None, None]], values=[0, 5]).solve() == [[0, 5], [5, 0]]


@pytest.mark.parametrize(
    ("rows", "rules", "message"),
    [
        ([[1, 2], [3, 0]], [], "row 2, column 1: 3 is not one of"),
        ([[1, 2], [0]], [], "row 2: expected 2 cells, not 1"),
        ([], [], "size must be from 1"),
        ([[0, 0], [0, 0]], [{"type": "odd", "cells": ["r3c1"]}], "rule 1: r3c1 is outside"),
        ([[0, 0], [0, 0]], ["odd r1c1", "odd r3c1"], "line 2, column 5: `r3c1` is outside"),
    ],
)
def test_bad_rows_and_rules_name_their_place(rows, rules, message):
    with pytest.raises(kenken.PuzzleError, match=message):
        Puzzle(rows, rules)


def test_a_parse_error_has_its_place_and_can_be_pickled():
    with pytest.raises(ValueError) as raised:
        Puzzle.parse("2\nAA\n..\nA & 3")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (type(error), error.line, error.column, error.source_line) == (
        kenken.ParseError,
        4,
        3,
        "A & 3",
    )


def test_a_file_is_read_in_its_own_encoding(tmp_path):
    (tmp_path / "two.txt").write_text(f"{SUDOKU}\r\n{SUDOKU[::-1]}\r\n", encoding="utf-16")
    assert Puzzle.read(tmp_path / "two.txt") == [Puzzle.parse(SUDOKU), Puzzle.parse(SUDOKU[::-1])]


def test_a_link_that_may_hide_a_rule_warns():
    with pytest.warns(UserWarning, match="rules text"):
        Puzzle.parse('{"size":1,"ruleset":"Cats and dogs differ.","grid":[[{}]]}')


def test_solutions_are_counted_listed_and_surveyed():
    puzzle = Puzzle.parse("3\n...\n...\n...\nthermo r1c1 r1c2")
    solutions = list(puzzle.solutions())
    assert (puzzle.count(), puzzle.count(2), puzzle.count(threads=2)) == (6, 2, 6)
    assert len({str(rows) for rows in solutions}) == 6
    assert puzzle.candidates()[0] == [
        sorted({rows[0][column] for rows in solutions}) for column in range(3)
    ]
    assert next(Puzzle([[0] * 9] * 9).solutions())


def test_a_puzzle_without_one_solution_says_which_it_is():
    none, several = Puzzle([[1, 1], [0, 0]]), Puzzle([[0, 0], [0, 0]])
    assert (none.solve(), none.count(), list(none.solutions())) == (None, 0, [])
    for question in (Puzzle.grade, Puzzle.explain, Puzzle.hint):
        with pytest.raises(kenken.NoSolutionError):
            question(none)
        with pytest.raises(kenken.NotUniqueError):
            question(several)


def test_an_answer_is_true_only_if_it_is_the_solution():
    puzzle = Puzzle.parse(SUDOKU)
    assert (
        puzzle.check(SOLVED) and puzzle.check("1243342143122134") and puzzle.check(np.array(SOLVED))
    )
    assert puzzle.check(str(SOLVED))
    with pytest.raises(kenken.ParseError, match="line 2, column 2"):
        puzzle.check("[[1],\n[x]]")
    partial = puzzle.check(GIVENS)
    assert (bool(partial), partial.status, partial.empty) == (False, "correct", 12)
    wrong = puzzle.check([[1, 0, 1, 0], *GIVENS[1:]])
    assert not wrong and wrong.mistakes[0].cells == (Cell(0, 0), Cell(0, 2))


def test_rows_are_values_whatever_the_symbols():
    puzzle = Puzzle.parse("2\nB.\n..\nvalues -1 0\nsymbols AB")
    assert puzzle.solve() == [[0, -1], [-1, 0]]
    assert puzzle.check(puzzle.solve())


def test_steps_and_hints_lead_to_the_solution():
    puzzle = Puzzle.parse(SUDOKU)
    rows = puzzle.givens
    for step in puzzle.explain():
        (row, column), value = step.placed
        rows[row][column] = value
    assert rows == SOLVED
    assert puzzle.hint().steps[-1].placed == Entry(Cell(0, 1), 2)
    assert [puzzle.hint(attempt).status for attempt in (SOLVED, "14..............")] == [
        "solved",
        "mistake",
    ]


def test_every_example_survives_a_pickle_and_its_repr(puzzles):
    examples = [Puzzle.read(path)[0] for path in puzzles.glob("*.dat")]
    assert len(set(examples)) == len(examples) > 10
    for puzzle in examples:
        for twin in (pickle.loads(pickle.dumps(puzzle)), copy.deepcopy(puzzle), eval(repr(puzzle))):
            assert (twin, hash(twin), twin.title) == (puzzle, hash(puzzle), puzzle.title)


def test_a_puzzle_is_drawn_and_written():
    puzzle = Puzzle.parse(SUDOKU)
    assert xml.dom.minidom.parseString(puzzle._repr_svg_()).documentElement.tagName == "svg"
    assert puzzle.to_svg(SOLVED).count("fill-entry") == 12
    assert puzzle.to_pdf().startswith(b"%PDF") and "3" in str(puzzle)
    assert puzzle.to_text("line") == SUDOKU + "\n"
    with pytest.raises(kenken.FormatError):
        Puzzle.parse(LINK).to_text("line")
    with pytest.raises(ValueError, match="the choices are dat, line"):
        puzzle.to_text("yaml")
