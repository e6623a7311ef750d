use std::collections::HashSet;

use super::{grow, mutate};
use crate::format::case::Case;
use crate::format::description::Description;
use crate::format::parser::parse;
use crate::model::{Choices, Reader};

fn read(description: &Description, text: &str) -> Case {
    Case::read(description, &mut Reader::new(text)).unwrap()
}

fn made_by(
    edit: fn(&Description, &Case, &mut Choices) -> Option<Case>,
    text: &str,
    input: &str,
) -> HashSet<String> {
    let (description, choices) = (parse(text).unwrap(), &mut Choices::seeded(1));
    let case = read(&description, input);
    let made = (0..20_000).filter_map(|_| edit(&description, &case, choices));
    made.map(|case| case.write(&description)).collect()
}

#[test]
fn one_mutation_reaches_each_kind_of_neighbour() {
    let neighbours: [(&str, &str, &[&str]); 3] = [
        (
            "N in 1..9\nN of A in 0..10^9",
            "3\n5 700 9\n",
            &[
                "2\n5 9\n",
                "4\n5 700 700 9\n",
                "3\n5 701 9\n",
                "3\n9 700 5\n",
                "3\n5 1000000000 9\n",
                "3\n5 705 9\n",
            ],
        ),
        (
            "Q in 1..9\nQ lines, one of:\n  \"PUT\", x in 1..9\n  \"GET\"",
            "2\nPUT 1\nPUT 2\n",
            &[
                "2\nPUT 1\nGET\n",
                "2\nPUT 2\nPUT 1\n",
                "3\nPUT 1\nPUT 2\nPUT 1\n",
            ],
        ),
        (
            "T in 1..3\nT times:\n  1..5 chars of S in \"abc\"",
            "2\nabc\nb\n",
            &["1\nb\n", "2\nac\nb\n", "2\nabc\nba\n", "2\nb\nb\n"],
        ),
    ];
    for (description, input, wanted) in neighbours {
        let made = made_by(mutate, description, input);
        for text in wanted {
            assert!(made.contains(*text), "{text}");
        }
    }
}

#[test]
fn doubling_can_keep_a_trend_a_pattern_or_a_path() {
    let list = made_by(grow, "N in 1..99\nN of A in 0..99", "3\n3 2 1\n");
    assert!(list.contains("6\n6 5 4 3 2 1\n") && list.contains("6\n3 2 1 3 2 1\n"));
    let tree = made_by(
        grow,
        "N in 2..99\nN-1 lines: u in 1..N, v in 1..N\ntree (u, v)",
        "3\n1 2\n2 3\n",
    );
    assert!(
        tree.iter()
            .any(|text| text.starts_with("6\n1 2\n2 3\n4 5\n5 6\n"))
    );
}
