//! Cuts a statement at its headings, and takes out its samples.

use super::phrases::{PHRASES, Section};

#[derive(Default)]
pub struct Sections {
    /// Each line of text with its section. A fence's lines are there too, unless they are a sample.
    pub lines: Vec<(Section, String)>,
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
}

pub fn cut(text: &str) -> Sections {
    let (mut sections, mut section) = (Sections::default(), Section::Story);
    // A page may have both headings of a sample first, and then both of its texts.
    let (mut awaited, mut is_among_samples) = (Vec::new(), false);
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        if let Some(heading) = heading(line) {
            let is_repeat = sections
                .lines
                .iter()
                .any(|(earlier, _)| *earlier == Section::Output);
            section = match heading {
                Section::Input if is_among_samples => Section::SampleInput,
                Section::Output if is_among_samples => Section::SampleOutput,
                Section::Input if is_repeat => Section::SampleInput,
                // Above the statement, a page's menu and its table of limits have such words too.
                Section::Samples | Section::Subtasks | Section::Other
                    if sections.lines.iter().all(|(own, _)| *own != Section::Input)
                        && !line.starts_with('#') =>
                {
                    section
                }
                // A table of subtasks has a column of constraints.
                Section::Constraints
                    if section == Section::Subtasks
                        && sections
                            .lines
                            .iter()
                            .any(|(own, _)| *own == Section::Constraints) =>
                {
                    section
                }
                heading => heading,
            };
            is_among_samples |=
                matches!(section, Section::Samples | Section::SampleInput) && is_repeat;
            if matches!(section, Section::SampleInput | Section::SampleOutput) {
                awaited.push(section);
            }
            sections.lines.push((section, String::new()));
        } else if let Some(label) = line.trim_start().strip_prefix("```") {
            let block = Vec::from_iter(
                lines
                    .by_ref()
                    .take_while(|line| !line.trim_start().starts_with("```")),
            );
            match label.split(|c: char| !c.is_alphabetic()).next() {
                Some("input") => awaited = vec![Section::SampleInput],
                Some("output") => awaited = vec![Section::SampleOutput],
                _ => {}
            }
            if awaited.is_empty() {
                sections.lines.extend(
                    block
                        .iter()
                        .chain(&[""])
                        .map(|line| (section, format!("> {line}"))),
                );
            } else {
                sections.add_sample(awaited.remove(0), &block);
                section = Section::Other;
            }
        } else if awaited.is_empty() {
            sections.lines.push((section, line.to_owned()));
        } else if !line.trim().is_empty() && !line.trim().eq_ignore_ascii_case("copy") {
            // Pasted text has no fences. An explanation may follow a sample's output, and only a heading its input.
            let (kind, mut block) = (awaited.remove(0), vec![line]);
            let ends = |next: &str| {
                heading(next).is_some()
                    || (kind == Section::SampleOutput
                        && (next.trim().is_empty() || is_explanation(next, line)))
            };
            block.extend(std::iter::from_fn(|| lines.next_if(|next| !ends(next))));
            sections.add_sample(kind, &block);
        }
    }
    sections
}

/// Whether a line is prose, although the answer began with `first`. Pasting cuts prose after a space, where a formula begins.
fn is_explanation(line: &str, first: &str) -> bool {
    let words = |text: &str| {
        text.split_whitespace()
            .filter(|word| {
                word.chars()
                    .filter(|c| c.is_alphabetic() && !c.is_uppercase())
                    .count()
                    > 1
            })
            .count()
    };
    words(first) < 2
        && (words(line) > 2 || (words(line) > 0 && line.ends_with(' ') && !first.ends_with(' ')))
}

fn heading(line: &str) -> Option<Section> {
    let title = line.trim_matches(|c: char| "#* ".contains(c) || c.is_whitespace());
    (title.len() < 40)
        .then(|| PHRASES.heading(&Vec::from_iter(title.split_whitespace()).join(" ")))?
}

impl Sections {
    fn add_sample(&mut self, kind: Section, lines: &[&str]) {
        let text = format!(
            "{}\n",
            Vec::from_iter(lines.iter().map(|line| line.trim_end()))
                .join("\n")
                .trim_matches('\n')
        );
        match kind {
            Section::SampleInput => self.inputs.push(text),
            _ => self.outputs.push(text),
        }
    }
}
