//! `Candidates`, and what each built-in rule's `prune` leaves of them.
//!
//! A user's rule may hand its candidates to a built-in one, so the exact result is public.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use kenken::{
    Adjacency, Algorithm, Cage, Candidates, Cell, Constraint, Contradiction, Given, Inequality,
    Marks, Operator, Puzzle, Region, Side, Solver, Towers, Value,
};

/// The values of each cell.
type Open = Vec<Vec<Value>>;
type Pruned = Result<(), Contradiction>;

const _: fn(&Candidates<'static>, usize, Value) -> bool = Candidates::contains;
const _: fn(&Candidates<'static>, usize) -> Option<Value> = Candidates::fixed;
const _: [fn(&Candidates<'static>, usize) -> Value; 2] = [Candidates::min, Candidates::max];
const _: fn(&mut Candidates<'static>, usize, Value) -> Pruned = Candidates::remove;

/// Only a search can make `Candidates`. This rule narrows the first that it is handed to `open`,
/// runs `action` on them, and keeps the result.
struct Probe<F> {
    cells: Vec<Cell>,
    open: Open,
    action: F,
    result: Arc<OnceLock<Option<Open>>>,
}

impl<F> fmt::Debug for Probe<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Probe")
    }
}

impl<F: Fn(&mut Candidates<'_>) -> Pruned + Send + Sync + 'static> Constraint for Probe<F> {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, _values: &[Value]) -> bool {
        false
    }

    fn prune(&self, candidates: &mut Candidates<'_>) -> Pruned {
        for (position, open) in self.open.iter().enumerate() {
            candidates.retain(position, |value| open.contains(&value))?;
        }
        let read = |candidates: &Candidates<'_>| -> Open {
            (0..self.cells.len())
                .map(|position| candidates.values(position).collect())
                .collect()
        };
        if read(candidates) == self.open {
            self.result
                .get_or_init(|| (self.action)(candidates).ok().map(|()| read(candidates)));
        }
        Err(Contradiction)
    }
}

/// What `action` leaves of `open` in a puzzle of `values`, or `None` for a contradiction.
fn probe(
    values: RangeInclusive<Value>,
    open: &Open,
    action: impl Fn(&mut Candidates<'_>) -> Pruned + Send + Sync + 'static,
) -> Option<Open> {
    let result = Arc::new(OnceLock::new());
    let mut puzzle = Puzzle::with_values(values).unwrap();
    let rule = Probe {
        cells: diagonal(open.len()),
        open: open.clone(),
        action,
        result: result.clone(),
    };
    puzzle.add(rule).unwrap();
    // A search may list a small rule's fillings in place of asking it to prune.
    for algorithm in [Algorithm::Propagate, Algorithm::ExactCover, Algorithm::Auto] {
        Solver::new()
            .algorithm(algorithm)
            .step_limit(2)
            .solve(&puzzle);
        if let Some(left) = result.get() {
            return left.clone();
        }
    }
    panic!("no search asked the probe to prune {open:?}");
}

fn pruned(values: RangeInclusive<Value>, open: &Open, rule: impl Constraint) -> Option<Open> {
    probe(values, open, move |candidates| rule.prune(candidates))
}

fn diagonal(count: usize) -> Vec<Cell> {
    (0..count).map(|i| Cell::new(i, i)).collect()
}

/// Reads `12 345`: a word for each cell, and a digit for each value.
fn open(text: &str) -> Open {
    let values = |word: &str| word.bytes().map(|byte| Value::from(byte - b'0')).collect();
    text.split(' ').map(values).collect()
}

/// An empty `after` is a contradiction.
#[track_caller]
fn assert_prunes(rule: impl Constraint, before: &str, after: &str) {
    let expected = (!after.is_empty()).then(|| open(after));
    assert_eq!(pruned(0..=15, &open(before), rule), expected);
}

#[test]
fn candidates_are_read_and_narrowed_by_value() {
    let left = probe(
        -3..=12,
        &vec![vec![-2, 0, 7], vec![5], vec![1, 2, 3]],
        |candidates| {
            assert_eq!((candidates.min(0), candidates.max(0)), (-2, 7));
            assert_eq!((candidates.fixed(0), candidates.fixed(1)), (None, Some(5)));
            assert_eq!(
                [0, 1, 99].map(|value| candidates.contains(0, value)),
                [true, false, false]
            );
            assert_eq!(candidates.remove(1, 5), Err(Contradiction));
            assert_eq!(candidates.retain(2, |_| false), Err(Contradiction));
            candidates.remove(2, 99)?;
            // The iterator does not borrow the candidates.
            for value in candidates.values(0).filter(|&value| value < 0) {
                candidates.remove(0, value)?;
            }
            let mut keeps = false;
            candidates.retain(2, |value| {
                keeps = value != 2;
                keeps
            })
        },
    );
    assert_eq!(left, Some(open("07 5 13")));
}

#[test]
fn the_default_removes_nothing() {
    #[derive(Debug)]
    struct Never;
    impl Constraint for Never {
        fn cells(&self) -> &[Cell] {
            &[]
        }
        fn is_satisfied(&self, _values: &[Value]) -> bool {
            false
        }
    }
    assert_prunes(Never, "1 23 4", "1 23 4");
}

#[test]
fn rules_on_one_or_two_cells() {
    let (a, b) = (Cell::new(0, 0), Cell::new(1, 1));
    assert_prunes(Given::new(a, 3), "1234", "3");
    assert_prunes(Given::new(a, 3), "124", "");
    assert_prunes(Marks::new(a, [1, 3, 5]), "2345", "35");
    assert_prunes(Inequality::new(a, b), "1234 2345", "34 23");
    assert_prunes(Inequality::new(a, b), "12 23", "");
    assert_prunes(Adjacency::adjacent(a, b), "147 259", "14 25");
    assert_prunes(Adjacency::apart(a, b), "3 12345", "3 135");
}

#[test]
fn a_region_removes_only_what_is_fixed() {
    let region = || Region::new(diagonal(3));
    assert_prunes(region(), "1 12 123", "1 2 23");
    assert_prunes(region(), "12 12 123", "12 12 123");
    assert_prunes(region(), "12 12 12", "");
    assert_prunes(region(), "1 1 234", "");
}

#[test]
fn a_cage_prunes_by_bounds() {
    let cage = |operator, target: i32, count| Cage::new(operator, target, diagonal(count));
    assert_prunes(
        cage(Operator::Add, 5, 3),
        "12345 12345 12345",
        "123 123 123",
    );
    assert_prunes(cage(Operator::Add, 6, 2), "135 1245", "135 1245");
    assert_prunes(cage(Operator::Add, 9, 2), "123 123", "");
    assert_prunes(
        cage(Operator::Add, 6, 3).distinct(),
        "1 12345 12345",
        "1 23 23",
    );
    assert_prunes(cage(Operator::Subtract, 4, 2), "12345 12345", "12345 12345");
    assert_prunes(cage(Operator::Subtract, 4, 2), "23 12345", "23 1234");
    assert_prunes(
        cage(Operator::Multiply, 12, 2),
        "123456 123456",
        "12346 12346",
    );
    assert_prunes(cage(Operator::Multiply, 0, 2), "012 123", "0 123");
    assert_prunes(cage(Operator::Divide, 3, 2), "0126 36", "12 36");
    assert_prunes(cage(Operator::Equals, 2, 1), "123", "2");
    assert_prunes(cage(Operator::Hidden, 20, 2), "12345 12345", "1245 1245");
    assert_prunes(
        cage(Operator::AddOrMultiply, 3, 2),
        "12345 12345",
        "123 123",
    );
    assert_prunes(cage(Operator::Modulo, 2, 2), "5 12346", "5 23");
    assert_prunes(cage(Operator::Power, 8, 2), "12345 12345", "23 23");
    assert_prunes(cage(Operator::Or, 5, 2), "12345 123", "45 1");
}

#[test]
fn towers_follow_the_tallest_so_far() {
    let left =
        |visible, before| pruned(1..=5, &open(before), Towers::new(5, Side::Left, 0, visible));
    let all = "12345 12345 12345 12345 12345";
    assert_eq!(left(1, all), Some(open("5 1234 1234 1234 1234")));
    assert_eq!(left(4, all), Some(open("12 123 1234 12345 12345")));
    assert_eq!(left(5, all), Some(open("1 2 3 4 5")));
    assert_eq!(left(2, "5 1234 1234 1234 1234"), None);
}

/// Knuth's linear congruential generator. It is written out so that no upgrade can change it.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    /// For each cell, up to five of the nine lowest values.
    fn open(&mut self, values: &RangeInclusive<Value>, cells: usize) -> Open {
        let span = values.clone().count().min(9);
        let cell = |_| {
            let mut open: Vec<Value> = (0..=self.below(5))
                .map(|_| values.start() + self.below(span) as Value)
                .collect();
            open.sort_unstable();
            open.dedup();
            open
        };
        (0..cells).map(cell).collect()
    }
}

/// An FNV-1a hash of the results of 200 random cases.
fn digest(mut case: impl FnMut(&mut Random, RangeInclusive<Value>) -> Option<Open>) -> u32 {
    let mut random = Random(1);
    let results: Vec<_> = (0..100)
        .flat_map(|_| [1..=16, -3..=12])
        .map(|values| case(&mut random, values))
        .collect();
    assert!(
        results.iter().flatten().count() >= 20,
        "too few cases survive to tell anything"
    );
    (format!("{results:?}").bytes()).fold(0x811c_9dc5, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}

#[test]
fn cages_prune_random_candidates_as_released() {
    // The operator, the numbers of cells, how many targets there are to draw from, and the digest.
    let released = [
        (Operator::Add, 2..=5, 20, 3972692216),
        (Operator::Subtract, 2..=4, 8, 1537716124),
        (Operator::Multiply, 2..=4, 49, 3226109512),
        (Operator::Divide, 2..=4, 6, 2309214022),
        (Operator::Equals, 1..=1, 8, 862984995),
        (Operator::Hidden, 2..=4, 25, 572513889),
        (Operator::AddOrMultiply, 2..=4, 25, 398960766),
        (Operator::Modulo, 2..=2, 5, 3912629805),
        (Operator::Power, 2..=3, 10, 3961539199),
        (Operator::Or, 2..=4, 16, 2598606580),
    ];
    let found = released.clone().map(|(operator, sizes, targets, _)| {
        let hash = digest(|random, values| {
            let count = sizes.start() + random.below(sizes.clone().count());
            let target = values.start() + random.below(targets) as Value;
            let cage = Cage::new(operator, target, diagonal(count));
            let cage = if random.below(3) == 0 {
                cage.distinct()
            } else {
                cage
            };
            let open = random.open(&values, count);
            pruned(values, &open, cage)
        });
        (operator, hash)
    });
    assert_eq!(
        found,
        released.map(|(operator, _, _, hash)| (operator, hash))
    );
}

#[test]
fn other_rules_prune_random_candidates_as_released() {
    fn of<T: Constraint>(rule: impl Fn(&mut Random) -> T) -> u32 {
        digest(|random, values| {
            let rule = rule(random);
            let open = random.open(&values, rule.cells().len());
            pruned(values, &open, rule)
        })
    }
    let (a, b) = (Cell::new(0, 0), Cell::new(1, 1));
    let towers = digest(|random, values| {
        let size = 5 + random.below(3);
        let values = *values.start()..=values.start() + size as Value - 1;
        let open = random.open(&values, size);
        pruned(
            values,
            &open,
            Towers::new(size, Side::Top, 0, 1 + random.below(4)),
        )
    });
    let found = [
        (
            "given",
            of(|random| Given::new(a, 1 + random.below(5) as Value)),
        ),
        (
            "marks",
            of(|random| Marks::new(a, random.open(&(1..=9), 1).concat())),
        ),
        ("inequality", of(|_| Inequality::new(a, b))),
        ("adjacent", of(|_| Adjacency::adjacent(a, b))),
        ("apart", of(|_| Adjacency::apart(a, b))),
        (
            "region",
            of(|random| Region::new(diagonal(2 + random.below(6)))),
        ),
        ("towers", towers),
    ];
    let released = [
        ("given", 900159874),
        ("marks", 3376507521),
        ("inequality", 3522212059),
        ("adjacent", 3535362637),
        ("apart", 3487129476),
        ("region", 2199608152),
        ("towers", 173633189),
    ];
    assert_eq!(found, released);
}
