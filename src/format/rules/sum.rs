//! `sum of n <= 200000`: an expression, added up over a list, over lines, or over the turns of a block.
//!
//! To be built, each term must leave room for those still to come. With `T` tests, the requirement in test `i` is
//! `total + n + (T - i - 1) * n' <= 200000`. Here `total` is the sum so far, and `n'` is a variable with the bounds of `n`
//! that never gets a value, so that it can always be at its least.

use std::collections::BTreeMap;

use super::comparison::{RELATIONS, excess};
use super::rule::{Breach, Checked, Keeper, Parsed, Rule};
use crate::format::expr::{Bounds, Expr, Operator, Var};
use crate::format::lexer::{Asked, Word, Words};
use crate::format::lookahead::Requirement;
use crate::format::names::Names;
use crate::format::spelling::Spelling;
use crate::format::syntax::{Repeat, Role, Scope, Variable};
use crate::format::volume::Limit;
use crate::model::{Illegal, Place};

struct Sum {
    /// The last variable of the term. Each of its values adds one term.
    subject: Var,
    term: Expr,
    relation: &'static str,
    bound: Expr,
    total: Var,
    places: u32,
    spans_turns: bool,
}

pub fn parse(words: &mut Words, names: &mut Names, _: &Scope) -> Parsed {
    let place = words.ahead(0).place;
    // With `in`, it is a list whose count is a field named `sum`.
    if words.contains("in") || !words.accept_all(&["sum", "of"]) {
        return Ok(None);
    }
    let end = words
        .rest()
        .iter()
        .position(|word| RELATIONS.contains(&word.text))
        .unwrap_or(words.rest().len());
    let Some(subject) = names.mentioned(&words.rest()[..end])?.into_iter().max() else {
        words.expression(&|word, asked| names.lookup(word, asked))?;
        return Err(place.illegal("a sum needs a name to add up, as in `sum of n <= 200000`"));
    };
    let variable = &names.variables[subject];
    let is_own = variable.within.starts_with(&names.within);
    let spans_turns = variable.within.len() == names.within.len();
    if !is_own || variable.within.is_empty() {
        let name = &variable.name;
        return Err(place.illegal(format!("{name} has only one value here; put the sum in the block that repeats it, or leave out `sum of`")));
    }
    let repeats = variable.within[names.within.len() - usize::from(spans_turns)..].to_vec();

    let term = words.expression(&|word, asked| {
        let var = names.resolve(word, asked, variable.within.last())?;
        names.operand(word, var, var == subject || variable.sees.contains(&var))
    })?;
    let relation = words.take();
    let relation = RELATIONS[..5]
        .iter()
        .find(|known| **known == relation.text)
        .ok_or_else(|| relation.unexpected("`<=`, `=` or `>=`"))?;
    let bound = words.expression(&|word: Word, asked: Asked| {
        let operand = names.lookup(word, asked)?;
        match operand.expr {
            Expr::Value(var) if spans_turns && var > repeats[0].length => {
                Err(differs_by_turn(word))
            }
            _ => Ok(operand),
        }
    })?;
    let (term, bound, places) = term.aligned(bound);
    names
        .checked
        .extend([&term, &bound].map(|expr| (Bounds::exactly(expr.clone()), 64, place)));
    let total = names.add(
        "total",
        place,
        Role::Total,
        Bounds::exactly(Expr::Number(0)),
    );
    let sum = Sum {
        subject,
        term,
        relation,
        bound,
        total,
        places,
        spans_turns,
    };
    sum.require(&repeats, names, place);
    Ok(Some(Box::new(sum)))
}

fn differs_by_turn(word: Word) -> Illegal {
    word.place.illegal(format!(
        "{} differs from turn to turn, so it cannot limit a sum over the turns",
        word.text
    ))
}

/// `expr` as it may be in a later turn: each variable after `fixed` gives way to one that never has a value.
fn in_future(expr: &Expr, fixed: Var, names: &mut Names, copies: &mut BTreeMap<Var, Var>) -> Expr {
    expr.substituted(&mut |var| {
        if var > fixed && !copies.contains_key(&var) {
            let (variable, zero) = (names.variables[var].clone(), Expr::Number(0));
            let low = if variable.role == Role::Length {
                variable.implied.low.max(zero)
            } else {
                variable.implied.low
            };
            let [low, high] =
                [low, variable.implied.high].map(|bound| in_future(&bound, fixed, names, copies));
            copies.insert(
                var,
                names.add(
                    &variable.name,
                    variable.place,
                    Role::Future,
                    Bounds::between(low, high),
                ),
            );
        }
        Expr::Value(if var > fixed { copies[&var] } else { var })
    })
}

/// Intervals alone do not know that `r - l` is at least 0 where `r in l..N`, so this says it.
fn with_ordered_ends(term: &Expr, variables: &[Variable]) -> Expr {
    let Expr::Apply(operator, sides) = term else {
        return term.clone();
    };
    match (operator, &**sides) {
        (Operator::Subtract, [Expr::Value(end), start]) => {
            let gap = (0..=1)
                .map(Expr::Number)
                .find(|gap| variables[*end].values.low == start.clone() + gap.clone());
            gap.map_or(term.clone(), |gap| term.clone().max(gap))
        }
        (_, [a, b]) => operator.of(
            with_ordered_ends(a, variables),
            with_ordered_ends(b, variables),
        ),
    }
}

