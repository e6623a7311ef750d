//! The states that a run reports. It feeds comparison, features and pictures.

/// The state after one stage of one step.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    pub step: usize,
    pub stage: &'static str,
    pub cells: &'a [u8],
    pub totals: &'a [(&'static str, usize)],
}

/// A [`Moment`], kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub step: usize,
    pub stage: &'static str,
    pub cells: Vec<u8>,
    pub totals: Vec<(&'static str, usize)>,
}

impl From<Moment<'_>> for Snapshot {
    fn from(
        Moment {
            step,
            stage,
            cells,
            totals,
        }: Moment,
    ) -> Self {
        Self {
            step,
            stage,
            cells: cells.to_vec(),
            totals: totals.to_vec(),
        }
    }
}

/// Where a run reports its stages. When off, a report costs one branch and no state is built.
pub struct Trace<'a> {
    observer: Option<&'a mut dyn FnMut(Moment)>,
    cells: Vec<u8>,
}

impl<'a> Trace<'a> {
    pub fn off() -> Self {
        Self {
            observer: None,
            cells: Vec::new(),
        }
    }

    pub fn to(observer: &'a mut dyn FnMut(Moment)) -> Self {
        Self {
            observer: Some(observer),
            cells: Vec::new(),
        }
    }

    /// Everything that `run` reports, and its result.
    pub fn record<T>(run: impl FnOnce(&mut Trace) -> T) -> (Vec<Snapshot>, T) {
        let mut snapshots = Vec::new();
        let result = run(&mut Trace::to(&mut |moment| snapshots.push(moment.into())));
        (snapshots, result)
    }

    /// Reports a stage. `state` appends the cells to an empty list, and runs only if someone is watching.
    #[inline(always)]
    pub fn show(
        &mut self,
        step: usize,
        stage: &'static str,
        totals: &[(&'static str, usize)],
        state: impl FnOnce(&mut Vec<u8>),
    ) {
        if let Some(observer) = &mut self.observer {
            self.cells.clear();
            state(&mut self.cells);
            observer(Moment {
                step,
                stage,
                cells: &self.cells,
                totals,
            });
        }
    }
}
