//! Turns a statement's claims, which are about names, into facts about fields.

use super::draft::Draft;
use super::layout::Field;
use super::naming::Naming;
use super::range::{Quantity, short};
use crate::statement::{Claim, Name, Operator, Relation, Term};

const INDEX: &str = "index";

/// Its terms have the draft's own names.
#[derive(Clone, PartialEq)]
pub enum Fact {
    Compare(Term, Relation, Term),
    /// A rule's text, and its last field.
    Rule(Field, String),
}

pub struct Binder<'b, 'f> {
    pub draft: &'b Draft<'f>,
    pub naming: &'b Naming,
    /// The field that a claim with no name is taken to be about.
    pub unnamed: Option<Field>,
    /// The token that opens the lines which the claim is about, if it is about one form.
    pub form: Option<&'b str>,
}

/// As a description has it. `None` if that cannot say it.
pub fn written(term: &Term) -> Option<String> {
    let bracketed = |inner: &Term, is_needed: bool| {
        let text = written(inner)?;
        let is_plain = text.chars().all(|c| c.is_alphanumeric() || c == '.')
            || matches!(
                inner,
                Term::Length(_) | Term::Apply(Operator::Min | Operator::Max, _)
            );
        Some(if is_needed && !is_plain {
            format!("({text})")
        } else {
            text
        })
    };
    if let Some((above, below)) = term.fraction().filter(|(above, below)| above % below == 0) {
        return Some(short(above / below));
    }
    Some(match term {
        Term::Number(digits) => digits.clone(),
        Term::Name(name) => name.base.clone(),
        Term::Length(inner) => format!("len({})", written(inner)?),
        Term::Bars(inner) => format!("max({}, -{})", written(inner)?, bracketed(inner, true)?),
        Term::Sum(_) => return None,
        Term::Apply(operator, sides) => {
            let [a, b] = &**sides;
            let is_sum =
                |term: &Term| matches!(term, Term::Apply(Operator::Add | Operator::Subtract, _));
            match operator {
                Operator::Min => format!("min({}, {})", written(a)?, written(b)?),
                Operator::Max => format!("max({}, {})", written(a)?, written(b)?),
                Operator::Add => format!("{}+{}", written(a)?, written(b)?),
                Operator::Subtract if *a == Term::number(0) => format!("-{}", bracketed(b, true)?),
                Operator::Subtract => format!("{}-{}", written(a)?, bracketed(b, true)?),
                Operator::Multiply => {
                    format!("{}*{}", bracketed(a, is_sum(a))?, bracketed(b, true)?)
                }
                Operator::Divide => format!("{}/{}", bracketed(a, is_sum(a))?, bracketed(b, true)?),
                Operator::Remainder => {
                    format!("{} % {}", bracketed(a, is_sum(a))?, bracketed(b, true)?)
                }
                Operator::Power => match b {
                    Term::Number(exponent) => format!("{}^{exponent}", bracketed(a, true)?),
                    _ => format!("{}^{}", bracketed(a, true)?, bracketed(b, true)?),
                },
            }
        }
    })
}

impl Draft<'_> {
    pub fn fields_in(&self, term: &Term) -> Vec<Field> {
        let field = |name: &Name| self.names.iter().position(|own| *own == name.base);
        term.names().into_iter().filter_map(field).collect()
    }

    /// The quantity that a term is, if it is nothing more.
    pub fn quantity(&self, term: &Term) -> Option<Quantity> {
        match term {
            Term::Name(_) => self.fields_in(term).pop().map(Quantity::Value),
            Term::Length(inner) => self.fields_in(inner).pop().map(Quantity::Chars),
            _ => None,
        }
    }
}

impl Fact {
    pub fn fields(&self, draft: &Draft) -> Vec<Field> {
        match self {
            Self::Compare(left, _, right) => {
                [draft.fields_in(left), draft.fields_in(right)].concat()
            }
            Self::Rule(after, _) => vec![*after],
        }
    }

