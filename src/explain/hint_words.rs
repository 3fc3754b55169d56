//! The three stages of a hint: where to look, why, and the result.

use super::board::Board;
use super::step::Step;
use crate::check::Mistake;
use crate::grid::Cell;
use crate::puzzle::Puzzle;
use crate::technique::{Level, Technique};
use crate::words::{capitalised, counted, list};

/// A hint fits on a phone.
const MAX_WORDS: usize = 150;

/// The most eliminations that a hint tells before its value.
const MAX_ELIMINATIONS: usize = 2;

/// The most clues, houses or cells that a hint sends the player to, or names as a result.
const MAX_NAMED: usize = 4;

/// The stages for `steps`, of which only the last places a value, and how many steps they tell.
pub(super) fn stages(puzzle: &Puzzle, steps: &[Step]) -> ([String; 3], usize) {
    let fits = |stages: &[String; 3]| {
        stages
            .iter()
            .flat_map(|stage| stage.split_whitespace())
            .count()
            <= MAX_WORDS
    };
    let (first, last) = (&steps[0], &steps[steps.len() - 1]);
    if steps.len() <= MAX_ELIMINATIONS + 1 {
        let earlier = steps[..steps.len() - 1]
            .iter()
            .map(|step| format!("{step}\n"));
        let why = String::from_iter(earlier) + &closing(last, steps.len() > 1);
        let lead = match gives_value_away(last) {
            true => format!("{}.\n", last.reason),
            false => String::new(),
        };
        let whole = [look(steps), why, lead + &result(last)];
        if fits(&whole) {
            return (whole, steps.len());
        }
    }
    let further = match steps.len() - 1 {
        0 => String::new(),
        count => format!(
            " That fills no cell yet: the next value is about {} further on.",
            counted(count, "step")
        ),
    };
    let mut stages = [
        look(&steps[..1]),
        format!("{}.", first.reason),
        result(first) + &further,
    ];
    if !fits(&stages) {
        stages[1] = format!(
            "The technique is “{}”. It is too long for a hint, but an explanation from this position begins with it.",
            first.name
        );
    }
    if !fits(&stages) {
        stages[2] = short_result(puzzle, first) + &further;
    }
    (stages, 1)
}

/// What is wrong, or only where if that would list too many entries.
pub(super) fn mistake(mistake: &Mistake) -> String {
    /// A hint says this much before the message.
    const OPENING_WORDS: usize = 4;
    let (message, cells) = (mistake.to_string(), mistake.cells());
    if OPENING_WORDS + message.split_whitespace().count() <= MAX_WORDS {
        return message;
    }
    let some = list(cells.iter().take(MAX_NAMED), "and");
    format!(
        "A rule is broken by the entries in {}, such as {some}.",
        counted(cells.len(), "cell")
    )
}

fn look(steps: &[Step]) -> String {
    let (first, last) = (scene(&steps[0]), scene(&steps[steps.len() - 1]));
    match first == last {
        true => format!("Look at {first}."),
        false => format!("Look at {first}, and then at {last}."),
    }
}

/// Where a step begins.
fn scene(step: &Step) -> String {
    let few = |names: &[String]| list(&names[..names.len().min(MAX_NAMED)], "and");
    match (&step.links[..], &step.houses[..], &step.clues[..]) {
        ([link, ..], ..) => link.from().0.to_string(),
        (_, [], []) => step.cells[0].to_string(),
        (_, [], clues) => few(clues),
        (_, [house], [clue]) => format!("{clue} and {house}"),
        (_, houses, _) => few(houses),
    }
}

/// Why the last step places its value, without naming that where it can be helped.
fn closing(step: &Step, follows_others: bool) -> String {
    let why = match step.placed {
        _ if step.technique == Technique::HiddenSingle => {
            format!("one value has only one place left in {}.", step.houses[0])
        }
        Some((cell, _)) if gives_value_away(step) => {
            format!("only one candidate at {cell} fits {}.", step.clues[0])
        }
        _ => return format!("{}.", step.reason),
    };
    match follows_others {
        true => format!("After that, {why}"),
        false => capitalised(&why),
    }
}

/// Whether a value comes from one clue by itself, whose list or bound is as good as the value.
fn gives_value_away(step: &Step) -> bool {
    step.technique.level() == Level::Easy
        && step.clues.len() == 1
        && step.houses.is_empty()
        && step.cells.len() > 1
}

fn result(step: &Step) -> String {
    match step.placed {
        Some(_) if step.removed.is_empty() => format!("{}.", step.conclusion),
        _ => format!("So {}.", step.conclusion),
    }
}

/// The result of a step that has too many removals to name.
fn short_result(puzzle: &Puzzle, step: &Step) -> String {
    let entry = |&(cell, value): &_| format!("{} at {cell}", puzzle.symbol(value));
    let some = list(step.removed.iter().take(MAX_NAMED).map(entry), "and");
    let placed = step.placed.map_or(String::new(), |placed| {
        format!(", and puts {}", entry(&placed))
    });
    format!(
        "That rules out {}, such as {some}{placed}.",
        counted(step.removed.len(), "candidate")
    )
}

/// The cells to look at for some steps. For a hidden single that is its whole house.
pub(super) fn cells(board: &Board<'_>, steps: &[Step]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for step in steps {
        cells.extend(&step.cells);
        if step.technique == Technique::HiddenSingle {
            let houses = board.houses_of[step.cells[0].index(board.size)].iter();
            let own = (houses.map(|&(house, _)| house as usize))
                .filter(|&house| board.house_name(house) == step.houses[0]);
            cells.extend(
                own.flat_map(|house| &board.houses[house].cells)
                    .map(|&cell| board.cell(cell)),
            );
        }
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}
