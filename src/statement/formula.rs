//! Reads a formula such as `1 ≤ u, v ≤ N(N-1)/2` as claims, each of which compares two terms.

use super::term::{Name, Operator, Term};
use super::tokens::{Kind, Token, is_relation};

const DEEPEST: usize = 12;
/// The most terms in a list, and operators in a term.
const LONGEST: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Below,
    AtMost,
    Equal,
    Unequal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    Compare(Term, Relation, Term),
    /// Two tuples differ.
    Differ(Vec<Term>, Vec<Term>),
    /// `A_1 < … < A_N`, with `Below` or `AtMost`.
    Rising(Name, Relation),
    OneOf(Name, Vec<String>),
    /// A word's characters: ranges such as `a-z`, and single ones. With neither, it says only that this is a word.
    Letters(Name, Vec<String>, String),
    Prime(Name),
    /// A formula with these names, which could not be read.
    Unread(Vec<Name>),
}

impl Claim {
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Compare(left, _, right) => [left.names(), right.names()].concat(),
            Self::Differ(left, right) => left.iter().chain(right).flat_map(Term::names).collect(),
            Self::Rising(name, _)
            | Self::OneOf(name, _)
            | Self::Letters(name, ..)
            | Self::Prime(name) => vec![name],
            Self::Unread(names) => names.iter().collect(),
        }
    }
}

/// What stands between two commas or relations.
#[derive(Clone, PartialEq)]
enum Side {
    Term(Term),
    Tuple(Vec<Term>),
    Ellipsis,
}

pub struct Parser<'t> {
    pub tokens: &'t [Token],
    pub at: usize,
}

