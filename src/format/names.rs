//! What the parser knows so far: the variables, and which of them a name can mean here.

use super::expr::{Bounds, Expr, Var};
use super::graph::Graph;
use super::lexer::{Asked, Scaled, Word, Words};
use super::lookahead::Requirement;
use super::spelling::Spelling;
use super::syntax::{Repeat, Role, Scope, Variable};
use super::volume::Limit;
use crate::model::message::quote;
use crate::model::{Illegal, Place};

pub const KEYWORDS: [&str; 11] = [
    "in",
    "of",
    "chars",
    "lines",
    "times",
    "step",
    "has",
    "border",
    "distinct",
    "sorted",
    "increasing",
];

#[derive(Default)]
pub struct Names {
    pub variables: Vec<Variable>,
    /// The variables that have one value here.
    pub live: Vec<Var>,
    /// The repetitions that are open.
    pub within: Vec<Repeat>,
    pub lines: Option<Repeat>,
    pub form_start: Option<Var>,
    /// Whether the line being parsed stands among the forms of a `one of`.
    pub is_among_forms: bool,
    pub requirements: Vec<Requirement>,
    pub graphs: Vec<Graph>,
    pub limits: Vec<Limit>,
    /// The rules' own expressions, each with the bits that it must fit in.
    pub checked: Vec<(Bounds, u32, Place)>,
}

impl Names {
    pub fn add(&mut self, name: &str, place: Place, role: Role, values: Bounds) -> Var {
        let var = self.variables.len();
        let mut variable = Variable {
            name: name.to_owned(),
            place,
            role,
            implied: values.clone(),
            values,
            step: 1,
            spelling: Spelling::WHOLE,
            extent: (0, 0),
            list: None,
            lines: self.lines,
            within: self.within.clone(),
            form_start: self.form_start,
            sees: self.live.clone(),
            is_size: false,
            is_exponent: false,
            is_distinct: false,
            is_sorted: false,
            has_border: false,
            hunting_cap: None,
        };
        variable.extent = variable.interval(&|other| self.variables[other].extent, false);
        self.variables.push(variable);
        if matches!(role, Role::Field | Role::Length) {
            self.require_a_value(var);
        }
        var
    }

    /// Starts a repetition, which lasts until it is popped from `within`.
    pub fn open(&mut self, what: &str, count: Bounds, place: Place) -> Repeat {
        for expr in [&count.low, &count.high] {
            expr.visit(false, &mut |var, in_exponent| {
                self.variables[var].is_size = true;
                self.variables[var].is_exponent |= in_exponent;
            });
        }
        let length = self.add(what, place, Role::Length, count);
        self.variables[length].is_size = self.variables[length].values.is_range;
        let repeat = Repeat {
            length,
            index: length + 1,
        };
        self.within.push(repeat);
        let last = (Expr::Value(length) - Expr::Number(1)).max(Expr::Number(0));
        self.add(
            "index",
            place,
            Role::Index,
            Bounds::between(Expr::Number(0), last),
        );
        repeat
    }

    /// The latest field of that name.
    pub fn field(&self, name: &str) -> Option<Var> {
        self.variables
            .iter()
            .rposition(|variable| variable.role == Role::Field && variable.name == name)
    }

    pub fn named(&self, word: Word) -> Result<Var, Illegal> {
        match self.field(word.text).filter(|_| word.is_name()) {
            Some(var) => Ok(var),
            None if word.is_name() && !KEYWORDS.contains(&word.text) => Err(word
                .place
                .illegal(format!("{} has not been described yet", quote(word.text)))),
            None => Err(word.unexpected("a name or a number")),
        }
    }

    /// The variable that a name in an expression stands for. `index` belongs to `repeat`, unless a field has that name.
    pub fn resolve(
        &self,
        word: Word,
        asked: Asked,
        repeat: Option<&Repeat>,
    ) -> Result<Var, Illegal> {
        if word.text == "index" && asked == Asked::Value && self.field("index").is_none() {
            let outside = || {
                word.place.illegal(
                    "`index` has a meaning only in a list, on repeated lines or in a block",
                )
            };
            return repeat.map(|repeat| repeat.index).ok_or_else(outside);
        }
        let var = self.named(word)?;
        match (asked, self.variables[var].list) {
            (Asked::Value, _) => Ok(var),
            (Asked::Length, Some(list)) => Ok(list.length),
            (Asked::Length, None) => Err(word.place.illegal(format!(
                "{} is no word or list, so it has no length",
                quote(word.text)
            ))),
        }
    }

