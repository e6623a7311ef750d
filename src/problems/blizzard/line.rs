//! The game on a flat list of marbles, for generators and shrink passes that need to look ahead.

use super::case::{Case, Spell, capacity};
use super::closed_form::struck;

pub fn runs(marbles: &[u8]) -> impl Iterator<Item = &[u8]> {
    marbles.chunk_by(|a, b| a == b)
}

/// Each run as its length and its number, without any limit.
pub fn regrouped(marbles: &[u8]) -> impl Iterator<Item = u8> {
    runs(marbles).flat_map(|run| [run.len() as u8, run[0]])
}

/// What one spell does.
pub struct Cast {
    pub marbles: Vec<u8>,
    pub points: usize,
    pub waves: usize,
}

pub fn after_strike(marbles: &[u8], spell: Spell) -> Vec<u8> {
    let mut marbles = marbles.to_vec();
    for index in struck(spell).rev() {
        if index < marbles.len() {
            marbles.remove(index);
        }
    }
    marbles
}

pub fn cast(side: usize, marbles: &[u8], spell: Spell) -> Cast {
    let mut marbles = after_strike(marbles, spell);
    let (mut points, mut waves) = (0, 0);
    while let gained @ 1.. = explode_once(&mut marbles) {
        marbles.retain(|&marble| marble != 0);
        points += gained;
        waves += 1;
    }
    let mut next = Vec::with_capacity(capacity(side));
    regrouped(&marbles).take(capacity(side)).for_each(|marble| next.push(marble));
    Cast { marbles: next, points, waves }
}

/// Empties every run of four or more, and returns the points.
pub fn explode_once(cells: &mut [u8]) -> usize {
    let mut points = 0;
    for run in cells.chunk_by_mut(|a, b| a == b).filter(|run| run.len() >= 4) {
        points += run.len() * usize::from(run[0]);
        run.fill(0);
    }
    points
}

/// The rest of the game after `steps` spells. Any board that a spell leaves is a legal start.
pub fn advanced(case: &Case, steps: usize) -> Option<Case> {
    let (played, rest) = case.spells().split_at_checked(steps)?;
    let marbles =
        played.iter().fold(case.marbles().to_vec(), |marbles, &spell| cast(case.side(), &marbles, spell).marbles);
    Case::new(case.side(), marbles, rest.to_vec())
}