impl<'t> Parser<'t> {
    fn next(&self) -> Option<&'t Kind> {
        self.tokens.get(self.at).map(|token| &token.kind)
    }

    fn accept(&mut self, sign: char) -> bool {
        let found = self.next() == Some(&Kind::Sign(sign));
        self.at += usize::from(found);
        found
    }

    /// Takes nothing unless `read` gives something.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = read(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    pub fn term(&mut self) -> Option<Term> {
        self.attempt(|parser| parser.sum(0))
    }

    fn sum(&mut self, depth: usize) -> Option<Term> {
        let mut parts = vec![(Operator::Add, self.product(depth)?)];
        let mut is_run = false;
        while let Some(&Kind::Sign(sign @ ('+' | '-'))) =
            self.next().filter(|_| parts.len() < LONGEST)
        {
            let part = self.attempt(|parser| {
                parser.at += 1;
                is_run |= parser.accept('…') && parser.accept('+');
                parser.product(depth)
            });
            let Some(part) = part else { break };
            parts.push((
                if sign == '+' {
                    Operator::Add
                } else {
                    Operator::Subtract
                },
                part,
            ));
        }
        match parts.pop()? {
            (_, last) if is_run => Some(Term::Sum(Box::new(last))),
            last => {
                let mut all = parts.into_iter().chain([last]);
                let first = all.next()?.1;
                Some(all.fold(first, |whole, (operator, part)| whole.apply(operator, part)))
            }
        }
    }

    fn product(&mut self, depth: usize) -> Option<Term> {
        let mut whole = self.power(depth)?;
        for _ in 0..LONGEST {
            let Some(token) = self.tokens.get(self.at) else {
                break;
            };
            let (operator, skipped) = match token.kind {
                Kind::Sign('*') => (Operator::Multiply, 1),
                Kind::Sign('/') => (Operator::Divide, 1),
                Kind::Sign('%') => (Operator::Remainder, 1),
                Kind::Name(_) | Kind::Sign('(') if token.is_glued => (Operator::Multiply, 0),
                _ => break,
            };
            let factor = self.attempt(|parser| {
                parser.at += skipped;
                parser.power(depth)
            });
            let Some(factor) = factor else { break };
            whole = whole.apply(operator, factor);
        }
        Some(whole)
    }

    fn power(&mut self, depth: usize) -> Option<Term> {
        let base = self.operand(depth)?;
        let exponent =
            self.attempt(|parser| parser.accept('^').then(|| parser.operand(depth + 1))?);
        Some(match exponent {
            Some(exponent) => base.apply(Operator::Power, exponent),
            None => base,
        })
    }

    fn operand(&mut self, depth: usize) -> Option<Term> {
        let kind = self.next().filter(|_| depth < DEEPEST)?;
        self.at += 1;
        match kind {
            Kind::Number(digits) => Some(Term::Number(digits.clone())),
            Kind::Name(name) => Some(Term::Name(name.clone())),
            Kind::Sign('@') => Some(Term::Name(Name::default())),
            Kind::Sign('+') => self.power(depth + 1),
            Kind::Sign('-') => {
                Some(Term::number(0).apply(Operator::Subtract, self.power(depth + 1)?))
            }
            Kind::Sign('|') => {
                let inner = self.sum(depth + 1)?;
                self.accept('|').then(|| Term::Bars(Box::new(inner)))
            }
            Kind::Sign('(' | '{') => {
                self.at -= 1;
                let [inner] = self.bracketed(depth)?.try_into().ok()?;
                Some(inner)
            }
            Kind::Sign('∑') => {
                while self.accept('_') || self.accept('^') {
                    let is_braced = self.accept('{');
                    let rest = &self.tokens[self.at..];
                    self.at += 1 + rest
                        .iter()
                        .position(|token| !is_braced || token.kind == Kind::Sign('}'))?;
                }
                Some(Term::Sum(Box::new(self.product(depth + 1)?)))
            }
            Kind::Word(function) => {
                let mut inner = self.bracketed(depth)?.into_iter();
                match function.as_str() {
                    "min" => inner.reduce(|a, b| a.apply(Operator::Min, b)),
                    "max" => inner.reduce(|a, b| a.apply(Operator::Max, b)),
                    "len" => Some(Term::Length(Box::new(inner.next()?))),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn bracketed(&mut self, depth: usize) -> Option<Vec<Term>> {
        let (_, close) = [('(', ')'), ('{', '}')]
            .into_iter()
            .find(|(open, _)| self.accept(*open))?;
        let mut terms = vec![self.sum(depth + 1)?];
        while terms.len() < LONGEST && self.accept(',') {
            terms.push(self.sum(depth + 1)?);
        }
        self.accept(close).then_some(terms)
    }

    fn side(&mut self) -> Option<Side> {
        if self.accept('…') {
            return Some(Side::Ellipsis);
        }
        let term = self.term().map(Side::Term);
        term.or_else(|| self.attempt(|parser| parser.bracketed(0)).map(Side::Tuple))
    }

    fn list(&mut self) -> Option<Vec<Side>> {
        let mut sides = vec![self.side()?];
        while sides.len() < LONGEST
            && let Some(side) = self.attempt(|parser| parser.accept(',').then(|| parser.side())?)
        {
            sides.push(side);
        }
        Some(sides)
    }

    /// `None` unless a formula with a relation begins here.
    pub fn formula(&mut self) -> Option<Vec<Claim>> {
        let start = self.at;
        let (mut lists, signs) = self.attempt(|parser| {
            let (mut lists, mut signs) = (vec![parser.list()?], Vec::new());
            while let Some(&Kind::Sign(sign)) = parser.next().filter(|kind| is_relation(kind)) {
                let list = parser.attempt(|parser| {
                    parser.at += 1;
                    parser.list()
                });
                let Some(list) = list else { break };
                lists.push(list);
                signs.push(sign);
            }
            (!signs.is_empty()).then_some((lists, signs))
        })?;
        // A term that goes on in a way that is not known must not pass for its beginning.
        let mut claims = Vec::new();
        let before = start.checked_sub(1).map(|at| &self.tokens[at].kind);
        for (end, neighbour) in [(0, before), (signs.len(), self.next())] {
            let goes_on = match neighbour {
                Some(Kind::Sign(sign)) => "+*/^_!|'".contains(*sign),
                Some(Kind::Word(word)) => {
                    word.starts_with('\\') || ["log", "mod", "sqrt", "gcd"].contains(&word.as_str())
                }
                _ => false,
            };
            if goes_on {
                let beside = &lists[if end == 0 { 1 } else { end - 1 }];
                claims.push(Claim::Unread(beside.iter().flat_map(names_in).collect()));
                lists[end].clear();
            }
        }
        chain_claims(lists, &signs, &mut claims);
        Some(claims)
    }
}

fn names_in(side: &Side) -> Vec<Name> {
    match side {
        Side::Term(term) => term.names().into_iter().cloned().collect(),
        Side::Tuple(terms) => terms.iter().flat_map(Term::names).cloned().collect(),
        Side::Ellipsis => Vec::new(),
    }
}

fn is_constant(side: &Side) -> bool {
    matches!(side, Side::Term(term) if term.names().is_empty())
}

/// A comma may part the terms of a list, as in `1 ≤ u, v ≤ n`, or two formulas, as in `1 ≤ u ≤ n, 1 ≤ v ≤ m`.
fn chain_claims(mut lists: Vec<Vec<Side>>, signs: &[char], claims: &mut Vec<Claim>) {
    let is_order = |sign: char| "<≤>≥".contains(sign);
    let mut left = lists.remove(0);
    if let Some(last) = left.iter().rposition(is_constant) {
        left.drain(..last + usize::from(last + 1 < left.len()));
    }
    let (mut chained, mut before_ellipsis) = (left.clone(), None);
    for (index, (mut right, &sign)) in lists.into_iter().zip(signs).enumerate() {
        let is_set = !is_order(sign) && right.iter().all(is_constant);
        let is_first_link = chained.len() == left.len();
        let ends_here = right.len() > 1
            && match signs.get(index + 1) {
                Some(&next) => {
                    !is_order(next)
                        || !is_order(sign)
                        || right
                            .iter()
                            .any(|side| is_constant(side) || chained.contains(side))
                }
                None => !is_set && (!is_first_link || !left.iter().all(is_constant)),
            };
        let mut rest = if ends_here {
            right.split_off(1)
        } else {
            Vec::new()
        };
        if right == [Side::Ellipsis] {
            before_ellipsis = Some(left.clone());
        }
        let lower = before_ellipsis
            .take_if(|_| left == [Side::Ellipsis])
            .unwrap_or(left);
        link(&lower, sign, &right, claims);
        chained.extend(right.iter().cloned());
        left = right;
        if ends_here {
            rest.drain(..rest.iter().rposition(is_constant).unwrap_or(0));
            (chained, left) = (rest.clone(), rest);
        }
    }
}

fn link(left: &[Side], sign: char, right: &[Side], claims: &mut Vec<Claim>) {
    let options = match right {
        [Side::Tuple(terms)] if sign == '∈' => terms.iter().cloned().map(Side::Term).collect(),
        _ => right.to_vec(),
    };
    let token = |side: &Side| match side {
        Side::Term(term) => term
            .fraction()
            .filter(|&(_, below)| below == 1)
            .map(|(above, _)| above.to_string()),
        _ => None,
    };
    let tokens: Option<Vec<String>> = options.iter().map(token).collect();
    let tokens = tokens.filter(|tokens| tokens.len() > 1 && "=∈".contains(sign));
    for a in left.iter().filter(|side| **side != Side::Ellipsis) {
        if let (Side::Term(Term::Name(name)), Some(tokens)) = (a, &tokens) {
            claims.push(Claim::OneOf(name.clone(), tokens.clone()));
            continue;
        }
        for b in right.iter().filter(|side| **side != Side::Ellipsis) {
            let (low, high) = if ">≥".contains(sign) {
                (b, a)
            } else {
                (a, b)
            };
            let relation = match sign {
                '<' | '>' => Relation::Below,
                '≤' | '≥' => Relation::AtMost,
                '≠' => Relation::Unequal,
                _ => Relation::Equal,
            };
            claims.push(match (low, high) {
                (Side::Tuple(a), Side::Tuple(b)) if sign == '≠' => {
                    Claim::Differ(a.clone(), b.clone())
                }
                (Side::Term(Term::Name(a)), Side::Term(Term::Name(b)))
                    if a.base == b.base && a != b && is_next(a, b) && "<≤".contains(sign) =>
                {
                    Claim::Rising(b.clone(), relation)
                }
                (Side::Term(a), Side::Term(b)) if sign != '∈' => {
                    Claim::Compare(a.clone(), relation, b.clone())
                }
                _ => Claim::Unread([names_in(a), names_in(b)].concat()),
            });
        }
    }
}

/// As in `A_2 < … < A_N` and `A_i < A_{i+1}`, but not in `x_1 < x_2`.
fn is_next(a: &Name, b: &Name) -> bool {
    b.is_indexed()
        && (!a.is_indexed()
            || b.subscript == format!("{}+1", a.subscript)
            || a.subscript == format!("{}-1", b.subscript))
}
