//! One submission's results, beside what its package expects of it.

use std::time::Duration;

use super::judge::{Judgement, TestResult};
use crate::model::{Bound, Grades, Rule, Submission, Submissions, Timing, Verdict};

/// Scores are sums of rounded parts.
const SCORE_TOLERANCE: f64 = 1e-6;

pub struct NotRun {
    pub why: String,
    /// Whether no other machine could judge it either.
    pub is_packages_fault: bool,
}

/// How a submission departs from what is expected of it.
pub struct Surprise {
    /// Such as `gets WA on test secret/3`.
    pub what: String,
    pub detail: String,
    /// The test that shows it, if one does.
    pub test: Option<String>,
}

pub struct Checked<'s> {
    pub submission: &'s Submission,
    pub judgement: Result<Judgement, NotRun>,
    /// Empty unless the package has scores.
    pub grades: Grades,
    pub surprise: Option<Surprise>,
    /// Says so if it comes closer to the time limit than the package's multipliers allow.
    pub too_close: Option<String>,
    /// Says so if only one of two readings of the legacy format accepts it: the text, or a judge that stops at the first failure.
    pub mixed: Option<String>,
}

impl<'s> Checked<'s> {
    pub fn new(
        submission: &'s Submission,
        judgement: Result<Judgement, NotRun>,
        all: &Submissions,
        limit: Duration,
    ) -> Self {
        let mut checked = Self {
            submission,
            judgement,
            grades: Grades::new(),
            surprise: None,
            too_close: None,
            mixed: None,
        };
        let Ok(judgement) = &checked.judgement else {
            return checked;
        };
        if let Some(words) = judgement.notes.first() {
            checked.surprise = Some(Surprise {
                what: "does not compile".to_owned(),
                detail: words.clone(),
                test: None,
            });
            return checked;
        }
        checked.grades = judgement.grades(all.groups.as_ref());
        let (rules, full_score) = (
            &submission.expected.rules,
            all.groups.as_ref().and_then(|whole| whole.full_score),
        );
        checked.surprise = match submission.expected.is_graded {
            true => checked.surprise_in_grade(full_score),
            false => rules
                .iter()
                .find_map(|rule| breach(rule, judgement, &checked.grades)),
        };
        if let Some((first, _)) = judgement
            .first_failure()
            .filter(|_| submission.expected.may_stop_early)
        {
            let is_marked_so = rules[0].required.contains(&first.verdict());
            let stops = format!(
                "a judge that stops at the first failure gives {} {} on test {}",
                judgement.subject,
                first.verdict(),
                first.test
            );
            checked.mixed = match checked.surprise.take_if(|_| is_marked_so) {
                Some(later) => Some(format!("{stops}, but it also {}", later.what)),
                None if !is_marked_so && checked.surprise.is_none() => Some(format!(
                    "{stops}, though it is marked {}",
                    submission.expected.name
                )),
                None => None,
            };
        }
        if let Some(timing) = all.timing.filter(|_| checked.surprise.is_none()) {
            checked.too_close = rules
                .iter()
                .find_map(|rule| too_close(rule, judgement, timing, limit));
        }
        checked
    }

    /// `None` if it was not run.
    pub fn is_as_expected(&self) -> Option<bool> {
        self.judgement.is_ok().then_some(self.surprise.is_none())
    }

    fn surprise_in_grade(&self, full_score: Option<f64>) -> Option<Surprise> {
        let (grade, expected) = (self.grades.get("")?, &self.submission.expected);
        let is_full = full_score.is_some_and(|full| (grade.score - full).abs() < SCORE_TOLERANCE);
        if !expected.rules[0].required.contains(&grade.verdict) {
            return Some(plain(format!("is graded {}", grade.verdict)));
        }
        (expected.is_partial && is_full).then(|| plain("gets the full score".to_owned()))
    }
}

fn plain(what: String) -> Surprise {
    Surprise {
        what,
        detail: String::new(),
        test: None,
    }
}

fn covered<'j>(rule: &'j Rule, judgement: &'j Judgement) -> impl Iterator<Item = &'j TestResult> {
    judgement
        .results
        .iter()
        .filter(|result| rule.covers(&result.test))
}

fn breach(rule: &Rule, judgement: &Judgement, grades: &Grades) -> Option<Surprise> {
    let scope = rule.scope.as_ref().map(|(pattern, _)| pattern.as_str());
    let within = scope
        .map(|pattern| format!(" of {pattern}"))
        .unwrap_or_default();
    if let Some(result) =
        covered(rule, judgement).find(|own| !rule.permitted.contains(&own.verdict()))
    {
        return Some(Surprise {
            what: format!("gets {} on test {}", result.verdict(), result.test),
            test: Some(result.test.clone()),
            detail: result
                .failure
                .as_ref()
                .map(|own| own.detail.clone())
                .unwrap_or_default(),
        });
    }
    if !covered(rule, judgement).any(|own| rule.required.contains(&own.verdict())) {
        return Some(plain(format!(
            "gets no {} on any test{within}",
            rule.required[0]
        )));
    }
    let (least, most) = rule.score?;
    let is_meant = |name: &str| match &rule.scope {
        None => name.is_empty(),
        // Each group that the pattern matches has all its tests in the scope.
        Some((pattern, _)) => {
            name == pattern
                || (name.split('/').count() == pattern.split('/').count()
                    && covered(rule, judgement)
                        .any(|own| own.test.starts_with(&format!("{name}/"))))
        }
    };
    let allowed = least - SCORE_TOLERANCE..=most + SCORE_TOLERANCE;
    let (name, grade) = grades
        .iter()
        .find(|(name, grade)| is_meant(name) && !allowed.contains(&grade.score))?;
    let (place, wanted) = (
        if name.is_empty() {
            String::new()
        } else {
            format!(" in {name}")
        },
        if least == most {
            least.to_string()
        } else {
            format!("{least} to {most}")
        },
    );
    Some(plain(format!(
        "scores {}{place}, and not {wanted}",
        grade.score
    )))
}

fn too_close(
    rule: &Rule,
    judgement: &Judgement,
    timing: Timing,
    limit: Duration,
) -> Option<String> {
    let slowest = covered(rule, judgement).max_by_key(|result| (result.was_stopped, result.cpu))?;
    let (took, limit) = (slowest.cpu.as_secs_f64(), limit.as_secs_f64());
    if rule.bound.is_none() && took > limit && slowest.verdict() != Verdict::TimeLimit {
        return Some(format!(
            "{} is too close to the limit on this machine: it needs {took:.3} s on test {} to get its verdict",
            judgement.subject, slowest.test
        ));
    }
    let (side, allowed, multiplier) = match rule.bound? {
        Bound::Lower if took * timing.margin_below > limit => {
            ("at most", limit / timing.margin_below, timing.margin_below)
        }
        Bound::Upper if !slowest.was_stopped && took < limit * timing.margin_above => {
            ("at least", limit * timing.margin_above, timing.margin_above)
        }
        _ => return None,
    };
    Some(format!(
        "{} is too close to the limit on this machine: its slowest run takes {took:.3} s, on test {}, \
         and the package's multiplier of {multiplier} asks for {side} {allowed:.3} s",
        judgement.subject, slowest.test
    ))
}
