//! The thirteen problems of the Shrinking Challenge (github.com/jlink/shrinking-challenge), through the public API.
//!
//! `cargo test --test shrinking_challenge -- --nocapture` prints its table.

use std::collections::BTreeSet;
use std::fmt::Debug;

use counterspell::{Choices, Inputs, any, inputs};
use serde::Deserialize;

const SEEDS: u64 = 20;

/// How many seeds ended at the minimum, and the mean number of runs after the first failure.
#[derive(Default)]
struct Score {
    minimal: u64,
    runs: u64,
}

impl Score {
    fn add<'a, T: Debug>(
        &mut self,
        name: &str,
        source: impl Fn() -> Inputs<'a, T>,
        fails: impl Fn(&T) -> bool,
        is_minimal: impl Fn(&T) -> bool,
    ) {
        let (mut minimal, mut runs, mut others) = (0, 0, Vec::new());
        for seed in 0..SEEDS {
            let mut has_failed = false;
            let found = source().seed(seed).cases(2000).find(|input| {
                runs += u64::from(has_failed);
                let fails = fails(input);
                has_failed |= fails;
                fails
            });
            match found {
                Some(found) if is_minimal(&found) => minimal += 1,
                other => others.push(format!("{other:?}")),
            }
        }
        println!(
            "| {name} | {minimal} | {} | {}",
            runs / SEEDS,
            others.join(" ")
        );
        self.minimal += minimal;
        self.runs += runs / SEEDS;
    }
}

fn integers(c: &mut Choices, most: usize) -> Vec<i32> {
    c.list(0..=most, |c| c.int(i32::MIN..=i32::MAX))
}

fn nested(c: &mut Choices) -> Vec<Vec<i32>> {
    c.list(0..=20, |c| integers(c, 20))
}

fn wrapping_sum<'a>(numbers: impl IntoIterator<Item = &'a i16>) -> i16 {
    numbers
        .into_iter()
        .fold(0, |sum, &number| sum.wrapping_add(number))
}

#[derive(Debug, Deserialize)]
enum Expression {
    Sum(Box<Expression>, Box<Expression>),
    Quotient(Box<Expression>, Box<Expression>),
    Number(i32),
}

impl Expression {
    /// Plain recursion, which tells the shrinker nothing about the tree.
    fn draw(c: &mut Choices, depth: u32) -> Self {
        let part = |c: &mut Choices| Box::new(Self::draw(c, depth - 1));
        match if depth == 0 { 0 } else { c.int(0..=2) } {
            0 => Self::Number(c.int(i32::MIN..=i32::MAX)),
            1 => Self::Sum(part(c), part(c)),
            _ => Self::Quotient(part(c), part(c)),
        }
    }

    fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) => vec![self],
            Self::Sum(a, b) | Self::Quotient(a, b) => [vec![self], a.parts(), b.parts()].concat(),
        }
    }

    fn value(&self) -> Option<i32> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Sum(a, b) => Some(a.value()?.wrapping_add(b.value()?)),
            Self::Quotient(a, b) => Some(a.value()?.wrapping_div(b.value().filter(|&b| b != 0)?)),
        }
    }

    fn fails(&self) -> bool {
        let is_literal =
            |part: &&Self| matches!(part, Self::Quotient(_, b) if matches!(**b, Self::Number(0)));
        !self.parts().iter().any(is_literal) && self.value().is_none()
    }

    fn is_minimal(&self) -> bool {
        [
            "Quotient(Number(0), Sum(Number(0), Number(0)))",
            "Quotient(Number(0), Quotient(Number(0), Number(1)))",
        ]
        .contains(&&*format!("{self:?}"))
    }
}

#[derive(Clone, Debug)]
struct Heap(i32, Tree, Tree);
type Tree = Option<Box<Heap>>;

fn heap(c: &mut Choices, least: i32, depth: u32) -> Tree {
    if depth == 0 || c.int(0..=1) == 0 {
        return None;
    }
    let key = c.int(least..=i32::MAX);
    Some(Box::new(Heap(
        key,
        heap(c, key, depth - 1),
        heap(c, key, depth - 1),
    )))
}

fn merge(a: Tree, b: Tree) -> Tree {
    match (a, b) {
        (Some(a), Some(b)) => {
            let (low, high) = if a.0 <= b.0 { (a, b) } else { (b, a) };
            Some(Box::new(Heap(low.0, merge(low.2, Some(high)), low.1)))
        }
        (a, b) => a.or(b),
    }
}

fn keys(tree: &Tree) -> Vec<i32> {
    tree.iter()
        .flat_map(|heap| [vec![heap.0], keys(&heap.2), keys(&heap.1)].concat())
        .collect()
}

fn heap_fails(tree: &Tree) -> bool {
    tree.clone()
        .is_some_and(|heap| !keys(&merge(heap.1, heap.2)).is_sorted())
}

