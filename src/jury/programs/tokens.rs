//! How outputs are compared when there is no checker.

use crate::jury::{Comparison, Strictness};
use crate::model::{Case, Error, Ruling};

#[derive(Clone, Copy, Default)]
pub struct TokenRules {
    pub ignores_case: bool,
    pub counts_spaces: bool,
    /// Whether these are known to be all of the judge's rules, so that line breaks are beyond dispute.
    pub are_complete: bool,
    /// A number may be off by either of these.
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl TokenRules {
    pub fn within(tolerance: Option<f64>) -> Self {
        Self {
            absolute: tolerance,
            relative: tolerance,
            ..Self::default()
        }
    }

    /// The greater of the two.
    pub fn tolerance(self) -> Option<f64> {
        self.absolute
            .into_iter()
            .chain(self.relative)
            .reduce(f64::max)
    }

    pub fn accepts(self, expected: &str, actual: &str) -> bool {
        let gaps = |text| {
            str::split(text, |c: char| !c.is_ascii_whitespace()).filter(|gap| !gap.is_empty())
        };
        if self.counts_spaces && !gaps(expected).eq(gaps(actual)) {
            return false;
        }
        let (mut expected, mut actual) = (
            expected.split_ascii_whitespace(),
            actual.split_ascii_whitespace(),
        );
        expected.all(|want| actual.next().is_some_and(|got| self.are_alike(want, got)))
            && actual.next().is_none()
    }

    fn are_alike(self, want: &str, got: &str) -> bool {
        if want == got || (self.ignores_case && want.eq_ignore_ascii_case(got)) {
            return true;
        }
        let (Ok(want), Ok(got)) = (want.parse::<f64>(), got.parse::<f64>()) else {
            return false;
        };
        // As in testlib, since two decimals that differ by exactly the tolerance differ by a little more in binary.
        let is_within = |tolerance: Option<f64>, unit: f64| {
            tolerance.is_some_and(|tolerance| (want - got).abs() <= (tolerance + 1e-15) * unit)
        };
        want.is_finite() && (is_within(self.absolute, 1.0) || is_within(self.relative, want.abs()))
    }
}

impl Comparison for TokenRules {
    fn rule(&self, _: &Case, expected: &str, actual: &str) -> Result<Ruling, Error> {
        Ok(if self.accepts(expected, actual) {
            Ruling::Accepted
        } else {
            Ruling::Wrong(None)
        })
    }

    fn strictness(&self) -> Strictness {
        match self.tolerance() {
            _ if self.are_complete => Strictness::AnyForm,
            Some(_) => Strictness::CloseNumbers,
            None => Strictness::SameTokens,
        }
    }
}

#[test]
fn each_setting_lets_through_what_it_names_and_no_more() {
    let plain = TokenRules::default();
    let rows = [
        (plain, "a 1\n", "a\n1", "A 1\n"),
        (plain, "1.0", "1.0", "1.00"),
        (
            TokenRules {
                ignores_case: true,
                ..plain
            },
            "Yes",
            "YES",
            "Ye",
        ),
        (
            TokenRules {
                counts_spaces: true,
                ..plain
            },
            "a 1\n",
            "a 1\n",
            "a  1\n",
        ),
        (
            TokenRules {
                absolute: Some(0.1),
                ..plain
            },
            "100",
            "100.1",
            "101",
        ),
        (
            TokenRules {
                relative: Some(0.1),
                ..plain
            },
            "0.1",
            "0.11",
            "0.15",
        ),
    ];
    for (comparison, expected, right, wrong) in rows {
        assert!(
            comparison.accepts(expected, right) && !comparison.accepts(expected, wrong),
            "{expected}"
        );
    }
}