    /// The rule that states it, and the field that this stands after.
    pub fn as_rule(&self, draft: &Draft) -> Option<(Field, String)> {
        let (left, relation, right) = match self {
            Self::Rule(after, text) => return Some((*after, text.clone())),
            Self::Compare(left, relation, right) => (left, *relation as usize, right),
        };
        let text = match (left, right) {
            (Term::Sum(inner), _) => format!(
                "sum of {} {} {}",
                written(inner)?,
                ["<", "<=", "=", "!="][relation],
                written(right)?
            ),
            (_, Term::Sum(inner)) => format!(
                "sum of {} {} {}",
                written(inner)?,
                [">", ">=", "=", "!="][relation],
                written(left)?
            ),
            _ => format!(
                "{} {} {}",
                written(left)?,
                ["<", "<=", "=", "!="][relation],
                written(right)?
            ),
        };
        Some((self.fields(draft).into_iter().max()?, text))
    }
}

impl Binder<'_, '_> {
    pub fn fields(&self, name: &Name) -> Vec<Field> {
        match name.base.as_str() {
            "" => Vec::from_iter(self.unnamed),
            _ => self
                .naming
                .fields(name)
                .into_iter()
                .chain(self.measured(name))
                .filter(|&field| {
                    self.draft.fitted.positions[field]
                        .tag
                        .as_deref()
                        .zip(self.form)
                        .is_none_or(|(own, form)| own == form)
                })
                .collect(),
        }
    }

    /// The words whose length a name is.
    fn measured(&self, name: &Name) -> impl Iterator<Item = Field> {
        let own = self
            .naming
            .lengths
            .iter()
            .filter(move |(own, field)| own == name && self.draft.is_word(*field));
        own.map(|(_, field)| *field)
    }

    /// Of the fields that a name can mean, the one that is nearest to `anchor`.
    fn field(&self, name: &Name, anchor: Field) -> Option<Field> {
        let row = |field: Field| self.draft.fitted.positions[field].row;
        self.fields(name)
            .into_iter()
            .min_by_key(|&field| (row(field) != row(anchor), field.abs_diff(anchor)))
    }

    /// `index` is the letter that counts the values of `anchor`, if the claim has one.
    fn term(&self, term: &Term, anchor: Field, index: Option<&str>) -> Option<Term> {
        let inside = |inner: &Term| self.term(inner, anchor, index);
        let is_word = |term: &Term| matches!(self.draft.quantity(term), Some(Quantity::Value(field)) if self.draft.is_word(field));
        Some(match term {
            Term::Number(_) => term.clone(),
            Term::Name(name) => match self.field(name, anchor) {
                Some(field) if self.measured(name).next().is_some() => {
                    Term::Length(Box::new(Term::Name(Name::plain(&self.draft.names[field]))))
                }
                Some(field) => Term::Name(Name::plain(&self.draft.names[field])),
                None if index == Some(&name.base) => {
                    let first = self.naming.mentions[anchor]
                        .as_ref()
                        .and_then(|own| own.first_index);
                    Term::Name(Name::plain(INDEX))
                        .apply(Operator::Add, Term::number(first.unwrap_or(1)))
                }
                // Letters that stand together may be a product, as in `HW`.
                None if (2..4).contains(&name.base.len()) && name.base.is_ascii() => {
                    let factors = name
                        .base
                        .chars()
                        .map(|letter| inside(&Term::Name(Name::plain(letter))));
                    factors.reduce(|a, b| Some(a?.apply(Operator::Multiply, b?)))??
                }
                None => return None,
            },
            Term::Bars(inner) | Term::Length(inner) if is_word(&inside(inner)?) => {
                Term::Length(Box::new(inside(inner)?))
            }
            Term::Bars(inner) => Term::Bars(Box::new(inside(inner)?)),
            Term::Length(inner) => inside(inner)?,
            Term::Sum(inner) => Term::Sum(Box::new(inside(inner)?)),
            Term::Apply(operator, sides) => inside(&sides[0])?.apply(*operator, inside(&sides[1])?),
        })
    }

    /// Whether it only says which values an index such as `i` takes, and not how a field's value depends on its index.
    pub fn is_about_an_index(&self, claim: &Claim) -> bool {
        let (fields, others): (Vec<&Name>, Vec<&Name>) = claim
            .names()
            .into_iter()
            .partition(|name| !self.fields(name).is_empty());
        let is_index = |name: &&Name| name.base.len() == 1 && "ijkqIJ".contains(&name.base);
        others.iter().any(is_index)
            && others.iter().all(|index| {
                fields
                    .iter()
                    .all(|field| !field.subscript.contains(&index.base))
            })
    }

