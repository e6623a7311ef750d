//! Reads an input by its description. What this accepts is what is legal: generated cases pass through it too.

use super::description::Description;
use super::expr::Var;
use super::record::Record;
use super::rules::{Breach, Checked};
use super::spelling::Spelling;
use super::syntax::{Item, Lines, Repeat, Scope, Variable};
use super::table::Table;
use crate::model::files::MAX_INPUT;
use crate::model::message::quote;
use crate::model::{Illegal, Line, Place, Reader};

struct Walk<'a, 'b, 'text> {
    description: &'a Description,
    input: &'b mut Reader<'text>,
    singles: Vec<i64>,
    /// Where the last value stood, for faults that no one value is to blame for.
    last: Place,
    /// Empty lines are not read, so their number needs a limit of its own.
    lines_left: u64,
    /// Where the description states the rule that the input breaks.
    broken_rule: Option<Place>,
    /// The value whose place is wanted. Places are not kept, so a breach has its block read again.
    sought: Option<Sought>,
}

struct Sought {
    var: Var,
    /// How many of its values come first.
    skipped: usize,
    place: Option<Place>,
}

pub fn read(description: &Description, input: &mut Reader) -> Result<Record, Illegal> {
    Walk::new(description, input).scope(&description.top)
}

/// Reads a text that the assembler built. A fault in that is blamed on a place in the description.
pub fn read_built(description: &Description, text: &str) -> Result<Record, Illegal> {
    let mut input = Reader::without_captions(text);
    let mut walk = Walk::new(description, &mut input);
    let record = walk.scope(&description.top);
    let place = walk.broken_rule.unwrap_or(Place::START);
    let record = record.and_then(|record| input.finish().map(|_| record));
    record.map_err(|illegal| place.illegal(format!("no input could be built: {}", illegal.reason)))
}

impl<'a, 'b, 'text> Walk<'a, 'b, 'text> {
    fn new(description: &'a Description, input: &'b mut Reader<'text>) -> Self {
        for variable in &description.variables {
            match &variable.spelling {
                Spelling::Letters(letters) => input.expect_words_of(letters),
                Spelling::Words(words) => {
                    for word in words.iter().filter(|word| word.parse::<f64>().is_err()) {
                        input.expect_words_of(word.as_bytes());
                    }
                }
                Spelling::Number(_) => {}
            }
        }
        let singles = vec![0; description.variables.len()];
        Self {
            description,
            input,
            singles,
            last: Place::START,
            lines_left: MAX_INPUT / 2,
            broken_rule: None,
            sought: None,
        }
    }

    #[inline]
    fn note(&mut self, var: Var, value: i64, place: Place) {
        self.singles[var] = value;
        if let Some(sought) = self
            .sought
            .as_mut()
            .filter(|sought| sought.var == var && sought.place.is_none())
        {
            match sought.skipped.checked_sub(1) {
                Some(fewer) => sought.skipped = fewer,
                None => sought.place = Some(place),
            }
        }
    }

    fn counts(&self, repeat: Option<Repeat>) -> Result<(usize, usize), Illegal> {
        let Some(length) = repeat.map(|repeat| &self.description.variables[repeat.length]) else {
            return Ok((1, 1));
        };
        let none = || {
            self.last.illegal(format!(
                "the values so far leave no possible count of {}",
                length.name
            ))
        };
        length.values.counts(&self.singles).ok_or_else(none)
    }

    /// Whether a repetition of lines that has had `done` turns takes another.
    fn goes_on(
        &mut self,
        done: usize,
        (least, most): (usize, usize),
        sentinel: &Option<String>,
    ) -> Result<bool, Illegal> {
        self.lines_left = self
            .lines_left
            .checked_sub(1)
            .ok_or_else(|| self.last.illegal("the input has too many lines"))?;
        if done == most || (done < least && sentinel.is_none()) {
            return Ok(done < most);
        }
        match (self.input.peek_data(), sentinel) {
            (Some(line), Some(sentinel))
                if line.rest().split_whitespace().eq(sentinel.split(' ')) =>
            {
                match done < least {
                    true => Err(line.place().illegal(format!(
                        "this line ends a repetition after {done} turns, and it needs {least}"
                    ))),
                    false => Ok(false),
                }
            }
            (line, _) => Ok(done < least || line.is_some()),
        }
    }

