//! From the text of a description to its lines, blocks and rules. `docs/reference/descriptions.md` has the grammar.

use std::iter::Peekable;

use super::description::{Description, Stated};
use super::expr::Var;
use super::fields;
use super::lexer::Words;
use super::names::Names;
use super::rules::{self, Rule};
use super::spelling::Spelling;
use super::syntax::{Block, Item, Lines, Repeat, Scope};
use crate::model::{Illegal, Place};

const DEEPEST: usize = 8;
const MOST_RULES: usize = 200;

struct Parser<'a> {
    /// Each line's indentation and words.
    lines: Peekable<std::vec::IntoIter<(usize, Words<'a>)>>,
    names: Names,
    rules: Vec<Stated>,
    /// The rules that were stated in a block, and are about all its turns.
    lifted: Vec<usize>,
}

pub fn parse(text: &str) -> Result<Description, Illegal> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let words = Words::new(line, number)?;
        lines.extend((!words.text.is_empty()).then_some((words.ahead(0).place.column, words)));
    }
    let indent = lines
        .iter()
        .map(|(indent, _)| *indent)
        .min()
        .ok_or_else(|| Place::START.illegal("the description is empty"))?;
    let mut parser = Parser {
        lines: lines.into_iter().peekable(),
        names: Names::default(),
        rules: Vec::new(),
        lifted: Vec::new(),
    };
    let top = parser.scope(indent)?;
    Ok(Description::new(parser.names, top, parser.rules))
}

