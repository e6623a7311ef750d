//! Compares what a generator prints by itself with what it prints when its draws come from us.

use foldhash::HashSet;

/// Fewer words than this could differ by chance.
const LEAST_WORDS: usize = 40;

/// How far the values of an input go.
#[derive(Clone, Default)]
pub struct Spread {
    words: usize,
    /// A few of its different words.
    distinct: HashSet<String>,
    largest: f64,
}

impl Spread {
    pub fn of(text: &str) -> Self {
        let words: Vec<&str> = text.split_ascii_whitespace().collect();
        let numbers = words.iter().filter_map(|word| word.parse::<f64>().ok());
        Self {
            words: words.len(),
            distinct: words
                .iter()
                .take(256)
                .map(|&word| word.to_owned())
                .collect(),
            largest: numbers
                .filter(|own| own.is_finite())
                .fold(0.0, |most, own| own.abs().max(most)),
        }
    }

    fn together(all: &[Self]) -> Self {
        all.iter().fold(Self::default(), |mut sum, own| {
            sum.distinct.extend(own.distinct.iter().cloned());
            Self {
                words: sum.words + own.words,
                largest: sum.largest.max(own.largest),
                ..sum
            }
        })
    }

    /// Whether the steered inputs have lost most of the range of the plain ones.
    pub fn is_narrower(steered: &[Self], plain: &[Self]) -> bool {
        let (steered, plain) = (Self::together(steered), Self::together(plain));
        steered.words >= LEAST_WORDS.max(plain.words / 2)
            && (steered.largest * 100.0 < plain.largest
                || steered.distinct.len() * 4 < plain.distinct.len())
    }
}

#[test]
fn a_lost_range_is_seen_and_a_difference_by_chance_is_not() {
    let spread = |value: fn(u64) -> u64| {
        [Spread::of(
            &(0..60)
                .map(|own| format!("{} ", value(own)))
                .collect::<String>(),
        )]
    };
    let plain = spread(|own| own * 1_000_000);
    assert!(Spread::is_narrower(&spread(|own| own), &plain));
    assert!(Spread::is_narrower(&spread(|_| 59_000_000), &plain));
    assert!(!Spread::is_narrower(&spread(|own| own * 300_007), &plain));
}