    /// `var` as an operand, if `is_known` says that it has one value here.
    pub fn operand(&self, word: Word, var: Var, is_known: bool) -> Result<Scaled, Illegal> {
        match self.variables[var].spelling.places() {
            Some(places) if is_known || self.variables[var].role == Role::Index => Ok(Scaled {
                expr: Expr::Value(var),
                places,
            }),
            _ => Err(word.place.illegal(format!(
                "{} is not a single number here, so an expression cannot use it",
                quote(word.text)
            ))),
        }
    }

    /// For an expression that stands here.
    pub fn lookup(&self, word: Word, asked: Asked) -> Result<Scaled, Illegal> {
        let var = self.resolve(word, asked, self.within.last())?;
        self.operand(word, var, self.live.contains(&var))
    }

    /// Refuses a name in a rule that could mean a field of several forms.
    pub fn check_one_form(&self, word: Word, var: Var) -> Result<(), Illegal> {
        let own = &self.variables[var];
        let is_twin = |other: &Variable| {
            other.name == own.name && other.lines == own.lines && other.form_start != own.form_start
        };
        if own.form_start.is_some() && !self.is_among_forms && self.variables.iter().any(is_twin) {
            let name = quote(word.text);
            return Err(word.place.illegal(format!(
                "several forms have {name}; put this rule under each form that it is for"
            )));
        }
        Ok(())
    }

    /// The variables that `words` name, as far as they are known.
    pub fn mentioned(&self, words: &[Word]) -> Result<Vec<Var>, Illegal> {
        let mut vars = Vec::new();
        for (position, &word) in words.iter().enumerate() {
            let is_length = position >= 2
                && (words[position - 2].text, words[position - 1].text) == ("len", "(");
            let is_function = words.get(position + 1).is_some_and(|next| next.text == "(");
            if let Ok(var) = self.resolve(
                word,
                if is_length {
                    Asked::Length
                } else {
                    Asked::Value
                },
                None,
            ) && !is_function
            {
                self.check_one_form(word, var)?;
                vars.push(var);
            }
        }
        Ok(vars)
    }

    /// What a rule speaks of: something with many values, described in the same block.
    pub fn target(&self, word: Word, scope: &Scope) -> Result<Var, Illegal> {
        let (var, name) = (self.named(word)?, quote(word.text));
        self.check_one_form(word, var)?;
        match scope.line_of(var) {
            None => Err(word.place.illegal(format!(
                "this rule must stand in the block that describes {name}"
            ))),
            Some(_) if self.variables[var].dimensions() == 0 => Err(word.place.illegal(format!(
                "{name} is a single value; give it bounds in place of a rule"
            ))),
            Some(_) => Ok(var),
        }
    }

    /// One name, or several that each have one value on the same repeated line.
    pub fn columns(&self, words: &mut Words, scope: &Scope) -> Result<Vec<Var>, Illegal> {
        let place = words.ahead(0).place;
        let vars = words.tuple(|words| self.target(words.take(), scope))?;
        let first = &self.variables[vars[0]];
        let fits = |variable: &Variable| {
            variable.list.is_none()
                && (variable.lines, variable.form_start) == (first.lines, first.form_start)
        };
        if vars.len() > 1 && !vars.iter().all(|&var| fits(&self.variables[var])) {
            return Err(
                place.illegal("these names must each be one value on the same repeated line")
            );
        }
        Ok(vars)
    }

    /// One of the values of `var`: an expression, or a character or a word in quotes.
    pub fn value_of(&mut self, var: Var, words: &mut Words) -> Result<Expr, Illegal> {
        let (Variable { name, spelling, .. }, word) = (&self.variables[var], words.ahead(0));
        let kind = match spelling {
            Spelling::Number(places) => {
                let value = words
                    .expression(&|word, asked| self.lookup(word, asked))?
                    .with_places(*places, word.place)?;
                self.checked
                    .push((Bounds::exactly(value.clone()), 64, word.place));
                return Ok(value);
            }
            Spelling::Letters(_) => "characters",
            Spelling::Words(_) => "words",
        };
        let value = words
            .take()
            .string()
            .and_then(|token| spelling.value_of(token));
        value
            .map(Expr::Number)
            .ok_or_else(|| word.unexpected(&format!("one of {name}'s {kind}, in quotes")))
    }
}
