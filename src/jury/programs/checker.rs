//! A problem's own checker, in testlib's protocol or in Kattis's.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use super::program::{JuryProgram, reason};
use crate::jury::{Comparison, JuryFailure};
use crate::model::message::{clip, count};
use crate::model::{Case, Error, ErrorKind, Protocol, Ruling, interrupt};
use crate::program::{End, Job, Run, lock};

pub struct Checker {
    pub program: JuryProgram,
    protocol: OnceLock<Protocol>,
    /// Whether it need only work on the problem's own tests, as a package's does.
    pub is_for_own_tests: bool,
    /// On how many inputs it has failed even with the right answer.
    unjudged: AtomicUsize,
    /// Whether those inputs are known to be legal, and how it failed on the shortest.
    pub is_validated: bool,
    shortest_failure: Mutex<Option<(Error, String)>>,
}

/// What a checker makes of one output.
enum Reply {
    Right,
    /// testlib's exit status 7. No scale comes with it.
    Points(f64, Option<String>),
    Wrong(Option<String>),
}

impl Checker {
    /// With no `protocol`, the first call finds it.
    pub fn new(program: JuryProgram, protocol: Option<Protocol>) -> Self {
        Self {
            program,
            protocol: protocol.map_or_else(OnceLock::new, OnceLock::from),
            is_for_own_tests: false,
            unjudged: AtomicUsize::new(0),
            is_validated: false,
            shortest_failure: Mutex::default(),
        }
    }

    /// Rules on `output`. With points, it is right if it gets as many as the jury's `answer` does.
    fn rule_on(&self, input: &str, answer: &str, output: &str) -> Result<Ruling, Error> {
        let reason = match self.ask(input, Some(answer), output)? {
            Reply::Right => return Ok(Ruling::Accepted),
            Reply::Points(points, reason) => {
                if self
                    .check_answer(input, answer)?
                    .is_some_and(|full| points >= full - 1e-9)
                {
                    return Ok(Ruling::Accepted);
                }
                reason
            }
            Reply::Wrong(reason) => self.check_answer(input, answer).map(|_| reason)?,
        };
        Ok(wrong(reason))
    }

    /// A checker that rejects the jury's own answer must not be believed about anyone else's. Returns its points.
    pub fn check_answer(&self, input: &str, answer: &str) -> Result<Option<f64>, Error> {
        match self.ask(input, Some(answer), answer)? {
            Reply::Right => Ok(None),
            Reply::Points(points, _) => Ok(Some(points)),
            Reply::Wrong(reason) => Err(Error::new(format!(
                "the checker rejects the reference's own answer ({}); the input was:\n{}",
                reason.unwrap_or_else(|| "it gives no reason".to_owned()),
                clip(input, 2000)
            ))),
        }
    }

    fn ask(&self, input: &str, answer: Option<&str>, output: &str) -> Result<Reply, Error> {
        let jury_answer = answer.unwrap_or(output);
        let protocol = self.find_protocol(input, jury_answer)?;
        let run = self.call(protocol, input, jury_answer, output, |end| {
            match (protocol, end) {
                (_, End::Exited(42 | 43)) | (Protocol::Testlib, End::Exited(0..=2 | 4 | 7 | 8)) => {
                    true
                }
                // It blames the answer file, which here is the output.
                (Protocol::Testlib, End::Exited(3)) => answer.is_none(),
                _ => false,
            }
        })?;
        Ok(match run.end {
            End::Exited(0 | 42) => Reply::Right,
            End::Exited(7) => {
                let words = run
                    .stderr
                    .split_whitespace()
                    .chain(run.stdout.split_whitespace());
                let points = words
                    .into_iter()
                    .find_map(|word| word.parse::<f64>().ok().filter(|points| points.is_finite()));
                let points = points.ok_or_else(|| {
                    Error::new("the checker exits with status 7, but prints no points")
                })?;
                Reply::Points(points, reason(&run))
            }
            _ => Reply::Wrong(reason(&run)),
        })
    }

