//! The findings among what judging and auditing have given.

use super::finding::{Finding, Kind};
use crate::model::message::clip;
use crate::model::{Disagreement, Error, Timing};
use crate::suite::audit::Audited;
use crate::suite::checked::Checked;
use crate::suite::test::Test;

pub fn of_verdicts(
    checked: &Checked,
    tests: &[Test],
    timing: Option<Timing>,
) -> Result<Vec<Finding>, Error> {
    let (name, marked) = (
        &checked.submission.program.name,
        &checked.submission.expected.name,
    );
    let mut findings = Vec::new();
    if let Some(surprise) = &checked.surprise {
        let test = tests
            .iter()
            .find(|test| Some(&test.name) == surprise.test.as_ref());
        let input = test.map(|test| test.held.input.read()).transpose()?;
        let message = format!(
            "{name} is marked {marked}, but {}\n{}",
            surprise.what,
            clip(&surprise.detail, 400)
        );
        findings.push(Finding::new(
            Kind::UnexpectedVerdict,
            message.trim_end(),
            input.as_deref(),
        ));
    }
    if let Err(not_run) = &checked.judgement
        && not_run.is_packages_fault
    {
        let message = format!("{name} could not be judged: {}", clip(&not_run.why, 600));
        findings.push(Finding::new(Kind::NotJudged, message, None));
    }
    let kind = match timing.is_some_and(|own| own.margins_are_rules) {
        true => Kind::BrokenMargin,
        false => Kind::NarrowMargin,
    };
    findings.extend(
        checked
            .too_close
            .iter()
            .map(|message| Finding::new(kind, message, None)),
    );
    findings.extend(
        checked
            .mixed
            .iter()
            .map(|message| Finding::new(Kind::MixedVerdicts, message, None)),
    );
    Ok(findings)
}

pub fn of_disagreement(own: &Disagreement) -> Finding {
    let kind = if own.is_certain {
        Kind::ValidatorDisagrees
    } else {
        Kind::ValidatorMayDisagree
    };
    Finding::new(kind, &own.message, own.input.as_deref())
}

pub fn of_audit(audited: &Audited) -> Vec<Finding> {
    let mut gaps = Vec::from_iter(&audited.gaps);
    gaps.dedup_by_key(|gap| gap.edit.line);
    let findings = gaps.into_iter().map(|gap| {
        let (line, edit) = (gap.edit.line, gap.edit.in_words());
        let source = audited
            .source()
            .lines()
            .nth(line as usize - 1)
            .unwrap_or_default()
            .trim();
        let message = format!(
            "the tests accept {} with this edit of line {line}: {edit} ({})\n{}",
            audited.name,
            gap.verdict,
            clip(source, 200)
        );
        Finding::new(Kind::Gap, message, Some(gap.trial.input()))
    });
    findings.collect()
}
