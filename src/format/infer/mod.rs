//! Makes a description from evidence: example inputs, and perhaps a statement and a validator.
//!
//! The examples give the layouts (`search.rs`) and a first draft, with bounds near what they show (`domains.rs`) and every
//! rule that they all obey (`rules.rs`). A rule that holds by chance only narrows the search, but one that is missed gives
//! illegal inputs. So where there is doubt, the draft is the narrower one. A statement then names the fields (`naming.rs`),
//! bounds them (`stated.rs`) and says which rules are real (`hints.rs`). A validator has the last word (`learn.rs`).

mod disagreements;
mod domains;
mod draft;
mod ends;
mod evidence;
mod examples;
mod facts;
mod fitted;
mod hints;
mod layout;
mod learn;
mod naming;
mod probe;
mod range;
mod rules;
mod search;
mod stated;
#[cfg(test)]
mod tests;
mod words;
mod write;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use self::draft::Draft;
use self::examples::{Examples, MOST_VALUES};
use self::fitted::Fitted;
use self::learn::Learner;
use self::naming::Naming;
use self::probe::{Accepts, Prober, SURVEYED};
use self::range::{Origin, Quantity, Side};
use self::rules::Tightener;
use crate::model::Disagreement;
use crate::statement::{Hint, Statement};

/// How many layouts a statement chooses from, and how many of those a validator is asked about.
const LAYOUTS: usize = 96;
const PROBED_LAYOUTS: usize = 12;

#[derive(Default)]
pub struct Evidence<'e> {
    pub examples: &'e [&'e str],
    pub statement: Option<&'e Statement>,
    pub validator: Option<Accepts<'e>>,
    /// Further legal inputs, which are too many to hold at once.
    pub others: Option<&'e mut dyn Iterator<Item = String>>,
}

/// How far the examples go, for a quantity whose bounds on that side are a guess.
#[derive(Clone, Serialize, Deserialize)]
pub struct Shown {
    pub name: String,
    pub least: Option<i64>,
    pub most: Option<i64>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Inferred {
    pub text: String,
    /// The same with no guess that goes beyond the examples, if that is narrower.
    pub cautious: Option<String>,
    pub shown: Vec<Shown>,
    /// The statement's constraints that it does not keep.
    pub unread: Vec<String>,
    pub disagreements: Vec<Disagreement>,
    /// Why its largest inputs may be short of the problem's limits, if they may.
    pub unknown_limits: Option<String>,
    /// Whether any of its bounds are the statement's, and whether the validator's.
    pub is_stated: bool,
    pub is_learnt: bool,
}

/// `None` if no description fits.
pub fn infer(evidence: Evidence) -> Option<Inferred> {
    let Evidence {
        statement,
        validator,
        ..
    } = evidence;
    let examples = Examples::affordable(evidence.examples);
    let layouts = Fitted::all(
        &examples.0,
        if statement.is_some() || validator.is_some() {
            LAYOUTS
        } else {
            1
        },
    );
    let mut named = Vec::from_iter(layouts.iter().map(|fitted| {
        (
            fitted,
            statement.map(|own| (own, Naming::best(fitted, own))),
        )
    }));
    named.sort_by_key(|(_, naming)| naming.as_ref().map(|(_, naming)| -naming.score));
    let mut drafts =
        named
            .iter()
            .take(PROBED_LAYOUTS)
            .filter_map(|(fitted, naming)| match naming {
                Some((statement, naming)) => from_statement(fitted, naming, statement, &examples),
                None => Some((from_examples(fitted, &examples)?, BTreeSet::new())),
            });
    let (mut draft, unread) = drafts.next()?;
    let (mut is_learnt, mut is_complete) = (false, true);
    let mut disagreements = Vec::new();
    if let Some(prober) = validator.map(Prober::new) {
        let others = drafts.map(|(draft, _)| draft);
        if let Some((best, usual)) =
            most_accepted([draft.clone()].into_iter().chain(others), &prober)
        {
            ((draft, is_complete), is_learnt) = (Learner::learn(&best, &prober, usual), true);
            disagreements = disagreements::between(
                &best,
                &draft,
                &prober.afresh(),
                is_complete && unread.is_empty(),
            );
        }
        is_complete &= is_learnt;
    }
    let left_out = evidence
        .examples
        .iter()
        .filter(|text| !examples.0.contains(text));
    left_out.for_each(|text| draft.stretch_to(text));
    evidence
        .others
        .into_iter()
        .flatten()
        .for_each(|text| draft.stretch_to(&text));

    let is_stated = draft
        .ranges
        .values()
        .any(|range| range.high.origin == Origin::Statement)
        || (statement.is_some() && open_quantities(&draft).is_empty());
    let cautious = draft.narrowed();
    let sentences = statement.map_or(&[][..], |own| &own.sentences);
    Some(Inferred {
        text: if is_stated || is_learnt {
            draft.text_with_origins()
        } else {
            draft.text()
        },
        cautious: (cautious.text() != draft.text() && examples.fit(&cautious))
            .then(|| cautious.text()),
        shown: shown(&draft),
        unread: unread
            .into_iter()
            .map(|index| sentences[index].text.clone())
            .collect(),
        unknown_limits: match is_complete {
            true => unknown_limits(&draft, is_stated || is_learnt, is_learnt),
            false => Some("the validator demands more than could be learnt from it".to_owned()),
        },
        disagreements,
        is_stated,
        is_learnt,
    })
}

fn from_examples<'f>(fitted: &'f Fitted, examples: &Examples) -> Option<Draft<'f>> {
    let mut draft = Draft::new(fitted, &[]);
    if !examples.fit(&draft) {
        draft.limit_volumes(examples.most_bytes());
    }
    let permit = &|hint, _: &[usize]| {
        (!matches!(hint, Some(Hint::Acyclic | Hint::Rooted))).then_some(Origin::Guess)
    };
    let mut tightener = Tightener {
        draft,
        examples,
        permit,
        added: Vec::new(),
    };
    examples.fit(&tightener.draft).then(|| {
        tightener.tighten(&fitted.items);
        tightener.draft
    })
}

