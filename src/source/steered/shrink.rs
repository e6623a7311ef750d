//! Shrinks a case by running its generator again, so that the result is one that the generator could have made.

use super::plans;
use super::program::SteeredProgram;
use super::request::{Made, Request};
use crate::model::tape::{self, Entry, Recorder};
use crate::model::{Choices, Shrinker, text};

/// A longer tape is not edited. Fresh cases with smaller sizes must shorten it first.
const LONGEST_TAPE: usize = 300_000;

/// Edits cannot reach a small failing case that looks nothing like the best one, and on a long tape they are slow.
/// So this tries fresh cases, with the sizes capped ever less tightly.
pub fn restart(steered: &SteeredProgram, shrinker: &mut Shrinker<Made>) {
    let size = text::size(&shrinker.best().text);
    let choices = &mut Choices::seeded(size.iter().fold(0, |seed, item| seed ^ item));
    let small = [2, 3, 4, 5, 6, 8, 12].into_iter().map(|cap| (cap, 72));
    let large = (5..20).map(|power| (1 << power, 48 / power));
    for (cap, tries) in small.chain(large) {
        let mut smaller = 0;
        for turn in 0..tries {
            if shrinker.is_spent() {
                return;
            }
            let request = plans::with_caps(steered, cap, turn % plans::SHAPES.len(), choices);
            let made = steered
                .run(request, &[])
                .ok()
                .flatten()
                .filter(|made| text::size(&made.text)[0] < size[0]);
            smaller += usize::from(made.is_some());
            if shrinker.attempt(|_| made) {
                return;
            }
        }
        if smaller < tries / 3 {
            return;
        }
    }
}

pub fn edit_tape(steered: &SteeredProgram, shrinker: &mut Shrinker<Made>) {
    let mut best = shrinker.best().clone();
    if best.tape.len() < best.draws {
        let request = Request {
            most_recorded: LONGEST_TAPE,
            ..best.request
        };
        match steered.run(request, &best.tape) {
            Ok(Some(whole)) if whole.tape.len() == whole.draws && whole.text == best.text => {
                best = whole
            }
            _ => return,
        }
    }
    if best.tape.is_empty() {
        return;
    }
    // Draws beyond the tape are the simplest at first, and vary more and more, so that a loop that retries can end.
    let request = Request {
        caps: Vec::new(),
        usual_cap: 1,
        period: 1,
        most_recorded: LONGEST_TAPE,
        ..best.request
    };
    let outer = shrinker.0.begin_pass("tape");
    tape::shrink(
        best.tape,
        &mut Rerun {
            steered,
            shrinker,
            request,
            made: None,
        },
    );
    shrinker.0.begin_pass(outer);
}

struct Rerun<'r, 's> {
    steered: &'r SteeredProgram,
    shrinker: &'r mut Shrinker<'s, Made>,
    request: Request,
    made: Option<Made>,
}

impl tape::Test for Rerun<'_, '_> {
    fn generate(&mut self, mut recorder: Recorder<'static>) -> Option<Recorder<'static>> {
        let (edited, most_draws) = recorder.edited_tape()?;
        let made = self
            .steered
            .run(
                Request {
                    most_draws,
                    ..self.request.clone()
                },
                edited,
            )
            .ok()??;
        recorder.adopt(&made.tape);
        self.made = Some(made);
        Some(recorder)
    }

    fn fails(&mut self, _: &[Entry]) -> bool {
        // Simpler draws that give the same case are progress too, and need no run.
        self.made.take().is_some_and(|made| {
            made.text == self.shrinker.best().text || self.shrinker.attempt(|_| Some(made))
        })
    }

    fn is_spent(&self) -> bool {
        self.shrinker.is_spent()
    }

    fn begin_pass(&mut self, name: &'static str) {
        self.shrinker.0.begin_pass(name);
    }
}
