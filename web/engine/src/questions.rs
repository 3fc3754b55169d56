//! What the package can ask.

use kenken::{Attempt, Cell, Drawing, Format, Outcome, Puzzle, Solver, SudokuLine, Value, Verdict};
use serde::Serialize;

use crate::failure::Failure;
use crate::request::{Request, named};

pub fn answer(request: &Request) -> Result<String, Failure> {
    match &*request.question {
        "parse" => reply(Description::of(&request.reader()?.only()?)?),
        "parseAll" => described(request.reader()?),
        "generate" => {
            let seed = (request.seed.parse()).map_err(|_| {
                Failure::new("argument", "a seed is a whole number from 0 and below 2⁶⁴")
            })?;
            described(
                request
                    .generator()?
                    .puzzles(seed)
                    .start(request.start)
                    .limit(request.count),
            )
        }
        "solveBatch" => reply(solve_batch(request)),
        _ => answer_about(&request.puzzle()?, request),
    }
}

fn answer_about(puzzle: &Puzzle, request: &Request) -> Result<String, Failure> {
    let (solver, attempt) = (request.solver(), &request.attempt(puzzle)?);
    match &*request.question {
        "solve" => reply(finished(solver.solve(puzzle))?.solution()),
        "count" => {
            reply(finished(solver.count(puzzle, request.limit.unwrap_or(u64::MAX)))?.count())
        }
        "candidates" => {
            let survey = solver.candidates(puzzle, 1);
            match survey.gave_up() {
                Some(reason) => Err(reason.clone().into()),
                None => reply(by_row(puzzle, &|cell| Vec::from_iter(survey.values(cell)))),
            }
        }
        "check" => reply(solver.review(puzzle, attempt)?),
        "grade" => reply(solver.grade(puzzle)?),
        "explain" => reply(
            solver
                .deductions(puzzle, attempt)?
                .collect::<Result<Vec<_>, _>>()?,
        ),
        "hint" => reply(solver.hint(puzzle, attempt)?),
        "instructions" => reply(puzzle.instructions()),
        "id" => reply(puzzle.id()),
        "toText" => {
            let format = request.format.as_deref().unwrap_or("dat");
            reply(puzzle.to_text(named("format", Format::WRITABLE, Format::name, format)?)?)
        }
        "toSvg" => reply(Drawing::new(puzzle).attempt(attempt).to_svg()),
        question => Err(Failure::new(
            "argument",
            format!("unknown question {question:?}"),
        )),
    }
}

fn reply(answer: impl Serialize) -> Result<String, Failure> {
    Ok(serde_json::to_string(&answer)?)
}

fn finished(outcome: Outcome) -> Result<Outcome, Failure> {
    match outcome.gave_up() {
        Some(reason) => Err(reason.clone().into()),
        None => Ok(outcome),
    }
}

fn by_row<T>(puzzle: &Puzzle, of_cell: &dyn Fn(Cell) -> T) -> Vec<Vec<T>> {
    let row = |row| {
        (0..puzzle.size())
            .map(|column| of_cell(Cell::new(row, column)))
            .collect()
    };
    (0..puzzle.size()).map(row).collect()
}

/// All that a `Puzzle` of the package holds.
#[derive(Serialize)]
struct Description {
    json: String,
    title: Option<String>,
    values: Vec<Value>,
    symbols: Vec<String>,
    givens: Vec<Vec<Option<Value>>>,
    warnings: Vec<String>,
}

impl Description {
    fn of(puzzle: &Puzzle) -> Result<Self, Failure> {
        let mut givens = Attempt::new(puzzle.size());
        (puzzle.givens()).for_each(|(cell, value)| givens.set(cell, Some(value)));
        Ok(Self {
            json: puzzle.to_text(Format::Json)?,
            title: puzzle.title().map(str::to_owned),
            values: puzzle.values().to_vec(),
            symbols: (puzzle.values().iter().map(|&value| puzzle.symbol(value))).collect(),
            givens: by_row(puzzle, &|cell| givens.get(cell)),
            warnings: puzzle.warnings().map(str::to_owned).collect(),
        })
    }
}

fn described<E: Into<Failure>>(
    puzzles: impl Iterator<Item = Result<Puzzle, E>>,
) -> Result<String, Failure> {
    let all = puzzles.map(|puzzle| Description::of(&puzzle.map_err(Into::into)?));
    reply(all.collect::<Result<Vec<_>, _>>()?)
}

#[derive(Serialize)]
struct Answer {
    solution: Option<String>,
    status: &'static str,
}

impl Answer {
    fn new(solution: Option<String>, verdict: Verdict) -> Self {
        let status = match verdict {
            Verdict::Unique | Verdict::Solvable => "solved",
            Verdict::NoSolution => "no-solution",
            Verdict::Several => "not-unique",
            _ => "timeout",
        };
        Self { solution, status }
    }

    fn to(text: &str, solver: &Solver, limit: u64) -> Self {
        let Ok(puzzle) = text.parse::<Puzzle>() else {
            return Self {
                solution: None,
                status: "error",
            };
        };
        let outcome = solver.count(&puzzle, limit);
        let written = |grid| puzzle.format_answer(grid).trim_end().to_owned();
        Self::new(outcome.solution().map(written), outcome.verdict())
    }
}

/// Classic Sudokus go through the vector kernel together.
fn solve_batch(request: &Request) -> Vec<Answer> {
    let (solver, limit) = (request.solver(), request.limit.unwrap_or(1));
    let lines = Vec::from_iter(request.texts.iter().map(|text| SudokuLine::parse(text)));
    let classic = Vec::from_iter(lines.iter().flatten().copied());
    let mut outcomes = solver.solve_lines(&classic, limit);
    let answer = |(text, line): (&String, &Option<_>)| match line.and_then(|_| outcomes.next()) {
        Some(outcome) => Answer::new(
            outcome
                .solution()
                .map(|line| String::from_utf8_lossy(line.as_bytes()).into_owned()),
            outcome.verdict(),
        ),
        None => Answer::to(text, &solver, limit),
    };
    request.texts.iter().zip(&lines).map(answer).collect()
}
