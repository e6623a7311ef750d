use super::infer;
use crate::format::{Case, parse};
use crate::model::{Choices, Reader};

/// Examples are parted by `|`, and their lines by `/`.
fn guess(examples: &str) -> Option<String> {
    let texts: Vec<String> = examples
        .split('|')
        .map(|text| text.replace('/', "\n") + "\n")
        .collect();
    infer(&texts.iter().map(String::as_str).collect::<Vec<_>>())
}

fn reads(description: &str, input: &str) -> bool {
    let text = input.replace('/', "\n");
    let mut reader = Reader::new(&text);
    reader.skips_captions = false;
    Case::read(&parse(description).unwrap(), &mut reader).is_ok() && reader.finish().is_ok()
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
    assert_eq!(infer(&[&"1\n".repeat(super::MOST_BYTES)]), None);
    assert_eq!(infer(&["", " \n"]), None);
}

#[test]
fn any_examples_give_no_guess_or_one_that_works() {
    const TOKENS: [&str; 16] = [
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
