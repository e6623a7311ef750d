//! A built-in problem's known mistakes. Each swaps one stage of a plain solver, so two of different stages combine.

use std::mem::discriminant;

use crate::model::{Attempt, Crash, Mistake, Trace, Variant};

/// `S` is an enum with a variant for each stage, which holds the wrong way to do it.
pub struct Catalogue<S, C> {
    /// The name, the stage, what is wrong, and a hint.
    pub entries: Vec<(&'static str, S, &'static str, &'static str)>,
    /// Other ways in which people write some of those, by name.
    pub other_forms: Vec<(&'static str, S)>,
    /// The plain solver, with these stages swapped in.
    pub play: fn(&[S], &C, &mut Trace) -> Result<String, Crash>,
}

impl<S: Copy, C> Catalogue<S, C> {
    /// `player` makes the plain solver with some stages swapped in.
    pub fn mistakes(&self, player: impl Fn(Vec<S>) -> Attempt) -> Vec<Mistake> {
        let mistake = |&(name, stage, about, hint)| Mistake {
            name,
            about,
            hint,
            play: player(vec![stage]),
        };
        self.entries.iter().map(mistake).collect()
    }

    /// The other forms, and then every pair of forms that swap different stages.
    pub fn variants(&self, player: impl Fn(Vec<S>) -> Attempt) -> Vec<Variant> {
        let variant = |forms: &[(&'static str, S)]| {
            let (names, stages): (Vec<_>, Vec<S>) = forms.iter().copied().unzip();
            Variant {
                names,
                play: player(stages),
            }
        };
        let mut variants: Vec<_> = self
            .other_forms
            .iter()
            .map(|&form| variant(&[form]))
            .collect();
        let forms: Vec<_> = self
            .entries
            .iter()
            .map(|entry| (entry.0, entry.1))
            .chain(self.other_forms.iter().copied())
            .collect();
        for (index, &first) in forms.iter().enumerate() {
            for &second in &forms[index + 1..] {
                if discriminant(&first.1) != discriminant(&second.1) {
                    variants.push(variant(&[first, second]));
                }
            }
        }
        variants
    }
}
