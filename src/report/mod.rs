//! Renderings of results: terminal text, JSON and a web page. Nothing here prints.

mod board;
pub mod explain;
pub mod html;
pub mod hunt;
pub mod json;
pub mod style;
pub mod suite;

use crate::model::{Error, Film, Mistake, Problem, Trace};

/// The reference's run in pictures, and perhaps a mistake's to set beside it.
pub struct Story {
    pub reference: Film,
    pub rival: Option<Rival>,
}

pub struct Rival {
    pub name: &'static str,
    pub film: Film,
    /// The first frame in which it differs from the reference.
    pub parts_at: Option<usize>,
}

impl Story {
    /// `None` if the problem has no pictures.
    pub fn of<P: Problem>(
        problem: &P,
        case: &P::Case,
        mistake: Option<&Mistake<P::Case>>,
    ) -> Result<Option<Self>, Error> {
        let (trace, answer) = Trace::record(|trace| problem.trace(case, trace));
        answer?;
        let Some(reference) = problem.draw(case, &trace) else { return Ok(None) };
        let rival = mistake.and_then(|mistake| {
            let (trace, result) = Trace::record(|trace| (mistake.play)(case, trace));
            let mut film = problem.draw(case, &trace)?;
            if let Err(crash) = result {
                // It never got to the end: show the board that it failed on.
                film.frames.pop_if(|frame| frame.title == "end");
                let mut last = reference.frames.get(film.frames.len()).or(reference.frames.last())?.clone();
                last.marked.fill(false);
                (last.title, last.caption) = (crash.verdict.to_string(), crash.cause.to_owned());
                film.frames.push(last);
            }
            Some(Rival { name: mistake.name, parts_at: reference.parts_from(&film), film })
        });
        Ok(Some(Self { reference, rival }))
    }
}
