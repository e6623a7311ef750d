//! Writes one C, C++ or Java source that holds all the mutants of a program, and runs the one whose number is `on`.
//!
//! Say that mutants 7 and 8 edit `if (i < n)`. That becomes:
//!
//! ```text
//! if ((on < 7 || on > 8 ? !!(i < n) :
//! on == 7 ? !!(i <= n) :
//! !!(i < n + 1)
//! ))
//! ```
//!
//! Each mutant has lines of its own, so a compiler's message says which of them it refuses.

use std::ops::Range;

use super::edit::Edit;
use super::site::{Form, Site};
use crate::program::language::Kind;

pub struct Switched {
    pub text: String,
    /// The lines, from 1, of each mutant's own code, with its index.
    mutant_lines: Vec<(Range<usize>, usize)>,
    /// Those of each whole switch, with its mutants.
    site_lines: Vec<(Range<usize>, Vec<usize>)>,
    line: usize,
    on: &'static str,
}

/// The number that stands for the edit at `index`. That of the unedited program is 0.
pub fn number_of(index: usize) -> usize {
    index + 1
}

/// What an input starts with, to run a mutant: its number in 24 binary digits, with a space for 0 and a tab for 1.
///
/// The switch reads these bytes. A program that opens or maps its input anew sees them too, but only as white space.
pub fn header(mutant: Option<usize>) -> String {
    let number = mutant.map_or(0, number_of);
    (0..24)
        .rev()
        .map(|digit| [' ', '\t'][number >> digit & 1])
        .collect()
}

impl Switched {
    /// The edits of one site must follow each other. Those with no site are left out.
    pub fn write(source: &str, kind: Kind, edits: &[Edit]) -> Self {
        let mut switched = Self {
            text: String::new(),
            mutant_lines: Vec::new(),
            site_lines: Vec::new(),
            line: 1,
            on: if kind == Kind::Java {
                "CounterspellSwitch.ON"
            } else {
                "counterspell_on"
            },
        };
        let mut sites: Vec<(&Site, usize)> = (0..)
            .zip(edits)
            .filter_map(|(index, edit)| Some((edit.site.as_ref()?, index)))
            .collect();
        sites.sort_by_key(|(site, index)| {
            (site.span.start, std::cmp::Reverse(site.span.end), *index)
        });
        let groups: Vec<_> = sites.chunk_by(|a, b| a.0.span == b.0.span).collect();
        switched.copy(source, 0..source.len(), edits, &mut &groups[..]);
        switched
    }

    fn push(&mut self, text: &str) {
        self.line += text.matches('\n').count();
        self.text += text;
    }

    /// Copies `span` of the source, with a switch for each of the first `groups` that lie in it.
    fn copy(
        &mut self,
        source: &str,
        span: Range<usize>,
        edits: &[Edit],
        groups: &mut &[&[(&Site, usize)]],
    ) {
        let mut copied = span.start;
        while let Some((&group, rest)) = groups.split_first()
            && let site = group[0].0
            && site.span.end <= span.end
        {
            *groups = rest;
            if let (Some(before), Some(_)) = (
                source.get(copied..site.span.start),
                source.get(site.span.clone()),
            ) {
                self.push(before);
                self.switch(source, group, edits, groups);
                copied = site.span.end;
            }
        }
        self.push(&source[copied..span.end]);
    }

    fn switch(
        &mut self,
        source: &str,
        group: &[(&Site, usize)],
        edits: &[Edit],
        inner: &mut &[&[(&Site, usize)]],
    ) {
        let (site, on, first_line) = (group[0].0, self.on, self.line);
        let (low, high) = (number_of(group[0].1), number_of(group[group.len() - 1].1));
        let (start, end) = match site.form {
            Form::Statement => ("{", "}"),
            Form::Condition => ("!!(", ")"),
            Form::Value => ("(", ")"),
            Form::Effect => ("(void)(", ")"),
        };
        let (open, test, then, otherwise, close) = match site.form {
            Form::Statement => ("{", "if (", ") ", " else\n", "\n}"),
            _ => ("(", "", " ? ", " :\n", "\n)"),
        };
        self.push(&format!(
            "{open}{test}{on} < {low} || {on} > {high}{then}{start}"
        ));
        self.copy(source, site.span.clone(), edits, inner);
        self.push(end);
        for &(_, index) in group {
            let edit = &edits[index];
            self.push(otherwise);
            let own_line = self.line;
            if number_of(index) != high {
                self.push(&format!("{test}{on} == {}{then}", number_of(index)));
            }
            let (before, after) = (
                &source[site.span.start..edit.span.start],
                &source[edit.span.end..site.span.end],
            );
            self.push(&[start, before, &edit.new, after, end].concat());
            self.mutant_lines.push((own_line..self.line + 1, index));
        }
        self.push(close);
        self.site_lines.push((
            first_line..self.line + 1,
            group.iter().map(|&(_, index)| index).collect(),
        ));
    }

    /// The indices of the edits that a compiler's `message` about `file` blames.
    pub fn blamed_by(&self, message: &str, file: &str) -> Vec<usize> {
        let place = format!("{file}:");
        let line_in = |text: &str| {
            text.split_once(&place)?
                .1
                .split(':')
                .next()?
                .parse::<usize>()
                .ok()
        };
        let (mut blamed, mut of_sites) = (Vec::new(), Vec::new());
        for line in message.lines().filter_map(line_in) {
            let own = self
                .mutant_lines
                .iter()
                .filter(|(lines, _)| lines.contains(&line));
            blamed.extend(own.map(|&(_, index)| index));
            of_sites.extend(
                self.site_lines
                    .iter()
                    .filter(|(lines, _)| lines.contains(&line))
                    .flat_map(|(_, all)| all),
            );
        }
        // Notes also point at lines that are not at fault, so a whole switch goes only if no single mutant is named.
        if blamed.is_empty() { of_sites } else { blamed }
    }
}
