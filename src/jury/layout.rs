//! Compares the white space of two outputs whose values agree.

/// What a judge demands of an output's white space.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Layout {
    /// Nobody has said. Other spaces or line breaks are open to dispute, but blank lines are let pass.
    #[default]
    Unknown,
    /// Any white space parts two values.
    Free,
    /// Each line must be as in the answer. Spaces at its end do not count, nor do blank lines after the last.
    Lines,
    /// Every space and line break counts.
    Exact,
}

impl Layout {
    /// Where the outputs first differ in a way that may count.
    pub(super) fn difference(self, expected: &str, actual: &str) -> Option<String> {
        if self == Self::Free || expected == actual {
            return None;
        }
        let (mut wanted, mut found) = (self.lines_of(expected), self.lines_of(actual));
        loop {
            let (number, difference) = match (wanted.next(), found.next()) {
                (None, None) => return None,
                (Some((_, wanted)), Some((number, found))) => {
                    (number, between_lines(wanted, found))
                }
                (Some((number, _)), None) | (None, Some((number, _))) => (
                    number,
                    Some("is blank or missing, unlike the answer's".to_owned()),
                ),
            };
            if let Some(how) = difference {
                return Some(format!(
                    "its values are right, but output line {number} {how}"
                ));
            }
        }
    }

    /// Each with its number.
    fn lines_of(self, text: &str) -> impl Iterator<Item = (usize, &str)> {
        let trimmed = move |text| match self {
            Self::Exact => text,
            _ => str::trim_ascii_end(text),
        };
        let lines = (1..).zip(trimmed(text).split('\n').map(trimmed));
        lines.filter(move |(_, line)| self != Self::Unknown || !line.is_empty())
    }
}

fn between_lines(wanted: &str, found: &str) -> Option<String> {
    let values = |line: &str| line.split_ascii_whitespace().count();
    let indent = |line: &str| line.len() - line.trim_ascii_start().len();
    let gaps =
        |line| str::split(line, |c: char| !c.is_ascii_whitespace()).filter(|gap| !gap.is_empty());
    if wanted == found {
        None
    } else if values(wanted) != values(found) {
        Some(format!(
            "has {} of them, where the answer has {}",
            values(found),
            values(wanted)
        ))
    } else if indent(wanted) != indent(found) {
        Some(format!(
            "is indented by {}, where the answer is by {}",
            indent(found),
            indent(wanted)
        ))
    } else {
        gaps(wanted)
            .ne(gaps(found))
            .then(|| "has other spaces than the answer".to_owned())
    }
}

#[test]
fn each_layout_objects_to_its_own_differences() {
    // Whether it differs line by line, and exactly.
    let rows = [
        ("1 2\n", "1 2 \r\n\n", false, true),
        ("1 2\n", "1 2", false, true),
        ("1.0 2\n", "1.00 2\n", false, false),
        ("1 2\n", "1\n2\n", true, true),
        (" *\n**\n", "*\n**\n", true, true),
        ("1 2\n", "1  2\n", true, true),
        ("1\n2\n", "1\n\n2\n", true, true),
        (" 1\n", "1 \n", true, true),
    ];
    for (expected, actual, by_lines, exactly) in rows {
        let differs = |layout: Layout| layout.difference(expected, actual).is_some();
        let all = [Layout::Free, Layout::Lines, Layout::Exact].map(differs);
        assert_eq!(all, [false, by_lines, exactly], "{actual:?}");
    }
}
