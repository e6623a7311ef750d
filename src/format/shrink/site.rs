//! One turn of a block in the best case, and the ways to try edits there.

use std::ops::Range;

use crate::format::case::Case;
use crate::format::description::Description;
use crate::format::record::Record;
use crate::format::syntax::Scope;
use crate::model::Shrinker;

/// Lists up to this long have each value lowered by itself, and blocks each of their turns edited.
pub const FEW: usize = 64;
/// A longer sequence is cut only in a few large parts. Trying each item would take the whole budget.
const LONG: usize = 600;

/// The way down to one record: a block's item index and a turn, for each level.
type Path = Vec<(usize, usize)>;

pub struct Site<'a, 'b, 'c> {
    pub description: &'a Description,
    pub scope: &'a Scope,
    shrinker: &'b mut Shrinker<'c, Case>,
    path: Path,
}

fn record_at<'a>(top: &'a Record, path: &Path) -> Option<&'a Record> {
    path.iter()
        .try_fold(top, |record, &(item, turn)| record.turns(item).get(turn))
}

fn edited(
    description: &Description,
    case: &Case,
    path: &Path,
    edit: impl FnOnce(&mut Record) -> Option<()>,
) -> Option<Case> {
    let mut draft = case.0.clone();
    edit(path.iter().try_fold(&mut draft, |record, &(item, turn)| {
        record.turns_mut(item)?.get_mut(turn)
    })?)?;
    (draft != case.0).then(|| Case::refit(description, &draft))?
}

impl<'a, 'b, 'c> Site<'a, 'b, 'c> {
    pub fn visit_all(
        description: &'a Description,
        shrinker: &'b mut Shrinker<'c, Case>,
        edits: fn(&mut Site),
    ) {
        Self {
            description,
            scope: &description.top,
            shrinker,
            path: Vec::new(),
        }
        .visit(edits);
    }

    fn visit(&mut self, edits: fn(&mut Site)) {
        edits(self);
        let scope = self.scope;
        for (index, block) in scope.blocks() {
            let turns = self.measure(|record| record.turns(index).len());
            for turn in (0..turns).filter(|&turn| turns <= FEW || turn < 2 || turn + 2 >= turns) {
                self.path.push((index, turn));
                self.scope = &block.scope;
                self.visit(edits);
                self.path.pop();
            }
        }
        self.scope = scope;
    }

    /// 0 once the budget is spent.
    pub fn measure(&self, measure: impl FnOnce(&Record) -> usize) -> usize {
        self.record().map_or(0, measure)
    }

    /// Applies `edit` to spans of a sequence, from the whole of it down to single items.
    pub fn sweep(
        &mut self,
        len: impl Fn(&Record) -> usize,
        edit: impl Fn(&mut Record, Range<usize>) -> Option<()>,
    ) {
        if self.measure(&len) <= LONG {
            let len = |case: &Case| record_at(&case.0, &self.path).map_or(0, &len);
            return self.shrinker.sweep(len, |case, span| {
                edited(self.description, case, &self.path, |record| {
                    edit(record, span)
                })
            });
        }
        for parts in [1, 2, 3, 8] {
            for part in (0..parts).rev() {
                let length = self.measure(&len);
                self.attempt(&|record| {
                    edit(record, length * part / parts..length * (part + 1) / parts)
                });
            }
        }
    }

    /// Looks for the least number below `current` with which `set` gives a failing case.
    pub fn lower(&mut self, current: usize, set: impl Fn(&mut Record, usize) -> Option<()>) {
        self.shrinker.lower(current, |case, number| {
            edited(self.description, case, &self.path, |record| {
                set(record, number)
            })
        });
    }

    /// The same, after trying 1, 2, 4 and so on. Those runs are cheap, and a fault that skips some sizes would stop a
    /// bisection at the top.
    pub fn lower_from_below(
        &mut self,
        current: usize,
        set: impl Fn(&mut Record, usize) -> Option<()>,
    ) {
        let mut powers = (0..current.max(1).ilog2()).map(|bits| 1 << bits);
        let fails = powers.find(|&power| self.attempt(&|record| set(record, power)));
        self.lower(fails.unwrap_or(current), set);
    }

    /// `None` once the budget is spent, or the turn has gone.
    pub fn record(&self) -> Option<&Record> {
        if self.shrinker.is_spent() {
            None
        } else {
            record_at(&self.shrinker.best().0, &self.path)
        }
    }

    /// Says whether the edited case, built again, took the place of the best.
    pub fn attempt(&mut self, edit: &dyn Fn(&mut Record) -> Option<()>) -> bool {
        self.shrinker
            .attempt(|case| edited(self.description, case, &self.path, edit))
    }
}
