//! Answers a generator's requests from an edited tape.
//!
//! A request takes the next unused entry that has its label, among the children of the entry that it is inside. So an
//! edit shifts nothing that has another label or another parent.
//!
//! Take a generator that draws `n`, then `n` weights, then a limit, and the tape `n=3 w=5 w=6 w=7 limit=9`. With `n`
//! lowered to 2, the limit is still 9, and the 7 is left unused. Read in plain order, the limit would have become 7.

use super::bias::Bias;
use super::entry::{Entry, Label};

pub struct Replay {
    tape: Vec<Entry>,
    /// For each entry, the index just past its last descendant.
    ends: Vec<usize>,
    used: Vec<bool>,
    /// One for each entry that the generator is inside, and one for the tape itself.
    levels: Vec<Level>,
    /// For each label of each level, where the search for its next entry starts.
    cursors: Vec<(Label, usize)>,
    /// The entry that answered the last request, if one did.
    last: Option<usize>,
    /// What answers a request that the tape has no entry for, if the simplest value does not.
    pub fresh: Option<Bias>,
}

#[derive(Clone, Copy)]
struct Level {
    start: usize,
    end: usize,
    first_cursor: usize,
}

impl Replay {
    pub fn new(tape: Vec<Entry>) -> Self {
        let mut ends = vec![0; tape.len()];
        for index in (0..tape.len()).rev() {
            let mut end = index + 1;
            while end < tape.len() && tape[end].depth > tape[index].depth {
                end = ends[end];
            }
            ends[index] = end;
        }
        let whole = Level {
            start: 0,
            end: tape.len(),
            first_cursor: 0,
        };
        Self {
            used: vec![false; tape.len()],
            tape,
            ends,
            levels: vec![whole],
            cursors: Vec::new(),
            last: None,
            fresh: None,
        }
    }

    pub fn tape(&self) -> &[Entry] {
        &self.tape
    }

    pub fn take(&mut self, label: Label) -> Option<i128> {
        let level = *self.levels.last()?;
        let known = self.cursors[level.first_cursor..]
            .iter()
            .position(|cursor| cursor.0 == label);
        let cursor = known.map_or(self.cursors.len(), |offset| level.first_cursor + offset);
        if known.is_none() {
            self.cursors.push((label, level.start));
        }
        let mut index = self.cursors[cursor].1;
        while index < level.end && self.tape[index].draw.label != label {
            index = self.ends[index];
        }
        self.last = (index < level.end).then_some(index);
        self.cursors[cursor].1 = self.last.map_or(level.end, |index| self.ends[index]);
        self.used[self.last?] = true;
        Some(self.tape[index].value)
    }

    /// The number of items in the list that was last taken. Edits need not keep its value up to date.
    pub fn items(&self) -> usize {
        let Some(list) = self.last else { return 0 };
        let (mut index, mut items) = (list + 1, 0);
        while index < self.ends[list] {
            (index, items) = (self.ends[index], items + 1);
        }
        items
    }

    pub fn enter(&mut self) {
        let (start, end) = self
            .last
            .map_or((0, 0), |parent| (parent + 1, self.ends[parent]));
        self.levels.push(Level {
            start,
            end,
            first_cursor: self.cursors.len(),
        });
    }

    pub fn leave(&mut self) {
        if let Some(level) = self.levels.pop() {
            self.cursors.truncate(level.first_cursor);
        }
    }

    /// For each entry, whether the generator asked for it.
    pub fn into_used(self) -> Vec<bool> {
        self.used
    }
}
