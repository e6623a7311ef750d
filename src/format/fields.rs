//! Parses the fields of one line.

use super::expr::{Bounds, Expr, Var};
use super::lexer::{Word, Words};
use super::names::{KEYWORDS, Names};
use super::rules::{self, Magnitude};
use super::spelling::{Spelling, alphabet};
use super::syntax::{Role, Variable};
use crate::model::Illegal;
use crate::model::message::quote;

const MOST_FIELDS: usize = 200;

/// The fields from here to the end of the line. `magnitudes` gets the bounds of each long number.
pub fn parse(
    words: &mut Words,
    names: &mut Names,
    magnitudes: &mut Vec<Magnitude>,
) -> Result<Vec<Var>, Illegal> {
    let mut fields: Vec<Var> = Vec::new();
    loop {
        if let Some(&previous) = fields.last()
            && let Some(what) = takes_rest_of_line(&names.variables, previous)
        {
            return Err(names.variables[previous]
                .place
                .illegal(format!("{what} must end its line")));
        }
        if is_literal(words) {
            while !matches!(words.ahead(0).text, "," | "") {
                let word = words.ahead(0);
                for token in token(words)?.split_ascii_whitespace() {
                    let name = format!("\"{token}\"");
                    fields.push(add(
                        names,
                        Word {
                            text: &name,
                            ..word
                        },
                        indices(1),
                        Spelling::Words(vec![token.to_owned()]),
                    )?);
                }
            }
        } else {
            fields.push(field(words, names, magnitudes)?);
        }
        if !words.accept(",") {
            return Ok(fields);
        }
    }
}

/// What kind of field it is, if a reader could not tell where on its line it ends.
pub fn takes_rest_of_line(variables: &[Variable], var: Var) -> Option<&'static str> {
    let Variable { spelling, list, .. } = &variables[var];
    match spelling {
        Spelling::Letters(_) => spelling.space().map(|_| "text with spaces"),
        _ => list
            .filter(|list| variables[list.length].is_open_length())
            .map(|_| "a list whose length is a range"),
    }
}

/// Whether the next field is only tokens, such as `"END"` or `-1 -1`.
fn is_literal(words: &Words) -> bool {
    let field = || {
        words
            .rest()
            .iter()
            .take_while(|word| !matches!(word.text, "," | ""))
    };
    field().count() > 0
        && field().all(|word| word.is_number() || word.text == "-" || word.string().is_some())
}

/// A number, or text in quotes.
pub fn token(words: &mut Words) -> Result<String, Illegal> {
    let sign = if words.accept("-") { "-" } else { "" };
    let word = words.take();
    let is_fit = |text: &&str| {
        !text.trim().is_empty() && text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
    };
    match word
        .string()
        .filter(|_| sign.is_empty())
        .or(word.is_number().then_some(word.text))
        .filter(is_fit)
    {
        Some(text) => Ok(format!("{sign}{text}")),
        None => Err(word.unexpected("a number, or visible ASCII characters in quotes")),
    }
}

fn indices(count: usize) -> Bounds {
    Bounds::between(Expr::Number(0), Expr::Number(count as i64 - 1))
}

fn add(names: &mut Names, name: Word, values: Bounds, spelling: Spelling) -> Result<Var, Illegal> {
    let is_taken = names
        .field(name.text)
        .is_some_and(|var| names.live.contains(&var) && names.variables[var].is_single());
    if is_taken
        || names
            .variables
            .iter()
            .filter(|variable| variable.role == Role::Field)
            .count()
            >= MOST_FIELDS
    {
        return Err(name.place.illegal(format!(
            "{} is described twice, or there are too many names",
            quote(name.text)
        )));
    }
    let var = names.add(name.text, name.place, Role::Field, values);
    names.variables[var].spelling = spelling;
    Ok(var)
}

