//! Checks a draft against the examples. No rule is checked here: the draft's own reader does that.

use std::sync::OnceLock;

use super::draft::Draft;
use super::range::{Bound, Origin, Side};
use crate::format::case::Case;
use crate::format::description::Description;
use crate::format::extent::survey;
use crate::format::parser::parse;
use crate::model::{Choices, Plan, Reader, Scale, interrupt};

/// The examples are taken from the shortest on, until they have so many bytes. The longest counts too if it has no more.
pub const MOST_BYTES: usize = 3 << 20;

/// No input that is made has more values of one field than this, unless its bounds together allow no more than 64 MiB.
pub const MOST_VALUES: i64 = 3_000_000;

/// The shortest first.
pub struct Examples<'a>(pub Vec<&'a str>);

pub fn is_read(description: &Description, text: &str) -> bool {
    let mut reader = Reader::without_captions(text);
    Case::read(description, &mut reader).is_ok() && reader.finish().is_ok()
}

pub fn generated(description: &Description, plan: Plan, seed: u64) -> Option<String> {
    let case = Case::generate(
        description,
        plan,
        &mut Choices::seeded(seed),
        &OnceLock::new(),
    );
    Some(case.ok()?.write(description))
}

/// `None` if it is no description, or its inputs can be too large.
pub fn usable(draft: &Draft) -> Option<Description> {
    parse(&draft.text())
        .ok()
        .filter(|description| !interrupt::is_raised() && survey(description).is_ok())
}

impl<'a> Examples<'a> {
    pub fn affordable(all: &[&'a str]) -> Self {
        let mut texts = all.to_vec();
        texts.sort_by_key(|text| (text.len(), *text));
        texts.dedup();
        texts.retain(|text| text.len() <= MOST_BYTES);
        let (longest, mut bytes) = (texts.pop(), 0);
        texts.retain(|text| {
            bytes += text.len();
            bytes <= MOST_BYTES
        });
        Self(texts.into_iter().chain(longest).collect())
    }

    pub fn most_bytes(&self) -> i64 {
        self.0.last().map_or(0, |text| text.len() as i64)
    }

    pub fn are_read_by(&self, draft: &Draft) -> bool {
        parse(&draft.text())
            .is_ok_and(|description| self.0.iter().all(|text| is_read(&description, text)))
    }

    /// Whether it reads them all, and can be generated from.
    pub fn fit(&self, draft: &Draft) -> bool {
        usable(draft).is_some_and(|description| {
            self.0.iter().all(|text| is_read(&description, text))
                && (0..3)
                    .all(|seed| generated(&description, Plan::new(0, Scale::Small), seed).is_some())
        })
    }

    /// Keeps an edit if the draft then still fits, and says whether it did.
    pub fn attempt<'f>(&self, draft: &mut Draft<'f>, edit: impl FnOnce(&mut Draft<'f>)) -> bool {
        let mut edited = draft.clone();
        edit(&mut edited);
        let fits = self.fit(&edited);
        if fits {
            *draft = edited;
        }
        fits
    }
}

impl Draft<'_> {
    /// Sizes that are each within their bounds can together be far too large.
    pub fn limit_volumes(&mut self, most: i64) {
        for field in self.fields() {
            let volume = self.volume(field);
            if volume.is_some() && (0..field).all(|earlier| self.volume(earlier) != volume) {
                self.volumes.entry(field).or_insert(most);
            }
        }
    }

    /// Takes away each limit of `most` values that no input needs.
    pub fn lift_volumes(&mut self, most: i64) {
        for field in self.fields() {
            if self.volumes.get(&field) == Some(&most)
                && self.volumes.remove(&field).is_some()
                && usable(self).is_none()
            {
                self.volumes.insert(field, most);
            }
        }
    }

    /// Widens it just enough to read one more legal input, if that has its layout.
    pub fn stretch_to(&mut self, text: &str) {
        let example = Examples(vec![text]);
        let Some(survey) = (!example.are_read_by(self))
            .then(|| self.fitted.survey_of(text))
            .flatten()
        else {
            return;
        };
        let mut wider = self.clone();
        let rules = std::mem::take(&mut wider.rules);
        wider.limit_volumes(0);
        wider
            .volumes
            .values_mut()
            .for_each(|most| *most = example.most_bytes().max(*most));
        for field in self.fields().filter(|&field| self.is_word(field)) {
            wider.add_letters(field, survey.fields[field].characters.keys().copied());
        }
        // Bounds by other fields give way to numbers only if that is needed.
        for replaces_expressions in [false, true] {
            for (&quantity, range) in &self.ranges {
                let (Some(old), Some(new)) =
                    (self.shown(quantity), self.shown_in(&survey, quantity))
                else {
                    continue;
                };
                for side in Side::BOTH {
                    let own = range
                        .end(side)
                        .bound
                        .number()
                        .or((replaces_expressions && !range.is_fixed()).then_some(side.of(old)));
                    if let Some(own) = own.filter(|own| {
                        side.of(new).cmp(own) as i64 == side.sign()
                            || range.end(side).bound.number().is_none()
                    }) {
                        let bound = if side == Side::Low {
                            own.min(new.least)
                        } else {
                            own.max(new.most)
                        };
                        wider.set(quantity, side, Bound::Number(bound), Origin::Guess);
                    }
                }
            }
            if example.are_read_by(&wider) {
                break;
            }
        }
        for rule in rules {
            wider.rules.push(rule);
            if !example.are_read_by(&wider) {
                wider.rules.pop();
            }
        }
        wider.lift_volumes(example.most_bytes());
        if example.fit(&wider) {
            *self = wider;
        }
    }
}
