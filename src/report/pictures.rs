//! The runs that a report draws.

use crate::model::{Case, Film, Mistake, Trace};
use crate::problem::Problem;

/// The reference's run in pictures, and perhaps a mistake's to set beside it.
pub struct Pictures {
    pub reference: Film,
    pub rival: Option<MistakeRun>,
}

pub struct MistakeRun {
    pub name: &'static str,
    pub film: Film,
    /// The first frame in which it differs from the reference.
    pub parts_at: Option<usize>,
}

impl Pictures {
    /// `None` if the problem has no pictures.
    pub fn of(problem: &Problem, case: &Case, mistake: Option<&Mistake>) -> Option<Self> {
        let draw = problem.catalogue.draw.as_ref()?;
        let reference = draw(case, None);
        let rival = mistake.and_then(|mistake| {
            let (trace, result) = Trace::record(|trace| (mistake.play)(case, trace));
            let mut film = draw(case, Some(&trace));
            if let Err(crash) = result {
                // It never got to the end: show the board that it failed on.
                film.frames.pop_if(|frame| frame.is_last);
                let mut last = reference
                    .frames
                    .get(film.frames.len())
                    .or(reference.frames.last())?
                    .clone();
                last.marked.fill(false);
                last.is_last = false;
                (last.title, last.caption) = (crash.verdict.to_string(), crash.cause.to_owned());
                film.frames.push(last);
            }
            Some(MistakeRun {
                name: mistake.name,
                parts_at: reference.parts_from(&film),
                film,
            })
        });
        Some(Self { reference, rival })
    }
}