#[test]
fn shrinking_ends_at_the_minimum() {
    let score = &mut Score::default();
    let distinct = |numbers: &[i32]| numbers.iter().collect::<BTreeSet<_>>().len();
    let list = || inputs(|c| integers(c, 100));
    score.add(
        "reverse",
        list,
        |list| !list.iter().eq(list.iter().rev()),
        |list| list == &[0, 1],
    );
    score.add(
        "bound5",
        || inputs(|c| [(); 5].map(|()| c.list(0..=10, |c| c.int(i16::MIN..=i16::MAX)))),
        |lists| {
            lists.iter().all(|list| wrapping_sum(list) < 256)
                && wrapping_sum(lists.iter().flatten()) >= 1280
        },
        |lists| {
            [[-1, i16::MIN], [i16::MIN, -1]]
                .iter()
                .any(|least| lists.concat() == least)
        },
    );
    score.add(
        "large union list",
        || inputs(nested),
        |lists| distinct(&lists.concat()) >= 5,
        |lists| lists == &[[0, 1, -1, 2, -2]],
    );
    score.add(
        "calculator",
        || inputs(|c| Expression::draw(c, 5)),
        Expression::fails,
        Expression::is_minimal,
    );
    score.add(
        "length list",
        || {
            inputs(|c| {
                let length = c.int(1..=100);
                c.list(length..=length, |c| c.int(0..=1000))
            })
        },
        |list| list.iter().any(|&number| number >= 900),
        |list| list == &[900],
    );
    for (name, apart, least) in [
        ("difference zero", 0..=0, 10),
        ("difference small", 1..=4, 6),
        ("difference one", 1..=1, 9),
    ] {
        score.add(
            name,
            || inputs(|c| (c.int(1..=i32::MAX), c.int(1..=i32::MAX))),
            |&(a, b)| a >= 10 && apart.contains(&a.abs_diff(b)),
            |&pair| pair == (10, least),
        );
    }
    score.add(
        "binheap",
        || inputs(|c| heap(c, 0, 5)),
        heap_fails,
        |tree| keys(tree).len() == 4 && keys(tree).iter().sum::<i32>() == 1,
    );
    score.add(
        "coupling",
        || inputs(|c| c.list(0..=100, |c| c.int(0..=10usize))),
        |list| {
            list.iter().all(|&to| to < list.len())
                && (0..list.len()).any(|i| list[i] != i && list[list[i]] == i)
        },
        |list| list == &[1, 0],
    );
    score.add(
        "deletion",
        || inputs(|c| (integers(c, 100), c.int(0..=10usize))),
        |(list, index)| {
            list.get(*index)
                .is_some_and(|value| list.iter().filter(|&other| other == value).count() > 1)
        },
        |found| found == &(vec![0, 0], 0),
    );
    score.add(
        "distinct",
        list,
        |list| distinct(list) >= 3,
        |list| list == &[0, 1, -1] || list == &[0, 1, 2],
    );
    score.add(
        "nested lists",
        || inputs(nested),
        |lists| lists.concat().len() > 10,
        |lists| lists == &[[0; 11]],
    );
    println!("| Total | {} | {} |", score.minimal, score.runs);
    assert!(score.minimal >= 257 && score.runs < 1500);
}

#[test]
fn other_ways_to_write_the_generators_shrink_as_far() {
    let score = &mut Score::default();
    score.add(
        "derived calculator",
        any,
        Expression::fails,
        Expression::is_minimal,
    );
    score.add(
        "derived nested lists",
        any::<Vec<Vec<i32>>>,
        |lists| lists.concat().len() > 10,
        |lists| lists == &[[0; 11]],
    );
    score.add(
        "counted loop",
        || {
            inputs(|c| {
                (0..c.int(1..=100))
                    .map(|_| c.int(0..=1000))
                    .collect::<Vec<i32>>()
            })
        },
        |list| list.iter().any(|&number| number >= 900),
        |list| list == &[900],
    );
    score.add(
        "coupling by construction",
        || {
            inputs(|c| {
                let length = c.int(1..=11usize);
                c.list(length..=length, |c| c.int(0..=length - 1))
            })
        },
        |list| (0..list.len()).any(|i| list[i] != i && list[list[i]] == i),
        |list| list == &[1, 0],
    );
    score.add(
        "grid",
        || {
            inputs(|c| {
                let (height, width) = (c.int(1..=12), c.int(1..=12));
                c.list(height..=height, |c| {
                    c.list(width..=width, |c| c.int(0..=99))
                })
            })
        },
        |grid| {
            grid.iter()
                .any(|row| row.windows(2).any(|pair| pair[0] > pair[1] + 40))
        },
        |grid| grid == &[[41, 0]],
    );
    score.add(
        "tree by parents",
        || {
            inputs(|c| {
                (1..c.int(2..=200usize))
                    .map(|vertex| c.int(0..=vertex - 1))
                    .collect::<Vec<usize>>()
            })
        },
        |parents| {
            parents.iter().any(|&parent| {
                parent > 0 && parents.iter().filter(|&&other| other == parent).count() >= 3
            })
        },
        |parents| parents == &[0, 1, 1, 1],
    );
    score.add(
        "text",
        any::<String>,
        |text| text.split(' ').count() > 2 && !text.is_ascii(),
        |text| text == "  \u{80}",
    );
    score.add(
        "floats",
        any::<Vec<f64>>,
        |list| {
            list.iter()
                .any(|&x| x.is_finite() && x > 2.5 && x.fract() != 0.0)
        },
        |list| list == &[2.6],
    );
    assert!(score.minimal >= 150, "{}", score.minimal);
}
