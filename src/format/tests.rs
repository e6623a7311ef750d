//! Every form, in the reader and the generator. `tests/cli/validators.rs` holds the C++ validator to the same.

use super::assemble::Assembler;
use super::record::Record;
use super::shapes::Values;
use super::{Case, Description, parse, read, survey};
use crate::model::{Choices, Plan, Reader, Scale};

fn every_form() -> impl Iterator<Item = (&'static str, Description)> {
    include_str!("../../tests/forms.txt")
        .split("\n\n")
        .skip(1)
        .map(|text| {
            (
                text,
                parse(text).unwrap_or_else(|error| panic!("{text}\n{error}")),
            )
        })
}

/// With no second try.
fn built(description: &Description, plan: Plan, seed: u64) -> Result<String, String> {
    let choices = &mut Choices::seeded(seed);
    let values = Values::new(&description.variables, &description.roles, plan, choices);
    let record = Assembler::new(description, Some(values), choices)
        .scope(&description.top, &Record::default());
    let text = Case(record.map_err(|illegal| illegal.to_string())?).write(description);
    read::read_built(description, &text).map_err(|illegal| format!("{illegal}\n{text}"))?;
    Ok(text)
}

/// The lines of numbers of a largest case of that shape.
fn largest(text: &str, shape: &str, seed: u64) -> Vec<Vec<i64>> {
    let description = parse(text).unwrap();
    let shape = description
        .shapes()
        .iter()
        .position(|known| known.name == shape)
        .unwrap();
    let text = built(&description, Plan::new(shape, Scale::Largest), seed).unwrap();
    text.lines()
        .map(|line| line.split(' ').flat_map(str::parse).collect())
        .collect()
}

