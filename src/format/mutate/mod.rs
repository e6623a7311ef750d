//! Mutations of a described case. Like the shrink passes, each edits a draft freely, and refitting makes it keep every
//! rule again.

mod items;
#[cfg(test)]
mod tests;
mod values;

use std::sync::OnceLock;

use super::case::Case;
use super::description::Description;
use super::record::Record;
use super::syntax::Scope;
use crate::model::{Choices, Plan, Scale};

/// `None` if the edits leave no legal case.
pub fn mutate(description: &Description, case: &Case, choices: &mut Choices) -> Option<Case> {
    let mut draft = case.0.clone();
    for _ in 0..choices.pick(&[1, 1, 1, 1, 2, 2, 3, 4, 8]) {
        // A fresh case has what the draft may lack altogether, such as another kind of line.
        let fresh = choices
            .chance(6)
            .then(|| fresh(description, choices))
            .flatten();
        let donor = fresh.as_ref().unwrap_or(case);
        let (scope, record, donor) = any_turn(&description.top, &mut draft, &donor.0, choices);
        // An edit that does not suit the description changes nothing.
        _ = match choices.below(20) {
            0..3 => items::resize(description, scope, record, choices),
            3..6 => items::rearrange(scope, record, donor, choices),
            _ => values::edit(description, &case.0, record, donor, choices),
        };
    }
    (draft != case.0).then(|| Case::refit(description, &draft))?
}

/// A case about twice as large, made of the same material.
pub fn grow(description: &Description, case: &Case, choices: &mut Choices) -> Option<Case> {
    let mut draft = case.0.clone();
    let (scope, record, _) = any_turn(&description.top, &mut draft, &case.0, choices);
    items::double(description, scope, record, choices);
    Case::refit(description, &draft)
}

fn fresh(description: &Description, choices: &mut Choices) -> Option<Case> {
    let plan = Plan::new(choices.below(description.shapes().len()), Scale::Small);
    Case::generate(description, plan, choices, &OnceLock::new()).ok()
}

/// The whole input or a turn of one of its blocks, and a turn of the same block in `donor`.
fn any_turn<'a, 'r, 'd>(
    scope: &'a Scope,
    record: &'r mut Record,
    donor: &'d Record,
    choices: &mut Choices,
) -> (&'a Scope, &'r mut Record, &'d Record) {
    let blocks: Vec<_> = scope.blocks().collect();
    let Some(&(item, block)) = blocks.get(choices.below(blocks.len())) else {
        return (scope, record, donor);
    };
    let (turns, donors) = (record.turns(item).len(), donor.turns(item));
    let position = record.blocks.iter().position(|(own, _)| *own == item);
    match (position, donors.get(choices.below(donors.len()))) {
        (Some(position), Some(donor)) if turns > 0 && choices.chance(80) => {
            let turn = &mut record.blocks[position].1[choices.below(turns)];
            any_turn(&block.scope, turn, donor, choices)
        }
        _ => (scope, record, donor),
    }
}
