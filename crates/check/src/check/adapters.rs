//! Inputs from generators that were written for other tools.

use arbitrary::{Arbitrary, Unstructured};

use super::inputs::{Inputs, inputs};
use super::storage::AsChoices;

/// Inputs from a type's `Arbitrary`, which is given biased bytes. Those bytes are what is shrunk.
///
/// ```
/// counterspell_check::arbitrary::<Vec<u8>>().same(|bytes| bytes.iter().count(), Vec::len);
/// ```
pub fn arbitrary<'a, T: for<'b> Arbitrary<'b> + 'a>() -> Inputs<'a, T, AsChoices> {
    let drawn = inputs(|choices| {
        let bytes: Vec<u8> = choices.any();
        T::arbitrary_take_rest(Unstructured::new(&bytes))
            .unwrap_or_else(|why| choices.recorder.abandon(why.to_string()))
    });
    drawn.stored_as_choices()
}

#[cfg(feature = "proptest")]
pub use proptest_strategy::strategy;

#[cfg(feature = "proptest")]
mod proptest_strategy {
    use proptest::strategy::{Strategy, ValueTree};
    use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

    use super::{AsChoices, Inputs, inputs};
    use crate::tape::{self, Draw, Entry, Kind, Label, Recorder};

    /// Each step of shrinking replays all earlier ones.
    const MOST_MOVES: usize = 4000;
    const SIMPLIFY: i128 = 1;
    const COMPLICATE: i128 = 2;

    /// Inputs from a proptest strategy, drawn and shrunk as proptest does it. Needs the feature `proptest`.
    ///
    /// ```
    /// let words = proptest::collection::vec("[a-z]+", 0..9);
    /// counterspell_check::strategy(words).holds(|words| words.concat().len() >= words.len());
    /// ```
    pub fn strategy<'a, S: Strategy + 'a>(strategy: S) -> Inputs<'a, S::Value, AsChoices> {
        // The choices are proptest's seed, and then the moves of its shrinker, which end at a 0.
        let mut drawn = inputs(move |choices| {
            let recorder = &mut choices.recorder;
            let up_to = |most| Draw::new(Label::default(), Kind::Integer, 0, most);
            let seed = recorder.draw_by(up_to(i128::MAX), |entropy| {
                entropy.wide(i128::MAX as u128) as i128
            });
            let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(2));
            let config = Config {
                failure_persistence: None,
                ..Config::default()
            };
            let mut tree = strategy
                .new_tree(&mut TestRunner::new_with_rng(config, rng))
                .unwrap_or_else(|why| recorder.abandon(why.to_string()));
            loop {
                let has_moved = match recorder.force(up_to(COMPLICATE), 0) {
                    SIMPLIFY => tree.simplify(),
                    COMPLICATE => tree.complicate(),
                    _ => return tree.current(),
                };
                if !has_moved {
                    return tree.current();
                }
            }
        });
        drawn.generator.shrink = shrink;
        drawn.stored_as_choices()
    }

    fn shrink(tape: Vec<Entry>, test: &mut dyn tape::Test) -> bool {
        let (mut choices, mut has_failed) = (vec![tape[0].value], true);
        while choices.len() < MOST_MOVES && !test.is_spent() {
            choices.push(if has_failed { SIMPLIFY } else { COMPLICATE });
            has_failed = match test.generate(Recorder::of_values(choices.clone())) {
                // The 0 was not drawn, so the last move could not be made.
                Some(recorder) if recorder.tape.len() == choices.len() => return true,
                Some(recorder) => test.fails(&recorder.tape),
                // A filter has refused the value.
                None => false,
            };
        }
        false
    }
}
