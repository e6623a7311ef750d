//! How outputs are compared when there is no checker.

use crate::jury::{Comparison, Layout};
use crate::model::{Case, Error, Ruling, Sources};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct TokenRules {
    pub ignores_case: bool,
    /// For a problem with several right answers, whose first line is the same in all.
    pub first_line_only: bool,
    /// For one with several right answers that have nothing in common but whether there is an answer.
    pub verdicts_only: bool,
    pub layout: Layout,
    /// A number may be off by either of these.
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
    /// Whether two integers must be the same whatever the tolerance.
    pub exact_integers: bool,
}

impl TokenRules {
    pub fn within(self, tolerance: Option<f64>) -> Self {
        Self {
            absolute: tolerance,
            relative: tolerance,
            ..self
        }
    }

    /// The greater of the two.
    pub fn tolerance(self) -> Option<f64> {
        self.absolute
            .into_iter()
            .chain(self.relative)
            .reduce(f64::max)
    }

    /// A checker in testlib's protocol that compares as these rules do.
    pub fn as_checker(self) -> Sources {
        let switches = [
            ("IGNORES_CASE", self.ignores_case),
            ("FIRST_LINE_ONLY", self.first_line_only),
            ("SPACES_COUNT", self.layout() == Layout::Lines),
            ("EXACT_INTEGERS", self.exact_integers),
        ];
        let mut source = include_str!("tokens.cpp").to_owned();
        for (name, is_on) in switches {
            source = source.replace(&format!("{name} = false"), &format!("{name} = {is_on}"));
        }
        if let Some(tolerance) = self.tolerance() {
            source = source.replace("TOLERANCE = -1", &format!("TOLERANCE = {tolerance:e}"));
        }
        Sources::single("checker.cpp", &source)
    }

    /// White space is left to the [`Layout`].
    pub fn accepts(self, expected: &str, actual: &str) -> bool {
        if self.verdicts_only && !self.first_line_only {
            let (wanted, given) = (verdicts(expected), verdicts(actual));
            return expected.trim().is_empty() == actual.trim().is_empty()
                && self.all_pairs(&wanted, &given, |want, got| self.are_alike(want, got));
        }
        expected == actual
            || self.all_pairs(expected, actual, |want, got| self.are_alike(want, got))
    }

    fn all_pairs(self, expected: &str, actual: &str, holds: impl Fn(&str, &str) -> bool) -> bool {
        let tokens = |text| {
            match self.first_line_only {
                true => str::trim_ascii_start(text)
                    .lines()
                    .next()
                    .unwrap_or_default(),
                false => text,
            }
            .split_ascii_whitespace()
        };
        let mut actual = tokens(actual);
        tokens(expected).all(|want| actual.next().is_some_and(|got| holds(want, got)))
            && actual.next().is_none()
    }

    fn are_alike(self, want: &str, got: &str) -> bool {
        if want == got || (self.ignores_case && want.eq_ignore_ascii_case(got)) {
            return true;
        }
        if self.exact_integers && is_integer(want) && is_integer(got) {
            return want.trim_start_matches('-') == "0" && got.trim_start_matches('-') == "0";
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

/// The lines that say whether there is an answer.
fn verdicts(output: &str) -> String {
    let is_verdict = |line: &&str| {
        ["yes", "no", "-1", "possible", "impossible"]
            .iter()
            .any(|word| line.eq_ignore_ascii_case(word))
    };
    Vec::from_iter(output.lines().map(str::trim).filter(is_verdict)).join(" ")
}

fn is_integer(token: &str) -> bool {
    token
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b'-')
}

/// Whether they are the same number, as far as the one with fewer decimals shows it.
fn are_equal_numbers(a: &str, b: &str) -> bool {
    if let (Ok(a), Ok(b)) = (a.parse::<i128>(), b.parse::<i128>()) {
        return a == b;
    }
    let (Ok(x), Ok(y), false) = (
        a.parse::<f64>(),
        b.parse::<f64>(),
        is_integer(a) && is_integer(b),
    ) else {
        return false;
    };
    let places = |token: &str| {
        token
            .split_once('.')
            .map_or(0, |(_, places)| places.len().min(99) as i32)
    };
    let fewer = places(a).min(places(b));
    let is_rounded =
        fewer > 0 && places(a) != places(b) && (x - y).abs() <= 0.51 * 10f64.powi(-fewer);
    x == y || is_rounded
}

impl Comparison for TokenRules {
    fn rule(&self, _: &Case, expected: &str, actual: &str) -> Result<Ruling, Error> {
        Ok(if self.accepts(expected, actual) {
            Ruling::Accepted
        } else {
            Ruling::Wrong(None)
        })
    }

    fn layout(&self) -> Layout {
        if self.first_line_only || self.verdicts_only {
            Layout::Free
        } else {
            self.layout
        }
    }

    fn allows_long_outputs(&self) -> bool {
        self.first_line_only || self.verdicts_only || self.tolerance().is_some()
    }

    fn note(&self) -> Option<String> {
        let note = "the problem has several right answers, so only lines such as YES, NO and -1 were compared; a --checker or --first-line compares more";
        (self.verdicts_only && !self.first_line_only).then(|| note.to_owned())
    }

    fn other_spelling(&self, expected: &str, actual: &str) -> Option<&'static str> {
        let but_for = |are_equal: fn(&str, &str) -> bool| {
            self.all_pairs(expected, actual, |want, got| {
                self.are_alike(want, got) || are_equal(want, got)
            })
        };
        if but_for(str::eq_ignore_ascii_case) {
            Some(
                "the outputs differ only in letter case. If the judge allows any, give --ignore-case",
            )
        } else if self.tolerance().is_none() && but_for(are_equal_numbers) {
            Some(
                "the numbers are equal, but written in another way. If the judge allows that, give a --tolerance",
            )
        } else {
            None
        }
    }
}

#[test]
fn only_another_spelling_is_called_that() {
    let hint = |expected, actual| TokenRules::default().other_spelling(expected, actual);
    assert!(hint("NO\n", "No\n").is_some_and(|own| own.contains("--ignore-case")));
    for (expected, actual) in [
        ("0.333333", "0.333333333"),
        ("0.000", "-0.000"),
        ("2", "2.0"),
        ("1000000.0", "1e+06"),
    ] {
        assert!(
            hint(expected, actual).is_some_and(|own| own.contains("--tolerance")),
            "{actual}"
        );
    }
    for (expected, actual) in [
        ("YES", "No"),
        ("0.33", "0.34"),
        ("2", "2.4"),
        ("9007199254740993", "9007199254740992"),
    ] {
        assert_eq!(hint(expected, actual), None, "{actual}");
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
                verdicts_only: true,
                ..plain
            },
            "YES\n1 2\n-1\n",
            "YES\n2 1\n-1\n",
            "YES\n1 2\n3\n",
        ),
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
                first_line_only: true,
                ..plain
            },
            "2\n1 2\n",
            "2\n2 1\n",
            "3\n1 2\n",
        ),
        (
            TokenRules {
                exact_integers: true,
                ..plain.within(Some(1e-6))
            },
            "10000000 0.5",
            "10000000 0.5000001",
            "10000001 0.5",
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
