//! The values that a check is given.

use counterspell::{any, inputs};

#[test]
fn both_widths_of_float_reach_their_own_extremes() {
    assert_eq!(any().seed(1).find(|&x: &f32| x > 2.5), Some(3.0));
    let bounded = inputs(|c| c.float(1.0..=8.0f32));
    assert_eq!(bounded.seed(1).find(|&x| x > 2.5), Some(3.0));
    assert!(any().seed(1).find(|x: &f32| x.is_subnormal()).is_some());
    assert!(any().seed(1).find(|x: &f64| x.is_subnormal()).is_some());
    assert!(any().seed(1).find(|&x: &f64| x == f64::MAX).is_some());
}

#[test]
fn a_range_above_the_signed_numbers_is_kept() {
    let range = (1u128 << 127) + 5..=u128::MAX - 5;
    let drawn = || inputs(|c| c.int(range.clone())).seed(1);
    assert_eq!(drawn().find(|number| !range.contains(number)), None);
    assert_eq!(drawn().find(|_| true), Some(*range.start()));
}

#[test]
fn few_cases_are_spent_on_repeats() {
    let mut seen = std::collections::HashSet::new();
    any().seed(1).cases(200).find(|&number: &i16| {
        seen.insert(number);
        false
    });
    assert!(seen.len() >= 190, "{}", seen.len());
}

#[test]
fn numbers_next_to_a_power_of_two_come_up() {
    let is_near = |number: u64| (20..62).any(|power| number.abs_diff(1 << power) == 1);
    let mut near = 0;
    any().seed(1).cases(1000).find(|&number: &u64| {
        near += usize::from(is_near(number));
        false
    });
    // Uniform draws would give none. At one in a hundred, 1,000 cases miss a fault that needs any such number only
    // once in 20,000 runs.
    assert!(near >= 10, "{near}");
}

#[test]
fn long_lists_come_sorted_and_with_repeats_of_large_values() {
    let rises = |list: &Vec<i32>| list.len() >= 40 && list.is_sorted_by(|a, b| a < b);
    assert!(any().seed(1).find(rises).is_some());
    let repeats = |list: &Vec<i64>| {
        list.windows(3)
            .any(|three| three[0] > 1 << 40 && three[0] == three[2] && three[0] != three[1])
    };
    assert!(any().seed(1).find(repeats).is_some());
}

#[test]
fn a_bounded_list_is_long_from_the_start_and_an_unbounded_one_is_not() {
    let bounded = inputs(|c| c.list(0..=300, |c| c.int(0..=1)));
    assert!(
        bounded
            .seed(1)
            .cases(60)
            .find(|list| list.len() > 100)
            .is_some()
    );
    assert_eq!(
        any()
            .seed(1)
            .cases(60)
            .find(|list: &Vec<u8>| list.len() > 100),
        None
    );
}

#[test]
fn a_short_stretch_comes_with_a_very_long_run() {
    let has_both = |list: &Vec<u32>| {
        list.len() > 1000
            && list[0] != list[1]
            && list[30..1000].iter().all(|&item| item == list[30])
    };
    assert!(any().seed(1).cases(3000).find(has_both).is_some());
}

#[test]
fn round_decimals_and_ties_come_up() {
    let is_tie = |&number: &u64| number > 1_000_000 && number % 1_000_000 == 500_000;
    assert!(any().seed(1).cases(5000).find(is_tie).is_some());
    let is_tie = |&x: &f64| x > 1e15 && x.fract() == 0.5;
    assert!(any().seed(1).cases(5000).find(is_tie).is_some());
    let is_round = |&x: &f64| x > 1e100 && format!("{x:e}").len() == 5;
    assert!(any().seed(1).cases(5000).find(is_round).is_some());
}

#[test]
fn an_index_points_at_what_is_rare_in_a_long_text() {
    let points = |(text, at): &(String, usize)| {
        let pointed = text.get(*at..).and_then(|rest| rest.chars().next());
        text.len() > 200 && pointed.is_some_and(|c| *at > 20 && text.matches(c).count() == 1)
    };
    assert!(any().seed(1).cases(5000).find(points).is_some());
}

#[test]
fn text_has_clusters_and_bytes_have_broken_sequences() {
    let has_jamo = |text: &String| text.contains("\u{1100}\u{1161}\u{11a8}");
    assert!(any().seed(1).cases(3000).find(has_jamo).is_some());
    let has_surrogate = |bytes: &Vec<u8>| bytes.windows(3).any(|three| three == b"\xed\xa0\x80");
    assert!(any().seed(1).cases(3000).find(has_surrogate).is_some());
}
