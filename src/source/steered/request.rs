//! What a steered generator is asked, and what it replies. `program/steered.rs` has the protocol.

use crate::model::Form;
use crate::model::tape::{Draw, Entry, Kind, Label};
use crate::model::text::ended;

/// How a site draws once it has no values left: so many near 0 if positive, so many at the top if negative, or freely.
pub type Cap = i64;

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// What the generator gets as its seed.
    pub argument: u64,
    /// The seed of the draws that the tape does not give.
    pub seed: u64,
    pub caps: Vec<(Label, Cap)>,
    /// For any other site.
    pub usual_cap: Cap,
    /// A cap widens by one after so many draws.
    pub period: u64,
    pub most_draws: usize,
    pub most_recorded: usize,
}

/// A case, and how it came about.
#[derive(Clone, Debug, Default)]
pub struct Made {
    pub text: String,
    pub request: Request,
    /// The first draws, or all of them.
    pub tape: Vec<Entry>,
    pub draws: usize,
    /// Why the generator by itself would not have printed this, if the run showed a reason.
    pub unfaithful: Option<Unfaithful>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfaithful {
    /// It started a stream of draws twice, and counts on getting the same draws.
    Repeats,
    /// A remainder was taken for the range of a draw, but was of something else.
    Narrows,
}

/// Chance practically never gives two equal draws from so many values, so a generator may count on that.
const WIDE: u128 = 1 << 40;

impl Made {
    pub fn has_equal_wide_draws(&self) -> bool {
        let wide = self
            .tape
            .iter()
            .filter(|entry| entry.draw.width() >= WIDE - 1);
        let mut seen = foldhash::HashSet::default();
        !wide
            .map(|entry| entry.value)
            .all(|value| seen.insert(value))
    }
}

impl Form for Made {
    fn write(&self) -> String {
        self.text.clone()
    }

    fn text(&self) -> Option<&str> {
        Some(&self.text)
    }
}

impl Request {
    /// `tape` gives the first values of each site.
    pub fn text(&self, arguments: &str, tape: &[Entry]) -> String {
        let mut sites: Vec<(Label, Cap, Vec<i128>)> = self
            .caps
            .iter()
            .map(|&(label, cap)| (label, cap, Vec::new()))
            .collect();
        for entry in tape {
            match sites.iter_mut().find(|site| site.0 == entry.draw.label) {
                Some(site) => site.2.push(entry.draw.nearest(entry.value)),
                None => sites.push((
                    entry.draw.label,
                    self.usual_cap,
                    vec![entry.draw.nearest(entry.value)],
                )),
            }
        }
        let Self {
            argument,
            seed,
            most_draws,
            most_recorded,
            period,
            usual_cap,
            ..
        } = self;
        let arguments = with_seed(arguments, *argument);
        let mut text =
            format!("{arguments}\n{seed} {most_draws} {most_recorded} {period} {usual_cap}\n");
        let buffer = &mut itoa::Buffer::new();
        for (label, cap, values) in sites {
            text += buffer.format(label.0);
            for number in [cap.into(), values.len() as i128].into_iter().chain(values) {
                text.push(' ');
                text += buffer.format(number);
            }
            text.push('\n');
        }
        text
    }

    /// `None` if the output has no whole reply in it.
    pub fn made(self, output: &str) -> Option<Made> {
        let (before, rest) = output.split_once('\0')?;
        let (reply, after) = rest.split_once('\0')?;
        let mut words = reply.split_ascii_whitespace();
        let draws: usize = words.next()?.parse().ok()?;
        let unfaithful = match words.next()? {
            "0" => None,
            "1" => Some(Unfaithful::Repeats),
            _ => Some(Unfaithful::Narrows),
        };
        let mut tape = Vec::with_capacity(draws.min(self.most_recorded));
        while let Some(site) = words.next() {
            let low = i128::from(words.next()?.parse::<i64>().ok()?);
            let mut above_low = || Some(low + i128::from(words.next()?.parse::<u64>().ok()?));
            let draw = Draw {
                label: Label(site.parse().ok()?),
                kind: Kind::Integer,
                low,
                high: above_low()?,
            };
            tape.push(Entry {
                draw,
                value: above_low()?,
                depth: 0,
            });
        }
        Some(Made {
            text: ended([before, after].concat()),
            request: self,
            tape,
            draws,
            unfaithful,
        })
    }
}

/// A generator's arguments. The seed stands in the place of `{seed}`, or else last.
pub fn with_seed(arguments: &str, seed: u64) -> String {
    const MARK: &str = "{seed}";
    let last = (!arguments.contains(MARK)).then_some(MARK);
    let words: Vec<&str> = arguments.split_whitespace().chain(last).collect();
    words.join(" ").replace(MARK, &seed.to_string())
}

/// For the fuzzer.
pub fn tape_in_reply(output: &str) -> Option<Vec<Entry>> {
    Some(Request::default().made(output)?.tape)
}
