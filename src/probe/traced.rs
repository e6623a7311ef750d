//! A traced build of the subject or the reference, as a probe.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::Duration;

use super::events::add_features;
use super::observer::{Probe, ShouldStop};
use crate::model::{Cost, Error, Features, interrupt};
use crate::problem::Trial;
use crate::program::{Caps, End, Run, Trace, TracedProgram, Tracer, lock};

/// A run that takes longer is worth less to the search than the runs that it keeps waiting.
const MOST_CPU: Duration = Duration::from_secs(1);
/// With runs slower than this on average, a hunt has too few for their features to lead anywhere.
const USUAL_CPU: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Subject,
    Reference,
}

pub struct TracedProbe {
    tracer: Tracer,
    role: Role,
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    traced: u64,
    crashed: u64,
    cpu: Duration,
    /// Whether each site has ever run.
    has_run: Vec<bool>,
}

impl History {
    fn why_useless(&self) -> Option<&'static str> {
        if self.crashed >= 16 && self.crashed > self.traced {
            Some("its traced build fails on most cases")
        } else if self.cpu > MOST_CPU + USUAL_CPU.mul_f64(self.traced as f64) {
            Some("its traced build is too slow")
        } else {
            None
        }
    }
}

impl TracedProbe {
    pub fn cost(&self) -> Cost {
        if self.tracer.is_compiled {
            Cost::Batched
        } else {
            Cost::Process
        }
    }

    pub fn new(tracer: Tracer, role: Role) -> Self {
        Self {
            tracer,
            role,
            history: Mutex::default(),
        }
    }

    /// Why it gave no guidance after all, if it did not.
    pub fn trouble(&self) -> Option<String> {
        let why = match self.tracer.build.result()? {
            Ok(_) => lock(&self.history).why_useless()?.to_owned(),
            Err(error) => {
                let words = error.to_string();
                format!("it does not build with tracing: {}", words.lines().next()?)
            }
        };
        Some(format!(
            "{} did not guide the search, as {why}",
            self.tracer.path.display()
        ))
    }

    /// How many runs were traced, and the lines that have code and that none of them reached.
    pub fn lines_never_run(&self) -> Option<(u64, Vec<u32>)> {
        let (built, history) = (
            self.tracer.build.result()?.as_ref().ok()?,
            lock(&self.history),
        );
        if history.traced == 0 || history.why_useless().is_some() {
            return None;
        }
        let lines_of = |has_run: bool| -> BTreeSet<u32> {
            let sites = built.sites.iter().zip(&history.has_run);
            let sites = sites.filter(|&(_, &own)| own == has_run);
            sites.flat_map(|(lines, _)| lines).copied().collect()
        };
        // A closing brace has code for exceptions, which nobody means to run.
        let source: Vec<&str> = self.tracer.text.lines().collect();
        let says_something = |line: &u32| {
            let text = source.get((*line as usize).wrapping_sub(1));
            text.is_some_and(|text| text.contains(char::is_alphanumeric))
        };
        let never = &lines_of(false) - &lines_of(true);
        Some((
            history.traced,
            never.into_iter().filter(says_something).collect(),
        ))
    }

    fn run_some(&self, built: &TracedProgram, inputs: &[&str]) -> Result<Vec<Run>, Error> {
        let caps = Caps::new(MOST_CPU, 2 * built.program.caps.megabytes);
        built.program.run_some(inputs, caps)
    }

    fn record(&self, run: Run, sites: usize, features: &mut Features) {
        lock(&self.history).cpu += run.cpu.min(MOST_CPU);
        let is_clean = run.end.is_success() && !run.lost_a_thread();
        let Some(trace) = Trace::read(&run.trace).filter(|_| is_clean) else {
            if matches!(run.end, End::Stopped(_) | End::Stalled) {
                features.traced.is_too_slow = true;
            } else {
                lock(&self.history).crashed += 1;
            }
            return;
        };
        let counts = trace.counts(sites);
        add_features(&trace, &counts, self.role as u32, features);
        match self.role {
            Role::Subject => features.traced.output = Some(run.stdout),
            Role::Reference => features.traced.answer = Some(run.stdout),
        }
        let mut history = lock(&self.history);
        history.traced += 1;
        history.has_run.resize(sites, false);
        for (has_run, count) in history.has_run.iter_mut().zip(counts) {
            *has_run |= count > 0;
        }
    }
}

impl Probe for TracedProbe {
    fn is_ready(&self) -> bool {
        self.tracer.build.start();
        self.tracer.build.result().is_some()
    }

    fn observe(
        &self,
        trials: &[&Trial],
        features: &mut [Features],
        should_stop: ShouldStop,
    ) -> Result<(), Error> {
        let Some(built) = self.tracer.build.wait(should_stop) else {
            return Ok(());
        };
        let inputs: Vec<&str> = trials.iter().map(|trial| trial.input()).collect();
        let mut done = 0;
        while done < inputs.len() && !should_stop() && lock(&self.history).why_useless().is_none() {
            let Ok(runs) = self.run_some(built, &inputs[done..]) else {
                // The plain build meets whatever is wrong with the set-up too, and can say so.
                interrupt::check()?;
                lock(&self.history).crashed += 1;
                done += 1;
                continue;
            };
            for run in runs {
                self.record(run, built.sites.len(), &mut features[done]);
                done += 1;
            }
        }
        Ok(())
    }
}
