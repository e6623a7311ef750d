//! The signatures that `same!` takes, and what it compares.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io;
use std::path::Path;

use counterspell::{assume, same};

use crate::support::{Crate, assert_has, failure};

/// The report of a `same!` that must fail.
macro_rules! report {
    ($($check:tt)*) => {{
        let user = Crate::new();
        failure(|| same!($($check)*, seed = 1, corpus = user.corpus()))
    }};
}

fn trimmed(text: &str) -> &str {
    text.trim_start().trim_end()
}

struct Word<'a>(&'a str);

impl<'a> Word<'a> {
    fn first(text: &'a str) -> Option<&'a str> {
        Some(Self(text.split(' ').next()?).0)
    }
}

#[test]
fn an_output_may_borrow_from_the_input() {
    same!(trimmed, str::trim, cases = 200);
    same!(|text: &str| text.trim(), |text| trimmed(text), cases = 200);
    same!(
        Word::first,
        |text| -> Option<&str> { text.split(' ').next() },
        cases = 200
    );
    same!(|bytes: &[u8]| bytes.as_ptr(), <[u8]>::as_ptr, cases = 200);
    assert_has(
        &report!(trimmed, str::trim_start),
        &["input  \"a \"", "expected  \"a\""],
    );
}

#[test]
fn each_of_four_arguments_may_be_taken_in_any_way() {
    fn naive(mut items: Vec<u8>, text: String, total: &mut u64, more: bool) -> usize {
        items.extend(text.bytes());
        *total ^= u64::from(more);
        items.len()
    }
    fn fast(items: &[u8], text: &str, total: &mut u64, more: &bool) -> usize {
        *total ^= u64::from(*more);
        items.len() + text.len()
    }
    same!(naive, fast, cases = 200);
    let wrong = report!(naive, |items, text, _, _| items.len() + text.len());
    assert_has(
        &wrong,
        &[
            "argument 3",
            "input  ([], \"\", 0, true)",
            "expected  1\n   actual  0",
        ],
    );
    same!(
        |(a, b): (u8, u8), mut c: u8, _: &Path| {
            c ^= a;
            c ^ b
        },
        |(a, b), c, _| a ^ b ^ c,
        cases = 50
    );
}

#[test]
fn what_is_left_in_a_mutable_slice_is_compared() {
    same!(
        |items: &mut Vec<i32>| items.sort(),
        <[i32]>::sort_unstable,
        cases = 200
    );
    let text = report!(<[i32]>::sort, |items| items
        .sort_by_key(|item| item.unsigned_abs()));
    assert_has(
        &text,
        &["leave argument 1", "input  [0, -1]", "expected  [-1, 0]"],
    );
}

#[test]
fn outputs_of_two_types_compare_in_either_order_and_inside_a_result() {
    let owned = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    same!(owned, String::from_utf8_lossy, cases = 100);
    same!(
        |bytes: &[u8]| bytes.to_vec(),
        |bytes| Cow::Borrowed(bytes),
        cases = 100
    );
    same!(
        |text: &str| text.get(1..).map(String::from),
        |text| text.get(1..),
        cases = 100
    );
    same!(
        str::from_utf8,
        |bytes| String::from_utf8(bytes.to_vec()).map_err(|error| error.utf8_error()),
        cases = 100
    );
    assert_has(
        &report!(|text: &str| text.get(1..).map(String::from), |text| text
            .get(2..)),
        &["Some(\"\")", "None"],
    );
}

#[test]
fn errors_without_equality_are_compared_by_kind_or_by_message() {
    fn read(bytes: &[u8]) -> io::Result<String> {
        io::read_to_string(bytes)
    }
    let with = |kind| {
        move |bytes: &[u8]| {
            String::from_utf8(bytes.to_vec()).map_err(|error| io::Error::new(kind, error))
        }
    };
    same!(read, with(io::ErrorKind::InvalidData), cases = 200);
    assert_has(
        &report!(read, with(io::ErrorKind::Other)),
        &["input  [128]"],
    );

    type Failing = Result<u8, Box<dyn std::error::Error>>;
    let parse = |text: &str| -> Failing { Ok(text.parse()?) };
    same!(parse, |text| text.parse::<u8>(), cases = 200);
    assert_has(
        &report!(parse, |text| -> Failing {
            Ok(text.parse().map_err(|_| "no")?)
        }),
        &["input  \"\""],
    );
}

#[test]
fn arrays_have_any_length_and_are_stored_as_values() {
    same!(
        |board: [[bool; 40]; 33]| board[0],
        |board| board[0],
        cases = 5
    );
    same!(
        |blocks: &[[u8; 33]], _: &mut [u8; 50]| blocks.len(),
        |blocks, _| blocks.len(),
        cases = 20
    );
    let user = Crate::new();
    let check = || {
        same!(
            |_: &[u8; 300]| true,
            |block| block[299] < 7,
            seed = 1,
            corpus = user.corpus(),
            name = "one"
        )
    };
    assert_has(&failure(check), &["(300 items) [0 × 299, 7]", "saved as"]);
    assert_has(&failure(check), &["stored in"]);
    assert!(!user.stored("one")[0].contains("choices"));
}

#[test]
fn the_macro_and_the_function_share_a_stored_input() {
    let (user, fast) = (Crate::new(), |bytes: &[u8]| bytes.len().min(2));
    failure(|| user.any::<[u8]>().same(<[u8]>::len, fast));
    let text = failure(|| {
        same!(
            <[u8]>::len,
            fast,
            cases = 0,
            corpus = user.corpus(),
            name = "one"
        )
    });
    assert_has(&text, &["input  [0, 0, 0]", "stored in"]);
}

#[test]
fn inputs_of_ones_own_may_lack_serde() {
    #[derive(Clone, Debug)]
    struct Even(u8);
    let evens = || {
        counterspell::inputs(|c| (Even(2 * c.int(0..=99)), c.list(0..=3, |c| c.int(0..=9u8))))
            .stored_as_choices()
    };
    let text = report!(
        |even: Even, _: &[u8]| even.0 < 9,
        |_, _| true,
        inputs = evens(),
        filter = |input| input.1.len() == 1
    );
    assert_has(&text, &["input  (Even(10), [0])"]);
}

#[test]
fn a_closure_may_change_what_it_has_captured() {
    let (mut first, mut second) = (0, 0);
    let mut counted = |_: u64| second += 1;
    same!(|_: u64| first += 1, &mut counted, cases = 70);
    assert_eq!((first, second), (70, 70));
}

#[test]
fn a_custom_comparison_shows_both_outputs() {
    same!(
        |text: &str| text.len(),
        |text| text.as_bytes(),
        compare = |length, bytes| *length == bytes.len(),
        cases = 50
    );
    let text = report!(
        |x: u8| x,
        |x| u32::from(x) * 2,
        compare = |&a, &b| b - u32::from(a) < 5
    );
    assert_has(&text, &["input  5", "expected  5", "actual  10"]);
    let text = failure(|| {
        Crate::new()
            .any::<u8>()
            .same_by(|x| *x, |x| x.to_string(), |_, text| text.len() < 2)
    });
    assert_has(&text, &["expected  10", "actual  \"10\""]);
}

#[test]
fn floats_agree_within_a_tolerance_and_maps_that_hold_a_nan_agree() {
    let tenths = |x: u16| (vec![f64::from(x) / 10.0], x);
    assert_has(
        &report!(tenths, |x| (vec![f64::from(x) * 0.1], x)),
        &["input  3\n"],
    );
    same!(
        tenths,
        |x| (vec![f64::from(x) * 0.1], x),
        tolerance = 1e-12,
        cases = 300
    );
    assert_has(
        &report!(
            tenths,
            |x| (vec![f64::from(x) * 0.1001], x),
            tolerance = 1e-6
        ),
        &["input  1\n"],
    );

    let map = |keys: &[u8]| {
        keys.iter()
            .map(|&key| (key, f64::NAN))
            .collect::<HashMap<_, _>>()
    };
    same!(map, map, cases = 100);
    Crate::new().any::<[u8]>().cases(100).same(map, map);
    assert_has(
        &report!(map, |keys| map(&keys[..keys.len().min(1)])),
        &["input  [0, 1]"],
    );
}

#[test]
fn two_panics_agree_only_when_asked_and_one_never_does() {
    let at = |items: &[u8], index: usize| items[index];
    assert_has(&report!(at, at), &["the reference panicked"]);
    same!(
        at,
        |items, index| *items.get(index).unwrap(),
        both_panic = true,
        cases = 200
    );
    let text = report!(
        at,
        |items, index| items.get(index).copied().unwrap_or(0),
        both_panic = true
    );
    assert_has(
        &text,
        &[
            "input  ([], 0)",
            "expected  a panic: index out of bounds",
            "actual  0",
        ],
    );
    let text = report!(at, |items, index| items[..1][index], both_panic = true);
    assert_has(&text, &["the fast function panicked", "input  ([0, 0], 1)"]);
}

#[test]
fn a_property_may_assert_or_return_a_result() {
    let text = failure(|| {
        Crate::new()
            .any::<u8>()
            .holds(|&x| assert!(x < 9, "{x} is large"))
    });
    assert_has(&text, &["input  9", "9 is large"]);
    assert_has(
        &failure(|| Crate::new().any::<u8>().holds(|_| unreachable!())),
        &["input  0"],
    );
    let text = failure(|| {
        Crate::new()
            .any::<i16>()
            .holds(|&x| u8::try_from(x).map(drop))
    });
    assert_has(&text, &["input  -1", "reason  TryFromIntError"]);
    let text = failure(|| {
        Crate::new().any::<u8>().holds(|&x| {
            x.to_string()
                .parse()
                .map(|x: i8| x < 50)
                .or(Ok::<_, ()>(true))
        })
    });
    assert_has(&text, &["input  50"]);
}

#[test]
fn a_discarded_input_does_not_count_and_is_not_shrunk_to() {
    let mut used = 0;
    same!(|x: u32| assume(x % 2 == 1), |_| used += 1, cases = 100);
    assert_eq!(used, 100);
    let text = report!(
        |x: u32| {
            assume(x > 20);
            x
        },
        |x| x.min(5)
    );
    assert_has(&text, &["input  21"]);
    let caught = |_: &u64| std::panic::catch_unwind(|| assume(false)).is_ok();
    let text = failure(|| Crate::new().any().holds(caught));
    assert_has(
        &text,
        &["only 0 of", "the assumption at tests/checks/signatures.rs"],
    );
    assert_has(&failure(|| assume(false)), &["no check is running"]);
}