    /// `None` if it names something that is no field, or is of a kind that no description has.
    pub fn facts(&self, claim: &Claim) -> Option<Vec<Fact>> {
        let names = claim.names();
        let split = |name: &&Name| {
            Vec::from_iter(
                name.base
                    .chars()
                    .take(3)
                    .flat_map(|letter| self.fields(&Name::plain(letter))),
            )
        };
        let all = names.iter().map(|name| {
            Some(self.fields(name))
                .filter(|own| !own.is_empty())
                .unwrap_or_else(|| split(name))
        });
        // A name that several fields have, as in the forms of a query, gives one fact for each.
        let anchors = all
            .max_by_key(|fields| (fields.len(), fields.last().copied()))
            .filter(|own| !own.is_empty())?;
        let index = names
            .iter()
            .map(|name| name.subscript.as_str())
            .find(|own| !own.is_empty());
        let mut facts = Vec::new();
        for anchor in anchors {
            let name = &self.draft.names[anchor];
            let bind = |term: &Term| self.term(term, anchor, index);
            let tuple = |terms: &[Term]| {
                Some(
                    terms
                        .iter()
                        .map(|term| written(&bind(term)?))
                        .collect::<Option<Vec<_>>>()?
                        .join(", "),
                )
            };
            match claim {
                Claim::Compare(left, relation, right) => {
                    facts.extend(self.comparison(bind(left)?, *relation, bind(right)?, anchor))
                }
                Claim::Differ(left, right) => facts.push(Fact::Rule(
                    anchor,
                    match (tuple(left)?, tuple(right)?) {
                        (left, right) if left == right => format!("distinct ({left})"),
                        (left, right) => format!("({left}) != ({right})"),
                    },
                )),
                Claim::Rising(_, Relation::Below) => {
                    facts.push(Fact::Rule(anchor, format!("increasing {name}")))
                }
                Claim::Rising(..) => facts.push(Fact::Rule(anchor, format!("sorted {name}"))),
                Claim::Prime(_) => facts.push(Fact::Rule(anchor, format!("prime {name}"))),
                Claim::OneOf(..) | Claim::Letters(..) | Claim::Unread(_) => return None,
            }
        }
        Some(facts)
    }

    fn comparison(&self, left: Term, relation: Relation, right: Term, anchor: Field) -> Vec<Fact> {
        let name = &self.draft.names[anchor];
        let is_order = matches!(relation, Relation::Below | Relation::AtMost);
        match (&left, &right) {
            _ if left == right
                && relation == Relation::Equal
                && matches!(left, Term::Length(_)) =>
            {
                Vec::new()
            }
            // These are two of one field's values, as in `A_i ≠ A_j` and in the `A_1 < A_2` of a longer chain.
            _ if left == right => vec![Fact::Rule(
                anchor,
                match relation {
                    Relation::Unequal
                        if self.draft.is_word(anchor)
                            && self.draft.fitted.positions[anchor].lines.is_some() =>
                    {
                        format!("distinct words of {name}")
                    }
                    Relation::Unequal => format!("distinct {name}"),
                    Relation::Below => format!("increasing {name}"),
                    _ => format!("sorted {name}"),
                },
            )],
            (_, Term::Bars(_)) if relation == Relation::AtMost && left == Term::number(0) => {
                Vec::new()
            }
            (Term::Bars(inner), _) if is_order => {
                let negated = Term::number(0).apply(Operator::Subtract, right.clone());
                vec![
                    Fact::Compare(negated, relation, (**inner).clone()),
                    Fact::Compare((**inner).clone(), relation, right),
                ]
            }
            // A description's division rounds down, which would lower this bound.
            (Term::Apply(Operator::Divide, sides), _)
                if relation == Relation::AtMost && left.fraction().is_none() =>
            {
                vec![Fact::Compare(
                    sides[0].clone(),
                    relation,
                    right.apply(Operator::Multiply, sides[1].clone()),
                )]
            }
            _ => vec![Fact::Compare(left, relation, right)],
        }
    }
}
