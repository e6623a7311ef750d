//! Works out each quantity's bounds from the facts. With `1 ≤ u < v ≤ N`, u goes from 1 to N-1, and v from u+1 to N.

use super::draft::Draft;
use super::facts::{Fact, written};
use super::range::{Bound, Quantity, Side};
use crate::statement::{Operator, Relation, Term};

/// The most links between a quantity and a bound that it can use.
const DEEPEST: usize = 4;

pub struct Ends<'e, 'f> {
    pub draft: &'e Draft<'f>,
    pub facts: &'e [Fact],
}

impl Ends<'_, '_> {
    /// What each fact says that `quantity` stays within on that side, with the fact's index.
    fn links(&self, side: Side, is_own: &dyn Fn(&Term) -> bool) -> Vec<(usize, Term)> {
        let mut links = Vec::new();
        for (index, fact) in self.facts.iter().enumerate() {
            let Fact::Compare(low, relation, high) = fact else {
                continue;
            };
            let (own, other) = if side == Side::High {
                (low, high)
            } else {
                (high, low)
            };
            let places = self
                .draft
                .quantity(own)
                .map_or(0, |own| self.draft.places(own));
            let unit =
                Term::number(1).apply(Operator::Divide, Term::number(10i64.saturating_pow(places)));
            let inwards = if side == Side::High {
                Operator::Subtract
            } else {
                Operator::Add
            };
            links.extend(match relation {
                Relation::Equal if is_own(other) => Some((index, own.clone())),
                Relation::Equal | Relation::AtMost if is_own(own) => Some((index, other.clone())),
                Relation::Below if is_own(own) && places == 0 => {
                    Some((index, other.clone().apply(inwards, Term::number(1))))
                }
                Relation::Below if is_own(own) && other.fraction().is_some() => {
                    Some((index, other.clone().apply(inwards, unit)))
                }
                _ => None,
            });
        }
        links
    }

    fn is_known_at(&self, term: &Term, quantity: Quantity) -> bool {
        let (Quantity::Value(field) | Quantity::Chars(field)) = quantity else {
            return false;
        };
        let is_seen = |&other: &usize| {
            self.draft.fitted.sees(field, other)
                && (self.draft.places(Quantity::Value(other)) == self.draft.places(quantity))
        };
        written(term).is_some() && self.draft.fields_in(term).iter().all(is_seen)
    }

    /// The bound, and the facts that it makes needless.
    pub fn of(&self, quantity: Quantity, side: Side) -> Option<(Term, Vec<usize>)> {
        self.within(quantity, side, quantity, 0)
    }

    /// A bound of `quantity` that can be worked out where `place` stands.
    fn within(
        &self,
        quantity: Quantity,
        side: Side,
        place: Quantity,
        depth: usize,
    ) -> Option<(Term, Vec<usize>)> {
        let links = self.links(side, &|term| self.draft.quantity(term) == Some(quantity));
        let (used, mut terms): (Vec<usize>, Vec<Term>) = links
            .iter()
            .filter(|(_, term)| self.is_known_at(term, place))
            .cloned()
            .unzip();
        if terms.is_empty() && depth < DEEPEST {
            terms.extend(
                links
                    .iter()
                    .take(DEEPEST)
                    .find_map(|(_, term)| self.extreme(term, side, place, depth + 1)),
            );
        }
        if terms.is_empty() && side == Side::High {
            // No part of a sum or a product is above the whole.
            let wholes = self.links(side, &|term| self.is_part(quantity, term));
            terms.extend(
                wholes
                    .into_iter()
                    .map(|(_, term)| term)
                    .find(|term| self.is_known_at(term, place)),
            );
        }
        terms.dedup();
        let tightest = if side == Side::High {
            Operator::Min
        } else {
            Operator::Max
        };
        Some((
            terms
                .into_iter()
                .take(8)
                .reduce(|a, b| a.apply(tightest, b))?,
            used,
        ))
    }

    fn is_part(&self, quantity: Quantity, whole: &Term) -> bool {
        match whole {
            Term::Sum(inner) => self.is_part(quantity, inner),
            Term::Apply(Operator::Add | Operator::Multiply | Operator::Max, sides) => {
                sides.iter().any(|side| self.is_part(quantity, side))
            }
            _ => self.draft.quantity(whole) == Some(quantity),
        }
    }

    /// How far a term can go, with each field that is not known at `place` put at its own bound.
    fn extreme(&self, term: &Term, side: Side, place: Quantity, depth: usize) -> Option<Term> {
        match term {
            _ if self.is_known_at(term, place) => Some(term.clone()),
            Term::Apply(operator, sides) => {
                let falls = matches!(operator, Operator::Subtract | Operator::Divide);
                let second = self.extreme(
                    &sides[1],
                    if falls { side.opposite() } else { side },
                    place,
                    depth,
                )?;
                Some(
                    self.extreme(&sides[0], side, place, depth)?
                        .apply(*operator, second),
                )
            }
            _ => Some(
                self.within(
                    self.draft.quantity(term).filter(|&own| own != place)?,
                    side,
                    place,
                    depth,
                )?
                .0,
            ),
        }
    }
}

/// A constant is rounded inwards to so many places, and kept within 64 bits.
pub fn bound(term: &Term, side: Side, places: u32) -> Option<Bound> {
    let Some((above, below)) = term.fraction() else {
        return written(term).map(Bound::Expression);
    };
    let sign = i128::from(side.sign());
    let units = (above
        .checked_mul(10i128.checked_pow(places)?)?
        .checked_mul(sign)?)
    .div_euclid(below)
        * sign;
    Some(Bound::Number(
        units.clamp((-i64::MAX).into(), i64::MAX.into()) as i64,
    ))
}
