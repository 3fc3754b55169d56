"""The package gives what the program does."""

import json
import subprocess
import sys
from pathlib import Path

import kenken
import pytest

KINDS = ["kenken", "sudoku", "killer", "jigsaw", "futoshiki", "towers"]


@pytest.mark.parametrize(
    ("kind", "rules"), [*((kind, []) for kind in KINDS), ("sudoku", ["thermo", "kropki"])]
)
def test_a_seeded_sample_of_each_kind(program, tmp_path, kind, rules):
    options = {"difficulty": "medium", "count": 4, "seed": 7, "start": 2}
    flags = [f"--{name}={value}" for name, value in options.items()] + [
        f"--rules={rule}" for rule in rules
    ]
    path = tmp_path / "sample.jsonl"
    path.write_text(program("generate", kind, *flags, "--to", "records"))

    def printed(*words):
        return [json.loads(line) for line in program(*words, "--json").splitlines()]

    records = kenken.generate_records(kind, **options, rules=rules)
    assert records == [json.loads(line) for line in path.read_text().splitlines()]
    puzzles = kenken.generate(kind, **options, rules=rules, threads=1)
    assert puzzles == kenken.Puzzle.read(path)

    puzzles = kenken.Puzzle.read(path)
    solutions = [line["solution"] for line in printed("solve", path)]
    assert (
        [puzzle.solve() for puzzle in puzzles] == kenken.solve_batch(puzzles).solutions == solutions
    )
    assert [puzzle.candidates() for puzzle in puzzles] == [
        line["candidates"] for line in printed("candidates", path)
    ]
    assert [(puzzle.id, puzzle.grade().score, puzzle.count()) for puzzle in puzzles] == [
        (record["id"], record["score"], 1) for record in records
    ]

    path.write_text(path.read_text().splitlines()[0])
    assert list(map(str, puzzles[0].explain())) == [
        line["sentence"] for line in printed("explain", path) if "sentence" in line
    ]
    assert list(puzzles[0].hint().stages) == printed("hint", path)[0]["stages"]
    assert puzzles[0].to_svg().count("<text") == program("render", path).count("<text") > 0


def test_impossible_options_are_refused():
    with pytest.raises(kenken.GenerateError):
        kenken.generate("sudoku", size=7)
    with pytest.raises(ValueError, match="the choices are kenken"):
        kenken.generate("chess")


def test_the_package_brings_the_command(program, puzzles):
    def run(*words):
        done = subprocess.run(
            [Path(sys.executable).with_name("kenken"), *words], capture_output=True, text=True
        )
        return done.returncode, done.stdout

    assert run(puzzles / "puzzle.dat") == (0, program(puzzles / "puzzle.dat"))
    assert run("--version") == (0, f"kenken {kenken.__version__}\n")
    assert run("missing.dat") == (2, "")
