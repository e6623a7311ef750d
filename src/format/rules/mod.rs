//! The rules of the language. Each file parses, checks, builds and writes the C++ of one.

mod acyclic;
mod border;
mod cell;
mod comparison;
mod connected;
mod distinct;
mod distinct_words;
mod ends;
mod has;
mod magnitude;
mod prime;
mod reachable;
mod rule;
mod simple;
mod sorted;
mod spaces;
mod sum;

pub use magnitude::{Magnitude, long_bounds};
pub use rule::{Breach, Checked, Keeper, Rule};
pub use spaces::implied;

use crate::format::lexer::Words;
use crate::format::names::Names;
use crate::format::syntax::Scope;
use rule::Parsed;

/// Each gives `None`, and takes no word, if the line is not its rule. The first that fits decides.
const PARSERS: [fn(&mut Words, &mut Names, &Scope) -> Parsed; 14] = [
    border::parse,
    distinct_words::parse,
    distinct::parse,
    sorted::parse,
    has::parse,
    cell::parse,
    connected::parse,
    simple::parse,
    acyclic::parse,
    reachable::parse,
    prime::parse,
    spaces::parse,
    sum::parse,
    comparison::parse,
];

/// `None` if the line is not a rule.
pub fn parse(words: &mut Words, names: &mut Names, scope: &Scope) -> Parsed {
    for parse in PARSERS {
        if let Some(rule) = parse(words, names, scope)? {
            return Ok(Some(rule));
        }
    }
    Ok(None)
}
