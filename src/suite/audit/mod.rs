//! Finds the wrong programs that some tests would accept, among the mutants of a right one.
//!
//! A mutant that fails a test is *caught*. One that passes them all is a *gap* if a hunt breaks it, and otherwise it is
//! possibly equivalent to the original. Large tests are dear, so the work goes in this order:
//!
//! 1. Every mutant runs on the small tests.
//! 2. The survivors are hunted on small cases. Those that break run on the large tests first, as they may be gaps.
//! 3. The other survivors run on the large tests. Then come the mutants that cost a build each.
//! 4. Those that are left are hunted on cases of every size.

mod audited;
mod auditor;
mod closing;
mod gaps;
mod hunt;
mod limits;
mod survivors;

use std::time::Instant;

pub use self::audited::{Audited, Gap};
pub use self::auditor::Auditor;
pub use self::closing::closing_tests;
pub use self::limits::unreached_limits;
use self::survivors::TimedTests;
use crate::model::Error;
use crate::probe::mutants::MutantJudge;
use crate::program::mutants::{Mutable, Mutants};
use crate::search::traced_builds::Guidance;
use crate::search::{Scope, Space};

/// A stage may go on until the first share of the time has gone. It gets the second share even if earlier ones ran over.
type Stage = (f64, f64);
const SMALL_TESTS: Stage = (0.4, 0.125);
const SMALL_HUNT: Stage = (0.0, 0.125);
const LARGE_TESTS: Stage = (0.6, 0.125);
const OWN_BUILDS: Stage = (0.7, 0.125);
const OWN_BUILDS_ON_LARGE_TESTS: Stage = (0.85, 0.125);
const FULL_HUNT: Stage = (0.0, 0.17);
const SHRINKING: Stage = (1.0, 0.25);

impl<'a> Auditor<'_, 'a> {
    /// Fails if the program does not pass the tests itself.
    pub fn audit(&self, name: &str, source: Mutable) -> Result<Audited<'a>, Error> {
        (self.progress)("building its edits", 0.0);
        let unedited = source.build_unedited()?;
        let mut edits = source.edits();
        edits.retain(|edit| !edit.is_harmless());
        let has_large_tests = self
            .tests
            .iter()
            .any(|test| test.held.input.len() > 1 << 16);
        let judge = MutantJudge {
            mutants: Mutants::build(source, edits, has_large_tests)?,
            disputes: self.disputes,
        };
        let tests = TimedTests::new(self, &judge, &unedited, name)?;
        let guidance = Guidance::of_reference(self.problem)?;
        let mut space = Space::new(self.problem)?;
        guidance.attach(&mut space);

        let (started, edits) = (Instant::now(), &judge.mutants.edits);
        let end_of = |(until, least): Stage| {
            (started + self.time.mul_f64(until)).max(Instant::now() + self.time.mul_f64(least))
        };
        let mut hunted = hunt::Hunted::default();
        let mut break_some = |live: &mut Vec<usize>, scope, stage| {
            hunt::break_some(
                self,
                (&judge, &space),
                (live, &mut hunted),
                scope,
                end_of(stage),
            )
        };
        let mut all: Vec<usize> = (0..edits.len()).collect();
        all.sort_by_key(|&mutant| edits[mutant].change);
        let (own, switched): (Vec<usize>, Vec<usize>) = all
            .iter()
            .partition(|&&mutant| edits[mutant].needs_own_build());
        let mut count = survivors::Count::default();

        let mut live = tests.survivors_of_small(&switched, end_of(SMALL_TESTS), &mut count)?;
        let mut broken = break_some(&mut live, Scope::Small, SMALL_HUNT)?;
        let wrong: Vec<usize> = broken.iter().map(|&(mutant, _)| mutant).collect();
        let accepted = tests.survivors_of_large(&wrong, end_of(LARGE_TESTS), &mut count)?;
        broken.retain(|(mutant, _)| accepted.contains(mutant));

        let mut live = tests.survivors_of_large(&live, end_of(LARGE_TESTS), &mut count)?;
        let own = tests.survivors_of_small(&own, end_of(OWN_BUILDS), &mut count)?;
        live.extend(tests.survivors_of_large(
            &own,
            end_of(OWN_BUILDS_ON_LARGE_TESTS),
            &mut count,
        )?);
        broken.extend(break_some(&mut live, Scope::Everything, FULL_HUNT)?);
        let gaps = gaps::confirmed(self, &judge, &broken, end_of(SHRINKING))?;
        let unhunted = live
            .iter()
            .filter(|mutant| !hunted.mutants.contains(mutant))
            .count();
        Ok(Audited {
            name: name.to_owned(),
            caught: count.caught,
            possibly_equivalent: live.len() - unhunted + broken.len() - gaps.len(),
            undecided: count.undecided + unhunted,
            gaps,
            notes: hunted
                .notes(name)
                .into_iter()
                .chain(judge.mutants.note())
                .collect(),
            judge,
        })
    }
}