impl Parser<'_> {
    fn scope(&mut self, indent: usize) -> Result<Scope, Illegal> {
        let (mut scope, outer) = (Scope::default(), self.names.live.len());
        while let Some((own_indent, mut words)) = self.lines.next_if(|(next, _)| *next >= indent) {
            let place = words.ahead(0).place;
            if own_indent > indent {
                return Err(place.illegal("this line is indented, but follows no `COUNT times:` or `COUNT lines, one of:`"));
            }
            if !self.rule(&mut words, &mut scope)? {
                let before = scope.items.len();
                self.item(&mut words, indent, &mut scope)?;
                self.end_repetition(&mut scope, before, place)?;
            }
            words.expect("")?;
        }
        if let Some(repeat) = scope.items.last().and_then(|item| self.open_ended(item))
            && !self.names.within.is_empty()
        {
            return Err(self.names.variables[repeat.length].place.illegal(
                "a range of lines can only end the input; in a block, end it with a line such as `0` or `\"END\"`",
            ));
        }
        self.names.live.truncate(outer);
        Ok(scope)
    }

    /// Says whether the line is a rule.
    fn rule(&mut self, words: &mut Words, scope: &mut Scope) -> Result<bool, Illegal> {
        let place = words.ahead(0).place;
        let Some(rule) = rules::parse(words, &mut self.names, scope)? else {
            return Ok(false);
        };
        self.state(rule, words.text, place, scope)?;
        Ok(true)
    }

    fn state(
        &mut self,
        rule: Box<dyn Rule>,
        text: &str,
        place: Place,
        scope: &mut Scope,
    ) -> Result<(), Illegal> {
        if self.rules.len() == MOST_RULES {
            return Err(place.illegal("there are too many rules"));
        }
        let owner = if rule.spans_turns() {
            &mut self.lifted
        } else {
            &mut scope.rules
        };
        owner.push(self.rules.len());
        self.rules.push(Stated {
            rule,
            text: text.to_owned(),
            place,
        });
        Ok(())
    }

    /// Its repetition, if that goes on until something ends it.
    fn open_ended(&self, item: &Item) -> Option<Repeat> {
        let repeat = match item {
            Item::Lines(lines) => lines.repeat.filter(|_| !lines.on_one_line),
            Item::Block(block) => Some(block.repeat),
        };
        repeat.filter(|repeat| self.names.variables[repeat.length].is_open_length())
    }

    /// Makes the item at `index` the sentinel of the one before, if that needs one.
    fn end_repetition(&self, scope: &mut Scope, index: usize, place: Place) -> Result<(), Illegal> {
        let [.., earlier, item] = &mut scope.items[..=index] else {
            return Ok(());
        };
        if self.open_ended(earlier).is_none() {
            return Ok(());
        }
        let token = |var: &Var| match &self.names.variables[*var].spelling {
            Spelling::Words(words) if words.len() == 1 => Some(words[0].as_str()),
            _ => None,
        };
        let tokens: Option<Vec<&str>> = match item {
            Item::Lines(lines) if lines.repeat.is_none() => {
                lines.fields.iter().map(token).collect()
            }
            _ => None,
        };
        let tokens = tokens.ok_or_else(|| {
            place.illegal("nothing can follow a range of lines but a line such as `0` or `\"END\"`, since a reader could not tell where they end")
        })?;
        let (Item::Lines(Lines { sentinel, .. }) | Item::Block(Block { sentinel, .. })) = earlier;
        *sentinel = Some(tokens.join(" "));
        Ok(())
    }

    fn inner_indent(
        &mut self,
        indent: usize,
        opening: &str,
        place: Place,
    ) -> Result<usize, Illegal> {
        let inner = self
            .lines
            .peek()
            .map(|(inner, _)| *inner)
            .filter(|&inner| inner > indent);
        inner
            .ok_or_else(|| place.illegal(format!("`{opening}` must be followed by indented lines")))
    }

    fn item(&mut self, words: &mut Words, indent: usize, scope: &mut Scope) -> Result<(), Illegal> {
        let place = words.ahead(0).place;
        let mut lines = Lines {
            repeat: None,
            fields: Vec::new(),
            forms: Vec::new(),
            on_one_line: false,
            sentinel: None,
        };
        if ![":", "lines", "times"]
            .iter()
            .any(|word| words.contains(word))
        {
            scope.items.push(Item::Lines(lines));
            return self.form(words, scope);
        }
        let mut opening = words.rest().iter().take_while(|word| word.text != ":");
        if words.contains(":") && opening.any(|word| word.text == "in") {
            return Err(place.illegal("no field can stand before `lines:`, `words:` or `times:` on their line; a list can follow one, as in `N in 1..9, N of A in 0..9`"));
        }
        let count = words.count(&|word, asked| self.names.lookup(word, asked))?;
        if words.accept("times") {
            words.expect(":")?;
            let inner = self.inner_indent(indent, "times:", place)?;
            if self.names.within.len() >= DEEPEST {
                return Err(place.illegal("blocks are nested too deeply"));
            }
            let (repeat, lifted) = (self.names.open("blocks", count, place), self.lifted.len());
            let block = Block {
                repeat,
                scope: self.scope(inner)?,
                sentinel: None,
            };

            scope.items.push(Item::Block(block));
            scope.rules.extend(self.lifted.drain(lifted..));
            self.names.within.pop();
            return Ok(());
        }

        lines.on_one_line = words.accept("words");
        if !lines.on_one_line && !words.accept("lines") && !words.accept("line") {
            return Err(words.take().unexpected("`lines:`, `words:` or `times:`"));
        }
        if lines.on_one_line && words.accept("until") {
            lines.sentinel =
                Some(Vec::from_iter(fields::token(words)?.split_ascii_whitespace()).join(" "));
        }
        let has_forms = !lines.on_one_line && words.accept_all(&[",", "one", "of"]);
        words.expect(":")?;
        lines.repeat = Some(self.names.open(
            if lines.on_one_line { "words" } else { "lines" },
            count,
            place,
        ));
        self.names.lines = lines.repeat;
        scope.items.push(Item::Lines(lines));
        if has_forms {
            words.expect("")?;
            let inner = self.inner_indent(indent, "one of:", place)?;
            self.forms(inner, scope)?;
        } else if words.ahead(0).text.is_empty() {
            return Err(place.illegal("the fields go after `lines:`, on its own line; `times:` repeats the indented lines below it"));
        } else {
            self.form(words, scope)?;
        }
        self.names.lines = None;
        self.names.within.pop();
        Ok(())
    }

    /// Adds a form to the scope's last lines.
    fn form(&mut self, words: &mut Words, scope: &mut Scope) -> Result<(), Illegal> {
        let outer = self.names.live.len();
        let mut magnitudes = Vec::new();
        let fields = fields::parse(words, &mut self.names, &mut magnitudes)?;
        if self.names.lines.is_some() {
            self.names.live.truncate(outer);
        }
        if let Some(Item::Lines(lines)) = scope.items.last_mut() {
            let last = fields[fields.len() - 1];
            if let Some(what) = fields::takes_rest_of_line(&self.names.variables, last)
                .filter(|_| lines.on_one_line)
            {
                return Err(self.names.variables[last].place.illegal(format!(
                    "{what} cannot be repeated on one line; write `lines:`"
                )));
            }
            lines
                .forms
                .push(lines.fields.len()..lines.fields.len() + fields.len());
            lines.fields.extend(&fields);
        }
        for magnitude in magnitudes {
            let place = self.names.variables[magnitude.subject()].place;
            let text = "a long number is within its bounds, with no leading zero";
            self.state(Box::new(magnitude), text, place, scope)?;
        }
        for var in fields {
            if let Some(rule) = rules::implied(&self.names.variables, var) {
                self.state(
                    rule,
                    "no space at either end of a text",
                    self.names.variables[var].place,
                    scope,
                )?;
            }
        }
        Ok(())
    }

    /// The lines below `one of:`. A rule among them is about the forms above it.
    fn forms(&mut self, indent: usize, scope: &mut Scope) -> Result<(), Illegal> {
        let mut openings: Vec<String> = Vec::new();
        self.names.is_among_forms = true;
        while let Some((_, mut words)) = self.lines.next_if(|(next, _)| *next >= indent) {
            let (place, first) = (words.ahead(0).place, self.names.variables.len());
            if !openings.is_empty() && self.form_rule(&mut words, scope)? {
                words.expect("")?;
                continue;
            }
            self.names.form_start = Some(first);
            self.form(&mut words, scope)?;
            words.expect("")?;
            let own = match &self.names.variables[first].spelling {
                Spelling::Words(words) => words.clone(),
                Spelling::Letters(letters) => letters.iter().map(|&letter| char::from(letter).into()).collect(),
                Spelling::Number(_) => return Err(place.illegal("a form must start with its own token, as in `1, x in 1..N` or `\"ADD\", x in 1..N`")),
            };
            if let Some(twice) = own.iter().find(|token| openings.contains(token)) {
                return Err(place.illegal(format!(
                    "an earlier form starts with {twice} too, so a reader could not tell them apart"
                )));
            }
            openings.extend(own);
        }
        (self.names.is_among_forms, self.names.form_start) = (false, None);
        Ok(())
    }

    /// Such a rule belongs to the scope around the lines, and is parsed as if it stood there.
    fn form_rule(&mut self, words: &mut Words, scope: &mut Scope) -> Result<bool, Illegal> {
        let (repeat, lines, form_start) = (
            self.names.within.pop(),
            self.names.lines.take(),
            self.names.form_start.take(),
        );
        let is_rule = self.rule(words, scope);
        self.names.within.extend(repeat);
        (self.names.lines, self.names.form_start) = (lines, form_start);
        is_rule
    }
}
