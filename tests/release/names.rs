//! Every variant that has a name, and the lists that hold them.

use std::fmt::Debug;

use kenken::{Algorithm, Format, Kind, Level, Symmetry, Technique};

/// `all` may have grown, but it keeps the released items in their order, under their names.
#[track_caller]
fn assert_named<T>(all: &'static [T], name: fn(T) -> &'static str, released: &[(T, &str)])
where
    T: Copy + Debug + PartialEq,
{
    let kept: Vec<(T, &str)> = (all.iter())
        .filter(|&item| released.iter().any(|(old, _)| old == item))
        .map(|&item| (item, name(item)))
        .collect();
    assert_eq!(kept, released);
}

#[test]
fn algorithms() {
    let released = [
        (Algorithm::Auto, "auto"),
        (Algorithm::Propagate, "propagate"),
        (Algorithm::Dfs, "dfs"),
        (Algorithm::ExactCover, "exact-cover"),
        (Algorithm::Genetic, "genetic"),
        (Algorithm::HillClimb, "hill-climb"),
        (Algorithm::BetaHillClimb, "beta-hill-climb"),
        (Algorithm::GreatDeluge, "great-deluge"),
        (Algorithm::Tabu, "tabu"),
        (Algorithm::Anneal, "anneal"),
    ];
    assert_named(Algorithm::ALL, Algorithm::name, &released);
    let is_exact: fn(Algorithm) -> bool = Algorithm::is_exact;
    for (index, (algorithm, name)) in released.into_iter().enumerate() {
        assert_eq!(is_exact(algorithm), index < 4, "{name}");
    }
    assert_eq!(Algorithm::default(), Algorithm::Auto);
}

#[test]
fn formats() {
    let released = [
        (Format::Dat, "dat"),
        (Format::Line, "line"),
        (Format::Grid, "grid"),
        (Format::Json, "json"),
        (Format::Tatham, "tatham"),
        (Format::TitledGrid, "titled-grid"),
        (Format::Spaces, "spaces"),
        (Format::Csv, "csv"),
        (Format::PencilMarks, "pencil-marks"),
        (Format::LabelMap, "label-map"),
        (Format::RegionCsv, "region-csv"),
        (Format::CageLines, "cage-lines"),
        (Format::Arrows, "arrows"),
        (Format::SumoCue, "sumocue"),
    ];
    assert_named(Format::ALL, Format::name, &released);
    // The docs promise that the first five can be written.
    assert!(
        released[..5]
            .iter()
            .map(|(format, _)| format)
            .eq(&Format::ALL[..5])
    );
}

#[test]
fn kinds() {
    let released = [
        (Kind::KenKen, "kenken"),
        (Kind::Sudoku, "sudoku"),
        (Kind::Killer, "killer"),
        (Kind::Jigsaw, "jigsaw"),
        (Kind::Futoshiki, "futoshiki"),
        (Kind::Towers, "towers"),
    ];
    assert_named(Kind::ALL, Kind::name, &released);
    assert_eq!(Symmetry::default(), Symmetry::None);
}

#[test]
fn levels() {
    let released = [
        (Level::Easy, "easy"),
        (Level::Medium, "medium"),
        (Level::Hard, "hard"),
        (Level::Expert, "expert"),
        (Level::Extreme, "extreme"),
    ];
    assert_named(Level::ALL, Level::name, &released);
    assert!(Level::ALL.is_sorted());
    assert_eq!(format!("{:>6}", Level::Hard), "  hard");
}

#[test]
fn techniques() {
    use Technique::*;
    let released: [(Level, &[(Technique, &str)]); 5] = [
        (
            Level::Easy,
            &[
                (HiddenSingle, "hidden-single"),
                (NakedSingle, "naked-single"),
                (CageFillings, "cage-fillings"),
                (Inequality, "inequality"),
                (Adjacency, "adjacency"),
                (Towers, "towers"),
                (OtherRule, "other-rule"),
            ],
        ),
        (
            Level::Medium,
            &[
                (CageInLine, "cage-in-line"),
                (LineInCage, "line-in-cage"),
                (LockedCandidates, "locked-candidates"),
                (NakedPair, "naked-pair"),
                (HiddenPair, "hidden-pair"),
            ],
        ),
        (
            Level::Hard,
            &[
                (TowerOrders, "tower-orders"),
                (TwoCages, "two-cages"),
                (LineSum, "line-sum"),
                (LineProduct, "line-product"),
                (Parity, "parity"),
                (XWing, "x-wing"),
                (NakedTriple, "naked-triple"),
                (Swordfish, "swordfish"),
                (HiddenTriple, "hidden-triple"),
                (TurbotFish, "turbot-fish"),
                (XyWing, "xy-wing"),
                (XyzWing, "xyz-wing"),
                (NakedQuad, "naked-quad"),
                (Jellyfish, "jellyfish"),
                (HiddenQuad, "hidden-quad"),
            ],
        ),
        (
            Level::Expert,
            &[
                (SingleDigitChain, "single-digit-chain"),
                (LargeWing, "large-wing"),
                (WWing, "w-wing"),
                (AlternatingChain, "alternating-chain"),
            ],
        ),
        (
            Level::Extreme,
            &[(ForcingChain, "forcing-chain"), (Cases, "cases")],
        ),
    ];
    let level_of: fn(Technique) -> Level = Technique::level;
    for (level, techniques) in released {
        assert_named(Technique::ALL, Technique::name, techniques);
        for &(technique, name) in techniques {
            assert_eq!(
                (level_of(technique), &*technique.to_string()),
                (level, name)
            );
        }
    }
    assert!(Technique::ALL.is_sorted_by_key(|technique| technique.level()));
}
