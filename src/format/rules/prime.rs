//! `prime P`: each of its values is a prime number.

use super::rule::{Breach, Checked, Keeper, Parsed, Rule};
use crate::format::expr::Var;
use crate::format::lexer::Words;
use crate::format::names::Names;
use crate::format::spelling::Spelling;
use crate::format::syntax::Scope;

/// With these bases the Miller-Rabin test is exact for 64 bits.
const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

#[derive(Clone, Copy)]
struct Prime(Var);

pub fn parse(words: &mut Words, names: &mut Names, scope: &Scope) -> Parsed {
    if words.ahead(0).text != "prime" || words.rest().len() != 3 {
        return Ok(None);
    }
    words.take();
    let name = words.take();
    let var = names.named(name)?;
    names.check_one_form(name, var)?;
    if scope.line_of(var).is_none() || names.variables[var].spelling != Spelling::WHOLE {
        return Err(name.unexpected("a whole number that is described in this block"));
    }
    Ok(Some(Box::new(Prime(var))))
}

fn is_prime(number: i64) -> bool {
    let Ok(number @ 2..) = u64::try_from(number) else {
        return false;
    };
    if let Some(&base) = BASES.iter().find(|&&base| number.is_multiple_of(base)) {
        return number == base;
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    BASES.iter().all(|&base| {
        let with_bit = |power, bit: u32| {
            times(
                times(power, power),
                if odd >> bit & 1 == 1 { base } else { 1 },
            )
        };
        let power = (0..=odd.ilog2()).rev().fold(1, with_bit);
        let squares = std::iter::successors(Some(power), |&power| Some(times(power, power)));
        power == 1
            || squares
                .take(twos as usize)
                .any(|square| square == number - 1)
    })
}

impl Keeper for Prime {
    fn admits(&self, var: Var, singles: &[i64]) -> bool {
        var != self.0 || is_prime(singles[var])
    }
}

impl Rule for Prime {
    fn subject(&self) -> Var {
        self.0
    }

    fn check(&self, input: Checked) -> Result<(), Breach> {
        let index = input
            .cells(self.0)
            .iter()
            .position(|&value| !is_prime(value));
        input.blame(index, &[self.0], "")
    }

    fn keeper(&self, _: &mut [i64]) -> Option<Box<dyn Keeper + '_>> {
        Some(Box::new(*self))
    }

    fn cpp_check(&self) -> String {
        format!(
            "for (const Wide number : flat(t{})) {{
if (number < 2) return false;
for (const Wide base : {{{}}}) {{
if (number == base) break;
Wide exponent = number - 1, power = 1;
while (exponent % 2 == 0) exponent /= 2;
for (int bit = 62; bit >= 0; bit--) power = power * power % number * (exponent >> bit & 1 ? base : 1) % number;
if (power == 1) continue;
for (; exponent < number - 1 && power != number - 1; exponent *= 2) power = power * power % number;
if (exponent == number - 1) return false;
}}
}}
return true;",
            self.0,
            BASES.map(|base| base.to_string()).join(", ")
        )
    }
}

#[test]
fn primes_are_told_from_composites_and_from_strong_pseudoprimes() {
    for number in -3..3000 {
        assert_eq!(
            is_prime(number),
            number > 1 && (2..number).all(|factor| number % factor > 0),
            "{number}"
        );
    }
    assert!(is_prime((1 << 61) - 1) && is_prime(998_244_353));
    assert!(!is_prime(3_215_031_751) && !is_prime(3_825_123_056_546_413_051));
}