fn field(
    words: &mut Words,
    names: &mut Names,
    magnitudes: &mut Vec<Magnitude>,
) -> Result<Var, Illegal> {
    let opens_with_name =
        words.ahead(0).is_name() && (words.ahead(1).text == "in" || !words.contains("of"));
    let count = if opens_with_name {
        None
    } else {
        Some(words.count(&|word, asked| names.lookup(word, asked))?)
    };
    let is_word = count.is_some() && (words.accept("chars") || words.accept("char"));
    if count.is_some() {
        words.expect("of")?;
    }
    let name = words.take();
    if !name.is_name() || KEYWORDS.contains(&name.text) {
        return Err(name.unexpected("a name"));
    }
    if words.ahead(0).text == "," {
        return Err(words
            .ahead(0)
            .place
            .illegal("give each name its own bounds, as in `u in 1..N, v in 1..N`"));
    }
    if words.ahead(0).text == "(" || names.field(words.ahead(0).text).is_some() {
        return Err(name.place.illegal(format!(
            "there is no rule {}; a `validator` program can check what the description cannot state",
            quote(name.text)
        )));
    }
    words.expect("in")?;
    let long = rules::long_bounds(words)?;
    if long.is_some() && count.is_some() {
        return Err(name.place.illegal(
            "a list cannot hold numbers beyond 64 bits with a sign; write `COUNT words: NAME in …`",
        ));
    }
    let digits = long.as_ref().map(|bounds| {
        let [least, most] = bounds
            .each_ref()
            .map(|bound| Expr::Number(bound.len() as i64));
        Bounds::between(least, most)
    });
    let list = count
        .or(digits)
        .map(|count| names.open(name.text, count, name.place));
    let (values, spelling) = match long {
        Some(_) => (indices(10), Spelling::Letters(b"0123456789".to_vec())),
        None => values(words, names, list.is_some(), is_word)?,
    };
    let step = step(words, &spelling)?;
    let var = add(names, name, values, spelling)?;
    (names.variables[var].list, names.variables[var].step) = (list, step);
    if list.is_some() {
        names.within.pop();
    }
    magnitudes.extend(long.map(|bounds| Magnitude::new(var, bounds)));
    names.live.push(list.map_or(var, |list| list.length));
    Ok(var)
}

/// What follows `in`.
fn values(
    words: &mut Words,
    names: &Names,
    is_list: bool,
    is_word: bool,
) -> Result<(Bounds, Spelling), Illegal> {
    let first = words.ahead(0);
    if !is_word && words.ahead(1 + usize::from(first.text == "-")).text == "|" {
        let mut options: Vec<String> = Vec::new();
        while options.is_empty() || words.accept("|") {
            let (word, option) = (words.ahead(0), token(words)?);
            if option.contains(' ') || options.contains(&option) {
                return Err(word.unexpected("a word that has no space and is not listed yet"));
            }
            options.push(option);
        }
        return Ok((indices(options.len()), Spelling::Words(options)));
    }
    let Some(written) = first.string() else {
        if is_word {
            return Err(first.unexpected("the characters in quotes, such as \".#\""));
        }
        let (values, places) = words.bounds(&|word, asked| names.lookup(word, asked))?;
        if !values.is_range {
            return Err(words.take().unexpected("`..` and an upper bound"));
        }
        return Ok((values, Spelling::Number(places)));
    };
    words.take();
    let letters = alphabet(written).ok_or_else(|| {
        first.unexpected("visible ASCII characters, or rising ranges such as \"A-Z\"")
    })?;
    if !is_word && (is_list || letters.contains(&b' ')) {
        return Err(first.place.illegal(
            "for a row of characters, write `COUNT chars of NAME in \"…\"`; for one of some words, `NAME in \"a\" | \"b\"`",
        ));
    }
    Ok((indices(letters.len()), Spelling::Letters(letters)))
}

fn step(words: &mut Words, spelling: &Spelling) -> Result<i64, Illegal> {
    if spelling.places().is_none() || !words.accept("step") {
        return Ok(1);
    }
    let word = words.take();
    let least = spelling.spell(1);
    spelling
        .value_of(word.text)
        .filter(|&step| step > 0)
        .ok_or_else(|| word.unexpected(&format!("a step of {least} or more")))
}
