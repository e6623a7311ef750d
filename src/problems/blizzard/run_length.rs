//! The readable optimized solver: closed forms, and runs that are measured only where they can have grown.
//!
//! No game starts with a run of four. Regrouping makes none either: any four of its marbles in a row include the numbers
//! of two neighbouring runs, which differ. So a long run can only lie at a *seam*, where marbles have just been removed.
//!
//! ```text
//! 1 2 2 3 2 2 1      The 3 is struck.
//! 1 2 2|2 2 1        The run at that seam has four marbles, and goes.
//! 1|1                The run at the new seam has two, and stays.
//! ```

use std::ops::Range;

use super::case::{Case, capacity};
use super::closed_form::{struck, unwind};
use crate::model::Trace;

pub fn play(case: &Case, trace: &mut Trace) -> usize {
    let cells = capacity(case.side());
    let mut line = unwind(case);
    line.retain(|&marble| marble != 0);
    let mut score = 0;
    let mut show = |step, stage, score, line: &[u8]| {
        trace.show(step, stage, &[("score", score)], |board| {
            board.extend(line);
            board.resize(cells.max(line.len()), 0);
        });
    };
    show(0, "spiral", score, &line);
    for (step, &spell) in (1..).zip(case.spells()) {
        let hit = struck(spell).filter(|&index| index < line.len());
        let mut doomed: Vec<_> = hit.map(|index| index..index + 1).collect();
        remove(&mut line, &mut doomed);
        show(step, "strike", score, &line);
        while widen_to_long_runs(&line, &mut doomed) {
            let points = |run: &Range<usize>| run.len() * usize::from(line[run.start]);
            score += doomed.iter().map(points).sum::<usize>();
            remove(&mut line, &mut doomed);
        }
        show(step, "explode", score, &line);
        line = regrouped(&line, cells);
        show(step, "regroup", score, &line);
    }
    score
}

/// Closes the line over `spans`, which are in order. Each becomes the empty span at its seam.
fn remove(line: &mut Vec<u8>, spans: &mut [Range<usize>]) {
    let mut removed = 0;
    for index in 0..spans.len() {
        let Range { start, end } = spans[index];
        let next = spans.get(index + 1).map_or(line.len(), |next| next.start);
        let seam = start - removed;
        line.copy_within(end..next, seam);
        removed += end - start;
        spans[index] = seam..seam;
    }
    line.truncate(line.len() - removed);
}

/// Turns seams into the runs of four or more that lie at them, and says whether there is one.
fn widen_to_long_runs(line: &[u8], seams: &mut Vec<Range<usize>>) -> bool {
    for seam in seams.iter_mut() {
        let (before, after) = line.split_at(seam.start);
        let is_alike = |marble: &&u8| after.first() == Some(marble);
        seam.start -= before.iter().rev().take_while(is_alike).count();
        seam.end += after.iter().take_while(is_alike).count();
    }
    seams.retain(|run| run.len() >= 4);
    seams.dedup();
    !seams.is_empty()
}

/// Each run's length and number, for as many runs as the board has room for.
///
/// Where a run ends cannot be predicted, so there is no branch on it. Each marble writes its run's pair again.
fn regrouped(line: &[u8], cells: usize) -> Vec<u8> {
    let mut pairs = vec![[0, 0]; cells / 2];
    let (mut runs, mut length, mut number) = (0, 0, line.first().copied().unwrap_or(0));
    for &marble in line {
        runs += usize::from(marble != number);
        length = length * u8::from(marble == number) + 1;
        number = marble;
        match pairs.get_mut(runs) {
            Some(pair) => *pair = [length, number],
            None => break,
        }
    }
    pairs.truncate(runs + usize::from(length > 0));
    pairs.into_flattened()
}
