use super::Evidence;
use super::examples::is_read;
use crate::format::parse;
use crate::model::Choices;

fn infer(examples: &[&str]) -> Option<String> {
    Some(
        super::infer(Evidence {
            examples,
            ..Evidence::default()
        })?
        .text,
    )
}

/// Examples are parted by `|`, and their lines by `/`.
fn guess(examples: &str) -> Option<String> {
    let texts: Vec<String> = examples
        .split('|')
        .map(|text| text.replace('/', "\n") + "\n")
        .collect();
    infer(&texts.iter().map(String::as_str).collect::<Vec<_>>())
}

fn reads(description: &str, input: &str) -> bool {
    is_read(&parse(description).unwrap(), &input.replace('/', "\n"))
}

/// The guess must read the examples and `legal`, and none of `illegal`.
#[track_caller]
fn check(examples: &str, legal: &str, illegal: &str) {
    let guess = guess(examples).expect("a guess");
    for input in examples.split('|').chain(legal.split('|')) {
        assert!(reads(&guess, input), "{input} is refused by\n{guess}");
    }
    for input in illegal.split('|') {
        assert!(!reads(&guess, input), "{input} is read by\n{guess}");
    }
}

#[test]
fn counts_are_tied_to_the_numbers_that_state_them() {
    check("3/5 1 5|2/7 7|5/9 8 1 1 2", "4/1 2 2 1", "4/1 2 2|2/1/2");
    check(
        "2 3/#.#/..#|3 5/#..../....#/#....|3 2/.#/##/..",
        "2 2/../..",
        "2 2/.../...|2 2/..|2 2/.x/..",
    );
    check(
        "3/2/8 8/1/9/3/7 1 7|2/4/9 9 1 2/2/3 3",
        "2/1/5/2/5 5",
        "2/1/5|2/1/5/2/5",
    );
}

#[test]
fn a_cheap_block_is_found_though_many_dearer_layouts_fit_its_first_turns() {
    check(
        "3 3/2/1 2/2/1 3/1/2|5 2/2/1 4/2/2 3|6 6/3/2 3 5/3/1 4 6/2/3 6/3/1 5 6/3/1 2 6/2/1 4",
        "4 2/1/3/2/1 2",
        "4 3/2/1 2/2/1 3/1|4 3/2/1 2/2/1 3",
    );
}

#[test]
fn tagged_lines_and_a_closing_line_are_found() {
    check(
        "5/add 3/add 9/pop/add 3/pop|3/add 7/pop/pop",
        "3/pop/pop/add 5",
        "3/pop 1/pop/pop|3/pop/pop/top",
    );
    check(
        "3 4/9 1/0 0|7 7/2 8/5 5/9 1/3 4/0 0|5 2/0 0",
        "1 2/3 3/0 0",
        "1 2/3 3",
    );
}

#[test]
fn each_rule_that_all_examples_obey_is_kept() {
    check(
        "4/2 4 1 3|3/3 1 2|5/5 1 4 2 3",
        "4/4 3 2 1",
        "4/4 3 3 1|4/5 3 2 1",
    );
    check("4/1 5 5 9|3/2 2 8|5/1 3 4 7 9", "3/4 4 4", "3/5 4 6");
    check(
        "4/1 2/3 2/2 4|5/2 1/1 3/4 3/3 5|2/1 2",
        "3/3 1/2 3",
        "4/1 2/2 1/3 4|3/1 1/2 3",
    );
    check(
        "5 3/1 2/2 3/1 3|4 2/1 4/2 3|6 5/1 6/2 5/1 5/3 4/2 3",
        "4 2/1 2/3 4",
        "4 2/1 2/1 2|4 2/2 1/3 4|4 2/1 5/3 4",
    );
    check("3 8|1 2|40 55", "5 6", "6 5|6 6");
}

#[test]
fn values_stay_near_those_that_were_shown() {
    check(
        "3/5 1 5|2/7 7|5/9 8 1 1 2",
        "2/9 9",
        "2/0 1|2/-1 1|2/1000 1",
    );
    check("0.25 7|1.50 1|0.75 1|3.00 1", "2.99 4", "-1.00 4");
}

#[test]
fn a_long_example_does_not_use_up_the_search() {
    let rows: String = (0..40_000)
        .map(|row| format!("/{} {} 1", row % 977, row % 31))
        .collect();
    let guess = guess(&format!("1/4 2 1|2/5 5 2/7 1 1|40000{rows}")).expect("a guess");
    assert!(guess.contains("N lines:"), "{guess}");
}

#[test]
fn examples_that_are_empty_or_too_long_give_no_guess() {
    assert_eq!(infer(&[]), None);
    assert_eq!(infer(&[&"1\n".repeat(super::examples::MOST_BYTES)]), None);
    assert_eq!(infer(&["", " \n"]), None);
}

