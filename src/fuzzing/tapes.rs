//! The oracle for tapes: whatever is on one, the generator makes a value that keeps its promises.

use std::collections::BTreeMap;

use counterspell_check::internal::{Stored, from_ron, to_ron};

use crate::model::tape::{self, Entropy, Entry, Recorder, Source};
use crate::model::{Choices, NoCase};

const SHRINK_RUNS: usize = 60;

#[derive(Debug, serde::Deserialize)]
#[expect(dead_code, reason = "the fields are only printed")]
enum Tree {
    Leaf(Option<u128>, char),
    Node(BTreeMap<i8, Tree>),
}

/// A value with every kind of draw, as text.
fn draw(choices: &mut Choices) -> String {
    let least = choices.int(-5..=i64::MAX);
    let numbers = choices.list(1..=9, |choices| choices.int(least..=i64::MAX));
    assert!((1..=9).contains(&numbers.len()) && numbers.iter().all(|&number| number >= least));
    let (float, text) = (choices.float(-1.5..=1e9f32), choices.text(2..=5));
    assert!((-1.5..=1e9).contains(&float) && (2..=5).contains(&text.chars().count()));
    format!(
        "{numbers:?} {float:?} {text:?} {:?}",
        choices.any::<(Tree, f64)>()
    )
}

/// `None` if the case is discarded.
fn generate(recorder: Recorder) -> Option<(String, Recorder)> {
    match Choices::of(recorder.with_limit(500)).record(draw) {
        Ok(made) => Some(made),
        Err(NoCase::Abandoned(_)) => None,
        Err(NoCase::Panicked(panic)) => panic!("the generator {panic}"),
    }
}

fn assert_replays(value: &str, tape: &[Entry]) {
    let again = generate(Recorder::of_values(Recorder::values_of(tape)));
    assert_eq!(again.map(|(value, _)| value).as_deref(), Some(value));
}

/// A subject that fails on about a third of all values.
struct Shrinking {
    last: String,
    runs: usize,
}

impl tape::Test for Shrinking {
    fn generate(&mut self, recorder: Recorder<'static>) -> Option<Recorder<'static>> {
        self.runs += 1;
        let (value, recorder) = generate(recorder)?;
        self.last = value;
        Some(recorder)
    }

    fn fails(&mut self, tape: &[Entry]) -> bool {
        assert_replays(&self.last, tape);
        self.last.len().is_multiple_of(3)
    }

    fn is_spent(&self) -> bool {
        self.runs >= SHRINK_RUNS
    }
}

/// Reads `bytes` as stored choices if they are some, and else as a fuzzer's. The tape must replay, and shrink.
pub fn tape_holds(bytes: &[u8]) {
    let recorder = match from_ron(&String::from_utf8_lossy(bytes)) {
        Ok(values) => Recorder::of_values(values),
        Err(_) => Recorder::new(Source::Fuzzer, Entropy::new(bytes, 0)),
    };
    if let Some((last, recorder)) = generate(recorder) {
        assert_replays(&last, &recorder.tape);
        tape::shrink(recorder.tape, &mut Shrinking { last, runs: 0 });
    }
}

/// Checks that reading a stored Rust value does not panic, and that what is accepted round-trips.
pub fn stored_value_round_trips(bytes: &[u8]) {
    type Value = Vec<(i128, Option<String>, Result<char, bool>)>;
    if let Ok(value) = Stored::parse(bytes).and_then(|stored| from_ron::<Value>(&stored.text)) {
        assert_eq!(
            to_ron(&value).and_then(|text| from_ron(&text)).ok(),
            Some(value)
        );
    }
}
