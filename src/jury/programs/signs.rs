//! Signs that a reference has been given an illegal input, though it ends well. Each costs a run.

use std::sync::OnceLock;

use super::program::JuryProgram;
use crate::model::{Error, Limits};
use crate::program::{Complaint, Mode, Options, Program, packaged};

/// More than any language buffers.
const PADDING: usize = 1 << 18;

#[derive(Clone, Copy)]
enum Sign {
    /// With spaces before the last token, it does not read that far.
    StopsEarly,
    /// It does not crash without the last line. This shows for a program that takes all its input at once.
    NeedsNoLastLine,
    Undefined,
}

pub struct Signs {
    samples: Vec<String>,
    limits: Limits,
    /// Those that the reference shows on no sample.
    telling: OnceLock<Vec<Sign>>,
    sanitized: OnceLock<Option<Program>>,
}

impl Signs {
    pub fn new(samples: Vec<String>, limits: Limits) -> Self {
        Self {
            samples,
            limits,
            telling: OnceLock::new(),
            sanitized: OnceLock::new(),
        }
    }

    pub fn objection(&self, reference: &JuryProgram, input: &str) -> Result<Option<String>, Error> {
        let telling = self.telling.get_or_init(|| {
            let is_telling = |&sign: &Sign| {
                self.samples
                    .iter()
                    .all(|sample| self.shows(sign, reference, sample) == Ok(false))
            };
            [Sign::StopsEarly, Sign::NeedsNoLastLine, Sign::Undefined]
                .into_iter()
                .filter(is_telling)
                .collect()
        });
        for &sign in telling {
            if self.shows(sign, reference, input)? {
                return Ok(Some(match sign {
                    Sign::Undefined => "a sanitizer objects to the reference on it".to_owned(),
                    _ => "the reference leaves some of it unread".to_owned(),
                }));
            }
        }
        Ok(None)
    }

    fn shows(&self, sign: Sign, reference: &JuryProgram, input: &str) -> Result<bool, Error> {
        let before_last = |gaps: &[char]| input.trim_end().rfind(gaps).map_or(0, |gap| gap + 1);
        let run = |text: &str, mode| {
            let mut job = reference.job(text)?;
            job.caps.cpu = self.limits.time;
            reference.program()?.run(&job, mode)
        };
        Ok(match sign {
            Sign::StopsEarly => {
                let (most, last) = input.split_at(before_last(&[' ', '\n']));
                let run = run(&format!("{most}{}{last}", " ".repeat(PADDING)), Mode::Warm)?;
                run.end.is_success() && run.bytes_read < (most.len() + PADDING) as u64
            }
            Sign::NeedsNoLastLine => run(&input[..before_last(&['\n'])], Mode::Warm)?
                .end
                .is_success(),
            Sign::Undefined => {
                let options = Options {
                    sanitize: true,
                    ..Options::for_jury(self.limits)
                };
                let Some(program) = self
                    .sanitized
                    .get_or_init(|| packaged::build(&reference.file, &options).ok())
                else {
                    return Ok(false);
                };
                let mut job = reference.job(input)?;
                job.caps.cpu = self.limits.time;
                let both = program
                    .run_sanitized(&job, Mode::Warm)?
                    .zip(program.file.as_ref());
                both.and_then(|(run, file)| Complaint::find(&run.stderr, file))
                    .is_some_and(|own| !own.is_exhaustion)
            }
        })
    }
}
