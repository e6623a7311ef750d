//! `N in 1..10^100`: a number beyond 64 bits is a word of digits, and this rule keeps it within its bounds.

use super::rule::{Breach, Checked, Rule};
use crate::format::expr::Var;
use crate::format::lexer::{Word, Words};
use crate::format::table::Table;
use crate::model::{Choices, Illegal};

const MOST_DIGITS: usize = 10_000_000;

/// The most significant first.
type Digits = Vec<i64>;

pub struct Magnitude {
    var: Var,
    low: Digits,
    high: Digits,
}

fn digits_of(text: &str) -> Digits {
    let digits = text
        .bytes()
        .filter(u8::is_ascii_digit)
        .map(|digit| i64::from(digit - b'0'));
    without_leading_zeros(digits.collect())
}

fn without_leading_zeros(mut digits: Digits) -> Digits {
    let first = digits.iter().position(|&digit| digit > 0);
    digits.split_off(first.unwrap_or(digits.len().saturating_sub(1)))
}

fn less_one(mut digits: Digits) -> Option<Digits> {
    let last = digits.iter().rposition(|&digit| digit > 0)?;
    digits[last] -= 1;
    digits[last + 1..].fill(9);
    Some(without_leading_zeros(digits))
}

/// A number, a power, or a number times a power of ten, and then perhaps `-1`.
fn constant(words: &[&str]) -> Option<Digits> {
    let is_whole = |text: &str| {
        text.bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'_')
    };
    match *words {
        [ref rest @ .., "-", "1"] => less_one(constant(rest)?),
        [number] => is_whole(number).then(|| digits_of(number)),
        ["10", "^", exponent] => constant(&["1", "*", "10", "^", exponent]),
        [base, "^", exponent] => {
            let power = base
                .parse::<u128>()
                .ok()?
                .checked_pow(exponent.parse().ok()?)?;
            Some(digits_of(&power.to_string()))
        }
        [factor, "*", "10", "^", exponent] => {
            let zeros = exponent.parse().ok().filter(|&zeros| zeros < MOST_DIGITS)?;
            Some(without_leading_zeros(
                [constant(&[factor])?, vec![0; zeros]].concat(),
            ))
        }
        _ => None,
    }
}

/// Takes a field's bounds if the upper one is beyond 64 bits with a sign.
pub fn long_bounds(words: &mut Words) -> Result<Option<[Digits; 2]>, Illegal> {
    let is_inside = |word: &&Word| !matches!(word.text, "," | "");
    let texts = Vec::from_iter(
        words
            .rest()
            .iter()
            .take_while(is_inside)
            .map(|word| word.text),
    );
    let Some(dots) = texts.iter().position(|&text| text == "..") else {
        return Ok(None);
    };
    let is_long = |high: &Digits| is_less(&digits_of(&i64::MAX.to_string()), high);
    let Some(high) = constant(&texts[dots + 1..]).filter(is_long) else {
        return Ok(None);
    };
    let place = words.ahead(0).place;
    let low = constant(&texts[..dots]).filter(|low| !is_less(&high, low)).ok_or_else(|| {
        place.illegal("a number beyond 64 bits with a sign needs a lower bound that is a constant from 0 to its upper one")
    })?;
    words.accept_all(&texts);
    Ok(Some([low, high]))
}

fn is_less(a: &[i64], b: &[i64]) -> bool {
    (a.len(), a) < (b.len(), b)
}

impl Magnitude {
    pub fn new(var: Var, [low, high]: [Digits; 2]) -> Self {
        Self { var, low, high }
    }

    fn allows(&self, digits: &[i64]) -> bool {
        !matches!(digits, [0, _, ..]) && !is_less(digits, &self.low) && !is_less(&self.high, digits)
    }
}

impl Rule for Magnitude {
    fn subject(&self) -> Var {
        self.var
    }

    fn check(&self, input: Checked) -> Result<(), Breach> {
        let table = input.record.table(self.var);
        // A line that takes another form has no digits.
        let is_wrong = |&row: &usize| !table.row(row).is_empty() && !self.allows(table.row(row));
        match (0..table.rows()).find(is_wrong) {
            Some(row) => Err(Breach {
                index: table.start_of(row),
                found: "another".to_owned(),
            }),
            None => Ok(()),
        }
    }

    // A word's length is between those of the bounds, so one that is beyond a bound is just as long as that.
    fn repair(&self, table: &mut Table, _: &mut Choices) {
        for row in 0..table.rows() {
            let cells = table.start_of(row)..table.start_of(row + 1);
            let digits = &mut table.cells_mut()[cells];
            if let [first @ 0, _, ..] = digits {
                *first = 1;
            }
            if digits.len() == self.low.len() && is_less(digits, &self.low) {
                digits.copy_from_slice(&self.low);
            } else if digits.len() == self.high.len() && is_less(&self.high, digits) {
                digits.copy_from_slice(&self.high);
            }
        }
    }

    fn cpp_check(&self) -> String {
        let [low, high] = [&self.low, &self.high]
            .map(|digits| String::from_iter(digits.iter().map(i64::to_string)));
        format!(
            "const std::string low = \"{low}\", high = \"{high}\";
for (const Values& digits : t{}) {{
std::string text;
for (const long long digit : digits) text += static_cast<char>('0' + digit);
if (text.size() > 1 && text[0] == '0') return false;
if ((text.size() == low.size() && text < low) || (text.size() == high.size() && text > high)) return false;
}}
return true;",
            self.var
        )
    }
}