impl Sum {
    fn is_upper_limit(&self) -> bool {
        !self.relation.starts_with('>')
    }

    /// `repeats` are those that it adds up over, the outermost first.
    fn require(&self, repeats: &[Repeat], names: &mut Names, place: Place) {
        let subject = names.variables[self.subject].clone();
        let outer = subject.within[..subject.within.len() - repeats.len()].to_vec();
        // A line that takes another form adds nothing.
        let mut some_term = with_ordered_ends(&self.term, &names.variables);
        if subject.form_start.is_some() {
            some_term = some_term
                * Expr::Value(names.add(
                    "form",
                    place,
                    Role::Future,
                    Bounds::between(Expr::Number(0), Expr::Number(1)),
                ));
        } else if self.is_upper_limit() {
            let lengths = repeats.iter().map(|repeat| repeat.length).collect();
            names.limits.push(Limit {
                lengths,
                term: self.term.clone(),
                bound: self.bound.clone(),
            });
        }
        // The terms of one turn of the repetition before `level`, or at level 0 all terms.
        let terms = |level: usize| {
            repeats[level..]
                .iter()
                .fold(some_term.clone(), |product, repeat| {
                    product * Expr::Value(repeat.length)
                })
        };
        let requirement = |sum: Expr, relation, on, is_even_share| Requirement {
            excess: excess(sum, relation, self.bound.clone()),
            within: outer.clone(),
            on,
            is_even_share,
            place,
        };

        let mut requirements = vec![requirement(
            terms(0),
            self.relation,
            0..repeats[0].index,
            false,
        )];
        // A bound may be described after the terms, and must then suit their sum.
        for var in self
            .bound
            .vars()
            .into_iter()
            .filter(|&var| var > self.subject)
        {
            requirements.push(requirement(
                Expr::Value(self.total),
                self.relation,
                var..var + 1,
                false,
            ));
        }
        let (mut future, mut turns_left) = (Expr::Number(0), Expr::Number(1));
        for (level, repeat) in (1..).zip(repeats) {
            let left = Expr::Value(repeat.length) - Expr::Value(repeat.index);
            future = future
                + (left.clone() - Expr::Number(1))
                    * in_future(&terms(level), repeat.length, names, &mut BTreeMap::new());
            turns_left = turns_left * left;
            let (now, on) = match repeats.get(level) {
                Some(inner) => (terms(level), repeat.index..inner.index),
                None => (
                    self.term.clone(),
                    subject.form_start.unwrap_or(0).max(repeat.index)..self.subject + 1,
                ),
            };
            let so_far = Expr::Value(self.total);
            requirements.push(requirement(
                so_far.clone() + now.clone() + future.clone(),
                self.relation,
                on.clone(),
                false,
            ));
            if self.is_upper_limit() {
                requirements.push(requirement(
                    so_far + now * turns_left.clone(),
                    "<=",
                    on,
                    true,
                ));
            }
        }
        names.requirements.extend(requirements);
    }
}

impl Keeper for &Sum {
    fn took(&mut self, var: Var, singles: &mut [i64]) {
        if var == self.subject {
            singles[self.total] =
                singles[self.total].saturating_add(self.term.value(singles).unwrap_or(0));
        }
    }
}

impl Rule for Sum {
    fn subject(&self) -> Var {
        self.subject
    }

    fn spans_turns(&self) -> bool {
        self.spans_turns
    }

    fn check(
        &self,
        Checked {
            variables,
            scope,
            record,
            singles,
        }: Checked,
    ) -> Result<(), Breach> {
        let bound = i128::from(self.bound.value(singles).ok_or_else(Breach::undefined)?);
        // The blame goes to the term that took the sum over its limit, or else to the last.
        let (mut total, mut terms, mut last_within) = (Some(0i128), 0, 0);
        record.replay(variables, scope, self.subject, singles, &mut |singles| {
            if total.is_some_and(|total| total <= bound) {
                last_within = terms;
            }
            total = total
                .zip(self.term.value(singles))
                .map(|(total, term)| total + i128::from(term));
            terms += 1;
        });
        let total = total.ok_or_else(Breach::undefined)?;
        let sign = Expr::Number(total.cmp(&bound) as i64);
        if excess(sign, self.relation, Expr::Number(0)).value(&[]) <= Some(0) {
            return Ok(());
        }
        let spelled = i64::try_from(total).map_or_else(
            |_| "more than 64 bits hold".to_owned(),
            |total| Spelling::Number(self.places).spell(total),
        );
        Err(Breach {
            index: last_within,
            found: format!("a sum of {spelled}"),
        })
    }

    fn keeper(&self, singles: &mut [i64]) -> Option<Box<dyn Keeper + '_>> {
        singles[self.total] = 0;
        Some(Box::new(self))
    }

    fn keeps_a_sum_up(&self) -> bool {
        !self.relation.starts_with('<')
    }

    fn cpp_before(&self) -> String {
        format!("v{} = 0;", self.total)
    }

    fn cpp_each(&self) -> String {
        format!("v{} += {};", self.total, self.term.cpp())
    }

    fn cpp_check(&self) -> String {
        format!(
            "return v{} {} {};",
            self.total,
            if self.relation == "=" {
                "=="
            } else {
                self.relation
            },
            self.bound.cpp()
        )
    }
}