    /// Only a Kattis checker exits 42 or 43 when it is called in that way.
    fn find_protocol(&self, input: &str, answer: &str) -> Result<Protocol, Error> {
        if let Some(&protocol) = self.protocol.get() {
            return Ok(protocol);
        }
        let end_by = |protocol| {
            self.call(protocol, input, answer, answer, |_| true)
                .map(|run| run.end)
        };
        let is_kattis = match end_by(Protocol::Kattis)? {
            End::Exited(42) => true,
            End::Exited(43) => !matches!(end_by(Protocol::Testlib)?, End::Exited(0 | 42)),
            _ => false,
        };
        Ok(*self.protocol.get_or_init(|| {
            if is_kattis {
                Protocol::Kattis
            } else {
                Protocol::Testlib
            }
        }))
    }

    fn call(
        &self,
        protocol: Protocol,
        input: &str,
        answer: &str,
        output: &str,
        is_expected: impl Fn(End) -> bool,
    ) -> Result<Run, Error> {
        let files = &[("input", input), ("answer", answer), ("output", output)];
        let with_flags = format!("input answer ./ {}", self.program.file.arguments);
        let job = match protocol {
            Protocol::Testlib => Job {
                arguments: "input output answer",
                files,
                ..self.program.job("")?
            },
            Protocol::Kattis => Job {
                arguments: with_flags.trim_end(),
                files: &files[..2],
                feedback: Some("judgemessage.txt"),
                ..self.program.job(output)?
            },
        };
        self.program.run(&job, is_expected)
    }
}

impl Comparison for Checker {
    /// Some checkers know a rule that the validator does not, or want more of an answer file than of an output.
    /// With one of those, an input that was made here may not be fit for judging.
    fn rule(&self, case: &Case, expected: &str, actual: &str) -> Result<Ruling, Error> {
        self.rule_on(case.text(), expected, actual)
            .or_else(|error| {
                interrupt::check()?;
                if !self.is_for_own_tests || self.check_answer(case.text(), expected).is_ok() {
                    return Err(match error.kind() {
                        ErrorKind::Other => Error::of_kind(ErrorKind::CheckerFailed, error),
                        _ => error,
                    });
                }
                self.unjudged.fetch_add(1, Ordering::Relaxed);
                let shortest = &mut *lock(&self.shortest_failure);
                if shortest
                    .as_ref()
                    .is_none_or(|(_, input)| case.text().len() < input.len())
                {
                    *shortest = Some((error.clone(), case.text().to_owned()));
                }
                Err(Error::of_kind(ErrorKind::Unjudged, error))
            })
    }

    /// The output stands in for the answer, so only what is wrong in itself is found.
    fn rule_alone(&self, case: &Case, actual: &str) -> Result<Ruling, Error> {
        Ok(match self.ask(case.text(), None, actual)? {
            Reply::Wrong(reason) => wrong(reason),
            Reply::Points(points, reason) if points <= 0.0 => wrong(reason),
            Reply::Right | Reply::Points(..) => Ruling::Accepted,
        })
    }

    fn protocol(&self) -> Option<Protocol> {
        self.protocol.get().copied()
    }

    fn failure(&self) -> Option<JuryFailure> {
        let (error, input) = lock(&self.shortest_failure)
            .clone()
            .filter(|_| self.is_validated)?;
        let message = format!("on an input that the validator accepts, {error}");
        Some(JuryFailure { message, input })
    }

    fn note(&self) -> Option<String> {
        let unjudged = self.unjudged.load(Ordering::Relaxed);
        (unjudged > 0).then(|| {
            let inputs = count(unjudged, "input");
            format!("the checker fails on {inputs} even with the reference's own answer; those were not judged")
        })
    }
}

fn wrong(reason: Option<String>) -> Ruling {
    Ruling::Wrong(reason.map(|reason| format!("the checker says: {reason}")))
}