    fn scope(&mut self, scope: &Scope) -> Result<Record, Illegal> {
        let start = self.input.position();
        let record = self.items(scope)?;
        for stated in self.description.rules_of(scope) {
            let checked = Checked {
                variables: &self.description.variables,
                scope,
                record: &record,
                singles: &mut self.singles,
            };
            if let Err(Breach { index, found }) = stated.rule.check(checked) {
                self.broken_rule = Some(stated.place);
                self.sought = Some(Sought {
                    var: stated.rule.subject(),
                    skipped: index,
                    place: None,
                });
                self.input.go_back(start);
                self.items(scope)?;
                let place = self
                    .sought
                    .take()
                    .and_then(|sought| sought.place)
                    .unwrap_or(self.last);
                return Err(place.illegal(format!(
                    "the rule `{}` is broken: found {found}",
                    stated.text
                )));
            }
        }
        Ok(record)
    }

    fn items(&mut self, scope: &Scope) -> Result<Record, Illegal> {
        let mut record = Record::blank(scope);
        for (index, item) in scope.items.iter().enumerate() {
            match item {
                Item::Block(block) => {
                    let (counts, mut turns) = (self.counts(Some(block.repeat))?, Vec::new());
                    while self.goes_on(turns.len(), counts, &block.sentinel)? {
                        self.singles[block.repeat.index] = turns.len() as i64;
                        turns.push(self.scope(&block.scope)?);
                    }
                    record.blocks.push((index, turns));
                }
                Item::Lines(lines) => self.lines(lines, record.tables_of_mut(lines))?,
            }
        }
        Ok(record)
    }

    fn lines(&mut self, lines: &Lines, tables: &mut [(Var, Table)]) -> Result<(), Illegal> {
        let ((least, most), mut line) = (self.counts(lines.repeat)?, None::<Line>);
        let ending = lines.sentinel.as_deref().filter(|_| lines.on_one_line);
        if let Some(ending) = ending {
            line = Some(
                self.input
                    .line(format_args!("a line that ends in {ending}"))?,
            );
        }
        let is_ended = |line: &Line| {
            line.rest()
                .split_whitespace()
                .eq(ending.unwrap_or_default().split_whitespace())
        };
        for row in 0.. {
            let is_due = if !lines.on_one_line {
                self.goes_on(row, (least, most), &lines.sentinel)?
            } else if row < least {
                self.goes_on(row, (least, most), &None)?
            } else {
                row < most && line.as_ref().is_some_and(|line| !is_ended(line))
            };
            if !is_due {
                break;
            }
            if let Some(repeat) = lines.repeat {
                self.singles[repeat.index] = row as i64;
            }
            let form = if lines.forms.len() > 1 {
                self.form(lines, row)?
            } else {
                0
            };
            for (var, table) in &mut tables[lines.forms[form].clone()] {
                self.field(*var, lines.repeat.map(|_| row + 1), &mut line, table)?;
            }
            for (_, table) in tables.iter_mut() {
                table.end_row();
            }
            if !lines.on_one_line {
                line.take().map(Line::finish).transpose()?;
            }
        }
        if let (Some(ending), Some(line)) = (ending, &mut line) {
            for wanted in ending.split(' ') {
                let found = line.word(wanted)?;
                if found != wanted {
                    let (wanted, found) = (quote(wanted), quote(found));
                    return Err(line
                        .place()
                        .illegal(format!("expected {wanted}, found {found}")));
                }
            }
        }
        line.map_or(Ok(()), Line::finish)
    }

    /// The form that the next line's first token belongs to.
    fn form(&mut self, lines: &Lines, row: usize) -> Result<usize, Illegal> {
        let mut line = match self.input.peek_data() {
            Some(line) => line,
            None => self
                .input
                .line(format_args!("line {} of its block", row + 1))?,
        };
        let token = line.word("its first word")?;
        let openings = || {
            lines
                .forms
                .iter()
                .map(|form| &self.description.variables[lines.fields[form.start]].spelling)
        };
        openings()
            .position(|spelling| spelling.value_of(token).is_some())
            .ok_or_else(|| {
                let options: Vec<String> = openings().map(options).collect();
                line.place().illegal(format!(
                    "this line must start with {}, found {}",
                    options.join(" or "),
                    quote(token)
                ))
            })
    }