#[test]
fn any_examples_give_no_guess_or_one_that_works() {
    const TOKENS: [&str; 17] = [
        "0.1234567890123456789012",
        "0",
        "1",
        "1",
        "2",
        "2",
        "3",
        "-1",
        "007",
        "1.5",
        "a",
        "#.",
        "\"",
        "한",
        "9223372036854775807",
        "\n",
        "\n",
    ];
    for seed in 0..300 {
        let choices = &mut Choices::seeded(seed);
        let mut example = || {
            let tokens = (0..choices.below(12)).map(|_| TOKENS[choices.below(TOKENS.len())]);
            tokens.collect::<Vec<_>>().join(" ")
        };
        crate::fuzzing::guess_holds([example(), example()].join("\0").as_bytes());
    }
}

#[test]
fn a_few_values_and_a_width_that_was_seen_once_stay_as_they_are() {
    check(
        "3/0 2 1|14/1 1 0 2 2 0 1 0 0 2 1 1 0 2|4/2 0 0 1",
        "5/2 2 2 0 0",
        "5/3 0 0 0 0",
    );
    check("9/5 0 10 5 5 0 10 0 0|4/10 0 5 5", "2/10 0", "2/7 0");
    check("3/#../..#/...", "3/#.#/..#/...", "2/#./.#");
}

#[test]
fn the_commonest_character_is_the_simplest() {
    assert!(
        guess("2 3/#../...|3 4/..../.#../....")
            .unwrap()
            .contains("\".#\"")
    );
}

/// `accepts` gets the input's lines of numbers.
fn learnt(examples: &[&str], accepts: fn(&[Vec<i64>]) -> bool) -> super::Inferred {
    let validator = |text: &str| {
        let numbers = |line: &str| {
            line.split_whitespace()
                .map(|token| token.parse().ok())
                .collect()
        };
        text.lines()
            .map(numbers)
            .collect::<Option<Vec<Vec<i64>>>>()
            .is_some_and(|lines| accepts(&lines))
    };
    super::infer(Evidence {
        examples,
        validator: Some(&validator),
        ..Evidence::default()
    })
    .unwrap()
}

#[test]
fn a_validator_gives_the_true_bounds_and_only_the_rules_that_it_demands() {
    // The samples rise, and stay below N, only by chance.
    let inferred = learnt(&["4 2\n1 2 3 4\n", "5 3\n1 2 3 4 5\n"], |lines| {
        matches!(lines, [first, list] if matches!(first[..], [n, k] if (1..=1234).contains(&n) && (0..=n).contains(&k) && list.len() as i64 == n)
            && list.iter().all(|value| (-7..1 << 31).contains(value)) && list.is_sorted())
    });
    assert_eq!(
        inferred.text,
        "N in 1..1234, A in 0..1234\nN >= A\nN of B in -7..2147483647\nsorted B\n"
    );
    assert_eq!(inferred.unknown_limits, None);
}

#[test]
fn a_validator_gives_a_limit_on_a_sum() {
    let inferred = learnt(&["2\n3\n5 1 5\n2\n7 7\n", "1\n4\n1 9 9 2\n"], |lines| {
        let tests = lines[1..].chunks(2);
        let is_legal = |test: &[Vec<i64>]| {
            (1..=300).contains(&test[1].len())
                && test[1].iter().all(|value| (1..=9).contains(value))
        };
        (1..=50).contains(&lines[0][0])
            && tests.clone().all(is_legal)
            && tests.map(|test| test[0][0]).sum::<i64>() <= 1000
    });
    assert_eq!(
        inferred.text,
        "N in 1..50\nN times:\n    M in 1..300\n    M of A in 1..9\n    sum of M <= 1000\n"
    );
}

#[test]
fn limits_are_not_claimed_where_a_validator_demands_more_than_is_learnt() {
    let inferred = learnt(&["3\n5 1 6\n", "2\n7 2\n"], |lines| {
        lines.len() == 2
            && lines[1].iter().all(|value| (1..99).contains(value))
            && lines[1].len() < 99
            && lines[1].iter().sum::<i64>() % 3 == 0
    });
    assert!(inferred.unknown_limits.is_some(), "{}", inferred.text);
}

#[test]
fn a_test_that_is_too_long_to_hold_still_widens_the_guess() {
    let long = format!("900\n{}\n", ["70"; 900].join(" "));
    let others = &mut [long.clone()].into_iter();
    let inferred = super::infer(Evidence {
        examples: &["3\n1 2 3\n", "4\n1 3 4 6\n"],
        others: Some(others),
        ..Evidence::default()
    });
    assert!(reads(&inferred.unwrap().text, &long));
}