/// With the indices of the sentences that it does not keep.
fn from_statement<'f>(
    fitted: &'f Fitted,
    naming: &Naming,
    statement: &Statement,
    examples: &Examples,
) -> Option<(Draft<'f>, BTreeSet<usize>)> {
    let mut draft = Draft::new(fitted, &naming.names());
    let most = MOST_VALUES.max(examples.most_bytes());
    draft.limit_volumes(most);
    if !examples.fit(&draft) {
        return None;
    }
    let stated::Reader {
        draft, mut unread, ..
    } = stated::Reader::read(draft, naming, statement, examples);
    let mut draft = hints::tightened(draft, naming, statement, examples, &mut unread);
    // A limit on a sum that was not read is at least as large as one of its terms may be.
    if unread
        .iter()
        .any(|&index| statement.sentences[index].hints.contains(&Hint::Total))
    {
        let sizes = draft.ranges.iter().filter(|(own, _)| draft.is_size(**own));
        let largest = sizes
            .filter_map(|(_, range)| range.high.bound.number())
            .max()
            .unwrap_or(most);
        for field in draft
            .volumes
            .clone()
            .into_keys()
            .filter(|&field| {
                draft
                    .volume(field)
                    .is_some_and(|own| own.starts_with("sum"))
            })
            .collect::<Vec<_>>()
        {
            examples.attempt(&mut draft, |draft| {
                draft.volumes.extend([(field, largest.min(most))])
            });
        }
    }
    draft.lift_volumes(most);
    Some((draft, unread))
}

/// The first draft that the validator agrees with best, and how many of its inputs that accepts.
fn most_accepted<'f>(
    drafts: impl Iterator<Item = Draft<'f>>,
    prober: &Prober,
) -> Option<(Draft<'f>, usize)> {
    // A later layout is a less likely one, and a few more of its inputs may be accepted by chance.
    const MARGIN: usize = SURVEYED / 3;
    let (mut best, mut least_merit) = (None, 1);
    for draft in drafts {
        let cautious = draft.cautious();
        let accepted = prober.accepted(&cautious);
        let merit = if accepted < least_merit {
            0
        } else {
            accepted.div_ceil(1 + 2 * prober.stuck_sizes(&cautious))
        };
        if merit >= least_merit {
            (best, least_merit) = (Some((draft, accepted)), merit + MARGIN);
        }
        if least_merit > SURVEYED {
            break;
        }
    }
    best
}

fn shown(draft: &Draft) -> Vec<Shown> {
    let guessed = draft.guessed_ends();
    let shown = |&quantity: &Quantity| {
        let [least, most] = Side::BOTH.map(|side| {
            draft
                .shown(quantity)
                .filter(|_| guessed.contains(&(quantity, side)))
                .map(|span| side.of(span))
        });
        least.or(most).map(|_| Shown {
            name: draft.name_of(quantity),
            least,
            most,
        })
    };
    draft.ranges.keys().filter_map(shown).collect()
}

/// The names of those whose upper bound is only a guess.
fn open_quantities(draft: &Draft) -> Vec<String> {
    let is_open = |&(quantity, side): &(Quantity, Side)| {
        let is_closed = matches!(quantity, Quantity::Value(field) if domains::is_closed(draft.seen(field)) && !draft.seen(field).is_size);
        side == Side::High
            && !is_closed
            && (matches!(quantity, Quantity::Value(_)) || !draft.ranges[&quantity].is_fixed())
    };
    Vec::from_iter(
        draft
            .guessed_ends()
            .into_iter()
            .filter(is_open)
            .map(|(quantity, _)| draft.name_of(quantity)),
    )
}

fn unknown_limits(draft: &Draft, has_known_bounds: bool, is_learnt: bool) -> Option<String> {
    match &open_quantities(draft)[..] {
        _ if !has_known_bounds => Some("the samples do not show them".to_owned()),
        [] if is_learnt || draft.volumes.is_empty() => None,
        [] => Some("the sizes are kept from being at their most all at once".to_owned()),
        names => Some(format!("no upper bound is known for {}", names.join(", "))),
    }
}
