//! From a failing case to its report: shrink, confirm, store.

use std::path::Path;

use super::definition::Check;
use super::fault::{Fault, Symptom};
use super::generator::Case;
use super::report;
use super::runner::Patience;
use super::search::Failure;
use crate::base::Error;
use crate::base::message::count;
use crate::tape::Recorder;

impl<T: ?Sized> Check<'_, '_, T> {
    /// Whatever goes wrong from here on becomes a note, so that the failure itself is never lost.
    pub(super) fn conclude(&mut self, failure: Failure<T>, folder: Option<&Path>) -> Error {
        let Failure {
            mut case,
            mut fault,
            mut origin,
        } = failure;
        let (mut rows, mut notes) = (Vec::new(), Vec::new());
        let can_run_again = !fault.is_fatal() || self.judge.runner.is_isolated();
        if can_run_again && case.example.is_none() {
            let how;
            (case, how) = self.shrink_and_confirm(case, &mut fault, &mut notes);
            origin += &how;
        }
        rows.push(("found", origin));

        let printed = self.judge.printed_case(&case);
        // An example runs first anyway.
        if let Some(folder) = folder.filter(|_| case.example.is_none()) {
            let saved = self
                .stored_form(&case, &fault, &mut notes)
                .and_then(|stored| stored.save(folder, &report::headline(&fault), &printed));
            match saved {
                Ok(path) => rows.push(("saved as", report::path(&path))),
                Err(error) => notes.push(format!("not saved: {error}")),
            }
        }
        rows.extend(notes.into_iter().map(|note| ("note", note)));
        Error::new(report::report(
            &fault,
            &report::Input::new(printed, &case),
            &rows,
        ))
    }

    /// Gives the smallest case, and words on how it was reached.
    fn shrink_and_confirm(
        &mut self,
        case: Case<T>,
        fault: &mut Box<Fault>,
        notes: &mut Vec<String>,
    ) -> (Case<T>, String) {
        let (first, first_placement) = (Recorder::values_of(&case.tape), case.placement);
        let judge = &mut self.judge;
        let fails_alike = &mut |case: &Case<T>| {
            let other = judge.run_case(case, Patience::Short)?.fault();
            Ok(other
                .filter(|other| other.is_like(fault))
                .map(|other| *fault = other)
                .is_some())
        };
        let mut shrunk = self
            .generator
            .shrink(case, self.settings.shrinking_time(), fails_alike);
        notes.extend(
            shrunk
                .error
                .map(|error| format!("shrinking stopped early: {error}")),
        );
        match self.judge.run_case(&shrunk.case, Patience::Full).map(|outcome| outcome.fault()) {
            Ok(Some(confirmed)) => *fault = confirmed,
            // A short wait took a slow case for a hang. The first case was given the full time.
            Ok(None) if fault.is_hang() => {
                if let Ok(Ok(case)) = self.generator.case(Recorder::of_values(first), first_placement) {
                    (shrunk.case, fault.symptom) = (case, Symptom::Hung(self.settings.timeout.as_millis() as u64));
                }
                notes.push("smaller inputs end in time, so it may be slow and not stuck; COUNTERSPELL_TIMEOUT gives it longer".to_owned());
            }
            Ok(None) => notes.push("this input did not fail when it was run again, so the fault depends on more than the input".to_owned()),
            Err(error) => notes.push(format!("it could not be run again: {error}")),
        }
        let limit = if shrunk.converged {
            ""
        } else {
            ", when the limit on runs or time was met"
        };
        let runs = count(shrunk.runs as usize, "run");
        (shrunk.case, format!("; shrunk in {runs}{limit}"))
    }
}
