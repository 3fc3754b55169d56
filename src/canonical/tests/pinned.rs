//! Ids are published, so these may never change.

use super::{pattern, sample, sudoku, with_rules};
use crate::canonical::form;
use crate::constraint::{REGISTRY, samples};

#[test]
fn forms_and_ids_are_pinned() {
    let form = |rules| String::from_utf8(form(&with_rules(rules)).unwrap()).unwrap();
    let forms = [
        ". B 2; given r1c1 3; given r2c3 3; given r2c4 1",
        "antiking; given r4c4 3",
        "cage * 6 r4c4 r4c3; odd r1c1",
    ];
    let pinned = [
        "sudoku 4 2x2\n1200001000000000",
        "regions 4\n(antiking {})\n(holds [1] r1c1)",
        "values 1,2,3,4\n(cage * 6 {r1c1 r1c2})\n(holds [1,3] r4c4)",
    ];
    assert_eq!(forms.map(form), pinned);

    for (puzzle, id) in [
        (sample("sudoku"), "485216e35d07297df17c637f2a06f3be"),
        (sample("sudoku16"), "f9148874b73e38f414c8b092f11cd24e"),
        (sample("puzzle"), "29fa5524f8111d55e1516128c89e7417"),
        (sample("killer"), "b29f33745c7a8f4c5f809a7af59877d3"),
        (sample("jigsaw"), "b06d8fff9b42b89f9a45a87c3cfd2026"),
        (sample("futoshiki"), "df57a9fb54c65b70b6ca4aeb705920d2"),
        (sample("towers"), "79179617a1a88c76adffc95e167aab99"),
        (
            sudoku((2, 3), &pattern((2, 3))),
            "3beda441744418a508497d7ecc2500d3",
        ),
        (
            sudoku((3, 3), &pattern((3, 3))),
            "a5e80d06d1c5121d0ead0ffa0cf76afc",
        ),
    ] {
        assert_eq!(serde_json::json!(puzzle.id()), id);
    }
}

/// How the id of each rule's example starts. A new rule adds to these.
#[test]
fn the_id_of_each_rule_is_pinned() {
    let pinned = "\
        f3a2c d1498 cec21 18fba 4f139 5260e ad4e1 ad4e1 e1daf e1daf 5f191 e126f 932b1 efe28 \
        b93d9 ae6e4 f1ecf 54dfd d38b3 214b8 03701 1c457 093b6 25358 96370 001b6 b6611 af8c9 \
        c5f3b b07e9 3f956 5b611 28692 d8c82 6d488 eb639 e6400 f6a52 b4cbe 59c15 77647 00e56 \
        cebbe 372fa 4fa98 f25a4 f25a4 7b51e 884fd cd058 6d082 71f62 3b382 845cc 940d0 6279b \
        77868 50182 b0d59 a91b3 43175 d0b5a 7fc62 1006f 0adc7 f831c";
    let start = |entry| samples::example(entry).id().unwrap().to_string()[..5].to_owned();
    assert_eq!(
        Vec::from_iter(REGISTRY.iter().map(|entry| start(entry))).join(" "),
        pinned
    );
}