#[test]
fn every_form_is_built_at_the_first_try_and_refits_to_itself() {
    let mut failures = Vec::new();
    for (text, description) in every_form() {
        let most = survey(&description).unwrap().legal.values;
        let plans = (0..description.shapes().len())
            .flat_map(|shape| Scale::ALL.map(|scale| Plan::new(shape, scale)));
        for (seed, plan) in (0..).zip(plans.clone().chain(plans.clone()).chain(plans)) {
            match built(&description, plan, seed) {
                Ok(input) => {
                    let case = Case::read(&description, &mut Reader::new(&input)).unwrap();
                    assert!(case.values() <= most, "{text}\n{input}");
                    assert_eq!(
                        Case::refit(&description, &case.0),
                        Some(case),
                        "{text}\n{input}"
                    );
                }
                Err(why) => {
                    failures.push(format!(
                        "{text}\n{} {plan:?}: {why}\n",
                        description.shapes()[plan.shape].name
                    ));
                    break;
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_form_has_mutants_and_they_keep_its_rules() {
    for (text, description) in every_form() {
        let (choices, scale) = (&mut Choices::seeded(1), Scale::Small);
        let read = |input: &str| Case::read(&description, &mut Reader::new(input));
        let mut case = read(&built(&description, Plan::new(0, scale), 1).unwrap()).unwrap();
        let mut inputs = std::collections::HashSet::new();
        for _ in 0..400 {
            if let Some(mutant) = super::mutate(&description, &case, choices) {
                let input = mutant.write(&description);
                case = read(&input).unwrap_or_else(|illegal| panic!("{text}\n{input}\n{illegal}"));
                inputs.insert(input);
            }
        }
        assert!(inputs.len() > 3, "{text}\n{inputs:?}");
    }
}

#[test]
fn long_lists_with_no_value_to_spare_are_built_at_the_first_try() {
    for text in [
        "N in 1..5000\nN of P in 1..N\ndistinct P",
        "5000 lines: r in 1..50, c in 1..100\ndistinct (r, c)",
    ] {
        let description = parse(text).unwrap();
        for (shape, known) in description.shapes().iter().enumerate() {
            let scale = Scale::Largest;
            for seed in 0..3 {
                let outcome = built(&description, Plan::new(shape, scale), seed).map(drop);
                assert_eq!(outcome, Ok(()), "{text}\n{} {seed}", known.name);
            }
        }
    }
}

#[test]
fn the_size_of_an_input_takes_limits_on_sums_and_products_into_account() {
    let values = |text: &str| {
        survey(&parse(text).unwrap())
            .map(|reach| reach.legal.values)
            .map_err(|illegal| illegal.reason)
    };
    let tests = "T in 1..10^4\nT times:\n  n in 1..2*10^5\n  n of A in 1..10^9";
    assert!(values(tests).unwrap_err().contains("64 MiB"));
    assert_eq!(
        values(&format!("{tests}\n  sum of n <= 2*10^5")),
        Ok(210_001)
    );
    assert_eq!(
        values("R in 1..10^6, C in 1..10^6\nR*C <= 10^6\nR lines: C of A in 0..9"),
        Ok(1_000_002)
    );
    assert_eq!(
        values("N in 1..100, M in 0..10^9\nM lines: u in 1..N, v in 1..N\nsimple (u, v)"),
        Ok(9902)
    );
    assert!(
        values(
            "T in 1..10^4\nT times:\n  n in 1..10^5\n  n lines: n of A in 0..9\n  sum of n <= 10^5"
        )
        .is_err()
    );
}

#[test]
fn a_refusal_for_size_names_the_field_and_a_limit_that_helps() {
    let text = "T in 1..10^4\nT times:\n  N in 1..9, 1..10^6 of f in 0..9\n  sum of N <= 200000";
    let reason = survey(&parse(text).unwrap()).err().unwrap().reason;
    assert!(reason.starts_with("f can make"), "{reason}");
    let advice = reason.split('`').nth(1).unwrap();
    assert!(survey(&parse(&format!("{text}\n  {advice}")).unwrap()).is_ok());
}

#[test]
fn a_constant_need_only_fit_64_bits_as_a_whole() {
    assert_eq!(largest("x in -2^63..2^63-1", "highest", 0), [[i64::MAX]]);
    assert!(survey(&parse("x in -2^63..2^63-1").unwrap()).is_ok());
    for text in ["x in -2^63-1..0", "x in 0..2^200-2^199"] {
        let reason = survey(&parse(text).unwrap()).err().unwrap().reason;
        assert!(reason.contains("overflow"), "{reason}");
    }
}

#[test]
fn a_long_number_is_read_within_its_bounds_and_cannot_be_negative() {
    let description = parse("x in 250..2^64-1").unwrap();
    let reads = |text: &str| Case::read(&description, &mut Reader::new(text)).is_ok();
    assert!(["250", "18446744073709551615"].into_iter().all(reads));
    assert!(
        !["249", "0250", "18446744073709551616", "99"]
            .into_iter()
            .any(reads)
    );
    let reason = parse("x in -1..2^63").err().unwrap().reason;
    assert!(reason.contains("a constant from 0"), "{reason}");
}

#[test]
fn a_sum_is_split_in_each_way_and_reaches_its_limit() {
    let text = "T in 1..100\nT times:\n  n in 1..1000\n  n of A in 1..9\n  sum of n <= 1000";
    let sizes = |shape| {
        largest(text, shape, 1)
            .iter()
            .skip(1)
            .step_by(2)
            .map(|line| line[0])
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (sizes("one-test"), sizes("many-tests")),
        (vec![1000], vec![10; 100])
    );
    let skewed = sizes("huge-then-tiny");
    assert!(
        skewed[0] > 800 && skewed.len() == 100 && skewed[1..].iter().all(|&n| n < 5),
        "{skewed:?}"
    );
}

#[test]
fn the_highest_case_has_every_field_at_its_limit_on_every_seed() {
    for seed in 0..10 {
        let lines = largest(
            "N in 1..50, K in 1..10^9\nN of A in -9..9\nN lines: l in 1..N, r in l..N, w in 1..77",
            "highest",
            seed,
        );
        assert_eq!(
            (&lines[0][..], &lines[1][..], &lines[51][..]),
            (&[50, 1_000_000_000][..], &[9; 50][..], &[1, 50, 77][..])
        );
    }
}

#[test]
fn the_highest_case_has_every_named_operation_on_every_seed() {
    let description = parse("50 lines: op in \"get\" | \"set\", x in 1..9").unwrap();
    let shapes = description.shapes();
    let plan = Plan::new(
        shapes.iter().position(|one| one.name == "highest").unwrap(),
        Scale::Largest,
    );
    for seed in 0..10 {
        let input = built(&description, plan, seed).unwrap();
        assert!(
            input.contains("get 9") && input.contains("set 9"),
            "{input}"
        );
    }
}

#[test]
fn trees_have_their_shapes_with_labels_in_order_and_shuffled() {
    let text = "N in 2..101\nN-1 lines: u in 1..N, v in 1..N\ntree (u, v)";
    let outline = |shape, seed| {
        let ends = largest(text, shape, seed)[1..].concat();
        let degrees = || (1..=101).map(|vertex| ends.iter().filter(|&&end| end == vertex).count());
        (
            degrees().max().unwrap(),
            degrees().filter(|&degree| degree == 1).count(),
        )
    };
    for seed in 0..4 {
        let outlines =
            ["path", "star", "two-arms", "broom", "binary-tree"].map(|shape| outline(shape, seed));
        assert_eq!(outlines, [(2, 2), (100, 100), (2, 2), (51, 51), (3, 51)]);
    }
    let in_order = (0..20).filter(|&seed| {
        largest(text, "path", seed)[1..]
            .iter()
            .all(|edge| edge[0].abs_diff(edge[1]) == 1)
    });
    assert!((3..=17).contains(&in_order.count()));
    assert_eq!(
        largest("N in 2..5\nN-1 of p in 1..index+1", "path", 0)[1],
        [1, 2, 3, 4]
    );
}

#[test]
fn the_worst_cases_make_spfa_and_a_careless_dijkstra_scan_far_more_edges() {
    let text = "N in 2..4000, M in 1..8000\nM lines: u in 1..N, v in 1..N, w in 1..10^9\nconnected (u, v)\nsimple (u, v)";
    let scans = |shape, takes_nearest: bool| {
        let mut next = vec![Vec::new(); 4001];
        for edge in &largest(text, shape, 1)[1..] {
            next[edge[0] as usize].push((edge[1] as usize, edge[2]));
            next[edge[1] as usize].push((edge[0] as usize, edge[2]));
        }
        let (mut distances, mut is_queued, mut scans) =
            (vec![i64::MAX; 4001], vec![false; 4001], 0);
        let mut queue = std::collections::BTreeSet::from([(0, 1)]);
        distances[1] = 0;
        while let Some((_, from)) = queue.pop_first() {
            is_queued[from] = false;
            for &(to, weight) in &next[from] {
                scans += 1;
                if distances[from] + weight < distances[to] {
                    distances[to] = distances[from] + weight;
                    if takes_nearest || !std::mem::replace(&mut is_queued[to], true) {
                        queue.insert((if takes_nearest { distances[to] } else { scans }, to));
                    }
                }
            }
        }
        scans
    };
    assert!(scans("anti-spfa", false) > 10 * scans("uniform", false));
    assert!(scans("anti-dijkstra", true) > 100 * scans("uniform", true));
}

#[test]
fn a_breach_of_each_new_rule_is_blamed_at_its_place() {
    let edges = |rule| format!("M in 1..9\nM lines: u in 1..4, v in 1..4\n{rule} (u, v)");
    let forms = "2 lines, one of:\n  \"ADD\", x in 1..9\n  0".to_owned();
    let cases = [
        (
            edges("tree"),
            "3\n1 2\n2 1\n3 4",
            "3:1: the rule `tree (u, v)` is broken: found 2 1, which closes a cycle",
        ),
        (
            edges("connected"),
            "3\n1 2\n2 1\n3 4",
            "4:3: the rule `connected (u, v)` is broken: found no path from 1 to 3",
        ),
        (
            edges("simple"),
            "2\n1 2\n2 1",
            "3:1: the rule `simple (u, v)` is broken: found 2 1 again",
        ),
        (
            edges("acyclic"),
            "3\n1 2\n3 4\n2 1",
            "4:1: the rule `acyclic (u, v)` is broken: found 2 1, which is on a cycle",
        ),
        (
            "3 times:\n  n in 1..9\n  sum of n <= 9".into(),
            "5\n5\n1",
            "2:1: the rule `sum of n <= 9` is broken: found a sum of 11",
        ),
        (
            "s in 1..9, t in 1..9\ns < t".into(),
            "4 4",
            "1:3: the rule `s < t` is broken: found 4 4",
        ),
        (
            "3 of p in 1..index+1".into(),
            "1 3 1",
            "1:3: p (value 2 of 3) must be a whole number in 1..2, found `3`",
        ),
        (
            "x in 0.00..9.99".into(),
            "1.234",
            "1:1: x must be a number in 0.00..9.99 with at most 2 decimal places, found `1.234`",
        ),
        (
            forms.clone(),
            "0\nSUB 1",
            "2:1: this line must start with `ADD` or `0`, found `SUB`",
        ),
        (forms, "0\nADD", "2:4: the line ends before x"),
        (
            "1..9 lines: a in 1..9\n0".into(),
            "1\n2",
            "3:1: the input ends before \"0\"",
        ),
        (
            "2 lines: 1..3 chars of S in \"ab\"\ndistinct words of S".into(),
            "ab\nab",
            "2:1: the rule `distinct words of S` is broken: found ab again",
        ),
        (
            "1..9 chars of T in \"a \"\nsingle spaces in T".into(),
            "a  a",
            "1:3: the rule `single spaces in T` is broken",
        ),
    ];
    for (text, input, message) in cases {
        let error = Case::read(&parse(&text).unwrap(), &mut Reader::new(input))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn typed_input_is_written_back_in_the_exact_layout() {
    let rewritten = |text: &str, input: &str| {
        let description = parse(text).unwrap();
        Case::read(&description, &mut Reader::new(input))
            .unwrap()
            .write(&description)
    };
    assert_eq!(
        rewritten("5 of x in -9.000..9.000", "3 .5\t-0.05  +1.2500 -0.0"),
        "3.000 0.500 -0.050 1.250 0.000\n"
    );
    assert_eq!(
        rewritten(
            "1..9 lines: a in 0..9, b in 0..9\n0, 0",
            "Input:\n1  0\n\n 0\t0 "
        ),
        "1 0\n0 0\n"
    );
    assert_eq!(
        rewritten("K in 1..9, 1..9 chars of T in \"a \"", " 2   a  a \n"),
        "2 a  a\n"
    );
}

#[test]
fn fields_named_like_the_new_words_keep_their_meaning() {
    let text = "sum in 1..3, index in 1..3, tree in 1..2, len in 1..2, words in 1..2\nsum of A in 0..index\ntree of simple in 0..len\nwords lines: B in 1..2\ndistinct simple";
    let description = parse(text).unwrap();
    assert!(Case::read(&description, &mut Reader::new("2 3 2 1 1\n3 3\n0 1\n2")).is_ok());
    assert!(Case::read(&description, &mut Reader::new("2 2 2 1 1\n3 0\n0 1\n2")).is_err());
}

#[test]
fn a_wrong_description_gets_advice_that_works() {
    let edges = "N in 2..9\nN-1 lines: u in 1..N, v in 1..N\n";
    let forms = "2 lines, one of:\n  1, x in 1..9\n";
    let cases = [
        (
            format!("{edges}tree u, v"),
            "3:6: name both ends of an edge",
            format!("{edges}tree (u, v)"),
        ),
        (
            "N in 1..9\nsum of N <= 9".into(),
            "2:1: N has only one value here",
            "N in 1..9\nN <= 9".into(),
        ),
        (
            "N in 1..index".into(),
            "1:9: `index` has a meaning only",
            "2 of N in 0..index".into(),
        ),
        (
            "2.5 of A in 0..9".into(),
            "1:1: a count must be a whole number",
            "2 of A in 0..9".into(),
        ),
        (
            format!("{forms}  1, y in 1..9"),
            "3:3: an earlier form starts with 1 too",
            format!("{forms}  2, y in 1..9"),
        ),
        (
            format!("{forms}  y in 1..9"),
            "3:3: a form must start with its own token",
            format!("{forms}  \"ADD\", y in 1..9"),
        ),
        (
            format!("{forms}  2, x in 1..9\nx != 3"),
            "4:1: several forms have `x`",
            format!("{forms}  2, x in 1..9\n  x != 3"),
        ),
        (
            "2 times:\n  1..3 lines: a in 1..9".into(),
            "2:3: a range of lines can only end",
            "2 times:\n  1..3 lines: a in 1..9\n  0".into(),
        ),
        (
            "3 chars of S in \"a\"\nK in 1..|S|".into(),
            "2:9: write a word's length as len(S)",
            "3 chars of S in \"a\"\nK in 1..len(S)".into(),
        ),
        (
            "u, v in 1..9".into(),
            "1:2: give each name its own bounds",
            "u in 1..9, v in 1..9".into(),
        ),
        (
            "w in 1..3, w words: x in 1..5".into(),
            "1:1: no field can stand before",
            "w in 1..3, w of x in 1..5".into(),
        ),
        (
            "3 of A in 0..9\nA[0] != 0".into(),
            "2:6: a cell can only be fixed",
            "first in 1..9, 2 of A in 0..9".into(),
        ),
        (
            "3 of A in 0..9\nK in 0..A[0]".into(),
            "2:9: a cell can only be fixed",
            "first in 0..9, 2 of A in 0..9\nK in 0..first".into(),
        ),
        (
            "N in 1..99, K in 1..sqrt(N)".into(),
            "1:21: the only functions are",
            "N in 1..99, K in 1..N\nK*K <= N".into(),
        ),
        (
            "P in 2..99\nsquare P".into(),
            "2:1: there is no rule `square`",
            "P in 2..99".into(),
        ),
    ];
    for (wrong, message, right) in cases {
        let error = parse(&wrong).err().unwrap().to_string();
        assert!(error.starts_with(message), "{error}");
        built(&parse(&right).unwrap(), Plan::new(0, Scale::Small), 0).unwrap();
    }
}

#[test]
fn every_form_stays_legal_under_mutation_and_shrinking() {
    for (_, description) in every_form() {
        for seed in 0..6 {
            super::exercise(
                &description,
                survey(&description).unwrap().generated,
                "",
                seed,
            );
        }
    }
}
