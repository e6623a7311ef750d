//! Finds the wrong programs that some tests would accept, among the mutants of a right one.
//!
//! A mutant that fails a test is *caught*. One that passes them all is a *gap* if a hunt breaks it, and otherwise it is
//! possibly equivalent to the original. Large tests are dear, so the work goes in this order:
//!
//! 1. Every mutant runs on the small tests.
//! 2. The survivors are hunted on small cases. Those that break run on the large tests first, as they may be gaps.
//! 3. The other survivors run on the large tests. Then come the mutants that cost a build each.
//! 4. Those that are left are hunted on cases of every size.

mod closing;
mod hunt;
mod limits;
mod survivors;

use std::time::{Duration, Instant};

pub use self::closing::closing_tests;
pub use self::limits::unreached_limits;
use self::survivors::TimedTests;
use super::test::Test;
use crate::contest::Contest;
use crate::model::{Error, Trial, Verdict};
use crate::probe::MutantJudge;
use crate::program::mutants::{Change, Edit, Mutable};
use crate::search::{Guidance, Space};

/// A wrong program that passes every test.
pub struct Gap<'a, P: Contest> {
    mutant: usize,
    pub edit: Edit,
    /// The smallest input that was found to break it.
    pub trial: Trial<'a, P>,
    /// The input that broke it first, which may close more gaps than the smallest does.
    first: Trial<'a, P>,
    pub verdict: Verdict,
    pub actual: String,
}

/// What came of one program's mutants. Each of them is in one of the four counts.
pub struct Audited<'a, P: Contest> {
    pub name: String,
    pub caught: usize,
    pub gaps: Vec<Gap<'a, P>>,
    pub possibly_equivalent: usize,
    /// The time ended before they had run on every test.
    pub undecided: usize,
    pub notes: Vec<String>,
    judge: MutantJudge,
}

impl<P: Contest> Audited<'_, P> {
    pub fn source(&self) -> &str {
        self.judge.mutants.original.text()
    }

    pub fn mutants(&self) -> usize {
        self.caught + self.gaps.len() + self.possibly_equivalent + self.undecided
    }
}

pub struct Auditor<'t, 'a, P: Contest> {
    pub problem: &'a P,
    pub tests: &'t [Test<'a, P>],
    pub seed: u64,
    pub jobs: usize,
    /// For each program.
    pub time: Duration,
    /// Hears what is being done, and what share of that is done.
    pub progress: &'t (dyn Fn(&str, f64) + Sync),
}

impl<'a, P: Contest> Auditor<'_, 'a, P> {
    /// Fails if the program does not pass the tests itself.
    pub fn audit(&self, name: &str, source: Mutable) -> Result<Audited<'a, P>, Error> {
        (self.progress)("building its edits", 0.0);
        source.check()?;
        let mut edits = source.edits();
        // More room breaks nothing.
        edits.retain(|edit| {
            !(edit.makes_room() && (edit.needs_own_build() || edit.change == Change::Width))
        });
        let has_large_tests = self
            .tests
            .iter()
            .any(|test| test.held.input.len() > 1 << 16);
        let judge = MutantJudge::new(source.build(edits, has_large_tests)?);
        let tests = TimedTests::new(self, &judge, name)?;
        let guidance = Guidance::of_reference(self.problem)?;
        let mut space = Space::new(self.problem)?;
        guidance.attach(&mut space);

        let (started, edits) = (Instant::now(), &judge.mutants.edits);
        // A stage ends when so much of the time has gone, but gets some even if those before it ran over.
        let after =
            |share: f64| (started + self.time.mul_f64(share)).max(Instant::now() + self.time / 8);
        let mut hunter = hunt::Hunter::new(self, &judge, &space);
        let mut all: Vec<usize> = (0..edits.len()).collect();
        all.sort_by_key(|&mutant| edits[mutant].change);
        let (own, switched): (Vec<usize>, Vec<usize>) = all
            .iter()
            .partition(|&&mutant| edits[mutant].needs_own_build());
        let mut count = survivors::Count::default();

        let mut live = tests.survivors_of_small(&switched, after(0.4), &mut count)?;
        let broken = hunter.break_some(&mut live, true, Instant::now() + self.time / 8)?;
        let suspects: Vec<usize> = broken.iter().map(|&(mutant, _)| mutant).collect();
        let accepted = tests.survivors_of_large(&suspects, after(0.6), &mut count)?;
        let mut broken: Vec<_> = broken
            .into_iter()
            .filter(|(mutant, _)| accepted.contains(mutant))
            .collect();

        let mut live = tests.survivors_of_large(&live, after(0.6), &mut count)?;
        let own = tests.survivors_of_small(&own, after(0.7), &mut count)?;
        live.extend(tests.survivors_of_large(&own, after(0.85), &mut count)?);
        broken.extend(hunter.break_some(&mut live, false, Instant::now() + self.time / 6)?);
        let suspects = broken.len();
        let gaps = hunter.gaps(broken, after(1.0).max(Instant::now() + self.time / 4))?;
        Ok(Audited {
            name: name.to_owned(),
            caught: count.caught,
            possibly_equivalent: live.len() + suspects - gaps.len(),
            undecided: count.undecided,
            gaps,
            notes: hunter.notes(name),
            judge,
        })
    }
}
