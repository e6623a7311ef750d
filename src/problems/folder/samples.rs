//! Checks the samples against the description, the validators and the reference. A package's other tests are trusted.

use std::time::Duration;

use super::known::ReadTest;
use super::parts::Parts;
use crate::jury::Jury;
use crate::model::input::parse;
use crate::model::message::quote;
use crate::model::{Case, Error, ErrorKind, Source};

/// A brute force need not manage the largest sample.
const PATIENCE: Duration = Duration::from_secs(3);

/// What the reference made of a sample.
pub enum Answer {
    /// It gave this, which agrees with the stated answer if there is one.
    Given(String),
    /// It was too slow, so inputs like this one would be of no use.
    TooSlow,
    NotAsked,
}

pub fn read_case(source: &dyn Source, test: &ReadTest) -> Result<Case, Error> {
    let parsed = parse(source, &test.input).map_err(|illegal| {
        let path = &test.input_file;
        Error::new(format!(
            "a sample does not fit the description: {path}:{illegal}"
        ))
    })?;
    Ok(parsed.case.with_settings(test.settings.as_ref()))
}

pub fn check_sample(
    parts: &Parts,
    source: &dyn Source,
    jury: &Jury,
    sample: &ReadTest,
) -> Result<Answer, Error> {
    let (case, path) = (read_case(source, sample)?, &sample.input_file);
    if let Some(objection) = jury.objection(&case)? {
        return Err(Error::new(format!(
            "the sample {path} is illegal: {objection}"
        )));
    }
    let is_needless = sample.answer.is_some() && source.is_beyond_reference(&case);
    let Some(reference) = jury.reference.as_ref().filter(|_| !is_needless) else {
        return Ok(Answer::NotAsked);
    };
    let answer = match reference.answer_some(&[&case], PATIENCE) {
        Err(error) if error.kind() == ErrorKind::TooSlow => {
            return Ok(Answer::TooSlow);
        }
        Err(error) => return Err(Error::of_kind(error.kind(), format!("on {path}, {error}"))),
        Ok(_) => case.known_answer().unwrap_or_default().to_owned(),
    };
    if let Some(stated) = &sample.answer
        && jury.comparison.rule(&case, stated, &answer)?.is_wrong()
    {
        let (gives, says) = (quote(answer.trim()), quote(stated.trim()));
        let advice = match (
            jury.comparison.other_spelling(stated, &answer),
            &parts.checker,
        ) {
            (Some(how), _) => format!("; {how}"),
            (None, None) => {
                "\nIf both are right, the problem needs a checker, a tolerance or --first-line"
                    .to_owned()
            }
            (None, Some(_)) => String::new(),
        };
        return Err(Error::new(format!(
            "the reference fails a sample: it gives {gives}, but {} says {says}{advice}",
            sample.answer_file
        )));
    }
    Ok(Answer::Given(answer))
}