    /// A line is taken from the input only once a value is due, since an empty one may have been left out.
    fn field(
        &mut self,
        var: Var,
        row: Option<usize>,
        line: &mut Option<Line<'text>>,
        table: &mut Table,
    ) -> Result<(), Illegal> {
        let variable = &self.description.variables[var];
        let counts = self.counts(variable.list)?;
        if counts.1 > 0 {
            let line = match (line, row) {
                (Some(line), _) => line,
                (unread, Some(row)) => unread.insert(
                    self.input
                        .line(format_args!("row {row} of {}", variable.name))?,
                ),
                (unread, None) => unread.insert(self.input.line(&variable.name)?),
            };
            match &variable.spelling {
                Spelling::Letters(letters) => self.word(line, var, letters, counts, table)?,
                _ => self.tokens(line, var, counts, table)?,
            }
            self.last = line.place();
        }
        if let Some(list) = variable.list {
            self.note(list.length, table.open_row().len() as i64, self.last);
        }
        Ok(())
    }

    fn tokens(
        &mut self,
        line: &mut Line,
        var: Var,
        (least, most): (usize, usize),
        table: &mut Table,
    ) -> Result<(), Illegal> {
        let variable = &self.description.variables[var];
        let count = if least == most {
            least
        } else {
            line.remaining().clamp(least, most)
        };
        for index in 0..count {
            let name = Name(variable, index, count);
            if let Some(list) = variable.list {
                self.singles[list.index] = index as i64;
            }
            let no_bounds = || {
                self.last.illegal(format!(
                    "the values so far leave no bounds for {}",
                    variable.name
                ))
            };
            let (low, high) = variable.values.value(&self.singles).ok_or_else(no_bounds)?;
            let token = line.word(&name)?;
            let Some(value) = variable
                .spelling
                .value_of(token)
                .filter(|value| (low..=high).contains(value))
            else {
                let (spelling, token) = (&variable.spelling, quote(token));
                let wanted = match spelling.places() {
                    Some(0) => format!("a whole number in {low}..{high}"),
                    Some(places) => format!(
                        "a number in {}..{} with at most {places} decimal places",
                        spelling.spell(low),
                        spelling.spell(high)
                    ),
                    None => options(spelling),
                };
                return Err(line
                    .place()
                    .illegal(format!("{name} must be {wanted}, found {token}")));
            };
            if variable.step > 1 && !value.abs_diff(low).is_multiple_of(variable.step as u64) {
                let [low, step, value] =
                    [low, variable.step, value].map(|number| variable.spelling.spell(number));
                return Err(line.place().illegal(format!(
                    "{} must go from {low} in steps of {step}, found {value}",
                    variable.name
                )));
            }
            self.note(var, value, line.place());
            table.push(value);
        }
        Ok(())
    }

    fn word(
        &mut self,
        line: &mut Line,
        var: Var,
        letters: &[u8],
        (least, most): (usize, usize),
        table: &mut Table,
    ) -> Result<(), Illegal> {
        let Variable { name, spelling, .. } = &self.description.variables[var];
        let word = match spelling.space() {
            _ if least == 0 && line.rest().is_empty() => "",
            Some(_) => line.text(name)?,
            None => line.word(name)?,
        };
        let at = |offset: usize| Place {
            column: line.place().column + offset,
            ..line.place()
        };
        for (offset, letter) in word.chars().enumerate() {
            let index = letters
                .iter()
                .position(|&known| char::from(known) == letter)
                .ok_or_else(|| {
                    let (letters, letter) =
                        (String::from_utf8_lossy(letters), quote(&letter.to_string()));
                    at(offset).illegal(format!(
                        "{name} may hold only \"{letters}\", found {letter}"
                    ))
                })?;
            self.note(var, index as i64, at(offset));
            table.push(index as i64);
        }
        if !(least..=most).contains(&word.len()) {
            let wanted = if least == most {
                least.to_string()
            } else {
                format!("{least}..{most}")
            };
            return Err(at(word.len().min(most)).illegal(format!(
                "{name} must have {wanted} characters, found {}",
                word.len()
            )));
        }
        Ok(())
    }
}

/// A variable, the index of one of its values, and their count.
struct Name<'a>(&'a Variable, usize, usize);

impl std::fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self(variable, index, count) = self;
        match variable.list {
            Some(_) => write!(f, "{} (value {} of {count})", variable.name, index + 1),
            None if variable.name.starts_with('"') => f.write_str("this token"),
            None => f.write_str(&variable.name),
        }
    }
}

fn options(spelling: &Spelling) -> String {
    match spelling {
        Spelling::Words(words) => words
            .iter()
            .map(|word| quote(word))
            .collect::<Vec<_>>()
            .join(" or "),
        Spelling::Letters(letters) => format!("one of \"{}\"", String::from_utf8_lossy(letters)),
        Spelling::Number(_) => "a number".to_owned(),
    }
}
