//! Which inputs a check gets, for how long, and where they lie.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use counterspell::{any, assume, inputs, same};

use crate::support::{Crate, assert_has, failure, is_inner_run};

#[test]
fn a_small_domain_is_tried_whole() {
    let mut bytes = BTreeSet::new();
    any::<u8>().seed(1).holds(|&byte| _ = bytes.insert(byte));
    assert_eq!(bytes.len(), 256);

    let mut mixed = HashSet::new();
    let check = any::<(Option<i8>, bool, Result<bool, ()>)>()
        .seed(1)
        .cases(257 * 2 * 3);
    check.holds(|&input| assert!(mixed.insert(input)));

    let mut dependent = HashSet::new();
    let pairs = inputs(|c| {
        let high = c.int(-3..=20);
        (c.int(-3..=high), high)
    });
    pairs
        .seed(1)
        .cases(300)
        .holds(|&pair| assert!(dependent.insert(pair)));
}

#[test]
fn one_usable_input_is_enough_only_if_there_are_no_others() {
    any::<u8>().seed(1).holds(|&byte| assume(byte == 7));
    let text = failure(|| {
        any::<(u64, u64)>()
            .seed(1)
            .holds(|&pair| assume(pair == (0, 0)))
    });
    assert_has(&text, &["inputs could be used"]);
}

#[test]
fn the_budget_in_time_ends_a_search_and_its_shrinking() {
    let pause = || std::thread::sleep(Duration::from_millis(50));
    let (mut calls, time) = (0, Duration::from_millis(200));
    any::<u64>().time(time).holds(|_| {
        calls += 1;
        pause()
    });
    assert!((1..=4).contains(&calls), "{calls}");

    // No value can be lowered, and finding that out would take hundreds of runs.
    let (long, mut first) = (inputs(|c| c.list(300..=300, |c| c.int(1..=u64::MAX))), None);
    let is_another = |list: &Vec<u64>| {
        pause();
        first.get_or_insert(list.clone()) != list
    };
    let text = failure(|| Crate::new().using(long).time(time).holds(is_another));
    assert_has(&text, &["when the limit on runs or time was met"]);
}

#[test]
fn the_variable_for_time_overrules_all_but_an_exact_check() {
    if is_inner_run() {
        let count = |check: counterspell::Inputs<u64>| {
            let mut calls = 0;
            check.holds(|_| {
                calls += 1;
                std::thread::sleep(Duration::from_millis(2))
            });
            calls
        };
        assert_eq!(count(any().seed(1).cases(9)), 9);
        assert_eq!(
            (
                count(any().cases(9)),
                count(any().time(Duration::MAX)),
                count(any())
            ),
            (1, 1, 1)
        );
        return;
    }
    let (status, text) = Crate::new().run_this_test(&[("COUNTERSPELL_TIME", "0.001")]);
    assert_eq!(status, Some(0), "{text}");
    let (_, text) = Crate::new().run_this_test(&[("COUNTERSPELL_TIME", "1m")]);
    assert_has(&text, &["COUNTERSPELL_TIME must be a number of seconds"]);
}

#[test]
fn slices_and_strings_get_every_alignment_that_their_type_allows() {
    let (mut bytes, mut words, mut texts) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let mut note = |text: &str, numbers: &mut [u32]| {
        texts.insert(text.as_ptr().addr() % 64);
        words.insert(numbers.as_ptr().addr() % 64);
    };
    same!(&mut note, |_, _| (), seed = 1, cases = 1000);
    any::<[u8]>()
        .seed(1)
        .cases(1000)
        .holds(|slice| _ = bytes.insert(slice.as_ptr().addr() % 64));
    assert_eq!((bytes.len(), texts.len()), (64, 64));
    assert!(words.into_iter().eq((0..64).step_by(4)));
}

#[test]
fn a_place_is_shrunk_stored_and_replayed() {
    let user = Crate::new();
    let skips_its_head = |bytes: &[u8]| bytes.iter().skip(bytes.as_ptr().align_offset(8)).count();
    for (cases, way) in [(1000, "saved as"), (0, "stored in")] {
        let text = failure(|| user.any().cases(cases).same(<[u8]>::len, skips_its_head));
        assert_has(
            &text,
            &[
                "input  [0]\n   placed  argument 1 starts 1 byte past a multiple of 64\n",
                way,
            ],
        );
    }
    let text = failure(|| Crate::new().any::<[u8]>().holds(|bytes| bytes.len() < 5));
    assert!(!text.contains("placed"), "{text}");
}

const REQUEST: &str = "GET /index.html HTTP/1.1";

fn path_is_short(request: &str) -> bool {
    let path = request
        .strip_prefix("GET /")
        .and_then(|rest| rest.strip_suffix(" HTTP/1.1"));
    path.is_none_or(|path| path.chars().count() < 12)
}

#[test]
fn examples_and_stored_inputs_are_mutated() {
    Crate::new().any().cases(1000).holds(path_is_short);
    let smallest = "\"GET /\" + \"a\" × 12 + \" HTTP/1.1\"";
    let text = failure(|| Crate::new().any().examples([REQUEST]).holds(path_is_short));
    assert_has(&text, &[smallest]);
    let user = Crate::new();
    user.write("corpus/one/mine.ron", format!("{REQUEST:?}"));
    assert_has(
        &failure(|| user.any().holds(path_is_short)),
        &[smallest, "saved as"],
    );
}

#[test]
fn a_failing_example_is_shrunk_unless_a_closure_has_rules_for_it() {
    let text = failure(|| {
        Crate::new()
            .any::<Vec<u32>>()
            .cases(0)
            .examples([vec![1, 777, 3]])
            .holds(|list| !list.contains(&777))
    });
    assert_has(&text, &["input  [777]", "in example 1"]);
    let evens = || {
        Crate::new()
            .using(inputs(|c| 2 * c.int(0..=99u32)))
            .examples([1000])
    };
    assert_has(
        &failure(|| evens().holds(|&x| x < 500)),
        &["input  1000", "in example 1"],
    );
    evens().cases(500).holds(|x| x % 2 == 0);
    assert_eq!(evens().find(|&x| x > 500), Some(1000));
}

#[test]
fn a_long_text_and_a_place_in_it_shrink_together() {
    for (seed, counts_bytes) in [(1, false), (2, false), (3, true), (4, true)] {
        let is_wanted = |(text, at): &(String, u16)| {
            let length = if counts_bytes {
                text.len()
            } else {
                text.chars().count()
            };
            let at = usize::from(*at) % (length + 1);
            let rest = match counts_bytes {
                true => text.get(at..).and_then(|rest| rest.chars().next()),
                false => text.chars().nth(at),
            };
            at >= 200 && rest == Some('\n')
        };
        let found = any().seed(seed).cases(100_000).find(is_wanted).unwrap();
        assert_eq!((found.0.len(), found.1), (201, 200), "seed {seed}");
    }
}
